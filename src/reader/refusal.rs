//! What was refused, and at which control. Typed text stays in its field until it is mended or given up.

use serde::{Deserialize, Serialize};

use crate::input::Error;
use crate::lesson::Course;
use crate::scenario::root;
use crate::view::kit::Control;

/// The fields of the lesson's editor are `lesson.text`, `lesson.title` and so on.
pub const LESSON_FIELD: &str = "lesson.";

/// Where a change comes from.
pub enum Cause<'a> {
    /// A key, and the text that was typed for it.
    Field(&'a str, &'a str),
    /// A slider, a menu, a button or a handle, and the keys that it sets.
    Controls(&'a [(String, String)]),
    /// Something that replaces the picture: a link, a file, Reset.
    Whole,
}

#[derive(Clone, Serialize, Deserialize)]
struct Refusal {
    /// The control's; empty where there is no single one.
    key: String,
    value: String,
    is_typed: bool,
    /// Nothing has been accepted or refused since.
    is_news: bool,
    /// The key that the error is about. A new distribution may be refused by the statistic.
    blames: String,
    reason: String,
    in_full: String,
    place: Option<(usize, usize)>,
}

/// A refusal as the page shows it.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Refused {
    /// The control that it belongs beside; may be empty.
    pub key: String,
    /// What that control was given.
    pub value: String,
    pub is_typed: bool,
    pub message: String,
    /// The characters of `value` that are at fault: the first, and the one after the last.
    pub place: Option<(usize, usize)>,
    pub is_news: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Refusals(Vec<Refusal>);

impl Refusal {
    fn is_lesson_field(&self) -> bool {
        self.key.starts_with(LESSON_FIELD)
    }

    /// Whether a new value of `key` replaces what this one was meant for, as `stat` does `stat.h`.
    fn is_under(&self, key: &str) -> bool {
        self.key.strip_prefix(key).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }

    fn message(&self, controls: &[Control]) -> String {
        let is_elsewhere = !self.blames.is_empty() && root(&self.blames) != root(&self.key);
        let label = if is_elsewhere { &self.blames } else { &self.key };
        match Control::label_of(controls, label) {
            Some(label) => format!("{label}: {}", self.reason),
            None if self.is_lesson_field() => self.reason.clone(),
            None => self.in_full.clone(),
        }
    }
}

impl Refusals {
    pub fn add(&mut self, cause: Cause, error: &Error) {
        let (key, value) = match cause {
            Cause::Field(key, text) => (key, text),
            Cause::Controls([(key, value)]) => (key.as_str(), value.as_str()),
            _ => ("", ""),
        };
        self.age();
        self.dismiss(key);
        self.0.push(Refusal {
            key: key.into(),
            value: value.into(),
            is_typed: matches!(cause, Cause::Field(..)),
            is_news: true,
            blames: error.about().filter(|_| !key.is_empty()).unwrap_or_default().into(),
            reason: error.reason().into(),
            in_full: error.to_string(),
            place: error.place().filter(|_| error.about() == Some(key)).map(|place| (place.start, place.end)),
        });
    }

    /// A change was accepted.
    pub fn pass(&mut self, cause: &Cause) {
        self.age();
        self.0.retain(|refusal| match cause {
            Cause::Field(key, _) => !refusal.is_under(key),
            Cause::Controls(changes) => !changes.iter().any(|(key, _)| refusal.is_under(key)),
            Cause::Whole => refusal.is_lesson_field(),
        });
    }

    /// Only typed text outlasts the next thing that happens.
    fn age(&mut self) {
        self.0.retain(|refusal| refusal.is_typed);
        self.0.iter_mut().for_each(|refusal| refusal.is_news = false);
    }

    pub fn dismiss(&mut self, key: &str) {
        self.0.retain(|refusal| refusal.key != key);
    }

    /// Returns whether there were any.
    pub fn clear(&mut self) -> bool {
        !std::mem::take(&mut self.0).is_empty()
    }

    /// Forgets older text whose field has left the page.
    pub fn keep_to(&mut self, controls: &[Control]) {
        self.0.retain(|old| {
            old.is_news || old.is_lesson_field() || Control::label_of(controls, &old.key).is_some()
        });
    }

    pub fn hold_lesson_text(&self) -> bool {
        self.0.iter().any(Refusal::is_lesson_field)
    }

    /// Whether a change would take the editor away from text that it has refused.
    pub fn would_be_lost(&self, cause: &Cause, from: &Course, to: &Course) -> bool {
        let leaves = || from.index() != to.index() || from.lesson != to.lesson;
        self.hold_lesson_text() && !matches!(cause, Cause::Field(..)) && leaves()
    }

    /// Draws attention to that text again.
    pub fn repeat_lesson_field(&mut self) {
        self.age();
        if let Some(refusal) = self.0.iter_mut().rfind(|refusal| refusal.is_lesson_field()) {
            refusal.is_news = true;
        }
    }

    /// Those that hold the reader's own text.
    pub fn typed(&self) -> Self {
        Self(self.0.iter().filter(|refusal| refusal.is_typed).cloned().collect())
    }

    pub fn shown(&self, controls: &[Control]) -> Vec<Refused> {
        let shown = |refusal: &Refusal| Refused {
            key: refusal.key.clone(),
            value: refusal.value.clone(),
            is_typed: refusal.is_typed,
            message: refusal.message(controls),
            place: refusal.place.filter(|_| refusal.is_typed),
            is_news: refusal.is_news,
        };
        self.0.iter().map(shown).collect()
    }
}

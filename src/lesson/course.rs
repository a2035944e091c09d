//! Where a reader is: a scenario, and the step of a lesson that it started from.

use std::rc::Rc;

use super::{BUILT_IN, Lesson, Step, trusted};
use crate::input::{Error, Result, choose, normalise, require};
use crate::scenario::{Scenario, link};
use crate::view;

/// The id of the lesson that was loaded or written here.
pub const OWN: &str = "own";
const PLACE: [&str; 2] = ["lesson", "step"];

/// Cheap to clone, so a list of them is the history.
#[derive(Clone)]
pub struct Course {
    pub scenario: Scenario,
    /// What Reset returns to: the step's scenario, or outside a lesson the one that was opened.
    pub start: Scenario,
    /// The lesson that `scenario` names.
    pub lesson: Option<Rc<Lesson>>,
    pub own: Option<Rc<Lesson>>,
}

impl Default for Course {
    fn default() -> Self {
        let scenario = view::default_scenario();
        Self { start: scenario.clone(), scenario, lesson: None, own: None }
    }
}

impl Course {
    /// Counted from 0.
    pub fn index(&self) -> usize {
        self.scenario.optional_number("step").map_or(0, |step| step as usize - 1)
    }

    pub fn step(&self) -> Option<&Step> {
        self.lesson.as_ref()?.steps.get(self.index())
    }

    /// The step's question is up, and its text and curves are held back.
    pub fn is_asking(&self) -> bool {
        self.step().is_some_and(|step| !step.ask.is_empty()) && self.scenario.get("reveal").is_some()
    }

    /// The reader has gone to another view, or kind of distribution, statistic or dependence, than the step's text is about.
    pub fn has_strayed(&self) -> bool {
        let subject = |scenario: &Scenario| {
            (
                scenario.outline().id,
                scenario.setup.law.family.signature.name,
                scenario.setup.family.signature.name,
                scenario.setup.repeat > 0.0,
            )
        };
        subject(&self.scenario) != subject(&self.start)
    }

    /// Changes keys. `lesson` and `step` go first: they bring that step's scenario, which the others then change.
    pub fn with(&self, changes: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<Self> {
        let pairs = changes.iter().map(|(key, value)| (key.as_ref(), value.as_ref()));
        let (place, others): (Vec<_>, Vec<_>) = pairs.partition(|pair| PLACE.contains(&&*normalise(pair.0)));
        let course = if place.is_empty() { self.clone() } else { self.moved(&place)? };
        Ok(Self { scenario: course.scenario.with(&others)?, ..course })
    }

    /// Replaces the scenario by that of a link.
    pub fn open(&self, text: &str) -> Result<Self> {
        let blank = Self { scenario: self.scenario.open("")?, lesson: None, ..self.clone() };
        Ok(blank.with(&link::read(text)?)?.settled())
    }

    /// Outside a lesson, makes the present scenario the one that Reset returns to.
    pub fn settled(self) -> Self {
        if self.lesson.is_some() { self } else { Self { start: self.scenario.clone(), ..self } }
    }

    pub fn reset(&self) -> Self {
        Self { scenario: self.start.clone(), ..self.clone() }
    }

    fn moved(&self, place: &[(&str, &str)]) -> Result<Self> {
        let to_lesson = place.iter().any(|pair| normalise(pair.0) == "lesson");
        let named = self.scenario.with(&[&[("step", "")][..usize::from(to_lesson)], place].concat())?;
        let id = named.text("lesson");
        if id.is_empty() {
            let scenario = named.with(&[("step", ""), ("reveal", "")])?;
            return Ok(Self { scenario, lesson: None, ..self.clone() }.settled());
        }
        let (id, lesson) = self.find(&id).map_err(|error| error.key("lesson", &id))?;
        let number = named.optional_number("step").unwrap_or(1.0) as usize;
        let too_far = || Error(format!("step={number}: the lesson has {} steps", lesson.steps.len()));
        let step = lesson.steps.get(number - 1).ok_or_else(too_far)?;

        let mut keys = vec![("lesson".into(), id.into()), ("step".into(), number.to_string())];
        keys.extend(
            named.chosen().into_iter().filter(|key| key.0 == "controls").map(|key| (key.0.into(), key.1)),
        );
        keys.extend((!step.ask.is_empty()).then(|| ("reveal".into(), "0".into())));
        keys.extend(link::read(&step.scenario)?);
        let start = named.open("")?.with(&keys)?;
        Ok(Self { scenario: start.clone(), start, lesson: Some(lesson), own: self.own.clone() })
    }

    fn find(&self, id: &str) -> Result<(&'static str, Rc<Lesson>)> {
        if id == OWN {
            require(self.own.is_some(), "no lesson file has been loaded")?;
        }
        if let Some(own) = self.own.as_ref().filter(|_| id == OWN) {
            return Ok((OWN, own.clone()));
        }
        let (id, text) = BUILT_IN[choose(id, &BUILT_IN.iter().map(|lesson| lesson.0).collect::<Vec<_>>())?];
        Ok((id, Rc::new(trusted(text))))
    }

    /// The keys that bring another reader here. In a lesson: its step, and what has changed since.
    pub fn keys(&self) -> Vec<(&'static str, String)> {
        let mut keys = self.scenario.chosen();
        if self.lesson.is_some() {
            let start = self.start.chosen();
            let dropped = start.iter().filter(|old| keys.iter().all(|key| key.0 != old.0));
            let dropped: Vec<_> = dropped.map(|old| (old.0, String::new())).collect();
            keys.retain(|key| PLACE.contains(&key.0) || key.0 == "controls" || !start.contains(key));
            keys.extend(dropped);
        }
        keys
    }

    /// The keys of the picture, which need no lesson.
    pub fn picture(&self) -> Vec<(&'static str, String)> {
        let mut keys = self.scenario.chosen();
        keys.retain(|key| !PLACE.contains(&key.0));
        keys
    }

    /// What a clicker does: it reveals what is hidden, and then turns to the next step. None at the end.
    pub fn forward(&self, curves: usize) -> Option<(&'static str, String)> {
        match self.scenario.get("reveal") {
            Some(_) if self.is_asking() => Some(("reveal", String::new())),
            Some(_) => Some(self.next_curve(curves)),
            None => {
                let next = self.index() + 2;
                (next <= self.lesson.as_ref()?.steps.len()).then(|| ("step", next.to_string()))
            }
        }
    }

    pub fn back(&self) -> Option<(&'static str, String)> {
        match self.scenario.optional_number("reveal") {
            Some(shown) if self.lesson.is_none() && shown > 0.0 => {
                Some(("reveal", (shown - 1.0).to_string()))
            }
            _ => (self.index() > 0).then(|| ("step", self.index().to_string())),
        }
    }

    /// Shows one more of the page's `curves`, or hides them all if all are shown.
    pub fn next_curve(&self, curves: usize) -> (&'static str, String) {
        let shown = self.scenario.optional_number("reveal").map_or(0, |shown| shown as usize + 1);
        ("reveal", if shown < curves.max(1) { shown.to_string() } else { String::new() })
    }
}

//! What the page shows of a reader's state, around the view.

use serde::Serialize;

use super::{Reader, Refused};
use crate::figure::Rich;
use crate::lesson::{self, Lesson, own_id};

/// What surrounds a view's page.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Stage {
    /// `controls` leaves the reader everything.
    pub open: bool,
    /// Some curves are held back.
    pub hiding: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    pub can_go_back: bool,
    pub can_go_forward: bool,
    pub lesson: Option<Taught>,
    pub refusals: Vec<Refused>,
}

/// The present step of a lesson.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Taught {
    pub own: bool,
    pub title: String,
    pub headings: Vec<String>,
    /// Counted from 0.
    pub index: usize,
    pub asking: bool,
    pub strayed: bool,
    /// The question while it is being asked, and then the text.
    pub paragraphs: Vec<Rich>,
    pub uses: String,
    /// As they are written.
    pub ask: String,
    pub text: String,
}

/// The lessons as (id, title, summary), and the gallery as (link, heading, text).
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct LessonMenu {
    pub lessons: Vec<(String, String, String)>,
    pub topics: Vec<lesson::map::Topic>,
    pub gallery: Vec<(String, String, String)>,
}

impl Reader {
    /// For the page of the latest `refresh`, whose work may be `done`.
    pub fn stage(&self, done: bool) -> Stage {
        let Self { course, history, screen, .. } = self;
        let refusals = self.refusals.shown(&screen.page.controls);
        Stage {
            open: course.scenario.text("controls") == "all",
            hiding: course.scenario.get("reveal").is_some(),
            can_undo: !refusals.is_empty() || history.neighbour(-1).is_some(),
            can_redo: history.neighbour(1).is_some(),
            can_go_back: course.back().is_some(),
            can_go_forward: course.forward(screen.page.curves).is_some(),
            lesson: course.lesson.as_deref().map(|lesson| self.taught(lesson, done)),
            refusals,
        }
    }

    pub fn lesson_menu(&self) -> LessonMenu {
        let built_in =
            lesson::built_in().into_iter().map(|(id, lesson)| (id.into(), lesson.title, lesson.summary));
        let own = self.course.own.iter().enumerate().map(|(slot, lesson)| {
            let whose = if self.is_filed(lesson) { "Yours." } else { "Yours, with unsaved changes." };
            (own_id(slot), lesson.title.clone(), format!("{whose} {}", lesson.summary))
        });
        let gallery = lesson::gallery().into_iter().map(|step| (step.scenario, step.heading, step.text));
        LessonMenu {
            lessons: built_in.chain(own).collect(),
            topics: lesson::topics(),
            gallery: gallery.collect(),
        }
    }

    fn taught(&self, lesson: &Lesson, done: bool) -> Taught {
        let Self { course, screen, .. } = self;
        let (step, asking) = (&lesson.steps[course.index()], course.is_asking());
        let shown = if asking { step.question() } else { step.text.clone() };
        let quote = |text| lesson::quoted(text, &screen.page.numbers, &course.scenario, done);
        Taught {
            own: course.slot().is_some(),
            title: lesson.title.clone(),
            headings: lesson.steps.iter().map(|step| step.heading.clone()).collect(),
            index: course.index(),
            asking,
            strayed: course.has_strayed(),
            paragraphs: shown.lines().map(quote).collect(),
            uses: step.uses.clone(),
            ask: step.ask.clone(),
            text: step.text.replace('\n', "\n\n"),
        }
    }
}

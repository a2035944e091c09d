//! Lessons, the clicker, undo and reset.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::lab::Lab;
use super::to_js;
use crate::figure::Rich;
use crate::lesson::{self, Course, Lesson, OWN};
use crate::view;

const MOST_UNDONE: usize = 100;

/// The states that the reader has passed through, the present one last.
#[derive(Default)]
pub struct History {
    states: Vec<Course>,
    /// There has been a change since the last of them.
    pub is_behind: bool,
}

/// What surrounds a view's page.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Stage {
    /// `controls` leaves the reader everything.
    open: bool,
    /// Some curves are held back.
    hiding: bool,
    can_undo: bool,
    can_go_back: bool,
    can_go_forward: bool,
    lesson: Option<Taught>,
}

/// The present step of a lesson.
#[derive(Serialize, Tsify)]
pub struct Taught {
    own: bool,
    title: String,
    headings: Vec<String>,
    /// Counted from 0.
    index: usize,
    asking: bool,
    strayed: bool,
    /// The question while it is being asked, and then the text.
    paragraphs: Vec<Rich>,
    uses: String,
    /// As they are written.
    ask: String,
    text: String,
}

/// The lessons as (id, title, summary), and the gallery as (link, heading, text).
#[derive(Serialize, Tsify)]
pub struct Shelf {
    lessons: Vec<(String, String, String)>,
    gallery: Vec<(String, String, String)>,
}

#[wasm_bindgen(js_name = largestLesson)]
pub fn largest_lesson() -> usize {
    lesson::MOST_BYTES
}

#[wasm_bindgen]
impl Lab {
    /// For the page of the latest `refresh`.
    pub fn stage(&self) -> Result<Ts<Stage>, JsError> {
        let Self { course, history, screen, .. } = self;
        to_js(&Stage {
            open: course.scenario.text("controls") == "all",
            hiding: course.scenario.get("reveal").is_some(),
            can_undo: history.states.len() > 1,
            can_go_back: course.back().is_some(),
            can_go_forward: course.forward(screen.page.curves).is_some(),
            lesson: course.lesson.as_deref().map(|lesson| self.taught(lesson)),
        })
    }

    pub fn shelf(&self) -> Result<Ts<Shelf>, JsError> {
        let own = self.course.own.as_deref().map(|own| (OWN, own.clone()));
        let lessons = lesson::built_in().into_iter().chain(own);
        to_js(&Shelf {
            lessons: lessons.map(|(id, lesson)| (id.into(), lesson.title, lesson.summary)).collect(),
            gallery: lesson::gallery()
                .into_iter()
                .map(|step| (step.scenario, step.heading, step.text))
                .collect(),
        })
    }

    /// A press of the clicker.
    pub fn turn(&mut self, forward: bool) -> Result<(), JsError> {
        let change = if forward { self.course.forward(self.screen.page.curves) } else { self.course.back() };
        self.show(self.course.with(change.as_slice()))
    }

    #[wasm_bindgen(js_name = nextCurve)]
    pub fn next_curve(&mut self) -> Result<(), JsError> {
        self.show(self.course.with(&[self.course.next_curve(self.screen.page.curves)]))
    }

    pub fn reset(&mut self) -> Result<(), JsError> {
        self.show(Ok(self.course.reset()))
    }

    /// Makes the changes since the last call one step to undo.
    pub fn commit(&mut self) {
        let History { states, is_behind } = &mut self.history;
        if std::mem::take(is_behind) {
            states.drain(..states.len().saturating_sub(MOST_UNDONE));
            states.push(self.course.clone());
        }
    }

    /// Makes the present state the first, which cannot be undone.
    #[wasm_bindgen(js_name = forgetHistory)]
    pub fn forget_history(&mut self) {
        self.history = History { states: vec![self.course.clone()], is_behind: false };
    }

    pub fn undo(&mut self) -> Result<(), JsError> {
        self.commit();
        let states = &mut self.history.states;
        let Some(index) = states.len().checked_sub(2) else { return Ok(()) };
        let earlier = states.drain(index..).next().expect("two states are left");
        self.show(Ok(earlier))
    }

    #[wasm_bindgen(js_name = loadLesson)]
    pub fn load_lesson(&mut self, text: &str) -> Result<(), JsError> {
        self.show(self.course.load(text))
    }

    /// The file of the lesson that is open.
    #[wasm_bindgen(js_name = lessonFile)]
    pub fn lesson_file(&self) -> Option<String> {
        self.course.lesson.as_deref().map(Lesson::write)
    }

    /// The file of the reader's own lesson, open or not.
    #[wasm_bindgen(js_name = ownLessonFile)]
    pub fn own_lesson_file(&self) -> Option<String> {
        self.course.own.as_deref().map(Lesson::write)
    }

    #[wasm_bindgen(js_name = addStep)]
    pub fn add_step(&mut self) -> Result<(), JsError> {
        self.show(self.course.add_step(view::of(&self.course.scenario).question))
    }

    #[wasm_bindgen(js_name = retakeStep)]
    pub fn retake_step(&mut self) -> Result<(), JsError> {
        self.show(self.course.retake())
    }

    #[wasm_bindgen(js_name = removeStep)]
    pub fn remove_step(&mut self) -> Result<(), JsError> {
        self.show(self.course.remove_step())
    }

    #[wasm_bindgen(js_name = moveStep)]
    pub fn move_step(&mut self, by: isize) -> Result<(), JsError> {
        self.show(self.course.move_step(by))
    }

    /// Sets the lesson's `title`, or the present step's `heading`, `uses`, `ask` or `text`.
    #[wasm_bindgen(js_name = writeLesson)]
    pub fn write_lesson(&mut self, field: &str, value: &str) -> Result<(), JsError> {
        self.show(self.course.write(field, value))
    }
}

impl Lab {
    fn taught(&self, lesson: &Lesson) -> Taught {
        let Self { course, screen, work, .. } = self;
        let (step, asking) = (&lesson.steps[course.index()], course.is_asking());
        let quote = |text| lesson::quoted(text, &screen.page.numbers, &course.scenario, work.is_idle());
        Taught {
            own: course.scenario.text("lesson") == OWN,
            title: lesson.title.clone(),
            headings: lesson.steps.iter().map(|step| step.heading.clone()).collect(),
            index: course.index(),
            asking,
            strayed: course.has_strayed(),
            paragraphs: (if asking { &step.ask } else { &step.text }).lines().map(quote).collect(),
            uses: step.uses.clone(),
            ask: step.ask.clone(),
            text: step.text.replace('\n', "\n\n"),
        }
    }
}

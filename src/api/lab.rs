//! One scenario and its background work: what an element, or one call of the API, holds.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::screen::Screen;
use super::teaching::History;
use super::to_js;
use crate::input;
use crate::lesson::Course;
use crate::scenario::link;
use crate::work::{self, Work};

/// Browsers and course systems cut longer links short.
const LONGEST_LINK: usize = 8000;

#[wasm_bindgen]
pub struct Lab {
    pub(super) course: Course,
    pub(super) history: History,
    pub(super) work: Work,
    pub(super) screen: Screen,
}

#[derive(Serialize, Tsify)]
pub struct Keys(Vec<(&'static str, String)>);

/// One chunk of a job, to be run by `runTask` in a worker.
#[wasm_bindgen]
pub struct Task(work::Task);

#[wasm_bindgen]
impl Task {
    pub fn ticket(&self) -> u32 {
        self.0.ticket
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.0.bytes.clone()
    }

    /// For `learnLaw`, if the worker asks. It may be megabytes long.
    pub fn law(&self) -> String {
        self.0.law.text.clone()
    }
}

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self {
            course: Course::default(),
            history: History::default(),
            work: Work::default(),
            screen: Screen::default(),
        }
    }

    /// Sets some keys and keeps the others. If it throws, nothing has changed.
    pub fn change(&mut self, keys: Vec<String>, values: Vec<String>) -> Result<(), JsError> {
        self.show(
            self.refitted(&keys).with(&keys.into_iter().zip(values).collect::<Vec<_>>()).map(Course::settled),
        )
    }

    /// `change`, made by the reader: the rest of what is on screen stays as it is.
    pub fn choose(&mut self, keys: Vec<String>, values: Vec<String>) -> Result<(), JsError> {
        let mut base = self.refitted(&keys);
        if keys.iter().any(|key| matches!(key.split('.').next(), Some("dist" | "stat"))) {
            base.scenario = base.scenario.adopted();
        }
        // One view's panels mean nothing to the next.
        let cleared = keys.iter().any(|key| key == "view").then(|| ("panels".into(), String::new()));
        self.show(base.with(&cleared.into_iter().chain(keys.into_iter().zip(values)).collect::<Vec<_>>()))
    }

    /// Replaces the scenario by that of a link.
    pub fn open(&mut self, link: &str) -> Result<(), JsError> {
        self.show(self.course.open(link))
    }

    /// Undefined if the scenario is too long for a link.
    pub fn link(&self) -> Option<String> {
        self.link_of(Course::keys)
    }

    /// A link to the picture alone, for those who lack the lesson.
    #[wasm_bindgen(js_name = pictureLink)]
    pub fn picture_link(&self) -> Option<String> {
        self.link_of(Course::picture)
    }

    /// The keys of `link`, however long.
    pub fn keys(&self) -> Result<Ts<Keys>, JsError> {
        to_js(&Keys(self.course.keys()))
    }

    #[wasm_bindgen(js_name = nextTask)]
    pub fn next_task(&mut self) -> Option<Task> {
        self.work.next_task().map(Task)
    }

    /// True if a job finished or gave its first result, after which more may be demanded.
    pub fn accept(&mut self, ticket: u32, output: &[u8]) -> bool {
        self.screen.has_news = true;
        self.work.accept(ticket, output)
    }

    /// Hands a task out again, after its worker was lost.
    pub fn retry(&mut self, ticket: u32) {
        self.work.retry(ticket);
    }

    #[wasm_bindgen(js_name = isIdle)]
    pub fn is_idle(&self) -> bool {
        self.work.is_idle()
    }

    #[wasm_bindgen(js_name = fractionDone)]
    pub fn fraction_done(&self) -> f64 {
        self.work.fraction_done()
    }
}

impl Lab {
    pub(super) fn show(&mut self, course: input::Result<Course>) -> Result<(), JsError> {
        self.screen.leave(std::mem::replace(&mut self.course, course?).scenario);
        self.history.is_behind = true;
        Ok(())
    }

    /// The course without its kept axes, unless these keys leave every curve where it is.
    fn refitted(&self, keys: &[String]) -> Course {
        if keys.iter().all(|key| ["reveal", "panels", "controls"].contains(&key.as_str())) {
            return self.course.clone();
        }
        self.course.with(&[("axes", "")]).expect("any key may have its default")
    }

    fn link_of(&self, keys: fn(&Course) -> Vec<(&'static str, String)>) -> Option<String> {
        let fits = self.course.scenario.setup.law.text.len() <= LONGEST_LINK;
        fits.then(|| link::write(&keys(&self.course))).filter(|link| link.len() <= LONGEST_LINK)
    }
}

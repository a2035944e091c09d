//! One scenario and its background work: what an element, or one call of the API, holds.

use wasm_bindgen::prelude::*;

use super::screen::Screen;
use crate::scenario::Scenario;
use crate::view;
use crate::work::{self, Work};

/// Browsers and course systems cut longer links short.
const LONGEST_LINK: usize = 8000;

#[wasm_bindgen]
pub struct Lab {
    pub(super) scenario: Scenario,
    pub(super) work: Work,
    pub(super) screen: Screen,
}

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
        Self { scenario: view::default_scenario(), work: Work::default(), screen: Screen::default() }
    }

    /// Sets some keys and keeps the others. If it throws, nothing has changed.
    pub fn change(&mut self, keys: Vec<String>, values: Vec<String>) -> Result<(), JsError> {
        self.show(self.scenario.with(&keys.into_iter().zip(values).collect::<Vec<_>>())?);
        Ok(())
    }

    /// `change`, made by the reader: the rest of what is on screen stays as it is.
    pub fn choose(&mut self, keys: Vec<String>, values: Vec<String>) -> Result<(), JsError> {
        let ends_opening = keys.iter().any(|key| matches!(key.split('.').next(), Some("dist" | "stat")));
        let base = if ends_opening { self.scenario.adopted() } else { self.scenario.clone() };
        self.show(base.with(&keys.into_iter().zip(values).collect::<Vec<_>>())?);
        Ok(())
    }

    /// Replaces the scenario by that of a link.
    pub fn open(&mut self, link: &str) -> Result<(), JsError> {
        self.show(self.scenario.open(link)?);
        Ok(())
    }

    /// Undefined if the scenario is too long for a link.
    pub fn link(&self) -> Option<String> {
        let fits = self.scenario.setup.law.text.len() <= LONGEST_LINK;
        fits.then(|| self.scenario.link()).filter(|link| link.len() <= LONGEST_LINK)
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
    fn show(&mut self, scenario: Scenario) {
        self.screen.leave(std::mem::replace(&mut self.scenario, scenario));
    }
}

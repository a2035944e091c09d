//! One scenario and its background work: what an element, or one call of the API, holds.

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::reader::Reader;
use crate::render::{Rect, Scene};
use crate::scenario::link;
use crate::work::{self, Work};

#[wasm_bindgen]
#[derive(Default)]
pub struct Lab {
    pub(super) reader: Reader,
    pub(super) work: Work,
    /// What is on each figure's canvas. Most frames change only one figure, and painting is the slow part.
    pub(super) painted: Vec<(String, HtmlCanvasElement, Rect, Scene)>,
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
        Self::default()
    }

    /// Sets some keys and keeps the others. If it throws, nothing has changed.
    pub fn change(&mut self, keys: Vec<String>, values: Vec<String>) -> Result<(), JsError> {
        Ok(self.reader.set(&pairs(keys, values))?)
    }

    /// `change` for the keys of a link.
    pub fn open(&mut self, link: &str) -> Result<(), JsError> {
        Ok(self.reader.set(&link::read(link)?)?)
    }

    #[wasm_bindgen(js_name = nextTask)]
    pub fn next_task(&mut self) -> Option<Task> {
        self.work.next_task().map(Task)
    }

    /// True if a job finished or gave its first result, after which more may be demanded.
    pub fn accept(&mut self, ticket: u32, output: &[u8]) -> bool {
        self.reader.screen.has_news = true;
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

pub(super) fn pairs(keys: Vec<String>, values: Vec<String>) -> Vec<(String, String)> {
    keys.into_iter().zip(values).collect()
}

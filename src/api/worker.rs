//! What a worker runs.

use wasm_bindgen::prelude::*;

use crate::{view, work};

/// Undefined if this worker has yet to learn the task's law.
#[wasm_bindgen(js_name = runTask)]
pub fn run_task(bytes: &[u8]) -> Option<Vec<u8>> {
    work::run(bytes, &view::runners())
}

#[wasm_bindgen(js_name = learnLaw)]
pub fn learn_law(text: &str) {
    work::learn(text);
}

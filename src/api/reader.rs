//! The reader's changes and history: see [`crate::reader::Reader`]. A refusal here is not thrown but shown by `stage`.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::lab::{Lab, pairs};
use super::to_js;
use crate::scenario::link;

#[derive(Serialize, Tsify)]
pub struct KeyValues(Vec<(&'static str, String)>);

/// A link, and the rest of the query that it was found in.
#[derive(Serialize, Tsify)]
pub struct Query(String, String);

#[wasm_bindgen]
impl Lab {
    pub fn choose(&mut self, keys: Vec<String>, values: Vec<String>) -> bool {
        self.reader.choose(&pairs(keys, values))
    }

    pub fn prolong(&mut self, keys: Vec<String>, values: Vec<String>) -> bool {
        self.reader.prolong(&pairs(keys, values))
    }

    pub fn enter(&mut self, key: &str, text: &str) -> bool {
        self.reader.enter(key, text)
    }

    pub fn give(&mut self, keys: Vec<String>, values: Vec<String>) -> Vec<String> {
        self.reader.give(&pairs(keys, values))
    }

    pub fn follow(&mut self, link: &str) -> bool {
        self.reader.follow(link)
    }

    pub fn refuse(&mut self, message: &str) {
        self.reader.refuse(message);
    }

    pub fn dismiss(&mut self, key: &str) {
        self.reader.dismiss(key);
    }

    pub fn hold(&mut self) {
        self.reader.hold();
    }

    pub fn release(&mut self) {
        self.reader.release(&mut self.work);
    }

    pub fn abandon(&mut self) {
        self.reader.abandon();
    }

    pub fn reset(&mut self) {
        self.reader.reset();
    }

    pub fn undo(&mut self) {
        self.reader.undo();
    }

    pub fn redo(&mut self) {
        self.reader.redo();
    }

    pub fn begin(&mut self) {
        self.reader.begin();
    }

    pub fn forget(&mut self) {
        self.reader.forget();
    }

    pub fn memory(&self) -> Vec<u8> {
        self.reader.memory()
    }

    /// This and the next two are false, and change nothing, for bytes that are no memory.
    pub fn restore(&mut self, memory: &[u8]) -> bool {
        self.reader.restore(memory).is_ok()
    }

    pub fn resume(&mut self, memory: &[u8]) -> bool {
        self.reader.resume(memory).is_ok()
    }

    pub fn revisit(&mut self, memory: &[u8]) -> bool {
        self.reader.revisit(memory).is_ok()
    }

    pub fn place(&self) -> String {
        self.reader.place()
    }

    pub fn link(&self) -> Option<String> {
        self.reader.link()
    }

    #[wasm_bindgen(js_name = pictureLink)]
    pub fn picture_link(&self) -> Option<String> {
        self.reader.picture_link()
    }

    /// The attributes of an element that shows this: the keys of `link`, however long, or the start of the reader's own lesson.
    pub fn keys(&self) -> Result<Ts<KeyValues>, JsError> {
        let course = self.reader.course();
        to_js(&KeyValues(if course.slot().is_some() { course.handout() } else { course.keys() }))
    }

    #[wasm_bindgen(js_name = handoutKeys)]
    pub fn handout_keys(&self) -> Result<Ts<KeyValues>, JsError> {
        to_js(&KeyValues(self.reader.course().handout()))
    }

    #[wasm_bindgen(js_name = splitQuery)]
    pub fn split_query(&self, query: &str) -> Result<Ts<Query>, JsError> {
        let [link, rest] = link::split_query(query, &self.reader.course().scenario.known());
        to_js(&Query(link, rest))
    }
}

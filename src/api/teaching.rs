//! Lessons and the clicker: see [`crate::reader::Reader`].

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::lab::Lab;
use super::screen::Move;
use super::to_js;
use crate::lesson::{self, Lesson};
use crate::reader::{Edit, Exercise, LessonMenu};

#[wasm_bindgen(js_name = largestLesson)]
pub fn largest_lesson() -> usize {
    lesson::MOST_BYTES
}

#[wasm_bindgen(js_name = isLesson)]
pub fn is_lesson(head: &str) -> bool {
    lesson::is_lesson(head)
}

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(js_name = lessonMenu)]
    pub fn lesson_menu(&self) -> Result<Ts<LessonMenu>, JsError> {
        to_js(&self.reader.lesson_menu())
    }

    pub fn exercise(&self) -> Result<Option<Ts<Exercise>>, JsError> {
        self.reader.exercise(self.work.is_idle()).as_ref().map(to_js).transpose()
    }

    pub fn pen(&self, panel: &str, x: f64, y: f64, continues: bool) -> Result<Ts<Move>, JsError> {
        to_js(&Move(self.reader.pen(panel, (x, y), continues)))
    }

    #[wasm_bindgen(js_name = nextPoint)]
    pub fn next_point(&self, panel: &str) -> Result<Ts<Move>, JsError> {
        to_js(&Move(self.reader.next_point(panel)))
    }

    pub fn turn(&mut self, forward: bool) {
        self.reader.turn(forward);
    }

    #[wasm_bindgen(js_name = nextCurve)]
    pub fn next_curve(&mut self) {
        self.reader.next_curve();
    }

    #[wasm_bindgen(js_name = loadLesson)]
    pub fn load_lesson(&mut self, name: &str, text: &str) -> bool {
        self.reader.load_lesson(name, text)
    }

    #[wasm_bindgen(js_name = saveLesson)]
    pub fn save_lesson(&mut self) -> Option<String> {
        self.reader.save_lesson()
    }

    /// The file of the lesson that is open.
    #[wasm_bindgen(js_name = lessonFile)]
    pub fn lesson_file(&self) -> Option<String> {
        self.reader.course().lesson.as_deref().map(Lesson::write)
    }

    #[wasm_bindgen(js_name = editLesson)]
    pub fn edit_lesson(&mut self, edit: Ts<Edit>) -> Result<bool, JsError> {
        Ok(self.reader.edit(edit.to_rust()?))
    }

    #[wasm_bindgen(js_name = writeLesson)]
    pub fn write_lesson(&mut self, field: &str, text: &str) {
        self.reader.write(field, text);
    }

    #[wasm_bindgen(js_name = hasUnsavedLesson)]
    pub fn has_unsaved_lesson(&self) -> bool {
        self.reader.has_unsaved_lesson()
    }
}

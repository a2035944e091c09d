//! Going through a lesson, writing one, and knowing whether it is safe in a file.

use serde::Deserialize;

use super::refusal::LESSON_FIELD;
use super::{Cause, Reader, fingerprint};
use crate::input::Error;
use crate::lesson::Lesson;
use crate::view;

/// A button of the lesson's editor.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Edit {
    /// Adds the picture to the reader's own lesson, whichever lesson is open.
    Collect,
    Add,
    Retake,
    Remove,
    Earlier,
    Later,
}

impl Reader {
    /// A press of the clicker.
    pub fn turn(&mut self, forward: bool) -> bool {
        let change = if forward { self.course.forward(self.screen.page.curves) } else { self.course.back() };
        change.is_some_and(|(key, value)| self.choose(&[(key.into(), value)]))
    }

    pub fn next_curve(&mut self) -> bool {
        let (key, value) = self.course.next_curve(self.screen.page.curves);
        // A right reply would reveal them again at once.
        let reply = if self.course.is_asking() { self.course.scenario.text("reply") } else { String::new() };
        self.choose(&[(key.into(), value), ("reply".into(), reply)])
    }

    /// Opens a lesson's file, which a refusal calls `name`. It replaces no lesson that has unsaved changes.
    pub fn load_lesson(&mut self, name: &str, text: &str) -> bool {
        let course = self.course.load(text, |lesson| self.is_filed(lesson));
        let loaded =
            self.attempt(Cause::Whole, course.map_err(|error| Error::new(format!("{name}: {error}"))));
        if loaded {
            self.file();
        }
        loaded
    }

    /// The file of the open lesson, which now counts as saved. None while the editor holds text that it would lack.
    pub fn save_lesson(&mut self) -> Option<String> {
        if self.refusals.hold_lesson_text() {
            self.refusals.repeat_lesson_field();
            return None;
        }
        self.file();
        self.course.lesson.as_deref().map(Lesson::write)
    }

    pub fn edit(&mut self, edit: Edit) -> bool {
        let (course, heading) = (&self.course, view::of(&self.course.scenario).question);
        let edited = match edit {
            Edit::Collect => course.collect(heading),
            Edit::Add => course.add_step(heading),
            Edit::Retake => course.retake(),
            Edit::Remove => course.remove_step(),
            Edit::Earlier => course.move_step(-1),
            Edit::Later => course.move_step(1),
        };
        self.attempt(Cause::Whole, edited)
    }

    /// Sets the lesson's `title`, or the present step's `heading`, `text` or a field of its file.
    pub fn write(&mut self, field: &str, text: &str) -> bool {
        self.attempt(Cause::Field(&format!("{LESSON_FIELD}{field}"), text), self.course.write(field, text))
    }

    /// Whether closing the page would lose some of a lesson.
    pub fn has_unsaved_lesson(&self) -> bool {
        self.refusals.hold_lesson_text() || self.course.own.iter().any(|lesson| !self.is_filed(lesson))
    }

    pub(super) fn is_filed(&self, lesson: &Lesson) -> bool {
        self.filed.contains(&fingerprint(lesson))
    }

    fn file(&mut self) {
        self.filed.extend(self.course.lesson.as_deref().map(fingerprint));
    }
}

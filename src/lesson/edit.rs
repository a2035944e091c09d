//! Writing a lesson in the page. Editing a built-in lesson edits a copy, which becomes the reader's own.

use std::rc::Rc;

use super::file::{LESSON_FIELDS, MOST_STEPS};
use super::{Course, Lesson, OWN, Step};
use crate::input::{Error, Result, require};
use crate::scenario::link;

impl Course {
    /// Loads a lesson's file, and turns to its first step.
    pub fn load(&self, text: &str) -> Result<Self> {
        self.turned_to(Lesson::read(text)?, 0)
    }

    /// Adds the present picture after the present step, or outside a lesson at the end of the reader's own.
    pub fn add_step(&self, heading: &str) -> Result<Self> {
        let blank = || Lesson { title: "My lesson".into(), ..Lesson::default() };
        let mut lesson = self.lesson.as_deref().or(self.own.as_deref()).cloned().unwrap_or_else(blank);
        require(lesson.steps.len() < MOST_STEPS, &format!("a lesson may have {MOST_STEPS} steps"))?;
        let index = if self.lesson.is_some() { self.index() + 1 } else { lesson.steps.len() };
        lesson
            .steps
            .insert(index, Step { heading: heading.into(), scenario: self.shot(), ..Step::default() });
        self.turned_to(lesson, index)
    }

    /// Gives the present step the present picture.
    pub fn retake(&self) -> Result<Self> {
        let mut lesson = self.copy()?;
        lesson.steps[self.index()].scenario = self.shot();
        self.turned_to(lesson, self.index())
    }

    pub fn remove_step(&self) -> Result<Self> {
        let mut lesson = self.copy()?;
        require(lesson.steps.len() > 1, "a lesson needs one step")?;
        lesson.steps.remove(self.index());
        self.turned_to(lesson, self.index().saturating_sub(1))
    }

    /// Swaps the present step with the one `by` places later.
    pub fn move_step(&self, by: isize) -> Result<Self> {
        let mut lesson = self.copy()?;
        let to = self.index().saturating_add_signed(by).min(lesson.steps.len() - 1);
        lesson.steps.swap(self.index(), to);
        self.turned_to(lesson, to)
    }

    /// Sets a field of the lesson or of its present step, and leaves the picture as it is.
    pub fn write(&self, field: &str, value: &str) -> Result<Self> {
        let mut lesson = self.copy()?;
        if LESSON_FIELDS.contains(&field) {
            lesson.set(field, value)?;
        } else {
            let step = &mut lesson.steps[self.index()];
            step.set(field, value)?;
            step.check()?;
        }
        let scenario = self.scenario.with(&[("lesson", OWN)])?;
        Ok(Self { scenario, ..self.turned_to(lesson, self.index())? })
    }

    fn copy(&self) -> Result<Lesson> {
        self.lesson.as_deref().cloned().ok_or_else(|| Error("no lesson is open".into()))
    }

    fn shot(&self) -> String {
        let mut keys = self.picture();
        keys.retain(|key| key.0 != "controls");
        link::write(&keys)
    }

    fn turned_to(&self, lesson: Lesson, index: usize) -> Result<Self> {
        let course = Self { own: Some(Rc::new(lesson)), ..self.clone() };
        course.with(&[("lesson", OWN), ("step", &(index + 1).to_string())])
    }
}

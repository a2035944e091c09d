//! Writing a lesson in the page. Editing a built-in lesson edits a copy, which joins the reader's own.

use std::rc::Rc;

use super::file::{LESSON_FIELDS, MOST_BYTES, MOST_STEPS};
use super::{Course, Lesson, Step, own_id};
use crate::input::{Error, Result, require};
use crate::scenario::link;

impl Course {
    /// Loads a lesson's file, and turns to its first step. It takes the place of the first own lesson that `is_spare`.
    pub fn load(&self, text: &str, is_spare: impl Fn(&Lesson) -> bool) -> Result<Self> {
        self.turned_to(self.own.iter().position(|lesson| is_spare(lesson)), Lesson::read(text)?, 0)
    }

    /// Adds the present picture to the reader's own lesson: the one that is open, or else the newest.
    pub fn collect(&self, heading: &str) -> Result<Self> {
        match (self.slot(), self.own.last()) {
            (None, Some(own)) => self.inserted(Some(self.own.len() - 1), own, own.steps.len(), heading),
            _ => self.add_step(heading),
        }
    }

    /// Adds the present picture after the present step. Outside a lesson it starts one.
    pub fn add_step(&self, heading: &str) -> Result<Self> {
        match &self.lesson {
            Some(lesson) => self.inserted(self.slot(), lesson, self.index() + 1, heading),
            None => {
                self.inserted(None, &Lesson { title: "My lesson".into(), ..Lesson::default() }, 0, heading)
            }
        }
    }

    /// Gives the present step the present picture.
    pub fn retake(&self) -> Result<Self> {
        let mut lesson = self.copy()?;
        let step = &mut lesson.steps[self.index()];
        step.scenario = self.shot();
        step.fit()?;
        self.turned_to(self.slot(), loadable(lesson)?, self.index())
    }

    pub fn remove_step(&self) -> Result<Self> {
        let mut lesson = self.copy()?;
        require(lesson.steps.len() > 1, "a lesson needs one step")?;
        lesson.steps.remove(self.index());
        self.turned_to(self.slot(), lesson, self.index().saturating_sub(1))
    }

    /// Swaps the present step with the one `by` places later.
    pub fn move_step(&self, by: isize) -> Result<Self> {
        let mut lesson = self.copy()?;
        let to = self.index().saturating_add_signed(by).min(lesson.steps.len() - 1);
        lesson.steps.swap(self.index(), to);
        self.turned_to(self.slot(), lesson, to)
    }

    /// Sets a field of the lesson or of its present step, and leaves the picture as it is.
    pub fn write(&self, field: &str, value: &str) -> Result<Self> {
        let mut lesson = self.copy()?;
        if LESSON_FIELDS.contains(&field) {
            lesson.set(field, value)?;
        } else {
            let step = &mut lesson.steps[self.index()];
            step.set(field, value)?;
            let strays = step.fit()?;
            require(strays.is_empty(), &format!("this step's view has no {}", strays.join(" or ")))?;
        }
        let course = self.turned_to(self.slot(), loadable(lesson)?, self.index())?;
        Ok(Self { scenario: self.scenario.with(&[("lesson", course.scenario.text("lesson"))])?, ..course })
    }

    fn copy(&self) -> Result<Lesson> {
        self.lesson.as_deref().cloned().ok_or_else(|| Error::new("no lesson is open"))
    }

    fn shot(&self) -> String {
        let mut keys = self.picture();
        keys.retain(|key| key.0 != "controls");
        link::write(&keys)
    }

    fn inserted(&self, slot: Option<usize>, lesson: &Lesson, index: usize, heading: &str) -> Result<Self> {
        let mut lesson = lesson.clone();
        lesson
            .steps
            .insert(index, Step { heading: heading.into(), scenario: self.shot(), ..Step::default() });
        self.turned_to(slot, loadable(lesson)?, index)
    }

    /// Puts `lesson` among the reader's own, in a new slot if none is given, and opens a step.
    fn turned_to(&self, slot: Option<usize>, lesson: Lesson, index: usize) -> Result<Self> {
        let (mut own, slot) = (self.own.clone(), slot.unwrap_or(self.own.len()));
        own.splice(slot..own.len().min(slot + 1), [Rc::new(lesson)]);
        Self { own, ..self.clone() }.with(&[("lesson", own_id(slot)), ("step", (index + 1).to_string())])
    }
}

/// Refuses an edit after which the lesson's file could not be loaded.
fn loadable(lesson: Lesson) -> Result<Lesson> {
    require(lesson.steps.len() <= MOST_STEPS, &format!("a lesson may have {MOST_STEPS} steps"))?;
    require(lesson.write().len() <= MOST_BYTES, &format!("a lesson may hold {} MB", MOST_BYTES / 1_000_000))?;
    Ok(lesson)
}

//! A reader's state as bytes, for the browser to keep with each entry of its history.

use serde::{Deserialize, Serialize};

use super::{Cause, History, Reader, Refusals, fingerprint};
use crate::input::{Error, Result};
use crate::lesson::Course;
use crate::numeric::sorting::sort_few;

/// The browser copies a memory at every change, so steps to undo or redo get only this much room in it.
const BYTES_OF_HISTORY: usize = 250_000;

#[derive(Serialize, Deserialize)]
struct Memory {
    history: History,
    refusals: Refusals,
    filed: Vec<u64>,
    solved: Vec<u64>,
    origin: u64,
}

impl Memory {
    fn read(bytes: &[u8]) -> Result<Self> {
        let memory = postcard::from_bytes::<Self>(bytes).ok().filter(|memory| memory.history.is_whole());
        memory.ok_or_else(|| Error::new("this is not a state that this version has saved"))
    }
}

impl Reader {
    /// Takes the present state to be what the page itself gave.
    pub fn begin(&mut self) {
        self.forget();
        self.origin = fingerprint(self.history.present());
    }

    /// Leaves nothing to undo.
    pub fn forget(&mut self) {
        self.history.forget();
    }

    pub fn memory(&self) -> Vec<u8> {
        let memory = Memory {
            history: self.history.within(BYTES_OF_HISTORY),
            refusals: self.refusals.typed(),
            filed: self.filed.clone(),
            solved: self.solved.clone(),
            origin: self.origin,
        };
        postcard::to_allocvec(&memory).expect("a memory is plain data")
    }

    /// Becomes the reader whose memory this is.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<()> {
        let Memory { history, refusals, filed, solved, origin } = Memory::read(bytes)?;
        self.show(history.present().course(&self.course)?);
        (self.history, self.refusals, self.origin, self.hand) = (history, refusals, origin, None);
        self.solved = solved;
        self.filed.extend(filed);
        sort_few(&mut self.filed, Ord::cmp);
        self.filed.dedup();
        Ok(())
    }

    /// `restore` after a reload. If the page has since been corrected it shows as corrected, at the same
    /// step; unsaved lessons stay in the menu, and Undo brings back the rest.
    pub fn resume(&mut self, bytes: &[u8]) -> Result<()> {
        let (mut given, origin) = (self.course.clone(), self.origin);
        self.restore(bytes)?;
        if std::mem::replace(&mut self.origin, origin) != origin {
            given.own.extend(self.course.own.iter().filter(|lesson| !self.is_filed(lesson)).cloned());
            if given.lesson.is_some() && given.scenario.text("lesson") == self.course.scenario.text("lesson")
            {
                given = at_step(&given, self.course.index())?;
            }
            self.refusals.clear();
            self.attempt(Cause::Whole, Ok(given));
        }
        Ok(())
    }

    /// Back or Forward: returns to the picture of a memory, as a new step. Lessons stay as they were last written.
    pub fn revisit(&mut self, bytes: &[u8]) -> Result<()> {
        let Memory { history, refusals, .. } = Memory::read(bytes)?;
        let then = history.present().course(&self.course)?;
        let own =
            self.course.own.iter().chain(then.own.iter().skip(self.course.own.len())).cloned().collect();
        let now = Course::new(then.scenario.clone(), then.start.clone(), own)?;
        self.refusals.clear();
        if now.step() == then.step() {
            self.attempt(Cause::Whole, Ok(now));
            self.refusals = refusals;
        } else {
            // It has been rewritten since, so it opens afresh.
            self.attempt(Cause::Whole, at_step(&now, now.index()));
        }
        Ok(())
    }
}

/// Opens a step of the course's lesson, or its last if it has fewer.
fn at_step(course: &Course, index: usize) -> Result<Course> {
    let steps = course.lesson.as_ref().map_or(1, |lesson| lesson.steps.len());
    course.with(&[("step", steps.min(index + 1).to_string())])
}

//! The steps that a reader has taken, as text, so that they can outlive the page.

use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::input::Result;
use crate::lesson::{Course, Lesson};
use crate::scenario::{Scenario, differences};

const MOST_UNDONE: usize = 100;

/// Data may be megabytes long, so a value is shared with the step before wherever it is the same.
type Keys = Vec<(String, Rc<str>)>;

/// All of one [`Course`].
#[derive(Clone, Default, PartialEq, Hash, Serialize, Deserialize)]
pub struct Record {
    keys: Keys,
    /// The changes that Reset would make.
    to_start: Keys,
    own: Vec<Rc<Lesson>>,
}

#[derive(Serialize, Deserialize)]
pub struct History {
    /// Never empty.
    records: Vec<Record>,
    /// The present one. Those after it were undone.
    at: usize,
}

impl Record {
    fn new(course: &Course, before: &Self) -> Self {
        let keys = before.sharing(&course.scenario);
        let to_start = differences(&keys, &before.sharing(&course.start));
        Self { keys, to_start, own: course.own.clone() }
    }

    /// The keys of a scenario, with this record's copy of each value that it has.
    fn sharing(&self, scenario: &Scenario) -> Keys {
        let share = |text: String| {
            let mut held = self.keys.iter().chain(&self.to_start).map(|(_, value)| value);
            held.find(|value| ***value == *text).cloned().unwrap_or_else(|| text.into())
        };
        scenario.chosen().into_iter().map(|(key, text)| (key.into(), share(text))).collect()
    }

    /// Only the keys that differ from `near`'s are read again.
    pub fn course(&self, near: &Course) -> Result<Course> {
        let moved = |from: &Scenario, to: &Keys| from.with(&differences(&self.sharing(from), to));
        let mut start = self.keys.clone();
        start.retain(|(key, _)| self.to_start.iter().all(|change| change.0 != *key));
        start.extend(self.to_start.iter().cloned());
        Course::new(moved(&near.scenario, &self.keys)?, moved(&near.start, &start)?, self.own.clone())
    }

    /// About as many bytes as it takes when written out.
    fn size(&self) -> usize {
        let keys = self.keys.iter().chain(&self.to_start).map(|(key, value)| key.len() + value.len());
        let steps = self.own.iter().flat_map(|lesson| &lesson.steps);
        keys.chain(steps.map(|step| step.scenario.len() + step.ask.len() + step.hint.len() + step.text.len()))
            .sum()
    }
}

impl Default for History {
    fn default() -> Self {
        Self { records: vec![Record::default()], at: 0 }
    }
}

impl History {
    pub fn present(&self) -> &Record {
        &self.records[self.at]
    }

    /// Takes a step, unless it leads nowhere new. What was undone can no longer be redone.
    pub fn add(&mut self, course: &Course) {
        let record = Record::new(course, self.present());
        if record != *self.present() {
            *self = self.part(self.at.saturating_sub(MOST_UNDONE - 1)..self.at + 1);
            self.records.push(record);
            self.at += 1;
        }
    }

    /// Makes the present step lead here instead.
    pub fn amend(&mut self, course: &Course) {
        self.records[self.at] = Record::new(course, self.present());
    }

    pub fn neighbour(&self, by: isize) -> Option<&Record> {
        self.records.get(self.at.checked_add_signed(by)?)
    }

    /// Moves to a neighbour.
    pub fn shift(&mut self, by: isize) {
        self.at = self.at.saturating_add_signed(by);
    }

    /// The present step, and on each side as many others as fit in `bytes`.
    pub fn within(&self, bytes: usize) -> Self {
        let fitting = |records: &mut dyn Iterator<Item = &Record>| {
            records
                .scan(bytes, |left, record| left.checked_sub(record.size()).map(|rest| *left = rest))
                .count()
        };
        let before = fitting(&mut self.records[..self.at].iter().rev());
        let after = fitting(&mut self.records[self.at + 1..].iter());
        self.part(self.at - before..self.at + 1 + after)
    }

    /// The present step alone.
    pub fn forget(&mut self) {
        *self = self.part(self.at..self.at + 1);
    }

    /// False for one that was read from foreign bytes and has no present.
    pub fn is_whole(&self) -> bool {
        self.at < self.records.len()
    }

    fn part(&self, range: Range<usize>) -> Self {
        Self { at: self.at - range.start, records: self.records[range].to_vec() }
    }
}

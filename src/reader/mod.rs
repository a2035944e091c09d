//! The one owner of what a reader has made. Every change passes through [`Reader::attempt`]: it becomes a step of
//! the history, or a refusal that leaves the rest alone. Undo, Redo, Back and a reload all return to such steps.

mod answering;
mod changes;
mod guessing;
mod history;
mod lessons;
mod memory;
mod refusal;
mod screen;
mod stage;

pub use answering::{Exercise, Verdict};
pub use lessons::Edit;
pub use refusal::Refused;
pub use screen::Screen;
pub use stage::{LessonMenu, Stage};

use crate::input::{Error, Result};
use crate::lesson::Course;
use crate::scenario::{KeptAxis, link};
use crate::work::Work;
use history::History;
use refusal::{Cause, Refusals};

/// Browsers and course systems cut longer links short.
const LONGEST_LINK: usize = 8000;

#[derive(Default)]
pub struct Reader {
    course: Course,
    history: History,
    refusals: Refusals,
    hand: Option<Hand>,
    /// Fingerprints of the lessons that are in a file as they stand.
    filed: Vec<u64>,
    /// Fingerprints of the questions that have been answered rightly.
    solved: Vec<u64>,
    /// The fingerprint of what the page itself gave, by which a corrected handout is known.
    origin: u64,
    pub screen: Screen,
}

/// A slider or a handle that is moving. All of its changes make one step.
struct Hand {
    from: Course,
    has_moved: bool,
}

impl Reader {
    pub fn course(&self) -> &Course {
        &self.course
    }

    /// Shows the result of a change, or says why there is none. Returns whether there was one.
    fn attempt(&mut self, cause: Cause, course: Result<Course>) -> bool {
        match course {
            Ok(course) if self.refusals.would_be_lost(&cause, &self.course, &course) => {
                self.refusals.repeat_lesson_field();
                false
            }
            Ok(course) => {
                self.refusals.pass(&cause);
                self.show(course);
                self.commit();
                true
            }
            Err(error) => {
                self.refusals.add(cause, &error);
                false
            }
        }
    }

    fn show(&mut self, course: Course) {
        self.screen.leave(std::mem::replace(&mut self.course, course).scenario);
    }

    fn commit(&mut self) {
        match &mut self.hand {
            Some(hand) => hand.has_moved = true,
            None => self.history.add(&self.course),
        }
    }

    /// Reports a failure that belongs to no control, such as a file that could not be read.
    pub fn refuse(&mut self, message: &str) {
        self.refusals.add(Cause::Whole, &Error::new(message));
    }

    /// Gives up the text that a field had refused.
    pub fn dismiss(&mut self, key: &str) {
        self.refusals.dismiss(key);
    }

    /// Drops what was refused, or else takes back the last step.
    pub fn undo(&mut self) {
        if !self.refusals.clear() {
            self.travel(-1);
        }
    }

    pub fn redo(&mut self) {
        self.refusals.clear();
        self.travel(1);
    }

    fn travel(&mut self, by: isize) {
        if self.hand.take().is_some() {
            self.commit();
        }
        match self.history.neighbour(by).map(|record| record.course(&self.course)) {
            Some(Ok(course)) => {
                self.history.shift(by);
                self.show(course);
            }
            Some(Err(error)) => self.refusals.add(Cause::Whole, &error),
            None => {}
        }
    }

    /// A slider or a handle has started to move.
    pub fn hold(&mut self) {
        self.hand.get_or_insert_with(|| Hand { from: self.course.clone(), has_moved: false });
    }

    /// The axes that still serve stay where they are, and so become part of the scenario.
    pub fn release(&mut self, work: &mut Work) {
        if self.screen.is_outdated() {
            self.refresh(work);
        }
        if self.hand.take().is_some_and(|hand| hand.has_moved) {
            let axes = KeptAxis::write(&self.screen.axes_to_keep());
            self.course = self.course.with(&[("axes", axes)]).unwrap_or_else(|_| self.course.clone());
            self.commit();
        }
    }

    /// Takes back all that has changed since `hold`.
    pub fn abandon(&mut self) {
        if let Some(hand) = self.hand.take() {
            self.show(hand.from);
        }
    }

    /// Makes the page from what is known, and demands the work that it still needs.
    pub fn refresh(&mut self, work: &mut Work) {
        self.screen.refresh(&self.course.scenario, work, self.hand.is_some());
        if self.mark_reply(work.is_idle()) {
            return self.refresh(work);
        }
        self.draw_guess();
        self.refusals.keep_to(&self.screen.page.controls);
    }

    /// None if the scenario is too long for a link.
    pub fn link(&self) -> Option<String> {
        link_of(&self.course.keys())
    }

    /// A link to the picture alone, for those who lack the lesson.
    pub fn picture_link(&self) -> Option<String> {
        link_of(&self.course.picture())
    }

    /// The view, and the step of the lesson. The browser's Back returns to the place before.
    pub fn place(&self) -> String {
        let scenario = &self.course.scenario;
        [scenario.outline().id.into(), scenario.text("lesson"), scenario.text("step")].join(" ")
    }
}

fn link_of(keys: &[(&str, String)]) -> Option<String> {
    let fits = keys.iter().all(|(_, value)| value.len() <= LONGEST_LINK);
    fits.then(|| link::write(keys)).filter(|link| link.len() <= LONGEST_LINK)
}

fn fingerprint(value: &impl std::hash::Hash) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

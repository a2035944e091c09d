//! Lessons: steps, each a scenario and a few sentences. docs/lessons.md describes their files.

mod course;
mod edit;
mod file;
mod prose;

pub use course::{Course, own_id};
pub use file::{MOST_BYTES, MOST_STEPS, VERSION, is_lesson};
pub use prose::{NO_VALUE, quoted};
use serde::{Deserialize, Serialize};

/// By the id that the key `lesson` takes.
const BUILT_IN: &[(&str, &str)] = &[
    ("hoeffding", include_str!("../../lessons/hoeffding.txt")),
    ("beyond-sums", include_str!("../../lessons/beyond-sums.txt")),
];

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Lesson {
    pub title: String,
    pub summary: String,
    /// At least one.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Step {
    pub heading: String,
    /// As in a link.
    pub scenario: String,
    /// The keys whose controls presenter mode shows, separated by commas.
    pub uses: String,
    /// Put before the curves and the text are revealed. May be empty.
    pub ask: String,
    /// Paragraphs, one to a line.
    pub text: String,
}

/// The lessons that come with the product, by id.
pub fn built_in() -> Vec<(&'static str, Lesson)> {
    BUILT_IN.iter().map(|&(id, text)| (id, trusted(text))).collect()
}

/// Starting points, kept as the steps of a lesson.
pub fn gallery() -> Vec<Step> {
    trusted(include_str!("../../lessons/gallery.txt")).steps
}

/// Leaves the scenarios unread until their steps are reached.
fn trusted(text: &str) -> Lesson {
    file::read(text, &|_| Ok(())).expect("the tests read the built-in lessons")
}

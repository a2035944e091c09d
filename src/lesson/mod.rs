//! Lessons: steps, each a scenario and a few sentences. docs/lessons.md describes their files.

mod course;
mod derived;
mod edit;
mod expected;
mod file;
pub mod map;
mod prose;
mod typed;
mod withhold;

pub use course::{Course, own_id};
pub use derived::judge_bound;
pub use expected::Expected;
pub use file::{MOST_BYTES, MOST_STEPS, VERSION, is_lesson};
pub use prose::{NO_VALUE, quoted};
use serde::{Deserialize, Serialize};
pub use typed::readings;
pub use withhold::withhold;

/// By the id that the key `lesson` takes.
const BUILT_IN: &[(&str, &str)] = &[
    ("first-steps", include_str!("../../lessons/first-steps.txt")),
    ("hoeffding", include_str!("../../lessons/hoeffding.txt")),
    ("beyond-sums", include_str!("../../lessons/beyond-sums.txt")),
    ("learning", include_str!("../../lessons/learning.txt")),
    ("exercises", include_str!("../../lessons/exercises.txt")),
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
    /// The number to be entered, as a formula that may quote the page's. May be empty.
    pub answer: String,
    /// The share of the answer by which a reply may miss it. Empty for the default.
    pub tolerance: String,
    pub hint: String,
    /// Paragraphs, one to a line.
    pub text: String,
}

impl Step {
    /// Whether it opens with its curves hidden.
    pub fn asks(&self) -> bool {
        !self.ask.is_empty() || !self.answer.is_empty()
    }

    /// What is shown before the reveal. A step that has an answer and no `ask` puts its question in its text.
    pub fn question(&self) -> String {
        self.masked(if self.ask.is_empty() { &self.text } else { &self.ask })
    }

    /// The text with "?" wherever it quotes the very answer.
    pub fn masked(&self, text: &str) -> String {
        if self.answer.starts_with('{') { text.replace(&self.answer, "?") } else { text.into() }
    }
}

/// The lessons that come with the product, by id.
pub fn built_in() -> Vec<(&'static str, Lesson)> {
    BUILT_IN.iter().map(|&(id, text)| (id, trusted(text))).collect()
}

/// Starting points, kept as the steps of a lesson.
pub fn gallery() -> Vec<Step> {
    trusted(include_str!("../../lessons/gallery.txt")).steps
}

/// The topics of a course, with the steps and pictures for each.
pub fn topics() -> Vec<map::Topic> {
    map::read(include_str!("../../lessons/map.txt"), &built_in())
}

/// Leaves the scenarios unread until their steps are reached.
fn trusted(text: &str) -> Lesson {
    file::read(text, &|_| Ok(())).expect("the tests read the built-in lessons")
}

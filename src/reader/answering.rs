//! A step that asks for a number. What was typed is the key `reply`, and it is judged afresh with every page.

use serde::Serialize;

use super::{Reader, fingerprint};
use crate::bound::Claim;
use crate::figure::{Rich, numeral};
use crate::lesson::{self, Expected, Step};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Verdict {
    Unanswered,
    Unreadable,
    /// The answer rests on work that is not finished.
    Waiting,
    /// The picture on screen has no such answer.
    Unjudged,
    Wrong,
    Right,
}

/// What a step asks of the reader, and how they have done.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Exercise {
    pub reply: String,
    /// It is a formula, and not a number.
    pub takes_bound: bool,
    pub verdict: Verdict,
    /// The verdict in words; after the reveal, with the answer.
    pub feedback: Rich,
    pub hint: Rich,
    /// A guess may be drawn.
    pub is_predicting: bool,
    /// The panel that holds one.
    pub guessed_in: Option<String>,
    /// For each step of the lesson, whether it has been answered rightly.
    pub solved: Vec<bool>,
    /// The step's `answer`, `tolerance` and `hint`, as they are written.
    pub written: (String, String, String),
}

impl Reader {
    /// For the page of the latest `refresh`, whose work may be `done`. None outside a lesson.
    pub fn exercise(&self, done: bool) -> Option<Exercise> {
        let Self { course, screen, .. } = self;
        let (step, steps) = (course.step()?, &course.lesson.as_ref()?.steps);
        let (verdict, feedback) = self.judge(step, done);
        Some(Exercise {
            reply: step.reply(&course.scenario),
            takes_bound: step.takes_bound(),
            verdict,
            feedback,
            hint: lesson::quoted(&step.masked(&step.hint), &screen.page.numbers, &course.scenario, done),
            is_predicting: course.is_predicting(),
            guessed_in: self.guess().map(|guess| guess.panel),
            solved: steps.iter().map(|step| self.solved.contains(&question_of(step))).collect(),
            written: (step.answer.clone(), step.tolerance.clone(), step.hint.clone()),
        })
    }

    /// Keeps the answer off the page until it is given. Returns true if it just has been, which reveals the page.
    pub(super) fn mark_reply(&mut self, done: bool) -> bool {
        let Some(step) = self.course.step().filter(|step| !step.answer.is_empty() && self.course.is_asking())
        else {
            return false;
        };
        if self.hand.is_none() && self.judge(step, done).0 == Verdict::Right {
            let question = question_of(step);
            self.solved.retain(|solved| *solved != question);
            self.solved.push(question);
            self.show(self.course.with(&[("reveal", "")]).expect("any key may have its default"));
            // The reply and the reveal are one step, or Undo would lead to a page that reveals itself again.
            self.history.amend(&self.course);
            return true;
        }
        let expected = Expected::of(step, &self.screen.page, &self.course.scenario);
        lesson::withhold(&mut self.screen.page, expected, &self.course.scenario);
        false
    }

    fn judge(&self, step: &Step, done: bool) -> (Verdict, Rich) {
        let Self { course, screen, .. } = self;
        let (reply, is_asking) = (step.reply(&course.scenario), course.is_asking());
        if step.answer.is_empty() || (reply.is_empty() && (is_asking || step.takes_bound())) {
            return (Verdict::Unanswered, Rich::default());
        }
        let read = match step.takes_bound() {
            true => Claim::parse(&reply).map(|_| Vec::new()),
            false => lesson::readings(&reply, &course.scenario),
        };
        let readings = match read {
            Err(error) if is_asking || step.takes_bound() => {
                return (Verdict::Unreadable, Rich::plain(format!("That could not be read: {error}.")));
            }
            readings => readings.unwrap_or_default(),
        };
        if course.has_strayed() {
            return (Verdict::Unjudged, "The question is about the step’s own picture.".into());
        }
        if !done && (step.answer.contains('{') || step.takes_bound()) {
            return (Verdict::Waiting, "Working out the answer…".into());
        }
        let Some(expected) = Expected::of(step, &screen.page, &course.scenario) else {
            return (Verdict::Unjudged, "The answer has no settled value in this picture.".into());
        };
        if step.takes_bound() {
            let (is_right, words) = lesson::judge_bound(expected, &screen.page, &course.scenario);
            return (if is_right { Verdict::Right } else { Verdict::Wrong }, words);
        }
        let answer = format!("The answer is **{}**.", expected.written());
        let right = readings.iter().find(|x| expected.accepts(**x));
        let (verdict, words) = match (right, readings.first().map(|x| shown(*x))) {
            (Some(x), _) if shown(*x) == expected.written() => {
                (Verdict::Right, format!("**Right:** {}.", shown(*x)))
            }
            (Some(x), _) => (Verdict::Right, format!("**Right:** {}. {answer}", shown(*x))),
            (_, Some(x)) if is_asking => (Verdict::Wrong, format!("**Not yet:** it is not {x}.")),
            (_, Some(x)) => (Verdict::Wrong, format!("You said {x}. {answer}")),
            _ => (Verdict::Unanswered, answer),
        };
        (verdict, words.into())
    }
}

fn shown(x: f64) -> String {
    if x.fract() == 0.0 { numeral::count(x) } else { numeral::trimmed(x) }
}

/// A step's scenario may hold megabytes, and this is asked at every frame.
fn question_of(step: &Step) -> u64 {
    fingerprint(&(&step.heading, step.question(), &step.answer))
}

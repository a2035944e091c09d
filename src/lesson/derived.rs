//! A step that asks for a bound. Its reply becomes the key `claim`, so the picture holds it against the truth.

use super::{Expected, Step};
use crate::bound::{Bound, Claim};
use crate::figure::Rich;
use crate::scenario::Scenario;
use crate::view::kit::{Page, claim};

/// The key that holds a typed bound.
const KEY: &str = "claim";

impl Step {
    /// Its `answer` is then the radius that the bound must have.
    pub fn takes_bound(&self) -> bool {
        !self.answer.is_empty() && self.uses.split(',').any(|key| key == KEY)
    }

    /// What a change of one key sets. A bound that cannot be read stays a mere `reply`, to be mended.
    pub(super) fn routed<'a>(&self, (key, text): (&'a str, &'a str)) -> Vec<(&'a str, &'a str)> {
        match key {
            "reply" if self.takes_bound() && Claim::parse(text).is_ok() => {
                vec![(KEY, text), ("reply", "")]
            }
            "reply" if self.takes_bound() => vec![(KEY, ""), ("reply", text)],
            _ => vec![(key, text)],
        }
    }

    /// What has been typed in answer to it.
    pub fn reply(&self, scenario: &Scenario) -> String {
        scenario.text(if self.takes_bound() && scenario.get(KEY).is_some() { KEY } else { "reply" })
    }
}

/// Whether the typed bound is the one asked for, and the words for that. It must stand, and have the radius.
pub fn judge_bound(expected: Expected, page: &Page, scenario: &Scenario) -> (bool, Rich) {
    let is_own = |name: &str| Bound::with_id(name).is_some_and(Bound::is_claimed);
    let radius = page.numbers.iter().find(|number| is_own(&number.0)).map(|number| number.1);
    let fault: Option<Rich> = match radius {
        _ if claim::is_refuted(page) => Some(Rich::plain(". ").then(page.sentence.clone())),
        Some(radius) if expected.accepts(radius) => None,
        Some(radius) if radius < expected.value => Some(" is tighter than this derivation gives.".into()),
        Some(_) => Some(" is looser than this derivation gives.".into()),
        None => Some(" gives no deviation here.".into()),
    };
    let read = claim::typeset(&scenario.question()).unwrap_or_default();
    let opening = Rich::from(if fault.is_some() { "**Not yet:** " } else { "**Right:** " });
    (fault.is_none(), opening.then(read).then(fault.unwrap_or(".".into())))
}

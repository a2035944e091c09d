//! What a reader may add to a question about bounds: how ties count, and a formula of their own.

use crate::formula::{Formula, Vocabulary};
use crate::input::Result;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Terms {
    /// Whether the tail is P(… ≥ t). A radius is the same either way: the least t past which the tail is at most δ.
    pub inclusive: bool,
    pub claim: Option<Claim>,
}

/// A typed bound: a tail if it has t in it, and otherwise a radius. It goes to a worker as its text.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Claim {
    text: Rc<str>,
    pub(super) formula: Rc<Formula>,
}

pub(super) const WORDS: Vocabulary =
    Vocabulary { noun: "bound", variables: &["t", "delta", "n", "R", "mu", "s", "sigma", "M", "J", "ES"] };
/// Places among the words.
pub(super) const T: usize = 0;
pub(super) const DELTA: usize = 1;

impl Claim {
    pub fn parse(text: &str) -> Result<Self> {
        Ok(Self { formula: Formula::parse(text, WORDS)?.into(), text: text.trim().into() })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_tail(&self) -> bool {
        self.formula.uses(T)
    }

    /// Whether it changes with δ. A radius that does not is a claim about the present δ alone.
    pub fn has_delta(&self) -> bool {
        self.formula.uses(DELTA)
    }

    /// The formula as it was read.
    pub fn tex(&self) -> String {
        self.formula.tex(WORDS)
    }
}

impl From<String> for Claim {
    fn from(text: String) -> Self {
        Self::parse(&text).expect("it was read before")
    }
}

impl From<Claim> for String {
    fn from(claim: Claim) -> Self {
        claim.text().into()
    }
}

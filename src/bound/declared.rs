//! What a bound says of itself. Views ask this, never its id.

use super::{Curve, Facts, Stop, weak::EmpiricalRadius};
use crate::setup::Setup;
use crate::stat::Sensitivity;

/// The statistics that a theorem is about.
#[derive(Clone, Copy, PartialEq)]
pub enum About {
    Means,
    /// Means and U-statistics.
    Averages,
    /// Those, and their multiples.
    Kernels,
    /// Weighted sums of the ascending sample.
    Ranks,
    /// Any f, about its own mean.
    Centred,
    Any,
}

/// The most that it needs to know, from the least up.
#[derive(Clone, Copy, PartialEq)]
pub enum Knowledge {
    Range,
    Variance,
    Mgf,
    WholeLaw,
}

/// The data that it allows.
#[derive(Clone, Copy, PartialEq)]
pub enum Dependence {
    Independent,
    /// It is meant for repeats; without them it is another bound.
    Sticky,
    Any,
}

#[derive(Clone, Copy)]
pub enum Standing {
    Guarantee,
    Approximation,
    /// The reader has typed it.
    Claimed,
    /// Its radius is read from the sample, by the rule for this M, J and δ. The curve has the median radius.
    FromSample(fn(Sensitivity, f64) -> EmpiricalRadius),
}

/// How its tail at a fixed t falls with n, where that has a simple form.
#[derive(Clone, Copy, PartialEq)]
pub enum Decay {
    Exponential,
    /// As 1/n, on independent data.
    Inverse,
}

/// The theorem, in TeX. What stands in ⟨ ⟩ is left out where the terms' range is 1.
#[derive(Clone, Copy)]
pub enum Statement<'a> {
    /// What the tail is at most.
    Tail(&'a str),
    /// The radius, in L = ln(`shares`/δ).
    Radius { tex: &'a str, shares: u32 },
}

/// The curve on the side `sign` (±1) at the failure probability δ.
pub type OneSide<'a> = &'a dyn Fn(&Facts, f64, f64) -> Result<Curve, Stop>;

/// The listed bounds are constants; one that is made at run time borrows its words and its formula.
#[derive(Clone, Copy)]
pub struct Inequality<'a> {
    pub id: &'a str,
    pub name: &'a str,
    /// Its name inside a sentence, where that differs.
    pub phrase: Option<&'a str>,
    /// What it knows about f.
    pub knows: &'a str,
    pub knowledge: Knowledge,
    pub statement: Statement<'a>,
    /// The simpler form that it has for a mean.
    pub for_means: Option<Statement<'a>>,
    pub assumptions: &'a str,
    pub source: &'a str,
    pub about: About,
    /// Which of M and J it uses. It is marked with them where they are only declared.
    pub differences: Option<&'a str>,
    pub dependence: Dependence,
    /// Whether one curve covers both sides at once, so that δ is not shared between them.
    pub is_two_sided: bool,
    pub standing: Standing,
    pub decay: Option<Decay>,
    /// The id of the classical bound that it extends to statistics that are no averages.
    pub extends: Option<&'a str>,
    /// Whether it is drawn until the reader chooses, if it is about this statistic. It must then apply on every side.
    pub is_usual: fn(&Setup) -> bool,
    pub one_side: OneSide<'a>,
}

impl<'a> Inequality<'a> {
    /// A one-sided guarantee for any statistic of independent data, with its words yet to be given.
    pub const fn new(one_side: OneSide<'a>) -> Self {
        Self {
            id: "",
            name: "",
            phrase: None,
            knows: "",
            knowledge: Knowledge::Range,
            statement: Statement::Tail(""),
            for_means: None,
            assumptions: "",
            source: "",
            about: About::Any,
            differences: None,
            dependence: Dependence::Independent,
            is_two_sided: false,
            standing: Standing::Guarantee,
            decay: None,
            extends: None,
            is_usual: |_| false,
            one_side,
        }
    }
}

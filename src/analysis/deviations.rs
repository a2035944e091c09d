//! What the plain and the tilted runs share: from a deviation to a value of f, and the tail found there.

use super::{Estimate, Question};
use crate::setup::{Setup, Side};
use crate::sim::{Binning, Mass, Tails};
use serde::Serialize;

/// Values of f within this share of their deviation, or of a usual one, are one atom.
const SINGLE_TIE: f64 = 2e-5;
const DOUBLE_TIE: f64 = 1e-13;
/// An estimated centre widens the limits by so many of its standard errors.
const CENTRE_ERRORS: f64 = 2.0;
/// Where f may have atoms, a round t often lies on one, and a miss would lose the whole atom.
const CENTRE_ERRORS_AT_ATOMS: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Method {
    Plain,
    Tilted,
    /// By an expansion in 1/√n.
    Approximate,
}

/// A simulated tail probability with its pointwise 95% limits.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Empirical {
    pub p: f64,
    pub lo: f64,
    pub hi: f64,
    pub method: Method,
}

/// Turns a deviation t into values of f.
#[derive(Clone, Copy)]
pub(super) struct Deviations {
    pub side: Side,
    pub centre: Estimate,
    /// Whether the tails asked for count a deviation equal to t. Those worked with never do.
    inclusive: bool,
    /// The tie at t = 0, and the share of t that it grows by.
    rounding: (f64, f64),
    has_atoms: bool,
}

impl Deviations {
    pub fn of_f(setup: &Setup, question: &Question, centre: Estimate, binning: Binning) -> Self {
        // A mean that all but always takes one value has a scale far under its rounding in single precision.
        let least =
            || if setup.is_mean() { 0.02 * setup.law.spread() / f64::from(setup.n).sqrt() } else { 0.0 };
        let of_double = || 8.0 * setup.tie(centre.value.abs() + binning.scale);
        let rounding = match setup.is_stepped() {
            false => (0.0, 0.0),
            true if setup.replicator().is_double() => (of_double(), DOUBLE_TIE),
            true => (of_double() + SINGLE_TIE * binning.scale.max(least()), SINGLE_TIE),
        };
        Self {
            side: setup.target.side_of_f(question.side),
            inclusive: question.terms.inclusive,
            centre,
            rounding,
            has_atoms: setup.is_stepped() || !setup.law.atoms().is_empty(),
        }
    }

    /// Deviations this close to t count as equal to it.
    pub fn tie(self, t: f64) -> f64 {
        self.rounding.0 + self.rounding.1 * t.abs()
    }

    /// Where the strict tail is the one asked for at t.
    pub fn strict(self, t: f64) -> f64 {
        if self.inclusive { t - 2.0 * self.tie(t) } else { t }
    }

    /// How far the centre may be from its estimate.
    pub fn slack(self) -> f64 {
        self.centre.se * if self.has_atoms { CENTRE_ERRORS_AT_ATOMS } else { CENTRE_ERRORS }
    }

    fn value(self, t: f64, sign: f64) -> f64 {
        self.centre.value + sign * (t + self.tie(t))
    }

    pub fn cuts(self, t: Option<&[f64]>) -> Vec<f64> {
        let mut cuts: Vec<f64> = self
            .side
            .signs()
            .iter()
            .flat_map(|&sign| t.unwrap_or_default().iter().map(move |&t| self.value(self.strict(t), sign)))
            .collect();
        cuts.sort_unstable_by(f64::total_cmp);
        cuts.dedup();
        cuts
    }

    pub fn beyond(self, tails: &Tails, t: f64, sign: f64) -> Mass {
        tails.beyond(self.value(t, sign), sign)
    }

    /// The largest deviation seen on a side.
    pub fn farthest(self, tails: &Tails, sign: f64) -> f64 {
        (sign * (tails.quantile(0.5 + sign) - self.centre.value)).max(0.0)
    }
}

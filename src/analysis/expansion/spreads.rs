//! Var f, and the terms of order 1/n² that Efron–Stein adds to it, past the sizes that simulation affords.

use super::fit::Line;
use super::{Expansion, FITTED, SIZES, TESTED_DELTA};
use crate::analysis::{Estimate, Summary};
use crate::numeric::special::normal_cdf;
use crate::setup::Setup;
use crate::work::Work;

/// No term of order 1/n² is trusted to follow its line more closely than this.
const FINEST: f64 = 5e-3;
/// One whose standard error is a larger share of it than this is withheld.
const WIDEST: f64 = 0.15;

impl Expansion {
    /// At the size of a summary of the upper side, where the radius holds too. One standard deviation out,
    /// the skewness drops out of the radius, so its limits there are those of σ.
    pub fn variance(&self, summary: &Summary, work: &mut Work) -> Option<Estimate> {
        let tail = self.at(summary, work).filter(|tail| tail.radius(TESTED_DELTA).is_some())?;
        let (sigma, value) = (tail.radius(normal_cdf(1.0).above)?, self.fit.variance(summary.n()).value);
        Some(Estimate { value, se: value * (sigma.hi - sigma.lo) / (2.0 * sigma.value) })
    }
}

/// n² times a term, fitted both as a + b/n and as a + b/√n: the second is how a corner in the weights fades.
pub struct SecondOrder([Line; 2]);

impl SecondOrder {
    /// From its values at ascending sizes. None unless the others predict the last, and n² times it levels off.
    pub fn of(setup: &Setup, known: &[(f64, Estimate)]) -> Option<Self> {
        // Across a gap of the law, weights interact only while a corner of theirs can reach it, which ends at some n.
        let has_gap =
            || {
                setup.law.gaps().all.iter().any(|gap| {
                    gap.inside == 0.0 || gap.beyond > 0.01 && gap.width() > 3.0 * setup.law.spread()
                })
            };
        let scaled = |&(n, term): &(f64, Estimate)| {
            (n, Estimate { value: n * n * term.value, se: n * n * term.se.max(FINEST * term.value) })
        };
        let usable = |point: &&(f64, Estimate)| point.0 >= f64::from(*FITTED.start()) && point.1.value > 0.0;
        let points: Vec<_> =
            known[known.len().saturating_sub(*SIZES.end())..].iter().filter(usable).map(scaled).collect();
        let (&(n, seen), others) = points.split_last().filter(|_| points.len() >= *SIZES.start())?;
        let (predicted, whole) = (Self::through(others).level(n), Self::through(&points));
        let is_predicted = (predicted.value - seen.value).abs() <= 3.0 * predicted.se.hypot(seen.se);
        let limit = whole.level(f64::INFINITY);
        let levels =
            limit.se <= WIDEST * limit.value && (limit.value - seen.value).abs() <= 0.3 * limit.value;
        let has_corners = setup.structure.degree.is_none() && setup.structure.weights.is_some();
        (setup.structure.is_weak && is_predicted && levels && !(has_corners && has_gap())).then_some(whole)
    }

    fn through(points: &[(f64, Estimate)]) -> Self {
        let roots: Vec<_> = points.iter().map(|&(n, y)| (n.sqrt(), y)).collect();
        Self([Line::through(points), Line::through(&roots)])
    }

    fn level(&self, n: f64) -> Estimate {
        let (fast, slow) = (self.0[0].at(n), self.0[1].at(n.sqrt()));
        Estimate {
            value: 0.5 * (fast.value + slow.value),
            se: fast.se.max(slow.se).hypot(0.5 * (fast.value - slow.value)),
        }
    }

    pub fn at(&self, n: f64) -> Estimate {
        let level = self.level(n);
        Estimate { value: level.value / (n * n), se: level.se / (n * n) }
    }
}

//! What carries the curve on where plain runs have too few hits: tilted runs, or an expansion.

use super::deviations::{Empirical, Method};
use crate::setup::Target;

/// The normal quantile of 95% limits, with a tenth to spare because the standard error is itself noisy.
pub const LIMITS: f64 = 2.15;
/// A side without evidence of its own may add at most this share to the other.
pub const NEGLIGIBLE: f64 = 0.05;
/// It disagrees with the plain runs if they differ by so many standard errors.
const DISAGREEMENT: f64 = 5.0;

pub(super) trait FarTail {
    fn at(&self, t: f64) -> Option<Empirical>;

    /// It says nothing past this deviation.
    fn farthest(&self) -> f64;

    /// With so many plain `runs`, of which `hits` pass each deviation.
    fn agrees_with(&self, runs: f64, hits: &dyn Fn(f64) -> f64) -> bool {
        (0..40).map(|k| self.farthest() * f64::from(k) / 40.0).all(|t| {
            let Some(far) = self.at(t).filter(|_| runs > 0.0) else { return true };
            let (expected, error) = (far.p * runs, 0.5 * (far.hi / far.lo).ln() / LIMITS);
            // On the square-root scale a count's deviation is ½, whatever its size.
            (hits(t).sqrt() - expected.sqrt()).abs()
                < 0.5 * DISAGREEMENT * (1.0 + expected * error * error).sqrt()
        })
    }
}

/// Each side is an estimate with its lower and upper limit or, where it has none, a ceiling.
pub(super) fn sum_of_sides(
    sides: impl Iterator<Item = Result<[f64; 3], f64>>,
    target: Target,
    method: Method,
) -> Option<Empirical> {
    let (mut sum, mut unknown) = ([0.0; 3], 0.0);
    for side in sides {
        match side {
            Ok(known) => sum = [0, 1, 2].map(|k| sum[k] + known[k]),
            Err(ceiling) => unknown += ceiling,
        }
    }
    let [p, lo, hi] = [sum[0], sum[1], sum[2] + unknown].map(|p| target.any_column(p.min(1.0)));
    (sum[0] > 0.0 && unknown <= NEGLIGIBLE * sum[0]).then_some(Empirical { p, lo, hi, method })
}

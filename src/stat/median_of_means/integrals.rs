//! Moments from the exact law of a median of means, as integrals of its two tails about its median.

use crate::exact::{Exact, lattice};
use crate::law::Law;
use crate::numeric::{Level, quadrature::tanh_sinh, root};

/// A tail ends where it has fallen to this share of its start.
const NEGLIGIBLE: f64 = 1e-30;
/// Nanoseconds for one tail's sum.
const BUDGET: f64 = 2e8;

/// `size` observations of a light-tailed law make a block. None if the lattice of their mean is too fine.
pub fn mean_and_variance(exact: &Exact, law: &Law, size: u32) -> Option<(f64, f64)> {
    let (lo, hi) = law.support();
    let reach = 1e3 * law.variance()?.sqrt();
    let (lo, hi) = (lo.max(law.centre() - reach), hi.min(law.centre() + reach));
    let mut start = root::first(|x| exact.cdf(x).below >= 0.5, lo, hi);
    let step = if law.is_discrete() { Some(lattice::step(law.atoms())? / f64::from(size)) } else { None };
    if let Some(step) = step {
        start = law.atoms()[0].x + ((start - law.atoms()[0].x) / step).round() * step;
    }
    let (mut first, mut second) = (0.0, 0.0);
    for sign in [-1.0, 1.0] {
        let tail = |t: f64| {
            let level = exact.cdf(start + sign * t);
            if sign > 0.0 { level.above } else { level.below }
        };
        let mut add = |t: f64, area: f64| (first, second) = (first + sign * area, second + 2.0 * t * area);
        let floor = NEGLIGIBLE * tail(0.5 * step.unwrap_or(0.0));
        let end = root::first(|t| tail(t) <= floor, 0.0, reach.max(law.range().unwrap_or(0.0)));
        let Some(step) = step else {
            tanh_sinh(Level::BOTTOM, Level::TOP)
                .for_each(|(level, mass)| add(end * level.below, end * mass * tail(end * level.below)));
            continue;
        };
        if end / step * exact.cost > BUDGET {
            return None;
        }
        // The tail is flat between two points of the lattice.
        (0..(end / step).ceil() as u32)
            .map(|i| (f64::from(i) + 0.5) * step)
            .for_each(|t| add(t, step * tail(t)));
    }
    Some((start + first, second - first * first))
}

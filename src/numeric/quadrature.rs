//! Fixed rules. Their nodes cost a quantile each and serve many integrands, so they are kept apart
//! from any one integral.

use super::Level;
use std::f64::consts::PI;
use std::ops::RangeInclusive;

/// Gauss–Legendre's four nodes on [0, 1], with their weights.
pub const GAUSS: [(f64, f64); 4] = [
    (0.069_431_844_202_973_71, 0.173_927_422_568_726_92),
    (0.330_009_478_207_571_87, 0.326_072_577_431_273_05),
    (0.669_990_521_792_428_1, 0.326_072_577_431_273_05),
    (0.930_568_155_797_026_3, 0.173_927_422_568_726_92),
];

pub fn gauss(f: impl Fn(f64) -> f64, a: f64, b: f64) -> f64 {
    (b - a) * GAUSS.iter().map(|(at, weight)| weight * f(a + (b - a) * at)).sum::<f64>()
}

/// The tanh–sinh rule between two levels. It follows a law's own ends down to 10⁻¹²⁰.
pub fn tanh_sinh(from: Level, to: Level) -> impl Iterator<Item = (Level, f64)> {
    let (open_below, open_above) = (from.below == 0.0, to.above == 0.0);
    let step = if open_below || open_above { 1.0 / 24.0 } else { 1.0 / 12.0 };
    let steps = |open: bool| (if open { 5.17 } else { 3.3 } / step) as i32;
    tanh_sinh_of(from, to, step, -steps(open_below)..=steps(open_above))
}

/// The same with the nodes at these multiples of `step`.
pub fn tanh_sinh_of(
    from: Level,
    to: Level,
    step: f64,
    multiples: RangeInclusive<i32>,
) -> impl Iterator<Item = (Level, f64)> {
    multiples.map(move |k| {
        let t = step * f64::from(k);
        let share = Level::from_logit(PI * t.sinh());
        (from.towards(to, share), from.mass_to(to) * step * PI * t.cosh() * share.below * share.above)
    })
}

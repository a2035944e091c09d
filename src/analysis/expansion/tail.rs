//! The expansion at one size: radii with limits at a list of depths, and the tail that they imply.

use super::Expansion;
use super::bends::{DEPTHS, Doubts, depth};
use crate::analysis::far::{FarTail, sum_of_sides};
use crate::analysis::{Empirical, Estimate, Method, Radius, Summary};
use crate::numeric::special::{clopper_pearson, normal_cdf, normal_quantile};
use crate::numeric::{Level, root};
use crate::setup::{Setup, Side, Target};

/// The expansion stops at the depth where a limit lies further than this share from the radius.
const WIDEST: f64 = 0.05;
/// The least share by which the limits differ from it.
const NARROWEST: f64 = 1e-3;
/// A variance that is fitted may be off by more than its noise: this share of the radius is added.
const MISFIT: f64 = 2e-3;

/// At each depth in turn, as far as it holds: the lower limit, the radius and the upper limit.
struct OneSide(Vec<[f64; 3]>);

pub struct Approximation {
    sides: Vec<OneSide>,
    target: Target,
}

impl OneSide {
    fn new(expansion: &Expansion, n: f64, exact: Option<f64>, doubts: &Doubts, sign: f64) -> Self {
        let fit = &expansion.fit;
        let (variance, skewness, kurtosis) =
            (exact.map_or_else(|| fit.variance(n), Estimate::exact), fit.skewness(n), fit.kurtosis(n));
        let (sigma, lean) = (variance.value.sqrt(), sign * skewness.value);
        let unseen_skewness = (doubts.skewness - lean.abs()).max(0.0);
        let row = |index: usize| {
            let z = depth(index);
            let (first, second) = ((z * z - 1.0) / 6.0, z * (z * z - 3.0) / 24.0);
            let last = [kurtosis.value * second, -lean * lean * z * (2.0 * z * z - 5.0) / 36.0];
            let (radius, size) = (z + lean * first + last[0] + last[1], z.max(1.0));
            let noise = (z * variance.se / (2.0 * variance.value))
                .hypot(first * skewness.se)
                .hypot(second * kurtosis.se);
            // The terms left out are taken to be under half of the last ones kept.
            let left_out = 0.5 * (last[0].abs() + last[1].abs()) + unseen_skewness * first.abs();
            let bent = doubts.by_depth[index]
                + 0.5 * doubts.step
                + size * (expansion.doubt + if exact.is_some() { 0.0 } else { MISFIT });
            let error = (2.0 * noise + left_out + bent).max(NARROWEST * size);
            (error <= WIDEST * radius.max(2.0))
                .then_some([radius - error, radius, radius + error].map(|r| sigma * r))
        };
        Self((0..DEPTHS).map_while(row).collect())
    }

    /// The tail at which the lower limit (`part` 0), the radius (1) or the upper limit (2) is t.
    fn tail(&self, part: usize, t: f64) -> Option<f64> {
        // The lower limit goes on in a straight line as far as the radius reaches.
        let last = self.0.len().checked_sub(1).filter(|_| part == 0);
        let next = self.0.iter().position(|row| row[part] > t).or(last)?.max(1);
        let (from, to) = (self.0[next - 1][part], self.0.get(next)?[part]);
        Some(normal_cdf(depth(next - 1) + depth(1) * (t - from) / (to - from)).above)
    }

    fn at(&self, t: f64) -> Option<[f64; 3]> {
        Some([self.tail(1, t)?, self.tail(0, t)?, self.tail(2, t)?])
    }

    fn ceiling(&self, t: f64) -> f64 {
        self.tail(2, t).unwrap_or_else(|| normal_cdf(depth(self.0.len().saturating_sub(1))).above)
    }
}

impl Approximation {
    /// `exact` is the variance, where it is known.
    pub(super) fn new(
        expansion: &Expansion,
        setup: &Setup,
        exact: Option<f64>,
        doubts: &Doubts,
        side: Side,
    ) -> Self {
        let one_side = |&sign: &f64| OneSide::new(expansion, setup.n.into(), exact, doubts, sign);
        Self { sides: side.signs().iter().map(one_side).collect(), target: setup.target }
    }

    /// Whether, on each of its two sides, its limits at δ come near those of these runs.
    pub(super) fn predicts(&self, summary: &Summary, delta: f64) -> bool {
        let (Some(tails), Some(centre)) =
            (summary.simulated.as_ref().and_then(|runs| runs.tails()), summary.centre())
        else {
            return false;
        };
        let (runs, index) = (tails.tally.runs, (normal_quantile(Level::above(delta)) / depth(1)) as usize);
        let (least, most) = clopper_pearson(normal_cdf(depth(index)).above * runs, runs, 1e-3);
        self.sides.iter().zip(Side::Both.signs()).all(|(side, &sign)| {
            let seen = |tail: f64| {
                sign * (tails.quantile(if sign > 0.0 { 1.0 - tail } else { tail }) - centre.value)
            };
            let slack = 3.0 * centre.se;
            side.0
                .get(index)
                .is_some_and(|[lo, _, hi]| *lo <= seen(least) + slack && *hi >= seen(most) - slack)
        })
    }

    /// The least t whose tail is at most δ, if it holds that far.
    pub fn radius(&self, delta: f64) -> Option<Radius> {
        let crossing = |part: fn(Empirical) -> f64| {
            let t = root::first(|t| self.at(t).is_none_or(|at| part(at) <= delta), 0.0, self.farthest());
            self.at(t).map(|_| t)
        };
        let value = crossing(|at| at.p)?;
        let lo = crossing(|at| at.lo)?;
        Some(Radius { value, lo, hi: crossing(|at| at.hi).unwrap_or(2.0 * value - lo) })
    }
}

impl FarTail for Approximation {
    fn at(&self, t: f64) -> Option<Empirical> {
        let sides = self.sides.iter().map(|side| side.at(t).ok_or_else(|| side.ceiling(t)));
        sum_of_sides(sides, self.target, Method::Approximate)
    }

    fn farthest(&self) -> f64 {
        self.sides.iter().filter_map(|side| Some(side.0.last()?[1])).fold(0.0, f64::max)
    }
}

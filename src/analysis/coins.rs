//! The laws of two or three values, on which every tail and ingredient is exact.

use super::ingredients::facts_given;
use crate::bound::{Bound, Constants, Estimate, Facts, Ingredient, Outcome, Terms};
use crate::input::show;
use crate::law::Law;
use crate::numeric::sorting::sort_few;
use crate::numeric::{Level, binomial::Window};
use crate::sample::{Companion, Observation, Process};
use crate::setup::{Setup, Side};
use crate::sim::ExactTail;
use crate::stat::{Moments, Spread};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// The laws on the two ends of a range; or those with equal chances on the ends, and the rest midway.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Family {
    pub ends: (f64, f64),
    pub has_middle: bool,
}

impl Family {
    /// The value of `dist` with this chance of the higher end, or of either end where there is a middle.
    pub fn spell(self, Level { below: p, above: rest }: Level) -> String {
        let [lo, middle, hi] = [self.ends.0, (self.ends.0 + self.ends.1) / 2.0, self.ends.1].map(show);
        if self.has_middle {
            format!("discrete({lo}:{0},{middle}:{1},{hi}:{0})", show(p / 2.0), show(rest))
        } else if self.ends == (0.0, 1.0) && rest >= 1e-6 {
            format!("bernoulli({})", show(p))
        } else {
            format!("discrete({lo}:{},{hi}:{})", show(rest), show(p))
        }
    }

    /// The statistic of `setup`, of n independent draws from a law of this family.
    pub fn set_up(self, setup: &Setup, chance: Level, n: u32) -> Option<Rc<Setup>> {
        let law = Law::parse(&self.spell(chance)).ok()?;
        let mut identity = setup.identity().with_n(n);
        (identity.law, identity.process) = (law.id, Process::Independent);
        identity.set_up(law).ok()
    }
}

/// Nanoseconds for a bound and a true radius; None where there is no exact tail.
pub fn cost(setup: &Setup) -> Option<f64> {
    let (exact, n) = (setup.exact().as_ref().ok()?, f64::from(setup.n));
    let counts = (40.0 * n.sqrt()).min(n) * (30.0 + 2.0 * setup.stat.costs(2.0).0);
    Some(1e5 + counts + 7.0 * exact.set_up_cost + 70.0 * exact.cost)
}

/// The facts that a bound needs on such a law, and the true tail.
pub fn solved(
    setup: &Rc<Setup>,
    bound: &Bound,
    terms: &Terms,
    side: Side,
    delta: f64,
) -> Option<(Facts, ExactTail)> {
    let basis = setup.basis();
    let mut constants = Constants::of(basis);
    constants.moments.mean = constants.moments.mean.or_else(|| basis.slow_mean());
    let mut facts = Facts { terms: terms.clone(), ..facts_given(setup, Some(&constants)) };
    if matches!(bound.outcome(&facts, side, delta), Outcome::Pending) {
        facts = Facts { terms: facts.terms, ..summed(setup, constants, bound) };
    }
    let centre = setup.target.of_column(setup.target.fixed().or(constants.moments.mean)?);
    let scale = setup.law.range()? / f64::from(setup.n).sqrt();
    Some((facts, ExactTail { side, centre, scale, inclusive: false }))
}

/// With the ingredients that take longer sums.
fn summed(setup: &Rc<Setup>, constants: Constants, bound: &Bound) -> Facts {
    let (basis, known) = (setup.basis(), constants.moments);
    let variance = known.variance.or_else(|| basis.slow_spread(Spread::Variance));
    let efron_stein = known.efron_stein.or_else(|| basis.slow_spread(Spread::EfronStein));
    let constants = Constants { moments: Moments { variance, efron_stein, ..known }, ..constants };
    let median = bound.is_from_sample().then(|| median_estimate(basis)).flatten();
    let variance_estimate = median.map_or(Ingredient::Pending, |v| Ingredient::Known(Estimate::exact(v)));
    Facts { variance_estimate, ..facts_given(setup, Some(&constants)) }
}

/// The median of v_f. On two values it is a function of one count among n + 1.
fn median_estimate(setup: &Setup) -> Option<f64> {
    let ([low, high], Companion::None) = (setup.law.atoms(), setup.stat.reads().companion) else {
        return None;
    };
    let estimate = |(count, mass): (u32, f64)| {
        let both = [(low.x, setup.n + 1 - count), (high.x, count)].into_iter().filter(|group| group.1 > 0);
        let sample: Vec<_> = both.map(|(x, count)| Observation { count, ..Observation::at(x) }).collect();
        (setup.stat.variance_estimate(&sample), mass)
    };
    let counts = Window::binomial(setup.n + 1, Level { below: high.mass, above: low.mass }, 1e-9);
    let mut estimates: Vec<_> = counts.iter().map(estimate).collect();
    sort_few(&mut estimates, |a, b| a.0.total_cmp(&b.0));
    let mut share = 0.0;
    let (median, _) = estimates.into_iter().find(|(_, mass)| {
        share += mass;
        share >= 0.5
    })?;
    Some(median)
}

//! The truth past the sizes that simulation affords. Where f has a 1/√n rate, its variance, skewness and
//! kurtosis fall in known powers of n. They are fitted to runs at small sizes, and give the radius by
//! Cornish and Fisher's expansion: A/√n + B/n + C/n^(3/2). It is used only if it predicts a size that it
//! was not fitted to, and only as far as its limits stay narrow.

mod bends;
mod distances;
mod fit;
mod spreads;
mod tail;

pub(super) use bends::Bends;
pub use distances::Edgeworth;
pub use spreads::SecondOrder;
pub use tail::Approximation;

use super::houdre::mean_of_estimator;
use super::sweep::{Plan, at_round_sizes};
use super::{Estimate, Need, Question, Simulated, Summary};
use crate::numeric::Level;
use crate::numeric::special::normal_quantile;
use crate::setup::{MAX_N, Setup, Side};
use crate::sim::Pilot;
use crate::work::Work;
use fit::{Cumulants, Fit};
use std::rc::Rc;

/// The replications at each size of a sweep, at least and at most.
pub const SWEEP_REPS: (f64, f64) = (5e3, 1e5);
/// With so many at each size it gives a first answer, which the rest sharpen.
const ROUGH_REPS: f64 = 2e3;
/// The sizes that are fitted. At larger ones the skewness is lost in the noise.
const FITTED: std::ops::RangeInclusive<u32> = 20..=5000;
/// So many of the largest sizes are used, the last of them first as a test.
const SIZES: std::ops::RangeInclusive<usize> = 4..=6;
/// f must have the moments below this order, so that the runs show its kurtosis.
const MOMENTS: f64 = 8.0;
/// Nanoseconds for one v_f at the large size that checks the variance, and how many are drawn.
const LARGE_PILOT: (f64, u64) = (1.2e7, 10);
/// An f of no known form may change its character with n, so it is followed only this many times past the last
/// size at which its variance was seen.
const FURTHER: f64 = 5.0;
/// The tail at which the test is made.
const TESTED_DELTA: f64 = 0.01;

pub struct Expansion {
    fit: Fit,
    /// A share of the radius that no standard error covers: f was bent at the sizes that were fitted.
    doubt: f64,
    /// The largest size that it may speak of.
    most: f64,
    /// The largest size that was simulated.
    pub top: u32,
}

impl Expansion {
    /// Rough while it is under way. None before that, and where it does not hold.
    pub fn of(question: &Question, work: &mut Work) -> Option<Self> {
        let column = Question { setup: question.setup.column(), reps: None, ..question.clone() };
        let all = at_round_sizes(&column.setup, MAX_N);
        let plan = Plan::of_runs(&all, &column, SWEEP_REPS);
        let simulated: Vec<&Rc<Setup>> =
            all.iter().filter(|setup| FITTED.contains(&setup.n) && setup.n <= plan.top).collect();
        let last = simulated
            .last()
            .filter(|setup| setup.moment_order() > MOMENTS && !has_corner_at_a_kink(setup))?;
        let run = |setup: &&Rc<Setup>| Summary::new(&column, setup, &[Need::Runs], Some(plan.reps), work);
        let mut summaries: Vec<Summary> =
            simulated[simulated.len().saturating_sub(*SIZES.end())..].iter().map(run).collect();
        let large = large_variance(&column, &all, last.n, work)?;
        let runs = |summary: &Summary| summary.simulated.as_ref().map_or(0.0, Simulated::runs);
        let is_ready = |summary: &&Summary| summary.is_settled() && runs(summary) >= ROUGH_REPS;
        summaries.truncate(summaries.iter().take_while(is_ready).count());
        let held_out = summaries.last()?;
        let last = held_out.setup();

        let mut seen: Vec<Cumulants> = summaries.iter().rev().map_while(Cumulants::of).collect();
        seen.reverse();
        if seen.len() < *SIZES.start() {
            return None;
        }
        let sigma = held_out.variance()?.value.sqrt();
        let bends = work.demand(last, Bends::of(sigma)).value?;
        let doubt = bends.share_at(normal_quantile(Level::above(TESTED_DELTA)));
        let has_form = last.structure.degree.is_some() || last.structure.weights.is_some();
        let most =
            if has_form { f64::INFINITY } else { FURTHER * large.map_or(held_out.n(), |large| large.0) };
        let trial = Self { fit: Fit::new(&seen[..seen.len() - 1], large)?, doubt, most, top: last.n };
        let predicted = Approximation::new(&trial, last, None, &bends, Side::Both);
        let is_predicted = predicted.predicts(held_out, TESTED_DELTA.max(200.0 / runs(held_out)));
        is_predicted.then_some(Self { fit: Fit::new(&seen, large)?, ..trial })
    }

    /// At the size of this summary. None while it is under way.
    pub fn at(&self, summary: &Summary, work: &mut Work) -> Option<Approximation> {
        let (setup, exact) = (summary.setup(), summary.facts().actual_variance.known());
        let exact = exact.filter(|variance| variance.se == 0.0).map(|variance| variance.value);
        let sigma = exact.unwrap_or_else(|| self.fit.variance(summary.n()).value).sqrt();
        let is_usable =
            summary.is_settled() && sigma > 0.0 && (self.fit.least.into()..=self.most).contains(&summary.n());
        let bends = is_usable.then(|| work.demand(&setup.column(), Bends::of(sigma)).value)??;
        Some(Approximation::new(self, setup, exact, &bends, summary.question.side))
    }
}

/// n and Var f at a size far past the sweep: where interactions are weak, a few values of v_f show it. That
/// catches an f whose character changes with n. The outer None is for while it is under way.
fn large_variance(
    question: &Question,
    all: &[Rc<Setup>],
    top: u32,
    work: &mut Work,
) -> Option<Option<(f64, Estimate)>> {
    let serves = |setup: &&Rc<Setup>| {
        setup.n > top
            && setup.structure.is_weak
            && setup.process.is_independent()
            && Pilot::cost(setup) <= LARGE_PILOT.0
    };
    let Some(setup) = all.iter().rfind(serves) else { return Some(None) };
    let summary = Summary::exact(question, setup, work);
    if let Some(exact) = summary.variance() {
        return Some(Some((summary.n(), exact)));
    }
    let (pilot, done) = mean_of_estimator(setup, question.seed, LARGE_PILOT.1, work);
    // With so few values their own spread is uncertain.
    pilot
        .filter(|_| done && summary.is_settled())
        .map(|sum| Some((summary.n(), Estimate { se: 1.5 * sum.se, ..sum })))
}

/// Where weights that jump meet a kink of the density, as for the median of a Laplace law, other powers of n appear.
fn has_corner_at_a_kink(setup: &Setup) -> bool {
    let Some(weights) = setup.structure.weights.as_ref().filter(|_| !setup.structure.is_weak) else {
        return false;
    };
    let n = f64::from(setup.n);
    let is_near = |rank: f64, kink: f64| {
        (n * setup.law.cdf(kink).below - rank).abs() < 4.0 * (rank * (n - rank) / n).sqrt()
    };
    setup.law.kinks().into_iter().any(|kink| weights.corners.iter().any(|&rank| is_near(rank, kink)))
}

//! The sample size from which something holds: read off a sweep, then made exact where it can be.

use super::ingredients::facts_given;
use super::{Constants, Question};
use crate::bound::{self, Curve, Facts, Terms, weak};
use crate::setup::{MAX_N, Setup, Side};
use crate::work::{Job, Work};
use serde::{Deserialize, Serialize};

/// Bounds go by their [`bound::Bound::index`].
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Goal {
    /// The bound's radius is at most this.
    Within(usize, f64),
    /// The first bound is strictly tighter than the second.
    Beats(usize, usize),
    /// The bound on the distance to normal says something.
    Bites,
}

impl Goal {
    /// By how much `value` misses `limit`, in logarithms: the goal is met at 0 and below.
    pub fn excess(self, value: f64, limit: f64) -> f64 {
        let strictness = if matches!(self, Self::Within(..)) { -1e-14 } else { 1e-9 };
        strictness + ln_ratio(value, limit)
    }

    fn excess_given(self, facts: &Facts, side: Side, delta: f64) -> Option<f64> {
        let radius = |index: usize| {
            Some(safe_from(bound::ALL[index].outcome(facts, side, delta).curve()?, &facts.terms, delta))
        };
        let (value, limit) = match self {
            Self::Within(index, deviation) => (radius(index)?, deviation),
            Self::Beats(index, rival) => (radius(index)?, radius(rival)?),
            Self::Bites => {
                let (n, variance) = (f64::from(facts.setup.n), facts.variance.known()?.value);
                (
                    weak::normal_distance(facts.constants?.sensitivity.ok()?, n, variance),
                    weak::TRIVIAL_DISTANCE,
                )
            }
        };
        Some(self.excess(value, limit))
    }
}

/// The least t whose tail a bound holds to δ. An inclusive tail that jumps at the radius is so only past it.
pub fn safe_from(curve: &Curve, terms: &Terms, delta: f64) -> f64 {
    let jumps = terms.inclusive && curve.tail(curve.radius).is_some_and(|tail| tail > 1.001 * delta);
    curve.radius * if jumps { 1.0 + 1e-10 } else { 1.0 }
}

/// Finite, whatever is 0 or infinite.
pub(super) fn ln_ratio(value: f64, limit: f64) -> f64 {
    if value == limit { 0.0 } else { (value / limit).ln().clamp(-50.0, 50.0) }
}

/// One size of a sweep.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Step {
    pub n: f64,
    pub excess: f64,
    /// Whether it rests on no simulation.
    pub exact: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Threshold {
    Exactly(f64),
    /// Interpolated between two sizes.
    About(f64),
    /// It does not hold at this n, the largest that was tried.
    Beyond(f64),
}

impl Threshold {
    /// Where the goal is met for the last time, along ascending sizes.
    pub fn read_off(steps: &[Step]) -> Option<Self> {
        let (first, last) = (steps.first()?, steps.last()?);
        Some(match bracket(steps) {
            Some([fails, holds]) => Self::About(interpolate(fails, holds).ceil().min(holds.n)),
            None if last.excess > 0.0 => Self::Beyond(last.n),
            None => Self::Exactly(first.n),
        })
    }

    pub fn find(goal: Goal, steps: &[Step], question: &Question, work: &mut Work) -> Option<Self> {
        let refined = bracket(steps).filter(|ends| ends.iter().all(|step| step.exact)).and_then(|ends| {
            let job = Refine {
                goal,
                terms: question.terms.clone(),
                side: question.side,
                delta: question.delta,
                ends,
            };
            *work.demand(&question.setup.with_n(ends[0].n as u32).ok()?, job).value?
        });
        refined.map(Self::Exactly).or_else(|| Self::read_off(steps))
    }

    pub fn n(self) -> Option<f64> {
        match self {
            Self::Exactly(n) | Self::About(n) => Some(n),
            Self::Beyond(_) => None,
        }
    }
}

fn bracket(steps: &[Step]) -> Option<[Step; 2]> {
    let fails = steps.iter().rposition(|step| step.excess > 0.0)?;
    Some([steps[fails], *steps.get(fails + 1)?])
}

fn interpolate(fails: Step, holds: Step) -> f64 {
    fails.n * (holds.n / fails.n).powf(fails.excess / (fails.excess - holds.excess))
}

/// Narrows two sizes down to neighbours, and gives the first n past the last failure nearby.
#[derive(Serialize, Deserialize)]
pub(super) struct Refine {
    goal: Goal,
    terms: Terms,
    side: Side,
    delta: f64,
    ends: [Step; 2],
}

impl Job for Refine {
    type Output = Option<f64>;

    fn run(&self, setup: &Setup, _chunk: u32) -> Option<f64> {
        let step = |n: f64| {
            let setup = setup.with_n(n as u32).ok()?;
            let facts = Facts {
                terms: self.terms.clone(),
                ..facts_given(&setup, Some(&Constants::of(setup.basis())))
            };
            Some(Step { n, excess: self.goal.excess_given(&facts, self.side, self.delta)?, exact: true })
        };
        for_good(narrow(self.ends, step)?, setup, step)
    }
}

/// From a size that fails and a larger one that holds, one that holds just after one that fails.
pub(super) fn narrow([mut fails, mut holds]: [Step; 2], step: impl Fn(f64) -> Option<Step>) -> Option<f64> {
    let mut round = 0;
    while holds.n - fails.n > 1.0 {
        round += 1;
        // The curves are nearly straight in logarithms; halving now and then guards against the rest.
        let guess = if round % 4 == 0 { (fails.n + holds.n) / 2.0 } else { interpolate(fails, holds) };
        let next = step(guess.round().max(fails.n + 1.0).min(holds.n - 1.0))?;
        if next.excess > 0.0 { fails = next } else { holds = next }
    }
    Some(holds.n)
}

/// Whole ranks and blocks make M and the variance saws in n, so a size after one that `holds` may fail again.
pub(super) fn for_good(holds: f64, setup: &Setup, step: impl Fn(f64) -> Option<Step>) -> Option<f64> {
    let run = if setup.is_averaged() { 2.0 } else { (2e6 / holds).clamp(12.0, 128.0) };
    let (mut from, mut n) = (holds, holds + 1.0);
    while n <= (from + run).min(MAX_N.into()) {
        if step(n).is_some_and(|later| later.excess > 0.0) {
            from = n + 1.0;
        }
        n += 1.0;
        if from > 3.0 * holds + run {
            return None;
        }
    }
    Some(from)
}

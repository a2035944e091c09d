//! One question at many sample sizes. The sizes do not depend on the scenario's own n, so moving n
//! repeats none of this work.

use super::exact::exact_tail;
use super::simulated::Target;
use super::{Estimate, Ingredients, Question, Radius, Simulated};
use crate::bound::Facts;
use crate::exact::Exact;
use crate::setup::Setup;
use crate::sim::{Batches, ExactRadius, ExactTail, ExactTails, Pilot, Plain, Tails};
use crate::stat::Sensitivity;
use crate::work::Work;
use std::cell::RefCell;
use std::rc::Rc;

/// Nanoseconds beyond which one value of an exact cdf, one v_f, or an exact law's table is not worth a point of a curve.
const SLOWEST_CDF: f64 = 2e6;
const SLOWEST_ESTIMATE: f64 = 5e7;
const SLOWEST_TABLE: f64 = 2e7;

/// Enough setups for two ladders.
const REMEMBERED: usize = 40;

/// 1, 2 and 5 times each power of ten, up to `top`.
pub fn round_sizes(top: u32) -> impl Iterator<Item = u32> {
    (0..=6).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u32.pow(power))).filter(move |&n| n <= top)
}

/// The setup at its least n, and at the round sizes up to `top`.
pub fn ladder(setup: &Setup, top: u32) -> Vec<Rc<Setup>> {
    // A setup keeps what it has worked out about its costs, and a page is made many times a second.
    thread_local!(static RECENT: RefCell<Vec<Rc<Setup>>> = const { RefCell::new(Vec::new()) });
    let at = |n: u32| {
        RECENT.with_borrow_mut(|recent| {
            let same = |other: &&Rc<Setup>| {
                Rc::ptr_eq(&other.law, &setup.law)
                    && (other.n, &other.stat_text, other.repeat, other.fold)
                        == (n, &setup.stat_text, setup.repeat, setup.fold)
            };
            recent.iter().find(same).cloned().or_else(|| {
                recent.truncate(REMEMBERED);
                recent.insert(0, setup.with_n(n).ok()?);
                recent.first().cloned()
            })
        })
    };
    let least = setup.family.min_n;
    let sizes = [least].into_iter().chain(round_sizes(top).filter(|&n| n > least));
    sizes.filter_map(at).collect()
}

/// Equally many replications at every size that is affordable. Where one costs in proportion to n, the
/// whole sweep costs under twice its largest size.
#[derive(Clone, Copy)]
pub struct Plan {
    pub reps: u64,
    /// The largest n that is simulated.
    pub top: u32,
}

impl Plan {
    /// Nanoseconds for a whole sweep.
    const BUDGET: f64 = 6e8;

    /// A round number of replications within the limits, which reaches n = 1,000 if it can.
    pub fn new(ladder: &[Rc<Setup>], (fewest, most): (f64, f64), cost: fn(&Setup) -> f64) -> Self {
        let small: f64 = ladder.iter().filter(|setup| setup.n <= 1000).map(|setup| cost(setup)).sum();
        let reps = super::round_down((Self::BUDGET / 2.5 / small).clamp(fewest, most));
        let mut spent = 0.0;
        let affordable = ladder.iter().take_while(|setup| {
            spent += reps as f64 * cost(setup);
            spent <= Self::BUDGET
        });
        Self { reps, top: affordable.last().map_or(0, |setup| setup.n) }
    }

    /// For plain runs of f. The question's `reps` replaces the number, but not the sizes.
    pub fn of_runs(ladder: &[Rc<Setup>], question: &Question, limits: (f64, f64)) -> Self {
        let plan = Self::new(ladder, limits, |setup| setup.replicator().cost() + 2.0 * Batches::TALLY_COST);
        Self { reps: question.reps.unwrap_or(plan.reps), ..plan }
    }

    pub fn reps_at(self, setup: &Setup) -> Option<u64> {
        (setup.n <= self.top).then_some(self.reps)
    }
}

/// What is known at one sample size. It starts with what is exact; the caller adds what else it needs.
pub struct Rung {
    question: Question,
    ingredients: Ingredients,
    pub simulated: Option<Simulated>,
    waiting: bool,
}

impl Rung {
    pub fn new(question: &Question, setup: &Rc<Setup>, work: &mut Work) -> Self {
        let question = Question { setup: setup.clone(), reps: Some(1), ..question.clone() };
        Self { question, ingredients: Ingredients::exact(setup, work), simulated: None, waiting: false }
    }

    /// Adds plain runs, and the mean and variance that they estimate.
    pub fn simulate(&mut self, reps: Option<u64>, work: &mut Work) {
        let Some(reps) = reps.filter(|_| self.question.can_simulate()) else { return };
        self.question.reps = Some(reps);
        let (question, setup) = (&self.question, &self.question.setup);
        let plain = work.demand(setup, Plain::scout(setup, question.seed)).value.map(|scout| {
            work.demand(
                setup,
                Plain { batches: question.batches(), frame: Some(scout.frame), cuts: Vec::new() },
            )
        });
        let settled = plain.as_ref().is_some_and(|plain| plain.done);
        self.waiting |= !settled;
        let Some(tails) = plain.and_then(|plain| plain.value).map(Tails::new) else { return };
        self.ingredients.read_runs(question, Some(&tails), work);
        self.simulated = self.ingredients.centre_or_estimate(Some(&tails)).map(|centre| Simulated {
            settled,
            plain: Some((Target::of_f(setup, question.side, centre, tails.tally.frame), tails)),
            deep: None,
        });
    }

    /// Adds a few values of v_f, for its median and for EΣ². It comes after [`Self::simulate`].
    pub fn pilot(&mut self, work: &mut Work) {
        if Pilot::cost(self.question.setup.basis()) <= SLOWEST_ESTIMATE {
            self.ingredients.run_pilot(&self.question, work);
        }
    }

    pub fn setup(&self) -> &Rc<Setup> {
        &self.question.setup
    }

    pub fn n(&self) -> f64 {
        f64::from(self.setup().n)
    }

    pub fn facts(&self) -> &Facts {
        &self.ingredients.facts
    }

    pub fn sensitivity(&self) -> Option<Sensitivity> {
        self.ingredients.sensitivity
    }

    /// E f − offset.
    pub fn mean(&self) -> Option<Estimate> {
        self.ingredients.mean
    }

    pub fn variance(&self) -> Option<Estimate> {
        self.ingredients.variance
    }

    /// What deviations of f − offset are measured from.
    pub fn centre(&self) -> Option<Estimate> {
        self.ingredients.centre_or_estimate(self.simulated.as_ref().and_then(Simulated::tails))
    }

    /// Whether all that can be exact has arrived, so that it is plain what must be simulated.
    pub fn is_settled(&self) -> bool {
        self.ingredients.settled
    }

    pub fn is_done(&self) -> bool {
        self.ingredients.done && !self.waiting
    }

    pub fn exact_tail(&self) -> Option<ExactTail> {
        exact_tail(&self.question, &self.ingredients)
    }

    /// Whether the law of f is known, and quick enough to ask at every size.
    pub fn is_exact(&self) -> bool {
        let is_quick = |exact: &Exact| exact.cost <= SLOWEST_CDF && exact.set_up_cost <= SLOWEST_TABLE;
        self.exact_tail().is_some() && self.setup().exact().as_ref().is_ok_and(is_quick)
    }

    /// The true radius at the question's δ.
    pub fn radius(&self, work: &mut Work) -> Option<Radius> {
        let delta = self.question.delta;
        let Some(tail) = self.is_exact().then(|| self.exact_tail()).flatten() else {
            return self.simulated.as_ref()?.radius(delta);
        };
        let value = *work.demand(self.setup(), ExactRadius { tail, delta }).value?;
        Some(Radius { value, lo: value, hi: value })
    }

    pub fn exact_tail_at(&self, t: f64, work: &mut Work) -> Option<f64> {
        work.demand(self.setup(), ExactTails { tail: self.exact_tail()?, at: vec![t] })
            .value?
            .first()
            .copied()
    }

    /// Bars (left, right, count) over the bulk of f − offset.
    pub fn histogram(&self, bars: usize) -> Vec<(f64, f64, f64)> {
        self.simulated.as_ref().map_or(Vec::new(), |simulated| simulated.histogram(bars))
    }
}

/// The ascending values of √v_f in the samples drawn so far.
pub fn estimated_deviations(setup: &Rc<Setup>, seed: u32, reps: u64, work: &mut Work) -> Vec<f64> {
    let estimates = work.demand(setup, Pilot(Batches { seed, reps })).value.unwrap_or_default();
    let mut roots: Vec<f64> = estimates.iter().map(|v| v.sqrt()).collect();
    roots.sort_unstable_by(f64::total_cmp);
    roots
}

/// How many of something that costs so many nanoseconds fit in a fifth of a second, but at least five.
/// None if even one is too slow.
pub fn affordable(cost: f64, most: f64) -> Option<u64> {
    (cost <= 5e8).then(|| super::round_down((2e8 / cost).clamp(5.0, most)))
}

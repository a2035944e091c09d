//! One question at many sample sizes. The sizes do not depend on the scenario's own n, so moving n
//! repeats none of this work.

use super::Question;
use crate::setup::{MAX_N, Setup};
use crate::sim::{Batches, Pilot};
use crate::work::Work;
use std::cell::RefCell;
use std::rc::Rc;

/// Enough setups for two sweeps.
const REMEMBERED: usize = 40;

/// 1, 2 and 5 times each power of ten, up to `top`.
pub fn round_sizes(top: u32) -> impl Iterator<Item = u32> {
    (0..=MAX_N.ilog10())
        .flat_map(|power| [1, 2, 5].map(|digit| digit * 10u32.pow(power)))
        .filter(move |&n| n <= top)
}

/// The setup at another size. It keeps what it has worked out about its costs, as a page is made many times a second.
pub(super) fn at_size(setup: &Setup, n: u32) -> Option<Rc<Setup>> {
    thread_local!(static RECENT: RefCell<Vec<Rc<Setup>>> = const { RefCell::new(Vec::new()) });
    RECENT.with_borrow_mut(|recent| {
        let same = |other: &&Rc<Setup>| other.identity() == setup.identity().with_n(n);
        recent.iter().find(same).cloned().or_else(|| {
            recent.truncate(REMEMBERED);
            recent.insert(0, setup.with_n(n).ok()?);
            recent.first().cloned()
        })
    })
}

/// The statistic's least n, and the round sizes from there to `top`.
pub(super) fn sizes(setup: &Setup, top: u32) -> Vec<u32> {
    let least = setup.least_n();
    [least].into_iter().chain(round_sizes(top).filter(|&n| n > least)).collect()
}

pub fn at_round_sizes(setup: &Setup, top: u32) -> Vec<Rc<Setup>> {
    sizes(setup, top).into_iter().filter_map(|n| at_size(setup, n)).collect()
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
    pub fn new(setups: &[Rc<Setup>], (fewest, most): (f64, f64), cost: fn(&Setup) -> f64) -> Self {
        let small: f64 = setups.iter().filter(|setup| setup.n <= 1000).map(|setup| cost(setup)).sum();
        let reps = super::round_down((Self::BUDGET / 2.5 / small).clamp(fewest, most));
        let mut spent = 0.0;
        let affordable = setups.iter().take_while(|setup| {
            spent += reps as f64 * cost(setup);
            spent <= Self::BUDGET
        });
        Self { reps, top: affordable.last().map_or(0, |setup| setup.n) }
    }

    /// For plain runs of f. The question's `reps` replaces the number, but not the sizes.
    pub fn of_runs(setups: &[Rc<Setup>], question: &Question, limits: (f64, f64)) -> Self {
        let plan = Self::new(setups, limits, |setup| setup.replicator().cost() + 2.0 * Batches::TALLY_COST);
        Self { reps: question.reps.unwrap_or(plan.reps), ..plan }
    }

    pub fn reps_at(self, setup: &Setup) -> Option<u64> {
        (setup.n <= self.top).then_some(self.reps)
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
    (cost <= super::MAX_COST).then(|| super::round_down((2e8 / cost).clamp(5.0, most)))
}

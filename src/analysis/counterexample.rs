//! The search for a law of two values, an n and a δ at which the reader's bound is false.

use super::Question;
use super::coins::{self, Family};
use super::verdict::{PLAIN_FACTOR, rounded_down};
use crate::bound::Terms;
use crate::bound::claim::{self, LARGEST_DELTA, Stated};
use crate::numeric::Level;
use crate::setup::{Setup, Side};
use crate::work::{Job, Work};
use serde::{Deserialize, Serialize};

/// In the order that they are tried, which puts first those that make a clear picture: the chances of the
/// rarer value, and the sizes.
const CHANCES: [f64; 13] = [0.5, 0.1, 0.01, 0.3, 0.2, 0.4, 0.05, 0.02, 0.003, 1e-3, 1e-4, 1e-5, 1e-6];
const SIZES: [u32; 14] = [10, 20, 50, 100, 5, 4, 3, 2, 1, 7, 30, 300, 1000, 10_000];
const SIZES_A_CHUNK: usize = 2;
/// Nanoseconds beyond which a case is not tried.
const DEAREST: f64 = 5e6;
/// Tails are compared down to the first, and a failure is plain to see down to the second.
const DEEPEST: f64 = 1e-12;
const PLAIN_DEPTH: f64 = 1e-4;
/// A smaller factor might lie between the points at which the picture is judged.
const LEAST_FACTOR: f64 = 1.0001;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Counterexample {
    /// That of the higher value, and of the lower.
    chances: (f64, f64),
    pub n: u32,
    pub delta: f64,
    /// The truth over the claim, at most [`PLAIN_FACTOR`]; under that where the tail is rare.
    plainness: f64,
}

impl Counterexample {
    pub fn chance(self) -> Level {
        Level { below: self.chances.0, above: self.chances.1 }
    }

    /// Of equals, the earlier.
    fn plainer(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        second.filter(|second| first.is_none_or(|first| second.plainness > first.plainness)).or(first)
    }
}

pub struct Sought {
    pub family: Family,
    /// Only once it is final.
    pub found: Option<Counterexample>,
    /// How many pairs of a law and an n have been compared.
    pub tried: u32,
    pub done: bool,
}

/// The two values are the ends of the present law, or else 0 and 1. None for a statistic that takes no such law.
/// The work depends on neither n nor the law's shape, so a slider repeats none of it.
pub fn seek(question: &Question, work: &mut Work) -> Option<Sought> {
    let Question { setup, side, delta, terms, .. } = question;
    let (law, claim) = (&setup.law, terms.claim.as_ref().filter(|_| !setup.ignores_law())?);
    let ends = (law.origin + law.support().0, law.origin + law.support().1);
    let family =
        Family { ends: if (ends.1 - ends.0).is_normal() { ends } else { (0.0, 1.0) }, has_middle: false };
    let delta = (claim.is_tail() == claim.has_delta()).then_some(*delta);
    let job = Search { family, terms: terms.clone(), side: *side, delta };
    let progress = work.demand(&family.set_up(setup, Level::HALF, setup.least_n())?, job);
    let (tried, best) = progress.value.map_or((0, None), |value| *value);
    let found = best.filter(|best| progress.done || best.plainness == PLAIN_FACTOR);
    Some(Sought { family, found, tried, done: progress.done || found.is_some() })
}

#[derive(Serialize, Deserialize)]
pub(super) struct Search {
    family: Family,
    terms: Terms,
    side: Side,
    /// Given where the claim is about this δ alone.
    delta: Option<f64>,
}

impl Job for Search {
    type Output = (u32, Option<Counterexample>);

    fn chunks(&self, _setup: &Setup) -> u32 {
        ((2 * CHANCES.len() - 1) * SIZES.len() / SIZES_A_CHUNK) as u32
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Self::Output {
        let first = chunk as usize * SIZES_A_CHUNK;
        let (law, mut total) = (first / SIZES.len(), (0, None));
        let rare = CHANCES[law.div_ceil(2)];
        let rest = rounded_down(1.0 - rare + 1e-9, 6);
        for &n in &SIZES[first % SIZES.len()..][..SIZES_A_CHUNK] {
            if let Some(found) =
                self.attempt(setup, if law % 2 == 1 { (rare, rest) } else { (rest, rare) }, n)
            {
                Self::merge(&mut total, (1, found));
            }
        }
        total
    }

    fn merge(total: &mut Self::Output, next: Self::Output) {
        *total = (total.0 + next.0, Counterexample::plainer(total.1, next.1));
    }
}

impl Search {
    /// None where there is no comparison. A tail lies furthest above a falling claim just short of an atom.
    fn attempt(&self, setup: &Setup, chances: (f64, f64), n: u32) -> Option<Option<Counterexample>> {
        let setup = self.family.set_up(setup, Level { below: chances.0, above: chances.1 }, n)?;
        coins::cost(&setup).filter(|&cost| cost <= DEAREST)?;
        let own_delta = self.delta.unwrap_or(LARGEST_DELTA);
        let (facts, truth) = coins::solved(&setup, &claim::ENTRY, &self.terms, self.side, own_delta)?;
        let claim = Stated::new(&facts, own_delta).ok()?.lenient();
        let (mut level, mut best) = (truth.at(&setup, 0.0), None);
        while level >= DEEPEST {
            // Where atoms are dense, one in each stretch over which the tail falls by a quarter.
            let atom = truth.radius(&setup, 0.75 * level);
            let t = atom * (1.0 - 1e-6);
            let (tail, claimed) = (truth.at(&setup, t), claim.tail(t));
            let factor = tail / claimed;
            if factor > LEAST_FACTOR && tail >= DEEPEST && t > 1e6 * setup.tie(truth.centre) {
                // A round δ between the two puts the claim's radius under the true one.
                let top = (tail * (1.0 - 1e-6)).min(LARGEST_DELTA);
                let between = (1..5).map(|digits| rounded_down(top, digits)).find(|&delta| delta >= claimed);
                let delta = self.delta.or(between).unwrap_or(rounded_down(top, 1)).max(DEEPEST);
                let plainness = factor.min(PLAIN_FACTOR).powf(if tail < PLAIN_DEPTH { 0.5 } else { 1.0 });
                best = Counterexample::plainer(best, Some(Counterexample { chances, n, delta, plainness }));
            }
            level = truth.at(&setup, atom).min(0.75 * level);
        }
        Some(best)
    }
}

//! The n from which a bound says something: its radius is under the largest deviation that f can have.
//!
//! It is exact where formulas give the bound and E f at every n. Otherwise one size stands in for the
//! others: E f is taken to stay as it is there, and the variances to fall as 1/n.

use super::sweep::{at_size, sizes};
use super::threshold::{Step, Threshold, for_good, ln_ratio, narrow};
use super::{Constants, Estimate, Need, Question, Summary, facts_given};
use crate::bound::{self, Bound, Facts, Ingredient, Outcome, Terms};
use crate::setup::{MAX_N, Setup, Side};
use crate::work::{Job, Work};
use serde::{Deserialize, Serialize};
use std::cell::Cell;

/// The size that stands in first. The answer that it gives says which size should stand in next.
const FIRST_GUIDE: u32 = 100;
const REPS: u64 = 1000;
/// Nanoseconds for one replication at a size that stands in.
const DEAREST: f64 = 1e5;

/// None of this work depends on the question's own n.
pub(super) fn from(bound: &Bound, question: &Question, work: &mut Work) -> Option<Threshold> {
    let Question { setup, side, delta, .. } = question;
    let least = at_size(setup, setup.least_n())?;
    let search = |guide, work: &mut Work| {
        let job =
            Search { bound: bound.index(), terms: question.terms.clone(), side: *side, delta: *delta, guide };
        work.demand(&least, job).value.map(|found| *found)
    };
    if let Some(exact) = search(None, work)? {
        return Some(exact.from);
    }
    let guided = |n: u32, work: &mut Work| search(Some(Guide::at(n, bound, question, work)?), work)?;
    let first = FIRST_GUIDE.max(least.n);
    let dearest = f64::from(first) * DEAREST / at_size(setup, first)?.replicator().cost();
    let (mut n, mut found) = (first, guided(first, work)?);
    if let Some(from) = found.from.n() {
        n = *sizes(setup, from.min(dearest.max(first.into())) as u32).last()?;
        found = guided(n, work)?;
    }
    // The variance of a median of dice, say, falls far faster than 1/n.
    let is_near = found.from.n().is_some_and(|from| (from / f64::from(n)).ln().abs() < 1.0);
    (is_near || !found.is_scaled || setup.structure.is_weak || !setup.is_stepped()).then_some(found.from)
}

/// What is known at one size.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Guide {
    n: f64,
    centre: f64,
    variances: [Ingredient; 4],
}

fn variances(facts: &mut Facts) -> [&mut Ingredient; 4] {
    [&mut facts.variance, &mut facts.efron_stein, &mut facts.variance_estimate, &mut facts.actual_variance]
}

impl Guide {
    fn at(n: u32, bound: &Bound, question: &Question, work: &mut Work) -> Option<Self> {
        let (setup, needs) = (at_size(&question.setup, n)?, [Need::Centre, Need::Bounds(&[bound])]);
        let summary = Summary::new(question, &setup, &needs, Some(REPS), work);
        let centre = summary.centre().filter(|_| summary.is_done())?.value;
        Some(Self { n: n.into(), centre, variances: variances(&mut summary.facts().clone()).map(|own| *own) })
    }

    fn fill_in(self, facts: &mut Facts) {
        let share = self.n / facts.n();
        for (slot, known) in variances(facts).into_iter().zip(self.variances) {
            *slot = match (*slot, known) {
                (Ingredient::Pending, Ingredient::Known(Estimate { value, se })) => {
                    Ingredient::Known(Estimate { value: share * value, se: share * se })
                }
                (Ingredient::Pending, other) | (other, _) => other,
            };
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Found {
    from: Threshold,
    /// Whether the bound needed the guide's variances.
    is_scaled: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Search {
    bound: usize,
    terms: Terms,
    side: Side,
    delta: f64,
    guide: Option<Guide>,
}

impl Job for Search {
    /// None where an ingredient is lacking.
    type Output = Option<Found>;

    fn run(&self, setup: &Setup, _chunk: u32) -> Option<Found> {
        let is_scaled = Cell::new(false);
        let step = |n: f64| self.step(setup, n, &is_scaled);
        let found = |from| Some(Found { from, is_scaled: is_scaled.get() });
        let mut holds: Option<Step> = None;
        for n in sizes(setup, MAX_N).into_iter().rev() {
            let here = step(n.into())?;
            if here.excess <= 0.0 {
                holds = Some(here);
                continue;
            }
            let Some(holds) = holds else { return found(Threshold::Beyond(here.n)) };
            let from = narrow([here, holds], step)?;
            let exact = here.exact.then(|| for_good(from, setup, step)).flatten();
            return found(exact.map_or(Threshold::About(from), Threshold::Exactly));
        }
        found(Threshold::Exactly(holds?.n))
    }
}

impl Search {
    fn step(&self, setup: &Setup, n: f64, is_scaled: &Cell<bool>) -> Option<Step> {
        let setup = setup.with_n(n as u32).ok()?;
        let constants = Constants::of(setup.basis());
        let mut facts = Facts { terms: self.terms.clone(), ..facts_given(&setup, Some(&constants)) };
        if let (Ingredient::Pending, Some(guide)) = (facts.mean, self.guide) {
            facts.mean = Ingredient::Known(Estimate::exact(guide.centre));
        }
        let outcome = |facts: &Facts| bound::ALL[self.bound].outcome(facts, self.side, self.delta);
        let radius = match outcome(&facts) {
            Outcome::Pending => {
                self.guide?.fill_in(&mut facts);
                is_scaled.set(true);
                outcome(&facts).curve()?.radius
            }
            known => known.curve()?.radius,
        };
        let centre = setup.target.fixed().or(setup.actual_mean(&constants.moments));
        let reach = setup.reach(centre.or(self.guide.map(|guide| guide.centre))?, self.side);
        Some(Step { n, excess: 1e-12 + ln_ratio(radius, reach), exact: self.guide.is_none() })
    }
}

//! The one pipeline. Its phases are: what is exact, a preview, the plain runs with what they estimate, and
//! a pilot of v_f. A view says what it needs, and only those phases run; [`super::Analysis`] adds the tails.

use super::deviations::Deviations;
use super::exact::exact_tail;
use super::{Estimate, Ingredients, Question, Radius, Simulated};
use crate::bound::{Bound, Facts, Outcome};
use crate::exact::Exact;
use crate::setup::Setup;
use crate::sim::{ExactRadius, ExactTail, ExactTails, Pilot, Plain, Tails};
use crate::stat::Sensitivity;
use crate::work::Work;
use std::rc::Rc;

/// Nanoseconds beyond which one value of an exact cdf, one v_f, or an exact law's table is not worth a point of a curve.
const SLOWEST_CDF: f64 = 2e6;
const SLOWEST_ESTIMATE: f64 = 5e7;
const SLOWEST_TABLE: f64 = 2e7;

/// Runs are made for the first, and for the others where nothing exact serves.
#[derive(Clone, Copy)]
pub enum Need<'a> {
    Runs,
    Centre,
    Variance,
    Radius,
    /// The ingredients of these bounds.
    Bounds(&'a [&'a Bound]),
    /// The median of v_f, where M is finite.
    Estimator,
}

/// What is known of f at one sample size.
pub struct Summary {
    pub(super) question: Question,
    pub(super) ingredients: Ingredients,
    pub simulated: Option<Simulated>,
    /// The share of the plain runs that is in; None if none are asked for.
    pub(super) progress: Option<f64>,
}

impl Summary {
    /// Only what is exact.
    pub fn exact(question: &Question, setup: &Rc<Setup>, work: &mut Work) -> Self {
        let question = Question { setup: setup.clone(), reps: Some(1), ..question.clone() };
        let mut ingredients = Ingredients::exact(setup, work);
        ingredients.facts.terms = question.terms.clone();
        Self { question, ingredients, simulated: None, progress: None }
    }

    /// With so many plain runs if the `needs` call for them; None is for a size that is too dear to simulate.
    pub fn new(
        question: &Question,
        setup: &Rc<Setup>,
        needs: &[Need],
        reps: Option<u64>,
        work: &mut Work,
    ) -> Self {
        let mut summary = Self::exact(question, setup, work);
        if let Some(reps) = reps.filter(|_| needs.iter().any(|&need| summary.lacks(need))) {
            summary.run(reps, None, work);
        }
        let wants_pilot = |need: &Need| match need {
            Need::Estimator => summary.sensitivity().is_some(),
            Need::Bounds(_) => summary.lacks(*need),
            _ => false,
        };
        if needs.iter().any(wants_pilot) && Pilot::cost(setup.basis()) <= SLOWEST_ESTIMATE {
            summary.ingredients.run_pilot(&summary.question, work);
        }
        summary
    }

    /// Whether only a simulation could give it.
    pub fn lacks(&self, need: Need) -> bool {
        let Question { side, delta, .. } = self.question;
        let waits = |bound: &&Bound| matches!(bound.outcome(self.facts(), side, delta), Outcome::Pending);
        match need {
            Need::Runs => true,
            _ if !self.is_settled() => false,
            Need::Centre => self.centre().is_none(),
            Need::Variance => self.variance().is_none(),
            Need::Radius => !self.is_exact(),
            Need::Bounds(bounds) => self.ingredients.has_tables && bounds.iter().any(waits),
            Need::Estimator => false,
        }
    }

    /// The plain runs, counted exactly at the deviations `t`. A preview stands in until their first chunk.
    pub(super) fn run(&mut self, reps: u64, t: Option<&[f64]>, work: &mut Work) {
        self.question.reps = Some(reps);
        let (question, ingredients) = (&self.question, &mut self.ingredients);
        if !question.can_simulate() {
            return;
        }
        let (setup, batches) = (&question.setup, question.batches());
        let preview = work.demand(setup, Plain::preview(setup, question.seed)).value;
        // Exact counts at t need the centre first; the picture does not wait for it.
        let plain = preview.as_ref().filter(|_| t.is_none() || ingredients.settled).and_then(|preview| {
            let deviations =
                |centre| Deviations::of_f(setup, question, Estimate::exact(centre), preview.binning);
            let cuts = ingredients.centre.map_or(Vec::new(), |centre| deviations(centre).cuts(t));
            work.demand(setup, Plain { batches, binning: Some(preview.binning), cuts }).value
        });
        let progress = plain.as_ref().map_or(0.0, |tally| tally.runs / reps as f64);
        let tails = plain.or(preview).map(Tails::new);
        ingredients.read_runs(question, tails.as_ref(), work);
        self.progress = Some(progress);
        self.simulated =
            ingredients.centre_or_estimate(tails.as_ref()).zip(tails).map(|(centre, tails)| Simulated {
                settled: progress == 1.0,
                plain: Some((Deviations::of_f(setup, question, centre, tails.tally.binning), tails)),
                deep: None,
            });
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
        self.ingredients.with_j()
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
        self.ingredients.done && self.progress.is_none_or(|share| share == 1.0)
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

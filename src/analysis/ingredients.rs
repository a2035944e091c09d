//! E f, Var f, EΣ², M and J: exact where that is possible, and otherwise estimated with an error.

use super::Question;
use crate::bound::{Estimate, Facts, Ingredient};
use crate::setup::Setup;
use crate::sim::{Batches, Pilot, Tails};
use crate::stat::{Kernel, Moments, Sensitivity};
use crate::work::{Job, Work};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// What formulas and short sums give.
#[derive(Serialize, Deserialize)]
pub struct Constants;

impl Job for Constants {
    type Output = (Option<Sensitivity>, Option<Kernel>, Moments);

    fn instant(&self, setup: &Setup) -> bool {
        setup.is_quick()
    }

    fn run(&self, setup: &Setup, _chunk: u32) -> Self::Output {
        (setup.stat.sensitivity(), setup.stat.kernel(), setup.moments())
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct SlowMean;

impl Job for SlowMean {
    type Output = Option<f64>;

    fn run(&self, setup: &Setup, _chunk: u32) -> Option<f64> {
        setup.stat.slow_mean()
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Remarks;

impl Job for Remarks {
    type Output = Vec<String>;

    fn run(&self, setup: &Setup, _chunk: u32) -> Vec<String> {
        setup.stat.slow_remarks()
    }
}

/// What a reader should know of a statistic that they typed; None while it is being found out.
pub fn slow_remarks(setup: &Rc<Setup>, work: &mut Work) -> Option<Vec<String>> {
    if setup.stat.is_quick() {
        return Some(Vec::new());
    }
    // They hold for every n, so they stay in sight while its slider moves.
    let least = setup.with_n(setup.family.min_n).ok()?;
    work.demand(&least, Remarks).value.map(Rc::unwrap_or_clone)
}

/// The facts that need no simulation; the others are pending.
pub fn facts(setup: &Rc<Setup>, work: &mut Work) -> Facts {
    facts_given(setup, work.demand(setup.basis(), Constants).value.as_deref())
}

/// The same from constants that are at hand.
pub fn facts_given(setup: &Rc<Setup>, constants: Option<&<Constants as Job>::Output>) -> Facts {
    let moments = constants.as_ref().map_or(Moments::default(), |constants| constants.2);
    let exists = if setup.stat.moment_order() > 2.0 { Ingredient::Pending } else { Ingredient::Missing };
    let known = |value: Option<f64>| value.map_or(exists, |value| Ingredient::Known(Estimate::exact(value)));
    let actual = moments
        .variance
        .filter(|_| setup.repeat == 0.0 || setup.is_mean())
        .map(|variance| variance * setup.variance_inflation());
    Facts {
        setup: setup.clone(),
        constants: constants.map(|constants| (constants.0, constants.1)),
        variance: known(moments.variance),
        efron_stein: known(moments.efron_stein),
        variance_estimate: exists,
        actual_variance: known(actual),
    }
}

pub(super) struct Ingredients {
    pub facts: Facts,
    pub sensitivity: Option<Sensitivity>,
    /// Of f − offset.
    pub mean: Option<Estimate>,
    pub variance: Option<Estimate>,
    /// The centre of f − offset, where it is exact.
    pub centre: Option<f64>,
    /// Whether all that can be exact has arrived.
    pub settled: bool,
    pub done: bool,
}

impl Ingredients {
    pub fn exact(setup: &Rc<Setup>, work: &mut Work) -> Self {
        let (facts, constants) = (facts(setup, work), work.demand(setup.basis(), Constants));
        let (mut mean, mut settled) =
            (constants.value.as_ref().and_then(|constants| constants.2.mean), constants.done);
        if setup.repeat > 0.0 && !setup.is_mean() || !setup.is_centred() {
            mean = None;
        } else if settled && mean.is_none() {
            let slow = work.demand(setup, SlowMean);
            (mean, settled) = (slow.value.and_then(|mean| *mean), slow.done);
        }
        let own = setup.is_centred();
        Self {
            sensitivity: if own {
                facts.constants.and_then(|constants| constants.0)
            } else {
                setup.stat.sensitivity()
            },
            mean: mean.map(Estimate::exact),
            variance: facts.actual_variance.known().filter(|_| own),
            centre: if !own {
                Some(0.0)
            } else if setup.is_mean() {
                Some(setup.law_centre())
            } else {
                mean
            },
            facts,
            settled,
            done: settled,
        }
    }

    /// How far one observation might move f: the size of whatever the runs have not shown.
    fn unseen(&self) -> f64 {
        let (lo, hi) = self.facts.setup.stat.range();
        let law = &self.facts.setup.law;
        let typical = || law.spread().max(law.variance().map_or(0.0, f64::sqrt));
        self.sensitivity.map_or_else(typical, |sensitivity| sensitivity.m).min(hi - lo)
    }

    /// Fills in the rest from the plain runs so far, and from a pilot of v_f.
    pub fn estimate(&mut self, question: &Question, tails: Option<&Tails>, work: &mut Work) {
        self.read_runs(question, tails);
        self.run_pilot(question, work);
    }

    pub fn read_runs(&mut self, question: &Question, tails: Option<&Tails>) {
        let (setup, order) = (&question.setup, question.setup.stat.moment_order());
        if let Some(tally) = tails.map(|tails| &tails.tally) {
            let ((mean, second, fourth), runs) = (tally.moments(), tally.runs);
            // Runs that nearly all agree do not show that f is constant, only that it seldom moves.
            let usual = tally.bins().map(|(_, _, weight)| weight).fold(0.0, f64::max);
            let unseen = if runs - usual < 30.0 { self.unseen() } else { 0.0 };
            // A known mean may be made by values too rare for the runs, which then all lie to one side of it.
            let about_known = self.mean.map(|known| second + (mean - known.value).powi(2));
            let variance = about_known.unwrap_or(second * runs / (runs - 1.0).max(1.0));
            let of_mean = Estimate { value: mean, se: (variance / runs).sqrt().max(unseen / runs) };
            // Nor is a variance known that rests on a handful of large runs.
            let error = ((fourth - second * second).max(0.0) / runs).sqrt();
            let resolved = error > 0.0 && error <= 0.3 * second && variance <= 2.0 * second;
            let unseen = if resolved { unseen } else { self.unseen() };
            let of_variance = Estimate { value: variance, se: error.max(unseen * unseen / runs) };
            self.mean = self.mean.or((order > 1.0).then_some(of_mean));
            self.variance = self.variance.or((order > 2.0).then_some(of_variance));
            // With no M, nothing limits what the runs have missed.
            let open_ended = self.sensitivity.is_none() && !setup.law.is_discrete();
            // Heavy tails can hide most of a variance from runs that seem to show it, so they need more.
            let suspect = fourth > 30.0 * second * second && error > 0.1 * second;
            if (!resolved || suspect)
                && open_ended
                && matches!(self.facts.actual_variance, Ingredient::Pending)
            {
                self.facts.actual_variance = Ingredient::Unresolved;
            }
        }
        if let (Ingredient::Pending, Some(variance)) =
            (self.facts.actual_variance, self.variance.filter(|_| setup.is_centred()))
        {
            self.facts.actual_variance = Ingredient::Known(variance);
        }
        if setup.repeat == 0.0 {
            self.facts.variance = self.facts.actual_variance;
        }
    }

    pub fn run_pilot(&mut self, question: &Question, work: &mut Work) {
        let (setup, pending) = (&question.setup, matches!(self.facts.efron_stein, Ingredient::Pending));
        if self.facts.constants.is_some() && setup.is_centred() && (pending || self.sensitivity.is_some()) {
            self.pilot(question, pending, work);
        }
    }

    fn pilot(&mut self, question: &Question, for_efron_stein: bool, work: &mut Work) {
        let basis = question.setup.basis();
        let (cost, share) = (Pilot::cost(basis), if for_efron_stein { 0.07 } else { 0.01 });
        let budget = share * question.reps() as f64 * question.setup.replicator().cost();
        let reps = (budget / cost)
            .clamp((2e6 / cost).clamp(if for_efron_stein { 3.0 } else { 1.0 }, 200.0), 20_000.0)
            as u64;
        let pilot = work.demand(basis, Pilot(Batches { seed: question.seed, reps }));
        self.done &= pilot.done;
        let Some(mut estimates) = pilot.value.map(Rc::unwrap_or_clone) else { return };
        let runs = estimates.len() as f64;
        let Estimate { value: mean, se } = Estimate::mean_of(&estimates);
        // At a large n there are only a few runs, whose own spread is uncertain.
        let se = if se > 0.0 { se * (runs + 1.0) / (runs - 1.0) } else { self.unseen().powi(2) / runs };
        let middle = estimates.len() / 2;
        self.facts.variance_estimate = Ingredient::Known(Estimate {
            value: *estimates.select_nth_unstable_by(middle, f64::total_cmp).1,
            se,
        });
        if for_efron_stein {
            // EΣ² is at least the variance, which the main runs know far better than a short pilot.
            let shortfall = self.facts.variance.known().map_or(0.0, |variance| (variance.value - mean) / 3.0);
            self.facts.efron_stein = Ingredient::Known(Estimate { value: mean, se: se.max(shortfall) });
        }
        if matches!(self.facts.variance, Ingredient::Pending) && question.setup.repeat > 0.0 {
            // No independent data are simulated; EΣ² stands in for their variance in the broken curves.
            self.facts.variance = self.facts.efron_stein;
        }
    }

    /// The centre of f − offset.
    pub fn centre_or_estimate(&self, tails: Option<&Tails>) -> Option<Estimate> {
        let median = |tails: &Tails| {
            let step = 0.5 / tails.tally.runs.sqrt();
            Estimate {
                value: tails.quantile(0.5),
                se: 0.5 * (tails.quantile(0.5 + step) - tails.quantile(0.5 - step)),
            }
        };
        self.centre.map(Estimate::exact).or(self.mean).or(tails.map(median))
    }

    pub fn notes(&self, question: &Question) -> Vec<String> {
        let (setup, estimated) = (&question.setup, |estimate: Option<Estimate>| {
            estimate.is_some_and(|estimate| estimate.se > 0.0)
        });
        let no_mean = setup.stat.moment_order() <= 1.0;
        let notes = [
            (
                no_mean && setup.is_mean(),
                "This distribution has no mean, so deviations are measured from its median, and no bound applies.",
            ),
            (
                no_mean && !setup.is_mean(),
                "Here f has no mean, so deviations are measured from its simulated median, and no bound applies.",
            ),
            (
                self.settled && setup.is_centred() && estimated(self.mean),
                "Ef is estimated from the runs; its error widens the band.",
            ),
            (
                self.sensitivity.is_some() && estimated(self.facts.efron_stein.known()),
                "EΣ² and the variance are estimated; the bounds use them plus three standard errors.",
            ),
            (
                !question.can_simulate(),
                "One replication would take too long at this size, so there is no plain simulation.",
            ),
        ];
        notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.into()).collect()
    }
}

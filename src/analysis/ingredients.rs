//! E f, Var f, EΣ², M and J: exact where that is possible, else estimated with an error, else withheld.

use super::Question;
use super::unseen::{Allowances, Unseen};
use crate::bound::kernel::Tables;
use crate::bound::{Constants, Estimate, Facts, Ingredient, Terms};
use crate::setup::Setup;
use crate::sim::{Batches, Pilot, Tails, Tally};
use crate::stat::{Moments, Remark, Sensitivity, Spread};
use crate::work::{Job, Work};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

pub const OWN_LAW: &str = "The observations are normal pairs with correlation ρ, whatever distribution is chosen: only their ranks count.";

/// Past this kurtosis a few runs make the variance, and its error must be under a tenth of it.
const HEAVY_KURTOSIS: f64 = 30.0;
/// Where fewer runs than this differ from the rest, they show only that f seldom moves.
const FEWEST_MOVES: f64 = 30.0;
/// Nanoseconds beyond which one v_f is not attempted.
const SLOWEST_PILOT: f64 = 2e9;

#[derive(Serialize, Deserialize)]
pub struct FindConstants;

impl Job for FindConstants {
    type Output = Constants;

    fn instant(&self, setup: &Setup) -> bool {
        setup.is_quick()
    }

    fn run(&self, setup: &Setup, _chunk: u32) -> Self::Output {
        Constants::of(setup)
    }
}

/// The law of f's kernel, whole and with its tails cut off.
#[derive(Serialize, Deserialize)]
pub(super) struct FindTables;

impl Job for FindTables {
    type Output = Tables;

    fn chunks(&self, setup: &Setup) -> u32 {
        if self.instant(setup) { 1 } else { Tables::PARTS.len() as u32 }
    }

    fn instant(&self, setup: &Setup) -> bool {
        Tables::are_quick(setup)
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Tables {
        let parts = if self.instant(setup) { &Tables::PARTS } else { &Tables::PARTS[chunk as usize..][..1] };
        parts.iter().map(|&part| Tables::of(setup, part)).fold(Tables::default(), Tables::or)
    }

    fn merge(total: &mut Tables, next: Tables) {
        *total = next.or(std::mem::take(total));
    }
}

/// Those that have arrived, and whether that is all.
fn tables(setup: &Rc<Setup>, work: &mut Work) -> (Option<Rc<Tables>>, bool) {
    let found = Tables::basis(setup).map(|basis| work.demand(&basis, FindTables));
    let done = found.as_ref().is_none_or(|found| found.done);
    (Some(found.and_then(|found| found.value).unwrap_or_default()), done)
}

/// Adds what longer sums give to the moments that are known.
#[derive(Serialize, Deserialize)]
pub(super) struct SlowMoments(Moments);

impl Job for SlowMoments {
    type Output = Moments;

    fn chunks(&self, setup: &Setup) -> u32 {
        if setup.law.is_discrete() { 3 } else { 1 }
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Moments {
        let (known, or_sum) =
            (self.0, |known: Option<f64>, spread| known.or_else(|| setup.slow_spread(spread)));
        match chunk {
            0 => Moments { mean: known.mean.or_else(|| setup.slow_mean()), ..known },
            1 => Moments { variance: or_sum(known.variance, Spread::Variance), ..known },
            _ => Moments { efron_stein: or_sum(known.efron_stein, Spread::EfronStein), ..known },
        }
    }

    fn merge(total: &mut Moments, next: Moments) {
        *total = total.or(next);
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Remarks;

impl Job for Remarks {
    type Output = Vec<Remark>;

    /// These change with n, and must not flicker under its slider.
    fn instant(&self, setup: &Setup) -> bool {
        setup.structure.own.is_some()
    }

    fn run(&self, setup: &Setup, _chunk: u32) -> Vec<Remark> {
        setup.structure.own.map_or_else(|| setup.stat.slow_remarks(), |own| super::caveats::of(setup, own))
    }
}

/// What a reader should know of a statistic that they typed; None while it is being found out.
pub fn slow_remarks(setup: &Rc<Setup>, work: &mut Work) -> Option<Vec<Remark>> {
    if setup.stat.is_quick() {
        return Some(Vec::new());
    }
    // A kernel's hold for every n, so they stay in sight while its slider moves.
    let about =
        if setup.structure.own.is_some() { setup.clone() } else { setup.with_n(setup.least_n()).ok()? };
    work.demand(&about, Remarks).value.map(Rc::unwrap_or_clone)
}

/// The facts that need no simulation; the others are pending.
pub fn facts(setup: &Rc<Setup>, work: &mut Work) -> Facts {
    let constants = work.demand(setup.basis(), FindConstants).value;
    Facts { tables: tables(setup, work).0, ..facts_given(setup, constants.as_deref()) }
}

/// The same from constants that are at hand, for a job: the kernel's tables are computed when a bound asks.
pub fn facts_given(setup: &Rc<Setup>, constants: Option<&Constants>) -> Facts {
    let moments = constants.as_ref().map_or(Moments::default(), |constants| constants.moments);
    let known = |value: Option<f64>, setup: &Setup| match value {
        _ if setup.moment_order() <= 2.0 => Ingredient::Missing,
        Some(value) => Ingredient::Known(Estimate::exact(value)),
        None => Ingredient::Pending,
    };
    let actual = moments
        .variance
        .filter(|_| setup.process.is_independent() || setup.is_mean())
        .map(|variance| variance * setup.process.inflation(setup.n));
    let mean = if setup.target.is_centred() { setup.actual_mean(&moments) } else { moments.mean };
    let mean = mean.or(setup.law.mean().filter(|_| setup.is_mean()));
    Facts {
        setup: setup.clone(),
        terms: Terms::default(),
        tables: None,
        mean: mean.map_or(Ingredient::Pending, |mean| Ingredient::Known(Estimate::exact(mean))),
        constants: constants.copied(),
        variance: known(moments.variance, setup.basis()),
        efron_stein: known(moments.efron_stein, setup.basis()),
        variance_estimate: known(None, setup.basis()),
        actual_variance: known(actual, setup),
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
    /// The same for the kernel's tables, which only bounds wait for.
    pub has_tables: bool,
    pub done: bool,
}

impl Ingredients {
    pub fn exact(setup: &Rc<Setup>, work: &mut Work) -> Self {
        let (basis, own) = (setup.basis(), setup.target.is_centred());
        let quick = work.demand(basis, FindConstants);
        let (mut constants, mut settled) = (quick.value.map(|constants| *constants), quick.done);
        if let Some(Constants { moments, .. }) = &mut constants
            && (moments.mean.is_none() || moments.variance.is_none() && setup.law.is_discrete())
        {
            let slow = work.demand(basis, SlowMoments(*moments));
            (*moments, settled) = (slow.value.map_or(*moments, |moments| *moments), slow.done);
        }
        let (tables, has_tables) = tables(setup, work);
        let facts = Facts { tables, ..facts_given(setup, constants.as_ref()) };
        let mean = constants.and_then(|constants| setup.actual_mean(&constants.moments)).filter(|_| own);
        Self {
            sensitivity: if own {
                constants.and_then(|constants| constants.sensitivity.ok())
            } else {
                setup.stat.sensitivity().ok()
            },
            mean: mean.map(Estimate::exact),
            variance: facts.actual_variance.known().filter(|_| own),
            centre: setup.target.fixed().or(mean),
            facts,
            settled,
            has_tables,
            done: settled && has_tables,
        }
    }

    /// M and J, unless only M is declared.
    pub fn with_j(&self) -> Option<Sensitivity> {
        self.sensitivity.filter(|_| self.facts.constants.is_none_or(|constants| constants.lacks_j.is_none()))
    }

    /// None until it has arrived, and until it is plain that something must be estimated.
    fn allowances(&mut self, setup: &Rc<Setup>, work: &mut Work) -> Option<Rc<Allowances>> {
        let allowances = self.settled.then(|| work.demand(setup, Unseen).value).flatten();
        self.done &= allowances.is_some();
        allowances
    }

    /// Fills in what the plain runs so far show.
    pub fn read_runs(&mut self, question: &Question, tails: Option<&Tails>, work: &mut Work) {
        let (setup, order) = (&question.setup, question.setup.moment_order());
        let wanted = self.mean.is_none() && order > 1.0 || self.variance.is_none() && order > 2.0;
        let allowances = wanted.then(|| self.allowances(setup, work)).flatten();
        let Some(tally) = tails.map(|tails| &tails.tally).filter(|_| wanted) else { return };
        let (mean, variance) = self.of_runs(tally, allowances.as_deref());
        self.mean = self.mean.or(Some(mean));
        if matches!(self.facts.mean, Ingredient::Pending) && allowances.is_some() {
            self.facts.mean = if order > 2.0 { Ingredient::Known(mean) } else { Ingredient::Missing };
        }
        if self.variance.is_none() && order > 2.0 && allowances.is_some() {
            self.variance = variance;
            let is_final = tally.runs >= question.reps() as f64;
            if setup.target.is_centred() && (variance.is_some() || is_final) {
                self.facts.actual_variance = variance.map_or(Ingredient::Unresolved, Ingredient::Known);
            }
        }
        if setup.process.is_independent() {
            self.facts.variance = self.facts.actual_variance;
        }
    }

    /// E f, and Var f if the runs show it.
    fn of_runs(&self, tally: &Tally, allowances: Option<&Allowances>) -> (Estimate, Option<Estimate>) {
        let ((mean, second, fourth), runs) = (tally.moments(), tally.runs);
        let unseen = allowances.map(|all| all.after(runs)).unwrap_or_default();
        let moves = runs - tally.bins().map(|(_, _, weight)| weight).fold(0.0, f64::max);
        let (lo, hi) = self.facts.setup.structure.range;
        // A bounded f that has not moved may yet do so, by as much as one observation can move it.
        let step = self.sensitivity.filter(|_| moves < FEWEST_MOVES).map_or(0.0, |own| own.m.min(hi - lo));
        let about_known = self.mean.map(|known| second + (mean - known.value).powi(2));
        let value = about_known.unwrap_or(second * runs / (runs - 1.0).max(1.0));
        let error = (value / runs).sqrt().hypot(unseen.mean).max(step / runs).max(f64::MIN_POSITIVE);

        let se = ((fourth - second * second).max(0.0) / runs).sqrt().hypot(unseen.variance);
        let variance = Estimate { value, se: se.max(value / runs) };
        let rests_on_few = fourth > HEAVY_KURTOSIS * second * second && se > 0.1 * value;
        // A known mean may be made by values too rare for the runs, which then all lie to one side of it.
        let is_shown = variance.is_resolved() && !rests_on_few && value <= 2.0 * second;
        let has_moved = moves >= FEWEST_MOVES.min(0.5 * runs) && second.sqrt() > self.facts.setup.rounding();
        (Estimate { value: mean, se: error }, (is_shown && has_moved).then_some(variance))
    }

    pub fn run_pilot(&mut self, question: &Question, work: &mut Work) {
        let (setup, pending) = (&question.setup, matches!(self.facts.efron_stein, Ingredient::Pending));
        let is_plain = self.settled || !pending || !setup.law.is_discrete();
        if self.facts.constants.is_some()
            && is_plain
            && setup.target.is_centred()
            && (pending || self.sensitivity.is_some())
        {
            self.pilot(question, pending, work);
        }
        if matches!(self.facts.variance, Ingredient::Pending) && !setup.process.is_independent() {
            // No independent data are simulated; EΣ² stands in for their variance in the broken curves.
            self.facts.variance = self.facts.efron_stein;
        }
    }

    fn pilot(&mut self, question: &Question, for_efron_stein: bool, work: &mut Work) {
        let basis = question.setup.basis();
        let (cost, share) = (Pilot::cost(basis), if for_efron_stein { 0.07 } else { 0.01 });
        if cost > SLOWEST_PILOT {
            self.facts.variance_estimate = Ingredient::Unresolved;
            self.facts.efron_stein =
                if for_efron_stein { Ingredient::Unresolved } else { self.facts.efron_stein };
            return;
        }
        let budget = share * question.reps() as f64 * question.setup.replicator().cost();
        let reps = (budget / cost)
            .clamp((2e6 / cost).clamp(if for_efron_stein { 3.0 } else { 1.0 }, 200.0), 20_000.0)
            as u64;
        let pilot = work.demand(basis, Pilot(Batches { seed: question.seed, reps }));
        self.done &= pilot.done;
        let allowances = for_efron_stein.then(|| self.allowances(basis, work)).flatten();
        let Some(mut estimates) = pilot.value.map(Rc::unwrap_or_clone) else { return };
        let runs = estimates.len() as f64;
        let Estimate { value: mean, se } = Estimate::mean_of(&estimates);
        // At a large n there are only a few runs, whose own spread is uncertain.
        let se = (se * (runs + 1.0) / (runs - 1.0).max(1.0)).max(f64::MIN_POSITIVE);
        let middle = estimates.len() / 2;
        let median = *estimates.select_nth_unstable_by(middle, f64::total_cmp).1;
        self.facts.variance_estimate = Ingredient::Known(Estimate { value: median, se });
        let Some(unseen) = allowances.map(|all| all.after(runs).efron_stein) else { return };
        // EΣ² is at least the variance, which the main runs know far better than a short pilot.
        let shortfall = self.facts.variance.known().map_or(0.0, |variance| (variance.value - mean) / 2.0);
        let estimate = Estimate { value: mean, se: se.hypot(unseen).max(shortfall) };
        let is_variance_hidden = matches!(self.facts.variance, Ingredient::Unresolved);
        if estimate.value >= 2.0 * estimate.se && !is_variance_hidden {
            self.facts.efron_stein = Ingredient::Known(estimate);
        } else if pilot.done {
            self.facts.efron_stein = Ingredient::Unresolved;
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

    /// What changes the meaning of the picture.
    pub fn notes(&self, question: &Question) -> Vec<String> {
        let (setup, no_mean) = (&question.setup, question.setup.moment_order() <= 1.0);
        those_that_apply(&[
            (
                no_mean && setup.is_mean(),
                "This distribution has no mean, so deviations are measured from its median, and no bound applies.",
            ),
            (
                no_mean && setup.structure.own.is_some(),
                "Its formula does not show that f has a mean, so deviations are measured from its simulated median, and no bound applies.",
            ),
            (
                no_mean && !setup.is_mean() && setup.structure.own.is_none(),
                "Here f has no mean, so deviations are measured from its simulated median, and no bound applies.",
            ),
            (
                matches!(self.facts.actual_variance, Ingredient::Unresolved),
                "The variance is withheld: it rests on samples too rare for these runs to show.",
            ),
            (setup.ignores_law(), OWN_LAW),
        ])
    }

    /// How the ingredients were found.
    pub fn methods(&self, question: &Question) -> Vec<String> {
        let estimated = |estimate: Option<Estimate>| estimate.is_some_and(|estimate| estimate.se > 0.0);
        those_that_apply(&[
            (
                self.settled && question.setup.target.is_centred() && estimated(self.mean),
                "Ef is estimated from the runs; its error widens the band, and any bound that uses Ef.",
            ),
            (
                self.sensitivity.is_some() && estimated(self.facts.efron_stein.known()),
                "EΣ² and the variance are estimated; the bounds use them plus three standard errors.",
            ),
            (
                self.sensitivity.is_some() && matches!(self.facts.efron_stein, Ingredient::Unresolved),
                "The runs do not show EΣ², so the bounds use its largest possible value, nM²/4.",
            ),
            (
                !question.can_simulate(),
                "One replication would take too long at this size, so there is no plain simulation.",
            ),
        ])
    }
}

fn those_that_apply(notes: &[(bool, &str)]) -> Vec<String> {
    notes.iter().filter(|(applies, _)| *applies).map(|&(_, note)| note.into()).collect()
}

//! The tilted tail, behind guards. Tilting can fail silently, too low and with a small standard error, so
//! it is tried only where it is known to work, and the result must agree with the plain runs.

use super::deviations::Deviations;
use super::expansion::Expansion;
use super::far::{FarTail, NEGLIGIBLE};
use super::simulated::{FEWEST_HITS, Simulated};
use super::tilted::{FEWEST_EFFECTIVE, TiltedSide, TiltedTail};
use super::{DEEPEST, Estimate, Question, Summary};
use crate::setup::Setup;
use crate::sim::Plain;
use crate::sim::tilt::{Fit, Tilt};
use crate::stat::Regularity;
use crate::work::Work;
use std::rc::Rc;

/// Nanoseconds of tilting beyond which the expansion is tried first. Only to fill the plot, it never takes longer.
const QUICK_TILT: f64 = 3e9;
/// Nanoseconds that tilting may take on each side where the question needs it.
const LONGEST_NEEDED: f64 = 3e10;
/// A tail under this needs it, as does one that the plain runs do not resolve.
const DEEP_DELTA: f64 = 1e-3;
/// A plot that fits itself to δ ends above this share of it.
const PAST_THE_PLOT: f64 = 1e-5;
/// A curve that ends above this tail says why.
const EARLY: f64 = 1e-11;

pub(super) struct Deep {
    pub tail: Option<Box<dyn FarTail>>,
    pub done: bool,
    /// Why the curve stops early.
    pub note: Option<String>,
}

/// The least tail that is asked for.
fn depth(question: &Question, t: Option<&[f64]>) -> f64 {
    if t.is_some() { 1e-12 } else { question.delta.min(question.floor) }
}

fn is_needed(question: &Question, t: Option<&[f64]>) -> bool {
    depth(question, t) < DEEP_DELTA.max(FEWEST_HITS / question.reps() as f64)
}

/// Nanoseconds that tilting may take on each side.
fn budget(question: &Question, t: Option<&[f64]>) -> f64 {
    if is_needed(question, t) { LONGEST_NEEDED } else { QUICK_TILT / question.side.signs().len() as f64 }
}

/// Nanoseconds for the fit and the first series of runs, on one side.
fn duration(setup: &Setup) -> f64 {
    Fit::duration(setup) + Tilt::duration(setup, 0)
}

/// Why a setup is not tilted, if it is not.
fn obstacle(setup: &Rc<Setup>, budget: f64) -> Option<&'static str> {
    let duration = duration(setup.basis());
    let reasons = [
        (!setup.process.is_independent(), "tilting needs independent observations"),
        (setup.ignores_law(), "pairs of observations are not tilted"),
        (!setup.is_symmetric(), "tilting needs a statistic that ignores the order of its sample"),
        (
            setup.structure.regularity == Regularity::Jumps,
            "a formula that jumps may do so on pairs too rare for tilting to find",
        ),
        (
            setup.structure.regularity == Regularity::Poles,
            "a divisor near 0 may make a far tail that tilting would not find",
        ),
        (duration > LONGEST_NEEDED, "tilting would take too long at this n"),
        (duration > budget, "tilting is slow at this n, and waits until δ or the axis is set under 0.001"),
    ];
    reasons.into_iter().find(|reason| reason.0).map(|reason| reason.1)
}

impl Deep {
    fn stopped(why: &str) -> Self {
        Self {
            tail: None,
            done: true,
            note: Some(format!("The simulated curve stops where plain runs end: {why}.")),
        }
    }

    /// By tilting where that is quick. Otherwise by the expansion, unless only tilting reaches as deep as is asked.
    pub fn new(
        question: &Question,
        plain: &Simulated,
        exact_centre: Option<f64>,
        t: Option<&[f64]>,
        work: &mut Work,
    ) -> Self {
        let (setup, sides) = (&question.setup, question.side.signs().len() as f64);
        let obstacle = obstacle(setup, budget(question, t));
        if obstacle.is_none() && sides * duration(setup.basis()) <= QUICK_TILT {
            return Self::tilted(question, plain, exact_centre, t, work);
        }
        let (approximation, done) = work
            .tracking(|work| Expansion::of(question, work)?.at(&Summary::exact(question, setup, work), work));
        let suffices = approximation.as_ref().is_some_and(|tail| tail.radius(depth(question, t)).is_some());
        let tail = approximation.map(|tail| Box::new(tail) as Box<dyn FarTail>);
        let tail = tail.filter(|tail| {
            tail.farthest() > 0.0 && (!plain.settled || tail.agrees_with(plain.runs(), &|t| plain.hits(t)))
        });
        match (tail, obstacle) {
            (tail, _) if !done => Self { tail, done, note: None },
            (Some(tail), _) if suffices || obstacle.is_some() => {
                let note = "Past the plain runs the curve is an approximation: an expansion in 1/√n, fitted to smaller samples.";
                Self { tail: Some(tail), done, note: Some(note.into()) }
            }
            (_, Some(why)) => Self::stopped(why),
            // Slow plain runs yield too, so the two take turns.
            (_, None) => work.yielding(true, |work| Self::tilted(question, plain, exact_centre, t, work)),
        }
    }

    fn tilted(
        question: &Question,
        plain: &Simulated,
        exact_centre: Option<f64>,
        t: Option<&[f64]>,
        work: &mut Work,
    ) -> Self {
        let (setup, basis) = (&question.setup, question.setup.basis());
        let waiting = Self { tail: None, done: false, note: None };
        let Some(binning) =
            work.demand(basis, Plain::preview(basis, question.seed)).value.map(|preview| preview.binning)
        else {
            return waiting;
        };
        let centre = match &plain.plain {
            _ if !setup.target.is_centred() => Estimate::exact(setup.law.centre()),
            Some((deviations, _)) => deviations.centre,
            None => return waiting,
        };
        let deviations = Deviations::of_f(basis, question, centre, binning);
        let cuts = exact_centre.map_or(Vec::new(), |_| deviations.cuts(t));

        let (mut sides, mut done, mut breakdown) = (Vec::new(), true, None);
        for &sign in question.side.signs() {
            let fit = work.demand(basis, Fit { sign, columns: setup.target.columns(), scale: binning.scale });
            if fit.value.as_ref().is_some_and(|proposals| proposals.heavy) {
                return Self::stopped(
                    "this tail is heavy, made by one huge observation, and cannot be tilted",
                );
            }
            breakdown = breakdown.or(fit.value.as_ref().and_then(|proposals| proposals.breakdown));
            let mut series = |extension: bool| {
                let proposals = fit.value.clone().filter(|_| fit.done)?;
                let runs = work.demand(
                    basis,
                    Tilt { seed: question.seed, sign, proposals, binning, cuts: cuts.clone(), extension },
                );
                Some((runs.value?, runs.done))
            };
            let Some((mut tally, mut finished)) = series(false) else { continue };
            let proposals = fit.value.as_ref().map_or(0, |proposals| proposals.all.len());
            let room = basis.room(deviations.centre.value, sign);
            let mut side = TiltedSide::new(sign, tally.clone(), deviations, room);
            let bottom = if is_needed(question, t) { DEEPEST } else { PAST_THE_PLOT * question.delta };
            let goal = bottom / setup.target.columns()
                * if question.side.signs().len() > 1 { NEGLIGIBLE } else { 1.0 };
            // The decision waits for the final centre, so that it does not depend on who ran what when.
            if finished
                && plain.settled
                && Fit::duration(basis) + (1.0 + Tilt::EXTENSION) * Tilt::duration(basis, proposals)
                    <= budget(question, t)
                && side.would_gain(deviations, goal)
            {
                let more = series(true);
                finished = more.as_ref().is_some_and(|(_, done)| *done);
                if let Some((more, _)) = more {
                    Rc::make_mut(&mut tally).merge(Rc::unwrap_or_clone(more));
                    side = TiltedSide::new(sign, tally, deviations, room);
                }
            }
            done &= finished;
            sides.push(side);
        }
        if sides.len() < question.side.signs().len() {
            return waiting;
        }
        let tail = TiltedTail { deviations, sides, target: setup.target };
        if !tail.agrees_with(plain.runs(), &|t| plain.hits(t)) {
            return Self {
                done,
                ..Self::stopped("the tilted runs disagreed with the plain ones, so they are withheld")
            };
        }
        let (depth, could_go_on) = if done { tail.depth() } else { (0.0, false) };
        let note = (depth > EARLY && could_go_on).then(|| {
            format!("The simulated curve stops early: beyond it too few tilted runs count (an effective sample under {FEWEST_EFFECTIVE}), or f goes no further.")
        });
        let plateau = breakdown.map(|count| {
            format!("The plateau is the breakdown point: the chance of {count} outliers, where f ignores the size of fewer.")
        });
        Self {
            tail: Some(Box::new(tail)),
            done,
            note: note.into_iter().chain(plateau).reduce(|a, b| a + " " + &b),
        }
    }
}

//! The tilted tail, behind guards. Tilting can fail silently, too low and with a small standard error, so
//! each side is sampled apart, thin evidence is withheld, and the result must agree with the plain runs.

use super::simulated::{Deviations, Empirical, Method, Simulated};
use super::{DEEPEST, Estimate, Question};
use crate::sample::Companion;
use crate::sim::tilt::{Fit, Tilt};
use crate::sim::{Plain, Tails, Tally};
use crate::stat::Regularity;
use crate::work::Work;
use std::rc::Rc;

const FEWEST_EFFECTIVE: f64 = 500.0;
/// The normal quantile of 95% limits, with a tenth to spare because the standard error is itself noisy.
const LIMITS: f64 = 2.15;
/// A side without evidence of its own may add at most this share to the other.
const NEGLIGIBLE: f64 = 0.05;

struct OneSide {
    sign: f64,
    tails: Tails,
    /// The evidence is thin beyond this deviation.
    limit: f64,
    /// f cannot deviate further.
    room: f64,
}

pub(super) struct DeepTail {
    /// Of one column, for the worst of K.
    deviations: Deviations,
    sides: Vec<OneSide>,
    setup: Rc<crate::setup::Setup>,
}

pub(super) struct Deep {
    pub tail: Option<DeepTail>,
    pub done: bool,
    /// Why the curve stops early.
    pub note: Option<String>,
}

impl OneSide {
    fn new(sign: f64, tally: Rc<Tally>, deviations: Deviations, room: f64) -> Self {
        let side = Self { sign, tails: Tails::new(tally), limit: 0.0, room };
        Self { limit: side.thin_from(deviations, FEWEST_EFFECTIVE).0, ..side }
    }

    /// The first deviation with a smaller effective sample than `needed`, and the last tail before it.
    fn thin_from(&self, deviations: Deviations, needed: f64) -> (f64, f64) {
        let near_edge = |(least, most, _)| {
            self.sign * (if self.sign > 0.0 { least } else { most } - deviations.centre.value)
        };
        let mut edges: Vec<f64> = self.tails.tally.bins().map(near_edge).filter(|&t| t > 0.0).collect();
        if self.sign < 0.0 {
            edges.reverse();
        }
        let mut reached = 1.0;
        for t in edges {
            // Just inside a bin's near edge, the whole bin counts.
            let mass = deviations.beyond(&self.tails, t * (1.0 - 1e-12) - 2.0 * deviations.tie, self.sign);
            let tail = mass.weight / self.tails.tally.runs;
            if tail < 0.01 && mass.effective_size() < needed {
                return (t, reached);
            }
            reached = tail;
        }
        (deviations.farthest(&self.tails, self.sign), reached)
    }

    /// Whether the curve stops above the `goal`, and a longer series would carry it a good deal further.
    fn would_gain(&self, deviations: Deviations, goal: f64) -> bool {
        let [now, then] =
            [1.0, 1.0 + Tilt::EXTENSION].map(|runs| self.thin_from(deviations, FEWEST_EFFECTIVE / runs).1);
        now > goal && then < (0.1 * now).max(goal)
    }

    /// The estimate, the lower and the upper limit, where the evidence suffices.
    fn at(&self, deviations: Deviations, t: f64) -> Option<[f64; 3]> {
        let (mass, slack) =
            (|t: f64| deviations.beyond(&self.tails, t, self.sign), 2.0 * deviations.centre.se);
        let (here, runs) = (mass(t), self.tails.tally.runs);
        (t < self.limit && here.effective_size() >= FEWEST_EFFECTIVE).then(|| {
            let factor = (LIMITS * (1.0 / here.effective_size() - 1.0 / runs).max(0.0).sqrt()).exp();
            [here.weight, mass(t + slack).at_least / factor, mass(t - slack).at_most * factor]
                .map(|weight| weight / runs)
        })
    }

    /// The most that the tail can be, past the evidence.
    fn ceiling(&self, deviations: Deviations, t: f64) -> f64 {
        if t + deviations.tie >= self.room {
            return 0.0;
        }
        let last =
            (0..40).find_map(|back| self.at(deviations, self.limit.min(t) * (1.0 - 0.01 * f64::from(back))));
        last.map_or(1.0, |[_, _, hi]| hi)
    }
}

impl DeepTail {
    pub fn at(&self, t: f64) -> Option<Empirical> {
        let (mut sum, mut unknown) = ([0.0; 3], 0.0);
        for side in &self.sides {
            match side.at(self.deviations, t) {
                Some(known) => sum = [0, 1, 2].map(|k| sum[k] + known[k]),
                None if self.sides.len() == 1 => return None,
                None => unknown += side.ceiling(self.deviations, t),
            }
        }
        let [p, lo, hi] =
            [sum[0], sum[1], sum[2] + unknown].map(|p| self.setup.target.any_column(p.min(1.0)));
        (sum[0] > 0.0 && unknown <= NEGLIGIBLE * sum[0]).then_some(Empirical {
            p,
            lo,
            hi,
            method: Method::Tilted,
        })
    }

    pub fn farthest(&self) -> f64 {
        self.sides.iter().map(|side| side.limit).fold(0.0, f64::max)
    }

    fn agrees_with(&self, plain: &Simulated) -> bool {
        (0..40).map(|k| self.farthest() * f64::from(k) / 40.0).all(|t| {
            let Some(tilted) = self.at(t).filter(|_| plain.runs() > 0.0) else { return true };
            let (hits, error) = (plain.hits(t), 0.5 * (tilted.hi / tilted.lo).ln() / LIMITS);
            let expected = tilted.p * plain.runs();
            // On the square-root scale a count's deviation is ½, whatever its size.
            (hits.sqrt() - expected.sqrt()).abs() < 2.5 * (1.0 + expected * error * error).sqrt()
        })
    }

    /// The smallest tail that it reports, and whether f can deviate further.
    fn depth(&self) -> (f64, bool) {
        let tails = (0..=400).filter_map(|k| {
            self.at(self.farthest() * (1.0 - 1e-9) * f64::from(k) / 400.0 - 2.0 * self.deviations.tie)
        });
        let exhausted =
            self.sides.iter().all(|side| side.limit + 2.0 * self.deviations.tie >= 0.99 * side.room);
        (tails.map(|tilted| tilted.p).fold(1.0, f64::min), !exhausted)
    }
}

impl Deep {
    fn stopped(why: &str) -> Self {
        Self {
            tail: None,
            done: true,
            note: Some(format!("The simulated curve stops where plain runs end: {why}.")),
        }
    }

    pub fn new(
        question: &Question,
        plain: &Simulated,
        exact_centre: Option<f64>,
        t: Option<&[f64]>,
        work: &mut Work,
    ) -> Self {
        let (setup, basis) = (&question.setup, question.setup.basis());
        if !setup.process.is_independent() {
            return Self::stopped("tilting needs independent observations");
        } else if matches!(setup.stat.reads().companion, Companion::Partner { .. }) {
            return Self::stopped("pairs of observations are not tilted");
        } else if !setup.is_symmetric() {
            return Self::stopped("tilting needs a statistic that ignores the order of its sample");
        } else if setup.structure.regularity == Regularity::Jumps {
            return Self::stopped("a formula that jumps may do so on pairs too rare for tilting to find");
        } else if !Tilt::is_affordable(basis, false) {
            return Self::stopped("tilting would take too long at this n");
        }
        let waiting = Self { tail: None, done: false, note: None };
        let Some(binning) =
            work.demand(basis, Plain::preview(basis, question.seed)).value.map(|preview| preview.binning)
        else {
            return waiting;
        };
        let own_centre = plain
            .plain
            .as_ref()
            .map(|(deviations, _)| deviations.centre)
            .filter(|_| setup.target.is_centred());
        let deviations = Deviations::of_f(
            basis,
            question.side,
            own_centre.unwrap_or(Estimate::exact(setup.law.centre())),
            binning,
        );
        let cuts = exact_centre.map_or(Vec::new(), |_| deviations.cuts(t));

        let (mut sides, mut done) = (Vec::new(), true);
        for &sign in question.side.signs() {
            let fit = work.demand(basis, Fit { sign, columns: setup.target.columns(), scale: binning.scale });
            if fit.value.as_ref().is_some_and(|proposals| proposals.heavy) {
                return Self::stopped(
                    "this tail is heavy, made by one huge observation, and cannot be tilted",
                );
            }
            let mut series = |extension: bool| {
                let proposals = fit.value.clone().filter(|_| fit.done)?;
                let runs = work.demand(
                    basis,
                    Tilt { seed: question.seed, sign, proposals, binning, cuts: cuts.clone(), extension },
                );
                Some((runs.value?, runs.done))
            };
            let Some((mut tally, mut finished)) = series(false) else { continue };
            let room = basis.room(deviations.centre.value, sign);
            let mut side = OneSide::new(sign, tally.clone(), deviations, room);
            let goal = DEEPEST / setup.target.columns()
                * if question.side.signs().len() > 1 { NEGLIGIBLE } else { 1.0 };
            // The decision waits for the final centre, so that it does not depend on who ran what when.
            if finished
                && plain.settled
                && Tilt::is_affordable(basis, true)
                && side.would_gain(deviations, goal)
            {
                let more = series(true);
                finished = more.as_ref().is_some_and(|(_, done)| *done);
                if let Some((more, _)) = more {
                    Rc::make_mut(&mut tally).merge(Rc::unwrap_or_clone(more));
                    side = OneSide::new(sign, tally, deviations, room);
                }
            }
            done &= finished;
            sides.push(side);
        }
        if sides.len() < question.side.signs().len() {
            return waiting;
        }
        let tail = DeepTail { deviations, sides, setup: setup.clone() };
        if !tail.agrees_with(plain) {
            return Self {
                done,
                ..Self::stopped("the tilted runs disagreed with the plain ones, so they are withheld")
            };
        }
        let (depth, could_go_on) = if done { tail.depth() } else { (0.0, false) };
        let note = (depth > 1e-11 && could_go_on).then(|| {
            "The simulated curve stops early: beyond it too few tilted runs count (an effective sample under 500), or f goes no further.".into()
        });
        Self { tail: Some(tail), done, note }
    }
}

//! The tail that the tilted runs give. Each side is sampled apart, and thin evidence is withheld.

use super::deviations::{Deviations, Empirical, Method};
use super::far::{FarTail, LIMITS, sum_of_sides};
use crate::setup::Target;
use crate::sim::tilt::Tilt;
use crate::sim::{Tails, Tally};
use std::rc::Rc;

/// An estimate needs runs that are worth so many plain hits.
pub const FEWEST_EFFECTIVE: f64 = 500.0;
/// Only below this tail can the evidence be too thin to go on.
const BULK: f64 = 0.01;
/// A longer series is run if it would bring the last tail down to this share.
const WORTH_EXTENDING: f64 = 0.1;
/// Evidence that covers this share of f's room leaves nothing to find.
const EXHAUSTED: f64 = 0.99;

pub(super) struct TiltedSide {
    sign: f64,
    tails: Tails,
    /// The evidence is thin beyond this deviation.
    limit: f64,
    /// f cannot deviate further.
    room: f64,
}

pub(super) struct TiltedTail {
    /// Of one column, for the worst of K.
    pub deviations: Deviations,
    pub sides: Vec<TiltedSide>,
    pub target: Target,
}

impl TiltedSide {
    pub fn new(sign: f64, tally: Rc<Tally>, deviations: Deviations, room: f64) -> Self {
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
            let mass = deviations.beyond(&self.tails, t * (1.0 - 1e-12) - 2.0 * deviations.tie(t), self.sign);
            let tail = mass.weight / self.tails.tally.runs;
            if tail < BULK && mass.effective_size() < needed {
                return (t, reached);
            }
            reached = tail;
        }
        (deviations.farthest(&self.tails, self.sign), reached)
    }

    /// Whether the curve stops above the `goal`, and a longer series would carry it a good deal further.
    pub fn would_gain(&self, deviations: Deviations, goal: f64) -> bool {
        let [now, then] =
            [1.0, 1.0 + Tilt::EXTENSION].map(|runs| self.thin_from(deviations, FEWEST_EFFECTIVE / runs).1);
        now > goal && then < (WORTH_EXTENDING * now).max(goal)
    }

    /// The estimate, the lower and the upper limit, where the evidence suffices.
    fn at(&self, deviations: Deviations, t: f64) -> Option<[f64; 3]> {
        let (mass, slack) = (|t: f64| deviations.beyond(&self.tails, t, self.sign), deviations.slack());
        let (here, runs) = (mass(t), self.tails.tally.runs);
        (t < self.limit && here.effective_size() >= FEWEST_EFFECTIVE).then(|| {
            let factor = (LIMITS * (1.0 / here.effective_size() - 1.0 / runs).max(0.0).sqrt()).exp();
            [here.weight, mass(t + slack).at_least / factor, mass(t - slack).at_most * factor]
                .map(|weight| weight / runs)
        })
    }

    /// The most that the tail can be, past the evidence.
    fn ceiling(&self, deviations: Deviations, t: f64) -> f64 {
        if t + deviations.tie(t) >= self.room {
            return 0.0;
        }
        let last =
            (0..40).find_map(|back| self.at(deviations, self.limit.min(t) * (1.0 - 0.01 * f64::from(back))));
        last.map_or(1.0, |[_, _, hi]| hi)
    }
}

impl FarTail for TiltedTail {
    fn at(&self, t: f64) -> Option<Empirical> {
        let ceiling =
            |side: &TiltedSide| if self.sides.len() == 1 { 1.0 } else { side.ceiling(self.deviations, t) };
        let sides = self.sides.iter().map(|side| side.at(self.deviations, t).ok_or_else(|| ceiling(side)));
        sum_of_sides(sides, self.target, Method::Tilted)
    }

    fn farthest(&self) -> f64 {
        self.sides.iter().map(|side| side.limit).fold(0.0, f64::max)
    }
}

impl TiltedTail {
    /// The smallest tail that it reports, and whether f can deviate further.
    pub fn depth(&self) -> (f64, bool) {
        let tails = (0..=400).filter_map(|k| {
            let t = self.farthest() * (1.0 - 1e-9) * f64::from(k) / 400.0;
            self.at(t - 2.0 * self.deviations.tie(t))
        });
        let exhausted = self
            .sides
            .iter()
            .all(|side| side.limit + 2.0 * self.deviations.tie(side.limit) >= EXHAUSTED * side.room);
        (tails.map(|tilted| tilted.p).fold(1.0, f64::min), !exhausted)
    }
}

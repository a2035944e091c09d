//! Whether the truth refutes the reader's bound. Only evidence does: an exact tail, or a limit under the
//! simulated one that holds at every t at once. An approximation is no evidence.

use super::deviations::Method;
use super::simulated::Simulated;
use super::{DEEPEST, Question};
use crate::bound::claim::Stated;
use crate::sim::{ExactTail, ExactTails};
use crate::work::Work;
use serde::Serialize;

/// A truth so many times the claim is plain to see, so no rarer deviation is sought for a larger factor.
pub(super) const PLAIN_FACTOR: f64 = 2.0;

/// One deviation at which the claim is false.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Witness {
    pub t: f64,
    /// The chance that the claim allows.
    pub claimed: f64,
    /// The exact tail, or the least that the simulated one can be.
    pub truth: f64,
    pub exact: bool,
}

pub enum Verdict {
    Pending,
    /// Nothing is known of the truth.
    Untested,
    /// No evidence is against it, at tails down to this one.
    Stands(f64),
    /// With (t, claim, truth) along the whole tail, where the two are equal unless the claim is refuted.
    Fails(Witness, Vec<(f64, f64, f64)>),
}

pub(super) enum Evidence<'a> {
    /// With points (t, tail) of it.
    Exact(ExactTail, &'a [(f64, f64)]),
    /// With whether the tail falls in jumps.
    Simulated(&'a Simulated, bool),
}

impl Verdict {
    pub fn witness(&self) -> Option<Witness> {
        if let Self::Fails(witness, _) = self { Some(*witness) } else { None }
    }

    pub(super) fn new(stated: &Stated, evidence: &Evidence, question: &Question, work: &mut Work) -> Self {
        let points: Vec<(f64, f64)> = match *evidence {
            Evidence::Exact(_, points) => points.to_vec(),
            Evidence::Simulated(runs, stepped) => {
                let seen =
                    runs.curve(stepped).into_iter().filter(|point| point.1.method != Method::Approximate);
                seen.map(|(t, tail)| (runs.surely_short_of(t), tail.p)).collect()
            }
        };
        let lenient = stated.lenient();
        let (mut gaps, mut refuted, mut depth) = (Vec::new(), Vec::new(), f64::INFINITY);
        for (t, tail) in points.into_iter().filter(|point| point.0 > 0.0) {
            let (claimed, mut low) = (stated.tail(t), tail);
            depth = depth.min(tail);
            if claimed < tail && tail >= DEEPEST {
                let least = if let Evidence::Simulated(runs, _) = evidence { runs.at_least(t) } else { tail };
                let factor = least / lenient.tail(t);
                if factor > 1.0 {
                    refuted.push((t, least, factor));
                    low = claimed;
                }
            }
            gaps.push((t, low, tail));
        }
        let enough = refuted.iter().map(|point| point.2.powf(0.8)).fold(1.0, f64::max).min(PLAIN_FACTOR);
        let Some(&(t, least, _)) = refuted.iter().find(|point| point.2 >= enough) else {
            return if gaps.is_empty() { Self::Untested } else { Self::Stands(depth.max(DEEPEST)) };
        };
        // The tail is no smaller further left, so a rounder t may serve as well.
        let serves = |t: &f64| least >= enough.sqrt() * lenient.tail(*t);
        let t = (1..9).map(|digits| rounded_down(t, digits)).find(serves).unwrap_or(t);
        let (truth, exact) = match *evidence {
            Evidence::Exact(tail, _) => {
                let Some(tails) = work.demand(&question.setup, ExactTails { tail, at: vec![t] }).value else {
                    return Self::Pending;
                };
                (tails[0], true)
            }
            Evidence::Simulated(runs, _) => (runs.at_least(t).max(least), false),
        };
        Self::Fails(Witness { t, claimed: stated.tail(t), truth, exact }, gaps)
    }
}

/// To so many significant digits.
pub(super) fn rounded_down(x: f64, digits: i32) -> f64 {
    let power = x.log10().floor() as i32 + 1 - digits;
    format!("{}e{power}", (x / 10f64.powi(power) * (1.0 + 1e-14)).floor()).parse().unwrap_or(x)
}

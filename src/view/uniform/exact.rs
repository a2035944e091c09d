//! The exact tail of the largest gap between the empirical and the true CDF.

use serde::{Deserialize, Serialize};

use crate::figure::Point;
use crate::numeric::binomial::Window;
use crate::numeric::special::ln_gamma;
use crate::numeric::staircase::{Grain, Staircase};
use crate::numeric::{Level, root};
use crate::setup::{Setup, Side};
use crate::work::Job;

/// Chances under this are left out.
const RAREST: f64 = 1e-20;
/// Past this n, the series for two sides is right to five digits.
const MOST_WALKED: u32 = 400;
/// The curve is computed in so many stretches, of three steps each.
const STRETCHES: u32 = 24;
const JUMPS: Staircase = Staircase { grain: Grain::Digits(4), forks: 1 };

/// The gap that Massart's bound leaves this chance on one side.
pub fn massart(n: f64, chance: f64) -> f64 {
    (-chance.ln() / (2.0 * n)).sqrt()
}

/// P(sup(Fₙ − F) > ε) for a continuous law, by Smirnov's sum. Its terms are smooth in j and vanish at both
/// ends, so for a large nε every so many of them give the sum to ten digits.
fn smirnov(n: f64, gap: f64) -> f64 {
    if gap <= 0.0 {
        return 1.0;
    }
    let (stride, whole) = (((n * gap).powi(2).min(0.1 * n) / 100.0).floor().max(1.0), ln_gamma(n + 1.0));
    let term = |j: f64| {
        let (level, ways) = (gap + j / n, whole - ln_gamma(j + 1.0) - ln_gamma(n - j + 1.0));
        (ways + (n - j) * (-level).ln_1p() + (j - 1.0) * level.ln()).exp()
    };
    let indices = (0..).map(|i| f64::from(i) * stride).take_while(|j| gap + j / n < 1.0);
    gap * stride * indices.map(term).sum::<f64>()
}

/// The chance that, at some of these ascending levels, the count of observations so far leaves its limits.
/// It follows a Poisson process that is bound to end at n, and adds up what escapes, so it never subtracts.
fn escapes(n: f64, gates: &mut dyn Iterator<Item = (Level, f64, f64)>) -> f64 {
    let ln_poisson = |count: f64, rate: f64| count * rate.ln() - rate - ln_gamma(count + 1.0);
    let (mut first, mut masses, mut passed) = (0.0, vec![1.0], Level::BOTTOM);
    let (mut escaped, whole) = (0.0, ln_poisson(n, n));
    for (level, least, most) in gates.filter(|gate| gate.0.above > 0.0) {
        let step = Window::poisson(n * passed.mass_to(level).max(0.0), RAREST);
        let mut next = vec![0.0; masses.len() + step.masses.len()];
        for (shift, chance) in step.masses.iter().enumerate() {
            next[shift..].iter_mut().zip(&masses).for_each(|(sum, mass)| *sum += chance * mass);
        }
        (first, passed) = (first + f64::from(step.first), level);
        masses.clear();
        for (count, mass) in (0..).map(|i| first + f64::from(i)).zip(next).take_while(|pair| pair.0 <= n) {
            if (least..=most).contains(&count) {
                masses.push(mass);
            } else if mass > RAREST * RAREST {
                escaped += mass * (ln_poisson(n - count, n * level.above) - whole).exp();
            }
        }
        first = first.max(least);
    }
    escaped.min(1.0)
}

fn without_ties(size: u32, side: Side, gap: f64) -> f64 {
    let n = f64::from(size);
    if side != Side::Both {
        return smirnov(n, gap);
    }
    if n * gap <= 0.5 || n * gap * gap < 0.04 && size > MOST_WALKED {
        return 1.0;
    }
    let one = smirnov(n, gap);
    // Straying both ways has a chance of about 2·one⁴.
    if one < 1e-3 {
        return 2.0 * one;
    }
    if size > MOST_WALKED {
        // Kolmogorov's alternating series, whose terms are one-sided tails.
        let shift = 1.0 / (6.0 * n);
        let terms = (1..).map(|k| smirnov(n, f64::from(k) * (gap + shift) - shift));
        let signed = terms.take_while(|&term| term > 1e-13).zip([2.0, -2.0].into_iter().cycle());
        return signed.map(|(term, sign)| sign * term).sum::<f64>().min(1.0);
    }
    // The i-th smallest level must lie between i/n − ε and (i − 1)/n + ε.
    let (mut early, mut late) = ((n * gap).floor() + 1.0, 1.0);
    let gate = || {
        let (soonest, latest) = (early / n - gap, (late - 1.0) / n + gap);
        if soonest < latest {
            early += 1.0;
            Some((Level::below(soonest), 0.0, early - 2.0))
        } else {
            late += 1.0;
            (latest < 1.0).then_some((Level::below(latest), late - 1.0, n))
        }
    };
    escapes(n, &mut std::iter::from_fn(gate))
}

/// A discrete law's gap is largest at one of its atoms.
fn with_ties(setup: &Setup, side: Side, gap: f64) -> f64 {
    let n = f64::from(setup.n);
    let room = |sign: f64| n * if side.signs().contains(&sign) { gap } else { massart(n, RAREST) } + 1e-9;
    let (above, below) = (room(1.0), room(-1.0));
    let levels = Level::around_each(setup.law.atoms().iter().map(|atom| atom.mass));
    let gate = |&level: &Level| (level, (n * level.below - below).ceil(), (n * level.below + above).floor());
    escapes(n, &mut levels[1..].iter().map(gate))
}

/// Whether the tail with ties is known, at two milliseconds a value or less.
pub fn affords_ties(setup: &Setup) -> bool {
    let (n, atoms) = (f64::from(setup.n), setup.law.atoms().len() as f64);
    let (counts, step) = ((8.0 * n.sqrt()).min(n + 1.0), 20.0 * (n / atoms).sqrt() + 20.0);
    setup.law.is_discrete() && step * (100.0 * (atoms - 1.0) + (atoms - 2.0).max(0.0) * counts) < 2e6
}

/// Points (gap, tail): the one at `delta`, or else the whole curve.
#[derive(Serialize, Deserialize)]
pub struct Tails {
    pub side: Side,
    /// Of the setup's own discrete law, and not of a continuous one.
    pub ties: bool,
    pub delta: Option<f64>,
}

impl Job for Tails {
    type Output = Vec<Point>;

    fn chunks(&self, _setup: &Setup) -> u32 {
        if self.delta.is_some() { 1 } else { STRETCHES }
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Vec<Point> {
        let tail = |gap: f64| {
            if self.ties { with_ties(setup, self.side, gap) } else { without_ties(setup.n, self.side, gap) }
        };
        let end = |chance: f64| massart(setup.n.into(), chance / 2.0).min(1.0);
        if let Some(delta) = self.delta {
            let gap = match self.ties {
                true if tail(0.0) <= delta * (1.0 + 1e-9) => 0.0,
                true => root::first(|gap| tail(gap) <= delta * (1.0 + 1e-9), 0.0, end(delta)),
                false => root::crossing(|gap| (delta / tail(gap)).ln(), 0.0, end(delta), 1e-8),
            };
            return vec![(gap, delta)];
        }
        let grid = [0, 1, 2, 3].map(|i| end(1e-15) * f64::from(3 * chunk + i) / f64::from(3 * STRETCHES));
        if self.ties { JUMPS.points(&grid, tail) } else { grid.map(|gap| (gap, tail(gap))).into() }
    }

    fn merge(total: &mut Vec<Point>, next: Vec<Point>) {
        total.extend(next);
        total.dedup();
    }
}

//! Tails and radii from a setup's exact law.

use crate::numeric::root;
use crate::numeric::staircase::{Grain, Staircase};
use crate::setup::{Setup, Side};
use crate::work::{Job, chunk_size};
use serde::{Deserialize, Serialize};

/// The tail about an exact centre. For the worst of K, `centre` and `scale` are those of one column.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct ExactTail {
    pub side: Side,
    pub centre: f64,
    /// A typical deviation.
    pub scale: f64,
    /// Whether a deviation equal to t counts.
    pub inclusive: bool,
}

impl ExactTail {
    /// On a lattice, rounding must not turn = into >.
    fn tie(self, setup: &Setup) -> Option<f64> {
        setup.exact().as_ref().is_ok_and(|exact| exact.stepped).then(|| setup.tie(self.centre) + 1e-300)
    }

    fn past(self, setup: &Setup, t: f64) -> f64 {
        let Ok(exact) = setup.exact() else { return f64::NAN };
        let one_side = |&sign: &f64| {
            // A density may pile up within one rounding of the centre, so the lower side is strict too.
            let x = self.centre + sign * t;
            if sign > 0.0 { exact.cdf(x).above } else { exact.cdf(x.next_down()).below }
        };
        setup.target.any_column(self.side.signs().iter().map(one_side).sum::<f64>().min(1.0))
    }

    pub fn at(self, setup: &Setup, t: f64) -> f64 {
        let outwards = if self.inclusive { -1.0 } else { 1.0 };
        self.past(setup, self.tie(setup).map_or(t, |tie| t + outwards * (1e-13 * t + tie)))
    }

    /// The least t ≥ 0 past which the tail is at most δ.
    pub fn radius(self, setup: &Setup, delta: f64) -> f64 {
        let (tie, delta) = (self.tie(setup).unwrap_or(0.0), delta * (1.0 + 1e-12));
        if self.past(setup, tie) <= delta {
            return 0.0;
        }
        let (mut lo, mut hi, mut growth) = (
            tie,
            tie + self.scale * (0.5 + (2.0 * (setup.target.columns() / delta).ln()).sqrt()) + 1e-300,
            1.5,
        );
        while self.past(setup, hi) > delta && hi < 1e200 {
            (lo, hi, growth) = (hi, hi * growth, (growth * growth).min(1e20));
        }
        if tie > 0.0 {
            return root::first(|t| self.past(setup, t) <= delta, lo, hi);
        }
        // The root of the logarithm is nearly a straight line in t.
        let depth = |p: f64| (-p.max(1e-300).ln()).sqrt();
        root::crossing(|t| depth(self.past(setup, t)) - depth(delta), lo, hi, 1e-10)
    }
}

#[derive(Serialize, Deserialize)]
pub struct ExactRadius {
    pub tail: ExactTail,
    pub delta: f64,
}

impl Job for ExactRadius {
    type Output = f64;

    fn run(&self, setup: &Setup, _chunk: u32) -> f64 {
        self.tail.radius(setup, self.delta)
    }
}

#[derive(Serialize, Deserialize)]
pub struct ExactTails {
    pub tail: ExactTail,
    pub at: Vec<f64>,
}

impl ExactTails {
    fn batches(&self, setup: &Setup) -> std::slice::Chunks<'_, f64> {
        self.at.chunks(chunk_size(setup.exact().as_ref().map_or(1.0, |exact| exact.cost)) as usize)
    }
}

impl Job for ExactTails {
    type Output = Vec<f64>;

    fn chunks(&self, setup: &Setup) -> u32 {
        self.batches(setup).len() as u32
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Vec<f64> {
        self.batches(setup)
            .nth(chunk as usize)
            .unwrap_or_default()
            .iter()
            .map(|&t| self.tail.at(setup, t))
            .collect()
    }

    fn merge(total: &mut Vec<f64>, next: Vec<f64>) {
        total.extend(next);
    }
}

/// Points (t, tail) of an f with atoms: on a grid, and on both sides of each jump.
#[derive(Serialize, Deserialize)]
pub struct ExactSteps {
    pub tail: ExactTail,
    pub grid: Vec<f64>,
}

impl ExactSteps {
    /// The search, and how many stretches of the grid make a chunk.
    fn plan(setup: &Setup) -> (Staircase, usize) {
        let cost = setup.exact().as_ref().map_or(1.0, |exact| exact.cost);
        let forks = if cost < 2e4 { 3 } else { 1 };
        (Staircase { grain: Grain::Digits(8), forks }, chunk_size(cost * f64::from(20 << forks)) as usize)
    }
}

impl Job for ExactSteps {
    type Output = Vec<(f64, f64)>;

    fn chunks(&self, setup: &Setup) -> u32 {
        (self.grid.len() - 1).div_ceil(Self::plan(setup).1) as u32
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Self::Output {
        let (staircase, stretches) = Self::plan(setup);
        let rest = &self.grid[chunk as usize * stretches..];
        staircase.points(&rest[..rest.len().min(stretches + 1)], |t| self.tail.at(setup, t))
    }

    fn merge(total: &mut Self::Output, next: Self::Output) {
        total.extend(&next[1..]);
    }
}

//! What weak interactions give beside tail bounds. All of it assumes independent observations.

use crate::stat::Sensitivity;
use std::f64::consts::{E, SQRT_2};

/// Any two laws with mean 0 and variance 1 are within this Wasserstein distance.
pub const TRIVIAL_DISTANCE: f64 = SQRT_2;

/// K₁ and K₂ serve only up to this δ.
pub const LARGEST_DELTA: f64 = 1.0 / E;

/// The empirical Bernstein radius on one side, as a function of a sample's own v_f.
#[derive(Clone, Copy)]
pub struct EmpiricalRadius {
    pub l: f64,
    pub c: f64,
}

impl EmpiricalRadius {
    pub fn new(Sensitivity { m, j }: Sensitivity, delta: f64) -> Self {
        Self { l: (2.0 / delta).ln(), c: 8.0 * m / 3.0 + 5.0 * j }
    }

    pub fn of(self, v: f64) -> f64 {
        (2.0 * v * self.l).sqrt() + self.c * self.l
    }
}

/// K₁ and K₂.
pub fn estimator_constants(Sensitivity { m, j }: Sensitivity) -> (f64, f64) {
    let second = (2.0 * m * m + 8.0 * j * j).sqrt();
    (second + j / 2.0, second)
}

/// Where √v_f lies, except with probability δ ≤ 1/e. The lower end may be negative.
pub fn estimator_band(sensitivity: Sensitivity, sigma: f64, delta: f64) -> (f64, f64) {
    let ((above, below), root) = (estimator_constants(sensitivity), (2.0 / delta).ln().sqrt());
    (sigma - below * root, sigma + above * root)
}

/// A bound on the Wasserstein distance from (f − E f)/σ to the standard normal.
pub fn normal_distance(Sensitivity { m, j }: Sensitivity, n: f64, variance: f64) -> f64 {
    let (m, j) = (m / variance.sqrt(), j / variance.sqrt());
    n.sqrt() * m * (j + m) + n * m.powi(3) / 2.0
}

/// The same from a sample's own v_f, except with probability δ. None is "no conclusion".
pub fn empirical_normal_distance(sensitivity: Sensitivity, n: f64, v: f64, delta: f64) -> Option<f64> {
    let level = -delta.min(LARGEST_DELTA).ln();
    let conclusive = v > 0.0 && v.sqrt() >= 2.0 * estimator_constants(sensitivity).0 * level.sqrt();
    // The theorem is the one above with σ ≥ √v_f/2.
    conclusive.then(|| normal_distance(sensitivity, n, v / 4.0))
}

/// The same for (a, b)-weak interactions with σ ≥ c·n⁻ᵖ, p ≥ ½.
pub fn normal_rate((a, b): (f64, f64), c: f64, p: f64, n: f64) -> f64 {
    let (a, b) = (a / c, b / c);
    (a * (a + b) + a.powi(3)) / n.powf(2.0 - 3.0 * p)
}

/// M and J of G∘f, where |G′| ≤ `slope` and |G″| ≤ `bend`.
pub fn chain_rule(Sensitivity { m, j }: Sensitivity, n: f64, slope: f64, bend: f64) -> Sensitivity {
    Sensitivity { m: slope * m, j: n * bend * m * m + slope * j }
}

//! The numbers that describe a statistic under a law.

use serde::{Deserialize, Serialize};

/// The largest first difference M, and n times the largest second difference, J.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sensitivity {
    pub m: f64,
    pub j: f64,
}

/// Why a statistic has no proved M and J.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum NoSensitivity {
    /// The data are unbounded, and so is f.
    Infinite,
    Unknown,
    /// Some sample breaks what the reader declared.
    Refuted,
}

/// E f − offset, Var f and EΣ², where they are known exactly.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Moments {
    pub mean: Option<f64>,
    pub variance: Option<f64>,
    pub efron_stein: Option<f64>,
    /// E f − offset if all observations were copies of one, where E f is linear in the share of pairs that are.
    pub mean_of_copies: Option<f64>,
}

impl Moments {
    /// These, and the `others` where these are not known.
    pub fn or(self, others: Self) -> Self {
        Self {
            mean: self.mean.or(others.mean),
            variance: self.variance.or(others.variance),
            efron_stein: self.efron_stein.or(others.efron_stein),
            mean_of_copies: self.mean_of_copies.or(others.mean_of_copies),
        }
    }
}

/// With Vₖ the variance of f's Hoeffding component of order k, each of these is Σ C(k, order)·Vₖ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spread {
    Variance,
    /// EΣ².
    EfronStein,
    /// ⅛Σ E(DˡDᵏf)² over k ≠ l, which is at least EΣ² − Var f.
    Houdre,
}

impl Spread {
    /// How many observations are redrawn.
    pub fn order(self) -> u32 {
        self as u32
    }

    /// The ways to choose them.
    pub fn ways(self, n: u32) -> f64 {
        (0..self.order()).map(|k| (f64::from(n) - f64::from(k)) / f64::from(k + 1)).product()
    }

    /// Whether a sum that leaves out chances under `rarest` is right, for an f of this `range`.
    pub fn is_certain(sum: f64, rarest: f64, range: f64) -> bool {
        rarest <= 1e-300 || sum > 1e18 * rarest * range * range
    }
}

/// The kernel of a U-statistic; a mean is one of order 1.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Kernel {
    pub order: u32,
    pub range: Option<f64>,
    pub variance: Option<f64>,
}

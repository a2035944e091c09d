//! U- and V-statistics of pairs: what follows from the kernel alone.

mod gini;
mod kendall;
mod variance;
mod wilcoxon;

pub(super) use gini::Gini;
pub(super) use kendall::Kendall;
pub(super) use variance::Variance;
pub(super) use wilcoxon::{CENTRE, Wilcoxon};

use super::{Kernel, Moments, Sensitivity};

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// The average over pairs i < j.
    U,
    /// The average over all n² ordered pairs, the diagonal included.
    V,
}

/// Hoeffding's decomposition of a kernel h under a law, with h₁(x) = E h(x, X).
#[derive(Clone, Copy, Default)]
pub struct Decomposition {
    /// θ = E h.
    pub mean: Option<f64>,
    /// ζ₁ = Var h₁ and ζ₂ = Var h.
    pub variances: Option<(f64, f64)>,
    pub diagonal: Diagonal,
}

/// The moments of h(X, X).
#[derive(Clone, Copy, Default)]
pub struct Diagonal {
    pub mean: f64,
    pub variance: f64,
    /// With h₁(X).
    pub covariance: f64,
}

/// How a kernel is averaged over a sample of n.
#[derive(Clone, Copy)]
pub struct Average {
    pub form: Form,
    pub n: u32,
}

impl Average {
    pub fn size(self) -> f64 {
        f64::from(self.n)
    }

    /// The share of its terms that pair distinct observations.
    pub fn off_diagonal(self) -> f64 {
        if self.form == Form::U { 1.0 } else { 1.0 - 1.0 / self.size() }
    }

    /// f from the sums of h over the pairs i < j and over the diagonal.
    pub fn of(self, pairs: f64, diagonal: f64) -> f64 {
        let n = self.size();
        match self.form {
            Form::U => 2.0 * pairs / (n * (n - 1.0)),
            Form::V => (2.0 * pairs + diagonal) / (n * n),
        }
    }

    /// The constants of a kernel that lies in [0, `largest`] and is a distance: 0 on the diagonal.
    pub fn sensitivity_of_distance(self, largest: f64) -> Sensitivity {
        let n = self.size();
        Sensitivity { m: self.of((n - 1.0) * largest, 0.0), j: n * self.of(2.0 * largest, 0.0) }
    }

    /// Such a kernel averages most with half the sample at each end.
    pub fn range_of_distance(self, largest: Option<f64>) -> (f64, f64) {
        let across = f64::from(self.n / 2) * f64::from(self.n.div_ceil(2));
        (0.0, largest.map_or(f64::INFINITY, |largest| self.of(across * largest, 0.0)))
    }

    pub fn moments(self, parts: &Decomposition) -> Moments {
        let (n, diagonal) = (self.size(), parts.diagonal);
        // The variance counts the pure pair terms once, and Efron–Stein counts them twice.
        let spread = |times: f64| {
            parts.variances.map(|(first, second)| {
                let pure = times * (second - 2.0 * first).max(0.0);
                match self.form {
                    Form::U => 4.0 * first / n + 2.0 * pure / (n * (n - 1.0)),
                    Form::V => {
                        let single =
                            4.0 * (n - 1.0) * ((n - 1.0) * first + diagonal.covariance) + diagonal.variance;
                        (single + 2.0 * (n - 1.0) * pure) / n.powi(3)
                    }
                }
            })
        };
        let mean = parts.mean.map(|theta| match self.form {
            Form::U => theta,
            Form::V => ((n - 1.0) * theta + diagonal.mean) / n,
        });
        Moments { mean, variance: spread(1.0), efron_stein: spread(2.0), mean_of_copies: Some(diagonal.mean) }
    }

    /// Only a U-statistic has one.
    pub fn kernel(self, range: Option<f64>, parts: &Decomposition) -> Option<Kernel> {
        (self.form == Form::U).then(|| Kernel {
            order: 2,
            range,
            variance: parts.variances.map(|(_, second)| second),
        })
    }
}

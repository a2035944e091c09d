//! How the cumulants of f fall with n: nσ² = v₀ + v₁/n, skewness g/√n and excess kurtosis k/n.

use crate::analysis::{Estimate, Summary};

/// Sizes at which f is more skewed than this are too far from normal to use.
const MOST_SKEWED: f64 = 1.0;
/// v₁/n may be at most this share of v₀ at the largest size, or the rate is not yet 1/√n.
const UNSETTLED: f64 = 0.15;
/// No variance is trusted to follow two terms more closely than this.
const FINEST: f64 = 2e-3;

pub struct Cumulants {
    n: f64,
    variance: Estimate,
    skewness: Estimate,
    kurtosis: Estimate,
}

impl Cumulants {
    /// None where the runs do not show them, or f is far from normal.
    pub fn of(summary: &Summary) -> Option<Self> {
        let tally = &summary.simulated.as_ref()?.tails()?.tally;
        let ((_, second, fourth), third) = (tally.moments(), tally.third_moment());
        let (skewness, kurtosis) = (third / second.powf(1.5), fourth / (second * second) - 3.0);
        // The errors of normal data, raised for the higher cumulants that these two suggest.
        let excess = kurtosis.abs().max(1.5 * skewness * skewness);
        let error = |of_normal: f64, growth: f64| (of_normal * (1.0 + growth * excess) / tally.runs).sqrt();
        (skewness.abs() < MOST_SKEWED && excess < 2.0).then_some(Self {
            n: summary.n(),
            variance: summary.variance()?,
            skewness: Estimate { value: skewness, se: error(6.0, 3.0) },
            kurtosis: Estimate { value: kurtosis, se: error(24.0, 10.0) },
        })
    }
}

/// y = a + b/n by weighted least squares. Where the points scatter more than their errors allow, so do a and b.
pub(super) struct Line {
    mean_x: f64,
    level: Estimate,
    slope: Estimate,
}

impl Line {
    pub fn through(points: &[(f64, Estimate)]) -> Self {
        let sum = |term: &dyn Fn(f64, f64) -> f64| {
            points.iter().map(|(n, y)| term(1.0 / n, y.value) / (y.se * y.se)).sum::<f64>()
        };
        let weight = sum(&|_, _| 1.0);
        let (mean_x, level) = (sum(&|x, _| x) / weight, sum(&|_, y| y) / weight);
        let spread = sum(&|x, _| (x - mean_x).powi(2));
        let slope = sum(&|x, y| (x - mean_x) * y) / spread;
        let scatter = sum(&|x, y| (y - level - slope * (x - mean_x)).powi(2)) / (points.len() - 2) as f64;
        let error = |information: f64| (scatter.max(1.0) / information).sqrt();
        Self {
            mean_x,
            level: Estimate { value: level, se: error(weight) },
            slope: Estimate { value: slope, se: error(spread) },
        }
    }

    pub fn at(&self, n: f64) -> Estimate {
        let x = 1.0 / n - self.mean_x;
        Estimate {
            value: self.level.value + self.slope.value * x,
            se: self.level.se.hypot(self.slope.se * x),
        }
    }
}

pub struct Fit {
    /// Each times the power of n that makes it level off.
    lines: [Line; 3],
    /// The smallest size that was fitted.
    pub least: u32,
}

fn times(estimate: Estimate, factor: f64) -> Estimate {
    Estimate { value: factor * estimate.value, se: factor * estimate.se }
}

impl Fit {
    /// From three or more ascending sizes, and perhaps the variance at a `large` one. None if nσ² does not level off.
    pub fn new(seen: &[Cumulants], large: Option<(f64, Estimate)>) -> Option<Self> {
        let of = |pick: fn(&Cumulants) -> Estimate, power: f64| -> Vec<_> {
            seen.iter().map(|at| (at.n, times(pick(at), at.n.powf(power)))).collect()
        };
        let mut variances = of(|at| at.variance, 1.0);
        variances.extend(large.map(|(n, variance)| (n, times(variance, n))));
        variances.iter_mut().for_each(|(_, y)| y.se = y.se.max(FINEST * y.value));
        let lines = [variances, of(|at| at.skewness, 0.5), of(|at| at.kurtosis, 1.0)]
            .map(|points| Line::through(&points));
        let levels =
            lines[0].slope.value.abs() / seen.last()?.n < UNSETTLED * lines[0].at(f64::INFINITY).value;
        levels.then_some(Self { lines, least: seen[0].n as u32 })
    }

    pub fn variance(&self, n: f64) -> Estimate {
        times(self.lines[0].at(n), 1.0 / n)
    }

    pub fn skewness(&self, n: f64) -> Estimate {
        times(self.lines[1].at(n), n.powf(-0.5))
    }

    pub fn kurtosis(&self, n: f64) -> Estimate {
        times(self.lines[2].at(n), 1.0 / n)
    }
}

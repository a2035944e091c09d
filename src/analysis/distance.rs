//! The Wasserstein distance from simulated values of f to the normal law.

use super::Summary;
use crate::numeric::Level;
use crate::numeric::special::{normal_cdf, normal_density, normal_quantile};
use crate::sim::Tally;

#[derive(Clone, Copy)]
pub struct Distance {
    pub value: f64,
    /// What as many perfectly normal values would give: the size of the measurement's error.
    pub floor: f64,
    /// How f − offset was standardised.
    pub mean: f64,
    pub sigma: f64,
}

impl Distance {
    /// None before there are runs, and where f has no variance or has not moved.
    pub fn of(summary: &Summary) -> Option<Self> {
        let (tally, variance) = (&summary.simulated.as_ref()?.tails()?.tally, summary.variance()?);
        let exact = summary.mean().filter(|mean| mean.se == 0.0 && variance.se == 0.0);
        let (mean, floor) = exact.map_or((tally.moments().0, 0.83), |mean| (mean.value, 1.29));
        let sigma = variance.value.sqrt();
        (sigma > summary.setup().rounding()).then(|| Self {
            value: to_normal(tally, mean, sigma),
            floor: floor / tally.runs.sqrt(),
            mean,
            sigma,
        })
    }
}

/// A point of the normal cdf Φ, with ∫Φ up to it.
#[derive(Clone, Copy)]
struct Knot {
    z: f64,
    cdf: f64,
    area: f64,
}

impl Knot {
    fn at(z: f64) -> Self {
        let cdf = normal_cdf(z).below;
        Self { z, cdf, area: z * cdf + normal_density(z) }
    }

    /// ∫|F − Φ| up to `end`, where F is flat at `level`.
    fn flat(self, end: Self, level: f64) -> f64 {
        let part = |a: Self, b: Self| (b.area - a.area - level * (b.z - a.z)).abs();
        if self.cdf < level && level < end.cdf {
            let crossing = Self::at(normal_quantile(Level::below(level)));
            part(self, crossing) + part(crossing, end)
        } else {
            part(self, end)
        }
    }
}

/// ∫|F − Φ| for the standardised runs. F is taken to be straight within each of the tally's fine bins.
pub fn to_normal(tally: &Tally, mean: f64, sigma: f64) -> f64 {
    let (mut previous, mut level, mut sum) = (None::<Knot>, 0.0, 0.0);
    for (least, most, weight) in tally.bins() {
        let start = Knot::at((least - mean) / sigma);
        let end = if most > least { Knot::at((most - mean) / sigma) } else { start };
        sum += previous.map_or(start.area, |previous| previous.flat(start, level));
        let next = level + weight / tally.runs;
        let (left, right) = (level - start.cdf, next - end.cdf);
        let crossed = if left * right < 0.0 { 2.0 * left * right / (left - right).abs() } else { 0.0 };
        sum += (end.z - start.z) * (left.abs() + right.abs() + crossed) / 2.0;
        (previous, level) = (Some(end), next);
    }
    sum + previous.map_or(0.0, |last| Knot::at(-last.z).area)
}

//! E f of an L-statistic: the quantile function, averaged with the weight that each level may expect.

use super::Weights;
use super::weights::ranks_below;
use crate::law::Law;
use crate::numeric::{Level, quadrature::tanh_sinh};

const MAX_TERMS: f64 = 2e7;

pub fn of(law: &Law, weights: &Weights, n: u32) -> Option<f64> {
    match law.atoms().len() {
        0 => Some(by_quadrature(law, weights, n)),
        atoms if law.is_discrete() && atoms as f64 * 9.0 * f64::from(n).sqrt() < MAX_TERMS => {
            Some(by_sum(law, weights, n))
        }
        _ => None,
    }
}

/// Each gap between atoms counts with the weight that is expected above it.
fn by_sum(law: &Law, weights: &Weights, n: u32) -> f64 {
    let (atoms, above) = (law.atoms(), weights.above(n));
    let weight_above = |x: f64| ranks_below(n, law.cdf(x)).expect(|below| above[below as usize]);
    atoms[0].x + atoms.windows(2).map(|pair| (pair[1].x - pair[0].x) * weight_above(pair[0].x)).sum::<f64>()
}

fn by_quadrature(law: &Law, weights: &Weights, n: u32) -> f64 {
    let size = f64::from(n);
    // A corner of the weights is blurred over a few binomial deviations.
    let blurred = weights.corners.iter().flat_map(|&rank| {
        let deviation = (rank * (size - rank) / size).max(0.0).sqrt() + 1.0;
        [-7.0, 0.0, 7.0].map(|steps| Level::below((rank + steps * deviation) / size))
    });
    let mut edges: Vec<Level> = law
        .kinks()
        .iter()
        .map(|&x| law.cdf(x))
        .chain(blurred)
        .filter(|level| level.nearer_tail() > 1e-9)
        .collect();
    edges.extend([Level::BOTTOM, Level::TOP]);
    edges.sort_unstable_by(|a, b| a.below.total_cmp(&b.below));
    let median = law.median();
    let terms = edges.windows(2).flat_map(|pair| tanh_sinh(pair[0], pair[1])).map(|(level, mass)| {
        let weight = size * mass * weights.expected(n, level);
        if weight == 0.0 { 0.0 } else { weight * (law.quantile(level) - median) }
    });
    median + terms.filter(|term| term.is_finite()).sum::<f64>()
}

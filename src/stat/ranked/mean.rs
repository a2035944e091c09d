//! E f of an L-statistic: the quantile function, averaged with the weight that each level may expect.

use super::Weights;
use super::weights::ranks_below;
use crate::law::Law;
use crate::numeric::{Level, quadrature::tanh_sinh};

const MAX_TERMS: f64 = 3e7;
/// Beside a density, each atom is a piece of the quadrature.
const MAX_ATOMS: usize = 200;
/// A heavy tail is cut at these levels. Past the last it is a pure power, which has a closed integral.
const FAR_LEVELS: [f64; 6] = [1e-5, 1e-10, 1e-15, 1e-20, 1e-25, 1e-30];

pub fn of(law: &Law, weights: &Weights, n: u32) -> Option<f64> {
    let atoms = law.atoms().len();
    if law.is_discrete() {
        (atoms as f64 * 14.0 * f64::from(n).sqrt() < MAX_TERMS).then(|| by_sum(law, weights, n))
    } else {
        (atoms <= MAX_ATOMS).then(|| by_quadrature(law, weights, n))
    }
}

/// The sums run outwards from here, so that an f far smaller than the law's median keeps its digits.
fn start(law: &Law, weights: &Weights, n: u32) -> f64 {
    law.quantile(Level::below(f64::from(weights.ranks.start + weights.ranks.end) / f64::from(2 * n)))
}

/// Each gap between atoms counts with the weight that is expected on its side away from the start.
fn by_sum(law: &Law, weights: &Weights, n: u32) -> f64 {
    let (above, start) = (weights.above(n), start(law, weights, n));
    let outer_weight = |x: f64| {
        let all = if x < start { above[0] } else { 0.0 };
        ranks_below(n, law.cdf(x), 1e-40).expect(|below| above[below as usize] - all)
    };
    start + law.atoms().windows(2).map(|pair| (pair[1].x - pair[0].x) * outer_weight(pair[0].x)).sum::<f64>()
}

fn by_quadrature(law: &Law, weights: &Weights, n: u32) -> f64 {
    let (size, start) = (f64::from(n), start(law, weights, n));
    let height = |level: Level| {
        let weight = size * weights.expected(n, level);
        if weight == 0.0 { 0.0 } else { weight * (law.quantile(level) - start) }
    };
    // A corner of the weights is blurred over a few binomial deviations.
    let blurred = weights.corners.iter().flat_map(|&rank| {
        let deviation = (rank * (size - rank) / size).max(0.0).sqrt() + 1.0;
        [-7.0, 0.0, 7.0].map(|steps| Level::below((rank + steps * deviation) / size))
    });
    let jumps = law.atoms().iter().flat_map(|atom| [atom.x.next_down(), atom.x]);
    let mut edges: Vec<Level> =
        law.kinks().into_iter().chain(jumps).map(|x| law.cdf(x)).chain(blurred).collect();
    edges.retain(|level| level.nearer_tail() > FAR_LEVELS[5]);

    let (indices, mut past) = (law.tail_indices(), 0.0);
    for (upper, index, ignored) in
        [(false, indices.0, weights.ranks.start), (true, indices.1, n - weights.ranks.end)]
    {
        if index.is_finite() {
            edges.extend(FAR_LEVELS.map(|tail| Level::tail(tail, upper)));
            // The weight falls as the level to the power of the ranks ignored, and x grows as its −1/index.
            let last = Level::tail(FAR_LEVELS[5], upper);
            past += height(last) * FAR_LEVELS[5] / (f64::from(ignored + 1) - 1.0 / index);
        } else {
            edges.push(Level::tail(0.0, upper));
        }
    }
    edges.sort_unstable_by(Level::order);
    let nodes =
        edges.windows(2).filter(|pair| pair[0] != pair[1]).flat_map(|pair| tanh_sinh(pair[0], pair[1]));
    start
        + past
        + nodes.map(|(level, mass)| mass * height(level)).filter(|term| term.is_finite()).sum::<f64>()
}

use super::Tilted;
use crate::numeric::{Level, quadrature::tanh_sinh};

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub x: f64,
    pub mass: f64,
}

/// A distribution in standard position. Five methods are enough; the rest add what else is known.
pub trait StandardLaw {
    fn support(&self) -> (f64, f64);

    /// P(Z ≤ z) and P(Z > z), each accurate in its own tail, for z inside the support.
    fn cdf(&self, z: f64) -> Level;

    fn quantile(&self, level: Level) -> f64;

    /// The quantile of a discrete shape again, for a sampler that will ask very often.
    fn draw(&self, level: Level) -> f64 {
        self.quantile(level)
    }

    /// Asked only where it exists, or for the centre of a symmetric shape.
    fn mean(&self) -> f64;

    /// Asked only where it exists.
    fn variance(&self) -> f64;

    /// The third and fourth central moments, where quadrature would not do.
    fn higher_moments(&self) -> Option<[f64; 2]> {
        None
    }

    /// Moments of the lower and of the upper tail exist below these orders.
    fn tail_indices(&self) -> (f64, f64) {
        (f64::INFINITY, f64::INFINITY)
    }

    /// The ends of the interval on which the MGF is finite. By default an unbounded side has none.
    fn mgf_domain(&self) -> (f64, f64) {
        let (lo, hi) = self.support();
        (
            if lo.is_finite() { f64::NEG_INFINITY } else { 0.0 },
            if hi.is_finite() { f64::INFINITY } else { 0.0 },
        )
    }

    /// The law tilted by λ, where quadrature would not do.
    fn tilted(&self, _lambda: f64) -> Option<Tilted> {
        None
    }

    /// The limit of 2ψ(λ)/λ² as |λ| grows, if it is finite.
    fn far_proxy(&self) -> Option<f64> {
        let (lo, hi) = self.support();
        (hi - lo).is_finite().then_some(0.0)
    }

    /// The cdf of the mean of n draws.
    fn cdf_of_mean(&self, _n: f64, _z: f64) -> Option<Level> {
        None
    }

    /// Where the density is not smooth, or changes its scale.
    fn kinks(&self) -> Vec<f64> {
        Vec::new()
    }

    fn atoms(&self) -> &[Node] {
        &[]
    }

    /// A quadrature rule for the mass outside the atoms, split at `cuts`, where `by_quantile` would not do.
    fn density_nodes(&self, _cuts: &[f64]) -> Option<Vec<Node>> {
        None
    }

    fn is_discrete(&self) -> bool {
        false
    }

    fn is_symmetric(&self) -> bool {
        false
    }

    fn is_uniform(&self) -> bool {
        false
    }

    fn is_normal(&self) -> bool {
        false
    }
}

/// Integrates over the level, so that neither a narrow nor a heavy density needs special care.
pub(super) fn by_quantile(law: &dyn StandardLaw, cuts: &[f64]) -> Vec<Node> {
    let (lo, hi) = law.support();
    let mut cuts: Vec<f64> = law.kinks().iter().chain(cuts).copied().filter(|&z| z > lo && z < hi).collect();
    cuts.sort_unstable_by(f64::total_cmp);
    let inner = cuts.iter().map(|&z| law.cdf(z)).filter(|level| level.nearer_tail() > 1e-100);
    let edges: Vec<Level> = [Level::BOTTOM].into_iter().chain(inner).chain([Level::TOP]).collect();
    let pieces = edges.windows(2).filter(|pair| pair[0].mass_to(pair[1]) > 0.0);
    let rule: Vec<(Level, f64)> = pieces.flat_map(|pair| tanh_sinh(pair[0], pair[1])).collect();
    let mut nodes: Vec<Node> =
        rule.iter().map(|&(level, mass)| Node { x: law.quantile(level).clamp(lo, hi), mass }).collect();

    // Where the mean barely exists, the tail past the last node still holds a part of it.
    let (lower, upper) = law.tail_indices();
    for (index, end) in [(lower, 0), (upper, rule.len() - 1)] {
        if index > 1.0 && index < 2.0 {
            let (tail, mass) = (rule[end].0.nearer_tail(), rule[end].1);
            let rest = tail * (-0.5 * (1.0 - 1.0 / index) * mass / tail).exp();
            nodes.push(Node { x: nodes[end].x * index / (index - 1.0), mass: rest });
        }
    }
    nodes.retain(|node| node.x.is_finite());
    nodes
}

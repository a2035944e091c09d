//! A list of point masses that is tilted many times.

use crate::law::{Node, Tilted};
use crate::numeric::lanes::{LANES, Real, f64x4};
use serde::{Deserialize, Serialize};

/// Weights under e⁻⁶⁰⁰ of the largest count as none.
const FAINTEST: f64 = -600.0;

/// Values and the logarithms of their masses, four at a time.
#[derive(Serialize, Deserialize)]
pub struct Masses(Vec<[[f64; LANES]; 2]>);

pub fn mean(nodes: &[Node]) -> f64 {
    let total: f64 = nodes.iter().map(|node| node.mass).sum();
    nodes.iter().map(|node| node.mass / total * node.x).sum()
}

impl Masses {
    /// Normalised, and measured from `centre`.
    pub fn new(nodes: &[Node], centre: f64) -> Self {
        let total: f64 = nodes.iter().map(|node| node.mass).sum();
        let four = |nodes: &[Node]| {
            let node = |i: usize| nodes.get(i).copied().unwrap_or(Node { x: centre, mass: 0.0 });
            [
                std::array::from_fn(|i| node(i).x - centre),
                std::array::from_fn(|i| (node(i).mass / total).ln()),
            ]
        };
        Self(nodes.chunks(LANES).map(four).collect())
    }

    /// ψ errs upwards by more than its rounding.
    pub fn tilted(&self, lambda: f64) -> Tilted {
        let terms = || {
            self.0.iter().map(move |&[x, ln_mass]| {
                (f64x4::from_array(x), f64x4::from_array(ln_mass) + lambda * f64x4::from_array(x))
            })
        };
        let top = terms().fold(f64x4::splat(f64::MIN), |top, (_, term)| top.fast_max(term)).largest();
        let [mut total, mut first, mut second] = [f64x4::ZERO; 3];
        for (x, term) in terms() {
            let weight = Real::exp(term - top) & (term - top).simd_gt(f64x4::splat(FAINTEST));
            (total, first, second) = (total + weight, first + weight * x, second + weight * x * x);
        }
        let total = total.reduce_add();
        let shift = first.reduce_add() / total;
        Tilted {
            psi: top + total.ln() + 4e-15 * (1.0 + top.abs()),
            shift,
            variance: (second.reduce_add() / total - shift * shift).max(0.0),
        }
    }
}

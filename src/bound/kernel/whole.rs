//! The log-MGF of a kernel of several arguments.

use super::masses::{self, Masses};
use super::pairs::Pairs;
use crate::law::{Node, Tilted, thinned};
use crate::numeric::root;
use crate::setup::Setup;
use crate::stat::{Shape, Term};
use serde::{Deserialize, Serialize};

/// A rule that may miss the kernel's extremes is tilted by at most so many inverse standard deviations.
const MILDEST_TILT: f64 = 3.0;

/// The MGF of the kernel is finite up to this λ on the side `sign`.
pub fn mgf_limit(setup: &Setup, term: &Term, sign: f64) -> f64 {
    let (lo, hi) = setup.law.mgf_domain();
    match term.shape {
        Shape::Largest if sign > 0.0 => hi,
        Shape::Largest => -lo * f64::from(term.order),
        Shape::Range if sign > 0.0 => hi.min(-lo),
        Shape::HalfSquare if sign > 0.0 => setup.law.far_proxy().map_or(0.0, |proxy| 0.5 / proxy),
        _ => f64::INFINITY,
    }
}

/// The limit of 2ψ(λ)/λ² as λ grows, where it is finite.
fn far_proxy(setup: &Setup, term: &Term) -> Option<f64> {
    let of_law = setup.law.far_proxy();
    match term.shape {
        Shape::Largest => of_law,
        Shape::Range => of_law.map(|proxy| 2.0 * proxy),
        Shape::HalfSquare => of_law.filter(|&proxy| proxy == 0.0),
        Shape::TwoValued | Shape::Bounded(_) => Some(0.0),
    }
}

/// The kernel's largest value. Its least is that of f.
fn largest(setup: &Setup, term: &Term) -> f64 {
    let (lo, hi) = setup.law.support();
    match term.shape {
        Shape::Range => hi - lo,
        Shape::HalfSquare => 0.5 * (hi - lo).powi(2),
        _ => setup.structure.range.1,
    }
}

pub fn is_subgaussian(setup: &Setup, term: &Term) -> bool {
    far_proxy(setup, term).is_some()
}

#[derive(Serialize, Deserialize)]
pub struct KernelLaw {
    /// About their own mean.
    masses: Masses,
    /// That mean less E h.
    excess: f64,
    /// How far h can lie below E h, and above it.
    rooms: [f64; 2],
    /// A length typical of h − E h. It is never zero.
    pub deviation: f64,
    /// No larger λ can be trusted.
    pub steepest: f64,
    /// τ*², where it is finite.
    pub proxy: Option<f64>,
}

impl KernelLaw {
    /// None for a mean, whose law says it all.
    pub(super) fn new(setup: &Setup, term: &Term, mean: f64) -> Option<Self> {
        let (law, (lo, hi)) = (&setup.law, setup.structure.range);
        let of_pairs = || {
            let cells = law.cells();
            let mut pairs = Pairs::new(term, &cells, mean, 32.0);
            cells.iter().for_each(|cell| pairs.add(cell));
            pairs.nodes()
        };
        let (mut nodes, is_rough) = match term.shape {
            _ if term.is_observation() => return None,
            Shape::Largest => {
                let all = law.of_maximum(term.order);
                let kept = if law.is_discrete() { thinned(&all) } else { all.to_vec() };
                let is_rough = kept.len() < all.len();
                (kept, is_rough)
            }
            Shape::TwoValued => {
                (vec![Node { x: lo, mass: hi - mean }, Node { x: hi, mass: mean - lo }], false)
            }
            Shape::Bounded(_) => (of_pairs(), !law.has_exact_cells()),
            Shape::Range | Shape::HalfSquare => (of_pairs(), law.has_grouped_cells()),
        };
        nodes.retain(|node| node.mass > 0.0);
        let own_mean = masses::mean(&nodes);
        let masses = Masses::new(&nodes, own_mean);
        let variance = masses.tilted(0.0).variance;
        let distances: Vec<Node> =
            nodes.iter().map(|node| Node { x: (node.x - own_mean).abs(), ..*node }).collect();
        // Where the variance is made by the far tail alone, it says nothing of the bulk.
        let deviation =
            Some(variance.sqrt().min(1e3 * masses::mean(&distances))).filter(|&length| length > 0.0);
        let far = distances.iter().map(|node| node.x).fold(0.0, f64::max);
        Some(Self {
            proxy: far_proxy(setup, term).map(|limit| limit.max(optimal_proxy(&masses, variance, far))),
            masses,
            excess: own_mean - mean,
            rooms: [mean - lo, largest(setup, term) - mean].map(|room| room.max(0.0)),
            deviation: deviation.unwrap_or(1.0),
            steepest: if is_rough { MILDEST_TILT / variance.sqrt() } else { f64::INFINITY },
        })
    }

    pub fn room(&self, sign: f64) -> f64 {
        self.rooms[usize::from(sign > 0.0)]
    }

    /// Of h − E h. Where the rule's mean is not quite E h, the deviation is measured from the less favourable.
    pub fn tilted(&self, lambda: f64) -> Tilted {
        let (own, excess) =
            (self.masses.tilted(lambda), if lambda * self.excess > 0.0 { self.excess } else { 0.0 });
        Tilted { psi: own.psi + lambda * excess, shift: own.shift + excess, ..own }
    }
}

/// sup 2ψ(λ)/λ² of masses that lie within `far` of their mean.
fn optimal_proxy(masses: &Masses, variance: f64, far: f64) -> f64 {
    if variance == 0.0 {
        return 0.0;
    }
    // Under the first λ rounding would show, and the ratio is all but the variance; past the last it is less.
    let (from, to) = ((1e-2 / far).ln(), (2.0 * far / variance).min(1e9 / far).ln());
    let side = |sign: f64| {
        root::peak(|y| 2.0 * masses.tilted(sign * y.exp()).psi / (2.0 * y).exp(), from, to + 0.5, 0.2)
    };
    variance.max(side(1.0)).max(side(-1.0))
}

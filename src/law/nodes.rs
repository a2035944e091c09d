//! Expectations as weighted sums over nodes.

use super::Law;
use super::standard::{Node, by_quantile};
use crate::numeric::Level;
use std::rc::Rc;

/// The quadrature follows a tail at least this far.
const LAST_LEVEL: f64 = 1e-118;

/// Sorts the nodes and joins those at one place.
pub(super) fn merge(nodes: &mut Vec<Node>) {
    nodes.sort_unstable_by(|a, b| a.x.total_cmp(&b.x));
    nodes.dedup_by(|next, kept| {
        kept.mass += if next.x == kept.x { next.mass } else { 0.0 };
        next.x == kept.x
    });
}

/// Two nodes with the mass and the first three moments of a group of distinct atoms.
pub(super) fn same_moments(group: &[Node]) -> [Node; 2] {
    let mass: f64 = group.iter().map(|node| node.mass).sum();
    let moment = |about: f64, order| {
        group.iter().map(|node| node.mass * (node.x - about).powi(order)).sum::<f64>() / mass
    };
    let mean = moment(0.0, 1);
    let variance = moment(mean, 2);
    let lean = moment(mean, 3) / (2.0 * variance);
    let half = (lean * lean + variance).sqrt();
    [-half, half].map(|step| Node { x: mean + lean + step, mass: mass * (0.5 - 0.5 * lean / step) })
}

/// Replaces many atoms by a few nodes with the same ends and, cell by cell, the same three moments.
pub fn thinned(atoms: &[Node]) -> Vec<Node> {
    const CELLS: usize = 400;
    if atoms.len() <= 2 * CELLS {
        return atoms.to_vec();
    }
    let (first, last) = (atoms[0], atoms[atoms.len() - 1]);
    let cell = |node: &Node| ((node.x - first.x) / (last.x - first.x) * CELLS as f64) as usize;
    let pairs = atoms[1..atoms.len() - 1]
        .chunk_by(|a, b| cell(a) == cell(b))
        .flat_map(|group| if group.len() <= 2 { group.to_vec() } else { same_moments(group).to_vec() });
    [first].into_iter().chain(pairs).chain([last]).collect()
}

pub struct SmoothRule(pub Vec<Node>);

impl Law {
    pub fn density_nodes(&self, cuts: &[f64]) -> Vec<Node> {
        let cuts: Vec<f64> = cuts.iter().map(|x| x / self.scale).collect();
        self.standard
            .density_nodes(&cuts)
            .unwrap_or_else(|| by_quantile(&*self.standard, &cuts))
            .iter()
            .map(|node| Node { x: node.x * self.scale, ..*node })
            .collect()
    }

    /// Ascending nodes, every atom among them, for integrands that are smooth between the `cuts`.
    pub fn nodes(&self, cuts: &[f64]) -> Vec<Node> {
        let mut nodes = self.density_nodes(cuts);
        nodes.extend_from_slice(self.atoms());
        merge(&mut nodes);
        nodes
    }

    /// A rule of bounded size for integrands that are smooth everywhere.
    pub fn smooth_rule(&self) -> Rc<SmoothRule> {
        self.derived(|| SmoothRule([self.density_nodes(&[]), thinned(self.atoms())].concat()))
    }

    /// E|X − μ|³, where it exists.
    pub fn absolute_third_moment(&self) -> Option<f64> {
        struct Third(f64);
        let mean = self.mean().filter(|_| self.tail_index() > 3.0)?;
        let sum = || {
            let (nodes, cube) = (self.density_nodes(&[mean]), |x: f64| (x - mean).abs().powi(3));
            let listed: f64 = nodes.iter().chain(self.atoms()).map(|node| node.mass * cube(node.x)).sum();
            // Where it barely exists, the tail past the last node still holds a part of it.
            let past = |index: f64, upper: bool| {
                let x = self.quantile(Level::tail(LAST_LEVEL, upper));
                if index.is_finite() { LAST_LEVEL * cube(x) * index / (index - 3.0) } else { 0.0 }
            };
            Third(listed + past(self.tail_indices().0, false) + past(self.tail_indices().1, true))
        };
        Some(self.derived(sum).0)
    }

    /// E g(X) for a smooth g.
    pub fn expect(&self, g: impl Fn(f64) -> f64) -> f64 {
        self.smooth_rule().0.iter().map(|node| node.mass * g(node.x)).sum()
    }
}

//! The law of the largest of several draws.

use super::{Law, Node};
use crate::numeric::Level;
use std::cell::OnceCell;
use std::rc::Rc;

/// A maximum is of at most so many draws.
pub const MOST_DRAWS: u32 = 10;

#[derive(Default)]
struct Maxima([OnceCell<Rc<[Node]>>; MOST_DRAWS as usize]);

impl Law {
    /// A rule for expectations of smooth functions of the largest of so many draws.
    pub fn of_maximum(&self, draws: u32) -> Rc<[Node]> {
        // (Fᵐ − Gᵐ)/(F − G), without the subtraction.
        let factor = |upto: Level, before: Level| {
            (0..draws as i32)
                .map(|k| upto.below.powi(k) * before.below.powi(draws as i32 - 1 - k))
                .sum::<f64>()
        };
        let reweighted = |node: &Node| Node {
            mass: node.mass * factor(self.cdf(node.x), self.cdf(node.x.next_down())),
            ..*node
        };
        let rule = || {
            let cuts: Vec<f64> =
                self.atoms().iter().map(|atom| atom.x).filter(|_| self.atoms().len() <= 100).collect();
            let nodes: Vec<Node> = self.nodes(&cuts).iter().map(reweighted).collect();
            let total: f64 = nodes.iter().map(|node| node.mass).sum();
            nodes.iter().map(|node| Node { mass: node.mass / total, ..*node }).collect()
        };
        self.derived(Maxima::default).0[draws as usize - 1].get_or_init(rule).clone()
    }
}

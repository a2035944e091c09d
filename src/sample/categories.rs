//! The finitely many observations that a statistic can tell apart, where there are only so many.

use super::{Companion, Observation, Order, Reads};
use crate::law::{Law, Node};
use crate::numeric::Level;

const MOST: usize = 20_000;

pub struct Categories {
    /// Ascending in x.
    pub points: Vec<Observation>,
    pub masses: Vec<f64>,
}

impl Categories {
    /// No simulation, plain or tilted, would ever draw a category rarer than this.
    pub const RAREST: f64 = 1e-30;

    pub fn of(law: &Law, reads: &Reads) -> Option<Self> {
        let atoms = if reads.order == Order::AsDrawn || matches!(reads.companion, Companion::Partner { .. }) {
            return None;
        } else if !reads.cuts.is_empty() {
            between_cuts(law, &reads.cuts)
        } else if law.is_discrete() && law.atoms().len() <= 2 * MOST {
            law.atoms().to_vec()
        } else {
            return None;
        };
        let labelled = atoms.iter().flat_map(|atom| {
            reads
                .companion
                .flips()
                .map(|(flipped, chance)| (reads.companion.labelled(atom.x, flipped), atom.mass * chance))
        });
        let (points, masses): (Vec<Observation>, _) =
            labelled.filter(|&(_, mass)| mass > Self::RAREST).unzip();
        (points.len() <= MOST).then_some(Self { points, masses })
    }

    /// Turns the counts into points, in the `room` given.
    #[inline]
    pub fn collect<'a>(
        points: &[Observation],
        counts: &[u32],
        room: &'a mut Vec<Observation>,
    ) -> &'a mut [Observation] {
        room.resize(points.len(), Observation::at(0.0));
        let mut seen = 0;
        // Which counts are zero cannot be predicted, so those are written too, and then overwritten.
        for (point, &count) in points.iter().zip(counts) {
            room[seen] = Observation { count, ..*point };
            seen += usize::from(count > 0);
        }
        &mut room[..seen]
    }
}

/// The middle of each interval (cut, next cut], with the interval's mass.
fn between_cuts(law: &Law, cuts: &[f64]) -> Vec<Node> {
    let (lo, hi) = law.support();
    let edges: Vec<(f64, Level)> =
        [(lo, Level::BOTTOM)].into_iter().chain(cuts.iter().chain([&hi]).map(|&x| (x, law.cdf(x)))).collect();
    edges
        .windows(2)
        .map(|pair| Node { x: 0.5 * (pair[0].0 + pair[1].0), mass: pair[0].1.mass_to(pair[1].1) })
        .collect()
}

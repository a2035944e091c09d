//! The weight of each rank, counted from 0.

use super::blocks::{self, Block};
use crate::numeric::{Level, binomial::Window};
use std::cell::OnceCell;
use std::ops::Range;

/// Rounding must not give a rank this little weight: on heavy tails that would cost f its moments.
const SLIVER: f64 = 1e-9;

pub struct Weights {
    /// The ranks outside have no weight.
    pub ranks: Range<u32>,
    /// The ranks at which the weights jump or bend.
    pub corners: Vec<f64>,
    /// Whether they are straight between the corners.
    is_straight: bool,
    weight: Box<dyn Fn(u32) -> f64>,
    above: OnceCell<Vec<f64>>,
    blocks: OnceCell<Vec<Block>>,
}

impl Weights {
    pub fn new(ranks: Range<u32>, corners: Vec<f64>, weight: impl Fn(u32) -> f64 + 'static) -> Self {
        Self {
            ranks,
            corners,
            is_straight: true,
            weight: Box::new(weight),
            above: OnceCell::new(),
            blocks: OnceCell::new(),
        }
    }

    /// Weights that rise along a smooth curve.
    pub fn curved(ranks: Range<u32>, weight: impl Fn(u32) -> f64 + 'static) -> Self {
        Self { is_straight: false, ..Self::new(ranks, Vec::new(), weight) }
    }

    /// Rank i gets the share of the profile's area over [i/n, (i + 1)/n].
    pub fn from_profile(n: u32, profile: &[(f64, f64)]) -> Self {
        let snapped = |rank: f64| if (rank - rank.round()).abs() < SLIVER { rank.round() } else { rank };
        let profile: Vec<(f64, f64)> =
            profile.iter().map(|&(u, height)| (snapped(u * f64::from(n)), height)).collect();
        let corners: Vec<f64> = profile.iter().map(|corner| corner.0).collect();
        let area = move |from: f64, to: f64| -> f64 {
            let under = |pair: &[(f64, f64)]| {
                let ((a, left), (b, right)) = (pair[0], pair[1]);
                let (from, to) = (from.max(a), to.min(b));
                if to > from {
                    (to - from) * (left + (right - left) * (0.5 * (from + to) - a) / (b - a))
                } else {
                    0.0
                }
            };
            profile.windows(2).map(under).sum()
        };
        let total = area(0.0, f64::from(n));
        let ranks = corners[0] as u32..n.min(corners[corners.len() - 1].ceil() as u32);
        Self::new(ranks, corners, move |rank| area(f64::from(rank), f64::from(rank + 1)) / total)
    }

    pub fn at(&self, rank: u32) -> f64 {
        if self.ranks.contains(&rank) { (self.weight)(rank) } else { 0.0 }
    }

    /// For j = 0…n, the sum of the weights from rank j up.
    pub fn above(&self, n: u32) -> &[f64] {
        self.above.get_or_init(|| {
            let (mut sums, mut lost) = (vec![0.0; n as usize + 1], 0.0);
            for rank in (0..n as usize).rev() {
                // Kahan's summation: a million weights must still add up to 1.
                let weight = self.at(rank as u32) - lost;
                sums[rank] = sums[rank + 1] + weight;
                lost = (sums[rank] - sums[rank + 1]) - weight;
            }
            sums
        })
    }

    pub fn blocks(&self) -> &[Block] {
        self.blocks.get_or_init(|| blocks::of(&self.ranks, &self.corners, &self.weight))
    }

    pub fn has_negative(&self) -> bool {
        self.blocks().iter().any(|block| block.ends.0.min(block.ends.1) < 0.0)
    }

    pub fn is_flat(&self) -> bool {
        let first = self.at(self.ranks.start);
        self.ranks.clone().all(|rank| (self.at(rank) - first).abs() <= 1e-14 * first)
    }

    pub fn is_symmetric(&self, n: u32) -> bool {
        let mirrored = self.corners.iter().zip(self.corners.iter().rev());
        self.is_straight && mirrored.map(|(a, b)| a + b - f64::from(n)).all(|gap| gap.abs() < SLIVER)
    }

    /// The mean weight of an observation, when each of the n − 1 others lies below it with this probability.
    pub fn expected(&self, n: u32, others: Level) -> f64 {
        self.on_a_line(n, others, 11.0)
            .filter(|_| self.is_straight && !is_near_an_end(n - 1, others))
            .unwrap_or_else(|| self.averaged(n, &ranks_below(n - 1, others, 1e-25)))
    }

    /// So many deviations from every corner the weights are a straight line, whose average is its value
    /// at the mean rank.
    fn on_a_line(&self, n: u32, others: Level, deviations: f64) -> Option<f64> {
        let rank = f64::from(n - 1) * others.below;
        let reach =
            deviations * (f64::from(n) * others.below * others.above).sqrt() + deviations.powi(2) / 3.0;
        self.corners.iter().all(|corner| (corner - rank).abs() > reach).then(|| {
            let low = (rank as u32).min(n - 1);
            self.at(low) + rank.fract() * (self.at((low + 1).min(n - 1)) - self.at(low))
        })
    }

    /// The mean weight in samples whose f is rare. Where few ranks carry the weight, fixing f all but fixes
    /// them, so an observation's rank is less uncertain than it is a priori.
    pub fn expected_given_f(&self, n: u32, others: Level) -> f64 {
        if let Some(weight) = self.on_a_line(n, others, 5.0) {
            return weight;
        }
        let sharpness = (8.0 * f64::from(n) / (self.ranks.len() as f64).powi(2)).clamp(1.0, 16.0) as i32;
        let (trials, odds) = (f64::from(n - 1), others.below / others.above);
        let mode = ((f64::from(n) * others.below) as u32).min(n - 1);
        self.averaged(
            n,
            &Window::around(mode, n - 1, 1e-9, |k| (odds * (trials - k) / (k + 1.0)).powi(sharpness)),
        )
    }

    fn averaged(&self, n: u32, ranks: &Window) -> f64 {
        let above = self.above(n);
        ranks.expect(|rank| above[rank as usize] - above[rank as usize + 1])
    }
}

/// Near the ends even very rare ranks count, as a heavy tail multiplies them by very large values.
fn is_near_an_end(trials: u32, level: Level) -> bool {
    f64::from(trials) * level.nearer_tail() < 3.0
}

pub(super) fn ranks_below(trials: u32, level: Level, rarest: f64) -> Window {
    Window::binomial(trials, level, if is_near_an_end(trials, level) { 1e-300 } else { rarest })
}

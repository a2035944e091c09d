//! How f moves as observations cross a gap of the law, one after another.
//!
//! With the rest of the sample at the median, f depends only on how many have crossed, and that count has
//! a known law. So this sees, without any run, the rare samples in which f jumps: one outlier more than is
//! trimmed, or a median that changes sides. An L-statistic is exactly the sum of these moves over all
//! stretches of the line; for other statistics they are a sketch.

use super::Setup;
use super::two_point::of_two;
use crate::law::Gap;
use crate::numeric::binomial::Window;
use crate::sample::{Companion, Observation};

/// A stretch in which more observations than this are expected is no gap.
const CROWDED: f64 = 16.0;
/// Counts rarer than this are left out, less so for a gap that is wider than the law's spread.
const RAREST: f64 = 1e-30;
/// More counts than this are first checked, at five of them, for lying on a line.
const MANY_COUNTS: usize = 256;
/// They do if they bend by under this share of their rise.
const STRAIGHT: f64 = 0.01;

pub struct Crossing {
    /// None where what the observations cross is not a gap but a flip of their label.
    pub gap: Option<Gap>,
    /// The chance that one observation crosses.
    pub chance: f64,
    pub counts: Window,
    /// At each of the counts: f with so many at the far end, less f with them at the near end.
    pub moves: Vec<f64>,
}

impl Crossing {
    /// How many observations are expected inside the gap. They split any jump between them.
    pub fn crowd(&self, n: u32) -> f64 {
        self.gap.map_or(0.0, |gap| f64::from(n) * gap.inside)
    }
}

impl Setup {
    pub fn crossings(&self) -> &[Crossing] {
        self.crossings.get_or_init(|| {
            let companion = self.stat.reads().companion;
            if !self.is_symmetric() || matches!(companion, Companion::Partner { .. }) {
                return Vec::new();
            }
            let (gaps, at) = (self.law.gaps(), |x: f64| companion.labelled(x, false));
            let rest = at(gaps.median);
            let open = gaps.all.iter().filter(|gap| f64::from(self.n) * gap.inside <= CROWDED);
            let over_gaps = open.filter_map(|gap| {
                let rarest = RAREST * (gaps.spread / gap.width()).powi(2).clamp(1e-200, 1.0);
                self.crossing(Some(*gap), gap.beyond, [rest, at(gap.near), at(gap.far)], rarest)
            });
            let flips = companion.flips().filter(|&(flipped, chance)| flipped && chance < 1.0);
            let flips = flips.filter_map(|(_, chance)| {
                self.crossing(None, chance, [rest, rest, companion.labelled(gaps.median, true)], RAREST)
            });
            over_gaps.chain(flips).collect()
        })
    }

    /// None where f stays still, or moves evenly over many counts.
    fn crossing(
        &self,
        gap: Option<Gap>,
        chance: f64,
        points: [Observation; 3],
        rarest: f64,
    ) -> Option<Crossing> {
        let ([rest, near, far], counts) = (points, self.process.counts(self.n, chance, rarest));
        let with = |other: Observation, count: u32| of_two(&*self.stat, self.n, rest, other, count);
        let moved = |count: u32| with(far, count) - with(near, count);
        if counts.masses.len() > MANY_COUNTS {
            let stride = (counts.masses.len() as u32 - 1) / 4;
            let five = [0, 1, 2, 3, 4].map(|k| moved(counts.first + k * stride));
            let bend = |three: &[f64]| (three[0] - 2.0 * three[1] + three[2]).abs();
            if five.windows(3).all(|three| bend(three) <= STRAIGHT * (five[4] - five[0]).abs()) {
                return None;
            }
        }
        let moves: Vec<f64> = counts.iter().map(|(count, _)| moved(count)).collect();
        moves.iter().any(|&other| other != moves[0]).then_some(Crossing { gap, chance, counts, moves })
    }
}

//! Order statistics in four lanes, without sorting: the exponential spacings of Devroye (1986), chapter V.
//!
//! Partial sums of n + 1 exponentials, over their total, are uniform order statistics, and the quantile
//! function keeps their order. Ranks that nobody reads are one gamma draw. The lower half is summed from
//! the bottom and the upper half from the top, so that both tails keep their digits.

use super::LaneLaw;
use crate::law::Law;
use crate::numeric::lanes::{BLOCK, Block, f32x4, f64x4, minus_ln, narrow, widen};
use crate::numeric::random::{LaneRandom, Random};
use rand_distr::{Distribution, Gamma};
use std::array::from_fn;
use std::ops::Range;
use std::rc::Rc;

pub(super) struct Spacings<'a> {
    law: &'a Law,
    lanes: Rc<LaneLaw>,
    /// The spacings outside the lowest and the highest rank.
    ends: [End; 2],
    /// How many of the ranks belong to the lower half.
    split: usize,
    values: Vec<f32x4>,
    levels: Block,
    /// What precedes each block in its half.
    bases: Vec<f64x4>,
}

/// The sum of some exponentials.
struct End(u32, Gamma<f64>);

impl End {
    #[inline(always)]
    fn draw(&self, random: &mut Random) -> f64x4 {
        /// Single precision is too coarse for a spacing below this, which places a very extreme value.
        const TINY: f32 = 1e-3;
        if self.0 > 24 {
            return f64x4::from_array(from_fn(|_| self.1.sample(&mut random.scalar)));
        }
        let sums = (0..self.0).fold(f32x4::ZERO, |sum, _| sum + random.lanes.exponential());
        if self.0 == 1 && sums.simd_lt(f32x4::splat(TINY)).any() {
            let again =
                |sum: f64| if sum < f64::from(TINY) { random.exponential() % f64::from(TINY) } else { sum };
            return f64x4::from_array(widen(sums).to_array().map(again));
        }
        widen(sums)
    }
}

impl<'a> Spacings<'a> {
    /// Nanoseconds for one replication.
    pub fn cost(law: &Law, ranks: usize) -> f64 {
        25.0 + (0.9 + LaneLaw::of(law).cost) * ranks as f64
    }

    /// Draws the `ranks`, counted from 0, of samples of `n` ≥ 2.
    pub fn new(law: &'a Law, n: u32, ranks: Range<u32>) -> Self {
        let outside = |skipped: u32| {
            End(skipped + 1, Gamma::new(f64::from(skipped + 1), 1.0).expect("a positive shape"))
        };
        Self {
            law,
            lanes: LaneLaw::of(law),
            ends: [outside(ranks.start), outside(n - ranks.end)],
            split: ((n / 2).clamp(ranks.start, ranks.end) - ranks.start) as usize,
            values: vec![f32x4::ZERO; ranks.len()],
            levels: [f32x4::ZERO; BLOCK],
            bases: Vec::new(),
        }
    }

    /// The ascending values z of four new samples.
    pub fn draw(&mut self, random: &mut Random) -> &mut [f32x4] {
        let (mut below, mut above) = (self.ends[0].draw(random), self.ends[1].draw(random));
        let (lower, upper) = self.values.split_at_mut(self.split);
        self.bases.clear();
        for block in lower.chunks_mut(BLOCK) {
            let first = self.bases.is_empty();
            self.bases.push(below);
            random.lanes.fill(block, LaneRandom::uniform);
            below += widen(partial_sums(block.iter_mut(), first));
        }
        let lower_blocks = self.bases.len();
        for block in upper.rchunks_mut(BLOCK) {
            let first = self.bases.len() == lower_blocks;
            self.bases.push(above);
            random.lanes.fill(block, LaneRandom::uniform);
            above += widen(partial_sums(block.iter_mut().rev(), first));
        }
        let between = if lower.is_empty() || upper.is_empty() {
            f64x4::ZERO
        } else {
            widen(random.lanes.exponential())
        };
        let scale = 1.0 / narrow(below + between + above);

        let blocks = lower
            .chunks_mut(BLOCK)
            .map(|block| (block, scale))
            .chain(upper.rchunks_mut(BLOCK).map(|block| (block, -scale)));
        for ((block, scale), &base) in blocks.zip(&self.bases) {
            let (base, levels) = (narrow(base), &mut self.levels[..block.len()]);
            for (slot, &sum) in levels.iter_mut().zip(&*block) {
                // A level past ½ is measured from the other end.
                let level = (base + sum) * scale;
                *slot = level - level.round_ties_even();
            }
            self.lanes.quantiles(self.law, levels, block);
        }
        &mut self.values
    }
}

/// Turns uniforms into running sums of exponentials, and returns the last. The `outermost` rank has its
/// spacing already.
#[inline]
fn partial_sums<'a>(mut slots: impl Iterator<Item = &'a mut f32x4>, outermost: bool) -> f32x4 {
    let mut sum = f32x4::ZERO;
    if outermost && let Some(slot) = slots.next() {
        *slot = sum;
    }
    for slot in slots {
        sum += minus_ln(*slot);
        *slot = sum;
    }
    sum
}

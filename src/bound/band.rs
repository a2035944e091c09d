//! How far an L-statistic can go while the empirical CDF keeps to a band round the true one.

use crate::law::Envelope;
use crate::numeric::Level;
use crate::setup::Setup;
use crate::stat::ranked::{Block, Weights};
use std::rc::Rc;

pub struct Band {
    quantiles: Envelope,
    weights: Rc<Weights>,
    atoms: Option<usize>,
    n: f64,
    sign: f64,
}

impl Band {
    pub fn new(setup: &Setup, weights: &Rc<Weights>, sign: f64) -> Self {
        let (law, n) = (&setup.law, f64::from(setup.n));
        let atoms = law.is_discrete().then(|| law.atoms().len());
        Self { quantiles: Envelope::of(law), weights: weights.clone(), atoms, n, sign }
    }

    /// Whether the extreme rises by jumps, and is quickly had.
    pub fn has_few_values(&self) -> bool {
        self.atoms.is_some_and(|atoms| atoms.min(self.weights.ranks.len()) <= 16)
    }

    /// The largest f − offset in a band of this `width`, or on the lower side the least.
    pub fn extreme(&self, width: f64) -> f64 {
        let (start, share) = (f64::from(u8::from(self.sign < 0.0)), 1.0 / self.n);
        let at = |rank: u32| {
            let (count, shift) = (f64::from(rank) + start, self.sign * width);
            let level = Level { below: count * share + shift, above: (self.n - count) * share - shift };
            self.quantiles.at(level, self.sign)
        };
        let blocks = self.weights.blocks();
        let (first, last) = (blocks[0], blocks[blocks.len() - 1]);
        let ends = (at(first.first), at(last.last));
        if ends.0 == ends.1 || (ends.1 - ends.0).is_infinite() {
            return if self.sign > 0.0 { ends.1 } else { ends.0 };
        }
        let sum = match self.atoms {
            Some(_) => self.over_runs(blocks, ends, &at),
            None => blocks.iter().map(|&block| self.over_block(block, &at)).sum(),
        };
        sum / (last.before + last.weight)
    }

    /// Blocks that all have one value are taken together. Their values lie between the `ends`.
    fn over_runs(&self, blocks: &[Block], ends: (f64, f64), at: &impl Fn(u32) -> f64) -> f64 {
        match blocks {
            [first, .., last] if ends.0 == ends.1 => (last.before + last.weight - first.before) * ends.0,
            [block] => self.over_block(*block, at),
            _ => {
                let (lower, upper) = blocks.split_at(blocks.len() / 2);
                let middle = at(upper[0].first);
                self.over_runs(lower, (ends.0, middle), at) + self.over_runs(upper, (middle, ends.1), at)
            }
        }
    }

    /// Values near a straight line count at its middle, moved to this side by their bend and the weights' lean.
    /// Other blocks are halved.
    fn over_block(&self, block: Block, at: &impl Fn(u32) -> f64) -> f64 {
        let lowest = at(block.first);
        if block.first == block.last {
            return block.weight * lowest;
        }
        let highest = at(block.last);
        let (middle, rise) = (lowest.midpoint(highest), (highest - lowest).abs());
        let bend = (at((block.first + block.last) / 2) - middle).abs();
        if bend > 0.2 * rise && rise > 0.0 {
            return block.halves().into_iter().map(|half| self.over_block(half, at)).sum();
        }
        let lean = (block.ends.1 - block.ends.0).abs() / (block.ends.0 + block.ends.1);
        block.weight * (middle + self.sign * (bend + 0.5 * lean * rise).min(0.5 * rise))
    }
}

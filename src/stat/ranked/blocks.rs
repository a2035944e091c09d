//! The weighted ranks in blocks, so that a sum over them takes no longer at a large n.

use std::ops::Range;

/// Up to so many ranks each is a block; more make half as many blocks.
const MOST: u32 = 2048;

/// Neighbouring ranks with no corner of the weights among them.
#[derive(Clone, Copy)]
pub struct Block {
    pub first: u32,
    pub last: u32,
    /// The weights of those two ranks.
    pub ends: (f64, f64),
    pub weight: f64,
    /// The weight of all earlier blocks.
    pub before: f64,
    /// The sum of the squared weights.
    pub squares: f64,
}

impl Block {
    /// Its sums are exact for a parabola.
    fn new(first: u32, last: u32, before: f64, weight: &dyn Fn(u32) -> f64) -> Self {
        let (steps, ends) = (f64::from(last - first), (weight(first), weight(last)));
        let middle = if first == last { ends.0 } else { weight((first + last) / 2) };
        let bend = if first == last { 0.0 } else { (steps + 1.0) * (steps + 2.0) / (6.0 * steps) };
        let sum = |a: f64, m: f64, b: f64| (steps + 1.0) * m + bend * (a + b - 2.0 * m);
        let squares = sum(ends.0 * ends.0, middle * middle, ends.1 * ends.1);
        Self { first, last, ends, weight: sum(ends.0, middle, ends.1), before, squares }
    }

    /// Its two halves, within which the weights are taken to be straight.
    pub fn halves(self) -> [Self; 2] {
        let (middle, (from, to)) = ((self.first + self.last) / 2, self.ends);
        let at =
            |rank: u32| from + (to - from) * f64::from(rank - self.first) / f64::from(self.last - self.first);
        let lower = 0.5 * f64::from(middle - self.first + 1) * (from + at(middle));
        let weight = self.weight * lower / (0.5 * f64::from(self.last - self.first + 1) * (from + to));
        [
            Self { last: middle, ends: (from, at(middle)), weight, ..self },
            Self { first: middle + 1, ends: (at(middle + 1), to), weight: self.weight - weight, ..self },
        ]
    }
}

pub(super) fn of(ranks: &Range<u32>, corners: &[f64], weight: &dyn Fn(u32) -> f64) -> Vec<Block> {
    let count = ranks.end - ranks.start;
    let width = if count <= MOST { 1 } else { count.div_ceil(MOST / 2) | 1 };
    let (mut blocks, mut first, mut before) = (Vec::new(), ranks.start, 0.0);
    while first < ranks.end {
        // The ranks beside a corner stand alone, and the others come in odd numbers, so that one is in the middle.
        let ahead = corners.iter().map(|corner| corner - f64::from(first)).filter(|&ahead| ahead > -2.0);
        let free =
            ahead.map(|ahead| (ahead - 2.0).max(1.0) as u32).fold(width.min(ranks.end - first), u32::min);
        let block = Block::new(first, first + (free - 1) / 2 * 2, before, weight);
        (first, before) = (block.last + 1, before + block.weight);
        blocks.push(block);
    }
    blocks
}

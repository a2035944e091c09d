//! Independent draws in four lanes, handed out a block at a time.

use super::LaneLaw;
use crate::law::Law;
use crate::numeric::lanes::{BLOCK, Block, f32x4, f64x4, sums, widen};
use crate::numeric::random::Random;
use std::rc::Rc;

pub struct Stream<'a> {
    law: &'a Law,
    pub lanes: Rc<LaneLaw>,
    pub random: &'a mut Random,
    block: Block,
    scratch: Block,
    used: usize,
}

impl<'a> Stream<'a> {
    pub fn new(law: &'a Law, random: &'a mut Random) -> Self {
        let block = [f32x4::ZERO; BLOCK];
        Self { law, lanes: LaneLaw::of(law), random, block, scratch: block, used: BLOCK }
    }

    /// Shows `count` draws of each lane to `read`, in pieces of at most a block.
    #[inline]
    pub fn take(&mut self, count: u32, mut read: impl FnMut(&[f32x4])) {
        let mut wanted = count as usize;
        while wanted > 0 {
            if self.used == BLOCK {
                self.lanes.draw(self.law, self.random, &mut self.block, &mut self.scratch);
                self.used = 0;
            }
            let piece = wanted.min(BLOCK - self.used);
            read(&self.block[self.used..self.used + piece]);
            (self.used, wanted) = (self.used + piece, wanted - piece);
        }
    }

    /// Combines each of the values with a draw of its own.
    #[inline]
    pub fn update(&mut self, mut values: &mut [f32x4], combine: impl Fn(f32x4, f32x4) -> f32x4) {
        self.take(values.len() as u32, |piece| {
            let slots = values.split_off_mut(..piece.len()).expect("one draw a value");
            slots.iter_mut().zip(piece).for_each(|(slot, &z)| *slot = combine(*slot, z));
        });
    }

    /// The sums of `terms` over `count` draws.
    #[inline]
    pub fn sums<const K: usize>(&mut self, count: u32, terms: impl Fn(f32x4) -> [f32x4; K]) -> [f64x4; K] {
        let mut totals = [f64x4::ZERO; K];
        self.take(count, |piece| {
            totals.iter_mut().zip(sums(piece, &terms)).for_each(|(total, sum)| *total += widen(sum));
        });
        totals
    }
}

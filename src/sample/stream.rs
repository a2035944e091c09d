//! Independent draws in four lanes, handed out a block at a time.

use super::LaneLaw;
use crate::law::Law;
use crate::numeric::lanes::{BLOCK, LANES, f32x4, flush};
use crate::numeric::random::Random;
use std::rc::Rc;

pub struct Stream<'a> {
    law: &'a Law,
    pub lanes: Rc<LaneLaw>,
    pub random: &'a mut Random,
    block: [f32x4; BLOCK],
    used: usize,
}

impl<'a> Stream<'a> {
    pub fn new(law: &'a Law, random: &'a mut Random) -> Self {
        Self { law, lanes: LaneLaw::of(law), random, block: [f32x4::ZERO; BLOCK], used: BLOCK }
    }

    /// Shows `count` draws of each lane to `read`, in pieces of at most a block.
    #[inline]
    pub fn take(&mut self, count: u32, mut read: impl FnMut(&[f32x4])) {
        let mut wanted = count as usize;
        while wanted > 0 {
            if self.used == BLOCK {
                self.lanes.draw(self.law, self.random, &mut self.block);
                self.used = 0;
            }
            let piece = wanted.min(BLOCK - self.used);
            read(&self.block[self.used..self.used + piece]);
            (self.used, wanted) = (self.used + piece, wanted - piece);
        }
    }

    /// The sums of `terms` over `count` draws.
    #[inline]
    pub fn sums<const K: usize>(
        &mut self,
        count: u32,
        terms: impl Fn(f32x4) -> [f32x4; K],
    ) -> [[f64; LANES]; K] {
        let mut totals = [[0.0; LANES]; K];
        self.take(count, |piece| {
            let mut sums = [f32x4::ZERO; K];
            // Adding in a tree keeps the chain of dependent additions short.
            let (fours, rest) = piece.as_chunks::<4>();
            for four in fours {
                let (a, b, c, d) = (terms(four[0]), terms(four[1]), terms(four[2]), terms(four[3]));
                (0..K).for_each(|k| sums[k] += (a[k] + b[k]) + (c[k] + d[k]));
            }
            for &z in rest {
                sums.iter_mut().zip(terms(z)).for_each(|(sum, term)| *sum += term);
            }
            totals.iter_mut().zip(sums).for_each(|(total, sum)| flush(total, sum));
        });
        totals
    }
}

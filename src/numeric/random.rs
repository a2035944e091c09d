//! Seeded streams. Each chunk of work has its own, so the number of workers never changes a result.
//! The generators are those of Blackman and Vigna (2021).

use super::lanes::{f32x4, i32x4, minus_ln, u32x4};
use rand::{Rng, SeedableRng};
use rand_distr::{Distribution, Exp1};
use rand_xoshiro::Xoshiro256PlusPlus;

pub struct Random {
    pub scalar: Xoshiro256PlusPlus,
    pub lanes: LaneRandom,
}

impl Random {
    /// Streams with another `purpose` are independent of this one.
    pub fn new(seed: u32, purpose: &str, chunk: u32) -> Self {
        let absorb =
            |key: u64, word: u32| Xoshiro256PlusPlus::seed_from_u64(key ^ u64::from(word)).next_u64();
        let key = purpose.bytes().map(u32::from).chain([seed, chunk]).fold(0, absorb);
        let mut scalar = Xoshiro256PlusPlus::seed_from_u64(key);
        let lanes = LaneRandom([(); 4].map(|()| u32x4::from_array([(); 4].map(|()| scalar.next_u32()))));
        Self { scalar, lanes }
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.scalar.next_u64()
    }

    /// Uniform on the open interval (0, 1).
    #[inline]
    pub fn uniform(&mut self) -> f64 {
        ((self.word() >> 11 | 1) as i64) as f64 / (1u64 << 53) as f64
    }

    #[inline]
    pub fn exponential(&mut self) -> f64 {
        Exp1.sample(&mut self.scalar)
    }
}

/// One xoshiro128+ generator in each lane. A hot loop copies it, so that it stays in registers.
#[derive(Clone, Copy)]
pub struct LaneRandom([u32x4; 4]);

impl LaneRandom {
    #[inline(always)]
    pub fn bits(&mut self) -> u32x4 {
        let [a, b, c, d] = self.0;
        let (c, e) = (c ^ a, d ^ b);
        self.0 = [a ^ e, b ^ c, c ^ (b << 9), (e << 11) | (e >> 21)];
        a + d
    }

    /// Fills `out`, with the generator in registers.
    #[inline(always)]
    pub fn fill<T>(&mut self, out: &mut [T], mut draw: impl FnMut(&mut Self) -> T) {
        let mut copy = *self;
        out.iter_mut().for_each(|slot| *slot = draw(&mut copy));
        *self = copy;
    }

    /// Uniform on [−½, ½] without 0: the sign picks a tail, and the size is the probability left in it.
    #[inline(always)]
    pub fn signed_level(&mut self) -> f32x4 {
        (bytemuck::cast::<_, i32x4>(self.bits()) | i32x4::splat(1)).round_float() * (1.0 / 4_294_967_296.0)
    }

    /// Uniform on (0, 1].
    #[inline(always)]
    pub fn uniform(&mut self) -> f32x4 {
        (self.signed_level() * 2.0).abs()
    }

    #[inline(always)]
    pub fn exponential(&mut self) -> f32x4 {
        minus_ln(self.uniform())
    }
}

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
        let mut lanes = LaneRandom(Default::default());
        scalar.fill_bytes(bytemuck::bytes_of_mut(&mut lanes.0));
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

/// Two xoshiro128+ generators in each lane. They take turns, so that a draw need not wait for the one before.
#[derive(Clone, Copy)]
pub struct LaneRandom([[u32x4; 4]; 2]);

impl LaneRandom {
    #[inline(always)]
    pub fn bits(&mut self) -> u32x4 {
        let [[a, b, c, d], other] = self.0;
        let (c, e) = (c ^ a, d ^ b);
        self.0 = [other, [a ^ e, b ^ c, c ^ (b << 9), (e << 11) | (e >> 21)]];
        a + d
    }

    /// Fills `out`, with the generator in registers.
    #[inline(always)]
    pub fn fill<T>(&mut self, out: &mut [T], mut draw: impl FnMut(&mut Self) -> T) {
        let (mut copy, (pairs, rest)) = (*self, out.as_chunks_mut());
        for [first, second] in pairs {
            *first = draw(&mut copy);
            *second = draw(&mut copy);
        }
        rest.iter_mut().for_each(|slot| *slot = draw(&mut copy));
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
        bytemuck::cast::<_, i32x4>((self.bits() >> 1) | u32x4::ONE).round_float() * (1.0 / 2_147_483_648.0)
    }

    #[inline(always)]
    pub fn exponential(&mut self) -> f32x4 {
        minus_ln(self.uniform())
    }
}

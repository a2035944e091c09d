//! Four replications side by side, in single precision.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};
pub use wide::{f32x4, f64x2, f64x4, i32x4, u16x8, u32x4};

pub const LANES: usize = 4;

/// Vectors handled in one go: they fit the first-level cache, and an f32 sum of them keeps its digits.
pub const BLOCK: usize = 256;
pub type Block = [f32x4; BLOCK];

#[inline(always)]
pub fn widen(x: f32x4) -> f64x4 {
    f64x4::from_array(x.to_array().map(f64::from))
}

#[inline(always)]
pub fn narrow(x: f64x4) -> f32x4 {
    f32x4::from_array(x.to_array().map(|x| x as f32))
}

/// The sums of `terms` over at most a block. Adding in a tree keeps the chain of dependent additions short.
#[inline(always)]
pub fn sums<const K: usize>(piece: &[f32x4], terms: impl Fn(f32x4) -> [f32x4; K]) -> [f32x4; K] {
    let (mut sums, (fours, rest)) = ([f32x4::ZERO; K], piece.as_chunks::<4>());
    for four in fours {
        let (a, b, c, d) = (terms(four[0]), terms(four[1]), terms(four[2]), terms(four[3]));
        (0..K).for_each(|k| sums[k] += (a[k] + b[k]) + (c[k] + d[k]));
    }
    for &z in rest {
        sums.iter_mut().zip(terms(z)).for_each(|(sum, term)| *sum += term);
    }
    sums
}

/// Replaces each NaN with the `slow` value for its place. A call inside a hot loop would spill its registers.
pub fn mend(out: &mut [f32x4], slow: &mut dyn FnMut(usize) -> f32) {
    let mut start = 0;
    while let Some(first) = first_miss(out, start) {
        let mut lanes = out[first].is_nan().to_bitmask();
        while lanes > 0 {
            let lane = lanes.trailing_zeros() as usize;
            out[first].as_mut_array()[lane] = slow(first * LANES + lane);
            lanes &= lanes - 1;
        }
        start = first + 1;
    }
}

#[inline(always)]
fn first_miss(values: &[f32x4], start: usize) -> Option<usize> {
    let clean = |[a, b, c, d]: &&[f32x4; 4]| !((*a + *b) + (*c + *d)).is_nan().any();
    let start = start + 4 * values[start..].as_chunks().0.iter().take_while(clean).count();
    values[start..].iter().position(|z| z.is_nan().any()).map(|offset| start + offset)
}

/// −ln x for normal positive x, to a relative 2·10⁻⁷; without the special cases it is twice as quick as `ln`.
#[inline(always)]
pub fn minus_ln(x: f32x4) -> f32x4 {
    const SQRT_HALF: i32 = 0x3f35_04f3;
    let bits: i32x4 = bytemuck::cast(x);
    let exponent: i32x4 = (bits - SQRT_HALF) >> 23;
    let mantissa: f32x4 = bytemuck::cast(bits - (exponent << 23));
    let s = (1.0 - mantissa) / (1.0 + mantissa);
    let q = s * s;
    // 2·atanh(s)/s, economised over |s| ≤ 0.1716.
    (s + s - exponent.round_float() * std::f32::consts::LN_2)
        + (s * q) * ((0.666_666_85 + q * 0.399_887_78) + (q * q) * 0.295_800_46)
}

/// One f64 or four f32s, so that a formula is written once for both.
pub trait Real:
    Copy
    + Add<Output = Self>
    + AddAssign
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    fn of(x: f64) -> Self;
    fn exp(self) -> Self;
    fn ln(self) -> Self;
    fn min(self, other: Self) -> Self;
    /// The greatest of its lanes.
    fn largest(self) -> f64;
}

impl Real for f64 {
    fn of(x: f64) -> Self {
        x
    }
    fn exp(self) -> Self {
        self.exp()
    }
    fn ln(self) -> Self {
        self.ln()
    }
    fn min(self, other: Self) -> Self {
        if other < self { other } else { self }
    }
    fn largest(self) -> f64 {
        self
    }
}

impl Real for f32x4 {
    #[inline(always)]
    fn of(x: f64) -> Self {
        Self::splat(x as f32)
    }
    /// To a relative 2·10⁻⁷ for arguments up to 80; below −80 it stays at e⁻⁸⁰.
    #[inline(always)]
    fn exp(self) -> Self {
        const ROUNDER: f32 = 12_582_912.0;
        let x = self.fast_max(Self::splat(-80.0));
        let shifted = x * std::f32::consts::LOG2_E + ROUNDER;
        let twos = shifted - ROUNDER;
        let r = x - twos * 0.693_359_4 + twos * 2.121_944_4e-4;
        let square = r * r;
        let high = (0.041_666_62 + r * 0.008_357_2) + square * 0.001_391_87;
        let near_one = 1.0 + ((r + square * (0.5 + r * 0.166_666_3)) + (square * square) * high);
        bytemuck::cast(bytemuck::cast::<_, i32x4>(near_one) + (bytemuck::cast::<_, i32x4>(shifted) << 23))
    }
    #[inline(always)]
    fn ln(self) -> Self {
        -minus_ln(self)
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.fast_min(other)
    }
    #[inline(always)]
    fn largest(self) -> f64 {
        widen(self).largest()
    }
}

impl Real for f64x4 {
    fn of(x: f64) -> Self {
        Self::splat(x)
    }
    /// To a relative 10⁻¹⁵ for arguments up to 700; below −700 it stays at e⁻⁷⁰⁰. Without the special cases
    /// it is twice as quick as `exp`.
    #[inline(always)]
    fn exp(self) -> Self {
        const ROUNDER: f64 = 6_755_399_441_055_744.0;
        let x = self.fast_max(Self::splat(-700.0));
        let shifted = x * std::f64::consts::LOG2_E + ROUNDER;
        let twos = shifted - ROUNDER;
        let r = x - twos * 0.693_145_751_953_125 - twos * 1.428_606_820_309_417_3e-6;
        // Taylor's series in pairs of terms, which do not wait for each other.
        let pair = |factorial: f64, next: f64| 1.0 / factorial + r * (1.0 / (factorial * next));
        let (square, fourth) = (r * r, (r * r) * (r * r));
        let high = pair(40_320.0, 9.0) + square * pair(3_628_800.0, 11.0) + fourth * (1.0 / 479_001_600.0);
        let middle = pair(24.0, 5.0) + square * pair(720.0, 7.0) + fourth * high;
        let near_one = 1.0 + (r + square * pair(2.0, 3.0) + fourth * middle);
        Self::from_bits(near_one.to_bits() + (shifted.to_bits() << 52))
    }
    fn ln(self) -> Self {
        self.ln()
    }
    fn min(self, other: Self) -> Self {
        self.fast_min(other)
    }
    fn largest(self) -> f64 {
        self.to_array().into_iter().fold(f64::MIN, |most, next| if next > most { next } else { most })
    }
}

/// Four replications in either precision.
pub trait Lanes: Real {
    fn from_whole(x: i32x4) -> Self;
    fn from_single(x: f32x4) -> Self;
    fn pack(x: f64x4) -> Self;
    fn unpack(self) -> f64x4;
}

impl Lanes for f32x4 {
    #[inline(always)]
    fn from_whole(x: i32x4) -> Self {
        x.round_float()
    }
    fn from_single(x: f32x4) -> Self {
        x
    }
    fn pack(x: f64x4) -> Self {
        narrow(x)
    }
    fn unpack(self) -> f64x4 {
        widen(self)
    }
}

impl Lanes for f64x4 {
    #[inline(always)]
    fn from_whole(x: i32x4) -> Self {
        Self::from_array(x.to_array().map(f64::from))
    }
    fn from_single(x: f32x4) -> Self {
        widen(x)
    }
    fn pack(x: f64x4) -> Self {
        x
    }
    fn unpack(self) -> f64x4 {
        self
    }
}

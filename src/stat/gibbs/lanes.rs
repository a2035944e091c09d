//! The absolute and the squared loss, four samples at a time. The threshold loss needs only counts.

use super::{Gibbs, Loss, Quantity};
use crate::numeric::lanes::{BLOCK, LANES, Lanes, f32x4, f64x4, i32x4, u32x4};
use crate::numeric::random::Random;
use crate::sample::{LaneLaw, Replicator, Stream, by_lanes};

pub fn replicator(gibbs: &Gibbs) -> Option<Box<dyn Replicator>> {
    // Few atoms make f a lattice, whose ties need double precision; narrow data need it too.
    let smooth = !(1..=128).contains(&gibbs.law.atoms().len())
        && LaneLaw::of(&gibbs.law).fits
        && gibbs.relative_spread() > 1e-4;
    (gibbs.model.loss != Loss::Threshold && smooth).then(|| Box::new(gibbs.clone()) as _)
}

impl Gibbs {
    fn relative_spread(&self) -> f64 {
        self.law.spread() / self.scale.range
    }

    /// Whether f's deviations are dozens of times the rounding of a posterior in single precision.
    fn single_suffices(&self) -> bool {
        let beta = self.model.beta;
        let response = if self.quantity == Quantity::Divergence {
            beta.min(1.0).powi(2) / 30.0
        } else {
            beta.min(1.0) / 10.0
        };
        self.model.models >= 8
            && beta <= 6.0 * self.model.models as f64
            && response * self.relative_spread() / f64::from(self.n).sqrt() > 4e-6 * (1.0 + beta)
    }

    fn replicate<R: Lanes>(&self, random: &mut Random, values: &mut [f64]) {
        let mut stream = Stream::new(&self.law, random);
        let (centre, unit) = (self.scale.u(stream.lanes.centre), stream.lanes.unit / self.scale.range);
        let (mut energies, share) = (Vec::new(), 1.0 / f64::from(self.n));
        let mut bins = Bins::new(self.model.models, centre, unit);
        let mut cells = vec![(R::of(0.0), R::of(0.0)); self.model.models + 1];
        by_lanes(values, || {
            if self.model.loss == Loss::Squared {
                let [mean, squares] =
                    stream.sums(self.n, |z| [z, z * z]).map(|sums| R::pack(sums) * R::of(share));
                let (centre, shift) = (R::of(centre), R::of(unit) * mean);
                let squares = centre * (centre + shift + shift) + R::of(unit * unit) * squares;
                self.model.squared_energies([R::of(1.0), centre + shift, squares], &mut energies);
            } else {
                cells.fill((R::of(0.0), R::of(0.0)));
                stream.take(self.n, |piece| bins.add(piece, &mut cells));
                self.model.cell_energies(&cells, R::of(share), &mut energies);
            }
            self.model.quantity(self.quantity, &energies).unpack()
        });
    }
}

/// Room for every lane of the most cells.
const SLOTS: usize = 8192 * LANES;

/// Sorts draws into the cells between models. Each draw becomes a 23-bit number whose leading bits are
/// its cell, so that one addition updates a cell's count and its sum.
struct Bins {
    fraction_bits: u32,
    /// The number is z · slope + intercept, where u = 0 is `zero` and u = 1 is `zero + span`.
    slope: f32,
    intercept: f32,
    zero: f32,
    span: f32,
    packed: Box<[u64; SLOTS]>,
    /// For each draw: the slot of its cell and lane, and what it adds there.
    slots: [u32x4; BLOCK],
    additions: [[u32x4; 2]; BLOCK],
}

impl Bins {
    fn new(models: usize, centre: f64, unit: f64) -> Self {
        let cells = (models + 1).next_power_of_two();
        let fraction_bits = 23 - cells.ilog2();
        let (zero, span) = (f64::from(1 << (fraction_bits - 1)), (models << fraction_bits) as f64);
        let [slope, intercept, zero, span] =
            [span * unit, zero + span * centre, zero, span].map(|x| x as f32);
        Self {
            fraction_bits,
            slope,
            intercept,
            zero,
            span,
            packed: bytemuck::zeroed_box(),
            slots: [u32x4::ZERO; BLOCK],
            additions: [[u32x4::ZERO; 2]; BLOCK],
        }
    }

    #[inline]
    fn add<R: Lanes>(&mut self, piece: &[f32x4], cells: &mut [(R, R)]) {
        const ROUNDER: f32 = 8_388_608.0;
        let (least, most) = (f32x4::splat(self.zero), f32x4::splat(self.zero + self.span));
        let (lanes, one) = (u32x4::from_array([0, 1, 2, 3]), u32x4::splat(1));
        for ((slot, addition), &z) in self.slots.iter_mut().zip(&mut self.additions).zip(piece) {
            let rounded = (z * self.slope + self.intercept).fast_max(least).fast_min(most) + ROUNDER;
            let number = bytemuck::cast::<_, u32x4>(rounded) & u32x4::splat((1 << 23) - 1);
            *slot = (number >> self.fraction_bits << 2) | lanes;
            *addition = [number.interleave_low(one), number.interleave_high(one)];
        }
        let slots: &[[u32; LANES]] = bytemuck::cast_slice(&self.slots[..piece.len()]);
        let (additions, packed): (&[[u64; LANES]], _) =
            (bytemuck::cast_slice(&self.additions), &mut *self.packed);
        for (slots, additions) in slots.iter().zip(additions) {
            (0..LANES).for_each(|lane| packed[slots[lane] as usize % SLOTS] += additions[lane]);
        }
        let packed: &mut [[u64; LANES]] = bytemuck::cast_slice_mut(packed);
        let (zero, step) = (R::of(f64::from(self.zero)), R::of(1.0 / f64::from(self.span)));
        for (cell, packed) in cells.iter_mut().zip(packed) {
            let halves: [i32; 2 * LANES] = bytemuck::cast(std::mem::take(packed));
            let half = |which: usize| {
                R::from_whole(i32x4::from_array(std::array::from_fn(|lane| halves[2 * lane + which])))
            };
            let (sum, count) = (half(0), half(1));
            *cell = (cell.0 + count, cell.1 + (sum - count * zero) * step);
        }
    }
}

impl Replicator for Gibbs {
    fn cost(&self) -> f64 {
        let binning =
            if self.model.loss == Loss::Absolute { 0.8 + 0.002 * self.model.models as f64 } else { 0.1 };
        let posterior = if self.single_suffices() { 3.0 } else { 9.0 };
        20.0 + f64::from(self.n) * (LaneLaw::of(&self.law).cost + binning)
            + posterior * self.model.models as f64
    }

    fn fill(&self, random: &mut Random, values: &mut [f64]) {
        if self.single_suffices() {
            self.replicate::<f32x4>(random, values)
        } else {
            self.replicate::<f64x4>(random, values)
        }
    }
}

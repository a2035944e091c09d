//! The absolute and the squared loss, on a stream of four samples.

use super::{Gibbs, Loss, Quantity};
use crate::numeric::lanes::{BLOCK, LANES, Lanes, f32x4, f64x4, u32x4};
use crate::numeric::random::Random;
use crate::sample::{LaneLaw, Replicator, Stream, by_lanes};

/// So few atoms make f a lattice, whose ties need double precision.
const FEW_ATOMS: usize = 128;
/// Data that span less of a cell than this need it too.
const NARROWEST: f64 = 3e-3;
/// Dozens of times the rounding of a posterior in single precision.
const RESOLVED: f64 = 4e-6;

pub fn replicator(gibbs: &Gibbs) -> Option<Box<dyn Replicator>> {
    let smooth = !(1..=FEW_ATOMS).contains(&gibbs.law.atoms().len())
        && LaneLaw::of(&gibbs.law).fits
        && gibbs.relative_spread() * gibbs.model.models.min(30) as f64 > NARROWEST;
    (gibbs.model.loss != Loss::Threshold && smooth).then(|| Box::new(gibbs.clone()) as _)
}

impl Gibbs {
    fn relative_spread(&self) -> f64 {
        self.law.spread() / self.scale.range
    }

    /// Whether a posterior in single precision resolves f's deviations.
    pub(super) fn single_suffices(&self) -> bool {
        let beta = self.model.beta;
        let response = if self.quantity == Quantity::Divergence {
            beta.min(1.0).powi(2) / 30.0
        } else {
            beta.min(1.0) / 10.0
        };
        self.model.models >= 8
            && beta <= 6.0 * self.model.models as f64
            && response * self.relative_spread() / f64::from(self.n).sqrt() > RESOLVED * (1.0 + beta)
    }

    pub(super) fn posterior_cost(&self) -> f64 {
        20.0 + self.model.models as f64 * if self.single_suffices() { 3.0 } else { 7.0 }
    }

    fn replicate<R: Lanes>(&self, random: &mut Random, values: &mut [f64]) {
        let mut stream = Stream::new(&self.law, random);
        let (centre, unit) = (self.scale.u(stream.lanes.centre), stream.lanes.unit / self.scale.range);
        let (mut energies, share) = (Vec::new(), 1.0 / f64::from(self.n));
        let mut bins = None;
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
                let bins = bins.get_or_insert_with(|| Bins::new(self.model.models, centre, unit));
                stream.take(self.n, |piece| bins.add(piece, &mut cells));
                bins.empty_into(&mut cells);
                self.model.cell_energies(&cells, R::of(share), &mut energies);
            }
            self.model.quantity(self.quantity, &energies).unpack()
        });
    }
}

/// Sorts draws into the cells between models. Each draw becomes a number whose high half is its cell and
/// whose low half is its place there, so that one addition updates a cell's count and its sum.
struct Bins {
    /// How many bits of the low half a float cannot fill.
    unused_bits: u32,
    /// Without those bits, the number is z · slope + intercept.
    slope: f32,
    intercept: f32,
    numbers: [u32x4; BLOCK],
    /// For each cell and lane: the count times `ONE`, plus the sum of places. Every 16-bit cell has room,
    /// so that none needs a bounds check.
    packed: Box<[[u32; LANES]; 1 << 16]>,
    /// How many draws of each lane they hold.
    held: usize,
}

impl Bins {
    const ONE: u32 = 1 << 24;
    /// One more would carry into the count, or out of it.
    const MOST_HELD: usize = 255;

    fn new(models: usize, centre: f64, unit: f64) -> Self {
        let unused_bits = (models + 1).next_power_of_two().ilog2().saturating_sub(7);
        let (cell, models) = (f64::from(1 << (16 - unused_bits)), models as f64);
        Self {
            unused_bits,
            slope: (cell * models * unit) as f32,
            intercept: (cell * (models * centre + 0.5)) as f32,
            numbers: [u32x4::ZERO; BLOCK],
            packed: bytemuck::zeroed_box(),
            held: 0,
        }
    }

    #[inline]
    fn add<R: Lanes>(&mut self, mut piece: &[f32x4], cells: &mut [(R, R)]) {
        while let Some(part) = piece.split_off(..piece.len().min(Self::MOST_HELD - self.held)) {
            self.sort(part);
            if piece.is_empty() {
                return;
            }
            self.empty_into(cells);
        }
    }

    /// The outer cells reach half a cell beyond [0, 1], far more than any rounding.
    #[inline]
    fn sort(&mut self, piece: &[f32x4]) {
        const ROUNDER: f32 = 8_388_608.0;
        for (number, &z) in self.numbers.iter_mut().zip(piece) {
            let rounded = (z * self.slope + self.intercept) + ROUNDER;
            *number = (rounded.to_bits() - ROUNDER.to_bits()) << self.unused_bits;
        }
        let (numbers, packed): (&[[[u16; 2]; LANES]], _) =
            (bytemuck::cast_slice(&self.numbers), &mut *self.packed);
        for four in &numbers[..piece.len()] {
            for (lane, &[place, cell]) in four.iter().enumerate() {
                packed[usize::from(cell)][lane] += Self::ONE + u32::from(place);
            }
        }
        self.held += piece.len();
    }

    #[inline]
    fn empty_into<R: Lanes>(&mut self, cells: &mut [(R, R)]) {
        self.held = 0;
        let width = R::of(1.0 / (cells.len() - 1) as f64);
        let mut start = R::of(-0.5);
        for (cell, packed) in cells.iter_mut().zip(&mut *self.packed) {
            let packed = u32x4::from_array(std::mem::take(packed));
            let [count, places] = [packed >> 24, packed & u32x4::splat(Self::ONE - 1)]
                .map(|x| R::from_whole(bytemuck::cast(x)));
            *cell = (cell.0 + count, cell.1 + (count * start + places * R::of(1.0 / 65_536.0)) * width);
            start += R::of(1.0);
        }
    }
}

impl Replicator for Gibbs {
    fn cost(&self) -> f64 {
        let binning =
            if self.model.loss == Loss::Absolute { 1.2 + 0.002 * self.model.models as f64 } else { 0.1 };
        f64::from(self.n) * (LaneLaw::of(&self.law).cost + binning) + self.posterior_cost()
    }

    fn fill(&self, random: &mut Random, values: &mut [f64]) {
        if self.single_suffices() {
            self.replicate::<f32x4>(random, values)
        } else {
            self.replicate::<f64x4>(random, values)
        }
    }
}

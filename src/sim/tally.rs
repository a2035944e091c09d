//! A fine histogram of f that merges across chunks, in memory that does not grow with the runs.
//!
//! Bins are 1/256 of a deviation wide at the centre and grow with the distance, so that a Cauchy mean
//! fits too. Each keeps its least and largest value, so an atom of f stays an atom.

use crate::numeric::lanes::{BLOCK, LANES, f64x2, f64x4, i32x4, narrow};
use crate::setup::Setup;
use serde::{Deserialize, Serialize};
use std::array::from_fn;

const FINE: i32 = 8 * 256;
const PER_SIDE: i32 = FINE + 128 * 16;
const BINS: usize = 2 * PER_SIDE as usize;

/// Where the bins lie.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Binning {
    pub anchor: f64,
    pub scale: f64,
    /// Whether f has atoms.
    pub stepped: bool,
}

impl Binning {
    /// From the median and the quartiles of a few values.
    pub fn around(values: &[f64], setup: &Setup) -> Self {
        let mut few = values[..values.len().min(512)].to_vec();
        few.sort_unstable_by(f64::total_cmp);
        let (anchor, noise) = (few[few.len() / 2], 10.0 * setup.rounding());
        let quartiles = (few[few.len() * 3 / 4] - few[few.len() / 4]) / 1.35;
        let nearest =
            few.iter().map(|x| (x - anchor).abs()).filter(|&gap| gap > noise).fold(f64::INFINITY, f64::min);
        let unseen = (1e-3 * setup.law.spread() / f64::from(setup.n)).min(1e8 * noise).max(1e-300);
        let scale = [quartiles, nearest]
            .into_iter()
            .find(|scale| *scale > noise && scale.is_finite())
            .unwrap_or(unseen);
        // The fourth powers of values that span hundreds of decades must not overflow.
        let farthest =
            few.iter().map(|x| (x - anchor).abs()).filter(|gap| gap.is_finite()).fold(0.0, f64::max);
        Self { anchor, scale: scale.max(1e-50 * farthest), stepped: setup.is_stepped() }
    }

    #[inline(always)]
    fn standard(self, xs: f64x4) -> f64x4 {
        (xs - self.anchor) * self.scale.recip()
    }

    #[inline(always)]
    fn bins(zs: f64x4) -> i32x4 {
        let zs = narrow(zs);
        let fine: i32x4 = (bytemuck::cast::<_, i32x4>(1.0 + zs.abs()) - 1f32.to_bits() as i32) >> 15;
        let coarse: i32x4 = ((fine - FINE) >> 4) + FINE;
        let distance = fine.min(coarse).min(i32x4::splat(PER_SIDE - 1));
        // Mirrors the negative side without a branch.
        (distance ^ (bytemuck::cast::<_, i32x4>(zs) >> 31)) + PER_SIDE
    }

    fn bin_of(self, x: f64) -> usize {
        Self::bins(self.standard(f64x4::splat(x))).to_array()[0] as usize
    }
}

/// The sum of some runs' weights, and of their squares. A plain run weighs 1.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Sums {
    pub weight: f64,
    pub square: f64,
}

impl Sums {
    #[inline]
    pub fn plus(self, other: Self, share: f64) -> Self {
        Self { weight: self.weight + share * other.weight, square: self.square + share * other.square }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Bin {
    pub sums: Sums,
    pub least: f64,
    pub most: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Tally {
    pub binning: Binning,
    pub runs: f64,
    /// Σz, Σz², Σz³ and Σz⁴, in the binning's units.
    powers: [f64; 4],
    /// The bins that hold anything, ascending.
    pub(super) bins: Vec<(u16, Bin)>,
    /// Ascending values, each with its own bin's runs below it and above it.
    pub(super) cuts: Vec<(f64, [Sums; 2])>,
}

/// Every bin of a binning, while one chunk fills them.
struct Open {
    /// The sums, and (least, −most): two operations update a bin, without a branch.
    bins: Box<[[f64x2; 2]; BINS]>,
    /// Which of the cuts lie in each bin.
    cuts_in: Box<[(u16, u16); BINS]>,
    cuts: Vec<(f64, [Sums; 2])>,
}

impl Open {
    fn new(binning: Binning, cuts: &[f64]) -> Self {
        fn boxed<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
            vec![value; N].try_into().unwrap_or_else(|_| unreachable!())
        }
        let mut cuts_in = boxed((0, 0));
        for (index, &cut) in (0..).zip(cuts) {
            let range = &mut cuts_in[binning.bin_of(cut)];
            *range = (if range.1 == 0 { index } else { range.0 }, index + 1);
        }
        Self {
            bins: boxed([f64x2::ZERO, f64x2::INFINITY]),
            cuts_in,
            cuts: cuts.iter().map(|&cut| (cut, Default::default())).collect(),
        }
    }

    #[inline(always)]
    fn add(&mut self, index: usize, x: f64, sums: Sums) {
        let index = index % BINS;
        let [total, extremes] = &mut self.bins[index];
        *total += f64x2::from_array([sums.weight, sums.square]);
        *extremes = extremes.fast_min(f64x2::from_array([x, -x]));
        let (first, end) = self.cuts_in[index];
        if end > 0 {
            for (cut, sides) in &mut self.cuts[usize::from(first)..usize::from(end)] {
                sides[0] = sides[0].plus(sums, f64::from(u8::from(x < *cut)));
                sides[1] = sides[1].plus(sums, f64::from(u8::from(x > *cut)));
            }
        }
    }

    fn filled(&self) -> Vec<(u16, Bin)> {
        let bins = self.bins.iter().map(|pair| pair.map(f64x2::to_array));
        let bins = bins.map(|[[weight, square], [least, most]]| Bin {
            sums: Sums { weight, square },
            least,
            most: -most,
        });
        (0..).zip(bins).filter(|(_, bin)| bin.least <= bin.most).collect()
    }
}

impl Tally {
    /// Of plain runs. The tail is counted exactly at the ascending `cuts`.
    pub fn plain(binning: Binning, cuts: &[f64], values: &[f64]) -> Self {
        Self::of(binning, cuts, values, std::iter::repeat(Sums { weight: 1.0, square: 1.0 }), values.len())
    }

    /// Of plain runs, given as values with how often each came.
    pub fn counted(binning: Binning, cuts: &[f64], values: &[f64], times: &[u32]) -> Self {
        let sums = times.iter().map(|&times| Sums { weight: f64::from(times), square: f64::from(times) });
        Self::of(binning, cuts, values, sums, times.iter().sum::<u32>() as usize)
    }

    /// Of values with their likelihood ratios.
    pub fn weighted(binning: Binning, cuts: &[f64], values: &[f64], weights: &[f64]) -> Self {
        let sums = weights.iter().map(|&weight| Sums { weight, square: weight * weight });
        Self::of(binning, cuts, values, sums, values.len())
    }

    #[inline(always)]
    fn of(
        binning: Binning,
        cuts: &[f64],
        values: &[f64],
        mut sums: impl Iterator<Item = Sums> + Clone,
        runs: usize,
    ) -> Self {
        let (mut open, mut powers) = (Open::new(binning, cuts), [f64x2::ZERO; 4]);
        let (mut bins, mut weights) = ([i32x4::ZERO; BLOCK], sums.clone().map(|sums| sums.weight));
        for piece in values.chunks(BLOCK * LANES) {
            let (whole, rest) = piece.as_chunks::<LANES>();
            // A value at the anchor adds nothing to the powers.
            let last = from_fn(|lane| rest.get(lane).copied().unwrap_or(binning.anchor));
            for (index, bins) in bins[..piece.len().div_ceil(LANES)].iter_mut().enumerate() {
                let zs = binning.standard(f64x4::from_array(*whole.get(index).unwrap_or(&last)));
                let mut terms = f64x4::from_array(from_fn(|_| weights.next().unwrap_or(0.0)));
                for power in &mut powers {
                    terms *= zs;
                    let [low, high]: [f64x2; 2] = bytemuck::cast(terms);
                    *power += low + high;
                }
                *bins = Binning::bins(zs);
            }
            let bins: &[u32] = bytemuck::cast_slice(&bins);
            for ((&x, &bin), sums) in piece.iter().zip(bins).zip(&mut sums) {
                open.add(bin as usize, x, sums);
            }
        }
        let powers = powers.map(f64x2::reduce_add);
        Self { binning, runs: runs as f64, powers, bins: open.filled(), cuts: open.cuts }
    }

    pub fn merge(&mut self, next: Self) {
        self.runs += next.runs;
        self.powers.iter_mut().zip(next.powers).for_each(|(sum, part)| *sum += part);
        for ((_, sides), (_, parts)) in self.cuts.iter_mut().zip(next.cuts) {
            *sides = [0, 1].map(|side| sides[side].plus(parts[side], 1.0));
        }
        let (known, mut place) = (self.bins.len(), 0);
        for (index, part) in next.bins {
            while place < known && self.bins[place].0 < index {
                place += 1;
            }
            match self.bins[..known].get_mut(place).filter(|(at, _)| *at == index) {
                Some((_, bin)) => {
                    *bin = Bin {
                        sums: bin.sums.plus(part.sums, 1.0),
                        least: bin.least.min(part.least),
                        most: bin.most.max(part.most),
                    }
                }
                None => self.bins.push((index, part)),
            }
        }
        self.bins.sort_by_key(|(index, _)| *index);
    }

    /// The mean of plain runs, with their second and fourth central moments.
    pub fn moments(&self) -> (f64, f64, f64) {
        let ([mean, second, third, fourth], Binning { anchor, scale, .. }) =
            (self.powers.map(|sum| sum / self.runs), self.binning);
        let central_fourth = fourth - mean * (4.0 * third - mean * (6.0 * second - 3.0 * mean * mean));
        (
            anchor + scale * mean,
            scale.powi(2) * (second - mean * mean).max(0.0),
            scale.powi(4) * central_fourth.max(0.0),
        )
    }

    /// Their third central moment.
    pub fn third_moment(&self) -> f64 {
        let [mean, second, third, _] = self.powers.map(|sum| sum / self.runs);
        self.binning.scale.powi(3) * (third - mean * (3.0 * second - 2.0 * mean * mean))
    }

    /// The least value, the largest and the weight of each bin, ascending.
    pub fn bins(&self) -> impl DoubleEndedIterator<Item = (f64, f64, f64)> + '_ {
        self.bins.iter().map(|(_, bin)| (bin.least, bin.most, bin.sums.weight))
    }
}

//! A fine histogram of f that merges across chunks, in memory that does not grow with the runs.
//!
//! Bins are 1/256 of a deviation wide at the centre and grow with the distance, so that a Cauchy mean
//! fits too. Each keeps its least and largest value, so an atom of f stays an atom.

use crate::setup::Setup;
use serde::{Deserialize, Serialize};
use wide::f64x2;

const FINE: usize = 8 * 256;
const PER_SIDE: usize = FINE + 128 * 16;

/// Where the bins lie.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Frame {
    pub anchor: f64,
    pub scale: f64,
    /// Whether f has atoms.
    pub stepped: bool,
}

impl Frame {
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
        Self { anchor, scale, stepped: setup.is_stepped() }
    }

    #[inline]
    fn bin(z: f64) -> usize {
        let fine = (((1.0 + z.abs()).to_bits() - 1f64.to_bits()) >> 44) as usize;
        let distance = if fine < FINE { fine } else { (FINE + ((fine - FINE) >> 4)).min(PER_SIDE - 1) };
        // Mirrors the negative side without a branch.
        PER_SIDE.wrapping_add(distance ^ (z.to_bits() as i64 >> 63) as usize)
    }

    fn bin_of(self, x: f64) -> usize {
        Self::bin((x - self.anchor) * self.scale.recip())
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
    pub frame: Frame,
    pub runs: f64,
    /// Σz, Σz², Σz³ and Σz⁴, in the frame's units.
    powers: [f64; 4],
    /// The bins that hold anything, ascending.
    pub(super) bins: Vec<(u16, Bin)>,
    /// Ascending values, each with its own bin's runs below it and above it.
    pub(super) cuts: Vec<(f64, [Sums; 2])>,
}

/// Every bin of a frame, while one chunk fills them.
struct Open {
    /// The sums, and (least, −most): two operations update a bin, without a branch.
    bins: Box<[[f64x2; 2]; 2 * PER_SIDE]>,
    /// Which of the cuts lie in each bin.
    cuts_in: Box<[(u16, u16); 2 * PER_SIDE]>,
    cuts: Vec<(f64, [Sums; 2])>,
}

impl Open {
    fn new(frame: Frame, cuts: &[f64]) -> Self {
        fn boxed<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
            vec![value; N].try_into().unwrap_or_else(|_| unreachable!())
        }
        let mut cuts_in = boxed((0, 0));
        for (index, &cut) in (0..).zip(cuts) {
            let range = &mut cuts_in[frame.bin_of(cut)];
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
        let index = index % (2 * PER_SIDE);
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
    pub fn plain(frame: Frame, cuts: &[f64], values: &[f64]) -> Self {
        Self::of(frame, cuts, values.len(), values.iter().map(|&x| (x, 1.0, 1.0)))
    }

    /// Of plain runs, given as values with how often each came.
    pub fn counted(frame: Frame, cuts: &[f64], values: &[(f64, u32)]) -> Self {
        let runs = values.iter().map(|&(_, times)| times as usize).sum();
        Self::of(frame, cuts, runs, values.iter().map(|&(x, times)| (x, f64::from(times), f64::from(times))))
    }

    /// Of values with their likelihood ratios.
    pub fn weighted(frame: Frame, cuts: &[f64], values: &[(f64, f64)]) -> Self {
        Self::of(frame, cuts, values.len(), values.iter().map(|&(x, weight)| (x, weight, weight * weight)))
    }

    #[inline(always)]
    fn of(frame: Frame, cuts: &[f64], runs: usize, values: impl Iterator<Item = (f64, f64, f64)>) -> Self {
        let mut open = Open::new(frame, cuts);
        let (per_scale, mut powers) = (frame.scale.recip(), [0.0; 4]);
        for (x, weight, square) in values {
            let z = (x - frame.anchor) * per_scale;
            let (first, second) = (weight * z, weight * z * z);
            powers =
                [powers[0] + first, powers[1] + second, powers[2] + second * z, powers[3] + second * z * z];
            open.add(Frame::bin(z), x, Sums { weight, square });
        }
        Self { frame, runs: runs as f64, powers, bins: open.filled(), cuts: open.cuts }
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
        let ([mean, second, third, fourth], Frame { anchor, scale, .. }) =
            (self.powers.map(|sum| sum / self.runs), self.frame);
        let central_fourth = fourth - mean * (4.0 * third - mean * (6.0 * second - 3.0 * mean * mean));
        (
            anchor + scale * mean,
            scale.powi(2) * (second - mean * mean).max(0.0),
            scale.powi(4) * central_fourth.max(0.0),
        )
    }

    /// The least value, the largest and the weight of each bin, ascending.
    pub fn bins(&self) -> impl DoubleEndedIterator<Item = (f64, f64, f64)> + '_ {
        self.bins.iter().map(|(_, bin)| (bin.least, bin.most, bin.sums.weight))
    }
}

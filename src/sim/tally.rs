//! A fine histogram of f that merges across chunks, in memory that does not grow with the runs.
//!
//! Bins are 1/256 of a deviation wide at the centre and grow with the distance, so that a Cauchy mean
//! fits too. Each keeps its least and largest value, so an atom of f stays an atom.

use crate::setup::Setup;
use serde::{Deserialize, Serialize};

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
struct Sums {
    weight: f64,
    square: f64,
}

impl Sums {
    #[inline]
    fn plus(self, other: Self, share: f64) -> Self {
        Self { weight: self.weight + share * other.weight, square: self.square + share * other.square }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Bin {
    sums: Sums,
    least: f64,
    most: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Tally {
    pub frame: Frame,
    pub runs: f64,
    /// Σz, Σz², Σz³ and Σz⁴, in the frame's units and without weights.
    powers: [f64; 4],
    /// The bins that hold anything, ascending.
    bins: Vec<(u16, Bin)>,
    /// Ascending values, each with its own bin's runs below it and above it.
    cuts: Vec<(f64, [Sums; 2])>,
}

impl Tally {
    /// `runs` yields values with their weights. The tail is counted exactly at the ascending `cuts`.
    #[inline]
    pub fn of(frame: Frame, cuts: &[f64], runs: impl ExactSizeIterator<Item = (f64, f64)>) -> Self {
        let mut bins =
            vec![Bin { sums: Sums::default(), least: f64::INFINITY, most: f64::NEG_INFINITY }; 2 * PER_SIDE];
        let mut cuts_in = vec![(0u16, 0u16); 2 * PER_SIDE];
        for (index, &cut) in (0..).zip(cuts) {
            let range = &mut cuts_in[frame.bin_of(cut)];
            *range = (if range.1 == 0 { index } else { range.0 }, index + 1);
        }
        let mut cuts: Vec<(f64, [Sums; 2])> = cuts.iter().map(|&cut| (cut, Default::default())).collect();
        let (count, per_scale, mut powers) = (runs.len() as f64, frame.scale.recip(), [0.0; 4]);
        for (x, weight) in runs {
            let (z, one) = ((x - frame.anchor) * per_scale, Sums { weight, square: weight * weight });
            powers = [powers[0] + z, powers[1] + z * z, powers[2] + z * z * z, powers[3] + (z * z) * (z * z)];
            let index = Frame::bin(z);
            let bin = &mut bins[index];
            bin.sums = bin.sums.plus(one, 1.0);
            if x < bin.least {
                bin.least = x;
            }
            if x > bin.most {
                bin.most = x;
            }
            let (first, end) = cuts_in[index];
            if end > 0 {
                for (cut, sides) in &mut cuts[usize::from(first)..usize::from(end)] {
                    sides[0] = sides[0].plus(one, f64::from(u8::from(x < *cut)));
                    sides[1] = sides[1].plus(one, f64::from(u8::from(x > *cut)));
                }
            }
        }
        Self {
            frame,
            runs: count,
            powers,
            bins: (0..).zip(bins).filter(|(_, bin)| bin.least <= bin.most).collect(),
            cuts,
        }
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

/// The runs beyond some value.
#[derive(Clone, Copy, Debug)]
pub struct Mass {
    pub weight: f64,
    pub square: f64,
    /// Limits on `weight`. They differ from it where a bin's inside cannot be interpolated: f has atoms,
    /// or the bin holds most of the tail.
    pub at_least: f64,
    pub at_most: f64,
}

impl Mass {
    /// (Σw)²/Σw²: how many plain hits would be worth as much.
    pub fn effective_size(self) -> f64 {
        if self.square > 0.0 { self.weight * self.weight / self.square } else { 0.0 }
    }
}

/// A tally, summed from both ends so that it answers questions about its tails.
pub struct Tails {
    pub tally: std::rc::Rc<Tally>,
    /// For each place: the bins before it, and the bins from it on.
    outside: Vec<[Sums; 2]>,
}

impl Tails {
    pub fn new(tally: std::rc::Rc<Tally>) -> Self {
        let (bins, mut outside) = (&tally.bins, vec![[Sums::default(); 2]; tally.bins.len() + 1]);
        for (up, down) in (0..bins.len()).zip((0..bins.len()).rev()) {
            outside[up + 1][0] = outside[up][0].plus(bins[up].1.sums, 1.0);
            outside[down][1] = outside[down + 1][1].plus(bins[down].1.sums, 1.0);
        }
        Self { tally, outside }
    }

    /// The runs strictly above x (`sign` = 1) or strictly below it (−1).
    pub fn beyond(&self, x: f64, sign: f64) -> Mass {
        let (bins, cuts, upper) = (&self.tally.bins, &self.tally.cuts, sign > 0.0);
        let sure = |Sums { weight, square }| Mass { weight, square, at_least: weight, at_most: weight };
        let place = bins.partition_point(|(_, bin)| if upper { bin.most <= x } else { bin.most < x });
        let Some((_, bin)) =
            bins.get(place).filter(|(_, bin)| if upper { bin.least <= x } else { bin.least < x })
        else {
            return sure(self.outside[place][usize::from(upper)]);
        };
        let outer = self.outside[place + usize::from(upper)][usize::from(upper)];
        if let Ok(cut) = cuts.binary_search_by(|(cut, _)| cut.total_cmp(&x)) {
            return sure(outer.plus(cuts[cut].1[usize::from(upper)], 1.0));
        }
        // Inside a bin, the tail is taken to fall by a constant factor.
        let depth = if upper { bin.most - x } else { x - bin.least } / (bin.most - bin.least);
        let growth = bin.sums.weight / outer.weight;
        let share = if growth.is_normal() { (depth * growth.ln_1p()).exp_m1() / growth } else { depth };
        let mass = sure(outer.plus(bin.sums, share));
        if growth > 1.0 || self.tally.frame.stepped {
            Mass { at_least: outer.weight, at_most: outer.weight + bin.sums.weight, ..mass }
        } else {
            mass
        }
    }

    /// The value below which this share of the weight lies.
    pub fn quantile(&self, share: f64) -> f64 {
        let (bins, goal) = (&self.tally.bins, share * self.outside[0][1].weight);
        let place =
            (self.outside.partition_point(|sums| sums[0].weight < goal).max(1) - 1).min(bins.len() - 1);
        let Bin { sums, least, most } = bins[place].1;
        if least == most {
            least
        } else {
            least + (most - least) * ((goal - self.outside[place][0].weight) / sums.weight).clamp(0.0, 1.0)
        }
    }
}

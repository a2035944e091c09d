//! Simulated gaps between a share in a sample and its chance, counted in equal bins.

use crate::analysis::{FEWEST_HITS, Radius};
use crate::numeric::special::clopper_pearson;
use crate::setup::Setup;

/// The last has no end.
pub const BINS: usize = 1000;

/// No run's worst gap comes near ten standard deviations of a fair coin's.
pub fn bin_width(setup: &Setup) -> f64 {
    (5.0 * (setup.process.inflation(setup.n) / f64::from(setup.n)).sqrt()).min(1.0) / BINS as f64
}

#[inline]
pub fn bin(gap: f64, width: f64) -> usize {
    ((gap / width) as usize).min(BINS - 1)
}

pub struct Counts<'a> {
    pub bins: &'a [u32],
    pub width: f64,
}

impl Counts<'_> {
    /// The runs in this bin or beyond.
    pub fn onwards(&self, bin: usize) -> f64 {
        self.bins.iter().skip(bin).map(|&count| f64::from(count)).sum()
    }

    pub fn radius(&self, delta: f64) -> Option<Radius> {
        let runs = Some(self.onwards(0)).filter(|runs| delta * runs >= FEWEST_HITS)?;
        // The last bin with more than this share of the runs in it or beyond.
        let bin = |share: f64| {
            let mut beyond = 0.0;
            let passes = |count: &u32| {
                beyond += f64::from(*count);
                beyond > share * runs
            };
            self.bins.iter().rposition(passes).unwrap_or(0) as f64
        };
        let (fewest, most) = clopper_pearson(delta * runs, runs, 0.05);
        // Only a gap that is always 0 keeps to the first bin.
        let middle = if bin(delta) > 0.0 { bin(delta) + 0.5 } else { 0.0 };
        let [value, lo, hi] = [middle, bin(most), bin(fewest) + 1.0].map(|bin| bin * self.width);
        Some(Radius { value, lo, hi })
    }

    /// The share of the runs beyond t, with limits that allow for the bin that t falls in.
    pub fn tail(&self, t: f64) -> (f64, (f64, f64)) {
        let (bin, runs) = (bin(t, self.width), self.onwards(0));
        let (fewest, most) = (self.onwards(bin + 1), self.onwards(bin));
        let limits = (clopper_pearson(fewest, runs, 0.05).0, clopper_pearson(most, runs, 0.05).1);
        (0.5 * (fewest + most) / runs, limits)
    }
}

//! Questions about the tails of a tally.

use super::tally::{Bin, Sums, Tally};
use std::rc::Rc;

/// A bin that outweighs a neighbour so many times holds a cluster of runs, whose shape it does not show.
const CLUSTER: f64 = 4.0;

/// The runs beyond some value.
#[derive(Clone, Copy, Debug)]
pub struct Mass {
    pub weight: f64,
    pub square: f64,
    /// Limits on `weight`. They differ from it where a bin's inside cannot be interpolated: f has atoms,
    /// or the bin holds a cluster or most of the tail.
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
    pub tally: Rc<Tally>,
    /// For each place: the bins before it, and the bins from it on.
    outside: Vec<[Sums; 2]>,
}

impl Tails {
    pub fn new(tally: Rc<Tally>) -> Self {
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
        if growth > 1.0 || self.is_cluster(place) || self.tally.binning.stepped {
            Mass { at_least: outer.weight, at_most: outer.weight + bin.sums.weight, ..mass }
        } else {
            mass
        }
    }

    fn is_cluster(&self, place: usize) -> bool {
        let (bins, (index, own)) = (&self.tally.bins, self.tally.bins[place]);
        let is_like = |other: usize| {
            bins.get(other).is_some_and(|(at, bin)| {
                at.abs_diff(index) == 1 && CLUSTER * bin.sums.weight >= own.sums.weight
            })
        };
        !(is_like(place.wrapping_sub(1)) && is_like(place + 1))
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

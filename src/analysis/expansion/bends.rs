//! What an expansion cannot know: where f bends or jumps as observations cross a gap of the law.

use crate::numeric::{Level, special::normal_cdf};
use crate::setup::{Crossing, Setup};
use crate::work::Job;
use serde::{Deserialize, Serialize};

/// Depths are normal quantiles, a quarter apart. The last serves 10⁻¹² among a million columns.
pub const DEPTHS: usize = 38;

pub fn depth(index: usize) -> f64 {
    0.25 * index as f64
}

/// Along a tail, moves under so many standard deviations of f are the cumulants' business.
const SMALL_MOVE: f64 = 0.3;

/// For an f of this standard deviation.
#[derive(Serialize, Deserialize)]
pub struct Bends {
    sigma: f64,
}

impl Bends {
    /// Rounded down, which only adds doubt, so that the job stays the same while σ sharpens.
    pub fn of(sigma: f64) -> Self {
        Self { sigma: ((sigma.log2() * 8.0).floor() / 8.0).exp2() }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Doubts {
    /// At each depth, in standard deviations: how far the bends might move the radius.
    pub by_depth: Vec<f64>,
    /// The largest skewness that one gap gives f.
    pub skewness: f64,
    /// In standard deviations, the step between values of f that lie on a lattice.
    pub step: f64,
}

impl Doubts {
    /// As a share of the radius, at about so many standard deviations.
    pub fn share_at(&self, z: f64) -> f64 {
        self.by_depth[(0..DEPTHS).position(|index| depth(index) >= z).unwrap_or(DEPTHS - 1)] / z
    }
}

/// For each count, its chance and how far f lies off the line through the usual counts.
fn off_the_line(crossing: &Crossing) -> Vec<(f64, f64)> {
    let Crossing { counts, moves, .. } = crossing;
    let running = |below: &mut f64, mass: &f64| {
        *below += mass;
        Some(*below)
    };
    let upto: Vec<f64> = counts.masses.iter().scan(0.0, running).collect();
    let [first, last] =
        [0.16, 0.84].map(|level| upto.partition_point(|&sum| sum < level).min(moves.len() - 1));
    let slope = (moves[last] - moves[first]) / (last - first).max(1) as f64;
    let off = |index: usize| moves[index] - moves[first] - slope * (index as f64 - first as f64);
    counts.masses.iter().enumerate().map(|(index, &mass)| (mass, off(index).abs())).collect()
}

impl Job for Bends {
    type Output = Doubts;

    fn run(&self, setup: &Setup, _chunk: u32) -> Doubts {
        let (median, mut by_depth, mut skewness) = (setup.law.gaps().median, vec![0.0; DEPTHS], 0f64);
        for crossing in setup.crossings() {
            // An observation that crosses one stretch of a tail has crossed all those before it.
            let stretch = crossing.gap.filter(|gap| gap.inside > 0.0);
            let (whole, small) =
                stretch.map_or((1.0, 0.0), |gap| ((gap.far - median).abs() / gap.width(), SMALL_MOVE));
            let mut bends = off_the_line(crossing);
            bends.iter_mut().for_each(|(_, off)| *off = (*off * whole / self.sigma - small).max(0.0));
            for (index, doubt) in by_depth.iter_mut().enumerate() {
                let z = depth(index).max(1.0);
                let tail: f64 = bends.iter().map(|(mass, off)| mass * normal_cdf(z - off).above).sum();
                *doubt = f64::max(*doubt, (tail / normal_cdf(z).above).ln() / z);
            }
            let moment = |about: f64, order: i32| {
                crossing
                    .counts
                    .masses
                    .iter()
                    .zip(&crossing.moves)
                    .map(|(mass, f)| mass * (f - about).powi(order))
                    .sum::<f64>()
            };
            skewness = skewness.max((moment(moment(0.0, 1), 3) / self.sigma.powi(3)).abs());
        }
        Doubts { by_depth, skewness, step: lattice_step(setup) / self.sigma }
    }
}

/// About the most that f moves when one observation moves to the next atom, within the bulk of the law.
fn lattice_step(setup: &Setup) -> f64 {
    let (law, n) = (&setup.law, setup.n);
    let bulk = law.quantile(Level::below(0.01))..=law.quantile(Level::above(0.01));
    let pairs = law.atoms().windows(2).filter(|pair| bulk.contains(&pair[0].x) && bulk.contains(&pair[1].x));
    let gap = pairs.map(|pair| pair[1].x - pair[0].x).fold(0.0, f64::max);
    match &setup.structure.weights {
        Some(weights) if gap > 0.0 => {
            gap * weights.ranks.clone().map(|rank| weights.at(rank).abs()).fold(0.0, f64::max)
        }
        _ if setup.is_mean() => gap / f64::from(n),
        // Other statistics take so many values that only two atoms, or labels, leave a lattice; a crossing shows its step.
        _ => setup.crossings().iter().filter(|_| setup.is_stepped()).map(usual_step).fold(0.0, f64::max),
    }
}

/// 0 where one count is all but certain.
fn usual_step(crossing: &Crossing) -> f64 {
    let steps = crossing.counts.masses.iter().zip(crossing.moves.windows(2));
    let likeliest = steps.max_by(|a, b| a.0.total_cmp(b.0)).filter(|(mass, _)| **mass < 0.9);
    likeliest.map_or(0.0, |(_, pair)| (pair[1] - pair[0]).abs())
}

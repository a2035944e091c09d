//! Five estimators on the same samples, four samples at a time.

use crate::numeric::lanes::{BLOCK, LANES, f32x4, f64x4, minus_ln, narrow, sums, widen};
use crate::numeric::{network, random::Random};
use crate::sample::{LaneLaw, Reads, Sampler, Stream};
use crate::setup::Setup;
use crate::sim::{Batches, Binning, Tally};
use crate::stat::median_of_means::median_in_lanes;
use crate::work::Job;
use serde::{Deserialize, Serialize};

/// A picture has room for about so many observations.
const MOST_SHOWN: u32 = 400;
/// Catoni's root is found to this share of a mean's standard error.
const TOLERANCE: f64 = 2e-3;

/// How a sample is spoilt, and what the estimators other than Catoni's are told.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Design {
    pub blocks: u32,
    /// So many are trimmed from each end.
    pub cut: u32,
    /// So many observations of every sample are replaced by the `outlier`.
    pub outliers: u32,
    pub outlier: f64,
}

impl Design {
    /// Each outlier spoils a new block while there is one: the worst that can happen to the median of means.
    pub fn places(self, n: u32) -> impl Iterator<Item = usize> {
        let size = n / self.blocks;
        (0..self.outliers)
            .map(move |i| (i % self.blocks * size + (size / 2 + i / self.blocks) % size) as usize)
    }
}

/// Four samples, in the lanes' units.
struct Samples<'a> {
    setup: &'a Setup,
    design: Design,
    stream: Stream<'a>,
    /// Only this can repeat observations.
    sticky: Option<Sampler>,
    zs: Vec<f32x4>,
    /// Those of the blocks.
    means: Vec<f32x4>,
}

fn mean(zs: &[f32x4]) -> f64x4 {
    zs.chunks(BLOCK).fold(f64x4::ZERO, |total, piece| total + widen(sums(piece, |z| [z])[0]))
        / zs.len() as f64
}

/// Σφ(v) and Σφ(v)/v over a block, where v = α(z − θ).
#[inline(never)]
fn pulls(zs: &[f32x4], alpha: f32, theta: f32x4) -> [f32x4; 2] {
    sums(zs, |z| {
        let v = (z - theta) * alpha;
        let size = v.abs().fast_min(f32x4::splat(1e18));
        // Near 0 the logarithm would lose its digits.
        let series = 1.0 - size * size * (1.0 / 6.0 - size * (0.125 - size * 0.05));
        let whole = -minus_ln(1.0 + size * (1.0 + 0.5 * size)) / v.abs();
        let weight = size.simd_lt(f32x4::splat(0.1)).select(series, whole);
        [weight * v, weight]
    })
}

impl<'a> Samples<'a> {
    fn new(setup: &'a Setup, design: Design, random: &'a mut Random) -> Self {
        let sticky = (!setup.process.is_independent())
            .then(|| Sampler::of_observations(&setup.law, Reads::default(), setup.n, setup.process));
        let [zs, means] = [setup.n, design.blocks].map(|size| vec![f32x4::ZERO; size as usize]);
        Self { setup, design, stream: Stream::new(&setup.law, random), sticky, zs, means }
    }

    /// Back in the law's own coordinates.
    fn placed(&self, z: f64x4) -> f64x4 {
        self.stream.lanes.centre + self.stream.lanes.unit * z
    }

    fn draw(&mut self) {
        let (centre, unit) = (self.stream.lanes.centre, self.stream.lanes.unit);
        let (standard, zs) = (|x: f64| ((x - centre) / unit) as f32, &mut self.zs);
        if let Some(sampler) = &self.sticky {
            let mut lanes = 0..LANES;
            sampler.each(LANES, self.stream.random, |sample| {
                let (lane, mut slots) = (lanes.next().expect("one lane a sample"), zs.iter_mut());
                for point in sample {
                    let run = slots.by_ref().take(point.count as usize);
                    run.for_each(|z| z.as_mut_array()[lane] = standard(point.x));
                }
            });
        } else {
            self.stream.update(zs, |_, z| z);
        }
        self.design
            .places(self.setup.n)
            .for_each(|place| zs[place] = f32x4::splat(standard(self.design.outlier)));
    }

    fn average_blocks(&mut self) {
        let blocks = self.zs.chunks(self.zs.len() / self.means.len());
        self.means.iter_mut().zip(blocks).for_each(|(slot, block)| *slot = narrow(mean(block)));
    }

    /// The mean, the median of means, the trimmed mean and the median. This sorts the samples.
    #[inline(never)]
    fn estimates(&mut self) -> [f64x4; 4] {
        self.average_blocks();
        network::sort(&mut self.means);
        network::sort(&mut self.zs);
        let (zs, cut) = (&self.zs, self.design.cut as usize);
        [mean(zs), median_in_lanes(&self.means), mean(&zs[cut..zs.len() - cut]), median_in_lanes(zs)]
            .map(|z| self.placed(z))
    }

    /// The root of Σφ(α(x − θ)), by reweighting from the mean: φ(v)/v falls with |v|, so no step overshoots.
    #[inline(never)]
    fn catoni(&self, alpha: f64) -> f64x4 {
        let (law, unit) = (&self.setup.law, self.stream.lanes.unit);
        let near =
            TOLERANCE * law.variance().map_or(0.0, |variance| variance / self.zs.len() as f64).sqrt() / unit;
        let (alpha, mut theta) = (alpha * unit, mean(&self.zs));
        for _ in 0..200 {
            let (start, mut totals) = (narrow(theta), [f64x4::ZERO; 2]);
            for piece in self.zs.chunks(BLOCK) {
                totals
                    .iter_mut()
                    .zip(pulls(piece, alpha as f32, start))
                    .for_each(|(total, sum)| *total += widen(sum));
            }
            let step = totals[0] / (alpha * totals[1]);
            theta = widen(start) + step;
            if step.abs().simd_le(near + 1e-6 * theta.abs()).all() {
                break;
            }
        }
        self.placed(theta)
    }
}

/// What rounding leaves of no error is none.
#[inline]
pub fn tidied(error: f64, target: f64) -> f64 {
    if error.abs() > 1e-12 * target.abs() { error } else { 0.0 }
}

/// One estimator's errors about μ.
#[derive(Clone, Serialize, Deserialize)]
pub struct Errors {
    pub sizes: Tally,
    /// With their signs.
    pub sum: f64,
}

/// The errors of Catoni's estimator if there is an α, or else of the other four. The samples are the same,
/// and a new δ leaves those four alone.
#[derive(Serialize, Deserialize)]
pub struct Race {
    pub batches: Batches,
    pub design: Design,
    pub alpha: Option<f64>,
}

impl Race {
    /// Nanoseconds for one sample, in the two jobs together.
    pub fn cost(setup: &Setup) -> f64 {
        let draw = if setup.process.is_independent() { LaneLaw::of(&setup.law).cost } else { 40.0 };
        150.0 + f64::from(setup.n) * (2.0 * draw + 7.0) + network::cost(setup.n)
    }
}

impl Job for Race {
    type Output = Vec<Errors>;

    fn chunks(&self, setup: &Setup) -> u32 {
        self.batches.chunks(Self::cost(setup) / 4.0)
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Vec<Errors> {
        let (mut random, count) = self.batches.open(Self::cost(setup) / 4.0, "estimators", chunk);
        let mut samples = Samples::new(setup, self.design, &mut random);
        let mut errors = vec![Vec::new(); if self.alpha.is_some() { 1 } else { 4 }];
        let (law, target) = (&setup.law, setup.law.centre());
        while errors[0].len() < count {
            samples.draw();
            let found = self.alpha.map_or_else(|| samples.estimates(), |_| [f64x4::ZERO; 4]);
            for (errors, estimate) in errors.iter_mut().zip(found) {
                let estimate = self.alpha.map_or(estimate, |alpha| samples.catoni(alpha));
                errors.extend((estimate - target).to_array().map(|error| tidied(error, target)));
            }
        }
        let usual = law.variance().map_or(f64::INFINITY, f64::sqrt).min(law.spread());
        let scale = (usual / f64::from(setup.n).sqrt()).max(1e-6 * law.spread() / f64::from(setup.n));
        let binning = Binning { anchor: 0.0, scale, stepped: setup.is_stepped() };
        let tally = |mut errors: Vec<f64>| {
            let sum = errors[..count].iter().sum();
            errors.iter_mut().for_each(|error| *error = error.abs());
            Errors { sizes: Tally::plain(binning, &[], &errors[..count]), sum }
        };
        errors.into_iter().map(tally).collect()
    }

    fn merge(total: &mut Vec<Errors>, next: Vec<Errors>) {
        for (total, next) in total.iter_mut().zip(next) {
            total.sizes.merge(next.sizes);
            total.sum += next.sum;
        }
    }
}

/// One sample, in data units.
#[derive(Clone, Serialize, Deserialize)]
pub struct Sample {
    /// Places from 1, and values: evenly thinned, but with the least and the largest.
    pub points: Vec<(f64, f64)>,
    pub means: Vec<f64>,
    /// As [`Race`] orders them, and last Catoni's.
    pub estimates: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct Shown {
    pub seed: u32,
    pub draw: u32,
    pub design: Design,
    pub alpha: Option<f64>,
}

impl Job for Shown {
    type Output = Sample;

    fn run(&self, setup: &Setup, _chunk: u32) -> Sample {
        let mut random = Random::new(self.seed, "sample in blocks", self.draw);
        let mut samples = Samples::new(setup, self.design, &mut random);
        samples.draw();
        samples.average_blocks();
        let first = |x: f64x4| setup.law.origin + x.as_array()[0];
        let value = |z: &f32x4| first(samples.placed(widen(*z)));
        let (zs, stride) = (&samples.zs, setup.n.div_ceil(MOST_SHOWN) as usize);
        let furthest = [-1.0, 1.0].map(|sign: f32| {
            let height = |place: usize| sign * zs[place].as_array()[0];
            (0..zs.len()).fold(0, |best, place| if height(place) > height(best) { place } else { best })
        });
        let places = (0..zs.len()).filter(|place| place % stride == 0 || furthest.contains(place));
        let points = places.map(|place| (place as f64 + 1.0, value(&zs[place]))).collect();
        let (means, catoni) =
            (samples.means.iter().map(value).collect(), self.alpha.map(|alpha| samples.catoni(alpha)));
        Sample {
            points,
            means,
            estimates: samples.estimates().into_iter().chain(catoni).map(first).collect(),
        }
    }
}

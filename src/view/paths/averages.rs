//! Running averages: the job that follows them, and the frame that they are drawn in.

use serde::{Deserialize, Serialize};

use super::envelopes::{ALL, Envelopes};
use crate::figure::{Axis, Figure, Mark, Point, Role, Shape};
use crate::numeric::lanes::{BLOCK, LANES};
use crate::numeric::{Level, random::Random};
use crate::sample::{LaneLaw, Stream};
use crate::setup::Setup;
use crate::work::{Job, chunk_size};

/// Each path is points (observations so far, their average less the law's centre).
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Paths {
    pub seed: u32,
    pub draw: u32,
    pub count: u32,
    /// With these, the same paths give only their first point beyond each envelope, at m = ∞ if there is
    /// none, and then their end. Every observation is checked.
    pub watch: Option<Envelopes>,
}

fn fits_lanes(setup: &Setup) -> bool {
    LaneLaw::of(&setup.law).fits && !setup.law.has_far_atom()
}

impl Paths {
    /// Nanoseconds for one.
    pub fn cost(setup: &Setup) -> f64 {
        let draw = if fits_lanes(setup) { LaneLaw::of(&setup.law).cost } else { 25.0 };
        let sticking = if setup.process.is_independent() { 0.0 } else { 8.0 };
        f64::from(setup.n + 2000) * (2.5 + draw + sticking)
    }

    #[inline(never)]
    fn follow(&self, setup: &Setup, index: u32) -> Vec<Point> {
        let mut random = Random::new(self.seed, &format!("running average {}", self.draw), index);
        let (law, n, repeat) = (&setup.law, f64::from(setup.n), setup.process.repeat());
        let (mut stream, sampler) =
            (Stream::new(law, &mut random), (!fits_lanes(setup)).then(|| setup.sampler(1)));
        let (centre, shift, unit) = (law.centre(), stream.lanes.centre - law.centre(), stream.lanes.unit);
        // A crowd of paths has fewer points in each.
        let stride = 1.0 + (n.ln() * f64::from(self.count) / 2e4).max(0.03);
        let mut points =
            if self.watch.is_some() { vec![(f64::INFINITY, 0.0); ALL.len()] } else { Vec::new() };
        // Nothing needs a look until the sum passes `limit`, or m reaches `next`.
        let (mut limit, mut next) = if self.watch.is_some() { (0.0, n) } else { (f64::INFINITY, 1.0) };
        let (mut block, mut m, mut sum, mut last) = ([0.0; BLOCK * LANES], 0.0, 0.0, None);
        while m < n {
            let block = &mut block[..((n - m) as usize).min(BLOCK * LANES)];
            match &sampler {
                Some(sampler) => {
                    block.fill_with(|| sampler.quantile(Level::below(stream.random.uniform())) - centre)
                }
                None => stream.take(BLOCK as u32, |lanes| {
                    let drawn: &[f32] = bytemuck::cast_slice(lanes);
                    block.iter_mut().zip(drawn).for_each(|(x, &z)| *x = shift + unit * f64::from(z));
                }),
            }
            if repeat > 0.0 {
                for x in block.iter_mut() {
                    *x = last.filter(|_| stream.random.uniform() < repeat).unwrap_or(*x);
                    last = Some(*x);
                }
            }
            for x in block {
                (m, sum) = (m + 1.0, sum + *x);
                if sum.abs() > limit {
                    limit = self.note_crossings(m, sum, &mut points);
                }
                if m >= next {
                    points.push((m, sum / m));
                    next = n.min(m * stride);
                }
            }
        }
        points
    }

    /// Returns the nearest envelope that is yet to be crossed.
    #[cold]
    fn note_crossings(&self, m: f64, sum: f64, crossings: &mut [Point]) -> f64 {
        let mut nearest = f64::INFINITY;
        for (envelope, crossing) in ALL.into_iter().zip(crossings).filter(|pair| pair.1.0 > m) {
            match self.watch.map_or(f64::INFINITY, |watch| watch.sum(envelope, m)) {
                limit if sum.abs() > limit => *crossing = (m, sum / m),
                limit => nearest = nearest.min(limit),
            }
        }
        nearest
    }
}

impl Job for Paths {
    type Output = Vec<Vec<Point>>;

    fn chunks(&self, setup: &Setup) -> u32 {
        self.count.div_ceil(chunk_size(Self::cost(setup)) as u32)
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Self::Output {
        let size = chunk_size(Self::cost(setup)) as u32;
        (chunk * size..self.count.min((chunk + 1) * size)).map(|index| self.follow(setup, index)).collect()
    }

    fn merge(total: &mut Self::Output, next: Self::Output) {
        total.extend(next);
    }
}

/// How far the furthest of the paths ends from the centre.
pub fn furthest(paths: &[Vec<Point>]) -> f64 {
    paths.iter().fold(0.0, |most, path| f64::max(most, path[path.len() - 1].1.abs()))
}

/// Where the averages of data, in their own units, should settle.
pub fn origin(setup: &Setup) -> f64 {
    setup.law.origin + setup.law.centre()
}

pub fn sizes(setup: &Setup) -> Axis {
    Axis::log("observations", 1.0, f64::from(setup.n).max(2.0)).whole()
}

/// Axes that hold the usual averages or, where there is no mean, those that end so `far` out.
pub fn frame(id: &'static str, setup: &Setup, far: Option<f64>) -> Figure {
    let (law, origin, has_mean) = (&setup.law, origin(setup), setup.law.mean().is_some());
    let usual =
        law.variance().map_or(3.0 * law.spread(), |variance| 1.5 * variance.sqrt().min(2.0 * law.spread()));
    let room = if has_mean { usual } else { usual.max(1.1 * far.unwrap_or(0.0)) };
    let (lo, hi) = law.support();
    let [bottom, top] = [
        (law.origin + lo - 0.1 * room).max(origin - room),
        (law.origin + hi + 0.1 * room).min(origin + room),
    ];
    let mut figure = Figure::new(id, sizes(setup), Axis::linear("average", bottom, top));
    figure.add(Mark::new(Role::Muted, Shape::HorizontalRule(origin)).named(if has_mean {
        "Mean"
    } else {
        "Median"
    }));
    figure
}

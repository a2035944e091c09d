//! The median of the means of k blocks of m = ⌊n/k⌋ consecutive observations; the rest are unused.
//! Which block an observation falls in matters, so its sample is never sorted or counted.

mod integrals;
mod left_out;

use super::mean::Mean;
use super::ranked::Ranked;
use super::{
    Built, Class, Context, Cost, Family, Moments, NoSensitivity, Sensitivity, Spread, Statistic, Structure,
    Words,
};
use crate::exact::{Exact, Known, NoExact};
use crate::input::{Param, Signature};
use crate::law::Law;
use crate::numeric::lanes::{f32x4, f64x4, narrow, widen};
use crate::numeric::{network, random::Random, special::beta_cdf};
use crate::sample::{LaneLaw, Observation, Order, Reads, Replicator, Stream, by_lanes};
use std::rc::Rc;

pub const BLOCKS: Param = Param::whole("blocks", "Blocks k", 11.0, 1.0, 1000.0).slides(1.0, 51.0);

pub const ENTRY: Family = Family {
    signature: Signature::new("median-of-means", "Median of means", &[BLOCKS]),
    class: Class::Blocks,
    tex: r"f = \operatorname{median}(\bar x_{B_1}, \dots, \bar x_{B_k})",
    least_n: |args| args.number(BLOCKS.name) as u32,
    build,
};

#[derive(Clone)]
struct MedianOfMeans {
    law: Rc<Law>,
    n: u32,
    blocks: u32,
    size: u32,
    block_mean: Mean,
    /// A symmetric statistic of the observations in use, where f is one: their mean, or their median.
    plain: Option<Rc<dyn Statistic>>,
}

fn build(context: &Context) -> Built {
    let (n, blocks) = (context.n, context.args.number(BLOCKS.name) as u32);
    let (size, of) = (n / blocks, |n: u32| Context { n, ..*context });
    let plain: Option<Box<dyn Statistic>> = match size {
        _ if blocks <= 2 => Some(Box::new(Mean::new(&of(blocks * size), None))),
        1 => Some(Ranked::hard(&of(blocks), (blocks - 1) / 2, false, String::new())?),
        _ => None,
    };
    let (law, block_mean) = (context.law.clone(), Mean::new(&of(size), None));
    Ok(Box::new(MedianOfMeans { law, n, blocks, size, block_mean, plain: plain.map(Rc::from) }))
}

/// The places of the two middle values among so many; for an odd number they are one.
fn middle(count: usize) -> [usize; 2] {
    [(count - 1) / 2, count / 2]
}

/// The median of ascending values, in each lane.
pub fn median_in_lanes(ascending: &[f32x4]) -> f64x4 {
    let [low, high] = middle(ascending.len());
    0.5 * (widen(ascending[low]) + widen(ascending[high]))
}

impl MedianOfMeans {
    /// So many blocks must stray to one side to take f with them.
    fn majority(&self) -> f64 {
        self.blocks.div_ceil(2).into()
    }

    /// E f − offset and Var f, from the exact law.
    fn integrated(&self) -> Option<(f64, f64)> {
        let exact =
            self.exact().ok().filter(|_| self.plain.is_none() && self.law.tail_index().is_infinite())?;
        integrals::mean_and_variance(&exact, &self.law, self.size)
    }
}

impl Statistic for MedianOfMeans {
    fn structure(&self) -> Structure {
        Structure {
            offset: self.law.origin,
            moment_order: self.law.tail_index() * self.majority(),
            is_weak: self.blocks <= 2,
            ..Structure::within(self.law.support())
        }
    }

    fn reads(&self) -> Reads {
        Reads { order: Order::AsDrawn, ..Reads::default() }
    }

    fn value(&self, sample: &[Observation]) -> f64 {
        let (mut sums, mut sum, mut room) = (Vec::with_capacity(self.blocks as usize + 1), 0.0, self.size);
        for point in sample {
            // A run of equal observations may span several blocks.
            let mut left = point.count;
            while left >= room {
                sums.push(sum + f64::from(room) * point.x);
                (left, sum, room) = (left - room, 0.0, self.size);
            }
            (sum, room) = (sum + f64::from(left) * point.x, room - left);
        }
        sums.truncate(self.blocks as usize);
        sums.sort_unstable_by(f64::total_cmp);
        let [low, high] = middle(sums.len());
        sums[low].midpoint(sums[high]) / f64::from(self.size)
    }

    fn leave_one_out(&self, sample: &[Observation]) -> Vec<f64> {
        let mut shifts = left_out::Shifts::new(sample, self.blocks, self.size);
        let firsts = sample.iter().scan(0, |next, point| Some(std::mem::replace(next, *next + point.count)));
        firsts.map(|first| shifts.without(first as usize)).collect()
    }

    fn variance_estimate(&self, sample: &[Observation]) -> f64 {
        left_out::Shifts::new(sample, self.blocks, self.size).variance_estimate()
    }

    /// One observation moves its block's mean by R/m at most, and the median follows no further: half as far
    /// if it averages two. f never falls as an observation rises, so a second difference is no larger than a first.
    fn sensitivity(&self) -> Result<Sensitivity, NoSensitivity> {
        let range = self.law.range().ok_or(NoSensitivity::Infinite)?;
        let m = range / f64::from(self.size * (2 - self.blocks % 2));
        Ok(Sensitivity { m, j: if self.blocks <= 2 { 0.0 } else { f64::from(self.n) * m } })
    }

    fn moments(&self) -> Moments {
        let balanced = self.law.is_symmetric() && self.structure().moment_order > 1.0;
        let centre = balanced.then(|| self.law.median());
        let by_symmetry = Moments { mean: centre, mean_of_copies: centre, ..Moments::default() };
        self.plain.as_ref().map_or(by_symmetry, |plain| plain.moments())
    }

    fn slow_mean(&self) -> Option<f64> {
        self.plain.as_ref().map_or_else(|| Some(self.integrated()?.0), |plain| plain.slow_mean())
    }

    fn slow_spread(&self, spread: Spread) -> Option<f64> {
        match &self.plain {
            Some(plain) => plain.slow_spread(spread),
            None if spread == Spread::Variance => Some(self.integrated()?.1),
            None => None,
        }
    }

    /// For an odd k, f is at most x when a majority of the blocks are.
    fn exact(&self) -> Known {
        if let Some(plain) = &self.plain {
            return plain.exact();
        }
        if self.blocks.is_multiple_of(2) {
            return Err(NoExact::Unknown);
        }
        let (block, majority) = (self.block_mean.exact()?, self.majority());
        let (stepped, cost, set_up_cost) = (block.stepped, block.cost + 1000.0, block.set_up_cost);
        Ok(Exact::from_cdf(stepped, cost, move |x| beta_cdf(majority, majority, block.cdf(x)))
            .set_up_in(set_up_cost))
    }
}

impl Cost for MedianOfMeans {
    fn costs(&self, points: f64) -> (f64, f64) {
        let blocks = f64::from(self.blocks);
        (40.0 + 2.0 * points + 20.0 * blocks, f64::from(self.n) * (80.0 + 10.0 * blocks))
    }

    fn lanes(&self) -> Option<Box<dyn Replicator>> {
        LaneLaw::of(&self.law).fits.then(|| Box::new(self.clone()) as _)
    }
}

impl Words for MedianOfMeans {
    fn remark(&self) -> Option<&str> {
        (self.blocks > 2).then_some("Not weakly interacting: one observation can decide which block is the middle one, so J does not fall with n.")
    }
}

impl Replicator for MedianOfMeans {
    fn cost(&self) -> f64 {
        let draws = f64::from(self.n) * LaneLaw::of(&self.law).cost;
        3.0 + draws + 2.0 * f64::from(self.blocks) + network::cost(self.blocks)
    }

    fn fill(&self, random: &mut Random, values: &mut [f64]) {
        let (mut stream, mut sums) =
            (Stream::new(&self.law, random), vec![f32x4::ZERO; self.blocks as usize]);
        let (centre, scale) = (stream.lanes.centre, stream.lanes.unit / f64::from(self.size));
        by_lanes(values, || {
            sums.fill_with(|| narrow(stream.sums(self.size, |z| [z])[0]));
            stream.take(self.n % self.blocks, |_| {});
            network::sort(&mut sums);
            centre + scale * median_in_lanes(&sums)
        });
    }
}

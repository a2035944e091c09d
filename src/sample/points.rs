//! Whole samples in double precision. This serves every statistic, law and dependence.

use super::{Categories, Mark, Multinomial, Point, Reads};
use crate::law::{Law, QuantileTable};
use crate::numeric::Level;
use crate::numeric::random::Random;
use rand_distr::{Distribution, StandardNormal};
use std::cell::OnceCell;
use std::rc::Rc;

pub struct PointSampler {
    law: Rc<Law>,
    /// Asked once, as a call for each draw would cost as much as the draw.
    is_discrete: bool,
    table: Rc<QuantileTable>,
    reads: Reads,
    size: u32,
    repeat: f64,
    /// Set where counts are cheaper than observations.
    categories: Option<Categories>,
    multinomial: OnceCell<Multinomial>,
}

/// Overwrites the x of `size` points with ascending uniforms.
pub fn sorted_uniforms(size: u32, random: &mut Random, sample: &mut Vec<Point>) {
    let mut sum = 0.0;
    sample.clear();
    sample.extend((0..size).map(|_| {
        sum += random.exponential();
        Point::at(sum)
    }));
    let scale = 1.0 / (sum + random.exponential());
    sample.iter_mut().for_each(|point| point.x *= scale);
}

impl PointSampler {
    const COST_OF_A_POINT: f64 = 14.0;

    /// Each of `size` observations repeats the one before with probability `repeat`.
    pub fn new(law: &Rc<Law>, reads: Reads, size: u32, repeat: f64) -> Self {
        let cheaper = |categories: &Categories| {
            Multinomial::cost(&categories.masses, size) < Self::COST_OF_A_POINT * f64::from(size)
        };
        let categories = (repeat == 0.0).then(|| Categories::of(law, &reads)).flatten().filter(cheaper);
        Self { categories, ..Self::of_observations(law, reads, size, repeat) }
    }

    /// One that gives the observations themselves, never counts of what a statistic tells apart.
    pub fn of_observations(law: &Rc<Law>, reads: Reads, size: u32, repeat: f64) -> Self {
        Self {
            law: law.clone(),
            is_discrete: law.is_discrete(),
            table: QuantileTable::of(law),
            reads,
            size,
            repeat,
            categories: None,
            multinomial: OnceCell::new(),
        }
    }

    /// About how many points a sample has.
    pub fn points(&self) -> f64 {
        let fresh = 1.0 + f64::from(self.size - 1) * (1.0 - self.repeat);
        self.categories.as_ref().map_or(fresh, |categories| fresh.min(categories.points.len() as f64))
    }

    /// Nanoseconds that a draw waits for memory, where the atoms outgrow the cache.
    pub fn cache_misses(law: &Law) -> f64 {
        (law.atoms().len() as f64 / 4000.0).min(100.0)
    }

    /// Nanoseconds for one sample.
    pub fn cost(&self) -> f64 {
        let sorting = if self.repeat > 0.0 && self.reads.sorted { 3.0 * self.points().log2() } else { 0.0 };
        match &self.categories {
            Some(categories) => Multinomial::cost(&categories.masses, self.size),
            None => {
                self.points()
                    * (Self::COST_OF_A_POINT
                        + Self::cache_misses(&self.law)
                        + sorting
                        + if self.repeat > 0.0 { 20.0 } else { 0.0 })
            }
        }
    }

    #[inline(always)]
    pub fn quantile(&self, level: Level) -> f64 {
        if self.is_discrete { self.law.draw(level) } else { self.table.quantile(&self.law, level) }
    }

    /// Shows `count` new samples to `read`.
    #[inline]
    pub fn each(&self, count: usize, random: &mut Random, mut read: impl FnMut(&mut [Point])) {
        let mut sample = Vec::new();
        if let Some(Categories { points, masses }) = &self.categories {
            let mut counts = self.multinomial.get_or_init(|| Multinomial::new(masses, self.size)).counts();
            for _ in 0..count {
                read(Categories::collect(points, counts.draw(random), &mut sample));
            }
            return;
        }
        for _ in 0..count {
            self.observe(random, &mut sample);
            read(&mut sample);
        }
    }

    fn observe(&self, random: &mut Random, sample: &mut Vec<Point>) {
        sample.clear();
        if self.repeat > 0.0 {
            let (mut left, mean_run) = (self.size, -1.0 / self.repeat.ln().min(-1e-300));
            while left > 0 {
                let count = ((random.exponential() * mean_run) as u32).min(left - 1) + 1;
                sample.push(Point { count, ..Point::at(random.uniform()) });
                left -= count;
            }
            self.reads.arrange(sample);
        } else if self.reads.sorted {
            sorted_uniforms(self.size, random, sample);
        } else {
            sample.extend((0..self.size).map(|_| Point::at(random.uniform())));
        }
        for point in sample {
            point.x = self.quantile(Level::below(point.x));
            point.y = match self.reads.mark {
                Mark::None => 0.0,
                mark @ Mark::Label { noise, .. } => mark.labelled(point.x, random.uniform() < noise).y,
                Mark::Partner { rho } => {
                    let noise: f64 = StandardNormal.sample(&mut random.scalar);
                    rho * point.x + (1.0 - rho * rho).sqrt() * noise
                }
            };
        }
    }
}

//! Whole samples in double precision, by inversion. This serves every statistic, law and dependence.

use super::{Categories, Companion, Multinomial, Observation, Order, Process, Reads};
use crate::law::{Law, QuantileTable};
use crate::numeric::Level;
use crate::numeric::random::Random;
use rand_distr::{Distribution, StandardNormal};
use std::cell::OnceCell;
use std::rc::Rc;

pub struct Sampler {
    law: Rc<Law>,
    /// Asked once, as a call for each draw would cost as much as the draw.
    is_discrete: bool,
    table: Rc<QuantileTable>,
    reads: Reads,
    size: u32,
    process: Process,
    /// Set where counts are cheaper than observations.
    categories: Option<Categories>,
    multinomial: OnceCell<Multinomial>,
}

/// Overwrites the x of `size` points with ascending uniforms, by exponential spacings (Devroye 1986, chapter V).
pub fn sorted_uniforms(size: u32, random: &mut Random, sample: &mut Vec<Observation>) {
    let mut sum = 0.0;
    sample.clear();
    sample.extend((0..size).map(|_| {
        sum += random.exponential();
        Observation::at(sum)
    }));
    let scale = 1.0 / (sum + random.exponential());
    sample.iter_mut().for_each(|point| point.x *= scale);
}

impl Sampler {
    const COST_OF_A_POINT: f64 = 14.0;

    pub fn new(law: &Rc<Law>, reads: Reads, size: u32, process: Process) -> Self {
        let cheaper = |categories: &Categories| {
            Multinomial::cost(&categories.masses, size) < Self::COST_OF_A_POINT * f64::from(size)
        };
        let categories =
            process.is_independent().then(|| Categories::of(law, &reads)).flatten().filter(cheaper);
        Self { categories, ..Self::of_observations(law, reads, size, process) }
    }

    /// One that gives the observations themselves, never counts of what a statistic tells apart.
    pub fn of_observations(law: &Rc<Law>, reads: Reads, size: u32, process: Process) -> Self {
        Self {
            law: law.clone(),
            is_discrete: law.is_discrete(),
            table: QuantileTable::of(law),
            reads,
            size,
            process,
            categories: None,
            multinomial: OnceCell::new(),
        }
    }

    /// About how many points a sample has.
    pub fn points(&self) -> f64 {
        let fresh = 1.0 + f64::from(self.size - 1) * (1.0 - self.process.repeat());
        self.categories.as_ref().map_or(fresh, |categories| fresh.min(categories.points.len() as f64))
    }

    /// Nanoseconds that a draw waits for memory, where the atoms outgrow the cache.
    pub fn cache_misses(law: &Law) -> f64 {
        (law.atoms().len() as f64 / 4000.0).min(100.0)
    }

    /// Nanoseconds for one sample.
    pub fn cost(&self) -> f64 {
        let sorting = if self.reads.order == Order::Ascending { 3.0 * self.points().log2() } else { 0.0 };
        let sticking = if self.process.is_independent() { 0.0 } else { sorting + 20.0 };
        match &self.categories {
            Some(categories) => Multinomial::cost(&categories.masses, self.size),
            None => self.points() * (Self::COST_OF_A_POINT + Self::cache_misses(&self.law) + sticking),
        }
    }

    #[inline(always)]
    pub fn quantile(&self, level: Level) -> f64 {
        if self.is_discrete { self.law.draw(level) } else { self.table.quantile(&self.law, level) }
    }

    /// Shows `count` new samples to `read`.
    #[inline]
    pub fn each(&self, count: usize, random: &mut Random, mut read: impl FnMut(&mut [Observation])) {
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

    fn observe(&self, random: &mut Random, sample: &mut Vec<Observation>) {
        sample.clear();
        if let Process::Sticky(repeat) = self.process {
            let (mut left, mean_run) = (self.size, -1.0 / repeat.ln().min(-1e-300));
            while left > 0 {
                let count = ((random.exponential() * mean_run) as u32).min(left - 1) + 1;
                sample.push(Observation { count, ..Observation::at(random.uniform()) });
                left -= count;
            }
            self.reads.arrange(sample);
        } else if self.reads.order == Order::Ascending {
            sorted_uniforms(self.size, random, sample);
        } else {
            sample.extend((0..self.size).map(|_| Observation::at(random.uniform())));
        }
        for point in sample {
            point.x = self.quantile(Level::below(point.x));
            point.y = match self.reads.companion {
                Companion::None => 0.0,
                companion @ Companion::Label { noise, .. } => {
                    companion.labelled(point.x, random.uniform() < noise).y
                }
                Companion::Partner { rho } => {
                    let noise: f64 = StandardNormal.sample(&mut random.scalar);
                    rho * point.x + (1.0 - rho * rho).sqrt() * noise
                }
            };
        }
    }
}

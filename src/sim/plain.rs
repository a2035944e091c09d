//! Plain simulation.

use super::{Binning, Tally};
use crate::numeric::lanes::LANES;
use crate::numeric::random::Random;
use crate::setup::Setup;
use crate::work::{Job, chunk_size};
use serde::{Deserialize, Serialize};

/// Seeded replications, cut into chunks by their cost.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Batches {
    pub seed: u32,
    pub reps: u64,
}

impl Batches {
    /// Nanoseconds that the tally adds to a replication.
    pub const TALLY_COST: f64 = 3.0;

    fn size(cost: f64) -> u64 {
        chunk_size(cost + Self::TALLY_COST).next_multiple_of(LANES as u64)
    }

    /// The number of chunks, where a replication costs `cost` nanoseconds.
    pub fn chunks(self, cost: f64) -> u32 {
        self.reps.div_ceil(Self::size(cost)) as u32
    }

    /// One chunk's stream and its number of replications.
    pub fn open(self, cost: f64, purpose: &str, chunk: u32) -> (Random, usize) {
        let size = Self::size(cost);
        (Random::new(self.seed, purpose, chunk), size.min(self.reps - size * u64::from(chunk)) as usize)
    }

    /// One chunk's values of f − offset.
    pub fn values(self, setup: &Setup, chunk: u32) -> Vec<f64> {
        let replicator = setup.replicator();
        let (mut random, count) = self.open(replicator.cost(), "plain", chunk);
        let mut values = vec![0.0; count];
        replicator.fill(&mut random, &mut values);
        values
    }
}

/// Tallies f.
#[derive(Serialize, Deserialize)]
pub struct Plain {
    pub batches: Batches,
    /// A preview has none: it is a single chunk, which finds the binning and gives the first rough picture.
    pub binning: Option<Binning>,
    pub cuts: Vec<f64>,
}

impl Plain {
    pub fn preview(setup: &Setup, seed: u32) -> Self {
        let reps = (Batches::size(setup.replicator().cost()) / 2).clamp(4, 20_000);
        Self { batches: Batches { seed, reps }, binning: None, cuts: Vec::new() }
    }
}

impl Job for Plain {
    type Output = Tally;

    fn chunks(&self, setup: &Setup) -> u32 {
        self.batches.chunks(setup.replicator().cost())
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Tally {
        let replicator = setup.replicator();
        let (mut random, count) = self.batches.open(replicator.cost(), "plain", chunk);
        if let Some(binning) = self.binning
            && let Some((values, times)) = replicator.count_values(&mut random, count)
        {
            return Tally::counted(binning, &self.cuts, &values, &times);
        }
        let values = self.batches.values(setup, chunk);
        Tally::plain(self.binning.unwrap_or_else(|| Binning::around(&values, setup)), &self.cuts, &values)
    }

    fn merge(total: &mut Tally, next: Tally) {
        total.merge(next);
    }
}

/// Keeps f of the very replications that `Plain` tallies.
#[derive(Serialize, Deserialize)]
pub struct Values(pub Batches);

impl Job for Values {
    type Output = Vec<f64>;

    fn chunks(&self, setup: &Setup) -> u32 {
        self.0.chunks(setup.replicator().cost())
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Vec<f64> {
        self.0.values(setup, chunk).iter().map(|value| setup.offset + value).collect()
    }

    fn merge(total: &mut Vec<f64>, next: Vec<f64>) {
        total.extend(next);
    }
}

/// Keeps v_f of samples of n + 1.
#[derive(Serialize, Deserialize)]
pub struct Pilot(pub Batches);

impl Pilot {
    /// Nanoseconds for one v_f.
    pub fn cost(setup: &Setup) -> f64 {
        let sampler = setup.sampler(setup.n + 1);
        sampler.cost() + setup.stat.costs(sampler.points()).1
    }
}

impl Job for Pilot {
    type Output = Vec<f64>;

    fn chunks(&self, setup: &Setup) -> u32 {
        self.0.chunks(Self::cost(setup))
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Vec<f64> {
        let (mut random, count) = self.0.open(Self::cost(setup), "pilot", chunk);
        let mut estimates = Vec::with_capacity(count);
        setup
            .sampler(setup.n + 1)
            .each(count, &mut random, |sample| estimates.push(setup.stat.variance_estimate(sample)));
        estimates
    }

    fn merge(total: &mut Vec<f64>, next: Vec<f64>) {
        total.extend(next);
    }
}

//! One endless sequence of samples. Each has a random stream of its own, so any one can be drawn again to be looked at.

use serde::{Deserialize, Serialize};

use crate::figure::numeral;
use crate::numeric::random::Random;
use crate::sample::{Observation, Replicator, Sampler};
use crate::setup::{Setup, Target};
use crate::work::{Job, chunk_size};

pub const MOST: u32 = 1_000_000;
/// Up to so many samples are dots.
pub const DOTS: u32 = 1000;
/// Nanoseconds of one core for all the runs, for those that set the axis, and for opening a stream.
const BUDGET: f64 = 1e11;
const PILOT_BUDGET: f64 = 2e7;
const STREAM_COST: f64 = 300.0;

pub struct Drawer<'a> {
    setup: &'a Setup,
    seed: u32,
    sampler: Sampler,
    /// For the worst of K, whose sample is taken to be its K means.
    columns: Option<Box<dyn Replicator>>,
}

impl<'a> Drawer<'a> {
    pub fn new(setup: &'a Setup, seed: u32) -> Self {
        let reads = setup.stat.reads();
        // Counts of a law's own values are a true sample; counts between a statistic's cuts are not.
        let make = if reads.cuts.is_empty() { Sampler::new } else { Sampler::of_observations };
        let sampler = make(&setup.source(), reads, setup.n, setup.process);
        Self {
            setup,
            seed,
            sampler,
            columns: (!setup.target.is_centred()).then(|| setup.column_replicator()),
        }
    }

    /// f − offset of a run, counted from 0. `look` sees its sample.
    pub fn run(&self, run: u32, look: &mut dyn FnMut(&[Observation])) -> f64 {
        let (mut random, mut value) = (Random::new(self.seed, "run", run), f64::MIN);
        if let (Some(column), Target::WorstOf { columns, centre, side }) = (&self.columns, self.setup.target)
        {
            let mut means = vec![0.0; columns as usize];
            column.fill(&mut random, &mut means);
            look(&means.iter().map(|&mean| Observation::at(mean)).collect::<Vec<_>>());
            return means.iter().map(|mean| side.deviation(mean - centre)).fold(value, f64::max);
        }
        self.sampler.each(1, &mut random, |sample| {
            value = self.setup.stat.value(sample);
            look(sample);
        });
        value
    }
}

/// How many runs a setup affords, and how they are cut into chunks.
pub struct Plan {
    pub most: u32,
    /// The first so many set the axis, however few are shown. It then holds still as the picture grows.
    pub pilot: u32,
    chunk: u32,
    /// Whether one run may be made where it is asked for. A continuous law must first build its table.
    pub is_light: bool,
}

impl Plan {
    pub fn of(setup: &Setup) -> Self {
        let (law, reads) = (setup.source(), setup.stat.reads());
        let cost = STREAM_COST
            + match setup.target {
                // Lanes draw four columns at the least.
                Target::WorstOf { columns, .. } => {
                    setup.replicator().cost() * (4.0 / f64::from(columns)).max(1.0) + 2e3
                }
                _ if reads.cuts.is_empty() => setup.by_observations().cost(),
                _ => 20.0 * f64::from(setup.n) + setup.stat.costs(setup.n.into()).0,
            };
        let most = numeral::round_to((BUDGET / cost).clamp(10.0, MOST.into()), 1) as u32;
        Self {
            most,
            pilot: ((PILOT_BUDGET / cost) as u32).clamp(10, DOTS),
            chunk: chunk_size(cost) as u32,
            is_light: cost < 3e5 && setup.is_quick() && (law.is_uniform() || law.is_discrete()),
        }
    }

    /// Where a chunk starts. The first is no longer than the pilot.
    fn start(&self, chunk: u32) -> u32 {
        chunk.checked_sub(1).map_or(0, |later| self.pilot.min(self.chunk) + later * self.chunk)
    }
}

/// f − offset of each run in turn.
#[derive(Serialize, Deserialize)]
pub struct Runs {
    pub seed: u32,
    #[serde(skip)]
    pub wanted: u32,
}

impl Job for Runs {
    type Output = Vec<f64>;
    const GROWS: bool = true;

    fn chunks(&self, setup: &Setup) -> u32 {
        let plan = Plan::of(setup);
        1 + self.wanted.saturating_sub(plan.start(1)).div_ceil(plan.chunk)
    }

    fn instant(&self, setup: &Setup) -> bool {
        let plan = Plan::of(setup);
        plan.is_light && plan.pilot <= plan.chunk
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Vec<f64> {
        let (plan, drawer) = (Plan::of(setup), Drawer::new(setup, self.seed));
        (plan.start(chunk)..plan.start(chunk + 1)).map(|run| drawer.run(run, &mut |_| {})).collect()
    }

    fn merge(total: &mut Vec<f64>, next: Vec<f64>) {
        total.extend(next);
    }
}

//! One sample to look at.

use crate::numeric::random::Random;
use crate::sample::{Observation, Sampler};
use crate::setup::{Setup, Target};
use crate::work::{Job, Work};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

const SHOWN: u32 = 1000;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sample {
    /// Observations (x, y) in data units, evenly thinned to at most a thousand.
    pub points: Vec<(f64, f64)>,
    /// f of the whole sample.
    pub value: f64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Draw {
    seed: u32,
    draw: u32,
}

impl Job for Draw {
    type Output = Sample;

    /// A continuous law must first build its table, which is a worker's business.
    fn instant(&self, setup: &Setup) -> bool {
        setup.n <= 10_000
            && setup.target.is_centred()
            && (setup.law.is_uniform() || setup.law.is_discrete())
            && setup.stat.costs(f64::from(setup.n)).0 < 1e6
    }

    fn run(&self, setup: &Setup, _chunk: u32) -> Sample {
        let (origin, (sample, mut random)) = (setup.source().origin, drawn(setup, self.seed, self.draw));
        let points = sample.iter().step_by(shown_stride(setup.n)).map(|point| (origin + point.x, point.y));
        let mut shown = Sample { points: points.collect(), value: setup.stat.value(&sample) };
        if let Target::WorstOf { columns, centre, side } = setup.target {
            // The sample shown is the first of the columns.
            let mut others = vec![0.0; columns as usize - 1];
            setup.column_replicator().fill(&mut random, &mut others);
            shown.value = others
                .iter()
                .chain([&shown.value])
                .map(|mean| side.deviation(mean - centre))
                .fold(f64::MIN, f64::max);
        }
        shown.value += setup.offset;
        shown
    }
}

/// One observation in so many is shown.
pub fn shown_stride(n: u32) -> usize {
    n.div_ceil(SHOWN) as usize
}

/// All n observations of [`one_sample`], one point each, for a job that needs them.
pub fn whole_sample(setup: &Setup, seed: u32, draw: u32) -> Vec<Observation> {
    drawn(setup, seed, draw).0
}

fn drawn(setup: &Setup, seed: u32, draw: u32) -> (Vec<Observation>, Random) {
    let (mut random, mut points) = (Random::new(seed, "one sample", draw), Vec::new());
    let copies =
        |point: &Observation| std::iter::repeat_n(Observation { count: 1, ..*point }, point.count as usize);
    Sampler::of_observations(&setup.source(), setup.stat.reads(), setup.n, setup.process).each(
        1,
        &mut random,
        |sample| points.extend(sample.iter().flat_map(copies)),
    );
    (points, random)
}

/// The `draw`-th sample of this seed; None while it is being drawn, or if it would take too long.
pub fn one_sample(setup: &Rc<Setup>, seed: u32, draw: u32, work: &mut Work) -> Option<Rc<Sample>> {
    (setup.replicator().cost() <= super::MAX_COST)
        .then(|| work.demand(setup, Draw { seed, draw }).value)
        .flatten()
}

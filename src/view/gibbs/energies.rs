//! Each model's loss. It does not depend on β, so that slider needs no new work.

use serde::{Deserialize, Serialize};

use crate::analysis::whole_sample;
use crate::numeric::Level;
use crate::sample::{Categories, Observation};
use crate::setup::Setup;
use crate::sim::Batches;
use crate::stat::gibbs::{Model, UnitScale};
use crate::work::Job;

/// Where no sum gives it, the true loss is an average over so many even quantiles, which puts it within 10⁻⁴.
const QUANTILES: u32 = 16_384;

fn scale(setup: &Setup) -> UnitScale {
    UnitScale::of(&setup.law).expect("the statistic was built")
}

pub fn of_sample(setup: &Setup, sample: &[Observation]) -> Vec<f64> {
    let (scale, size) = (scale(setup), sample.iter().map(Observation::weight).sum());
    Model::new(&setup.args)
        .energies(sample.iter().map(|point| Observation { x: scale.u(point.x), ..*point }), size)
}

pub fn true_losses(setup: &Setup) -> Vec<f64> {
    let points: Vec<Observation> = match Categories::of(&setup.law, &setup.stat.reads()) {
        Some(Categories { points, masses }) => {
            let counted = |(point, mass): (Observation, f64)| Observation {
                count: (4e9 * mass).round() as u32,
                ..point
            };
            points.into_iter().zip(masses).map(counted).collect()
        }
        None => {
            let (sampler, noise, half) = (setup.sampler(1), setup.args.number("noise"), scale(setup).x(0.5));
            // The loss is linear in the label, so its chance of being 1 serves.
            let point = |k: u32| {
                let x = sampler.quantile(Level::below((f64::from(k) + 0.5) / f64::from(QUANTILES)));
                Observation { y: if x > half { 1.0 - noise } else { noise }, ..Observation::at(x) }
            };
            (0..QUANTILES).map(point).collect()
        }
    };
    of_sample(setup, &points)
}

#[derive(Serialize, Deserialize)]
pub enum Of {
    Sample(u32),
    Law,
    Others,
}

#[derive(Serialize, Deserialize)]
pub struct Energies {
    pub seed: u32,
    pub of: Of,
}

impl Energies {
    /// Fewer where each has very many models to draw.
    fn others(&self, setup: &Setup) -> (Batches, f64) {
        let reps = (4096 / Model::new(&setup.args).models).clamp(2, 16) as u64;
        (Batches { seed: self.seed, reps }, setup.by_observations().cost())
    }
}

impl Job for Energies {
    type Output = Vec<Vec<f64>>;

    fn chunks(&self, setup: &Setup) -> u32 {
        let (batches, cost) = self.others(setup);
        if matches!(self.of, Of::Others) { batches.chunks(cost) } else { 1 }
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Self::Output {
        match self.of {
            Of::Sample(draw) => vec![of_sample(setup, &whole_sample(setup, self.seed, draw))],
            Of::Law => vec![true_losses(setup)],
            Of::Others => {
                let ((batches, cost), mut all) = (self.others(setup), Vec::new());
                let (mut random, count) = batches.open(cost, "other samples", chunk);
                setup.sampler(setup.n).each(count, &mut random, |sample| all.push(of_sample(setup, sample)));
                all
            }
        }
    }

    fn merge(total: &mut Self::Output, next: Self::Output) {
        total.extend(next);
    }
}

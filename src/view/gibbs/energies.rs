//! Each model's loss. It does not depend on β, so that slider needs no new work.

use serde::{Deserialize, Serialize};

use crate::analysis::whole_sample;
use crate::numeric::Level;
use crate::sample::Observation;
use crate::setup::Setup;
use crate::sim::Batches;
use crate::stat::gibbs::{Model, UnitScale};
use crate::work::Job;

/// The true loss is an average over so many even quantiles, which puts it within 10⁻⁴.
const QUANTILES: u32 = 16_384;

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
        let (model, scale) =
            (Model::new(&setup.args), UnitScale::of(&setup.law).expect("the statistic was built"));
        let energies = |sample: &[Observation], size: u32| {
            model.energies(
                sample.iter().map(|point| Observation { x: scale.u(point.x), ..*point }),
                size.into(),
            )
        };
        match self.of {
            Of::Sample(draw) => vec![energies(&whole_sample(setup, self.seed, draw), setup.n)],
            Of::Law => {
                let (sampler, noise) = (setup.sampler(1), setup.args.number("noise"));
                // The loss is linear in the label, so its chance of being 1 serves.
                let point = |k: u32| {
                    let x = sampler.quantile(Level::below((f64::from(k) + 0.5) / f64::from(QUANTILES)));
                    Observation {
                        y: if x > scale.x(0.5) { 1.0 - noise } else { noise },
                        ..Observation::at(x)
                    }
                };
                vec![energies(&(0..QUANTILES).map(point).collect::<Vec<_>>(), QUANTILES)]
            }
            Of::Others => {
                let ((batches, cost), mut all) = (self.others(setup), Vec::new());
                let (mut random, count) = batches.open(cost, "other samples", chunk);
                setup.sampler(setup.n).each(count, &mut random, |sample| all.push(energies(sample, setup.n)));
                all
            }
        }
    }

    fn merge(total: &mut Self::Output, next: Self::Output) {
        total.extend(next);
    }
}

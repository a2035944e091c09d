//! Samples that each carry what they need to certify themselves.

use crate::sample::{Observation, Sampler};
use crate::setup::Setup;
use crate::sim::{Batches, Pilot};
use crate::work::Job;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Sample {
    /// f − offset, of the first n observations.
    pub value: f64,
    /// The jackknife's standard error from those n, which for a mean is s/√n. NaN at the least n.
    pub standard_error: f64,
    /// v_f, of all n + 1.
    pub variance_estimate: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Samples(pub Batches);

impl Samples {
    /// Nanoseconds for one.
    pub fn cost(setup: &Setup) -> f64 {
        100.0 + 2.0 * Pilot::cost(setup)
    }
}

impl Job for Samples {
    type Output = Vec<Sample>;

    fn chunks(&self, setup: &Setup) -> u32 {
        self.0.chunks(Self::cost(setup))
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Vec<Sample> {
        let (mut random, count) = self.0.open(Self::cost(setup), "coverage", chunk);
        let mut picks = self.0.open(Self::cost(setup), "spare observation", chunk).0;
        let (reads, n, smaller) = (setup.stat.reads(), f64::from(setup.n), setup.with_n(setup.n - 1).ok());
        // Any of n + 1 independent observations may count as the last. Dependent ones must keep their order.
        let in_order = !setup.process.is_independent();
        let drawn = if in_order { reads.unsorted() } else { reads.clone() };
        let (mut samples, mut first) = (Vec::with_capacity(count), Vec::<Observation>::new());
        Sampler::new(&setup.source(), drawn, setup.n + 1, setup.process).each(count, &mut random, |all| {
            let (spare, mut seen) =
                (if in_order { setup.n } else { (picks.uniform() * (n + 1.0)) as u32 }, 0);
            first.clear();
            first.extend(all.iter().filter_map(|&point| {
                let count = point.count - u32::from((seen..seen + point.count).contains(&spare));
                seen += point.count;
                (count > 0).then_some(Observation { count, ..point })
            }));
            if in_order {
                reads.arrange(all);
                reads.arrange(&mut first);
            }
            let scatter = smaller.as_ref().map_or(f64::NAN, |smaller| smaller.stat.variance_estimate(&first));
            samples.push(Sample {
                value: setup.stat.value(&first),
                standard_error: (scatter * (n - 1.0) / n).sqrt(),
                variance_estimate: setup.stat.variance_estimate(all),
            });
        });
        samples
    }

    fn merge(total: &mut Vec<Sample>, next: Vec<Sample>) {
        total.extend(next);
    }
}

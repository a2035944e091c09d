//! The absolute and the threshold loss in double precision: samples of points, whose posteriors are found four at a time.

use super::Gibbs;
use crate::numeric::lanes::{LANES, f64x4};
use crate::numeric::random::Random;
use crate::sample::{Process, Replicator, Sampler};
use crate::stat::Statistic;

struct ByFours {
    gibbs: Gibbs,
    sampler: Sampler,
}

pub fn replicator(gibbs: &Gibbs) -> Box<dyn Replicator> {
    Box::new(ByFours {
        gibbs: gibbs.clone(),
        sampler: Sampler::new(&gibbs.law, gibbs.reads(), gibbs.n, Process::Independent),
    })
}

impl Replicator for ByFours {
    fn cost(&self) -> f64 {
        self.sampler.cost() + 6.0 * self.sampler.points() + 30.0 + 8.0 * self.gibbs.model.models as f64
    }

    fn fill(&self, random: &mut Random, values: &mut [f64]) {
        let (gibbs, model, count) = (&self.gibbs, self.gibbs.model, values.len().next_multiple_of(LANES));
        let (mut sums, mut packed) = (vec![[[0.0; LANES]; 2]; model.models + 1], Vec::new());
        let (mut groups, mut lane, mut energies) = (values.chunks_mut(LANES), 0, Vec::new());
        self.sampler.each(count, random, |sample| {
            for point in gibbs.rescaled(sample) {
                let (cell, [count, sum]) = model.entry(point);
                (sums[cell][0][lane], sums[cell][1][lane]) =
                    (sums[cell][0][lane] + count, sums[cell][1][lane] + sum);
            }
            lane = (lane + 1) % LANES;
            if lane > 0 {
                return;
            }
            packed.clear();
            packed.extend(
                sums.iter_mut()
                    .map(std::mem::take)
                    .map(|[count, sum]| (f64x4::from(count), f64x4::from(sum))),
            );
            model.cell_energies(&packed, f64x4::splat(1.0 / f64::from(gibbs.n)), &mut energies);
            let four = model.quantity(gibbs.quantity, &energies).to_array();
            groups.next().into_iter().flatten().zip(four).for_each(|(slot, value)| *slot = value);
        });
    }
}

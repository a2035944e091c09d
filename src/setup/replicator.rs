//! Chooses, by cost, how a setup is simulated.

use super::{Setup, Side, Target, TwoPoint};
use crate::numeric::random::Random;
use crate::sample::{Replicator, Sampler};
use crate::stat::Statistic;
use std::rc::Rc;

/// The way that always works: draw points, and evaluate the statistic on them.
struct ByObservations {
    sampler: Sampler,
    stat: Rc<dyn Statistic>,
}

impl Replicator for ByObservations {
    fn cost(&self) -> f64 {
        self.sampler.cost() + self.stat.costs(self.sampler.points()).0
    }

    fn is_double(&self) -> bool {
        true
    }

    fn fill(&self, random: &mut Random, values: &mut [f64]) {
        let mut slots = values.iter_mut();
        self.sampler.each(slots.len(), random, |sample| {
            *slots.next().expect("one slot a sample") = self.stat.value(sample)
        });
    }
}

/// The worst deviation among independent columns.
struct Worst {
    column: Box<dyn Replicator>,
    columns: usize,
    centre: f64,
    side: Side,
}

impl Replicator for Worst {
    fn cost(&self) -> f64 {
        self.columns as f64 * (self.column.cost() + 1.0)
    }

    fn is_double(&self) -> bool {
        self.column.is_double()
    }

    fn fill(&self, random: &mut Random, values: &mut [f64]) {
        let deviation = |mean: f64| self.side.deviation(mean - self.centre);
        let mut means = Vec::new();
        for group in values.chunks_mut(16_384usize.div_ceil(self.columns)) {
            means.resize(group.len() * self.columns, 0.0);
            self.column.fill(random, &mut means);
            for (slot, row) in group.iter_mut().zip(means.chunks(self.columns)) {
                *slot = row
                    .iter()
                    .map(|&mean| deviation(mean))
                    .fold(f64::MIN, |worst, next| if next > worst { next } else { worst });
            }
        }
    }
}

impl Setup {
    pub fn replicator(&self) -> &dyn Replicator {
        let choose = || {
            let column = self.column_replicator();
            let Target::WorstOf { columns, centre, side } = self.target else { return column };
            Box::new(Worst { column, columns: columns as usize, centre, side })
        };
        self.replicator.get_or_init(choose).as_ref()
    }

    /// The same, but for the worst of K it gives single columns' means.
    pub fn column_replicator(&self) -> Box<dyn Replicator> {
        if self.process.is_independent() && TwoPoint::applies(self) {
            return TwoPoint::replicator(self);
        }
        let by_observations = self.by_observations();
        self.stat
            .lanes()
            .filter(|lanes| self.process.is_independent() && lanes.cost() < by_observations.cost())
            .filter(|lanes| lanes.is_double() || !self.source().has_far_atom())
            .unwrap_or(by_observations)
    }

    /// The replicator that takes no short cut through lanes.
    pub fn by_observations(&self) -> Box<dyn Replicator> {
        Box::new(ByObservations { sampler: self.sampler(self.n), stat: self.stat.clone() })
    }
}

//! Chooses, by cost, how a setup is simulated.

use super::{Setup, Side, TwoPoint};
use crate::numeric::random::Random;
use crate::sample::{PointSampler, Replicator};
use crate::stat::Statistic;
use std::rc::Rc;

/// The way that always works: draw points, and evaluate the statistic on them.
struct ByPoints {
    sampler: PointSampler,
    stat: Rc<dyn Statistic>,
}

impl Replicator for ByPoints {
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
            match self.fold {
                Some(side) => Box::new(Worst {
                    column,
                    columns: self.columns() as usize,
                    centre: self.law_centre(),
                    side,
                }),
                None => column,
            }
        };
        self.replicator.get_or_init(choose).as_ref()
    }

    /// The same, but for the worst of K it gives single columns' means.
    pub fn column_replicator(&self) -> Box<dyn Replicator> {
        if self.repeat == 0.0 && TwoPoint::applies(self) {
            return TwoPoint::replicator(self);
        }
        let by_points = self.by_points();
        self.stat
            .lanes()
            .filter(|lanes| self.repeat == 0.0 && lanes.cost() < by_points.cost())
            .filter(|lanes| lanes.is_double() || !self.source().has_far_atom())
            .unwrap_or(by_points)
    }

    /// The replicator that takes no short cut through lanes.
    pub fn by_points(&self) -> Box<dyn Replicator> {
        Box::new(ByPoints { sampler: self.sampler(self.n), stat: self.stat.clone() })
    }
}

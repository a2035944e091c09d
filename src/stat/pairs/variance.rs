//! The kernel (x − y)²/2. Its sum over pairs is n/2 times the scatter about the sample's mean.

use super::{Average, Decomposition, Form};
use crate::exact::{Exact, Known, NoExact};
use crate::law::Law;
use crate::numeric::{random::Random, special::gamma_cdf};
use crate::sample::{LaneLaw, Observation, Reads, Replicator, Stream, by_lanes};
use crate::stat::{
    Built, Context, Cost, Kernel, Moments, NoSensitivity, Sensitivity, Shape, Statistic, Structure, Term,
    Words,
};
use std::rc::Rc;

#[derive(Clone)]
pub struct Variance {
    law: Rc<Law>,
    average: Average,
}

/// Each point's distance from the mean of `size` observations.
fn deviations(sample: &[Observation], size: f64) -> impl Iterator<Item = f64> {
    let start = sample[0].x;
    let mean = sample.iter().map(|point| point.weight() * (point.x - start)).sum::<f64>() / size;
    sample.iter().map(move |point| point.x - start - mean)
}

impl Variance {
    pub fn build(context: &Context, form: Form) -> Built {
        Ok(Box::new(Self { law: context.law.clone(), average: Average { form, n: context.n } }))
    }

    fn of_scatter(&self, scatter: f64) -> f64 {
        self.average.of(0.5 * self.average.size() * scatter, 0.0)
    }

    fn largest(&self) -> Option<f64> {
        self.law.range().map(|range| 0.5 * range * range)
    }

    fn parts(&self) -> Decomposition {
        let variance = self.law.variance();
        let variances = variance
            .zip(self.law.higher_moments())
            .map(|(s2, [_, fourth])| (((fourth - s2 * s2) / 4.0).max(0.0), (fourth + s2 * s2) / 2.0));
        Decomposition { mean: variance, variances, ..Default::default() }
    }
}

impl Statistic for Variance {
    fn structure(&self) -> Structure {
        let range = self.average.range_of_distance(self.largest());
        Structure {
            degree: Some(2),
            term: Some(Term { factor: self.average.off_diagonal(), ..Term::new(Shape::HalfSquare, 2) }),
            moment_order: self.law.tail_index() / 2.0,
            ..Structure::within(range)
        }
    }

    fn reads(&self) -> Reads {
        Reads::default()
    }

    fn value(&self, sample: &[Observation]) -> f64 {
        self.of_scatter(
            deviations(sample, self.average.size())
                .zip(sample)
                .map(|(d, point)| point.weight() * d * d)
                .sum(),
        )
    }

    fn leave_one_out(&self, sample: &[Observation]) -> Vec<f64> {
        let n = self.average.size();
        let loss = self.of_scatter(-(n + 1.0) / n);
        deviations(sample, n + 1.0).map(|d| loss * d * d).collect()
    }

    fn sensitivity(&self) -> Result<Sensitivity, NoSensitivity> {
        self.largest()
            .map(|largest| self.average.sensitivity_of_distance(largest))
            .ok_or(NoSensitivity::Infinite)
    }

    fn moments(&self) -> Moments {
        self.average.moments(&self.parts())
    }

    fn kernel(&self) -> Option<Kernel> {
        self.average.kernel(self.largest(), &self.parts())
    }

    /// The scatter of normal data is s²χ²ₙ₋₁.
    fn exact(&self) -> Known {
        let variance = self.law.variance().filter(|_| self.law.is_normal()).ok_or(NoExact::Unknown)?;
        let (shape, scale) = (0.5 * (self.average.size() - 1.0), self.of_scatter(2.0 * variance));
        Ok(Exact::from_cdf(false, 1000.0, move |x| gamma_cdf(shape, x / scale)))
    }
}

impl Cost for Variance {
    fn lanes(&self) -> Option<Box<dyn Replicator>> {
        LaneLaw::of(&self.law).fits.then(|| Box::new(self.clone()) as _)
    }
}

impl Words for Variance {}

impl Replicator for Variance {
    fn cost(&self) -> f64 {
        5.0 + self.average.size() * (0.1 + LaneLaw::of(&self.law).cost)
    }

    fn fill(&self, random: &mut Random, values: &mut [f64]) {
        let mut stream = Stream::new(&self.law, random);
        let (scale, share) = (self.of_scatter(stream.lanes.unit.powi(2)), 1.0 / self.average.size());
        by_lanes(values, || {
            let [sums, squares] = stream.sums(self.average.n, |z| [z, z * z]);
            scale * (squares - share * sums * sums).abs()
        });
    }
}

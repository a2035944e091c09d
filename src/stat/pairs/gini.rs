//! The kernel |x − y|. The i-th smallest value is the larger in i − 1 pairs and the smaller in n − i,
//! so the average is an L-statistic. The range of three values is half the sum of their three distances.

use super::{Average, Decomposition, Form};
use crate::exact::Known;
use crate::law::Law;
use crate::numeric::{Level, quadrature::gauss};
use crate::sample::{Observation, Reads, Replicator};
use crate::stat::ranked::{Ranked, Weights};
use crate::stat::{
    Built, Context, Cost, Kernel, Moments, NoSensitivity, Sensitivity, Shape, Statistic, Structure, Term,
    Words,
};
use std::rc::Rc;

pub struct Gini {
    law: Rc<Law>,
    average: Average,
    order: u32,
    ranked: Ranked,
}

struct Parts(Decomposition);

/// h₁(x) = E|x − X| has the slope 2F(x) − 1, so it is summed outwards from the median.
fn decompose(law: &Law) -> Decomposition {
    let Some(mean) = law.mean() else { return Decomposition::default() };
    let nodes = law.nodes(&[law.kinks(), vec![law.median()]].concat());
    let slope = |x: f64| {
        let level = law.cdf(x);
        level.below - level.above
    };
    let rise = |a: f64, b: f64| if law.is_discrete() { (b - a) * slope(a) } else { gauss(slope, a, b) };
    let median = law.median();
    let middle = nodes.partition_point(|node| node.x < median).min(nodes.len() - 1);
    let mut distance = vec![0.0; nodes.len()];
    distance[middle] = nodes.iter().map(|node| node.mass * (node.x - nodes[middle].x).abs()).sum();
    (middle + 1..nodes.len()).for_each(|i| distance[i] = distance[i - 1] + rise(nodes[i - 1].x, nodes[i].x));
    (0..middle).rev().for_each(|i| distance[i] = distance[i + 1] - rise(nodes[i].x, nodes[i + 1].x));

    let theta: f64 = nodes.iter().zip(&distance).map(|(node, h)| node.mass * h).sum();
    let variances = law.variance().map(|s2| {
        // Far out h₁ is |x − μ|, whose square a heavy tail integrates badly; the difference is harmless.
        let excess: f64 = nodes
            .iter()
            .zip(&distance)
            .map(|(node, h)| node.mass * ((h - theta).powi(2) - (node.x - mean).powi(2)))
            .sum();
        ((s2 + excess).max(0.0), 2.0 * s2 - theta * theta)
    });
    Decomposition { mean: Some(theta), variances, ..Default::default() }
}

impl Gini {
    /// `order` is 2 for the mean difference and 3 for the mean range of three.
    pub fn build(context: &Context, form: Form, order: u32) -> Built {
        let (n, average) = (context.n, Average { form, n: context.n });
        let each = average.of(0.5 * f64::from(order), 0.0);
        let weights =
            Weights::new(0..n, Vec::new(), move |rank| each * (2.0 * f64::from(rank) + 1.0 - f64::from(n)));
        Ok(Box::new(Self {
            law: context.law.clone(),
            average,
            order,
            ranked: Ranked::contrast(context, weights),
        }))
    }

    fn factor(&self) -> f64 {
        0.5 * f64::from(self.order)
    }

    fn parts(&self) -> Decomposition {
        let (plain, factor) = (self.law.derived(|| Parts(decompose(&self.law))).0, self.factor());
        let variances =
            plain.variances.map(|(first, second)| (factor * factor * first, factor * factor * second));
        Decomposition { mean: plain.mean.map(|theta| factor * theta), variances, ..plain }
    }

    fn largest(&self) -> Option<f64> {
        self.law.range().map(|range| self.factor() * range)
    }
}

impl Statistic for Gini {
    fn structure(&self) -> Structure {
        Structure {
            degree: Some(2),
            term: Some(Term { factor: self.average.off_diagonal(), ..Term::new(Shape::Range, self.order) }),
            range: self.average.range_of_distance(self.largest()),
            ..self.ranked.structure()
        }
    }

    fn reads(&self) -> Reads {
        Reads::SORTED
    }

    fn value(&self, sample: &[Observation]) -> f64 {
        self.ranked.value(sample)
    }

    fn leave_one_out(&self, sample: &[Observation]) -> Vec<f64> {
        self.ranked.leave_one_out(sample)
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
        let parts = self.parts();
        let of_pairs = self.average.kernel(self.law.range(), &parts)?;
        let of_triples = parts.variances.map(|(first, second)| (second + 2.0 * first) / 3.0);
        Some(if self.order == 2 { of_pairs } else { Kernel { order: 3, variance: of_triples, ..of_pairs } })
    }

    fn exact(&self) -> Known {
        self.ranked.exact()
    }

    fn influence_slope(&self, others: Level) -> Option<f64> {
        Some(
            self.average.of(self.factor() * (self.average.size() - 1.0) * (others.below - others.above), 0.0),
        )
    }
}

impl Cost for Gini {
    fn lanes(&self) -> Option<Box<dyn Replicator>> {
        self.ranked.lanes()
    }
}

impl Words for Gini {}

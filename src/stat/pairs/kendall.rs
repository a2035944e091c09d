//! The kernel sign((x − x′)(y − y′)) of standard normal pairs.

use super::{Average, Decomposition, Form};
use crate::exact::{Known, NoExact, ranks};
use crate::law::Law;
use crate::numeric::network;
use crate::numeric::random::Random;
use crate::sample::{Companion, Observation, Reads, Replicator, SortedLanes, by_lanes};
use crate::stat::{
    Built, Context, Cost, Kernel, Moments, NoSensitivity, Sensitivity, Shape, Source, Statistic, Structure,
    Term, Words,
};
use std::f64::consts::FRAC_2_PI;
use std::rc::Rc;

/// With 1 − ρ² under n times this, single precision would lose the noise beside the signal.
const LEAST_NOISE: f64 = 2e-9;

#[derive(Clone)]
pub struct Kendall {
    normal: Rc<Law>,
    average: Average,
    rho: f64,
}

/// Each point's rank in y, from 1; ties share one.
fn y_ranks(sample: &[Observation]) -> Vec<u32> {
    let mut order: Vec<(f64, u32)> = sample.iter().map(|point| point.y).zip(0..).collect();
    order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut ranks = vec![0; sample.len()];
    for (tied, rank) in order.chunk_by(|a, b| a.0 == b.0).zip(1..) {
        tied.iter().for_each(|&(_, index)| ranks[index as usize] = rank);
    }
    ranks
}

/// For each ascending point, Σ sign(y − y′) over the points with a smaller x, by a Fenwick tree of ranks.
fn against_earlier(sample: &[Observation], ranks: &[u32]) -> Vec<f64> {
    let (mut tree, mut tied) = (vec![0u32; sample.len() + 1], vec![0u32; sample.len() + 1]);
    let (mut scores, mut seen) = (Vec::with_capacity(sample.len()), 0);
    for group in sample.chunk_by(|a, b| a.x == b.x) {
        let ranks = &ranks[scores.len()..][..group.len()];
        for &rank in ranks {
            let (mut lower, mut node) = (0, rank as usize - 1);
            while node > 0 {
                lower += tree[node];
                node &= node - 1;
            }
            scores.push(f64::from(lower) - f64::from(seen - lower - tied[rank as usize]));
        }
        for (point, &rank) in group.iter().zip(ranks) {
            let mut node = rank as usize;
            tied[node] += point.count;
            seen += point.count;
            while node < tree.len() {
                tree[node] += point.count;
                node += node & node.wrapping_neg();
            }
        }
    }
    scores
}

impl Kendall {
    pub fn build(context: &Context) -> Built {
        Ok(Box::new(Self {
            normal: Law::standard_normal(),
            average: Average { form: Form::U, n: context.n },
            rho: context.args.number("rho"),
        }))
    }

    fn parts(&self) -> Decomposition {
        let theta = FRAC_2_PI * self.rho.asin();
        let first = 1.0 / 9.0 - (FRAC_2_PI * (self.rho / 2.0).asin()).powi(2);
        let second = (1.0 - theta * theta).max(0.0);
        Decomposition {
            mean: Some(theta),
            variances: Some((first.clamp(0.0, second / 2.0), second)),
            ..Default::default()
        }
    }
}

impl Statistic for Kendall {
    fn structure(&self) -> Structure {
        Structure {
            degree: Some(2),
            term: Some(Term::new(Shape::TwoValued, 2)),
            is_stepped: true,
            source: Source::NormalPairs,
            ..Structure::within((-1.0, 1.0))
        }
    }

    fn reads(&self) -> Reads {
        Reads { companion: Companion::Partner { rho: self.rho }, ..Reads::SORTED }
    }

    fn value(&self, sample: &[Observation]) -> f64 {
        self.average.of(
            against_earlier(sample, &y_ranks(sample))
                .iter()
                .zip(sample)
                .map(|(score, point)| point.weight() * score)
                .sum(),
            0.0,
        )
    }

    fn leave_one_out(&self, sample: &[Observation]) -> Vec<f64> {
        let (mut ranks, mut reversed) = (y_ranks(sample), sample.to_vec());
        let earlier = against_earlier(sample, &ranks);
        ranks.reverse();
        reversed.reverse();
        let later = against_earlier(&reversed, &ranks);
        earlier
            .iter()
            .zip(later.iter().rev())
            .map(|(earlier, later)| self.average.of(later - earlier, 0.0))
            .collect()
    }

    fn sensitivity(&self) -> Result<Sensitivity, NoSensitivity> {
        Ok(self.average.sensitivity_of_distance(2.0))
    }

    fn moments(&self) -> Moments {
        self.average.moments(&self.parts())
    }

    fn kernel(&self) -> Option<Kernel> {
        self.average.kernel(Some(2.0), &self.parts())
    }

    fn exact(&self) -> Known {
        if self.rho == 0.0 { ranks::kendall(self.average.n) } else { Err(NoExact::Unknown) }
    }
}

impl Cost for Kendall {
    fn costs(&self, points: f64) -> (f64, f64) {
        let pass = 100.0 + points * (20.0 + 4.0 * points.log2());
        (1.5 * pass, 2.5 * pass)
    }

    fn lanes(&self) -> Option<Box<dyn Replicator>> {
        (1.0 - self.rho * self.rho > LEAST_NOISE * self.average.size().max(100.0))
            .then(|| Box::new(self.clone()) as _)
    }
}

impl Words for Kendall {}

/// Up to here, comparing all pairs is quicker than sorting.
const FEW: u32 = 128;

impl Replicator for Kendall {
    /// Pairs are counted exactly.
    fn is_double(&self) -> bool {
        true
    }

    fn cost(&self) -> f64 {
        let (n, size) = (self.average.n, self.average.size());
        let counting = if n <= FEW { 0.03 * size * size } else { 2.0 * network::cost(n) };
        SortedLanes::cost(&self.normal, n, n as usize) + 1.2 * size + counting
    }

    fn fill(&self, random: &mut Random, values: &mut [f64]) {
        let n = self.average.n;
        let (signal, noise) = (self.rho as f32, (1.0 - self.rho * self.rho).sqrt() as f32);
        let (mut sorted, each) = (SortedLanes::new(&self.normal, n, 0..n, random), self.average.of(2.0, 0.0));
        by_lanes(values, || {
            let (ys, stream) = sorted.draw();
            stream.update(ys, |x, z| x * signal + z * noise);
            let inversions = if n <= FEW { network::compared_in_pairs(ys) } else { network::inversions(ys) };
            1.0 - each * inversions
        });
    }
}

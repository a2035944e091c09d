//! L-statistics: weighted sums of the ascending sample.

mod blocks;
mod lanes;
pub(super) mod maximum;
mod mean;
mod spread;
mod weights;

pub use blocks::Block;
pub use weights::Weights;

use super::pairs::Form;
use super::{
    Built, Context, Cost, Kernel, Moments, NoSensitivity, Sensitivity, Shape, Spread, Statistic, Structure,
    Term, Twin, Words,
};
use crate::exact::{Exact, Known, NoExact, middle, spacings};
use crate::input::{Param, show};
use crate::law::Law;
use crate::numeric::{Level, special::beta_cdf};
use crate::sample::{Observation, Reads, Replicator};
use std::rc::Rc;

pub(super) const ALPHA: Param =
    Param::real("alpha", "Share cut from each end", 0.1, 0.0, 0.499_999).slides(0.0, 0.45);
pub(super) const WIDTH: Param =
    Param::real("width", "Half-width of the weights", 0.25, 1e-6, 1e6).slides(0.02, 1.0);

pub struct Ranked {
    law: Rc<Law>,
    n: u32,
    weights: Rc<Weights>,
    /// The sum of the weights: 1 for a location, 0 for a spread.
    total: f64,
    /// Whether the weights jump inside the sample.
    hard: bool,
    twin: Option<Twin>,
    /// Set where it is the average of the largest of so many.
    maximum: Option<(Form, u32)>,
}

impl Ranked {
    pub(super) fn contrast(context: &Context, weights: Weights) -> Self {
        Self {
            law: context.law.clone(),
            n: context.n,
            weights: Rc::new(weights),
            total: 0.0,
            hard: false,
            twin: None,
            maximum: None,
        }
    }

    /// One order statistic, counted from 0.
    pub(super) fn of_rank(context: &Context, rank: u32) -> Self {
        let weights = Weights::new(rank..rank + 1, vec![f64::from(rank), f64::from(rank + 1)], |_| 1.0);
        Self { total: 1.0, hard: true, ..Self::contrast(context, weights) }
    }

    /// Weights from a density that is linear between the `corners` (u, height) and zero outside them.
    pub(super) fn smooth(context: &Context, corners: &[(f64, f64)], hard_twin: Option<String>) -> Built {
        Ok(Box::new(Self {
            total: 1.0,
            twin: hard_twin.map(|text| Twin { text, is_hard: true }),
            ..Self::contrast(context, Weights::from_profile(context.n, corners))
        }))
    }

    /// Cuts the share `alpha` as it was typed: 0.29 of 100 is 29, although the floats say 28.99….
    pub(super) fn trimmed(context: &Context, alpha: f64, winsorise: bool) -> Built {
        Self::hard(
            context,
            (alpha * f64::from(context.n) + 1e-9) as u32,
            winsorise,
            format!("smooth-trimmed-mean({})", show(alpha)),
        )
    }

    /// Equal weights without the `cut` outer ranks at each end; `winsorise` hands theirs to the next rank.
    pub(super) fn hard(context: &Context, cut: u32, winsorise: bool, smooth_twin: String) -> Built {
        let kept = cut..context.n - cut;
        let (first, last) = (kept.start, kept.end - 1);
        let (each, extra) =
            if winsorise { (1.0 / f64::from(context.n), cut) } else { (1.0 / kept.len() as f64, 0) };
        let weight =
            move |rank| each * f64::from(1 + extra * (u32::from(rank == first) + u32::from(rank == last)));
        let weights = Weights::new(kept, vec![f64::from(first), f64::from(last + 1)], weight);
        Ok(Box::new(Self {
            total: 1.0,
            hard: cut > 0,
            twin: Some(Twin { text: smooth_twin, is_hard: false }),
            ..Self::contrast(context, weights)
        }))
    }

    fn moment_order(&self) -> f64 {
        let ((lower, upper), ranks) = (self.law.tail_indices(), &self.weights.ranks);
        (lower * f64::from(ranks.start + 1)).min(upper * f64::from(self.n - ranks.end + 1))
    }

    fn uniform_moments(&self) -> Moments {
        let (n, range) = (f64::from(self.n), self.law.support().1);
        let above = self.weights.above(self.n);
        let mean = above.iter().sum::<f64>() / (n + 1.0);
        let scatter: f64 = above.iter().map(|c| (c - mean).powi(2)).sum();
        // Σᵢ Σⱼ wᵢwⱼ(1 + 1{i=j}) min(i,j)(n + 1 − max(i,j)) is twice the sum over i ≤ j.
        let (mut earlier, mut pairs) = (0.0, 0.0);
        for rank in self.weights.ranks.clone() {
            let (weight, j) = (self.weights.at(rank), f64::from(rank + 1));
            earlier += weight * j;
            pairs += 2.0 * earlier * weight * (n + 1.0 - j);
        }
        let scale = range * range / ((n + 1.0) * (n + 2.0));
        Moments {
            mean: Some(range * mean),
            variance: Some(scale * scatter),
            efron_stein: Some(scale * pairs / (n + 3.0)),
            mean_of_copies: None,
        }
    }
}

impl Statistic for Ranked {
    fn structure(&self) -> Structure {
        Structure {
            offset: self.total * self.law.origin,
            moment_order: self.moment_order(),
            weights: Some(self.weights.clone()),
            is_weak: !self.hard,
            term: self
                .maximum
                .filter(|(form, _)| *form == Form::U)
                .map(|(_, order)| Term::new(Shape::Largest, order)),
            degree: self.maximum.map(|(_, order)| order),
            ..Structure::within(self.law.support())
        }
    }

    fn reads(&self) -> Reads {
        Reads::SORTED
    }

    /// Each gap counts with the weight of the ranks above it, so that a flat stretch adds no rounding.
    fn value(&self, sample: &[Observation]) -> f64 {
        let (above, ranks) = (self.weights.above(self.n), &self.weights.ranks);
        let (mut rank, mut previous, mut sum) = (0, 0.0, 0.0);
        for point in sample {
            if rank >= ranks.end {
                break;
            }
            if rank > ranks.start {
                sum += above[rank as usize] * (point.x - previous);
            } else {
                sum = self.total * point.x;
            }
            (rank, previous) = (rank + point.count, point.x);
        }
        sum
    }

    /// Leaving out the next point instead of this one changes only the value at their common rank.
    fn leave_one_out(&self, sample: &[Observation]) -> Vec<f64> {
        let (above, mut rank, mut value) = (self.weights.above(self.n), 0, 0.0);
        let later = sample.windows(2).map(|pair| {
            rank += pair[0].count;
            if self.weights.ranks.contains(&(rank - 1)) {
                value += (above[rank as usize - 1] - above[rank as usize]) * (pair[0].x - pair[1].x);
            }
            value
        });
        [0.0].into_iter().chain(later).collect()
    }

    fn sensitivity(&self) -> Result<Sensitivity, NoSensitivity> {
        let (range, ranks) = (self.law.range().ok_or(NoSensitivity::Infinite)?, &self.weights.ranks);
        let mut weights =
            (ranks.start.saturating_sub(1)..self.n.min(ranks.end + 1)).map(|rank| self.weights.at(rank));
        let first = weights.next().expect("some rank has weight");
        let (_, largest, step) =
            weights.fold((first, first.abs(), 0.0), |(previous, largest, step): (f64, f64, f64), weight| {
                (weight, largest.max(weight.abs()), step.max((weight - previous).abs()))
            });
        Ok(Sensitivity { m: range * largest, j: f64::from(self.n) * range * step })
    }

    fn moments(&self) -> Moments {
        let (law, n) = (&self.law, f64::from(self.n));
        if self.weights.ranks.len() == self.n as usize && self.total == 1.0 && self.weights.is_flat() {
            let variance = law.variance().map(|variance| variance / n);
            return Moments { mean: law.mean(), variance, efron_stein: variance, mean_of_copies: law.mean() };
        }
        let balanced = law.is_symmetric() && self.moment_order() > 1.0 && self.weights.is_symmetric(self.n);
        let centre = balanced.then(|| law.median());
        let by_symmetry = Moments { mean: centre, mean_of_copies: centre, ..Default::default() };
        if law.is_uniform() { self.uniform_moments().or(by_symmetry) } else { by_symmetry }
    }

    fn slow_mean(&self) -> Option<f64> {
        (self.moment_order() > 1.0).then(|| mean::of(&self.law, &self.weights, self.n)).flatten()
    }

    fn slow_spread(&self, spread: Spread) -> Option<f64> {
        self.law.is_discrete().then(|| spread::of(&self.law, &self.weights, self.n, spread)).flatten()
    }

    fn kernel(&self) -> Option<Kernel> {
        self.maximum.filter(|(form, _)| *form == Form::U).map(|(_, order)| maximum::kernel(&self.law, order))
    }

    fn exact(&self) -> Known {
        let (law, weights, n) = (self.law.clone(), self.weights.clone(), self.n);
        if weights.ranks.len() == 1 && self.total == 1.0 {
            let (below, above) = (f64::from(weights.ranks.end), f64::from(n - weights.ranks.start));
            Ok(Exact::from_cdf(!law.atoms().is_empty(), 2000.0, move |x| beta_cdf(below, above, law.cdf(x))))
        } else if law.is_discrete()
            && weights.ranks.len() == 2
            && 2 * weights.ranks.start + 2 == n
            && weights.is_flat()
        {
            middle::of_even(law, n)
        } else if law.is_uniform() {
            spacings::weighted(n, move || weights.above(n).iter().map(|c| c * law.support().1).collect())
        } else {
            Err(NoExact::Unknown)
        }
    }

    fn influence_slope(&self, others: Level) -> Option<f64> {
        Some(self.weights.expected_given_f(self.n, others))
    }
}

impl Cost for Ranked {
    fn lanes(&self) -> Option<Box<dyn Replicator>> {
        lanes::replicator(self)
    }
}

impl Words for Ranked {
    fn remark(&self) -> Option<&str> {
        self.hard.then_some("Not weakly interacting: the weights jump, so J does not fall as 1/n. The bounds built on M and J stay true, but loose.")
    }

    fn twin(&self) -> Option<&Twin> {
        self.twin.as_ref()
    }
}

//! L-statistics of continuous data, four samples at a time.

use super::{Ranked, Weights};
use crate::law::Law;
use crate::numeric::Level;
use crate::numeric::lanes::{BLOCK, f32x4, f64x4, widen};
use crate::numeric::random::Random;
use crate::sample::{LaneLaw, Replicator, SortedLanes, by_lanes};
use std::cell::OnceCell;
use std::rc::Rc;

/// Single precision resolves a deviation of this share of the values.
const RESOLVED: f64 = 1e-5;

struct WeightedSum {
    law: Rc<Law>,
    n: u32,
    weights: Rc<Weights>,
    total: f64,
    single: OnceCell<Vec<f32>>,
}

pub fn replicator(stat: &Ranked) -> Option<Box<dyn Replicator>> {
    let Ranked { law, n, weights, total, .. } = stat;
    (*n >= 2 && law.atoms().is_empty() && resolves(stat)).then(|| {
        Box::new(WeightedSum {
            law: law.clone(),
            n: *n,
            weights: weights.clone(),
            total: *total,
            single: OnceCell::new(),
        }) as _
    })
}

/// Whether single precision about the median resolves f's deviations where the weights lie.
fn resolves(Ranked { law, n, weights, .. }: &Ranked) -> bool {
    let (lanes, size) = (LaneLaw::of(law), f64::from(*n));
    let at = |rank: f64| {
        law.quantile(Level::below(((rank + 0.5) / size).clamp(0.1 / size, 1.0 - 0.1 / size))) - lanes.centre
    };
    let (middle, reach) = (
        0.5 * f64::from(weights.ranks.start + weights.ranks.end - 1),
        0.4 * weights.ranks.len() as f64 + 0.5 * size.sqrt(),
    );
    let (low, high) = (at(middle - reach), at(middle + reach));
    let deviation = 0.1 * (high - low) * size.sqrt() / reach;
    lanes.fits && deviation > RESOLVED * low.abs().max(high.abs()) + 1e-30 * lanes.unit
}

impl Replicator for WeightedSum {
    fn cost(&self) -> f64 {
        SortedLanes::cost(&self.law, self.n, self.weights.ranks.len())
    }

    fn fill(&self, random: &mut Random, values: &mut [f64]) {
        let ranks = &self.weights.ranks;
        let weights =
            self.single.get_or_init(|| ranks.clone().map(|rank| self.weights.at(rank) as f32).collect());
        let mut sorted = SortedLanes::new(&self.law, self.n, ranks.clone(), random);
        let lanes = LaneLaw::of(&self.law);
        let (centre, unit) = (self.total * lanes.centre, lanes.unit);
        by_lanes(values, || {
            let mut totals = f64x4::ZERO;
            for (zs, weights) in sorted.draw().0.chunks(BLOCK).zip(weights.chunks(BLOCK)) {
                totals += widen(dot(zs, weights));
            }
            centre + unit * totals
        });
    }
}

#[inline]
fn dot(zs: &[f32x4], weights: &[f32]) -> f32x4 {
    let ((z_fours, z_rest), (w_fours, w_rest)) = (zs.as_chunks::<4>(), weights.as_chunks::<4>());
    let fours =
        z_fours.iter().zip(w_fours).map(|(z, w)| (z[0] * w[0] + z[1] * w[1]) + (z[2] * w[2] + z[3] * w[3]));
    fours.chain(z_rest.iter().zip(w_rest).map(|(&z, &w)| z * w)).fold(f32x4::ZERO, |sum, term| sum + term)
}

//! The cumulant generating function ψ of X − μ, and what follows from it.

use super::Law;
use crate::numeric::root;
use std::cell::OnceCell;

/// The law reweighted by exp(λ(x − μ) − ψ).
#[derive(Clone, Copy, Debug)]
pub struct Tilted {
    /// ψ(λ).
    pub psi: f64,
    /// ψ′(λ): how far the mean has moved.
    pub shift: f64,
    /// ψ″(λ).
    pub variance: f64,
}

impl Tilted {
    /// A point mass at `distance` from the mean.
    pub(super) fn point(lambda: f64, distance: f64) -> Self {
        Self { psi: lambda * distance, shift: distance, variance: 0.0 }
    }

    /// The tilt of a mixture of `parts`, each with its weight and its tilt about the common mean.
    pub(super) fn mixed(lambda: f64, parts: impl Iterator<Item = (f64, f64, Self)> + Clone) -> Self {
        let top = parts.clone().map(|(_, _, part)| part.psi).fold(f64::MIN, f64::max);
        // Near λ = 0, ψ is second order: sum only the terms of that order, as the first cancel.
        let near = top < 30.0;
        let (mut excess, mut total, mut shift, mut scatter) = (0.0, 0.0, 0.0, 0.0);
        for (mass, distance, part) in parts {
            let growth = if near { part.psi.exp_m1() } else { 0.0 };
            excess += mass * (growth - lambda * distance);
            let weight = mass * if near { growth + 1.0 } else { (part.psi - top).exp() };
            if weight > 0.0 {
                let gap = part.shift - shift;
                let share = weight / (total + weight);
                scatter += weight * part.variance + total * share * gap * gap;
                total += weight;
                shift += share * gap;
            }
        }
        Self { psi: if near { excess.ln_1p() } else { top + total.ln() }, shift, variance: scatter / total }
    }

    /// The sum of `count` independent copies.
    pub(super) fn times(self, count: f64) -> Self {
        Self { psi: count * self.psi, shift: count * self.shift, variance: count * self.variance }
    }
}

struct Proxy(Option<f64>);

/// For the lower side and the upper.
#[derive(Default)]
struct Scales([OnceCell<Option<f64>>; 2]);

impl Law {
    /// The ends of the interval on which the MGF is finite; they belong to it only if they are 0.
    pub fn mgf_domain(&self) -> (f64, f64) {
        let (lo, hi) = self.standard.mgf_domain();
        (lo / self.scale, hi / self.scale)
    }

    /// None where there is no mean, or the MGF is infinite.
    pub fn tilted(&self, lambda: f64) -> Option<Tilted> {
        let (mean, (lo, hi)) = (self.mean()?, self.mgf_domain());
        if lambda == 0.0 {
            return Some(Tilted { psi: 0.0, shift: 0.0, variance: self.variance().unwrap_or(f64::INFINITY) });
        }
        (lambda > lo && lambda < hi).then(|| match self.standard.tilted(lambda * self.scale) {
            Some(z) => {
                Tilted { psi: z.psi, shift: z.shift * self.scale, variance: z.variance * self.scale.powi(2) }
            }
            None => {
                let rule = self.smooth_rule();
                let parts = rule
                    .0
                    .iter()
                    .map(|node| (node.mass, node.x - mean, Tilted::point(lambda, node.x - mean)));
                Tilted::mixed(lambda, parts)
            }
        })
    }

    /// The limit of 2ψ(λ)/λ² as |λ| grows, if it is finite.
    pub fn far_proxy(&self) -> Option<f64> {
        Some(self.standard.far_proxy()? * self.scale.powi(2))
    }

    /// The least c ≥ 0 with ψ(±λ) ≤ s²λ²/(2(1 − cλ)) for 0 < λ < 1/c, where there is one.
    pub fn exponential_scale(&self, sign: f64) -> Option<f64> {
        let search = || {
            let (limit, variance) =
                (if sign > 0.0 { self.mgf_domain().1 } else { -self.mgf_domain().0 }, self.variance()?);
            if limit == 0.0 || variance == 0.0 {
                return (limit > 0.0).then_some(0.0);
            }
            let (deviation, [third, fourth]) = (variance.sqrt(), self.higher_moments().unwrap_or_default());
            let needed = |y: f64| {
                let lambda = y.exp();
                1.0 / lambda
                    - self.tilted(sign * lambda).map_or(0.0, |at| variance * lambda / (2.0 * at.psi.max(0.0)))
            };
            // Under the first λ, ψ is its series; past the last, 1/λ is too small to matter.
            let far = (self.observed().1 - self.observed().0).min(1e8 * deviation);
            let first = (1e-2 * deviation / fourth.sqrt().max(variance)).min(if self.range().is_some() {
                1.0 / far
            } else {
                limit / 10.0
            });
            let last = (1e4 / deviation).min(0.9 * limit);
            let scale = root::peak(needed, first.ln(), last.ln(), 0.1)
                .max(1.0 / limit)
                .max(sign * third / (3.0 * variance));
            Some(if scale > 1e-9 * deviation { scale } else { 0.0 })
        };
        *self.derived(Scales::default).0[usize::from(sign > 0.0)].get_or_init(search)
    }

    /// τ*² = sup 2ψ(λ)/λ², the least variance proxy, where it is finite.
    pub fn optimal_proxy(&self) -> Option<f64> {
        let search = || {
            let floor = self.far_proxy()?.max(self.variance()?);
            if floor == 0.0 {
                return Some(0.0);
            }
            // Past λ = 2R/s² the ratio is below 2R/λ ≤ s²; it cannot peak before the farthest mass counts.
            let (least, most) = self.observed();
            let far = self.range().map(|_| most - least).unwrap_or_else(|| {
                self.smooth_rule().0.iter().map(|node| 2.0 * node.x.abs()).fold(0.0, f64::max)
            });
            let (from, to) = ((1e-3 / far).ln(), (2.0 * far / floor).min(1e9 / far).ln());
            let side = |sign: f64| {
                let ratio =
                    |y: f64| self.tilted(sign * y.exp()).map_or(0.0, |law| 2.0 * law.psi / (2.0 * y).exp());
                root::peak(ratio, from, to + 0.5, 0.2)
            };
            Some(floor.max(side(1.0)).max(side(-1.0)))
        };
        self.derived(|| Proxy(search())).0
    }
}

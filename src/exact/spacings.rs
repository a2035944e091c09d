//! Σcⱼ Sⱼ over the n + 1 spacings S of uniform data, which is every L-statistic of it.
//!
//! The spacings are exponentials Eⱼ over their sum, so the sum exceeds x when Σ(cⱼ − x)Eⱼ > 0.

use super::{Exact, Known, NoExact};
use crate::numeric::{Level, root};
use num_complex::Complex64;
use std::cell::LazyCell;
use std::f64::consts::PI;

const LARGEST_AFFORDED: u32 = 200_000;

/// With this few terms of one sign the recursion is quicker than the integral.
const FEW: usize = 64;

/// The law of Σcⱼ Sⱼ.
pub fn weighted(n: u32, coefficients: impl FnOnce() -> Vec<f64> + 'static) -> Known {
    if n > LARGEST_AFFORDED {
        return Err(NoExact::TooLarge);
    }
    let centred = LazyCell::new(|| Centred::new(coefficients()));
    Ok(Exact::from_cdf(false, 100.0 * f64::from(n), move |x| {
        let (upper, t) = (x >= centred.mean, (x - centred.mean).abs() / centred.reach);
        let sign = if upper { 1.0 } else { -1.0 };
        let term_by_term =
            || chance_positive(&centred.offsets.iter().map(|d| sign * d - t).collect::<Vec<_>>());
        Level::tail(centred.by_series(sign, t).unwrap_or_else(term_by_term), upper)
    }))
}

/// cⱼ = mean + reach · dⱼ, with the offsets dⱼ in [−1, 1].
struct Centred {
    mean: f64,
    reach: f64,
    offsets: Vec<f64>,
    /// Σdⱼᵏ/k for k = 1, 2, …: the power series of −Σ ln(1 − u·dⱼ).
    series: [f64; 32],
}

impl Centred {
    fn new(mut offsets: Vec<f64>) -> Self {
        let mean = offsets.iter().sum::<f64>() / offsets.len() as f64;
        let reach = offsets.iter().map(|c| (c - mean).abs()).fold(f64::MIN_POSITIVE, f64::max);
        let mut series = [0.0; 32];
        for offset in &mut offsets {
            *offset = (*offset - mean) / reach;
            let mut power = 1.0;
            for sum in &mut series {
                power = if power * power > 1e-100 { power * *offset } else { 0.0 };
                *sum += power;
            }
        }
        series.iter_mut().zip(1..).for_each(|(sum, k)| *sum /= f64::from(k));
        Self { mean, reach, offsets, series }
    }

    /// The integral of `by_inversion` at a cost free of n, where the series converges quickly: from n of
    /// some thousands on. With u = s/(1 + st), the MGF is Π 1/(1 − u·dⱼ) over (1 + st)ⁿ⁺¹.
    fn by_series(&self, sign: f64, t: f64) -> Option<f64> {
        let count = self.offsets.len() as f64;
        let (drift, variance) = (count * t, 2.0 * self.series[1] + count * t * t);
        // The saddle point of the normal approximation is near enough: any line gives the same integral.
        let saddle = (drift + (drift * drift + 4.0 * variance).sqrt()) / (2.0 * variance);
        let step = 0.25 / (variance + saddle.powi(-2)).sqrt();
        let height = 9.0 / variance.sqrt();
        (saddle.hypot(height) < 0.3 && count > 1000.0 && drift * drift < 200.0 * variance).then(|| {
            let integrand = |node: u32| {
                let s = Complex64::new(saddle, step * f64::from(node));
                let u = sign * s / (1.0 + s * t);
                let series = self.series.iter().rev().fold(Complex64::ZERO, |sum, term| (sum + term) * u);
                ((series - count * (1.0 + s * t).ln()).exp() / s).re
            };
            (0.5 * integrand(0) + (1..=(height / step) as u32).map(integrand).sum::<f64>()) * step / PI
        })
    }
}

/// P(Σ aⱼEⱼ > 0), for terms whose sum is not positive.
fn chance_positive(terms: &[f64]) -> f64 {
    let (gains, losses): (Vec<f64>, Vec<f64>) = terms.iter().filter(|&&a| a != 0.0).partition(|&&a| a > 0.0);
    if gains.len().min(losses.len()) <= FEW { by_recursion(&gains, &losses) } else { by_inversion(terms) }
}

/// A race of exponentials, one pair at a time. It never subtracts.
fn by_recursion(gains: &[f64], losses: &[f64]) -> f64 {
    let mut ahead = vec![1.0; gains.len()];
    for loss in losses {
        let mut previous = 0.0;
        for (chance, gain) in ahead.iter_mut().zip(gains) {
            let scale = 1.0 / (gain - loss);
            previous = gain * scale * *chance - loss * scale * previous + 1e-300;
            *chance = previous;
        }
    }
    ahead.last().copied().filter(|&chance| chance > 1e-280).unwrap_or(0.0)
}

/// Inverts the MGF Π 1/(1 − s·aⱼ) along the vertical line through the saddle point, where nothing
/// cancels. The trapezoid rule with this step errs by about e⁻²⁵, relatively, in O(n) a node.
fn by_inversion(terms: &[f64]) -> f64 {
    const GROUP: usize = 8;
    let largest = terms.iter().copied().fold(0.0, f64::max);
    let derivatives = |s: f64| {
        terms
            .iter()
            .map(|a| a / (1.0 - s * a))
            .fold((-1.0 / s, 1.0 / (s * s)), |(first, second), b| (first + b, second + b * b))
    };
    let start = terms.iter().map(|a| a * a).sum::<f64>().sqrt().recip().min(0.5 / largest);
    let in_deviations = |s: f64| {
        let (first, second) = derivatives(s);
        (first / second.sqrt(), second.sqrt())
    };
    let saddle = root::newton(in_deviations, start, (0.0, 1.0 / largest), 0.01);
    let ln_mgf: f64 = terms.iter().map(|a| -(-saddle * a).ln_1p()).sum();
    if ln_mgf < -640.0 {
        return 0.0;
    }
    let step = 0.25 / derivatives(saddle).1.sqrt();
    let tilted: Vec<f64> = terms.iter().map(|a| a / (1.0 - saddle * a)).collect();
    let mut sum = 0.5;
    for group in 0..200 {
        let heights: [f64; GROUP] = std::array::from_fn(|k| step * (GROUP * group + k + 1) as f64);
        let (mut re, mut im) = ([1.0; GROUP], heights.map(|y| y / saddle));
        for b in &tilted {
            for k in 0..GROUP {
                let turn = heights[k] * b;
                (re[k], im[k]) = (re[k] + turn * im[k], im[k] - turn * re[k]);
            }
        }
        let size = |k: usize| re[k] * re[k] + im[k] * im[k];
        sum += (0..GROUP).map(|k| re[k] / size(k)).sum::<f64>();
        if size(GROUP - 1) > 1e22 {
            break;
        }
    }
    ln_mgf.exp() * sum * step / (PI * saddle)
}

//! Σcⱼ Sⱼ over the n + 1 spacings S of uniform data, which is every L-statistic of it.
//!
//! The spacings are exponentials Eⱼ over their sum, so the sum exceeds x when Σ(cⱼ − x)Eⱼ > 0.

use super::{Exact, Known, NoExact};
use crate::numeric::{Level, root};
use std::cell::LazyCell;
use std::f64::consts::PI;

const MAX_N: u32 = 200_000;

/// With this few terms of one sign the recursion is quicker than the integral.
const FEW: usize = 64;

/// The law of Σcⱼ Sⱼ.
pub fn weighted(n: u32, coefficients: impl FnOnce() -> Vec<f64> + 'static) -> Known {
    if n > MAX_N {
        return Err(NoExact::TooLarge);
    }
    let coefficients = LazyCell::new(coefficients);
    Ok(Exact::from_cdf(false, 100.0 * f64::from(n), move |x| {
        let upper = x * coefficients.len() as f64 >= coefficients.iter().sum();
        let terms: Vec<f64> = coefficients.iter().map(|c| if upper { c - x } else { x - c }).collect();
        Level::tail(chance_positive(&terms), upper)
    }))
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

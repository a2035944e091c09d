//! The null laws of rank statistics: symmetric sums of independent whole numbers.
//!
//! Each step of a recursion is a call, because a wasm engine switches to optimised code only between calls.

use super::{Exact, Known, NoExact};
use crate::numeric::Level;
use std::cell::LazyCell;

/// The recursions take about n³/6 steps.
const LARGEST_AFFORDED: u32 = 1000;

/// The law of (sum / `largest`) stretched over `range`, from the masses of the sums up to `largest`/2.
fn symmetric(
    largest: usize,
    range: (f64, f64),
    lower_half: impl FnOnce(usize) -> Vec<f64> + 'static,
) -> Exact {
    let at_most = LazyCell::new(move || {
        let mut sums = lower_half(largest / 2 + 1);
        accumulate(&mut sums);
        sums
    });
    Exact::from_cdf(true, 20.0, move |x| {
        let sum = ((x - range.0) / (range.1 - range.0) * largest as f64).floor();
        let upper = sum > (largest / 2) as f64;
        let mirrored = if upper { largest as f64 - sum - 1.0 } else { sum };
        Level::tail(if mirrored < 0.0 { 0.0 } else { at_most[mirrored as usize] }, upper)
    })
    .set_up_in(0.5 * (largest as f64).powf(1.5))
}

fn accumulate(masses: &mut [f64]) {
    let mut sum = 0.0;
    for mass in masses {
        sum += *mass;
        *mass = sum;
    }
}

/// The share of their total that fair coins keep of the `count` scores 1, 1 + `step`, 1 + 2·`step`, ….
pub fn signed_rank(count: u32, step: usize) -> Known {
    if count > LARGEST_AFFORDED {
        return Err(NoExact::TooLarge);
    }
    let scores: Vec<usize> = (0..count as usize).map(|i| 1 + step * i).collect();
    Ok(symmetric(scores.iter().sum(), (0.0, 1.0), move |length| {
        // Counting subsets saves a halving in each step; 2¹⁰⁰⁰ is still a float.
        let (mut ways, mut reach) = (vec![0.0; length], 1);
        ways[0] = 1.0;
        for &score in &scores {
            reach = (reach + score).min(length);
            add_score(&mut ways[..reach], score);
        }
        let each = 0.5f64.powi(scores.len() as i32);
        ways.iter().map(|count| count * each).collect()
    }))
}

/// Each sum can now also be reached from `score` less.
#[inline(never)]
fn add_score(ways: &mut [f64], score: usize) {
    let mut end = ways.len();
    while end > score {
        let start = (end - score).max(score);
        let (earlier, later) = ways.split_at_mut(start);
        later[..end - start].iter_mut().zip(&earlier[start - score..]).for_each(|(to, from)| *to += from);
        end = start;
    }
}

/// Kendall's τ of independent coordinates: the i-th point is in order with 0 to i − 1 earlier ones, evenly.
pub fn kendall(n: u32) -> Known {
    if n > LARGEST_AFFORDED {
        return Err(NoExact::TooLarge);
    }
    Ok(symmetric(pairs(n as usize), (-1.0, 1.0), move |_| {
        let (mut masses, mut sums) = (vec![1.0], Vec::new());
        (2..=n as usize).for_each(|i| add_point(&mut masses, &mut sums, i));
        masses
    }))
}

fn pairs(n: usize) -> usize {
    n * (n - 1) / 2
}

/// From i − 1 points to i. Only the rising half is computed, where a difference of partial sums keeps its digits.
#[inline(never)]
fn add_point(masses: &mut Vec<f64>, sums: &mut Vec<f64>, i: usize) {
    let (old, length) = (pairs(i - 1), pairs(i) / 2 + 1);
    sums.clear();
    sums.extend((0..length).map(|k| if k > old { 0.0 } else { masses[k.min(old - k)] }));
    accumulate(sums);
    masses.clear();
    let window = |k: usize| sums[k] - if k >= i { sums[k - i] } else { 0.0 };
    masses.extend((0..length).map(window).map(|mass| if mass < 1e-280 { 0.0 } else { mass / i as f64 }));
}

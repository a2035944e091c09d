//! Roots and peaks of functions of one variable. Every search ends after a bounded number of steps.

use roots::{SimpleConvergency, find_root_brent};

/// The least float in `[lo, hi]` at which `holds` is true, given that it stays true from there on.
pub fn first(mut holds: impl FnMut(f64) -> bool, lo: f64, hi: f64) -> f64 {
    // Halving the floats' ranks, not their values, needs at most 64 steps at any scale.
    let flip = |bits: i64| bits ^ ((bits >> 63) & i64::MAX);
    let (mut lo, mut hi) = (flip(lo.to_bits() as i64), flip(hi.to_bits() as i64));
    while lo < hi {
        let middle = (lo >> 1) + (hi >> 1) + (lo & hi & 1);
        if holds(f64::from_bits(flip(middle) as u64)) { hi = middle } else { lo = middle + 1 }
    }
    f64::from_bits(flip(hi) as u64)
}

/// Where the increasing `f` comes within `tolerance` of zero, or jumps over it.
pub fn crossing(mut f: impl FnMut(f64) -> f64, lo: f64, hi: f64, tolerance: f64) -> f64 {
    let (mut left, mut right, mut found) = (lo, hi, None);
    let mut watched = |x: f64| {
        let y = f(x).clamp(-1e3, 1e3);
        if y.abs() <= tolerance {
            found = Some(x);
            return 0.0;
        }
        if y < 0.0 {
            left = left.max(x)
        } else {
            right = right.min(x)
        }
        y
    };
    // Brent's method is quick where f is smooth; at a jump it only narrows the bracket.
    let mut limits = SimpleConvergency { eps: f64::MIN_POSITIVE, max_iter: 30 };
    let _ = find_root_brent(lo, hi, &mut watched, &mut limits);
    found.unwrap_or_else(|| first(|x| f(x) >= 0.0, left, right))
}

/// Newton's method on an increasing function that returns (value, slope), kept inside `(lo, hi)`.
pub fn newton(
    mut f: impl FnMut(f64) -> (f64, f64),
    start: f64,
    (mut lo, mut hi): (f64, f64),
    tolerance: f64,
) -> f64 {
    let mut x = start.clamp(lo, hi);
    for _ in 0..200 {
        let (y, slope) = f(x);
        let next = x - y / slope;
        if y.abs() <= tolerance {
            return if (lo..=hi).contains(&next) { next } else { x };
        }
        if y < 0.0 {
            lo = x
        } else {
            hi = x
        }
        let next = if next > lo && next < hi { next } else { 0.5 * (lo + hi) };
        if next == x {
            break;
        }
        x = next;
    }
    x
}

/// The largest value of `f`, which may have several peaks at least `step` apart.
pub fn peak(f: impl Fn(f64) -> f64, lo: f64, hi: f64, step: f64) -> f64 {
    let at = |i: usize| lo + step * i as f64;
    let scan: Vec<f64> = (0..=((hi - lo) / step).ceil() as usize).map(|i| f(at(i))).collect();
    let mut best = scan.iter().copied().fold(f64::MIN, f64::max);
    for (i, three) in scan.windows(3).enumerate() {
        if three[1] > three[0] && three[1] >= three[2] && three[1] >= 0.9 * best {
            let (mut centre, mut height, mut reach) = (at(i + 1), three[1], step);
            for _ in 0..20 {
                reach /= 2.0;
                for x in [centre - reach, centre + reach] {
                    let y = f(x);
                    if y > height {
                        (centre, height) = (x, y);
                    }
                }
            }
            best = best.max(height);
        }
    }
    best
}

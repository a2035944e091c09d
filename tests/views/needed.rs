//! The true n of `width`, against the tail at every n.

use crate::support::{is_full_sweep, number, page, publishes};
use concentration_lab::view::kit::Page;
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_xoshiro::SplitMix64;

fn solved(link: &str) -> Page {
    page(&format!("view=width&bounds=none&method=plain&reps=2000&{link}"))
}

#[track_caller]
fn assert_exactly(link: &str, n: usize) {
    let page = solved(link);
    assert_eq!(["truth", "truth.lo", "truth.hi"].map(|name| number(&page, name)), [n as f64; 3], "{link}");
}

/// One past the last n up to `top` at which f strays too often. `f` takes n and the sum of n whole numbers
/// with the chances `masses`.
fn by_every_n(masses: &[f64], f: impl Fn(usize, usize) -> f64, goal: (&str, f64, f64), top: usize) -> usize {
    let ((side, t, delta), mut sums, mut from) = (goal, vec![1.0], 1);
    for n in 1..=top {
        let mut next = vec![0.0; sums.len() + masses.len() - 1];
        for (sum, mass) in sums.iter().enumerate().filter(|pair| *pair.1 > 1e-60) {
            masses.iter().enumerate().for_each(|(value, chance)| next[sum + value] += mass * chance);
        }
        sums = next;
        let law =
            || sums.iter().enumerate().filter(|pair| *pair.1 > 0.0).map(|(sum, mass)| (f(n, sum), mass));
        let mean: f64 = law().map(|(value, mass)| value * mass).sum();
        let strays = |value: f64| {
            side != "lower" && value - mean > t + 1e-11 || side != "upper" && mean - value > t + 1e-11
        };
        if law().filter(|pair| strays(pair.0)).map(|pair| pair.1).sum::<f64>() > delta * (1.0 + 1e-12) {
            from = n + 1;
        }
    }
    from
}

fn mean(n: usize, sum: usize) -> f64 {
    sum as f64 / n as f64
}

#[test]
fn a_saw_is_not_interpolated() {
    for (link, n) in [
        ("dist=bernoulli(0.001)&stat=mean&deviation=0.01&delta=0.05&side=both", 91),
        ("dist=bernoulli(0.45)&stat=median&deviation=0.1&delta=0.05&side=upper", 289),
        ("dist=bernoulli(0.3)&stat=median&deviation=0.1&delta=0.01&side=upper", 35),
        ("dist=bernoulli(0.05)&stat=trimmed-mean(0.1)&deviation=0.01&delta=0.05&side=both", 70),
        ("dist=bernoulli(0.05)&stat=winsorised-mean(0.1)&deviation=0.01&delta=0.05&side=both", 70),
        ("dist=bernoulli(0.05)&stat=winsorised-mean(0.1)&deviation=0.01&delta=0.01&side=upper", 140),
        ("dist=bernoulli(0.1)&stat=trimmed-mean(0.125)&deviation=0.013&delta=1e-9&side=lower", 64),
        ("dist=bernoulli(0.01)&stat=mean&deviation=0.09&delta=0.05&side=both", 10),
    ] {
        assert_exactly(link, n);
    }
}

#[test]
fn dice_and_large_answers_are_exact() {
    let die = by_every_n(&[1.0 / 6.0; 6], mean, ("both", 0.1, 0.05), 2500);
    assert_exactly("dist=die&stat=mean&deviation=0.1&delta=0.05&side=both", die);
    // Hoeffding's bound takes over at 18,445.
    let coin = by_every_n(&[0.5; 2], mean, ("both", 0.01, 0.05), 18_445);
    assert_exactly("dist=bernoulli(0.5)&stat=mean&deviation=0.01&delta=0.05&side=both", coin);
    // (1.959964/t)², rounded up.
    assert_exactly("dist=normal&stat=mean&deviation=0.003&delta=0.05&side=both", 426_829);
}

/// The sizes come from the binomial law of the two middle values, by SciPy, at every n up to 600.
#[test]
fn a_discrete_median_is_exact_at_odd_and_even_sizes() {
    assert_exactly("dist=die(5)&stat=median&deviation=0.1&delta=0.05&side=both", 103);
    assert_exactly("dist=poisson(3)&stat=median&deviation=0.2&delta=0.05&side=both", 127);
    assert_exactly("dist=die(3)&stat=median&deviation=0.6&delta=0.001&side=upper", 80);
}

#[test]
fn no_size_that_is_skipped_fails() {
    type Statistic = fn(usize, usize) -> f64;
    fn cut(n: usize, ones: usize, g: usize) -> f64 {
        ones.saturating_sub(g).min(n - 2 * g) as f64 / (n - 2 * g) as f64
    }
    let statistics: [(&str, Statistic); 6] = [
        ("mean", mean),
        ("median", |n, ones| cut(n, ones, (n - 1) / 2)),
        ("trimmed-mean(0.125)", |n, ones| cut(n, ones, n / 8)),
        ("trimmed-mean(0.0078125)", |n, ones| cut(n, ones, n / 128)),
        ("winsorised-mean(0.125)", |n, ones| match n / 8 {
            g if ones <= g => 0.0,
            g if ones >= n - g => 1.0,
            _ => mean(n, ones),
        }),
        ("v-gini", |n, ones| 2.0 * mean(n, ones) * mean(n, n - ones)),
    ];
    let (mut random, mut compared) = (SplitMix64::seed_from_u64(1), 0);
    let cases = if is_full_sweep() { 1500 } else { 40 };
    for _ in 0..cases {
        let (stat, f) = statistics.choose(&mut random).unwrap();
        let p = *[0.002, 0.01, 0.05, 0.1, 0.16, 0.3, 0.42, 0.5, 0.6, 0.97].choose(&mut random).unwrap();
        let side = *["upper", "lower", "both"].choose(&mut random).unwrap();
        let delta = *[0.5, 0.2, 0.05, 0.01, 1e-4, 1e-9].choose(&mut random).unwrap();
        let t = (10f64.powf(random.random_range(1.0..3.0))).round() / 1000.0;
        let link = format!("dist=bernoulli({p})&stat={stat}&deviation={t}&delta={delta}&side={side}");
        let page = solved(&link);
        if publishes(&page, "truth") && number(&page, "truth") < 2500.0 {
            let least = if *stat == "v-gini" { 2 } else { 1 };
            let expected = by_every_n(&[1.0 - p, p], f, (side, t, delta), 4000).max(least);
            assert_eq!(number(&page, "truth").max(least as f64), expected as f64, "{link}");
            compared += 1;
        }
    }
    assert!(2 * compared > cases, "{compared}");
}

#[test]
fn a_simulated_n_lies_within_its_limits() {
    // The variance of a Laplace law is 2, and at this n its mean is normal.
    let page = solved("dist=laplace&stat=mean&deviation=0.1&delta=0.05&side=both");
    let (lo, hi) = (number(&page, "truth.lo"), number(&page, "truth.hi"));
    assert!(lo < 768.0 && 768.0 < hi && hi < 1.5 * lo, "{lo} to {hi}");
}

/// An outlier moves the mean by more than t until n = 10⁷, and by then one sample in ten has one.
#[test]
fn a_goal_that_rare_values_will_break_is_not_said_to_hold() {
    for dist in ["discrete(0:1e8,1e6:1)", "mixture(1e8:uniform,1:uniform(1e6,1.1e6))"] {
        let page = solved(&format!("dist={dist}&stat=mean&deviation=0.05&delta=0.05&side=both"));
        assert!(!publishes(&page, "truth") && !publishes(&page, "truth.hi"), "{dist}: {}", page.sentence);
    }
}

/// M = 1/(n − 2⌊n/4⌋) rises again at every fourth n.
#[test]
fn a_bounds_n_is_past_its_last_tooth() {
    for t in [0.3, 0.25, 0.21, 0.17, 0.13, 0.11] {
        let fails = |n: &u32| (f64::from(*n) * 20f64.ln() / 2.0).sqrt() / f64::from(n - 2 * (n / 4)) > t;
        let link = format!("stat=trimmed-mean(0.25)&deviation={t}&delta=0.05&side=upper&reps=100");
        let page = page(&format!("view=width&bounds=bounded-difference&method=plain&{link}"));
        assert_eq!(number(&page, "bounded-difference"), f64::from((1..2000).rfind(fails).unwrap() + 1));
    }
}

/// By the normal approximation, which is itself good to 1% here.
#[test]
fn the_size_needed_past_the_simulated_sizes() {
    for (link, right) in [
        ("dist=beta(2,3)&stat=mean&deviation=0.001&delta=0.01", 216_476.0),
        ("dist=uniform(0,1)&stat=u-gini&deviation=0.001&delta=0.01", 120_264.0),
        ("dist=normal(0,1)&stat=trimmed-mean(0.1)&deviation=0.005&delta=0.05", 114_758.0),
    ] {
        let page = crate::support::page(&format!("view=width&side=upper&{link}"));
        let [truth, lo, hi] =
            ["truth", "truth.lo", "truth.hi"].map(|name| crate::support::number(&page, name));
        assert!(
            (truth / right - 1.0).abs() < 0.06 && lo <= 1.01 * right && 0.99 * right <= hi,
            "{link}: {truth}, {lo} to {hi}"
        );
    }
}

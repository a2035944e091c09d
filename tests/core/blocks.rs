//! The median of means, the one statistic that reads the order of its sample.

use crate::definitions::by_definition;
use crate::support::*;
use concentration_lab::analysis::differences::Largest;
use concentration_lab::analysis::houdre::Interactions;
use concentration_lab::analysis::{Estimate, JOBS};
use concentration_lab::numeric::random::Random;
use concentration_lab::sample::Observation;
use concentration_lab::setup::Side;
use concentration_lab::sim::Batches;
use concentration_lab::work::Work;

/// From SciPy: `beta.cdf(gamma.sf(x, 9, scale=1/9), 6, 6)` and `beta.cdf(binom.cdf(j, 20, 0.3), 3, 3)`.
#[test]
fn its_law_is_that_of_the_middle_block() {
    for (dist, blocks, n, side, t, mean, tail) in [
        ("exponential", 11, 100, Side::Upper, 0.3, 0.968_278_674_627_637_5, 0.010_874_269_345_548_662),
        ("exponential", 11, 109, Side::Lower, 0.3, 0.968_278_674_627_637_5, 0.003_079_085_939_075_576_5),
        ("bernoulli(0.3)", 5, 103, Side::Upper, 0.2, 0.297_534_995_723_783_5, 0.001_025_437_489_221_126),
    ] {
        let question = question(dist, &format!("median-of-means(blocks={blocks})"), n, side);
        let report = analyse(&question, Some(&[t])).report();
        assert_close(report.mean.unwrap().value, mean, 1e-9, dist);
        assert_close(report.tail[0].exact.unwrap(), tail, 1e-7, dist);
        let simulated = report.tail[0].empirical.unwrap();
        assert!((simulated.p - tail).abs() < 4.0 * (tail / 20_000.0).sqrt(), "{dist}: {simulated:?}");
    }
}

#[test]
fn its_variance_estimate_is_the_double_sum() {
    for (dist, blocks, n) in [
        ("lognormal(0,2)", 11, 47),
        ("die(3)", 6, 40),
        ("cauchy", 5, 60),
        ("uniform", 8, 9),
        ("exponential", 3, 100),
        ("mixture(20:uniform,1:uniform(-1e9,-9e8))", 9, 63),
    ] {
        let (setup, size) = (setup(dist, &format!("median-of-means({blocks})"), n), n as usize + 1);
        setup.sampler(n + 1).each(4, &mut Random::new(n, dist, 0), |sample| {
            let f = |j: usize, i: usize| {
                let rest = (0..size).filter(|&k| k != j).map(|k| sample[if k == i { j } else { k }]);
                by_definition(&setup, &rest.collect::<Vec<_>>(), &[])
            };
            let sum: f64 =
                (0..size * size).map(|k| (f(k / size, k / size) - f(k / size, k % size)).powi(2)).sum();
            assert_close(setup.stat.variance_estimate(sample), sum / (2 * size) as f64, 1e-6, dist);
            for (j, value) in setup.stat.leave_one_out(sample).into_iter().enumerate() {
                assert!((value - f(j, j)).abs() < 1e-6 * (1.0 + value.abs()), "{dist} without {j}");
            }
        });
    }
}

#[test]
fn its_m_and_j_are_attained_and_never_passed() {
    for (blocks, n, m) in [(11, 100, 2.0 / 9.0), (3, 14, 0.5), (4, 1001, 1.0 / 250.0)] {
        let (setup, size) = (setup("uniform(1,3)", &format!("median-of-means({blocks})"), n), n / blocks);
        // Each block of the upper half has one high value, and the first block has none, one or two.
        let f = |high: u32| {
            let is_high = |i: u32| i < high || i.is_multiple_of(size) && i / size > (blocks - 1) / 2;
            let sample: Vec<_> =
                (0..n).map(|i| Observation::at(if is_high(i) { 3.0 } else { 1.0 })).collect();
            by_definition(&setup, &sample, &[])
        };
        let allowed = setup.sensitivity().unwrap();
        for value in [allowed.m, allowed.j / f64::from(n), f(1) - f(0), 2.0 * f(1) - f(0) - f(2)] {
            assert_close(value, m, 1e-9, &format!("{blocks} blocks"));
        }
        let found = Work::settle(JOBS, |work| work.demand(&setup, Largest).value).unwrap();
        assert!(found.iter().all(|each| each.size > 0.0 && each.size <= m * (1.0 + 1e-9)), "{blocks} blocks");
    }
}

/// Every sequence of seven tosses, of which the last is unused.
#[test]
fn second_differences_are_taken_between_all_pairs_of_places() {
    let setup = setup("bernoulli(0.5)", "median-of-means(3)", 7);
    let tosses = |bits: u32| (0..7).map(|k| Observation::at(f64::from(bits >> k & 1))).collect::<Vec<_>>();
    let f = |bits: u32| by_definition(&setup, &tosses(bits), &[]);
    let mut houdre = 0.0;
    for (bits, [k, l]) in
        (0..128).flat_map(|bits| (0..49).map(move |pair| (bits, [1 << (pair / 7), 1 << (pair % 7)])))
    {
        // A redrawn toss changes with chance ½.
        let second = if k == l { 0.0 } else { f(bits) - f(bits ^ k) - f(bits ^ l) + f(bits ^ k ^ l) };
        houdre += second * second / 4.0 / 128.0 / 8.0;
    }
    let job = || Interactions(Batches { seed: 1, reps: 60_000 });
    let found = Estimate::mean_of(&Work::settle(JOBS, |work| work.demand(&setup, job()).value).unwrap()[1]);
    assert!(
        (found.value - houdre).abs() < 3.5 * found.se && found.se < 0.03 * houdre,
        "{found:?} for {houdre}"
    );
}

//! Every statistic in the list, against its slow definition.

use crate::definitions::{all_statistics, by_definition, mean, numbers, ridge_gap};
use crate::support::*;
use concentration_lab::numeric::random::Random;
use concentration_lab::sample::Process;
use concentration_lab::sample::{Companion, Observation};
use concentration_lab::setup::Setup;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn single_statistics() -> impl Iterator<Item = &'static str> {
    all_statistics().into_iter().filter(|stat| !stat.starts_with("worst-of"))
}

/// Large samples are moved to a grid, and a small penalty makes Newton's steps long.
#[test]
fn the_gap_of_large_samples_and_extreme_penalties() {
    for stat in
        ["ridge-gap(1e-4,logistic,0)", "ridge-gap(0.003)", "ridge-gap(1e-4,squared)", "ridge-gap(300)"]
    {
        for n in [6, 3000] {
            let setup = setup("uniform", stat, n);
            setup.sampler(n).each(2, &mut Random::new(n, stat, 0), |sample| {
                let (value, defined) = (setup.stat.value(sample), ridge_gap(&numbers(&setup), sample, &[]));
                assert!(
                    (value - defined).abs() < 1e-7 * defined.abs() + 1e-12,
                    "{stat}: {value} for {defined}"
                );
            });
        }
    }
}

/// Joins equal points into counts, as the samplers may.
fn arranged(setup: &Setup, sample: &[Observation]) -> Vec<Observation> {
    let mut sample = sample.to_vec();
    setup.stat.reads().arrange(&mut sample);
    sample
        .chunk_by(|a, b| a == b)
        .map(|equal| Observation { count: equal.len() as u32, ..equal[0] })
        .collect()
}

fn marked(setup: &Setup, raw: &[(f64, f64)]) -> Vec<Observation> {
    let y = |y: f64| match setup.stat.reads().companion {
        Companion::None => 0.0,
        Companion::Label { .. } => y.round(),
        Companion::Partner { .. } => y,
    };
    raw.iter().map(|&(x, companion)| Observation { x, y: y(companion), count: 1 }).collect()
}

/// Values in [0, 1], often tied and often at the ends, where differences are largest.
fn observations(size: std::ops::Range<usize>) -> impl Strategy<Value = Vec<(f64, f64)>> {
    let value = || prop_oneof![0.0..1.0, (0..=4).prop_map(|k| f64::from(k) / 4.0), Just(0.0), Just(1.0)];
    prop::collection::vec((value(), value()), size)
}

proptest! {
    #![proptest_config(Config { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn each_equals_its_definition(raw in observations(3..14)) {
        for stat in single_statistics() {
            let setup = setup("uniform", stat, raw.len() as u32);
            let sample = marked(&setup, &raw);
            let (value, (lo, hi)) = (setup.stat.value(&arranged(&setup, &sample)), setup.structure.range);
            // The smooth weights of the definition are themselves a sum on a grid.
            let allowed = if stat.starts_with("smooth") { 1e-6 } else { 1e-9 };
            prop_assert!((value - by_definition(&setup, &sample, &[])).abs() < allowed, "{stat}");
            prop_assert!(lo - 1e-12 <= value && value <= hi + 1e-12, "{stat} leaves its range");
        }
    }

    #[test]
    fn differences_stay_within_m_and_j(raw in observations(5..12)) {
        for stat in single_statistics() {
            let setup = setup("uniform", stat, raw.len() as u32 - 2);
            if setup.structure.own.is_some_and(|own| !own.is_declared[0]) {
                continue;
            }
            let (sample, limits) = (marked(&setup, &raw), setup.sensitivity().unwrap());
            let f = |a: usize, b: usize| setup.stat.value(&arranged(&setup, &[&[sample[a], sample[b]], &sample[4..]].concat()));
            prop_assert!((f(0, 2) - f(1, 2)).abs() <= limits.m + 1e-12, "{stat}: M");
            prop_assert!((f(0, 2) - f(1, 2) - f(0, 3) + f(1, 3)).abs() <= limits.j / f64::from(setup.n) + 1e-12, "{stat}: J");
        }
    }

    #[test]
    fn the_variance_estimate_is_the_double_sum(raw in observations(4..9)) {
        for stat in single_statistics() {
            let (setup, size) = (setup("uniform", stat, raw.len() as u32 - 1), raw.len());
            let sample = marked(&setup, &raw);
            let f = |j: usize, i: usize| {
                let rest: Vec<Observation> = (0..size).filter(|&k| k != j).map(|k| sample[if k == i { j } else { k }]).collect();
                setup.stat.value(&arranged(&setup, &rest))
            };
            let sum: f64 = (0..size).flat_map(|j| (0..size).map(move |i| (j, i))).map(|(j, i)| (f(j, j) - f(j, i)).powi(2)).sum();
            let estimate = setup.stat.variance_estimate(&arranged(&setup, &sample));
            prop_assert!((estimate - sum / (2 * size) as f64).abs() < 1e-9 * (1.0 + estimate), "{stat}");
        }
    }
}

/// Large samples take short cuts that the small ones of the property test do not.
#[test]
fn the_variance_estimate_of_a_large_sample() {
    for stat in single_statistics().chain(["gibbs-kl(20)", "gibbs-risk(9,12,squared)", "ridge-gap(0.001)"]) {
        let (setup, mut sample) = (setup("beta(0.5,1)", stat, 400), Vec::new());
        // The jackknife's form is that of a symmetric f.
        if !setup.is_symmetric() {
            continue;
        }
        let sampler = concentration_lab::sample::Sampler::of_observations(
            &setup.source(),
            setup.stat.reads(),
            401,
            Process::Independent,
        );
        sampler.each(1, &mut Random::new(1, stat, 0), |drawn| sample = drawn.to_vec());
        let values: Vec<f64> =
            (0..401).map(|j| setup.stat.value(&[&sample[..j], &sample[j + 1..]].concat())).collect();
        let centre = mean(values.iter().copied());
        assert_close(
            setup.stat.variance_estimate(&sample),
            values.iter().map(|g| (g - centre).powi(2)).sum(),
            1e-6,
            stat,
        );
    }
}

fn mean_and_error(values: &[f64]) -> (f64, f64) {
    let centre = mean(values.iter().copied());
    (centre, (mean(values.iter().map(|x| (x - centre).powi(2))) / values.len() as f64).sqrt())
}

/// Lanes, counts and formulas each meet the others: in E f, Var f and EΣ².
#[test]
fn short_cuts_and_formulas_agree_with_plain_points() {
    let laws = [
        "uniform(2,5)",
        "beta(2,5)",
        "laplace(1,2)",
        "die(4)",
        "bernoulli(0.3)",
        "mixture(1:bernoulli(0.2),2:triangular(0,0.9,1))",
    ];
    for (dist, stat, n) in laws
        .iter()
        .flat_map(|dist| single_statistics().flat_map(move |stat| [(dist, stat, 5), (dist, stat, 70)]))
    {
        let Ok(setup) = Setup::new(
            concentration_lab::law::Law::parse(dist).unwrap(),
            stat,
            n,
            Process::Independent,
            SIDES[0],
        ) else {
            continue;
        };
        let (mut random, mut quick, mut plain, mut estimates) =
            (Random::new(n, stat, 0), vec![0.0; 8000], Vec::new(), Vec::new());
        setup.replicator().fill(&mut random, &mut quick);
        let sampler = |size| {
            concentration_lab::sample::Sampler::of_observations(
                &setup.source(),
                setup.stat.reads(),
                size,
                Process::Independent,
            )
        };
        sampler(n).each(4000, &mut random, |sample| plain.push(setup.stat.value(sample)));
        let moments = setup.moments();
        let meet = |a: (f64, f64), b: (f64, f64), what: &str| {
            assert!(
                (a.0 - b.0).abs() <= 4.7 * a.1.hypot(b.1) + 1e-9,
                "{dist} {stat} {n} {what}: {a:?} and {b:?}"
            )
        };
        // A value that is seen only a few times has no reliable standard error.
        if quick.iter().filter(|&&x| x != quick[0]).count() < 200 {
            continue;
        }
        let centre = mean_and_error(&quick);
        let spread = |values: &[f64]| {
            mean_and_error(&values.iter().map(|x| (x - centre.0).powi(2)).collect::<Vec<_>>())
        };
        meet(centre, mean_and_error(&plain), "mean");
        meet(spread(&quick), spread(&plain), "variance");
        moments
            .mean
            .or_else(|| setup.stat.slow_mean())
            .into_iter()
            .for_each(|exact| meet(centre, (exact, 0.0), "exact mean"));
        moments.variance.into_iter().for_each(|exact| meet(spread(&quick), (exact, 0.0), "exact variance"));
        if let Some(exact) = moments.efron_stein {
            sampler(n + 1)
                .each(2000, &mut random, |sample| estimates.push(setup.stat.variance_estimate(sample)));
            meet(mean_and_error(&estimates), (exact, 0.0), "Efron–Stein");
        }
    }
}

/// The lanes of the gap change their grid and their precision with λ and n.
#[test]
fn the_gap_in_lanes_at_extreme_penalties() {
    for (stat, n) in [
        ("ridge-gap(1e-4)", 10),
        ("ridge-gap(0.005)", 10),
        ("ridge-gap(1e4)", 300),
        ("ridge-gap(0.1,logistic,0.5)", 4500),
    ] {
        let (setup, mut random) = (setup("beta(2,3)", stat, n), Random::new(n, stat, 0));
        let runs = (6_000_000 / (n as usize + 500)).min(10_000);
        let [quick, plain] = [setup.stat.lanes().unwrap(), setup.by_observations()].map(|replicator| {
            let mut values = vec![0.0; runs];
            replicator.fill(&mut random, &mut values);
            [mean_and_error(&values), mean_and_error(&values.iter().map(|x| x.abs()).collect::<Vec<_>>())]
        });
        for (a, b) in quick.into_iter().zip(plain) {
            assert!((a.0 - b.0).abs() < 4.0 * a.1.hypot(b.1), "{stat}: {a:?} and {b:?}");
        }
    }
}

#[test]
fn gibbs_by_cells_and_by_bins() {
    for dist in ["uniform(2,5)", "beta(2,5)", "beta(300,200)", "mixture(3:beta(2,6),1:uniform(0.8,1))"] {
        agrees_with_points(dist, "gibbs-risk(5,6)", 1300);
    }
    // Whole blocks in one cell fill its counter; many models leave a float fewer bits for the place in it.
    agrees_with_points("beta(30000,20000)", "gibbs-mean(5,31)", 600);
    agrees_with_points("beta(2,5)", "gibbs-risk(5,300)", 300);
    agrees_with_points("uniform", "gibbs-mean(3)", 512);
    agrees_with_points("die(9)", "gibbs-kl(6,4,threshold)", 40);
}

#[test]
fn ranks_by_merging() {
    agrees_with_points("uniform", "u-kendall(0.4)", 300);
    agrees_with_points("uniform", "u-kendall(0.99999)", 200);
    agrees_with_points("exponential", "v-wilcoxon(0.7)", 300);
}

/// 0.8 is an ulp above the computed middle of 0.1 and 1.5, and equal to it in single precision.
#[test]
fn an_atom_beside_the_cut_keeps_its_label() {
    agrees_with_points("data(0.1:4,0.8:2,1.5)", "ridge-gap(0.2)", 20);
    agrees_with_points("die(5)", "ridge-gap(0.2)", 20);
}

/// The i-th smallest of n exponentials has the mean 1/n + … + 1/(n − i + 1).
#[test]
fn mean_of_an_l_statistic_by_quadrature() {
    for n in [1u32, 25, 1000, 100_000] {
        let cut = n / 5;
        let order_means = (0..n).scan(0.0, |sum, i| {
            *sum += 1.0 / f64::from(n - i);
            Some(*sum)
        });
        let expected = mean(order_means.skip(cut as usize).take((n - 2 * cut) as usize));
        assert_close(
            setup("exponential", "trimmed-mean(0.2)", n).stat.slow_mean().unwrap(),
            expected,
            1e-9,
            "trimmed mean",
        );
    }
}

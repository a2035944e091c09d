//! Every distribution and every way of sampling it, against SciPy.

use crate::support::*;
use concentration_lab::law::{self, Law};
use concentration_lab::numeric::lanes::{Real, f32x4, minus_ln};
use concentration_lab::numeric::random::Random;
use concentration_lab::numeric::{Level, special::clopper_pearson};
use concentration_lab::sample::Process;
use concentration_lab::sample::{LaneLaw, Reads, Sampler, SortedLanes, Stream};
use serde_json::Value;
use std::rc::Rc;

fn fixture(kind: &str) -> Vec<Value> {
    serde_json::from_str::<Value>(include_str!("../fixtures/laws.json")).unwrap()[kind]
        .as_array()
        .unwrap()
        .clone()
}

fn laws(kind: &str) -> impl Iterator<Item = (Rc<Law>, Value)> {
    fixture(kind).into_iter().map(|case| (Law::parse(case["dist"].as_str().unwrap()).unwrap(), case))
}

fn rows(value: &Value) -> Vec<Vec<f64>> {
    serde_json::from_value(value.clone()).unwrap()
}

#[test]
fn every_family_has_a_reference() {
    for family in law::ALL {
        assert!(
            laws("laws").any(|(law, _)| law.family.signature.name == family.signature.name),
            "{}",
            family.signature.name
        );
        Law::parse(family.signature.example).unwrap();
    }
}

#[test]
fn moments_tails_and_quantiles() {
    for (law, case) in laws("laws") {
        let moments = [
            law.mean().map(|mean| mean + law.origin),
            law.variance(),
            law.higher_moments().map(|moments| moments[1]),
        ];
        for (key, actual) in ["mean", "variance", "fourth"].into_iter().zip(moments) {
            assert_eq!(actual.is_some(), case[key].is_number(), "{} {key}", law.text);
            let (actual, expected) = (actual.unwrap_or(0.0), case[key].as_f64().unwrap_or(0.0));
            assert!(
                (actual - expected).abs() < 1e-7 * expected.abs() + 1e-30,
                "{} {key}: {actual}",
                law.text
            );
        }
        for row in rows(&case["cdf"]) {
            let (x, level) = (row[0] - law.origin, Level { below: row[1], above: row[2] });
            // Within 10⁻⁹ of an end, x itself has only a few digits of the distance.
            let relative = if level.nearer_tail() < 1e-9 { 1e-2 } else { 1e-7 };
            assert_close(
                law.cdf(x).nearer_tail(),
                level.nearer_tail(),
                relative,
                &format!("{} at {x}", law.text),
            );
            if !law.is_discrete() {
                assert!(
                    (law.quantile(level) - x).abs() < 1e-8 * (x.abs() + law.spread()),
                    "{} at {level:?}",
                    law.text
                );
            }
        }
    }
}

/// Checks `count` draws against the reference's moments and tails, at five standard errors.
fn check_draws(law: &Law, case: &Value, way: &str, draw: impl FnOnce(&mut dyn FnMut(f64))) {
    let (mut points, mean) = (rows(&case["cdf"]), case["mean"].as_f64().unwrap_or(0.0));
    // Single precision about the median does not tell apart values this close to an end.
    let (lo, hi) = law.support();
    points.retain(|row| {
        law.is_discrete() || (row[0] - law.origin - lo).min(hi + law.origin - row[0]) > 1e-4 * law.spread()
    });
    let mut edges: Vec<f64> =
        points.iter().map(|row| row[0] + if law.is_discrete() { 0.25 } else { 0.0 }).collect();
    edges.sort_by(f64::total_cmp);
    let (mut counts, mut sums) = (vec![0.0; edges.len() + 1], [0.0; 2]);
    draw(&mut |x| {
        counts[edges.partition_point(|&edge| edge < x + law.origin)] += 1.0;
        sums = [sums[0] + (x + law.origin - mean), sums[1] + (x + law.origin - mean).powi(2)];
    });
    let size: f64 = counts.iter().sum();
    for row in &points {
        let below: f64 = counts[..=edges.partition_point(|&edge| edge < row[0])].iter().sum();
        let (hits, p) = if row[1] < row[2] { (below, row[1]) } else { (size - below, row[2]) };
        let (lo, hi) = clopper_pearson(hits, size, 6e-7);
        assert!(lo <= p && p <= hi, "{} by {way} at {}: {hits} in {size} for {p}", law.text, row[0]);
    }
    if let (Some(variance), Some(fourth)) = (case["variance"].as_f64(), case["fourth"].as_f64()) {
        assert!(sums[0].abs() < 5.0 * (variance * size).sqrt(), "{} by {way}: mean", law.text);
        assert!(
            (sums[1] - variance * size).abs() <= 5.0 * ((fourth - variance * variance) * size).sqrt(),
            "{} by {way}: variance",
            law.text
        );
    }
}

#[test]
fn every_sampler_draws_its_law() {
    for (law, case) in laws("laws") {
        let (lanes, mut random) = (LaneLaw::of(&law), Random::new(7, "test", 0));
        let unpack = |zs: &[f32x4], see: &mut dyn FnMut(f64)| {
            zs.iter().flat_map(|z| z.to_array()).for_each(|z| see(lanes.centre + lanes.unit * f64::from(z)))
        };
        check_draws(&law, &case, "stream", |see| {
            Stream::new(&law, &mut random).take(1_000_000, |piece| unpack(piece, see))
        });
        for (reads, size) in [(Reads::default(), 3), (Reads::SORTED, 5000)] {
            let sampler = Sampler::new(&law, reads, size, Process::Independent);
            check_draws(&law, &case, "points", |see| {
                sampler.each(300_000 / size as usize, &mut random, |sample| {
                    sample.iter().for_each(|point| (0..point.count).for_each(|_| see(point.x)))
                });
            });
        }
        for n in [3, 21, 777].into_iter().filter(|_| !law.is_discrete()) {
            let mut sorted = SortedLanes::new(&law, n, 0..n, &mut random);
            check_draws(&law, &case, "order statistics", |see| {
                (0..150_000 / n).for_each(|_| unpack(sorted.draw().0, see))
            });
        }
    }
}

/// Integrates the sampler's own map over a fine grid of levels, which sees a bias that 10¹² draws would not.
#[test]
fn the_quantile_table_is_unbiased() {
    for (law, case) in laws("laws").filter(|(law, case)| !law.is_discrete() && case["fourth"].is_number()) {
        let (lanes, mut mean) = (LaneLaw::of(&law), 0.0);
        for octave in 1..60 {
            let start = 0.5f32.powi(octave + 1);
            let levels: Vec<f32x4> = (0..4096)
                .map(|k| [0.25, 0.75].map(|part| start * (1.0 + (k as f32 + part) / 4096.0)))
                .map(|[a, b]| f32x4::from_array([a, b, -a, -b]))
                .collect();
            let mut zs = levels.clone();
            lanes.quantiles(&law, &levels, &mut zs);
            mean +=
                f64::from(start) / 8192.0 * zs.iter().flat_map(|z| z.to_array()).map(f64::from).sum::<f64>();
        }
        let bias = law.origin + lanes.centre + lanes.unit * mean - case["mean"].as_f64().unwrap();
        // The grid itself misplaces the near-jump between a mixture's parts.
        let allowed = if law.text.contains("normal(20") { 2e-5 } else { 1e-6 };
        assert!(bias.abs() < allowed * case["variance"].as_f64().unwrap().sqrt(), "{}: {bias}", law.text);
    }
}

/// Uniforms of 23 or even 32 bits would stop short of these values, or give only a few distinct ones.
#[test]
fn far_tails_are_not_cut_off() {
    let (law, mut random) = (Law::parse("cauchy").unwrap(), Random::new(3, "test", 0));
    let (mut stream, mut far) = (Stream::new(&law, &mut random), [0.0; 2]);
    // P(X > x) is 1/(πx) this far out.
    let (tail, draws) = (2f64.powi(-25), 8e8);
    let threshold = f32x4::splat((1.0 / (std::f64::consts::PI * tail) / stream.lanes.unit) as f32);
    stream.take((draws / 4.0) as u32, |piece| {
        for z in piece.iter().filter(|z| z.abs().simd_gt(threshold).any()) {
            far = [
                far[0] + f64::from(z.simd_lt(-threshold).to_bitmask().count_ones()),
                far[1] + f64::from(z.simd_gt(threshold).to_bitmask().count_ones()),
            ];
        }
    });
    for (lo, hi) in far.map(|hits| clopper_pearson(hits, draws, 1e-4)) {
        assert!(lo < tail && tail < hi, "{far:?}");
    }
}

#[test]
fn gini_kernel_by_quadrature() {
    for (law, case) in laws("gini") {
        // At n = 2, Var f = ζ₂ and EΣ² = 2ζ₂ − 2ζ₁.
        let moments = setup(&law.text, "u-gini", 2).moments();
        assert_close(moments.mean.unwrap(), case["theta"].as_f64().unwrap(), 1e-8, &law.text);
        assert_close(
            moments.variance.unwrap() - moments.efron_stein.unwrap() / 2.0,
            case["zeta1"].as_f64().unwrap(),
            1e-7,
            &law.text,
        );
    }
    for alpha in [1.01, 1.2, 3.0] {
        let expected = 2.0 * alpha / ((alpha - 1.0) * (2.0 * alpha - 1.0));
        assert_close(
            setup(&format!("pareto({alpha})"), "u-gini", 9).moments().mean.unwrap(),
            expected,
            1e-4,
            "Pareto",
        );
    }
}

#[test]
fn optimal_proxies() {
    for (law, case) in laws("proxies") {
        assert_close(law.optimal_proxy().unwrap(), case["proxy"].as_f64().unwrap(), 1e-7, &law.text);
    }
    for p in [0.3f64, 1e-3, 1e-9] {
        let expected = (1.0 - 2.0 * p) / (2.0 * ((1.0 - p) / p).ln());
        assert_close(
            Law::parse(&format!("bernoulli({p})")).unwrap().optimal_proxy().unwrap(),
            expected,
            1e-8,
            "Bernoulli",
        );
    }
    for (dist, variance) in
        [("uniform", 1.0 / 12.0), ("die(6)", 35.0 / 12.0), ("normal(5,3)", 9.0), ("beta(2,2)", 0.05)]
    {
        assert_close(Law::parse(dist).unwrap().optimal_proxy().unwrap(), variance, 1e-8, dist);
    }
    assert!(
        ["exponential", "poisson", "laplace"]
            .iter()
            .all(|dist| Law::parse(dist).unwrap().optimal_proxy().is_none())
    );
}

#[test]
fn clopper_pearson_limits() {
    for row in rows(&Value::Array(fixture("clopperPearson"))) {
        let (lo, hi) = clopper_pearson(row[0], row[1], 0.05);
        assert_close(lo, row[2], 1e-7, "lower");
        assert_close(hi, row[3], 1e-7, "upper");
    }
    assert_close(clopper_pearson(0.0, 1e10, 0.05).1, -(0.025f64.ln() / 1e10).exp_m1(), 1e-7, "no hits");
}

#[test]
fn lane_functions() {
    for k in 1..100_000 {
        let (u, x) = ((k as f32 / 1e5).powi(3), k as f32 / 1000.0 - 70.0);
        assert_close(f64::from(minus_ln(f32x4::splat(u)).to_array()[0]), -f64::from(u).ln(), 3e-7, "ln");
        assert_close(f64::from(Real::exp(f32x4::splat(x)).to_array()[0]), f64::from(x).exp(), 3e-7, "exp");
    }
}

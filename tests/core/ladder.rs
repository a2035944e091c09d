//! The bounds that know more than M and J: their values, their safety where they come closest, and the usual ones.

use crate::definitions::all_statistics;
use crate::support::*;
use concentration_lab::analysis::{Analysis, JOBS, Question, Summary};
use concentration_lab::bound::{self, Bound, Curve, Estimate, Facts, Ingredient, Outcome};
use concentration_lab::law::{self, Envelope, Law};
use concentration_lab::numeric::special::{gamma_cdf, normal_cdf};
use concentration_lab::numeric::{Level, random::Random};
use concentration_lab::setup::Side::{self, Both, Lower, Upper};
use concentration_lab::work::Work;
use serde_json::Value;

fn facts(dist: &str, stat: &str, n: u32) -> Facts {
    let question = question(dist, stat, n, Upper);
    Work::settle(JOBS, |work| Summary::exact(&question, &question.setup, work)).facts().clone()
}

#[track_caller]
fn curve(facts: &Facts, id: &str, side: Side, delta: f64) -> Curve {
    match Bound::with_id(id).unwrap().outcome(facts, side, delta) {
        Outcome::Holds(curve) => curve,
        _ => panic!("{id} should apply to {} of {}", facts.setup.stat_text, facts.setup.law.text),
    }
}

#[test]
fn radii_are_those_of_the_definitions() {
    let lists: Value = serde_json::from_str(include_str!("../fixtures/radii.json")).unwrap();
    let mut faults = Vec::new();
    for case in ["given", "computed"].into_iter().flat_map(|list| lists[list].as_array().unwrap()) {
        let (text, number) =
            (|key: &str| case[key].as_str().unwrap(), |key: &str| case[key].as_f64().unwrap());
        let (facts, side) = (
            facts(text("dist"), text("stat"), number("n") as u32),
            if text("side") == "upper" { Upper } else { Lower },
        );
        let error = curve(&facts, text("bound"), side, number("delta")).radius / number("radius") - 1.0;
        faults.extend((error.is_nan() || error.abs() > 1e-6).then(|| format!("{case}: {error:e}")));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// With one term, Chernoff's method comes within a small factor of the truth near the ends of its range.
#[test]
fn the_bounds_on_one_term_lie_above_its_tail() {
    let (theta, end) = (2.0 / std::f64::consts::PI.sqrt(), |x: f64| x.max(0.0));
    type Case<'a> = (&'a str, &'a str, u32, Side, f64, &'a dyn Fn(f64) -> f64);
    let cases: [Case; 10] = [
        ("uniform", "u-gini", 2, Upper, 2.0 / 3.0, &|t| end(2.0 / 3.0 - t).powi(2)),
        ("uniform", "u-gini", 2, Lower, 1.0 / 3.0, &|t| 1.0 - (2.0 / 3.0 + t).powi(2)),
        ("uniform", "u-range3", 3, Lower, 0.5, &|t| (0.5 - t).powi(2) * (2.0 + 2.0 * t)),
        ("uniform", "u-max(4)", 4, Lower, 0.8, &|t| (0.8 - t).powi(4)),
        ("uniform", "u-max(4)", 4, Upper, 0.2, &|t| 1.0 - (0.8 + t).powi(4)),
        ("normal", "u-gini", 2, Upper, 15.0, &|t| 2.0 * normal_cdf((theta + t) / 2f64.sqrt()).above),
        ("normal", "u-variance", 2, Lower, 1.0, &|t| gamma_cdf(0.5, 0.5 - 0.5 * t).below),
        ("normal", "u-variance", 2, Upper, 150.0, &|t| gamma_cdf(0.5, 0.5 + 0.5 * t).above),
        ("exponential", "u-gini", 2, Upper, 80.0, &|t| (-1.0 - t).exp()),
        ("pareto(1.5)", "mean", 1, Upper, 1e9, &|t| (3.0 + t).powf(-1.5)),
    ];
    for (dist, stat, n, side, reach, truth) in cases {
        let facts = facts(dist, stat, n);
        for id in &["truncation", "chernoff"][..if stat == "mean" { 1 } else { 2 }] {
            let curve = curve(&facts, id, side, 0.01);
            let shares = (1..400).map(|k| 0.95f64.powi(k)).flat_map(|share| [share, 1.0 - share]);
            for t in shares.map(|share| share * reach) {
                assert!(
                    curve.tail(t).unwrap() >= truth(t) * (1.0 - 1e-6),
                    "{id} for {stat} of {dist} at {t}"
                );
            }
        }
    }
}

#[test]
fn far_out_one_jump_is_the_whole_bound_on_a_heavy_tail() {
    let (n, curve) = (100.0, curve(&facts("pareto(2.5)", "mean", 100), "truncation", Upper, 0.01));
    for t in [30.0, 300.0, 3000.0] {
        let (tail, [jump, rest]) = (curve.tail(t).unwrap(), [0, 1].map(|i| curve.terms[i].1(t)));
        assert_close(jump + rest, tail, 1e-12, "the terms add up");
        // One observation of n(t + μ) is enough.
        let single = n * (n * (t + 5.0 / 3.0)).powf(-2.5);
        assert!(single < tail && tail < 10.0 * single && jump > rest, "{t}: {jump} + {rest} for {single}");
    }
}

#[test]
fn grouped_ranks_lie_just_above_the_full_sum() {
    for (dist, stat, n) in [
        ("normal", "trimmed-mean(0.1)", 300_000),
        ("laplace", "winsorised-mean(0.2)", 40_000),
        ("die", "smooth-trimmed-mean", 200_000),
        ("mixture(2:uniform,1:uniform(5,6))", "smooth-median", 20_000),
        ("uniform", "u-max(7)", 50_000),
    ] {
        let facts = facts(dist, stat, n);
        let (setup, size) = (&facts.setup, f64::from(n));
        let (weights, width) =
            (setup.structure.weights.as_ref().unwrap(), (100f64.ln() / (2.0 * size)).sqrt());
        for (side, sign, start) in [(Upper, 1.0, 0), (Lower, -1.0, 1)] {
            let level =
                |rank: u32| Level::below((f64::from(rank + start) / size + sign * width).clamp(0.0, 1.0));
            let sum: f64 =
                weights.ranks.clone().map(|rank| weights.at(rank) * setup.law.quantile(level(rank))).sum();
            let ratio =
                curve(&facts, "dkw", side, 0.01).radius / (sign * (sum - facts.mean.known().unwrap().value));
            assert!((1.0 - 1e-6..1.02).contains(&ratio), "{stat} of {dist}, {side:?}: {ratio}");
        }
    }
}

#[test]
fn the_envelope_holds_the_quantile() {
    let mut random = Random::new(1, "envelope", 0);
    for dist in
        ["cauchy", "beta(0.05,3)", "triangular(0,0.3,1)", "mixture(1:die,2:uniform(3.5,9),1:normal(40,1))"]
    {
        let law = Law::parse(dist).unwrap();
        let envelope = Envelope::of(&law);
        for level in (0..2000).map(|_| Level::from_logit(16.0 * random.uniform() - 8.0)) {
            let (exact, [lo, hi]) = (law.quantile(level), [-1.0, 1.0].map(|sign| envelope.at(level, sign)));
            let (hair, room) = (1e-9 * (law.spread() + exact.abs()), 1e-4 * (law.spread() + exact.abs()));
            assert!(
                lo - hair <= exact && exact <= hi + hair && hi - lo < room,
                "{dist} at {level:?}: {lo}, {exact}, {hi}"
            );
        }
    }
}

#[test]
fn a_tail_form_is_the_inverse_of_the_radius_at_every_delta() {
    for (dist, stat, id) in [
        ("cauchy", "trimmed-mean(0.3)", "dkw"),
        ("gamma", "median", "dkw"),
        ("lognormal", "u-gini", "truncation"),
    ] {
        let facts = facts(dist, stat, 999);
        for (side, delta) in
            [Upper, Lower].into_iter().flat_map(|side| [0.3, 1e-4, 1e-12].map(|delta| (side, delta)))
        {
            let tail = curve(&facts, id, side, 0.01).tail(curve(&facts, id, side, delta).radius).unwrap();
            assert_close(tail, delta, 1e-4, &format!("{id} for {stat} of {dist}"));
        }
    }
}

#[test]
fn a_bound_that_cannot_reach_delta_has_an_infinite_radius() {
    let coin = curve(&facts("bernoulli", "mean", 100), "berry-esseen", Upper, 0.01);
    assert_eq!(coin.radius, f64::INFINITY);
    assert_close(coin.tail(5.0).unwrap(), 0.04748, 1e-12, "the second term");
    // The band is 0.15 wide, and only a tenth is trimmed.
    let band = curve(&facts("normal", "trimmed-mean(0.1)", 100), "dkw", Both, 0.02);
    assert_eq!(band.radius, f64::INFINITY);
    assert_close(
        band.tail(1e9).unwrap(),
        2.0 * (-200.0 * 0.11f64.powi(2)).exp(),
        0.01,
        "the widest band that serves",
    );
}

#[test]
fn the_subexponential_tail_turns_at_the_variance_over_the_scale() {
    let turn = |dist, side| curve(&facts(dist, "mean", 10), "subexponential", side, 0.01).turn;
    assert_close(turn("gamma(3,2)", Upper).unwrap(), 1.5, 1e-9, "gamma");
    assert_close(turn("poisson(2)", Upper).unwrap(), 6.0, 1e-9, "poisson");
    assert_eq!([turn("gamma(3,2)", Lower), turn("poisson(2)", Lower), turn("normal", Both)], [None; 3]);
}

#[test]
fn an_estimated_mean_enters_with_its_margin() {
    for (stat, id) in [("median", "dkw"), ("median", "markov"), ("u-gini", "kl")] {
        let exact = facts("uniform", stat, 101);
        let mean = exact.mean.known().unwrap().value;
        for (side, miss) in
            [Upper, Lower].into_iter().flat_map(|side| [-0.029, 0.029].map(|miss| (side, miss)))
        {
            let rough =
                Facts { mean: Ingredient::Known(Estimate { value: mean + miss, se: 0.01 }), ..exact.clone() };
            let [exact, rough] = [&exact, &rough].map(|facts| curve(facts, id, side, 0.01));
            assert!(rough.radius > exact.radius && rough.estimated, "{id}, {side:?}");
        }
    }
}

#[test]
fn the_band_holds_on_cauchy_data_wherever_f_has_a_mean() {
    let dkw = Bound::with_id("dkw").unwrap();
    assert!(matches!(dkw.outcome(&facts("cauchy", "median", 1), Upper, 0.01), Outcome::Unmet(_)));
    // The middle of three has a mean and no variance.
    let radius = curve(&facts("cauchy", "median", 3), "dkw", Upper, 0.3).radius;
    let expected = (std::f64::consts::PI * ((-(0.3f64.ln()) / 6.0).sqrt() - 1.0 / 6.0)).tan();
    assert_close(radius, expected, 1e-6, "the median of three");
}

#[test]
fn the_usual_bounds_are_few_and_apply_on_every_side() {
    let ids = |dist: &str, stat: &str, n| {
        bound::shown(&setup(dist, stat, n), None).iter().map(|bound| bound.id).collect::<Vec<_>>()
    };
    for (dist, stat, expected) in [
        ("uniform", "u-gini", &["hoeffding", "bernstein", "bounded-difference", "weak-bernstein"][..]),
        ("uniform", "median", &["bounded-difference", "weak-bernstein", "dkw"]),
        ("cauchy", "median", &["dkw"]),
        ("normal", "mean", &["subgaussian"]),
        ("gamma", "mean", &["chernoff", "subexponential"]),
        ("normal", "u-gini", &["chernoff", "gaussian"]),
        ("pareto(3)", "mean", &["chebyshev", "truncation"]),
        ("pareto(3)", "u-variance", &["truncation"]),
        ("cauchy", "mean", &[]),
    ] {
        assert_eq!([ids(dist, stat, 3), ids(dist, stat, 5000)], [expected; 2], "{stat} of {dist}");
    }
    let takes = |dist: &&str, stat: &&str| {
        let law = Law::parse(dist).unwrap();
        (law.range().is_some() || !stat.starts_with("gibbs") && !stat.starts_with("ridge"))
            // These typed statistics are defined, and their declarations true, on [0, 1].
            && (law.origin == 0.0 && law.support() == (0.0, 1.0) || !stat.contains("sqrt(x)") && !stat.contains("M="))
    };
    for dist in law::ALL.iter().map(|family| family.signature.example) {
        for stat in all_statistics().into_iter().filter(|stat| takes(&dist, stat)) {
            let question = Question { reps: Some(500), ..question(dist, stat, 30, Both) };
            let (usual, analysis) = (
                bound::shown(&question.setup, None),
                Work::settle(JOBS, |work| Analysis::new(&question, Some(&[0.1]), work)),
            );
            assert!(usual.len() <= bound::MOST_USUAL, "{stat} of {dist}");
            for bound in usual.iter().filter(|bound| {
                bound.id != "chebyshev" || !matches!(analysis.facts.actual_variance, Ingredient::Unresolved)
            }) {
                assert!(
                    matches!(analysis.bound(bound), Outcome::Holds(_)),
                    "{} for {stat} of {dist}",
                    bound.id
                );
            }
        }
    }
}

#[test]
fn the_band_as_drawn_keeps_to_its_tail_and_never_cuts_the_corner_of_a_jump() {
    for (dist, stat, highest) in [("normal", "trimmed-mean(0.2)", 1.01), ("die", "winsorised-mean", 2.2)] {
        let curve = curve(&facts(dist, stat, 1000), "dkw", Both, 0.01);
        for t in (30..200).map(|k| 0.01 * f64::from(k) * curve.radius) {
            let ratio = curve.drawn_tail(t).unwrap() / curve.tail(t).unwrap();
            assert!((0.9..highest).contains(&ratio), "{stat} of {dist} at {t}: {ratio}");
        }
    }
}

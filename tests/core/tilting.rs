//! Importance sampling against exact tails. `npm test` takes a slice; `npm run sweep` takes 400 scenarios.

use crate::support::*;
use concentration_lab::analysis::{Method, Question};
use concentration_lab::numeric::random::Random;
use concentration_lab::setup::Side;

/// Pairs with an exact tail. Lower tails of spreads, where the sample may huddle anywhere, come often.
const KNOWN: &[(&str, &str)] = &[
    ("uniform", "mean"),
    ("normal", "u-variance"),
    ("uniform", "u-gini"),
    ("bernoulli(0.4)", "u-variance"),
    ("exponential", "mean"),
    ("uniform", "median"),
    ("die(6)", "mean"),
    ("uniform", "trimmed-mean(0.2)"),
    ("normal", "v-variance"),
    ("poisson(2)", "mean"),
    ("uniform", "u-wilcoxon"),
    ("bernoulli(0.3)", "gibbs-kl(3)"),
    ("uniform", "smooth-quantile(0.8,0.15)"),
    ("uniform", "u-range3"),
    ("bernoulli(0.5)", "v-gini"),
    ("gamma(0.5,1)", "mean"),
    ("normal", "worst-of(100)"),
    ("bernoulli(0.2)", "gibbs-risk(6)"),
    ("uniform", "winsorised-mean(0.15)"),
    ("normal", "mean"),
];

fn honest_limits(part: u32) {
    let (mut points, mut covered, mut worst) = (0, 0, 1f64);
    for index in (part..if is_full_sweep() { 400 } else { 20 }).step_by(2) {
        let ((dist, stat), mut random) =
            (KNOWN[index as usize % KNOWN.len()], Random::new(index, "tilting", 0));
        let n = (4.0 * 75f64.powf(random.uniform())) as u32;
        let question = Question {
            tilt: true,
            seed: index,
            ..question(dist, stat, n, SIDES[(index as usize + index as usize / KNOWN.len()) % 3])
        };
        for row in analyse(&question, None).report().tail {
            let (Some(exact), Some(tilted)) =
                (row.exact, row.empirical.filter(|at| at.method == Method::Tilted))
            else {
                continue;
            };
            let factor = (tilted.p / exact).max(exact / tilted.p);
            assert!(
                factor < 2.0,
                "{dist} {stat} n={n} {:?} at {}: {tilted:?} for {exact}",
                question.side,
                row.t
            );
            (points, covered, worst) = (
                points + 1,
                covered + usize::from(tilted.lo <= exact && exact <= tilted.hi),
                worst.max(factor),
            );
        }
    }
    println!("{covered} of {points} tilted limits cover the truth; the worst factor is {worst:.3}");
    assert!(points > 200 && covered as f64 >= 0.9 * points as f64);
}

#[test]
fn tilted_limits_are_honest_in_even_scenarios() {
    honest_limits(0);
}

#[test]
fn tilted_limits_are_honest_in_odd_scenarios() {
    honest_limits(1);
}

#[test]
fn it_reaches_one_in_a_trillion() {
    let cases = [
        ("laplace", "mean", Side::Both),
        ("beta(2,5)", "trimmed-mean(0.2)", Side::Lower),
        ("beta(2,5)", "median", Side::Upper),
        ("triangular", "u-gini", Side::Upper),
        ("beta(2,5)", "u-variance", Side::Upper),
        ("uniform", "gibbs-free-energy(5)", Side::Both),
        ("beta(2,2)", "gibbs-free-energy(1,loss=threshold)", Side::Upper),
    ];
    for (dist, stat, side) in cases {
        let analysis =
            analyse(&Question { tilt: true, delta: 1e-12, ..question(dist, stat, 100, side) }, None);
        assert!(
            analysis.simulated_radius.is_some_and(|radius| radius.hi < 1.02 * radius.lo),
            "{dist} {stat}: {:?}",
            analysis.notes
        );
    }
}

#[test]
fn a_heavy_tail_stops_the_curve_and_says_why() {
    for (dist, stat) in
        [("pareto(3)", "mean"), ("lognormal", "u-gini"), ("exponential", "u-variance"), ("cauchy", "mean")]
    {
        let analysis = analyse(&Question { tilt: true, ..question(dist, stat, 50, Side::Upper) }, None);
        assert!(analysis.simulated_curve().iter().all(|(_, at)| at.method == Method::Plain), "{dist} {stat}");
        assert!(analysis.notes.iter().any(|note| note.contains("heavy")), "{dist} {stat}");
    }
}

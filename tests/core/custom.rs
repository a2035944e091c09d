//! A statistic that the reader types: its words, its moments, its tails and its declared constants.

use crate::support::*;
use concentration_lab::analysis::{Analysis, JOBS, Question, slow_remarks};
use concentration_lab::bound::{Bound, Outcome};
use concentration_lab::law::Law;
use concentration_lab::numeric::Level;
use concentration_lab::numeric::random::Random;
use concentration_lab::numeric::special::{gamma_cdf, normal_cdf};
use concentration_lab::sample::Process;
use concentration_lab::setup::{Setup, Side};
use concentration_lab::stat::{Choice, NoSensitivity, evaluate};
use concentration_lab::work::Work;

fn remarks(dist: &str, stat: &str, n: u32) -> String {
    let remarks = Work::settle(JOBS, |work| slow_remarks(&setup(dist, stat, n), work)).unwrap();
    remarks.into_iter().map(|remark| remark.text).collect::<Vec<_>>().join(" ")
}

#[test]
fn it_has_one_spelling() {
    let spelt = |text| Choice::parse(text).unwrap().text;
    assert_eq!(
        spelt("Custom( Mean[|X − 1|], j = sqrt(r)/N, M = R/n )"),
        "custom(mean(abs(x-1)),M=R/n,J=sqrt(R)/n)"
    );
    assert_eq!(spelt("custom(mean(x==1), 1/n)"), "custom(mean(x==1),M=1/n)");
    let declared = Choice::parse("custom(max(x),M=R,J=n)").unwrap();
    assert_eq!(declared.edited("M", " ").unwrap(), "custom(max(x),J=n)");
    assert_eq!(declared.edited("f", "max(x) - x").unwrap_err().place(), Some(9..10));
}

#[test]
fn what_is_no_statistic_is_refused() {
    let many: Vec<String> = (1..=13).map(|power| format!("sum(x^{power})")).collect();
    for (dist, formula, cause) in [
        ("uniform", "x", "must stand inside sum()"),
        ("uniform", "max(x,1)", "must stand inside sum()"),
        ("uniform", "n/2", "must read the sample"),
        ("uniform", "M=1", "needs a formula"),
        ("uniform", "meen(x)", "did you mean mean?"),
        ("uniform", "quantile(50)", "a level from 0 to 1"),
        ("uniform", "quantile(x)", "a level from 0 to 1"),
        ("uniform", "sum(x,x)", "sum takes 1 argument"),
        ("uniform", "max(x),M=x", "\"x\" is unknown"),
        ("uniform", &many.join("+"), "at most 12 different"),
        ("normal", "mean(sqrt(x))", "undefined or infinite at x = -2.66"),
        ("bernoulli", "mean(ln(x))", "undefined or infinite at x = 0"),
    ] {
        let stat = format!("custom({formula})");
        let made = Setup::new(Law::parse(dist).unwrap(), &stat, 10, Process::Independent, Side::Upper);
        let error = made.err().expect(formula).to_string();
        assert!(error.contains(cause), "{formula}: {error}");
    }
    let rows = |xs: [f64; 3]| xs.map(|x| vec![x]);
    assert_eq!(evaluate("custom(sum(x^2)/max(x))", &rows([3.0, -4.0, 5.0])), Ok(10.0));
    assert!(evaluate("custom(1/sum(x))", &rows([0.1, 0.2, -0.3])).is_err());
}

/// The true orders follow from P(|f| > t), worked out by hand.
#[test]
fn no_moment_is_claimed_that_f_lacks() {
    const ALL: f64 = f64::INFINITY;
    for (dist, formula, claimed, truth) in [
        ("pareto(3)", "mean(x^2)", 1.5, 1.5),
        ("pareto(3)", "max(x)", 3.0, 3.0),
        ("pareto(3)", "min(x)", 30.0, 30.0),
        ("pareto(3)", "sqrt(sum(x^2))", 3.0, 3.0),
        ("pareto(3)", "mean(x)*max(x)", 1.5, 1.5),
        ("pareto(3)", "mean(exp(x/100))", 0.0, 0.0),
        ("cauchy", "quantile(0.5)", 5.0, 5.0),
        ("cauchy", "mean(tanh(x))+mean(ln(1+x^2))", ALL, ALL),
        ("uniform", "mean(1/x)", 1.0, 1.0),
        ("uniform", "mean(1/sqrt(1-x))", 2.0, 2.0),
        ("uniform", "1/mean(x)", 10.0, 10.0),
        ("uniform", "max(x)/min(x)", 1.0, 1.0),
        ("uniform", "mean(ln(x))", ALL, ALL),
        ("beta(3,2)", "1/min(x)", 3.0, 3.0),
        ("normal(5,1)", "1/mean(x)", 0.0, 1.0),
        ("normal", "mean(x)/sqrt(mean(x^2))", 10.0, ALL),
        ("normal", "mean(exp(x))", ALL, ALL),
        ("normal", "mean(exp(x^2))", 0.0, 0.5),
        ("exponential", "mean(exp(x/2))", 2.0, 2.0),
        ("exponential", "exp(mean(x))", 10.0, 10.0),
        ("lognormal", "exp(mean(x))", 0.0, 0.0),
        ("die", "1/(max(x)-min(x))", ALL, ALL),
    ] {
        let order = setup(dist, &format!("custom({formula})"), 10).moment_order();
        assert!(
            claimed <= truth && (order == claimed || (order - claimed).abs() < 1e-9),
            "{formula}: {order}"
        );
    }
    let sticky = Setup::new(
        Law::parse("uniform").unwrap(),
        "custom(1/mean(x))",
        10,
        Process::Sticky(0.5),
        Side::Upper,
    );
    assert_eq!(sticky.unwrap().moment_order(), 1.0);
}

#[test]
fn its_values_keep_to_its_range() {
    let formulas = [
        "max(x)/mean(x)",
        "1/(mean(x)-0.5)",
        "ln(max(x))",
        "mean(x^3)-min(x)^2",
        "mean(abs(x))^-0.5",
        "2^mean(x)",
        "sqrt(mean(x))",
        "floor(sum(x))",
        "max(min(x),-1)*tanh(sum(x))",
        "mean(abs(x)^x)",
        "mean((x-mean(x))^4)",
    ];
    for dist in ["uniform(-1,2)", "exponential", "bernoulli(0.3)", "discrete(-2:1,0:1,0.1:1)", "cauchy"] {
        for formula in formulas {
            let (setup, mut values) = (setup(dist, &format!("custom({formula})"), 3), [0.0; 2000]);
            setup.replicator().fill(&mut Random::new(1, formula, 0), &mut values);
            let (lo, hi) = setup.structure.range;
            assert!(
                values.iter().all(|f| f.is_finite() && (lo - 1e-9..=hi + 1e-9).contains(f)),
                "{formula} of {dist}"
            );
        }
    }
}

#[test]
fn an_f_with_no_known_mean_gets_no_bound() {
    let analysis = analyse(&question("normal", "custom(1/mean(x),M=1)", 4, Side::Upper), None);
    assert!(analysis.mean.is_none() && analysis.notes.iter().any(|note| note.contains("simulated median")));
    assert!(concentration_lab::bound::ALL.iter().all(|bound| analysis.bound(bound).curve().is_none()));
}

#[test]
fn a_ratio_of_zeros_counts_as_0_and_says_so() {
    let stat = "custom(sum(x^2)/sum(x))";
    let none = 0.95f64.powi(20);
    assert_close(setup("bernoulli(0.05)", stat, 20).moments().mean.unwrap(), 1.0 - none, 1e-12, "E f");
    let said = remarks("bernoulli(0.05)", stat, 20);
    let failed: f64 = said.split(' ').nth(1).unwrap().parse().unwrap();
    assert!(
        said.contains("of 2,000 trial samples the formula fails") && (failed / 2000.0 - none).abs() < 0.04,
        "{said}"
    );
    assert!(remarks("uniform", "custom(exp(sum(x)))", 1000).contains("the formula fails"));
    assert_eq!(remarks("uniform", "custom(mean(x)/(1+max(x)))", 20), "");
    // The variance of equal values is 0, not the 10⁻¹⁷ that rounding leaves.
    let mean = setup("discrete(0.1:1,0.7:1)", "custom(1/(mean(x^2)-mean(x)^2))", 3).moments().mean;
    assert_close(mean.unwrap(), 0.75 / 0.08, 1e-12, "the reciprocal of a variance");
}

#[test]
fn the_reader_is_told_of_rounding() {
    let variance = "custom(mean(x^2)-mean(x)^2)";
    assert!(remarks("normal(1e6,0.1)", variance, 100).contains("Rounding swamps"));
    assert_eq!(remarks("normal(1000,1)", variance, 100), "");
}

/// The simulated tail at each t against the `truth` of P(f > x), or on the lower side P(f < x).
fn assert_tail(dist: &str, formula: &str, n: u32, side: Side, t: &[f64], truth: impl Fn(f64) -> f64) {
    let question = Question { tilt: true, ..question(dist, &format!("custom({formula})"), n, side) };
    let analysis = analyse(&question, Some(t));
    for point in analysis.report().tail {
        let (found, p) = (
            point.empirical.expect(formula),
            truth(analysis.centre.unwrap().value + side.deviation(point.t)),
        );
        assert!(
            found.lo < 1.1 * p && p < 1.1 * found.hi && found.hi < 4.0 * found.lo,
            "{formula} at {}: {found:?} for {p}",
            point.t
        );
    }
}

#[test]
fn tails_are_right_far_past_the_plain_runs() {
    let chi = |x: f64| gamma_cdf(15.0, x * x / 2.0);
    assert_tail("normal", "sqrt(sum(x^2))", 30, Side::Upper, &[1.0, 3.0, 4.5], |x| chi(x).above);
    assert_tail("normal", "sqrt(sum(x^2))", 30, Side::Lower, &[1.0, 3.0], |x| chi(x).below);
    let any = |one: f64| -(50.0 * (-one).ln_1p()).exp_m1();
    assert_tail("normal", "max(abs(x))", 50, Side::Upper, &[0.5, 2.0, 3.5], |x| {
        any(2.0 * normal_cdf(x).mirrored().below)
    });
    let range = |x: f64| x.powi(19) * (20.0 - 19.0 * x);
    assert_tail("uniform", "max(x)-min(x)", 20, Side::Lower, &[0.1, 0.3], range);
    assert_tail("exponential", "1/mean(x)", 40, Side::Upper, &[0.3, 1.5], |x| {
        gamma_cdf(40.0, 40.0 / x).below
    });
}

#[test]
fn one_order_statistic_is_exact() {
    // The largest of n exponentials has the mean 1 + ½ + … + 1/n.
    let (mean, t) = ((1..=1000).map(|k| 1.0 / f64::from(k)).sum::<f64>(), 20.0);
    let report = analyse(&question("exponential", "custom(max(x))", 1000, Side::Upper), Some(&[t])).report();
    assert_close(report.tail[0].exact.unwrap(), 1000.0 * (-mean - t).exp(), 1e-7, "the tail");
    let shifted = analyse(&question("uniform(5,7)", "custom(min(x))", 9, Side::Lower), None);
    assert_close(shifted.mean.unwrap().value, 5.2, 1e-12, "the least of nine");
    assert_close(
        shifted.exact_radius.unwrap(),
        0.2 - 2.0 * (1.0 - 0.99f64.powf(1.0 / 9.0)),
        1e-9,
        "its radius",
    );
    assert_close(shifted.simulated_radius.unwrap().value, shifted.exact_radius.unwrap(), 0.01, "simulated");
}

#[test]
fn values_near_a_pole_are_drawn_in_double_precision() {
    for (dist, formula, n) in [
        ("uniform", "mean(ln(x))", 10),
        ("gamma(0.01)", "mean(x^0.01)", 10),
        ("uniform", "min(x)+mean(x)/n", 500_000),
    ] {
        assert!(setup(dist, &format!("custom({formula})"), n).replicator().is_double(), "{formula}");
    }
    let (law, mut values) = (setup("gamma(0.01)", "custom(min(x)^0.01)", 10), [0.0; 1000]);
    law.replicator().fill(&mut Random::new(1, "test", 0), &mut values);
    let median = law.law.quantile(Level::above(0.5f64.powf(0.1))).powf(0.01);
    assert!((450..550).contains(&values.iter().filter(|&&value| value < median).count()));
}

#[test]
fn true_declarations_stand_and_false_ones_fall() {
    for (dist, formula, n, stands) in [
        ("uniform(1,3)", "mean(x),M=R/n,J=0", 1_000_000, [true, true]),
        ("uniform(1,3)", "mean(x),M=0.999*R/n", 100, [false, false]),
        ("uniform(1e6,1000001)", "mean(x),M=R/n,J=0", 1000, [true, true]),
        ("uniform", "mean(x^2)-mean(x)^2,M=R^2/n,J=2*R^2/n", 50, [true, true]),
        ("uniform", "mean(x^2)-mean(x)^2,M=R^2/n,J=R^2/n", 50, [true, false]),
        ("uniform", "max(x),M=R/n", 1000, [false, false]),
        ("beta(2,5)", "max(x),M=R,J=n*R", 1000, [true, true]),
        ("uniform", "quantile(0.3),M=R/2", 100_001, [false, false]),
        ("uniform", "mean(abs(x-0.37)<0.005),M=0.5/n", 100, [false, false]),
        ("uniform", "sum(x^2)/sum(x),M=10/n", 1000, [false, false]),
        ("rademacher", "mean(x^2),M=0,J=0", 10, [true, true]),
        ("normal", "mean(x),M=1000/n", 100, [false, false]),
        ("normal", "mean(exp(x)/(1+exp(x))),M=1/n,J=0", 100, [true, true]),
        ("poisson(2)", "mean(x==floor(x)),M=0", 10, [true, false]),
        ("uniform", "mean(x),M=-1", 10, [false, false]),
    ] {
        let setup = setup(dist, &format!("custom({formula})"), n);
        let has_m = setup.sensitivity().is_ok();
        assert_eq!([has_m, has_m && setup.lacks_j().is_none()], stands, "{formula} of {dist}");
    }
    assert_eq!(
        setup("normal", "custom(mean(x),M=R/n)", 9).sensitivity().err(),
        Some(NoSensitivity::Infinite)
    );
    let said = remarks("uniform(2,5)", "custom(max(x),M=R/n)", 100);
    assert_eq!(said, "M = 0.03 is refuted: with 99 at 2, moving one observation from 2 to 5 changes f by 3.");
}

#[test]
fn a_bound_waits_for_its_declaration() {
    let outcomes = |declared: &str| {
        let analysis =
            analyse(&question("uniform", &format!("custom(mean(x){declared})"), 50, Side::Upper), None);
        let said = |analysis: &Analysis, id| match analysis.bound(Bound::with_id(id).unwrap()) {
            Outcome::Holds(curve) => Ok(curve.radius),
            Outcome::Unmet(reason) => Err(reason),
            _ => panic!("{id}"),
        };
        (said(&analysis, "bounded-difference"), said(&analysis, "weak-bernstein"), analysis.j)
    };
    let undeclared = |constant: &str| Err(format!("needs {constant}; it has not been declared"));
    assert_eq!(outcomes(""), (undeclared("M"), undeclared("M"), None));
    let (by_m, by_j, j) = outcomes(",M=R/n");
    assert_close(by_m.unwrap(), (100f64.ln() / 100.0).sqrt(), 1e-12, "Hoeffding's radius");
    assert_eq!((by_j, j), (undeclared("J"), None));
    assert!(outcomes(",M=R/n,J=0").1.is_ok());
    let refuted = Err(String::from("needs M; a sample refutes the one declared"));
    assert_eq!(outcomes(",M=R/n^2,J=0"), (refuted.clone(), refuted, None));
}

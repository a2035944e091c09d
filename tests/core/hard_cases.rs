//! Scenarios in which the runs mislead, with values from binomial sums, enumeration and closed forms.

use crate::support::*;
use concentration_lab::analysis::{Estimate, Question};
use concentration_lab::bound::Bound;
use concentration_lab::law::Law;
use concentration_lab::sample::Process;
use concentration_lab::setup::{Setup, Side};
use concentration_lab::work::Work;
use concentration_lab::{stat, view};
use serde_json::Value;

fn check(case: &Value) {
    let (link, right) = (case["scenario"].as_str().unwrap(), case["right"].as_f64().unwrap());
    let (scenario, quantity) =
        (view::default_scenario().open(link).unwrap(), case["quantity"].as_str().unwrap());
    if link.contains("view=") {
        let page = Work::settle(&view::runners(), |work| view::page(&scenario, work));
        let found = page.numbers.iter().find(|number| number.0 == quantity).unwrap().1;
        return assert_close(found, right, if quantity == "distance" { 0.01 } else { 1e-4 }, link);
    }
    let t = case["t"].as_f64().map(|t| vec![t]);
    let analysis = analyse(&scenario.question(), t.as_deref());
    let exactly = |found: Option<Estimate>| {
        assert_eq!(found.unwrap().se, 0.0, "{link}");
        assert_close(found.unwrap().value, right, 1e-4, link);
    };
    match quantity {
        "mean" => exactly(analysis.mean),
        "variance" => exactly(analysis.variance),
        "efronStein" => exactly(analysis.efron_stein),
        "chebyshev radius" => assert_close(
            analysis.bound(Bound::with_id("chebyshev").unwrap()).curve().unwrap().radius,
            right,
            1e-6,
            link,
        ),
        "radius" => assert_close(analysis.simulated_radius.unwrap().value, right, 0.02, link),
        _ => {
            let at = analysis.report().tail[0].empirical.unwrap();
            // Some of the values are lower bounds on the tail, and others have only three digits.
            assert!(at.lo < 1.2 * right && at.hi > 0.98 * right && at.hi < 1.4 * right, "{link}: {at:?}");
        }
    }
}

fn cases(part: usize) {
    let all: Vec<Value> = serde_json::from_str(include_str!("../fixtures/hard-cases.json")).unwrap();
    all.iter().skip(part).step_by(2).for_each(check);
}

#[test]
fn even_cases() {
    cases(0);
}

#[test]
fn odd_cases() {
    cases(1);
}

#[test]
fn the_share_trimmed_is_the_one_typed() {
    let sample: Vec<Vec<f64>> = (0..100).map(|i| vec![f64::from(i >= 71)]).collect();
    assert_eq!(stat::evaluate("trimmed-mean(0.29)", &sample).unwrap(), 0.0);
    assert_eq!(stat::evaluate("winsorised-mean(0.29)", &sample).unwrap(), 0.0);
}

/// The k-th smallest of n Pareto draws has the mean Π (n − i)/(n − i − 1/α) over i < k.
#[test]
fn order_statistics_whose_mean_barely_exists() {
    for (alpha, stat, n, ranks) in [
        (1.01, "smooth-quantile(1,0.01)", 20, 20..=20),
        (0.51, "median", 3, 2..=2),
        (0.35, "trimmed-mean(0.2)", 10, 3..=8),
        (1.05, "trimmed-mean(0.01)", 300, 4..=297),
    ] {
        let of_rank =
            |k: u32| (0..k).map(|i| f64::from(n - i) / (f64::from(n - i) - 1.0 / alpha)).product::<f64>();
        let right = ranks.clone().map(of_rank).sum::<f64>() / ranks.count() as f64;
        let question =
            Question { reps: Some(100), ..question(&format!("pareto({alpha})"), stat, n, Side::Upper) };
        assert_close(analyse(&question, None).mean.unwrap().value, right, 1e-7, stat);
    }
}

/// With repeats, all three observations are one draw with chance r², and then that is the median.
#[test]
fn repeats_take_a_median_s_moments_away() {
    let sticky = |dist: &str| {
        let setup =
            Setup::new(Law::parse(dist).unwrap(), "median", 3, Process::Sticky(0.3), Side::Upper).unwrap();
        analyse(&Question { setup, ..question("uniform", "mean", 3, Side::Upper) }, None)
    };
    assert!(sticky("cauchy").mean.is_none() && sticky("pareto(1.9)").variance.is_none());
    // The median is a single draw unless all three are fresh.
    for alpha in [1.05, 1.3, 1.9] {
        let (single, middle) = (alpha / (alpha - 1.0), 6.0 / ((3.0 - 1.0 / alpha) * (2.0 - 1.0 / alpha)));
        let (found, right) =
            (sticky(&format!("pareto({alpha})")).mean.unwrap(), 0.51 * single + 0.49 * middle);
        assert!(
            (found.value - right).abs() < 2.0 * found.se && found.se < 3.0 * right,
            "{found:?} for {right}"
        );
    }
}

/// The median of an odd number passes x when a majority does; in heavy tails only all of those together move it.
#[test]
fn tilting_follows_a_median_into_a_heavy_tail_and_over_a_gap() {
    for (dist, n) in [("cauchy", 7), ("pareto(1.5)", 5), ("mixture(9:normal(0,1),1:normal(30,1))", 41)] {
        let report =
            analyse(&Question { tilt: true, ..question(dist, "median", n, Side::Upper) }, None).report();
        let pairs =
            report.tail.iter().filter_map(|row| Some((row.exact?, row.empirical.filter(|at| at.p > 0.0)?)));
        let deep: Vec<_> = pairs.filter(|(exact, _)| *exact < 1e-6).collect();
        assert!(deep.iter().any(|(exact, _)| *exact < 1e-9), "{dist}");
        assert!(
            deep.iter().all(|(exact, at)| at.lo < 1.2 * exact && *exact < 1.2 * at.hi),
            "{dist}: {deep:?}"
        );
    }
}

#[test]
fn the_plateau_is_named() {
    let dist = "mixture(9999:uniform,1:uniform(100,101))";
    let analysis =
        analyse(&Question { tilt: true, ..question(dist, "trimmed-mean(0.02)", 100, Side::Upper) }, None);
    assert!(
        analysis.notes.iter().any(|note| note.contains("the chance of 3 outliers")),
        "{:?}",
        analysis.notes
    );
}

#[test]
fn a_variance_that_no_run_shows_is_withheld_with_its_bound() {
    let dist = "mixture(99:uniform,1:uniform(1e6,1000001))";
    let analysis = analyse(&question(dist, "trimmed-mean(0.1)", 100, Side::Upper), None);
    assert!(analysis.variance.is_none() && analysis.efron_stein.is_none());
    assert!(analysis.bound(Bound::with_id("chebyshev").unwrap()).curve().is_none());
    assert!(analysis.notes.iter().any(|note| note.contains("withheld")));
}

#[test]
fn a_formula_too_deep_for_the_stack_is_refused() {
    for formula in
        ["-".repeat(260) + "x", "x^".repeat(200) + "y", "x**".repeat(150) + "y", "2^-".repeat(150) + "y"]
    {
        let error = stat::evaluate(&format!("u-kernel({formula},0,1)"), &[vec![0.1], vec![0.2]]).unwrap_err();
        assert!(error.to_string().contains("48 signs and powers"), "{error}");
    }
}

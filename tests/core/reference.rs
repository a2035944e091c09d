//! Cases computed by independent programs: binomial sums, convolutions, mpmath and long NumPy runs.

use crate::support::*;
use concentration_lab::analysis::Question;
use concentration_lab::bound::{Bound, Outcome};
use concentration_lab::setup::Side;
use concentration_lab::stat;
use serde_json::Value;

fn cases(kind: &str) -> Vec<Value> {
    let all: Value = serde_json::from_str(include_str!("../fixtures/cases.json")).unwrap();
    all[kind].as_array().unwrap().clone()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn statistics_of_given_samples() {
    for case in cases("evaluate") {
        let row = |row: &Value| {
            row.as_array().map_or_else(|| vec![number(row)], |row| row.iter().map(number).collect())
        };
        let rows: Vec<Vec<f64>> = case["sample"].as_array().unwrap().iter().map(row).collect();
        let stat = case["stat"].as_str().unwrap();
        assert_close(stat::evaluate(stat, &rows).unwrap(), number(&case["value"]), 1e-10, stat);
    }
}

fn check(case: &Value) {
    let (scenario, name) = (&case["scenario"], case["scenario"].to_string());
    let text = |key: &str| scenario[key].as_str().unwrap();
    let side = [Side::Upper, Side::Lower, Side::Both]
        [["upper", "lower", "both"].iter().position(|&side| side == text("side")).unwrap()];
    let base = question(text("dist"), text("stat"), number(&scenario["n"]) as u32, side);
    // The cases have the constants of the talk.
    let base = Question { setup: base.setup.with_constants(stat::Derivation::ChainRule), ..base };
    let reps = if text("stat") == "worst-of(1000)" { 10_000 } else { 200_000 };
    let question = Question { delta: number(&scenario["delta"]), reps: Some(reps), tilt: true, ..base };
    let points = case["tail"].as_array().unwrap();
    let analysis =
        analyse(&question, Some(&points.iter().map(|point| number(&point["t"])).collect::<Vec<_>>()));
    let report = analysis.report();

    let value = |estimate: Option<concentration_lab::analysis::Estimate>| {
        estimate.filter(|e| e.se == 0.0).map(|e| e.value)
    };
    let moments = [
        ("mean", value(report.mean)),
        ("variance", value(report.variance)),
        ("efronStein", value(report.efron_stein)),
    ];
    for (key, actual) in moments.into_iter().chain([("M", report.m), ("J", report.j)]) {
        if let Some(expected) = case[key].as_f64() {
            assert!(
                actual.is_some_and(|actual| (actual - expected).abs() <= 1e-9 * expected.abs() + 1e-15),
                "{name} {key}: {actual:?}"
            );
        }
    }
    let outcome = |id: &str| analysis.bound(Bound::with_id(id).unwrap());
    for (id, radius) in case["radius"].as_object().unwrap() {
        let Outcome::Holds(curve) = outcome(id) else { panic!("{name}: {id} should apply") };
        assert_close(curve.radius, number(radius), 1e-7, &format!("{name} {id}"));
    }
    for id in case["notApplicable"].as_array().unwrap() {
        assert!(matches!(outcome(id.as_str().unwrap()), Outcome::Unmet(_)), "{name}: {id} should not apply");
    }

    let must_be_exact = case["source"].as_str().unwrap().starts_with("exact") && case["deep"].is_null();
    for (point, row) in points.iter().zip(&report.tail) {
        let (p, se, what) = (number(&point["p"]), number(&point["se"]), format!("{name} at {}", row.t));
        assert!(row.exact.is_some() || !must_be_exact, "{what} should be exact");
        if let Some(exact) = row.exact {
            assert_close(exact, p, 1e-6 + 4.0 * se / p, &what);
        }
        // Twice the distance to the 95% limits is about four standard errors.
        let simulated = row.empirical.unwrap();
        let (lo, hi) = (2.0 * simulated.lo - simulated.p, 2.0 * simulated.hi - simulated.p);
        assert!(lo - 4.0 * se <= p && p <= hi + 4.0 * se, "{what}: {simulated:?} for {p}");
        if !case["deep"].is_null() {
            assert_close(simulated.p, p, 0.25, &what);
        }
    }
}

#[test]
fn analyses_of_even_cases() {
    cases("analyse").iter().step_by(2).for_each(check);
}

#[test]
fn analyses_of_odd_cases() {
    cases("analyse").iter().skip(1).step_by(2).for_each(check);
}

//! No bound lies below the truth. `npm test` takes a slice; `npm run sweep` takes every case.

use crate::definitions::all_statistics;
use crate::support::*;
use concentration_lab::analysis::{Analysis, Method, Question};
use concentration_lab::bound::{self, Outcome};
use concentration_lab::law::{self, Law};
use concentration_lab::numeric::{random::Random, special::clopper_pearson};
use concentration_lab::sample::Process;
use concentration_lab::setup::Setup;
use std::panic::{AssertUnwindSafe, catch_unwind};

const EDGES: &[&str] = &[
    "bernoulli(0)",
    "bernoulli(1e-6)",
    "bernoulli(0.999)",
    "die(1)",
    "die(3000)",
    "binomial(1000,0.001)",
    "poisson(0.001)",
    "poisson(1e4)",
    "uniform(1e9,1000000001)",
    "beta(0.01,0.01)",
    "beta(0.001,5)",
    "beta(1e6,1e6)",
    "beta(1,1000)",
    "triangular(0,0,1)",
    "truncated-normal(0,1,8,9)",
    "truncated-normal(0,1,-50,50)",
    "normal(1e6,0.001)",
    "lognormal(0,4)",
    "gamma(0.01,1)",
    "gamma(1e6,1)",
    "student-t(0.5)",
    "student-t(2.1)",
    "pareto(0.5)",
    "pareto(1.1)",
    "discrete(0:1,0.1:1,3.14159265358979:1e-4)",
    "mixture(99:normal(0,1),1:normal(100,0.01))",
    "mixture(1:bernoulli,1:uniform)",
];

/// Returns how many comparisons it made.
fn check(analysis: &Analysis, name: &str) -> usize {
    let report = analysis.report();
    let moments = [report.mean, report.variance, report.efron_stein]
        .into_iter()
        .flatten()
        .flat_map(|estimate| [estimate.value, estimate.se]);
    assert!(
        moments
            .chain(analysis.exact_radius)
            .chain(analysis.simulated_radius.map(|radius| radius.value))
            .all(f64::is_finite),
        "{name}"
    );
    assert!(analysis.histogram(40).iter().all(|bar| bar.0.is_finite() && bar.2 >= 0.0), "{name}");
    // One false alarm in about 10⁹ comparisons; the band's own lower limit carries the error of the centre.
    let floor = |row: &concentration_lab::analysis::TailPoint| {
        let simulated = row.empirical.map_or(0.0, |at| match at.method {
            Method::Plain => clopper_pearson(at.lo * report.reps, report.reps, 1e-5).0,
            Method::Tilted | Method::Approximate => at.lo / 1.3,
        });
        assert!(row.t.is_finite() && (0.0..=1.0).contains(&simulated), "{name}: {:?}", row.empirical);
        // Within a rounding of the end, a law that piles up there has a tail that doubles cannot resolve.
        let at_the_end = row.t > analysis.reach * (1.0 - 1e-15);
        assert!(
            row.exact.is_none_or(|exact| exact <= 1.0 && (exact >= simulated || at_the_end)),
            "{name} at {}: {:?} but {:?}",
            row.t,
            row.exact,
            row.empirical
        );
        // Exact moments leave out counts rarer than 10⁻⁵⁰.
        row.exact.filter(|&exact| exact > 1e-40).unwrap_or(simulated)
    };
    let (truths, mut comparisons): (Vec<f64>, _) = (report.tail.iter().map(floor).collect(), 0);
    for bound in bound::ALL.iter().filter(|bound| !bound.is_approximation()) {
        let Outcome::Holds(curve) = analysis.bound(bound) else { continue };
        assert!(curve.radius >= 0.0, "{name} {}", bound.id);
        for (row, truth) in report.tail.iter().zip(&truths) {
            let Some(tail) = curve.tail(row.t) else { break };
            assert!(
                tail >= truth * (1.0 - 1e-6),
                "{name} {} at {}: {tail:e} under {truth:e}",
                bound.id,
                row.t
            );
            comparisons += 1;
        }
    }
    comparisons
}

fn sweep(part: usize) {
    let dists = law::ALL.iter().map(|family| family.signature.example).chain(EDGES.iter().copied());
    let (mut random, mut scenarios, mut comparisons) = (Random::new(part as u32, "sweep", 0), 0, 0);
    let mut failed = Vec::new();
    for law in dists.skip(part).step_by(2).map(|dist| Law::parse(dist).unwrap()) {
        for (stat, side) in all_statistics().into_iter().flat_map(|stat| SIDES.map(|side| (stat, side))) {
            let sizes = [1, 2, 3, 4 + random.word() as u32 % 30, 40 + random.word() as u32 % 900, 10_000];
            for (n, seed) in sizes.map(|n| (n, random.word() as u32)) {
                if !is_full_sweep() && seed % 40 != 0 {
                    continue;
                }
                let Ok(setup) = Setup::new(law.clone(), stat, n, Process::Independent, side) else {
                    continue;
                };
                if setup.replicator().cost() > 1e7 {
                    continue;
                }
                let (name, reps) = (
                    format!("{} {stat} n={n} {side:?} seed={seed}", law.text),
                    (4e6 / setup.replicator().cost()).clamp(100.0, 3e4),
                );
                let question = Question {
                    terms: Default::default(),
                    setup,
                    side,
                    delta: 1e-3,
                    floor: 1.0,
                    seed,
                    reps: Some(reps as u64),
                    tilt: seed % 1000 < 5 && n < 1000,
                };
                // One long run should show every failure, not the first.
                match catch_unwind(AssertUnwindSafe(|| check(&analyse(&question, None), &name))) {
                    Ok(made) => comparisons += made,
                    Err(_) => failed.push(name),
                }
                scenarios += 1;
            }
        }
    }
    println!("{scenarios} scenarios, {comparisons} comparisons");
    assert!(failed.is_empty(), "{failed:#?}");
    assert!(comparisons > 100 * scenarios && scenarios > 100);
}

#[test]
fn no_bound_lies_below_the_truth_on_even_laws() {
    sweep(0);
}

#[test]
fn no_bound_lies_below_the_truth_on_odd_laws() {
    sweep(1);
}

/// Variances made by values rarer than the runs; an f that all but always takes one value, which single
/// precision rounds; and an f that is tiny beside the law's median.
#[test]
fn no_bound_lies_below_the_truth_where_the_runs_mislead() {
    for (dist, stat, n, side, first_seed) in [
        ("lognormal(0,4)", "median", 3, SIDES[2], 2_502_052_216),
        ("lognormal(0,4)", "smooth-quantile(0,0.1)", 2, SIDES[2], 1_972_607_123),
        ("discrete(0:1,0.1:1,3.14159265358979:1e-4)", "worst-of", 1, SIDES[1], 3_420_095_512),
        ("discrete(0:1,0.1:1,3.14159265358979:1e-4)", "worst-of(200)", 4, SIDES[1], 1),
        ("discrete(0:1,0.1:1,3.14159265358979:1e-4)", "ridge-gap", 2, SIDES[2], 3_686_843_916),
        ("discrete(0:1,0.1:1,3.14159265358979:1e-4)", "ridge-gap", 3, SIDES[2], 1_272_852_181),
        ("discrete(0:1,0.1:1,3.14159265358979:1e-4)", "ridge-gap(0.1,squared)", 2, SIDES[1], 3_911_924_338),
        ("gamma(0.01,1)", "smooth-quantile(0,0.1)", 10_000, SIDES[0], 1_329_373_210),
        ("beta(0.001,5)", "smooth-quantile(0,0.1)", 814, SIDES[0], 2_310_773_484),
        ("beta(0.01,0.01)", "custom(max(x))", 278, SIDES[1], 354_833_600),
        ("beta(0.001,5)", "custom(mean(x^3)/(1+mean(sqrt(x))))", 1, SIDES[0], 181_358_197),
    ] {
        for seed in first_seed..first_seed + if is_full_sweep() { 300 } else { 10 } {
            let reps = Some(if n >= 4 { 1000 } else { 30_000 });
            let question = Question { delta: 1e-3, seed, reps, ..question(dist, stat, n, side) };
            check(&analyse(&question, None), &format!("{dist} {stat} seed={seed}"));
        }
    }
}

//! Every view on seeded scenarios: its sentence, table and pictures agree, and its inequalities hold.

mod claims;
pub mod reader;

use crate::support::{STATISTICS, assert_sound, is_full_sweep};
use concentration_lab::work::Work;
use concentration_lab::{bound, view};
use rand::{SeedableRng, seq::IndexedRandom};
use rand_xoshiro::SplitMix64;
use reader::Reader;
use std::sync::LazyLock;

const LAWS: &[&str] = &[
    "bernoulli(0.5)",
    "bernoulli(0.2)",
    "bernoulli(0.003)",
    "bernoulli(0.99)",
    "discrete(-3:1,7.5:12)",
    "die",
    "poisson(0.3)",
    "data(1:30,2:39,3:30,999999:1)",
    "data(0:10,1:9,100:1)",
    "mixture(999:uniform,1:uniform(100,101))",
    "uniform",
    "beta(0.3,4)",
    "normal(5,2)",
    "exponential",
    "lognormal(0,2)",
    "pareto(1.5)",
    "cauchy",
];

static BOUNDS: LazyLock<Vec<&str>> = LazyLock::new(|| bound::ALL.iter().map(|bound| bound.id).collect());

/// The keys that a view is tried with, each with its values. A later pick replaces an earlier one, unless it is empty.
fn keys(view: &str) -> Vec<(&'static str, &'static [&'static str])> {
    let mut keys: Vec<(_, &[&str])> = vec![
        ("dist", LAWS),
        ("stat", &STATISTICS),
        ("stat", &["", "", "", "mean", "median", "winsorised-mean"]),
        ("n", &["3", "10", "57", "100", "400"]),
        ("delta", &["0.3", "0.05", "0.01", "1e-6"]),
        ("side", &["upper", "lower", "both"]),
        ("repeat", &["0", "0", "0", "0", "0.5"]),
        ("seed", &["1", "2", "3"]),
        ("method", &["plain"]),
    ];
    keys.extend((view == "slack").then(|| ("bound", &BOUNDS[..])));
    keys.extend_from_slice(match view {
        "sampling" => &[
            ("runs", &["0", "1", "200", "1000", "3000"]),
            ("threshold", &["", "", "0", "0.1", "-0.05", "40"]),
            ("truth", &["on", "on", "off"]),
            ("radii", &["on", "off"]),
            ("logarithmic", &["on", "off"]),
            ("stat", &["", "", "", "", "worst-of(20)"]),
        ],
        "tail" => &[("method", &["plain", "plain", "auto"]), ("stat", &["", "", "", "", "worst-of(20)"])],
        "width" => &[("solve", &["n", "n", "delta", "deviation"]), ("deviation", &["0.02", "0.1", "0.7"])],
        "slack" => &[
            ("bound", &["", "", "hoeffding", "bernstein"]),
            ("stat", &["", "", "", "", "worst-of(20)"]),
            ("constants", &["direct", "chain-rule"]),
        ],
        "mgf" => &[
            ("topic", &["tilt", "chernoff", "chernoff", "sums", "average", "markov", "moments", "unequal"]),
            ("lambda", &["", "-2", "0", "0.4", "30"]),
            ("threshold", &["", "-0.2", "0", "0.5", "0.8", "2.5"]),
        ],
        "union" => &[
            ("stat", &["worst-of(1)", "worst-of(30)", "worst-of(1000)"]),
            ("predictors", &["independent", "independent", "thresholds"]),
        ],
        "certificate" => {
            &[("dist", &["data(0:97,1:3,lo=0,hi=1)", "data(0:10,1:9,100:1,lo=0,hi=100)", "die", "normal"])]
        }
        "paths" => &[
            ("topic", &["envelopes", "martingale"]),
            ("seen", &["", "", "0", "8", "1e6"]),
            ("reps", &["100"]),
        ],
        "estimators" => &[
            ("stat", &["", "", "median-of-means(3)", "median-of-means(8)"]),
            ("outliers", &["0", "0", "1", "4"]),
            ("trim", &["0", "0.1", "0.35"]),
        ],
        "ridge" => &[("dragged", &["", "1:0.9:0,2:0:1"])],
        _ => &[],
    });
    keys
}

#[test]
fn words_tables_and_pictures_agree() {
    let (mut random, mut faults) = (SplitMix64::seed_from_u64(1), Vec::new());
    for id in view::ALL.iter().map(|view| view.outline.id) {
        let mut claims = 0;
        for _ in 0..if is_full_sweep() { 120 } else { 12 } {
            let picks = keys(id).into_iter().map(|(key, values)| (key, *values.choose(&mut random).unwrap()));
            let picks: std::collections::BTreeMap<_, _> = picks.filter(|pick| !pick.1.is_empty()).collect();
            let link: String = picks.iter().map(|(key, value)| format!("&{key}={value}")).collect();
            let link = format!("view={id}&reps=1000&bounds=all{link}");
            // Some statistics refuse some laws.
            let Ok(scenario) = view::default_scenario().open(&link) else { continue };
            let page = Work::settle(&view::runners(), |work| view::page(&scenario, work));
            assert_sound(&page, &link);
            let reader = Reader { scenario, page, claims: 0.into(), faults: Vec::new().into() };
            claims::of(id)(&reader);
            claims += reader.claims.get();
            let first = reader.faults.take().into_iter().next();
            faults.extend(first.map(|fault| format!("{link}\n  {}\n  {fault}", reader.page.sentence)));
        }
        faults.extend((claims < 12).then(|| format!("{id} made only {claims} claims")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

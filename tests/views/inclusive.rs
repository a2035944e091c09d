//! P(… ≥ t), and every chance at one t.

use crate::claim::binomial_past;
use crate::support::{assert_close, number, page};
use concentration_lab::answer::analyse;
use concentration_lab::bound::Bound;

const COIN: &str = "dist=bernoulli(0.5)&stat=mean&n=100&reps=2000&method=plain";

#[test]
fn ties_count_on_a_lattice_exactly_and_in_simulation() {
    // 0.3 and 0.1 are no binary fractions, so each tie is a matter of rounding.
    let from = |k: f64| binomial_past(10, 0.3, k - 0.5);
    for (side, t, strict, inclusive) in [
        ("upper", 0.1, from(5.0), from(4.0)),
        ("upper", 0.0, from(4.0), from(3.0)),
        ("upper", 0.15, from(5.0), from(5.0)),
        ("lower", 0.3, 0.0, 1.0 - from(1.0)),
        ("both", 0.2, from(6.0) + 1.0 - from(1.0), from(5.0) + 1.0 - from(2.0)),
        ("both", 0.0, 1.0 - from(3.0) + from(4.0), 1.0),
        ("upper", 0.7, 0.0, from(10.0)),
    ] {
        for (switch, truth) in [("off", strict), ("on", inclusive)] {
            let link =
                format!("dist=bernoulli(0.3)&stat=mean&n=10&reps=20000&side={side}&inclusive={switch}");
            let point = &analyse(&link, Some(&[t])).unwrap().tail[0];
            assert_close(point.exact.unwrap(), truth, 1e-9);
            let seen = point.empirical.unwrap();
            assert!((seen.p - truth).abs() <= (seen.hi - seen.lo).min(0.02), "{link}, {t}: {}", seen.p);
        }
    }
}

#[test]
fn ties_count_where_the_tail_is_only_simulated() {
    // The larger of two dice, less the smaller, has the mean 35/18, and is 4 or 5 in 4 and 2 of the 36 cases.
    for (switch, truth) in [("off", 2.0 / 36.0), ("on", 6.0 / 36.0)] {
        let link = format!("dist=die&stat=u-gini&n=2&reps=20000&inclusive={switch}&at={}", 4.0 - 35.0 / 18.0);
        let report = analyse(&link, Some(&[4.0 - 35.0 / 18.0])).unwrap();
        assert_close(report.tail[0].empirical.unwrap().p, truth, 0.1);
        assert_close(number(&page(&link), "truth.tail"), truth, 0.1);
    }
}

#[test]
fn nothing_changes_without_atoms() {
    for keys in ["dist=normal&stat=mean", "dist=beta(2,5)&stat=u-gini"] {
        let [off, on] = ["off", "on"].map(|switch| {
            let link = format!("{keys}&n=10&reps=2000&inclusive={switch}");
            serde_json::to_string(&analyse(&link, Some(&[0.0, 0.02, 0.1])).unwrap()).unwrap()
        });
        assert_eq!(off, on, "{keys}");
    }
}

#[test]
fn every_bound_holds_at_every_atom() {
    let mut compared = 0;
    for (keys, mean, step) in [
        ("dist=bernoulli(0.3)&stat=mean&n=1", 0.3, 1.0),
        ("dist=bernoulli(0.5)&stat=mean&n=10", 0.5, 0.1),
        ("dist=bernoulli(0.01)&stat=mean&n=20", 0.01, 0.05),
        ("dist=die&stat=mean&n=2", 3.5, 0.5),
        ("dist=die&stat=median&n=51", 3.5, 1.0),
        ("dist=bernoulli(0.5)&stat=median&n=3", 0.5, 1.0),
        ("dist=bernoulli(0.5)&stat=u-gini&n=2", 0.5, 1.0),
        ("dist=poisson(2)&stat=mean&n=2", 2.0, 0.5),
        ("dist=data(3)&stat=mean&n=4", 3.0, 1.0),
    ] {
        let t: Vec<f64> = (0..=20).map(|k| (f64::from(k) * step - mean).abs()).collect();
        for side in ["upper", "lower", "both"] {
            let link = format!("{keys}&side={side}&inclusive=on&reps=200&method=plain");
            let report = serde_json::to_value(analyse(&link, Some(&t)).unwrap()).unwrap();
            let bounds = report["bounds"].as_object().unwrap();
            for (id, bound) in bounds.iter().filter(|pair| Bound::with_id(pair.0).unwrap().is_guarantee()) {
                for (place, allowed) in bound["tail"].as_array().into_iter().flatten().enumerate() {
                    let (allowed, truth) =
                        (allowed.as_f64().unwrap(), report["tail"][place]["exact"].as_f64());
                    assert!(allowed >= truth.expect(&link) * (1.0 - 1e-9), "{link}: {id} at {}", t[place]);
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 3000, "{compared}");
}

#[test]
fn the_page_gives_every_chance_at_a_typed_t() {
    let heads = page(&format!("{COIN}&at=0.25&inclusive=on"));
    assert_close(number(&heads, "truth.tail"), binomial_past(100, 0.5, 74.5), 1e-9);
    for (name, chance) in [("markov", 2.0 / 3.0), ("chebyshev", 0.04), ("hoeffding", (-12.5f64).exp())] {
        assert_close(number(&heads, &format!("{name}.tail")), chance, 1e-9);
    }
    assert!(heads.sentence.to_string().starts_with("P(f − Ef ≥ 0.25) is 2.82×10⁻⁷."), "{}", heads.sentence);
    let figure = &heads.panels[0];
    assert!(figure.x.span.to > 0.25 && figure.y.span.from < 2.8e-7);
    let strict = page(&format!("{COIN}&at=0.25"));
    assert_close(number(&strict, "truth.tail"), binomial_past(100, 0.5, 75.5), 1e-9);
    assert_eq!(number(&strict, "truth"), number(&heads, "truth"));
}

#[test]
fn width_counts_ties_when_it_solves() {
    let fails = |n: u32, tie: f64| binomial_past(n, 0.5, 0.75 * f64::from(n) + tie) > 0.05;
    for (switch, tie) in [("off", 1e-9), ("on", -1e-9)] {
        let link = format!("{COIN}&view=width&delta=0.05&side=upper&deviation=0.25&inclusive={switch}");
        let needed = (1..200).rfind(|&n| fails(n, tie)).unwrap() + 1;
        assert_eq!(number(&page(&link), "truth"), f64::from(needed), "{switch}");
        let chance = number(&page(&format!("{link}&solve=delta")), "truth");
        assert_close(chance, binomial_past(100, 0.5, 75.0 + tie), 1e-9);
    }
}

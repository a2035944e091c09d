//! A statistic of the reader's own, in every view.

use crate::support::*;
use concentration_lab::view::{self, kit::Page};

fn typed(view: &str, dist: &str, formula: &str) -> Page {
    let keys = [
        ("view", view),
        ("dist", dist),
        ("stat", &format!("custom({formula})")),
        ("n", "30"),
        ("reps", "500"),
        ("method", "plain"),
    ];
    let scenario = view::default_scenario().with(&keys).unwrap();
    concentration_lab::work::Work::settle(&view::runners(), |work| view::page(&scenario, work))
}

fn words(page: &Page) -> String {
    serde_json::to_string(page).unwrap()
}

#[test]
fn every_view_copes_and_blames_no_bounded_law() {
    for view in view::ALL.iter().filter(|view| view.outline.about.is_none()).map(|view| view.outline.id) {
        for (dist, formula) in [
            ("uniform", "max(x)"),
            ("uniform", "mean(x^2)-mean(x)^2,M=R^2/n,J=2*R^2/n"),
            ("uniform", "sqrt(sum(x^2)),M=R"),
            ("die", "mean(x),M=1/n,J=0"),
            ("bernoulli(0.05)", "sum(x^2)/sum(x),M=1"),
            ("uniform", "max(x)/min(x)"),
            ("normal", "1/mean(x)"),
            ("pareto(1.5)", "sum(x)"),
            ("data(3)", "mean(x)/max(x)"),
        ] {
            let (page, what) = (typed(view, dist, formula), format!("{view}: {formula} of {dist}"));
            assert_sound(&page, &what);
            let said = format!("{} {:?}", page.sentence, page.notes);
            let is_false = said.contains("unbounded") && dist == "uniform" || said.contains("$f$ has no");
            assert!(!is_false, "{what}: {said}");
        }
    }
}

#[test]
fn bounds_are_marked_or_withdrawn() {
    let standing = typed("tail", "uniform", "max(x),M=R");
    assert_close(number(&standing, "bounded-difference"), (15.0 * 100f64.ln()).sqrt(), 1e-12);
    assert!(words(&standing).contains(", given your M\"") && words(&standing).contains("which is no proof"));
    assert!(!publishes(&standing, "weak-bernstein"));
    for view in ["tail", "width", "coverage", "certificate"] {
        let refuted = typed(view, "uniform", "max(x),M=R/n,J=0");
        assert!(!publishes(&refuted, "bounded-difference"), "{view}: {:?}", refuted.numbers);
        assert!(
            words(&refuted).contains("with 29 at 0, moving one observation from 0 to 1 changes f by 1."),
            "{view}"
        );
    }
    let board = typed("interaction", "uniform", "max(x),M=R/n");
    assert_eq!([number(&board, "M"), number(&board, "first.largest")], [1.0 / 12.0, 1.0]);
}

use crate::support::{assert_close, assert_copes, number, page, publishes};

const QUICK: &str = "view=width&reps=100&method=plain";

#[test]
fn hoeffding_needs_18445_observations() {
    let page = page(&format!("{QUICK}&stat=mean&deviation=0.01&delta=0.05&side=both"));
    assert_eq!(number(&page, "hoeffding"), 18_445.0);
    // (2s² + 2t/3)·ln(2/δ)/t², and by the central limit theorem (1.96·s/t)².
    assert_eq!(number(&page, "bernstein"), ((1.0 / 6.0 + 0.02 / 3.0) * 40f64.ln() / 1e-4).ceil());
    assert_close(number(&page, "truth"), 196f64.powi(2) / 12.0, 0.01);
}

#[test]
fn the_solver_gives_delta_and_the_deviation() {
    let given = format!("{QUICK}&dist=bernoulli(0.5)&stat=mean&n=10&deviation=0.35&bounds=all");
    let chances = page(&format!("{given}&solve=delta"));
    assert_close(number(&chances, "hoeffding"), (-20.0 * 0.35f64.powi(2)).exp(), 1e-12);
    assert_close(number(&chances, "truth"), 11.0 / 1024.0, 1e-9);
    let deviations = page(&format!("{given}&solve=deviation&delta=0.02"));
    assert_close(number(&deviations, "hoeffding"), (50f64.ln() / 20.0).sqrt(), 1e-12);
    assert_close(number(&deviations, "truth"), 0.3, 1e-6);
}

#[test]
fn weak_bernstein_overtakes_bounded_differences_where_it_is_known_to() {
    let (name, at) =
        ("crossover.weak-bernstein.bounded-difference", |link| page(&format!("{QUICK}&delta=0.001&{link}")));
    for (link, from) in [
        ("stat=mean", 14),
        ("stat=u-wilcoxon", 89),
        ("stat=u-gini", 105),
        ("stat=u-variance", 105),
        ("stat=u-kendall", 128),
    ] {
        assert_eq!(number(&at(link), name), f64::from(from), "{link}");
    }
    assert!(!publishes(&at("dist=bernoulli(0.5)&stat=mean"), name));
}

#[test]
fn the_map_agrees_with_the_formulas() {
    use concentration_lab::figure::Shape;
    use concentration_lab::view::kit::stops;
    let page = page(&format!("{QUICK}&stat=mean"));
    let mut checked = 0;
    for mark in &page.panels[2].marks {
        let Shape::Cells(cells) = &mark.shape else { continue };
        for (cell, step) in cells.iter().flat_map(|cell| (0..=16).map(move |step| (cell, step))) {
            let n = cell.x.0 * (cell.x.1 / cell.x.0).powf(f64::from(step) / 16.0);
            let within = |delta: &f64| (delta - cell.y.0) * (delta - cell.y.1) < 1e-9 * delta * delta;
            let l = -stops::delta().into_iter().find(within).unwrap().ln();
            let (half, hoeffding) = (l / (3.0 * n), (l / (2.0 * n)).sqrt());
            let ratio = (half + (half * half + l / (6.0 * n)).sqrt()) / hoeffding;
            assert!(if mark.name == "Hoeffding" { ratio > 0.96 } else { ratio < 1.04 }, "{n}, {l}");
            checked += 1;
        }
    }
    assert!(checked > 500);
}

#[test]
fn there_is_no_map_without_a_guarantee() {
    let page = page(&format!("{QUICK}&dist=cauchy&stat=mean&n=11"));
    assert_eq!(page.panels.iter().map(|panel| panel.id).collect::<Vec<_>>(), ["by-n", "by-delta"]);
}

#[test]
fn it_copes() {
    assert_copes("width");
}

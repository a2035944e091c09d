use crate::support::{STATISTICS, assert_close, assert_copes, number, page};
use concentration_lab::figure::{Mark, Shape};
use concentration_lab::view::kit::Page;

#[test]
fn the_usual_interval_fails_for_a_rare_coin() {
    let page = page("view=coverage&dist=bernoulli(0.01)&stat=mean&n=50&side=both&delta=0.05");
    // It misses when no head is seen, and otherwise only from five heads on (chance 1.5×10⁻⁴).
    let headless = 0.99f64.powi(50);
    assert!(number(&page, "usual.lo") < headless && headless < number(&page, "usual.hi"));
    assert!(number(&page, "usual.lo") > 0.55 && number(&page, "empirical-bernstein.hi") < 0.05);
}

#[test]
fn the_usual_interval_of_normal_data_misses_as_students_law_says() {
    // P(|t₂| > z) = 1 − z/√(2 + z²).
    let (page, z) = (page("view=coverage&dist=normal&stat=mean&n=3&side=both&delta=0.05"), 1.959964f64);
    assert_close(number(&page, "usual"), 1.0 - z / (2.0 + z * z).sqrt(), 0.05);
}

#[test]
fn empirical_bernstein_covers_across_the_statistics() {
    for stat in STATISTICS {
        for side in ["upper", "lower"] {
            let page = page(&format!("view=coverage&stat={stat}&n=60&delta=0.2&side={side}&reps=300"));
            assert!(number(&page, "empirical-bernstein.hi") <= 0.2, "{stat}");
            assert!(number(&page, "usual") > 0.05, "{stat}");
        }
    }
    let (page, l) = (page("view=coverage&dist=bernoulli(0.5)&stat=mean&n=10000&delta=0.1"), 20f64.ln());
    assert_close(number(&page, "empirical-bernstein.radius"), (0.5e-4 * l).sqrt() + 8e-4 / 3.0 * l, 1e-3);
}

#[test]
fn dependence_breaks_the_certificate() {
    let page = page("view=coverage&dist=bernoulli(0.5)&stat=mean&n=500&repeat=0.95&delta=0.05&reps=2000");
    assert!(number(&page, "empirical-bernstein.lo") > 0.05 && number(&page, "leon-perron.hi") < 0.05);
}

#[test]
fn it_copes() {
    assert_copes("coverage");
}

/// The median is 0 with no standard error, and its mean is positive.
#[test]
fn an_interval_of_no_width_misses_a_mean_that_is_all_but_zero() {
    let at = |n| page(&format!("view=coverage&dist=bernoulli(0.01)&stat=median&n={n}&side=both&reps=300"));
    assert_eq!(number(&at(50), "usual"), 1.0);
    assert_eq!(number(&at(5000), "usual.hi"), 1.0);
    // By symmetry this mean is 3 exactly.
    assert_eq!(
        number(&page("view=coverage&dist=die(5)&stat=median&n=1000&side=both&reps=300"), "usual"),
        0.0
    );
}

#[test]
fn on_unbounded_data_the_bound_made_for_the_case_is_compared() {
    let sentence =
        |keys: &str| page(&format!("view=coverage&dist=cauchy&reps=300&{keys}")).sentence.to_string();
    assert!(sentence("stat=median&n=51").contains("DKW band misses"));
    assert!(sentence("stat=trimmed-mean&n=50").contains("DKW band says nothing"));
    assert!(sentence("stat=median&n=51&interval=empirical-bernstein").contains("does not apply"));
}

/// The (low, high) ends of the intervals in a panel.
fn intervals(page: &Page, panel: usize) -> Vec<(f64, f64)> {
    let ends = |mark: &Mark| match &mark.shape {
        Shape::Segments(all) => all.iter().map(|(from, to)| (from.1, to.1)).collect(),
        _ => Vec::new(),
    };
    page.panels[panel].marks.iter().flat_map(ends).collect()
}

#[test]
fn both_kinds_share_a_scale_and_are_cut_to_the_range() {
    let coin = page(
        "view=coverage&dist=bernoulli(0.01)&stat=mean&n=50&side=both&delta=0.05&interval=hoeffding&reps=300",
    );
    // Hoeffding's radius passes the mean of a few heads, so each interval runs from 0 to k/50 plus that radius.
    let radius = (40f64.ln() / 100.0).sqrt();
    assert_eq!(intervals(&coin, 1).len(), 100);
    for (low, high) in intervals(&coin, 1) {
        let heads = 50.0 * (high - radius);
        assert!(low == 0.0 && (heads - heads.round()).abs() < 1e-9, "{low} to {high}");
    }
    for (keys, least, most) in [
        ("dist=bernoulli(0.002)&stat=u-variance&n=10", 0.0, 25.0 / 90.0),
        ("dist=data(1:30,2:39,3:30,999999:1)&stat=mean&n=20&side=upper", 1.0, 999_999.0),
        ("dist=uniform(2,5)&stat=median&n=11&side=lower", 2.0, 5.0),
        ("dist=pareto(1.5)&stat=median&n=101", 1.0, f64::MAX),
    ] {
        let page = page(&format!("view=coverage&side=both&reps=300&{keys}"));
        assert_eq!(page.panels[0].y.span, page.panels[1].y.span, "{keys}");
        let all = [intervals(&page, 0), intervals(&page, 1)].concat();
        assert!(
            all.len() == 200 && all.iter().all(|ends| ends.0 >= least && ends.1 <= most + 1e-9),
            "{keys}"
        );
    }
}

//! The curves of `variance` and `normal` past their runs: right where they are drawn, and withheld at another rate.

use crate::support::{assert_close, curve_in, number, page, panel, publishes};
use concentration_lab::figure::{Mark, Shape};
use concentration_lab::view::kit::Page;
use std::f64::consts::{E, PI};

fn is_continued(page: &Page) -> bool {
    page.panels
        .iter()
        .flat_map(|figure| &figure.marks)
        .any(|mark| mark.name.to_lowercase().contains("approximated"))
}

/// The limits that are drawn at n = 1,000,000 around the curve whose name begins so.
#[track_caller]
fn at_a_million(page: &Page, id: &str, name: &str) -> (f64, f64) {
    let limits = |mark: &Mark| match &mark.shape {
        Shape::Band(rows) if mark.name.starts_with(name) => rows.last().filter(|row| row.0 == 1e6).copied(),
        _ => None,
    };
    let (_, lo, hi) = panel(page, id).marks.iter().find_map(limits).unwrap_or_else(|| panic!("no {name}"));
    (lo, hi)
}

/// With weights w and K = F(s ∧ t) − F(s)F(t), n Var f tends to ∬ w w K, and n² times the loss to ½∬ w′w′K². By SciPy.
#[test]
fn a_smooth_trimmed_mean_reaches_its_limits() {
    for (dist, variance, loss) in [("beta(2,5)", 0.031922, 0.014878), ("lognormal", 1.49332, 1.7222)] {
        let page = page(&format!("view=variance&dist={dist}&stat=smooth-trimmed-mean&n=20"));
        assert!(is_continued(&page));
        for (name, right, widest) in [("Variance", variance / 1e6, 0.04), ("Efron–Stein", loss / 1e12, 0.6)]
        {
            let (lo, hi) = at_a_million(&page, "losses", name);
            assert!(lo <= right && right <= hi && hi - lo <= widest * right, "{dist}, {name}: {lo} to {hi}");
        }
    }
}

#[test]
fn no_variance_is_approximated_at_another_rate() {
    for keys in [
        "dist=mixture(1:uniform(0,1),1:uniform(2,3))&stat=median",
        "dist=mixture(1:uniform(0,1e-6),1:uniform(1,1.000001))&stat=u-variance",
        "dist=die&stat=median",
        "dist=pareto(2.5)&stat=custom(sqrt(mean(x)))",
    ] {
        assert!(!is_continued(&page(&format!("view=variance&{keys}&n=20"))), "{keys}");
    }
}

/// The loss of a Gibbs quantity is hard to resolve in small samples, where a straight line would cut under the variance.
#[test]
fn no_curve_is_drawn_across_sizes_that_lack_a_value() {
    for keys in ["dist=uniform&stat=gibbs-free-energy(1,8,threshold)", "dist=uniform&stat=median"] {
        let page = page(&format!("view=variance&{keys}&n=20&reps=2000"));
        let sizes = |name| curve_in(&page, "levels", name).iter().map(|point| point.0).collect::<Vec<_>>();
        for name in ["Efron–Stein", "Houdré"] {
            let own = sizes(name);
            assert!(
                own.len() >= 3 && own.windows(2).all(|pair| pair[1] <= 2.5 * pair[0]),
                "{keys}, {name}: {own:?}"
            );
        }
    }
}

/// ∫|F − Φ| by SciPy, from the binomial, gamma, χ² and beta laws of these statistics.
#[test]
fn the_approximated_distance_holds_the_exact_one() {
    // A uniform mean has no skewness, and its excess kurtosis is −1.2/n; E|Z³ − 3Z| = (2 + 8e^(−3/2))/√(2π).
    let of_uniform = 1.2e-6 / 24.0 * (2.0 + 8.0 * E.powf(-1.5)) / (2.0 * PI).sqrt();
    for (keys, exact) in [
        ("dist=bernoulli(0.5)&stat=mean", 5.0000e-4),
        ("dist=bernoulli(0.2)&stat=u-variance", 7.4414e-4),
        ("dist=exponential&stat=mean", 3.2263e-4),
        ("dist=uniform&stat=mean", of_uniform),
        ("dist=normal&stat=u-variance", 4.5626e-4),
        ("dist=exponential&stat=median", 4.8394e-4),
    ] {
        let (lo, hi) = at_a_million(&page(&format!("view=normal&{keys}&n=10")), "distance", "Approximated");
        assert!(lo <= exact && exact <= hi && hi < 1.4 * lo, "{keys}: {lo} to {hi}");
    }
}

#[test]
fn no_distance_is_approximated_at_another_rate_or_untested() {
    for keys in [
        "dist=bernoulli(0.5)&stat=u-variance",
        "dist=die&stat=median",
        "dist=pareto(3.5)&stat=mean",
        // Until n is in the millions, these act as the lattice 0, 1, 2.
        "dist=data(0,1,2.001)&stat=mean",
        // The runs seldom meet the outlier that makes the skewness.
        "dist=mixture(999999:uniform,1:uniform(300,301))&stat=mean",
        "dist=bernoulli(0.5)&stat=mean&repeat=0.5",
        "dist=bernoulli(0.5)&stat=mean&reps=20",
    ] {
        let page = page(&format!("view=normal&reps=20000&{keys}&n=1000"));
        assert!(!is_continued(&page) && !publishes(&page, "approximated"), "{keys}");
    }
}

#[test]
fn each_curve_of_normal_has_the_name_of_its_row() {
    let page = page("view=normal&dist=bernoulli(0.5)&stat=mean&n=1e6&reps=5000");
    let labels: Vec<_> = panel(&page, "distance").marks.iter().filter_map(|mark| mark.label()).collect();
    assert_eq!(page.tables[0].rows.len(), 5);
    assert_close(number(&page, "approximated"), 5e-4, 1e-3);
    for row in &page.tables[0].rows {
        assert!(labels.contains(&row.name.as_str()), "{}: {labels:?}", row.name);
    }
    assert!(page.methods.iter().any(|note| note.to_string().contains("noise floor")));
}

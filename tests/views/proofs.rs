//! The pictures of the proofs, against their definitions.

use crate::support::{assert_close, assert_sound, curve_in, number, page, panel, publishes};
use concentration_lab::figure::{Figure, Shape};
use concentration_lab::view::kit::{Action, Control, Page};

fn shape<'a>(figure: &'a Figure, name: &str) -> &'a Shape {
    let mark = figure.marks.iter().find(|mark| mark.name.starts_with(name));
    &mark.unwrap_or_else(|| panic!("no {name}")).shape
}

/// The sum of a mark's bars, or the area of its band.
fn mass(shape: &Shape) -> f64 {
    match shape {
        Shape::Bars(bars) => bars.iter().map(|bar| bar.2).sum(),
        Shape::Band(rows) => {
            rows.windows(2).map(|w| (w[1].0 - w[0].0) * (w[0].2 - w[0].1 + w[1].2 - w[1].1) / 2.0).sum()
        }
        _ => panic!("it has no area"),
    }
}

fn markov(keys: &str) -> Page {
    page(&format!("view=mgf&topic=markov&{keys}"))
}

#[test]
fn the_three_covers_have_the_means_of_markov_chebyshev_and_chernoff() {
    let upper = markov("dist=exponential(1)&threshold=3&lambda=0.5");
    for (name, mean) in [
        ("truth", (-4f64).exp()),
        ("markov", 0.25),
        ("chebyshev", 1.0 / 9.0),
        ("chernoff", 2.0 * (-2f64).exp()),
    ] {
        assert_close(number(&upper, name), mean, 1e-9);
    }
    // Below the mean it is the variable 1 − X that is positive, and λ changes its sign.
    let lower = markov("dist=uniform(0,1)&threshold=-0.3&lambda=2");
    for (name, mean) in [("truth", 0.2), ("markov", 0.5 / 0.8), ("chernoff", 1f64.sinh() * (-0.6f64).exp())] {
        assert_close(number(&lower, name), mean, 1e-9);
    }
}

#[test]
fn a_cover_that_has_no_mean_or_no_foot_gives_no_bound() {
    let heavy = markov("dist=pareto(1.5)&threshold=2&cover=square");
    assert!(heavy.sentence.to_string().contains("no finite mean") && !publishes(&heavy, "chernoff"));
    assert_close(number(&heavy, "markov"), 0.5, 1e-9);
    let endless = markov("dist=normal&threshold=2&cover=line");
    assert!(endless.sentence.to_string().contains("No line covers it") && !publishes(&endless, "bound"));
}

#[test]
fn the_shaded_chance_and_waste_add_up_to_the_bound() {
    // An atom at t is not beyond it. The die's variance is 35/12.
    let die = markov("dist=die&threshold=1.5&cover=square");
    assert_close(mass(shape(panel(&die, "waste"), "chance")), 1.0 / 6.0, 1e-9);
    assert_close(mass(shape(panel(&die, "waste"), "Waste")), 35.0 / 12.0 / 2.25, 1e-9);
    let flat = markov("dist=uniform(0,1)&threshold=0.25&cover=line");
    assert_close(mass(shape(panel(&flat, "waste"), "chance")), 0.25, 0.03);
    assert_close(mass(shape(panel(&flat, "waste"), "Waste")), 2.0 / 3.0 - 0.25, 0.03);
}

#[test]
fn every_cover_lies_above_the_step() {
    for (cover, name) in [("line", "line"), ("square", "parabola"), ("exponential", "exponential")] {
        for t in [-0.15, 0.4] {
            let points =
                curve_in(&markov(&format!("dist=beta(2,5)&cover={cover}&threshold={t}")), "markov", name);
            assert!(points.iter().any(|point| point.0 / t > 1.0), "{cover}, {t}");
            assert!(points.iter().all(|&(x, y)| y >= f64::from(x / t > 1.0) || y.is_nan()), "{cover}, {t}");
        }
    }
}

#[test]
fn hoeffdings_lemma_leads_and_a_coin_touches_its_ceiling() {
    let page = page("view=mgf&dist=bernoulli(0.1)");
    assert_eq!(page.panels[0].id, "tilted-variance");
    assert!(matches!(shape(&page.panels[0], "(b−a)"), Shape::HorizontalRule(0.25)));
    let points = curve_in(&page, "tilted-variance", "Variance");
    for &(lambda, variance) in &points {
        let chance = 1.0 / (1.0 + 9.0 * (-lambda).exp());
        assert_close(variance, chance * (1.0 - chance), 1e-9);
    }
    assert!(points.iter().any(|point| point.1 > 0.249));
}

#[test]
fn derivatives_at_zero_are_the_moments() {
    let at = |dist: &str, order: i32| page(&format!("view=mgf&topic=moments&dist={dist}&order={order}"));
    // Those of the normal law are 0, 1, 0, 3, 0, 15.
    for (order, of_normal) in (1..=6).zip([0.0, 1.0, 0.0, 3.0, 0.0, 15.0]) {
        let factorial = f64::from((1..=order).product::<i32>());
        assert_close(number(&at("exponential(2)", order), "moment"), factorial / 2f64.powi(order), 1e-6);
        assert_close(number(&at("normal", order), "moment"), of_normal, 1e-6);
    }
    let second = at("exponential(2)", 2);
    for (lambda, height) in curve_in(&second, "derivative", "derivative 2") {
        assert_close(height, 4.0 / (2.0 - lambda).powi(3), 1e-6);
    }
    for (lambda, height) in curve_in(&second, "series", "series to order 2") {
        assert_close(height, 1.0 + lambda / 2.0 + lambda * lambda / 4.0, 1e-6);
    }
    assert!(!publishes(&at("lognormal", 2), "moment") && !publishes(&at("pareto(5)", 2), "moment"));
}

#[test]
fn unequal_terms_add_their_log_mgfs() {
    let page = page("view=mgf&topic=unequal&dist=rademacher&factor=-3");
    assert_close(number(&page, "unequal"), 10.0, 1e-9);
    assert_close(number(&page, "dependent"), 16.0, 1e-9);
    for (lambda, psi) in curve_in(&page, "unequal", "the sum") {
        assert!((psi - (lambda.cosh() * (3.0 * lambda).cosh()).ln()).abs() < 1e-9, "{lambda}");
    }
}

#[test]
fn each_observation_of_a_mean_holds_an_equal_slice_of_its_variance() {
    for (dist, variance) in
        [("bernoulli(0.002)", 0.002 * 0.998), ("pareto(3)", 0.75), ("data(0:99,1000:1)", 9900.0)]
    {
        let page = page(&format!("view=variance&dist={dist}&stat=mean&n=20&reps=100"));
        assert_close(number(&page, "sample.share"), variance / 400.0, 1e-4);
        let Shape::Cells(slices) = shape(panel(&page, "stack"), "Variance in each") else { panic!("slices") };
        assert_eq!(slices.len(), 20);
        assert_close(slices[19].x.1, variance / 20.0, 1e-4);
    }
}

#[test]
fn a_median_of_three_is_clamped_between_the_other_two() {
    for draw in 0..3 {
        let page =
            page(&format!("view=variance&dist=uniform&stat=median&n=3&reps=100&draw={draw}&redraws=5"));
        let Shape::Segments(rug) = shape(panel(&page, "redraw"), "the others") else { panic!("a rug") };
        let (a, b) = (rug[0].0.0.min(rug[1].0.0), rug[0].0.0.max(rug[1].0.0));
        let moment = |k: i32| {
            a.powi(k + 1) + (b.powi(k + 1) - a.powi(k + 1)) / f64::from(k + 1) + b.powi(k) * (1.0 - b)
        };
        assert_close(number(&page, "sample.share"), moment(2) - moment(1).powi(2), 0.01);
        let draws = [curve_in(&page, "redraw", "Earlier draws"), curve_in(&page, "redraw", "x₃")].concat();
        assert!(draws.len() == 6 && draws.iter().all(|&(x, f)| (f - x.clamp(a, b)).abs() < 1e-12));
    }
}

#[test]
fn the_grid_holds_the_kernel_and_both_of_its_means() {
    let xs = [0.1f64, 0.2, 0.6, 1.0];
    let gini: fn(f64, f64) -> f64 = |x, y| (x - y).abs();
    let wilcoxon: fn(f64, f64) -> f64 = |x, y| f64::from(x + y > 1.0);
    for (stat, kernel) in
        [("u-gini", gini), ("v-gini", gini), ("u-wilcoxon", wilcoxon), ("v-wilcoxon", wilcoxon)]
    {
        let page = page(&format!("view=interaction&picture=pairs&stat={stat}&points=0.1,0.2,0.6,1"));
        let values: Vec<f64> = xs.iter().flat_map(|&x| xs.map(|y| kernel(x, y))).collect();
        let Shape::Cells(cells) = shape(panel(&page, "kernel"), "Kernel") else { panic!("cells") };
        assert!(
            cells.len() == 16 && cells.iter().zip(&values).all(|(cell, h)| (cell.value - h).abs() < 1e-12)
        );
        let (all, trace) = (values.iter().sum::<f64>(), values.iter().step_by(5).sum::<f64>());
        assert_close(number(&page, "u"), (all - trace) / 12.0, 1e-12);
        assert_close(number(&page, "v"), all / 16.0, 1e-12);
        assert_eq!(["row", "cells"].map(|name| number(&page, name)), [6.0, 12.0]);
    }
}

#[test]
fn the_area_over_the_overlap_is_the_second_difference() {
    let overlap = |keys: &str| page(&format!("view=interaction&picture=overlap&{keys}"));
    // The medians of (x₁, x₂, 0.5) are 0.2 and 0.5, and with x₂ replaced 0.5 and 0.6.
    let median = overlap("stat=median&points=0.1,0.2,0.5&swaps=0.9,0.6");
    assert_close(number(&median, "overlap"), 0.4, 1e-12);
    assert_close(number(&median, "second"), (0.2 - 0.5) - (0.5 - 0.6), 1e-12);
    for stat in ["median", "smooth-trimmed-mean", "trimmed-mean(0.2)", "winsorised-mean(0.2)"] {
        let page = overlap(&format!("stat={stat}&swaps=0.05,0.9"));
        let Shape::Band(rows) = shape(panel(&page, "steps"), "area") else { panic!("a band") };
        let signed: f64 = rows.chunks(2).map(|ends| (ends[1].0 - ends[0].0) * (ends[0].1 + ends[0].2)).sum();
        assert!(signed != 0.0, "{stat}");
        assert_close(signed.abs(), number(&page, "second.size"), 1e-9);
    }
    assert_eq!(number(&overlap("stat=median&points=0.1,0.6,0.5&swaps=0.4,0.9"), "second.size"), 0.0);
}

#[test]
fn the_way_to_a_proofs_picture_never_leaves_it_blank() {
    for stat in ["smooth-trimmed-mean", "u-range3", "u-kendall", "gibbs-kl(2,8)"] {
        let link = format!("view=interaction&stat={stat}&n=20&panels=observations");
        let rows = page(&link).controls.into_iter().filter_map(|control| match control {
            Control::Buttons { buttons } => Some(buttons),
            _ => None,
        });
        let ways: Vec<_> = rows.flatten().filter(|button| button.label.contains(": the ")).collect();
        assert_eq!(ways.len(), 2);
        for way in ways {
            let Action::Change(changes) = way.action else { panic!("it changes keys") };
            let link =
                changes.iter().fold(link.clone(), |link, (key, value)| format!("{link}&{key}={value}"));
            let page = page(&link);
            assert_sound(&page, &link);
            assert!(page.panels.len() >= 2, "{link}");
        }
    }
}

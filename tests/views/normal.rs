use crate::support::{STATISTICS, assert_close, assert_copes, number, page, publishes};
use concentration_lab::bound::weak::empirical_normal_distance;
use concentration_lab::figure::Shape;
use concentration_lab::stat::Sensitivity;

#[test]
fn a_fair_coin_has_the_distance_and_the_bounds_of_the_formulas() {
    // For ±1: 2(φ(1) − (1 − Φ(1))) outside, and 2(Φ(1) + φ(1) − φ(0) − ½) inside.
    let single = page("view=normal&dist=bernoulli(0.5)&stat=mean&n=1");
    assert_close(
        number(&single, "distance"),
        2.0 * (0.241971 - 0.158655) + 2.0 * (0.841345 + 0.241971 - 0.398942 - 0.5),
        0.005,
    );
    assert!(single.sentence.to_string().contains("above the trivial √2 until n = 33"));
    assert_eq!(number(&single, "no-conclusion"), 1.0);
    assert!(!publishes(&single, "empirical"));

    let many = page("view=normal&dist=bernoulli(0.5)&stat=mean&n=10000");
    assert_close(number(&many, "bound"), 0.08, 1e-9);
    assert_close(number(&many, "corollary"), 0.12, 1e-9);
    assert_close(number(&many, "empirical"), 0.48, 1e-3);
}

#[test]
fn the_empirical_bound_gains_nothing_from_a_delta_past_one_over_e() {
    // K₁ = √2, so a conclusion needs v ≥ 8 at δ = 1/e; at δ = ½ the formula would settle for 5.5.
    let concludes = |v| empirical_normal_distance(Sensitivity { m: 1.0, j: 0.0 }, 100.0, v, 0.5).is_some();
    assert!(concludes(8.1) && !concludes(7.9));
}

#[test]
fn normal_values_sit_on_the_noise_floor() {
    let ratios = (1..=12).map(|seed| {
        let page = page(&format!("view=normal&dist=normal&stat=mean&n=1&reps=2000&seed={seed}"));
        number(&page, "distance") / number(&page, "floor")
    });
    assert_close(ratios.sum::<f64>() / 12.0, 1.0, 0.3);
}

#[test]
fn gini_bites_only_past_a_million_and_hard_trimming_never() {
    // a = 2, b = 4 and σ² = 1/(45n).
    let scaled: f64 = 12.0 * 45.0 + 4.0 * 45f64.powf(1.5);
    assert_close(number(&page("view=normal&stat=u-gini&reps=100"), "bites"), scaled * scaled / 2.0, 0.01);
    let hard = page("view=normal&stat=trimmed-mean&reps=100");
    assert!(!publishes(&hard, "bites") && !publishes(&hard, "corollary"));
}

/// Two-valued data keep σ large against M, so the bounds bite and could be refuted.
#[test]
fn every_bound_lies_above_the_measured_distance_at_every_size() {
    let mut biting = [0; 3];
    for stat in STATISTICS {
        let page = page(&format!("view=normal&dist=bernoulli(0.4)&stat={stat}&n=200&reps=5000"));
        let line = |name: &str| {
            let marks = page.panels.get(2).into_iter().flat_map(|figure| &figure.marks);
            let lines = marks.filter(|mark| mark.name.starts_with(name)).map(|mark| &mark.shape);
            lines
                .flat_map(|shape| match shape {
                    Shape::Line(points) => points.clone(),
                    Shape::Band(limits) => limits.iter().map(|&(n, _, hi)| (n, hi)).collect(),
                    _ => Vec::new(),
                })
                .collect::<Vec<_>>()
        };
        // The upper limit is at least two floors above the measurement.
        let (measured, floor) =
            ([line("Measured, 95%"), line("Approximated, limits")].concat(), 1.29 / 5000f64.sqrt());
        for (i, name) in ["Bound", "Corollary", "Empirical"].into_iter().enumerate() {
            for (n, bound) in line(name) {
                let Some((_, distance)) = measured.iter().find(|point| point.0 == n) else {
                    continue;
                };
                assert!(*distance <= bound + 6.0 * floor, "{stat}, {name}, n = {n}");
                biting[i] += u32::from(bound < 1.0);
            }
        }
    }
    assert!(biting.iter().all(|&count| count >= 10), "{biting:?}");
}

#[test]
fn it_copes() {
    assert_copes("normal");
}

#[test]
fn only_a_constant_is_called_constant() {
    let says = |link| page(&format!("view=normal&reps=100&{link}")).sentence.to_string().contains("constant");
    assert!(says("dist=data(3)&stat=median") && says("stat=u-kendall(1)"));
    assert!(
        !says("dist=bernoulli(0.2)&stat=median&n=1000") && !says("dist=bernoulli(0.2)&stat=median&n=1e5")
    );
}

#[test]
fn noise_is_not_drawn_as_a_distance() {
    let page = page("view=normal&dist=uniform&stat=mean&n=1e6&reps=100");
    assert_eq!(number(&page, "distance.lo"), 0.0);
    assert!(page.sentence.to_string().contains("is within"));
    let dots = page.panels[2].marks.iter().filter(|mark| matches!(mark.shape, Shape::Points(_)));
    assert_eq!(dots.count(), 1, "only the bound has a dot");
}

/// Three outliers among 100, with chance 1.5×10⁻⁴, move f by 1.04. They raise its variance from 8.8×10⁻⁴ to
/// 1.04×10⁻³, so the rest is 8% too narrow, which is a distance of at least 0.06.
#[test]
fn the_limits_allow_for_a_variance_that_the_runs_have_missed() {
    let law = "dist=mixture(999:uniform,1:uniform(100,101))";
    let page = page(&format!("view=normal&{law}&stat=trimmed-mean(0.02)&n=100&reps=3000"));
    assert!(!publishes(&page, "distance.hi") || number(&page, "distance.hi") > 0.06);
}

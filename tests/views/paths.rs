use crate::support::*;
use concentration_lab::figure::{Point, Shape};
use concentration_lab::view::{self, kit::Page};

const IDS: [&str; 4] = ["pointwise", "maximal", "union", "mixture"];

/// The four limits on |Sₘ| for τ = 1.
fn envelopes(m: f64, n: f64, delta: f64, rho: f64) -> [f64; 4] {
    [
        2.0 * m * (2.0 / delta).ln(),
        2.0 * n * (2.0 / delta).ln(),
        2.0 * m * (2.0 * m * (m + 1.0) / delta).ln(),
        (m + rho) * ((m + rho) / (rho * delta * delta)).ln(),
    ]
    .map(f64::sqrt)
}

/// The chance that a walk of fair signs has passed the limit within so many steps, by following its law.
fn crossing_chance(steps: usize, limit: impl Fn(f64) -> f64) -> f64 {
    let mut by_heads = vec![1.0];
    for m in 1..=steps {
        let mass = |heads: usize| by_heads.get(heads).unwrap_or(&0.0) / 2.0;
        let is_inside = |heads: usize| (2.0 * heads as f64 - m as f64).abs() <= limit(m as f64);
        by_heads =
            (0..=m).map(|k| if is_inside(k) { mass(k) + mass(k.wrapping_sub(1)) } else { 0.0 }).collect();
    }
    1.0 - by_heads.iter().sum::<f64>()
}

#[test]
fn a_coins_crossings_against_the_law_of_its_walk() {
    for seen in [1500, 200] {
        let page =
            page(&format!("view=paths&dist=bernoulli(0.5)&n=1500&delta=0.1&rho=20&reps=2e4&seen={seen}"));
        for (index, id) in IDS.into_iter().enumerate() {
            let limit = |m: f64| envelopes(m, 1500.0, 0.1, 20.0)[index];
            let (exact, found) = (crossing_chance(seen, limit), number(&page, id));
            assert!(
                (found - exact).abs() <= 4.0 * (exact.abs() / 2e4).sqrt() + 1e-9,
                "{id}: {found} for {exact}"
            );
            assert_eq!(exact > 0.1, index == 0, "{id}");
            assert_close(
                number(&page, &format!("{id}.radius")),
                0.5 * limit(seen as f64) / seen as f64,
                1e-6,
            );
        }
    }
}

#[test]
fn only_the_pointwise_envelope_breaks_its_promise() {
    for dist in ["normal(1e6,0.001)", "die", "bernoulli(0.02)", "beta(2,5)", "data(1:30,2:39,3:30,999999:1)"]
    {
        let page = page(&format!("view=paths&dist={dist}&n=5000&delta=0.05&reps=3000"));
        assert!(IDS[1..].iter().chain(&["outside"]).all(|id| number(&page, id) < 0.05), "{dist}");
        if dist.starts_with("normal") {
            assert!(number(&page, "pointwise.lo") > 0.13 && number(&page, "pointwise.hi") < 0.19);
        }
    }
}

#[test]
fn marks_stand_on_their_paths_beyond_their_envelopes() {
    let page = page("view=paths&dist=normal(3,2)&n=800&delta=0.2&reps=200");
    let paths = page.panels[0].marks.iter().filter_map(|mark| match &mark.shape {
        Shape::Line(points) => Some(points),
        _ => None,
    });
    let paths: Vec<_> = paths.collect();
    assert_eq!(paths.len(), 200);
    for (index, name) in ["Pointwise", "Maximal", "Union", "Mixture"].into_iter().enumerate() {
        let is_beyond =
            |&(m, mean): &Point| (mean - 3.0).abs() * m > 2.0 * envelopes(m, 800.0, 0.2, 100.0)[index];
        let firsts: Vec<Point> =
            paths.iter().filter_map(|path| path.iter().copied().find(is_beyond)).collect();
        assert_eq!(firsts, curve(&page, 0, &format!("{name}: first crossings")));
        assert_eq!(number(&page, IDS[index]), firsts.len() as f64 / 200.0);
    }
}

#[test]
fn no_envelope_is_drawn_for_heavy_tails_or_repeats() {
    for (keys, reason) in [
        ("dist=exponential", "subgaussian"),
        ("dist=pareto(0.2)", "subgaussian"),
        ("repeat=0.5", "independent"),
    ] {
        let page = page(&format!("view=paths&n=300&{keys}"));
        assert!(page.sentence.to_string().contains(reason) && page.numbers.is_empty(), "{keys}");
        assert!(page.panels[0].marks.iter().all(|mark| !mark.labelled), "{keys}");
    }
    // Repeats at ½ triple the variance of a mean.
    let page = page("view=paths&dist=normal&n=3000&repeat=0.5");
    let ends = page.panels[0].marks.iter().filter_map(|mark| mark.vertices(&page.panels[0].x.span).pop());
    assert_close(ends.map(|end| end.1 * end.1).sum::<f64>() / 200.0, 1e-3, 0.3);
}

fn segments(page: &Page, name: &str) -> Vec<(Point, Point)> {
    match &page.panels[0].marks.iter().find(|mark| mark.name == name).unwrap().shape {
        Shape::Segments(segments) => segments.clone(),
        _ => panic!("{name} is no segment"),
    }
}

#[test]
fn every_step_lies_in_its_interval_and_every_interval_within_m() {
    for stat in STATISTICS {
        for dist in ["uniform(2,5)", "discrete(0:5,1:3,40:1)"] {
            let page =
                page(&format!("view=paths&topic=martingale&dist={dist}&stat={stat}&n=9&seen=9&reps=40"));
            assert_sound(&page, stat);
            let (path, intervals) = (curve(&page, 0, "Forecast"), segments(&page, "Each step’s interval"));
            assert_eq!((path.len(), intervals.len()), (10, 9), "{stat}");
            assert_close(path[0].1, number(&page, "mean"), 1e-9);
            assert_eq!(number(&page, "forecast.se"), 0.0, "{stat}");
            for (at, (low, high)) in path[1..].iter().zip(intervals) {
                assert!(at.0 == low.0 && low.1 - 1e-9 <= at.1 && at.1 <= high.1 + 1e-9, "{stat} at {at:?}");
                assert!(high.1 - low.1 <= number(&page, "M") + 1e-9, "{stat} at {at:?}");
            }
        }
    }
}

/// The martingale of the mean gives the sample away, and Gini's has a formula in it: on uniform data
/// θ = 1/3 and h₁(x) = x² − x + ½.
#[test]
fn ginis_martingale_against_its_formula() {
    let of = |stat: &str| {
        page(&format!("view=paths&topic=martingale&dist=uniform&stat={stat}&n=12&seen=12&draw=4"))
    };
    let xs: Vec<f64> = curve(&of("mean"), 0, "Forecast")
        .windows(2)
        .map(|pair| 0.5 + 12.0 * (pair[1].1 - pair[0].1))
        .collect();
    assert!(xs.iter().all(|x| (0.0..1.0).contains(x)));
    let page = of("u-gini");
    let mark = page.panels[0].marks.iter().find(|mark| mark.name == "Forecast, 95% limits").unwrap();
    let Shape::Band(limits) = &mark.shape else { panic!("limits are a band") };
    for (k, &(_, lo, hi)) in limits.iter().enumerate() {
        let pairs: f64 =
            (0..k).flat_map(|j| (0..j).map(move |i| (i, j))).map(|(i, j)| (xs[i] - xs[j]).abs()).sum();
        let (singles, rest) = (xs[..k].iter().map(|x| x * x - x + 0.5).sum::<f64>(), 12.0 - k as f64);
        let exact = (pairs + rest * singles + rest * (rest - 1.0) / 6.0) / 66.0;
        assert!(
            (lo.midpoint(hi) - exact).abs() <= hi - lo + 1e-12 && hi - lo < 0.004,
            "{k}: {lo} to {hi} for {exact}"
        );
    }
    assert_close(number(&page, "azuma"), (12.0 * 200f64.ln() / 2.0).sqrt() / 6.0, 1e-12);
}

#[test]
fn a_long_martingale_keeps_its_steps() {
    let at = |keys: &str| page(&format!("view=paths&topic=martingale&{keys}"));
    let [before, after] = [700, 701].map(|seen| at(&format!("dist=die&stat=mean&n=1e6&seen={seen}")));
    let face = 3.5 + 1e6 * (number(&after, "forecast") - number(&before, "forecast"));
    assert!((face - face.round()).abs() < 1e-6 && (1.0..=6.0).contains(&face.round()));
    assert_close(number(&after, "interval"), 5e-6, 1e-6);
    let [before, after] = [150, 151].map(|seen| at(&format!("stat=u-gini&n=300&seen={seen}&reps=20")));
    let (low, high) = segments(&before, "Next step")[0];
    assert!((low.1 - 1e-12..=high.1 + 1e-12).contains(&number(&after, "forecast")));
    assert!(at("dist=normal&stat=mean").sentence.to_string().contains("needs bounded observations"));
}

#[test]
fn a_topic_of_another_view_gives_way() {
    let open = |link: &str| view::default_scenario().open(link);
    let carried = open("topic=martingale&view=paths").unwrap().with(&[("view", "mgf")]).unwrap();
    assert!(!carried.link().contains("martingale") && carried.text("topic") != "martingale");
    assert_eq!(open("view=paths&topic=sums").unwrap().text("topic"), "envelopes");
    assert!(open("view=paths&topic=martingal").err().unwrap().to_string().contains("martingale"));
}

#[test]
fn it_copes() {
    for keys in
        ["seen=0", "magnify=on", "topic=martingale", "topic=martingale&seen=0", "topic=martingale&seen=1e6"]
    {
        assert_copes(&format!("paths&{keys}"));
    }
}

#[test]
fn a_sample_of_zeros_ends_at_zero() {
    let page = page("view=paths&topic=martingale&dist=bernoulli(0.001)&stat=mean&n=20&seen=20");
    assert_eq!(number(&page, "forecast"), 0.0);
}

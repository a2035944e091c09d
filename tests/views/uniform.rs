use crate::support::*;
use concentration_lab::figure::Shape;
use concentration_lab::numeric::random::Random;

fn truth(keys: &str) -> f64 {
    number(&page(&format!("view=uniform&{keys}")), "truth")
}

/// From SciPy: `special.smirnovi(n, delta)`, and `stats.kstwo.isf(delta, n)` for both sides.
#[test]
fn continuous_laws_have_the_tails_of_smirnov_and_kolmogorov() {
    for (n, delta, side, expected, within) in [
        (1, 0.3, "upper", 0.7, 1e-7),
        (5, 0.05, "lower", 0.509_449_328_220, 1e-7),
        (100, 0.05, "upper", 0.120_665_687_730, 1e-7),
        (100, 1e-9, "upper", 0.316_852_790_028, 1e-7),
        (20_000, 0.3, "upper", 0.005_477_969_846_78, 1e-7),
        (1_000_000, 0.056_089_857_172_2, "upper", 0.0012, 1e-7),
        (1, 0.3, "both", 0.85, 1e-7),
        (5, 0.5, "both", 0.341_911_860_444, 1e-7),
        (50, 0.05, "both", 0.188_406_479_178, 1e-7),
        (140, 0.5, "both", 0.068_786_412_227_5, 1e-7),
        (100, 1e-6, "both", 0.265_798_847_379, 1e-7),
        (1000, 0.3, "both", 0.030_605_051_312_5, 2e-5),
        (100_000, 0.05, "both", 0.004_293_014_618_33, 1e-6),
    ] {
        assert_close(truth(&format!("dist=pareto(0.5)&n={n}&delta={delta}&side={side}")), expected, within);
    }
}

#[test]
fn the_whole_tail_falls_and_lies_under_massarts_bound() {
    for dist in ["normal", "die", "bernoulli(0.02)"] {
        for n in [1.0, 2.0, 7.0, 60.0, 401.0, 1e6_f64] {
            for (side, sides) in [("upper", 1.0), ("lower", 1.0), ("both", 2.0)] {
                if dist == "die" && n > 100.0 {
                    continue;
                }
                let page = page(&format!("view=uniform&dist={dist}&n={n}&side={side}&delta=0.05"));
                assert_close(number(&page, "dkw"), ((20.0_f64 * sides).ln() / (2.0 * n)).sqrt(), 1e-12);
                let tail = curve(&page, 1, "Exact");
                for pair in tail.windows(2) {
                    let (t, chance) = pair[1];
                    assert!(chance <= pair[0].1 * (1.0 + 1e-5) + 1e-19, "{dist} {n} {side}: {pair:?}");
                    assert!(
                        chance <= sides * (-2.0 * n * t * t).exp() * (1.0 + 1e-9),
                        "{dist} {n} {side} {t}"
                    );
                }
            }
        }
    }
}

#[test]
fn three_values_against_every_sample() {
    let (n, masses) = (12, [0.2_f64, 0.5, 0.3]);
    let factorial = |k: i32| (1..=k).map(f64::from).product::<f64>();
    for (side, signs) in [("upper", &[1.0][..]), ("lower", &[-1.0]), ("both", &[1.0, -1.0])] {
        let mut outcomes = Vec::new();
        for (a, b) in (0..=n).flat_map(|a| (0..=n - a).map(move |b| (a, b))) {
            let chance =
                [a, b, n - a - b].iter().zip(masses).map(|(&k, p)| p.powi(k) / factorial(k)).product::<f64>();
            let gaps = [f64::from(a) / 12.0 - 0.2, f64::from(a + b) / 12.0 - 0.7];
            let gap = signs.iter().flat_map(|sign| gaps.map(|gap| sign * gap)).fold(0.0, f64::max);
            outcomes.push((gap, factorial(n) * chance));
        }
        let tail = |t: f64| outcomes.iter().filter(|at| at.0 > t + 1e-10).map(|at| at.1).sum::<f64>();
        let page = page(&format!("view=uniform&dist=discrete(-1:2,0.3:5,70:3)&n=12&delta=0.02&side={side}"));
        for (t, chance) in curve(&page, 1, "Exact") {
            assert!((chance - tail(t)).abs() <= 1e-9 * chance + 1e-18, "{side} at {t}: {chance}");
        }
        let radius = outcomes.iter().map(|at| at.0).filter(|&t| tail(t) <= 0.02).fold(1.0, f64::min);
        assert_close(number(&page, "truth"), radius, 1e-8);
    }
}

/// Half of the mass is an atom at 0, and the rest is uniform on [0, 1].
#[test]
fn an_atom_and_repeats_against_the_definition() {
    let mut random = Random::new(5, "test", 0);
    for repeat in [0.0, 0.7] {
        let mut gap = |_| {
            let mut xs: Vec<f64> = Vec::new();
            for _ in 0..30 {
                let fresh = (2.0 * random.uniform() - 1.0).max(0.0);
                xs.push(*xs.last().filter(|_| random.uniform() < repeat).unwrap_or(&fresh));
            }
            let at = |x: f64| (xs.iter().filter(|&&y| y <= x).count() as f64 / 30.0 - 0.5 - 0.5 * x).abs();
            xs.iter().flat_map(|&x| [x, (x - 1e-12).max(0.0), 0.0]).map(at).fold(0.0, f64::max)
        };
        let mut gaps: Vec<f64> = (0..20_000).map(&mut gap).collect();
        gaps.sort_by(f64::total_cmp);
        let keys =
            format!("dist=mixture(1:data(0),1:uniform)&n=30&delta=0.1&side=both&reps=5e4&repeat={repeat}");
        let page = page(&format!("view=uniform&{keys}"));
        assert_close(number(&page, "truth"), gaps[18_000], 0.02);
        assert!(number(&page, "truth.lo") < number(&page, "truth.hi"));
        let draws_dkw =
            page.panels.iter().flat_map(|figure| &figure.marks).any(|mark| mark.name.contains("DKW"));
        assert_eq!([draws_dkw, publishes(&page, "dkw")], [repeat == 0.0; 2]);
    }
}

#[test]
fn the_marked_gap_is_the_largest_between_the_curves_drawn() {
    for (draw, side) in [(0, "both"), (1, "upper"), (2, "lower")] {
        let keys = format!("n=40&draw={draw}&side={side}");
        let shown = page(&format!("view=uniform&dist=uniform(3,5)&{keys}"));
        let gaps =
            curve(&shown, 0, "Empirical CDF").into_iter().map(|(x, y)| y - ((x - 3.0) / 2.0).clamp(0.0, 1.0));
        let (least, most) = gaps.fold((0.0, 0.0), |(least, most), gap| (gap.min(least), gap.max(most)));
        let largest = [most.max(-least), most, -least][draw];
        assert_close(number(&shown, "gap"), largest, 1e-9);
        let mark = shown.panels[0].marks.iter().find(|mark| mark.name == "Largest gap").unwrap();
        let Shape::Segments(ends) = &mark.shape else { panic!("the gap is a segment") };
        assert_close((ends[0].0.1 - ends[0].1.1).abs(), largest, 1e-9);
        assert_close(number(&page(&format!("view=uniform&dist=cauchy&{keys}")), "gap"), largest, 1e-9);
    }
}

#[test]
fn it_copes() {
    assert_copes("uniform");
    for keys in
        ["dist=beta(0.01,0.01)&n=1e5", "dist=poisson(1e4)&n=500", "dist=bernoulli(1e-6)&n=1e6&side=both"]
    {
        assert_sound(&page(&format!("view=uniform&reps=300&{keys}")), keys);
    }
    assert_eq!(truth("dist=data(3)&side=both"), 0.0);
}

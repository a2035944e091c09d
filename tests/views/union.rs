use crate::support::*;
use concentration_lab::bound::Estimate;
use concentration_lab::numeric::random::Random;

#[test]
fn fair_coins_against_a_binomial_sum() {
    let page = page("view=union&reps=1e5&method=plain");
    let masses: Vec<f64> = (0..=100)
        .map(|k| (1..=k).fold(0.5f64.powi(100), |mass, i| mass * f64::from(101 - i) / f64::from(i)))
        .collect();
    let any_beyond = |count: usize| 1.0 - masses[50 - count..=50 + count].iter().sum::<f64>().powi(100);
    let radius = (0..50).find(|&count| any_beyond(count) <= 0.05).unwrap();
    assert_close(number(&page, "truth"), radius as f64 / 100.0, 1e-6);
    assert_close(number(&page, "union"), (4000f64.ln() / 200.0).sqrt(), 1e-12);
    assert_close(number(&page, "single-fails"), any_beyond(13), 1e-9);
    assert_eq!(number(&page, "needed"), (100.0 * 4000f64.ln() / 40f64.ln()).ceil());
    let least = curve(&page, 0, "Empirical loss").iter().fold(1.0, |least, point| point.1.min(least));
    assert_close(number(&page, "optimism"), 0.5 - least, 1e-12);
}

/// In Python, -NormalDist().inv_cdf(-expm1(log(0.95) / 1e6)) is 5.32208.
#[test]
fn a_million_normal_means_exact_and_simulated() {
    let page = page("view=union&dist=normal&stat=worst-of(1e6)&n=4&delta=0.05&reps=1e5");
    assert_close(number(&page, "truth"), 5.32208 / 2.0, 1e-5);
    let [exact, simulated, bound] = ["Exact", "Simulated", "Union bound"].map(|name| curve(&page, 1, name));
    assert_eq!(simulated.last().unwrap().0, 1e6);
    for ((exact, simulated), bound) in exact.iter().zip(simulated).zip(bound) {
        assert_close(simulated.1, exact.1, 0.02);
        assert_close(bound.1, (0.5 * (20.0 * exact.0).ln()).sqrt(), 1e-9);
    }
}

#[test]
fn thresholds_against_scoring_every_classifier() {
    let (n, k, noise, mut random) = (40, 25, 0.1, Random::new(7, "test", 0));
    let mut worst = |_| {
        let sample: Vec<_> = (0..n)
            .map(|_| random.uniform())
            .collect::<Vec<_>>()
            .into_iter()
            .map(|u| (u, (u > 0.5) != (random.uniform() < noise)))
            .collect();
        let optimism = |j| {
            let omega = (f64::from(j) + 0.5) / f64::from(k);
            let errors = sample.iter().filter(|(u, y)| (*u > omega) != *y).count();
            let between = (omega - 0.5).abs();
            between * (1.0 - noise) + (1.0 - between) * noise - errors as f64 / f64::from(n)
        };
        (0..k).map(optimism).fold(f64::MIN, f64::max)
    };
    let mut gaps: Vec<f64> = (0..40_000).map(&mut worst).collect();
    gaps.sort_by(f64::total_cmp);
    let page = page(
        "view=union&predictors=thresholds&stat=worst-of(25)&n=40&noise=0.1&delta=0.1&side=lower&reps=4e4",
    );
    assert_close(number(&page, "truth"), gaps[36_000], 0.02);
    let beyond = gaps.iter().filter(|&&gap| gap > number(&page, "single")).count();
    assert_close(number(&page, "single-fails"), beyond as f64 / 4e4, 0.1);
    let simulated = curve(&page, 1, "Simulated");
    assert!(simulated.iter().zip(curve(&page, 1, "Union bound")).all(|(truth, bound)| truth.1 < bound.1));
    assert_close(simulated[18].1, simulated[9].1, 0.01);
}

/// Rₙ by its definition, with real labels and every classifier scored.
#[test]
fn the_rademacher_complexity_against_drawing_signs() {
    let mut random = Random::new(3, "test", 0);
    for (n, k, noise) in [(1, 2, 0.0), (7, 3, 0.3), (30, 200, 0.2)] {
        let mut best = |_| {
            let mut point = |_| {
                let u = random.uniform();
                (u, (u > 0.5) != (random.uniform() < noise), (random.uniform() - 0.5).signum())
            };
            let sample: Vec<_> = (0..n).map(&mut point).collect();
            let fit = |j| {
                let errors =
                    sample.iter().filter(|(u, y, _)| (*u > (f64::from(j) + 0.5) / f64::from(k)) != *y);
                errors.map(|point| point.2).sum::<f64>() / f64::from(n)
            };
            (0..k).map(fit).fold(f64::MIN, f64::max)
        };
        let simulated = Estimate::mean_of(&(0..40_000).map(&mut best).collect::<Vec<_>>());
        let page = page(&format!(
            "view=union&predictors=thresholds&stat=worst-of({k})&n={n}&noise={noise}&reps=100"
        ));
        assert!((number(&page, "complexity") - simulated.value).abs() < 4.0 * simulated.se, "{n}, {k}");
    }
}

#[test]
fn two_bounds_level_off_above_the_truth() {
    let page = page("view=union&predictors=thresholds&stat=worst-of(1000)&n=100&delta=0.05&reps=1e4");
    let deviation = (20f64.ln() / 200.0).sqrt();
    assert_close(number(&page, "growth"), (101f64.ln() / 50.0).sqrt() + deviation, 1e-12);
    let [truth, union, rademacher, growth] =
        ["Simulated", "Union bound", "Rademacher", "Growth"].map(|name| curve(&page, 1, name));
    assert!((0..19).all(|i| truth[i].1 < rademacher[i].1 && rademacher[i].1 <= growth[i].1));
    assert_eq!((rademacher[0].1, growth[18].1), (deviation, growth[7].1));
    // With a threshold between any two points, Rₙ is the mean maximum of a walk of 100 signs, over 100.
    // By reflection, P(max ≥ a) = P(S ≥ a) + P(S > a).
    let mass = |k: i32| (1..=k).fold(0.5f64.powi(100), |mass, i| mass * f64::from(101 - i) / f64::from(i));
    let maximum: f64 = (51..=100).map(|k| mass(k) * f64::from(2 * (2 * k - 100) - 1)).sum();
    assert_close(rademacher[18].1, maximum / 50.0 + deviation, 3e-4);
    assert!(rademacher[18].1 < union[18].1 && rademacher[9].1 > union[9].1);
}

#[test]
fn one_draw_of_signs_moves_the_fit_by_the_points_passed() {
    let page =
        page("view=union&predictors=thresholds&stat=worst-of(300)&n=15&noise=0&signs=on&draw=2&reps=100");
    let signed = [("Sign +", 1.0), ("Sign −", -1.0)].map(|(name, sign)| (curve(&page, 0, name), sign));
    let fits = curve(&page, 0, "Fit");
    for &(omega, fit) in &fits {
        let errors =
            |points: &[(f64, f64)]| points.iter().filter(|at| (at.0 > omega) != (at.0 > 0.5)).count();
        let expected: f64 = signed.iter().map(|(points, sign)| sign * errors(points) as f64 / 15.0).sum();
        assert!((fit - expected).abs() < 1e-12, "{omega}");
    }
    assert_eq!(number(&page, "fit"), fits.iter().fold(f64::MIN, |best, at| at.1.max(best)));
}

#[test]
fn dependence_gets_the_repaired_bound() {
    for predictors in ["independent", "thresholds"] {
        let page = page(&format!("view=union&repeat=0.6&reps=5e4&predictors={predictors}"));
        assert_close(number(&page, "union"), (4000f64.ln() / 50.0).sqrt(), 1e-12);
        assert!(number(&page, "truth") < number(&page, "union"));
        assert!(!publishes(&page, "rademacher") && !publishes(&page, "growth"));
    }
}

#[test]
fn it_copes() {
    ["union", "union&predictors=thresholds&signs=on", "union&needed=on"].into_iter().for_each(assert_copes);
}

#[test]
fn the_one_threshold_that_is_never_wrong_has_no_gap() {
    let page = page("view=union&predictors=thresholds&stat=worst-of(1)&n=1000&noise=0&reps=2000");
    assert_eq!(number(&page, "truth"), 0.0);
}

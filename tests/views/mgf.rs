use crate::support::*;
use concentration_lab::figure::Shape;
use concentration_lab::view::kit::Control;
use concentration_lab::{law, view};

#[test]
fn a_tilted_coin_is_another_coin() {
    let (page, weight) = (page("view=mgf&dist=bernoulli(0.2)&lambda=1.5"), 0.2 * 1.5f64.exp());
    let chance = weight / (0.8 + weight);
    assert_close(number(&page, "psi"), (0.8 + weight).ln() - 0.3, 1e-12);
    assert_close(number(&page, "tilted-variance"), chance * (1.0 - chance), 1e-12);
    // Kearns and Saul's proxy.
    assert_close(number(&page, "proxy"), 0.6 / (2.0 * 4f64.ln()), 1e-8);
    let tilted = page.panels[1].marks.iter().find(|mark| mark.name == "Tilted").unwrap();
    let Shape::Bars(bars) = &tilted.shape else { panic!("atoms are bars") };
    assert_close(bars[1].2, chance, 1e-12);
}

#[test]
fn a_tilted_exponential_has_a_smaller_rate() {
    for (x, density) in curve(&page("view=mgf&dist=exponential(2)&lambda=0.5"), 1, "Tilted") {
        assert_close(density, 1.5 * (-1.5 * x).exp(), 1e-3);
    }
}

#[test]
fn chernoffs_best_bound_is_the_known_one() {
    let best = |link: &str| number(&page(&format!("view=mgf&topic=chernoff&{link}")), "best-bound");
    let divergence = 0.7 * (0.7f64 / 0.2).ln() + 0.3 * (0.3f64 / 0.8).ln();
    assert_close(best("dist=bernoulli(0.2)&threshold=0.5"), (-divergence).exp(), 1e-9);
    assert_close(best("dist=normal(5,2)&threshold=-6"), (-4.5f64).exp(), 1e-9);
    assert_close(best("dist=exponential&threshold=3"), 4.0 * (-3f64).exp(), 1e-9);
    assert_eq!(best("dist=lognormal&threshold=3"), 1.0);
}

#[test]
fn equal_terms_double_tau_and_independent_ones_its_square() {
    let page = page("view=mgf&topic=sums&dist=rademacher&factor=-3");
    for (name, multiple) in [("single", 1.0), ("scaled", 9.0), ("independent", 2.0), ("identical", 4.0)] {
        assert_close(number(&page, name), multiple, 1e-9);
    }
    let agrees = |name: &str, psi: fn(f64) -> f64| {
        curve(&page, 1, name).iter().all(|&(x, y)| (y - psi(x)).abs() < 1e-9)
    };
    assert!(agrees("X₁ + X₂, independent", |lambda| 2.0 * lambda.cosh().ln()));
    assert!(agrees("X₁ + X₂, with X₁ = X₂", |lambda| (2.0 * lambda).cosh().ln()));
}

#[test]
fn heavy_tails_are_told_apart() {
    let says = |dist: &str| page(&format!("view=mgf&dist={dist}")).sentence.to_string();
    assert!(says("exponential(2)").ends_with("not subgaussian: ψ is finite only for λ < 2."));
    assert!(says("lognormal").ends_with("finite only for λ ≤ 0."));
    assert!(says("poisson").ends_with("outgrows every parabola."));
    let furthest =
        |dist: &str| number(&page(&format!("view=mgf&topic=average&n=1e5&dist={dist}")), "furthest");
    assert!(furthest("cauchy") > 0.5 && furthest("normal") < 0.015);
}

#[test]
fn every_law_and_topic_gives_true_statements() {
    let edges = [
        "data(3)",
        "bernoulli(1e-6)",
        "normal(1e6,0.001)",
        "beta(0.01,0.01)",
        "beta(1e6,1e6)",
        "binomial(1e6,0.5)",
        "pareto(0.5)",
        "pareto(1.5)",
        "lognormal(0,8)",
        "gamma(0.01,1)",
    ];
    for dist in law::ALL.iter().map(|family| family.signature.example).chain(edges) {
        for topic in ["tilt", "chernoff", "sums", "average", "markov", "moments", "unequal"] {
            for keys in
                ["", "lambda=1e30&threshold=1e30&logarithm=off", "lambda=0&threshold=0&factor=0", "lambda=-2"]
            {
                let link = format!("view=mgf&n=50&dist={dist}&topic={topic}&{keys}");
                let page = page(&link);
                assert_sound(&page, &link);
                let ordered = |small, large| {
                    !publishes(&page, small)
                        || !publishes(&page, large)
                        || number(&page, small) <= number(&page, large) * (1.0 + 1e-6)
                };
                let pairs = [
                    ("variance", "proxy"),
                    ("proxy", "hoeffding"),
                    ("tilted-variance", "hoeffding"),
                    ("truth", "best-bound"),
                    ("best-bound", "bound"),
                    ("truth", "markov"),
                    ("truth", "chebyshev"),
                    ("truth", "chernoff"),
                ];
                assert!(pairs.iter().all(|pair| ordered(pair.0, pair.1)), "{link}: {:?}", page.numbers);
            }
        }
    }
    assert_copes("mgf");
}

#[test]
fn another_statistic_waits_until_the_reader_changes_the_distribution() {
    let here = view::default_scenario().open("stat=gibbs-kl&view=mgf").unwrap();
    assert_eq!((here.text("stat").as_str(), here.link().as_str()), ("mean", "view=mgf&stat=gibbs-kl"));
    assert!(here.with(&[("view", "tail")]).unwrap().text("stat").starts_with("gibbs-kl"));
    assert_eq!(here.adopted().with(&[("dist", "normal"), ("view", "tail")]).unwrap().text("stat"), "mean");
    assert!(here.with(&[("stat", "meen")]).is_err());
}

#[test]
fn at_the_end_of_the_support_chernoffs_bound_falls_to_the_atom() {
    for (t, atom) in [(0.8, "0.200"), (-0.2, "0.800"), (0.9, "0")] {
        let page = page(&format!("view=mgf&topic=chernoff&dist=bernoulli(0.2)&threshold={t}"));
        assert!(
            page.sentence.to_string().ends_with(&format!("falls to the truth, {atom}.")),
            "{}",
            page.sentence
        );
        assert!(!publishes(&page, "best-lambda"));
    }
}

#[test]
fn the_slider_stops_at_the_normals_best_lambda() {
    for t in [-5.0, 0.3, 3.0, 4.9] {
        let page = page(&format!("view=mgf&topic=chernoff&dist=normal&threshold={t}"));
        let stops_there = |control: &Control| matches!(control, Control::Slider { key, stops, .. } if key == "lambda" && stops.contains(&t));
        assert!(page.controls.iter().any(stops_there), "{t}");
    }
}

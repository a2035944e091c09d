use crate::support::*;
use concentration_lab::analysis::{JOBS, Question, facts};
use concentration_lab::bound::{self, Bound, Outcome};
use concentration_lab::law::Law;
use concentration_lab::sample::Process;
use concentration_lab::setup::{Setup, Side};
use concentration_lab::work::Work;

fn outcome(dist: &str, stat: &str, n: u32, side: Side, delta: f64, id: &str) -> Outcome {
    let setup = question(dist, stat, n, side).setup;
    Bound::with_id(id).unwrap().outcome(&Work::settle(JOBS, |work| facts(&setup, work)), side, delta)
}

#[test]
fn a_tail_form_is_delta_at_its_radius() {
    let mut checked = 0;
    for (dist, stat) in [
        ("beta(2,5)", "mean"),
        ("poisson(3)", "mean"),
        ("laplace", "mean"),
        ("die(6)", "u-gini"),
        ("uniform", "worst-of(50)"),
        ("student-t", "mean"),
        ("normal", "trimmed-mean(0.25)"),
        ("exponential", "v-gini"),
    ] {
        for (bound, side) in bound::ALL.iter().flat_map(|bound| SIDES.map(|side| (bound, side))) {
            if let Outcome::Holds(curve) = outcome(dist, stat, 200, side, 1e-5, bound.id)
                && curve.radius.is_finite()
            {
                assert_close(
                    curve.tail(curve.radius).unwrap(),
                    1e-5,
                    1e-7,
                    &format!("{dist} {stat} {}", bound.id),
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 150);
}

#[test]
fn extensions_answer_to_the_classical_names() {
    let names = |stat: &str| {
        let (setup, asked) =
            (setup("uniform", stat, 50), ["hoeffding", "bernstein"].map(|id| Bound::with_id(id).unwrap()));
        bound::shown(&setup, Some(&asked)).iter().map(|bound| bound.name).collect::<Vec<_>>()
    };
    assert_eq!(names("u-gini"), ["Hoeffding", "Bernstein"]);
    assert_eq!(names("median"), ["Bounded difference", "Weak-interaction Bernstein"]);
}

#[test]
fn dependence_breaks_all_but_the_moment_bounds_and_the_repair() {
    let (n, r) = (200.0, 0.8f64);
    let setup =
        Setup::new(Law::parse("bernoulli").unwrap(), "mean", n as u32, Process::Sticky(r), Side::Upper)
            .unwrap();
    let analysis = analyse(
        &Question { setup, reps: Some(200_000), ..question("uniform", "mean", 1, Side::Upper) },
        None,
    );
    let inflation = (1.0 + r) / (1.0 - r) - 2.0 * r * (1.0 - r.powf(n)) / (n * (1.0 - r).powi(2));
    assert_close(analysis.variance.unwrap().value, 0.25 / n * inflation, 1e-12, "variance");
    assert_close(
        analysis.simulated.as_ref().unwrap().tails().unwrap().tally.moments().1,
        0.25 / n * inflation,
        0.015,
        "simulated variance",
    );
    let truth = analysis.simulated_radius.unwrap();
    for bound in bound::ALL {
        match analysis.bound(bound) {
            Outcome::Holds(curve) => assert!(
                ["markov", "cantelli", "chebyshev", "leon-perron"].contains(&bound.id)
                    && curve.radius > truth.hi,
                "{}",
                bound.id
            ),
            Outcome::Broken(curve, _) => assert!(
                curve.radius < truth.lo || ["berry-esseen", "multiplicative"].contains(&bound.id),
                "{}",
                bound.id
            ),
            _ => assert!(["dkw", "gaussian", "claim"].contains(&bound.id), "{} should be drawn", bound.id),
        }
    }
}

/// The least of three is nearly always under 10⁻¹⁰⁰ in the first; of the second's variance, 20,000 runs show
/// a small part.
#[test]
fn a_variance_that_the_runs_cannot_show_gives_no_bound() {
    for (dist, stat) in [("beta(0.001,5)", "smooth-quantile(0,0.1)"), ("lognormal(0,4)", "median")] {
        let analysis = analyse(&question(dist, stat, 3, Side::Upper), None);
        assert!(matches!(analysis.bound(Bound::with_id("chebyshev").unwrap()), Outcome::Unmet(_)), "{dist}");
    }
}

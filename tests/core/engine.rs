use crate::support::*;
use concentration_lab::analysis::{Analysis, JOBS, Question};
use concentration_lab::exact::spacings;
use concentration_lab::numeric::{Level, special::beta_cdf};
use concentration_lab::setup::Side;
use concentration_lab::sim::Values;
use concentration_lab::work::{self, Work};

fn json(analysis: &Analysis) -> String {
    serde_json::to_string(&analysis.report()).unwrap()
}

#[test]
fn the_order_of_replies_does_not_matter() {
    let question = Question {
        reps: Some(300_000),
        tilt: true,
        ..question("beta(2,5)", "gibbs-mean(4)", 30, Side::Upper)
    };
    let (expected, mut work) = (json(&analyse(&question, None)), Work::default());
    loop {
        let analysis = work.round(|work| Analysis::new(&question, None, work));
        if work.is_idle() {
            return assert_eq!(json(&analysis), expected);
        }
        let tasks: Vec<_> = std::iter::from_fn(|| work.next_task()).take(7).collect();
        for (index, task) in tasks.iter().enumerate().rev() {
            if index == 3 {
                work.retry(task.ticket)
            } else {
                _ = work.accept(task.ticket, &work::run(&task.bytes, JOBS).unwrap())
            }
        }
    }
}

#[test]
fn moving_delta_restarts_nothing_and_moving_n_stops_the_old_work() {
    let (first, mut work) =
        (Question { tilt: true, ..question("beta(2,5)", "u-gini", 20, Side::Upper) }, Work::default());
    while !work.round(|work| Analysis::new(&first, None, work)).done {
        work.finish(JOBS);
    }
    assert!(work.round(|work| Analysis::new(&Question { delta: 1e-7, ..first.clone() }, None, work)).done);
    assert!(work.next_task().is_none());

    work.round(|work| Analysis::new(&question("beta(2,5)", "u-gini", 21, Side::Upper), None, work));
    assert!(!work.is_idle());
    work.round(|work| Analysis::new(&first, None, work));
    assert!(work.next_task().is_none());
}

#[test]
fn the_tally_counts_exactly_the_values_that_are_simulated() {
    let (question, t) = (question("lognormal", "mean", 7, Side::Both), [0.9, 0.0, 0.25, 4.0, 1e3]);
    let all =
        Work::settle(JOBS, |work| work.demand(&question.setup, Values(question.batches()))).value.unwrap();
    for row in analyse(&question, Some(&t)).report().tail {
        let hits = all.iter().filter(|&&f| (f - 0.5f64.exp()).abs() > row.t).count();
        assert_eq!(row.empirical.unwrap().p, hits as f64 / 20_000.0);
    }
}

#[test]
fn a_far_location_costs_no_accuracy() {
    for (stat, scale) in
        [("mean", 1e-3), ("u-variance", 1e-6), ("u-gini", 1e-3), ("trimmed-mean", 1e-3), ("u-wilcoxon", 1.0)]
    {
        let radius =
            |dist| analyse(&question(dist, stat, 300, Side::Both), None).simulated_radius.unwrap().value;
        assert_close(radius("normal(1e6,0.001)"), scale * radius("normal(0,1)"), 1e-4, stat);
    }
}

/// A sum of k spacings is Beta(k, n + 1 − k). All three of the method's routes are taken.
#[test]
fn spacings_give_the_beta_law() {
    for (n, k) in [
        (5, 2),
        (150, 40),
        (150, 70),
        (1000, 500),
        (1000, 66),
        (100_000, 3),
        (6000, 3000),
        (40_000, 5000),
        (100_000, 30_000),
    ] {
        let exact = spacings::weighted(n, move || (0..=n).map(|j| f64::from(j < k)).collect()).ok().unwrap();
        let (a, b) = (f64::from(k), f64::from(n + 1 - k));
        let deviation = (a * b / (a + b).powi(3)).sqrt();
        for x in [-7.0, -1.0, 0.0, 0.01, 2.0, 9.0]
            .map(|z| a / (a + b) + z * deviation)
            .into_iter()
            .filter(|x| (0.0..1.0).contains(x))
        {
            assert_close(
                exact.cdf(x).nearer_tail(),
                beta_cdf(a, b, Level::below(x)).nearer_tail(),
                1e-8,
                &format!("{k} of {n} at {x}"),
            );
        }
    }
}

/// The same binomial law, by convolution on a lattice that is not the whole numbers, and by the incomplete beta function.
#[test]
fn convolution_keeps_the_far_tail() {
    let (n, t) = (20_001, [0.0, 0.01, 0.03, 0.05]);
    let tails = |dist, scale: f64| {
        analyse(
            &Question { reps: Some(10), ..question(dist, "mean", n, Side::Both) },
            Some(&t.map(|t| t * scale)),
        )
        .report()
        .tail
    };
    for (convolved, formula) in
        tails("discrete(0.1:49,0.4:42,0.7:9)", 0.3).iter().zip(tails("binomial(2,0.3)", 1.0))
    {
        assert_close(convolved.exact.unwrap(), formula.exact.unwrap(), 1e-8, "tail");
    }
}

#[test]
fn the_true_radius_of_a_lattice_is_an_atom() {
    // Of 10 fair coins, more than 8 are heads with chance 11/1024, and more than 9 with 1/1024.
    for (delta, radius) in [(0.011, 0.3), (0.01, 0.4), (11.0 / 1024.0, 0.3), (1e-4, 0.5), (0.5, 0.0)] {
        let analysis = analyse(&Question { delta, ..question("bernoulli", "mean", 10, Side::Upper) }, None);
        assert!((analysis.exact_radius.unwrap() - radius).abs() < 1e-12, "{delta}");
    }
    let simulated =
        analyse(&Question { delta: 0.03, ..question("bernoulli", "mean", 10, Side::Upper) }, None)
            .simulated_radius;
    assert_close(simulated.unwrap().value, 0.3, 1e-12, "simulated");
}

#[test]
fn tiny_and_zero_deviations_of_a_lattice() {
    let exact = |dist, stat, n, t| {
        analyse(&question(dist, stat, n, Side::Lower), Some(&[t])).report().tail[0].exact.unwrap()
    };
    assert_eq!(exact("bernoulli(0)", "mean", 5, 0.0), 0.0);
    // The least of three is 0 but for a chance of 10⁻⁹, which is its mean.
    assert_close(exact("poisson(0.001)", "smooth-quantile(0,0.1)", 3, 4e-10), 1.0, 1e-8, "minimum");
}

//! U- and V-statistics of any order, and the direct constants of the Gibbs quantities.

use crate::support::*;
use concentration_lab::analysis::Question;
use concentration_lab::bound::Bound;
use concentration_lab::numeric::random::Random;
use concentration_lab::setup::Side;
use concentration_lab::stat::gibbs::{Loss, Model, Quantity};
use concentration_lab::stat::{self, Derivation};

const QUANTITIES: [Quantity; 4] =
    [Quantity::FreeEnergy, Quantity::Mean, Quantity::Risk, Quantity::Divergence];

#[test]
fn maxima_of_a_given_sample() {
    let sample = [0.2, 0.9, 0.4, 0.7, 0.1].map(|x| vec![x]);
    for (stat, value) in [("u-max(2)", 0.67), ("u-max(4)", 0.86), ("v-max(3)", 0.7192), ("u-max(1)", 0.46)] {
        assert_close(stat::evaluate(stat, &sample).unwrap(), value, 1e-12, stat);
    }
    assert!(stat::evaluate("u-max(6)", &sample).unwrap_err().to_string().contains("at least 6"));
}

/// The largest of m draws has the mean Σ1/k if they are exponential, and the law beta(am, 1) if they are beta(a, 1).
#[test]
fn the_maximum_has_its_mean_its_constants_and_its_blocks() {
    for (m, n) in [(2, 9), (5, 103), (10, 20_000)] {
        let of = |dist| {
            analyse(
                &Question { reps: Some(10), ..question(dist, &format!("u-max({m})"), n, Side::Upper) },
                None,
            )
        };
        let harmonic: f64 = (1..=m).map(|k| 1.0 / f64::from(k)).sum();
        assert_close(of("exponential").mean.unwrap().value, harmonic, 1e-8, "mean");
        let (analysis, a, order) = (of("beta(3,1)"), 3.0 * f64::from(m), f64::from(m));
        assert_close(analysis.m.unwrap(), order / f64::from(n), 1e-9, "M");
        assert_close(analysis.j.unwrap(), order * (order - 1.0) / f64::from(n - 1), 1e-8, "J");
        let (blocks, level, variance) = (f64::from(n / m), 100f64.ln(), a / ((a + 1.0).powi(2) * (a + 2.0)));
        let radius = |id| analysis.bound(Bound::with_id(id).unwrap()).curve().unwrap().radius;
        assert_close(radius("hoeffding"), (level / (2.0 * blocks)).sqrt(), 1e-12, "Hoeffding");
        let half = level / (3.0 * blocks);
        assert_close(
            radius("bernstein"),
            half + (half * half + 2.0 * variance * level / blocks).sqrt(),
            1e-8,
            "Bernstein",
        );
    }
}

#[test]
fn the_direct_constants_at_five() {
    let model = Model { beta: 5.0, models: 32, loss: Loss::Absolute };
    for (quantity, (a, b)) in
        QUANTITIES.into_iter().zip([(5.0, 25.0), (2.5, 12.5), (3.0, 21.6), (10.0, 82.8)])
    {
        let found = model.constants(quantity, Derivation::Direct);
        assert_close(found.0, a, 3e-3, "a");
        assert_close(found.1, b, 3e-3, "b");
    }
}

/// Any table of losses in [0, 1], with ascent over its corners, where differences are largest.
#[test]
fn no_difference_passes_the_direct_constants() {
    let mut nearest = [0f64; 2];
    for trial in 0..400 {
        let mut random = Random::new(trial, "losses", 0);
        let (beta, models) = (0.1 * 300f64.powf(random.uniform()), 2 + random.word() as usize % 15);
        let (n, model) =
            ((2.0 * 500f64.powf(random.uniform())).round(), Model { beta, models, loss: Loss::Absolute });
        let quantity = QUANTITIES[trial as usize % 4];
        let (a, b) = model.constants(quantity, Derivation::Direct);
        // For each model: the mean loss of the others, then two losses for each of two observations.
        let shares = |table: &[[f64; 5]]| {
            let f = |i: usize, j: usize| {
                model.quantity(
                    quantity,
                    &table.iter().map(|row| ((n - 2.0) * row[0] + row[i] + row[j]) / n).collect::<Vec<_>>(),
                )
            };
            [n * (f(1, 3) - f(2, 3)).abs() / a, n * n * (f(1, 3) - f(2, 3) - f(1, 4) + f(2, 4)).abs() / b]
        };
        for (order, nearest) in nearest.iter_mut().enumerate() {
            let mut table = vec![[0.5; 5]; models];
            for _ in 0..300 {
                let (mut tried, place) = (table.clone(), random.word() as usize % 5);
                let value = if place == 0 { random.uniform() } else { random.uniform().round() };
                tried[random.word() as usize % models][place] = value;
                if shares(&tried)[order] >= shares(&table)[order] {
                    table = tried;
                }
            }
            *nearest = nearest.max(shares(&table)[order]);
        }
    }
    assert!(nearest.iter().all(|share| (0.9..=1.0 + 1e-6).contains(share)), "{nearest:?}");
}

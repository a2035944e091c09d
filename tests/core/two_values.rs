//! On two values, the exact law and the simulation both come from one table of f by count. So each is held
//! against what does not: the list of all samples, and samples drawn one observation at a time.

use crate::definitions::{all_statistics, by_definition};
use crate::enumerated::Enumerated;
use crate::support::*;
use concentration_lab::numeric::random::Random;
use concentration_lab::sample::{Companion, Observation};
use concentration_lab::setup::Side;

const N: u32 = 11;
const ATOMS: [(f64, f64); 2] = [(0.0, 0.7), (1.0, 0.3)];
const RUNS: usize = 20_000;

/// The share of runs above each threshold is within what Dvoretzky, Kiefer and Wolfowitz allow once in a million.
#[track_caller]
fn assert_follows(runs: &[(f64, u32)], tails: &[(f64, f64)], what: &str) {
    let total: f64 = runs.iter().map(|run| f64::from(run.1)).sum();
    for &(threshold, tail) in tails {
        let above: f64 = runs.iter().filter(|run| run.0 > threshold).map(|run| f64::from(run.1)).sum();
        assert!((above / total - tail).abs() < (2e6f64.ln() / (2.0 * total)).sqrt(), "{what} at {threshold}");
    }
}

#[test]
fn simulation_and_the_exact_law_check_each_other() {
    let mut checked = 0;
    for stat in all_statistics() {
        let question = question("bernoulli(0.3)", stat, N, Side::Upper);
        let setup = &question.setup;
        if setup.stat.reads().companion != Companion::None
            || !setup.target.is_centred()
            || !setup.is_symmetric()
        {
            continue;
        }
        let listed = Enumerated::new(setup, &ATOMS);
        // Just past each value of f, on either side of the mean.
        let thresholds: Vec<f64> = listed.law.iter().map(|(value, _)| value + 1e-5).collect();
        let exact_tail = |threshold: f64| {
            let (side, t) =
                (if threshold > listed.mean { Side::Upper } else { Side::Lower }, threshold - listed.mean);
            let question = concentration_lab::analysis::Question { side, reps: Some(4), ..question.clone() };
            let exact = analyse(&question, Some(&[t.abs()])).report().tail[0].exact.unwrap();
            assert_close(exact, listed.tail(side, t.abs()), 1e-9, stat);
            (threshold, if side == Side::Upper { exact } else { 1.0 - exact })
        };
        let exact: Vec<(f64, f64)> = thresholds.iter().copied().map(exact_tail).collect();

        let (mut random, mut known) = (Random::new(1, stat, 0), vec![None; 1 << N]);
        let tossed = |_| {
            let tosses = (0..N).fold(0, |bits, _| 2 * bits + usize::from(random.uniform() < ATOMS[1].1));
            let sample = || (0..N).map(|k| Observation::at((tosses >> k & 1) as f64)).collect::<Vec<_>>();
            (*known[tosses].get_or_insert_with(|| by_definition(setup, &sample(), &ATOMS)), 1)
        };
        assert_follows(&(0..RUNS).map(tossed).collect::<Vec<_>>(), &exact, &format!("{stat}, tossed"));

        let tails: Vec<(f64, f64)> = thresholds
            .iter()
            .map(|&threshold| (threshold, listed.tail(Side::Upper, threshold - listed.mean)))
            .collect();
        let mut values = vec![0.0; 10 * RUNS];
        setup.replicator().fill(&mut random, &mut values);
        assert_follows(&values.iter().map(|&value| (value, 1)).collect::<Vec<_>>(), &tails, stat);
        let (values, times) = setup.replicator().count_values(&mut random, 100 * RUNS).unwrap();
        assert_follows(
            &values.into_iter().zip(times).collect::<Vec<_>>(),
            &tails,
            &format!("{stat}, counted"),
        );
        checked += 1;
    }
    assert!(checked > 20);
}

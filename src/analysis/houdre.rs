//! What Efron–Stein loses, and Houdré's bound on that, both from second differences.
//!
//! With Vₖ the variance of f's Hoeffding component of order k, the loss EΣ² − σ² is Σ(k − 1)Vₖ. Take DˡDᵏf
//! twice, keeping each other observation with probability ρ and redrawing it otherwise: n(n − 1)/4 times the
//! mean product is C(ρ) = Σk(k − 1)Vₖρᵏ⁻². So Houdré's term is C(1), and the loss is ∫ρ·C(ρ)dρ. Unlike a
//! difference of two estimates, this has a relative error that does not grow with n.

use super::Estimate;
use super::differences::{Differences, Site};
use super::sweep::{Rung, affordable};
use crate::sample::{PointSampler, Reads};
use crate::setup::Setup;
use crate::sim::{Batches, Pilot};
use crate::work::{Job, Work};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy)]
pub struct Loss {
    /// EΣ² − σ².
    pub actual: Estimate,
    /// ¼Σ E(DˡDᵏf)² over k ≠ l; None while it is not known.
    pub houdre: Option<Estimate>,
}

impl Loss {
    /// Simulates only what no formula gives, and only if there are `reps`.
    pub fn of(rung: &Rung, seed: u32, reps: Option<u64>, work: &mut Work) -> Option<Self> {
        let (setup, facts) = (rung.setup(), rung.facts());
        if setup.is_mean() || setup.n == 1 || setup.law.range() == Some(0.0) && !setup.stat.ignores_law() {
            return Some(Self { actual: Estimate::exact(0.0), houdre: Some(Estimate::exact(0.0)) });
        }
        let known = facts.efron_stein.known().zip(facts.variance.known()).filter(|(a, b)| a.se + b.se == 0.0);
        let exact = known.map(|(sum, variance)| sum.value - variance.value).map(|loss| {
            Estimate::exact(if loss > 1e-12 * facts.variance.known().map_or(0.0, |v| v.value) {
                loss
            } else {
                0.0
            })
        });
        // A kernel of pairs has no component beyond the second, and nor has the range of three.
        if let (Some(actual), "u-" | "v-") = (exact, &setup.family.signature.name[..2]) {
            return Some(Self { actual, houdre: Some(Estimate::exact(2.0 * actual.value)) });
        }
        let runs = reps
            .filter(|_| rung.is_settled())
            .map(|reps| work.demand(setup, Interactions(Batches { seed, reps })));
        let (done, runs) = runs.map_or((false, None), |runs| (runs.done, runs.value));
        let [actual, houdre] = [0, 1].map(|i| {
            let estimate = Estimate::mean_of(&runs.as_ref()?[i]);
            // Runs that all gave 0 show only that second differences are rare.
            let unseen = rung.sensitivity().map_or(f64::MIN_POSITIVE, |s| s.j * s.j / 4.0)
                / runs.as_ref()?[i].len() as f64;
            Some(if estimate.se > 0.0 { estimate } else { Estimate { se: unseen, ..estimate } })
        });
        let actual = exact.or(actual)?;
        // Where second differences are rare and large, as for a median, the plain difference does better.
        let by_difference = reps.filter(|_| done && !actual.is_resolved()).and_then(|reps| {
            let reps = affordable(Pilot::cost(setup), (reps as f64).max(5.0))?;
            let sum = Estimate::mean_of(&work.demand(setup, Pilot(Batches { seed, reps })).value?);
            let variance = rung.variance().filter(|_| sum.se > 0.0)?;
            Some(Estimate { value: sum.value - variance.value, se: sum.se.hypot(variance.se) })
        });
        let actual = by_difference.filter(|other| other.se < actual.se).unwrap_or(actual);
        Some(Self { actual: Estimate { value: actual.value.max(0.0), ..actual }, houdre })
    }
}

/// Unbiased estimates of the loss and of Houdré's term, one of each from a replication.
#[derive(Serialize, Deserialize)]
pub struct Interactions(pub Batches);

impl Interactions {
    /// Nanoseconds for a replication: two samples, and eight evaluations that may have to sort.
    pub fn cost(setup: &Setup) -> f64 {
        let n = f64::from(setup.n);
        let sorting = if setup.stat.reads().sorted { 2.0 * n * n.log2() } else { 0.0 };
        40.0 * n + 8.0 * (60.0 + 3.0 * n + sorting + setup.stat.costs(n).0)
    }
}

impl Job for Interactions {
    type Output = [Vec<f64>; 2];

    fn chunks(&self, setup: &Setup) -> u32 {
        self.0.chunks(Self::cost(setup))
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Self::Output {
        let (mut random, count) = self.0.open(Self::cost(setup), "second differences", chunk);
        let mut coins = self.0.open(Self::cost(setup), "kept observations", chunk).0;
        let (differences, n) = (Differences::new(setup, &|f| f), f64::from(setup.n));
        let (reads, mut output) = (Reads { sorted: false, ..setup.stat.reads() }, Self::Output::default());
        PointSampler::of_observations(&setup.source(), reads, 2 * setup.n, 0.0).each(
            count,
            &mut random,
            |drawn| {
                let site = |i: usize| (drawn[i].x, drawn[i].y);
                let (swaps, others) = ([[site(0), site(1)], [site(2), site(3)]], (4..drawn.len()).step_by(2));
                let rho = coins.uniform().sqrt();
                let held: Vec<(Site, u32)> = others.clone().map(|i| (site(i), 1)).collect();
                let shaken: Vec<(Site, u32)> =
                    others.map(|i| (site(i + usize::from(coins.uniform() > rho)), 1)).collect();
                let [first, second] = [held, shaken].map(|held| differences.of(&held, &swaps));
                output[0].push(n * (n - 1.0) / 8.0 * first * second);
                output[1].push(n * (n - 1.0) / 8.0 * (first * first + second * second));
            },
        );
        output
    }

    fn merge(total: &mut Self::Output, next: Self::Output) {
        total.iter_mut().zip(next).for_each(|(total, next)| total.extend(next));
    }
}

//! What Efron–Stein loses, and Houdré's bound on that, both from second differences.
//!
//! With Vₖ the variance of f's Hoeffding component of order k, the loss EΣ² − σ² is Σ(k − 1)Vₖ. Take DˡDᵏf
//! twice, keeping each other observation with probability ρ and redrawing it otherwise: n(n − 1)/4 times the
//! mean product is C(ρ) = Σk(k − 1)Vₖρᵏ⁻². So Houdré's term is C(1)/2, and the loss is ∫ρ·C(ρ)dρ. Unlike a
//! difference of two estimates, this has a relative error that does not grow with n.

use super::Estimate;
use super::Summary;
use super::differences::{Differences, Site};
use super::sweep::affordable;
use super::unseen::{Allowance, Unseen};
use crate::sample::{Order, Process, Sampler};
use crate::setup::Setup;
use crate::sim::{Batches, Pilot};
use crate::stat::Spread;
use crate::work::{Job, Work};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// A difference of two exact sums that is under this share of them is rounding.
pub const RESOLUTION: f64 = 1e-12;

/// Each is None while it is not known, and where the runs do not show it.
#[derive(Clone, Copy, Default)]
pub struct Loss {
    /// EΣ² − σ².
    pub actual: Option<Estimate>,
    /// ⅛Σ E(DˡDᵏf)² over k ≠ l.
    pub houdre: Option<Estimate>,
}

impl Loss {
    /// Simulates only what no formula or sum gives, and only if there are `reps`.
    pub fn of(summary: &Summary, seed: u32, reps: Option<u64>, work: &mut Work) -> Self {
        let (setup, facts) = (summary.setup(), summary.facts());
        let both =
            |value: f64| Self { actual: Some(Estimate::exact(value)), houdre: Some(Estimate::exact(value)) };
        if setup.is_mean() || setup.n == 1 || summary.sensitivity().is_some_and(|own| own.j == 0.0) {
            return both(0.0);
        }
        let known = facts.efron_stein.known().zip(facts.variance.known()).filter(|(a, b)| a.se + b.se == 0.0);
        let Some((sum, variance)) = known else { return Self::simulated(summary, seed, reps, work) };
        let loss = Some(sum.value - variance.value)
            .filter(|&loss| loss > RESOLUTION * variance.value)
            .unwrap_or(0.0);
        // With no component beyond the second, Houdré's inequality is an equality.
        if setup.structure.degree == Some(2) {
            return both(loss);
        }
        let summed = work.demand(setup, Summed);
        let houdre = match summed.value.as_deref() {
            Some(&Some(sum)) => Some(Estimate::exact(sum.max(loss))),
            Some(None) => Self::simulated(summary, seed, reps, work).houdre,
            None => None,
        };
        Self { houdre, ..both(loss) }
    }

    fn simulated(summary: &Summary, seed: u32, reps: Option<u64>, work: &mut Work) -> Self {
        let setup = summary.setup();
        let Some(reps) = reps.filter(|_| summary.is_settled()) else { return Self::default() };
        let (runs, unseen) =
            (work.demand(setup, Interactions(Batches { seed, reps })), work.demand(setup, Unseen));
        let (Some(values), Some(unseen)) = (runs.value, unseen.value) else { return Self::default() };
        let allowing = |values: &[f64], part: fn(Allowance) -> f64| {
            let estimate = Estimate::mean_of(values);
            Estimate { se: estimate.se.max(part(unseen.after(values.len() as f64))), ..estimate }
        };
        let (direct, houdre) =
            (allowing(&values[0], |part| part.loss), allowing(&values[1], |part| part.houdre));
        let is_shown = |estimate: &Estimate| estimate.se > 0.0 && estimate.is_resolved();
        // Where second differences are rare and large, as for a median, the plain difference does better.
        let mut by_difference = || {
            let reps = affordable(Pilot::cost(setup), (reps as f64).max(5.0)).filter(|_| runs.done)?;
            let sum = mean_of_estimator(setup, seed, reps, work).0?;
            let variance = summary.variance()?;
            Some(Estimate { value: sum.value - variance.value, se: sum.se.hypot(variance.se) })
        };
        let actual = Some(direct).filter(is_shown).or_else(|| by_difference().filter(is_shown));
        Self { actual, houdre: Some(houdre).filter(is_shown) }
    }
}

/// EΣ², as the mean of v_f over so many samples, and whether all are in.
pub fn mean_of_estimator(
    setup: &Rc<Setup>,
    seed: u32,
    reps: u64,
    work: &mut Work,
) -> (Option<Estimate>, bool) {
    let (pilot, unseen) = (work.demand(setup, Pilot(Batches { seed, reps })), work.demand(setup, Unseen));
    let estimate = pilot.value.zip(unseen.value).map(|(values, unseen)| {
        let estimate = Estimate::mean_of(&values);
        Estimate { se: estimate.se.hypot(unseen.after(values.len() as f64).efron_stein), ..estimate }
    });
    (estimate, pilot.done && unseen.done)
}

/// Houdré's term, where a sum gives it.
#[derive(Serialize, Deserialize)]
pub(super) struct Summed;

impl Job for Summed {
    type Output = Option<f64>;

    fn run(&self, setup: &Setup, _chunk: u32) -> Option<f64> {
        setup.slow_spread(Spread::Houdre)
    }
}

/// Unbiased estimates of the loss and of Houdré's term, one of each from a replication.
#[derive(Serialize, Deserialize)]
pub struct Interactions(pub Batches);

impl Interactions {
    /// Nanoseconds for a replication: two samples, and eight evaluations that may have to sort.
    pub fn cost(setup: &Setup) -> f64 {
        let n = f64::from(setup.n);
        let sorting = if setup.stat.reads().order == Order::Ascending { 2.0 * n * n.log2() } else { 0.0 };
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
        let (reads, mut output) = (setup.stat.reads().unsorted(), Self::Output::default());
        Sampler::of_observations(&setup.source(), reads, 2 * setup.n, Process::Independent).each(
            count,
            &mut random,
            |drawn| {
                let site = |i: usize| (drawn[i].x, drawn[i].y);
                let (swaps, others) = ([[site(0), site(1)], [site(2), site(3)]], (4..drawn.len()).step_by(2));
                let rho = coins.uniform().sqrt();
                let held: Vec<(Site, u32)> = others.clone().map(|i| (site(i), 1)).collect();
                let shaken: Vec<(Site, u32)> =
                    others.map(|i| (site(i + usize::from(coins.uniform() > rho)), 1)).collect();
                // Where the order matters, one pair stands for all only if it is drawn from them all.
                let mut places = [held.len(); 2];
                if !setup.is_symmetric() {
                    let [k, l] = [n, n - 1.0].map(|count| (coins.uniform() * count) as usize);
                    places = if l < k { [l, k - 1] } else { [k, l] };
                }
                let [first, second] = [held, shaken].map(|held| differences.at(&held, &swaps, places));
                output[0].push(n * (n - 1.0) / 8.0 * first * second);
                output[1].push(n * (n - 1.0) / 16.0 * (first * first + second * second));
            },
        );
        output
    }

    fn merge(total: &mut Self::Output, next: Self::Output) {
        total.iter_mut().zip(next).for_each(|(total, next)| total.extend(next));
    }
}

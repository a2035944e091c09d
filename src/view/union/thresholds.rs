//! K threshold classifiers 1{u > ω}, ω = (j − ½)/K, scored on one labelled sample with u uniform.
//! Neighbours err on nearly the same points, so their gaps are far from independent.

use std::rc::Rc;

use crate::bound::{hoeffding, leon_perron};
use serde::{Deserialize, Serialize};

use super::{Scored, Truth, sizes};
use crate::analysis::{FEWEST_HITS, shown_stride};
use crate::law::Law;
use crate::numeric::random::Random;
use crate::sample::{Companion, Observation, Reads, Sampler};
use crate::scenario::Scenario;
use crate::setup::{Setup, Side};
use crate::sim::Batches;
use crate::view::kit::gaps::{BINS, Counts, bin, bin_width};
use crate::view::kit::learner;
use crate::work::{Job, Work};

const SHOWN: u32 = 400;

/// The scenario as the bounds see it: a loss of 0 or 1 whose variance is at most a fair coin's.
pub fn losses(scenario: &Scenario) -> Scenario {
    let bounds =
        if !scenario.setup.process.is_independent() { leon_perron::ENTRY.id } else { hoeffding::ENTRY.id };
    scenario
        .adopted()
        .with(&[("dist", "bernoulli(0.5)"), ("bounds", bounds), ("pin", "")])
        .expect("any K suits a coin")
}

pub fn true_loss(omega: f64, noise: f64) -> f64 {
    noise + (1.0 - 2.0 * noise) * (omega - 0.5).abs()
}

fn sampler(setup: &Setup, noise: f64) -> Sampler {
    let law = Law::parse("uniform(0,1)").expect("the defaults are valid");
    let companion = Companion::Label { cut: 0.5, noise };
    Sampler::of_observations(&law, Reads { companion, ..Reads::SORTED }, setup.n, setup.process)
}

/// A sample, as the steps of the empirical loss: (the u at which a step ends, the loss before it).
struct Steps(Vec<(f64, f64)>);

impl Steps {
    /// One step ends at ½, so that the true loss is linear along each. A point's loss counts `weight` times.
    fn new(sample: &[Observation], n: u32, weight: impl Fn(usize) -> f64) -> Self {
        let half = sample.partition_point(|point| point.x <= 0.5);
        let mut errors: f64 = sample.iter().enumerate().map(|(i, point)| weight(i) * (1.0 - point.y)).sum();
        let (mut steps, share) = (Vec::with_capacity(sample.len() + 2), 1.0 / f64::from(n));
        for (points, end) in [(0..half, 0.5), (half..sample.len(), 1.0)] {
            for i in points {
                steps.push((sample[i].x, errors * share));
                errors += weight(i) * (2.0 * sample[i].y - 1.0);
            }
            steps.push((end, errors * share));
        }
        Self(steps)
    }

    /// Shows the first and the last of the K thresholds on each step that has any, with their empirical loss.
    /// Among them are the winner and the worst gap, so no K costs more than the sample's size.
    #[inline]
    fn extremes(&self, k: f64, mut read: impl FnMut(f64, f64)) {
        let (mut passed, spacing) = (0.0, 1.0 / k);
        for &(end, loss) in &self.0 {
            let reached = f64::from((end * k + 0.5) as u32);
            if reached > passed {
                read((passed + 0.5) * spacing, loss);
                read((reached - 0.5) * spacing, loss);
                passed = reached;
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Scores {
    seed: u32,
    draw: u32,
    noise: f64,
    k: u32,
    /// Each loss is multiplied by its point's random sign, and the largest average wins.
    signed: bool,
}

impl Job for Scores {
    type Output = Scored;

    fn run(&self, setup: &Setup, _chunk: u32) -> Scored {
        let (mut steps, k) = (Steps(Vec::new()), f64::from(self.k));
        let mut random = Random::new(self.seed, "labelled sample", self.draw);
        let (mut coin, mut signs) = (Random::new(self.seed, "random signs", self.draw), Vec::new());
        sampler(setup, self.noise).each(1, &mut random, |sample| {
            if self.signed {
                signs.extend(
                    sample.iter().map(|point| (point.x, if coin.uniform() < 0.5 { 1.0 } else { -1.0 })),
                );
            }
            steps = Steps::new(sample, setup.n, |i| signs.get(i).map_or(sample[i].weight(), |sign| sign.1));
        });
        let signs = signs.iter().copied().step_by(shown_stride(setup.n)).collect();
        let better = if self.signed { 1.0 } else { -1.0 };
        let mut winner = (0.0, -better * f64::INFINITY);
        steps.extremes(k, |omega, loss| {
            winner = if better * loss > better * winner.1 { (omega, loss) } else { winner }
        });
        let omegas = (0..self.k).step_by(self.k.div_ceil(SHOWN) as usize).map(|j| (f64::from(j) + 0.5) / k);
        let shown =
            omegas.map(|omega| (omega, steps.0[steps.0.partition_point(|step| step.0 < omega)].1)).collect();
        Scored { shown, winner: (winner, true_loss(winner.0, self.noise)), signs }
    }
}

/// For each K, the counts of the worst gap in bins of one `width`; the last bin has no end.
#[derive(Serialize, Deserialize)]
pub struct Gaps {
    batches: Batches,
    noise: f64,
    side: Side,
    width: f64,
    sizes: Vec<f64>,
}

/// Nanoseconds for a sample at every K along the axis. The present K alone is charged the same, so that it
/// sees the same samples.
fn cost(setup: &Setup) -> f64 {
    300.0 + 130.0 * f64::from(setup.n)
}

impl Job for Gaps {
    type Output = Vec<Vec<u32>>;

    fn chunks(&self, setup: &Setup) -> u32 {
        self.batches.chunks(cost(setup))
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Self::Output {
        let (mut random, count) = self.batches.open(cost(setup), "thresholds", chunk);
        let mut counts = vec![vec![0; BINS]; self.sizes.len()];
        sampler(setup, self.noise).each(count, &mut random, |sample| {
            let steps = Steps::new(sample, setup.n, |i| sample[i].weight());
            for (&k, counts) in self.sizes.iter().zip(&mut counts) {
                let mut worst = 0.0;
                steps.extremes(k, |omega, loss| {
                    let gap = self.side.deviation(loss - true_loss(omega, self.noise));
                    worst = if gap > worst { gap } else { worst };
                });
                counts[bin(worst, self.width)] += 1;
            }
        });
        counts
    }

    fn merge(total: &mut Self::Output, next: Self::Output) {
        total.iter_mut().flatten().zip(next.iter().flatten()).for_each(|(total, next)| *total += next);
    }
}

pub fn scored(scenario: &Scenario, signed: bool, work: &mut Work) -> Option<Rc<Scored>> {
    let [seed, draw] = ["seed", "draw"].map(|key| scenario.number(key) as u32);
    let (noise, k) = (scenario.number("noise"), scenario.setup.target.columns() as u32);
    work.demand(&learner::data(scenario), Scores { seed, draw, noise, k, signed }).value
}

pub fn truth(scenario: &Scenario, single: Option<f64>, work: &mut Work) -> Truth {
    let (question, k) = (scenario.question(), scenario.setup.target.columns());
    let setup = &learner::data(scenario);
    let (seed, delta, noise) = (question.seed, question.delta, scenario.number("noise"));
    let scored = scored(scenario, false, work);
    let note = "Each predictor says 1 when the input, uniform on [0, 1], passes its threshold. Neighbours err on the same \
                points, so the worst gap stops growing with $K$ while the union bound does not.";
    let mut truth = Truth { scored, done: true, notes: vec![note.into()], ..Truth::default() };

    let usual = (1e9 / cost(setup)).clamp(1.0, 1e5).max((4e9 / cost(setup)).min(2.0 * FEWEST_HITS / delta));
    let batches = Batches { seed, reps: question.reps.unwrap_or(usual as u64).min(u32::MAX.into()) };
    if delta * (batches.reps as f64) < FEWEST_HITS {
        truth.notes.push("Too few samples can be simulated to reach this $δ$ at this $n$.".into());
        return truth;
    }
    let width = bin_width(setup);
    let [here, along] = [vec![k], sizes()]
        .map(|sizes| work.demand(setup, Gaps { batches, noise, side: question.side, width, sizes }));
    truth.done = here.done && along.done;
    if let Some(here) = here.value {
        let counts = Counts { bins: &here[0], width };
        (truth.simulated_here, truth.single_fails) = (
            counts.radius(delta),
            single.map(|t| counts.tail(t)).map(|(share, limits)| (share, Some(limits))),
        );
    }
    let along = sizes().into_iter().zip(along.value.iter().flat_map(|along| along.iter()));
    truth.simulated =
        along.filter_map(|(k, bins)| Some((k, Counts { bins, width }.radius(delta)?))).collect();
    truth
}

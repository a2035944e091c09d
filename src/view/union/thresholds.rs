//! K threshold classifiers 1{u > ω}, ω = (j − ½)/K, scored on one labelled sample with u uniform.
//! Neighbours err on nearly the same points, so their gaps are far from independent.

use crate::bound::{hoeffding, leon_perron};
use serde::{Deserialize, Serialize};

use super::{Scored, Truth, sizes};
use crate::analysis::{FEWEST_HITS, Radius};
use crate::law::Law;
use crate::numeric::{random::Random, special::clopper_pearson};
use crate::sample::{Companion, Observation, Reads, Sampler};
use crate::scenario::Scenario;
use crate::setup::{Setup, Side};
use crate::sim::Batches;
use crate::view::kit::learner;
use crate::work::{Job, Work};

const SHOWN: u32 = 400;
const BINS: usize = 1000;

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
    /// One step ends at ½, so that the true loss is linear along each.
    fn new(sample: &[Observation], n: u32) -> Self {
        let half = sample.partition_point(|point| point.x <= 0.5);
        let mut errors: f64 = sample.iter().map(|point| point.weight() * (1.0 - point.y)).sum();
        let step = |point: &Observation| {
            let before = errors / f64::from(n);
            errors += point.weight() * (2.0 * point.y - 1.0);
            (point.x, before)
        };
        let edge = |u: f64| Observation { count: 0, ..Observation::at(u) };
        Self(
            sample[..half]
                .iter()
                .chain([&edge(0.5)])
                .chain(&sample[half..])
                .chain([&edge(1.0)])
                .map(step)
                .collect(),
        )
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
}

impl Job for Scores {
    type Output = Scored;

    fn run(&self, setup: &Setup, _chunk: u32) -> Scored {
        let (mut steps, k) = (Steps(Vec::new()), f64::from(self.k));
        let mut random = Random::new(self.seed, "labelled sample", self.draw);
        sampler(setup, self.noise).each(1, &mut random, |sample| steps = Steps::new(sample, setup.n));
        let mut winner = (0.0, f64::INFINITY);
        steps.extremes(k, |omega, loss| winner = if loss < winner.1 { (omega, loss) } else { winner });
        let omegas = (0..self.k).step_by(self.k.div_ceil(SHOWN) as usize).map(|j| (f64::from(j) + 0.5) / k);
        let shown =
            omegas.map(|omega| (omega, steps.0[steps.0.partition_point(|step| step.0 < omega)].1)).collect();
        Scored { shown, winner: (winner, true_loss(winner.0, self.noise)) }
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
            let steps = Steps::new(sample, setup.n);
            for (&k, counts) in self.sizes.iter().zip(&mut counts) {
                let mut worst = 0.0;
                steps.extremes(k, |omega, loss| {
                    let gap = self.side.deviation(loss - true_loss(omega, self.noise));
                    worst = if gap > worst { gap } else { worst };
                });
                counts[((worst / self.width) as usize).min(BINS - 1)] += 1;
            }
        });
        counts
    }

    fn merge(total: &mut Self::Output, next: Self::Output) {
        total.iter_mut().flatten().zip(next.iter().flatten()).for_each(|(total, next)| *total += next);
    }
}

/// The counts of one K.
struct Counts<'a> {
    bins: &'a [u32],
    width: f64,
}

impl Counts<'_> {
    fn onwards(&self, bin: usize) -> f64 {
        self.bins.iter().skip(bin).map(|&count| f64::from(count)).sum()
    }

    fn radius(&self, delta: f64) -> Option<Radius> {
        let runs = Some(self.onwards(0)).filter(|runs| delta * runs >= FEWEST_HITS)?;
        // The last bin with more than this share of the runs in it or beyond.
        let bin = |share: f64| {
            let mut beyond = 0.0;
            let passes = |count: &u32| {
                beyond += f64::from(*count);
                beyond > share * runs
            };
            self.bins.iter().rposition(passes).unwrap_or(0) as f64
        };
        let (fewest, most) = clopper_pearson(delta * runs, runs, 0.05);
        let [value, lo, hi] = [bin(delta) + 0.5, bin(most), bin(fewest) + 1.0].map(|bin| bin * self.width);
        Some(Radius { value, lo, hi })
    }

    /// The share of the runs beyond t, with limits that allow for the bin that t falls in.
    fn tail(&self, t: f64) -> (f64, Option<(f64, f64)>) {
        let (bin, runs) = (((t / self.width) as usize).min(BINS - 1), self.onwards(0));
        let (fewest, most) = (self.onwards(bin + 1), self.onwards(bin));
        (
            0.5 * (fewest + most) / runs,
            Some((clopper_pearson(fewest, runs, 0.05).0, clopper_pearson(most, runs, 0.05).1)),
        )
    }
}

pub fn truth(scenario: &Scenario, single: Option<f64>, work: &mut Work) -> Truth {
    let (question, k) = (scenario.question(), scenario.setup.target.columns());
    let setup = &learner::data(scenario);
    let (seed, delta, noise) = (question.seed, question.delta, scenario.number("noise"));
    let scored =
        work.demand(setup, Scores { seed, draw: scenario.number("draw") as u32, noise, k: k as u32 }).value;
    let note = "Each predictor says 1 when the input, uniform on [0, 1], passes its threshold. Neighbours err on the same \
                points, so the worst gap stops growing with $K$ while the bound does not.";
    let mut truth = Truth { scored, done: true, notes: vec![note.into()], ..Truth::default() };

    let usual = (1e9 / cost(setup)).clamp(1.0, 1e5).max((4e9 / cost(setup)).min(2.0 * FEWEST_HITS / delta));
    let batches = Batches { seed, reps: question.reps.unwrap_or(usual as u64).min(u32::MAX.into()) };
    if delta * (batches.reps as f64) < FEWEST_HITS {
        truth.notes.push("Too few samples can be simulated to reach this $δ$ at this $n$.".into());
        return truth;
    }
    // No run's worst gap comes near ten standard deviations of a fair coin's.
    let width = (5.0 * (setup.process.inflation(setup.n) / f64::from(setup.n)).sqrt()).min(1.0) / BINS as f64;
    let [here, along] = [vec![k], sizes()]
        .map(|sizes| work.demand(setup, Gaps { batches, noise, side: question.side, width, sizes }));
    truth.done = here.done && along.done;
    if let Some(here) = here.value {
        let counts = Counts { bins: &here[0], width };
        (truth.simulated_here, truth.single_fails) = (counts.radius(delta), single.map(|t| counts.tail(t)));
    }
    let along = sizes().into_iter().zip(along.value.iter().flat_map(|along| along.iter()));
    truth.simulated =
        along.filter_map(|(k, bins)| Some((k, Counts { bins, width }.radius(delta)?))).collect();
    truth
}

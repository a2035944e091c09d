//! K predictors with independent losses. The worst stays within t exactly when all do, so the tail of one
//! mean, exact or simulated, answers for every K.

use serde::{Deserialize, Serialize};

use super::{Scored, Truth, sizes};
use crate::analysis::{Analysis, Question};
use crate::figure::numeral;
use crate::numeric::random::Random;
use crate::numeric::staircase::{Grain, Staircase};
use crate::scenario::Scenario;
use crate::setup::Setup;
use crate::sim::{ExactTail, ExactTails};
use crate::work::{Job, Work, chunk_size};

const SHOWN: u32 = 300;
const MOST_SIMULATED: usize = 120;
/// Nanoseconds that one sample of all the predictors may take.
const AFFORDABLE: f64 = 3e9;

/// A radius on a lattice jumps at some K.
const JUMPS: Staircase = Staircase { grain: Grain::Whole, forks: 2 };

/// The chance of straying that leaves each of K, if δ is to cover them all.
fn each(delta: f64, k: f64) -> f64 {
    -((-delta).ln_1p() / k).exp_m1()
}

pub fn truth(scenario: &Scenario, single: Option<f64>, work: &mut Work) -> Truth {
    let (worst, k) = (scenario.question(), scenario.setup.target.columns());
    let question = Question { setup: worst.setup.column(), ..worst.clone() };
    let (setup, delta) = (&question.setup, question.delta);
    let mut truth = Truth::default();

    let scores = Scores { seed: question.seed, draw: scenario.number("draw") as u32, k: k as u32 };
    if k * setup.replicator().cost() <= AFFORDABLE {
        let scored = work.demand(setup, scores);
        truth.scored = scored.value.filter(|_| scored.done);
    } else {
        truth.notes.push("One sample of so many predictors would take too long to draw.".into());
    }
    if k > f64::from(SHOWN) {
        truth.notes.push(
            format!(
                "One predictor in {} is drawn, and the winner.",
                numeral::count((k / f64::from(SHOWN)).ceil())
            )
            .into(),
        );
    }
    if setup.law.mean().is_none() {
        truth.notes.push("This loss has no mean, so gaps are measured from its median.".into());
    }

    let any = |p: f64| worst.setup.target.any_column(p);
    let analysis = Analysis::new(&question, None, work);
    (truth.done, truth.stepped) = (analysis.done, analysis.is_stepped());
    if let Some(tail) = analysis.exact_tail() {
        let [here, along] =
            [vec![k], sizes()].map(|sizes| work.demand(setup, ExactGaps { tail, delta, sizes }));
        truth.done &= here.done && along.done;
        truth.exact_here = here.value.map(|here| here[0].1);
        truth.exact = along.value.map_or(Vec::new(), |along| along.to_vec());
        let fails = single.and_then(|t| work.demand(setup, ExactTails { tail, at: vec![t] }).value);
        truth.single_fails = fails.map(|tails| (any(tails[0]), None));
    }
    if let Some(simulated) = &analysis.simulated {
        // It jumps where the exact curve does, or near: to search it as well would slow every frame.
        let tried = truth.exact.iter().map(|point| point.0).filter(|_| truth.exact.len() <= MOST_SIMULATED);
        let tried = Some(tried.collect::<Vec<_>>()).filter(|tried| !tried.is_empty()).unwrap_or_else(sizes);
        truth.simulated =
            tried.into_iter().map_while(|k| Some((k, simulated.radius(each(delta, k))?))).collect();
        truth.simulated_here = simulated.radius(each(delta, k));
        let fails =
            single.and_then(|t| simulated.at(t)).map(|at| (any(at.p), Some((any(at.lo), any(at.hi)))));
        truth.single_fails = truth.single_fails.or(fails);
    }
    truth
}

/// Points (K, radius).
#[derive(Serialize, Deserialize)]
pub struct ExactGaps {
    tail: ExactTail,
    delta: f64,
    sizes: Vec<f64>,
}

impl Job for ExactGaps {
    type Output = Vec<(f64, f64)>;

    fn chunks(&self, _setup: &Setup) -> u32 {
        self.sizes.len() as u32
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Self::Output {
        let (last, stepped) = (chunk as usize, setup.exact().as_ref().is_ok_and(|exact| exact.stepped));
        let stretch = &self.sizes[last.saturating_sub(stepped.into())..=last];
        JUMPS.points(stretch, |k| self.tail.radius(setup, each(self.delta, k)))
    }

    fn merge(total: &mut Self::Output, next: Self::Output) {
        total.extend(next);
        total.dedup();
    }
}

/// The empirical losses of K predictors. A larger K keeps those of a smaller one.
#[derive(Serialize, Deserialize)]
pub struct Scores {
    seed: u32,
    draw: u32,
    k: u32,
}

fn batch(setup: &Setup) -> u32 {
    chunk_size(setup.replicator().cost() + 5.0) as u32
}

impl Job for Scores {
    type Output = Scored;

    fn chunks(&self, setup: &Setup) -> u32 {
        self.k.div_ceil(batch(setup))
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Scored {
        let first = chunk * batch(setup);
        let mut means = vec![0.0; batch(setup).min(self.k - first) as usize];
        setup
            .replicator()
            .fill(&mut Random::new(self.seed, &format!("predictors {}", self.draw), chunk), &mut means);
        let scores =
            || (first..).zip(&means).map(|(index, mean)| (f64::from(index + 1), setup.offset + mean));
        let stride = self.k.div_ceil(SHOWN);
        let shown = scores()
            .skip((first.next_multiple_of(stride) - first) as usize)
            .step_by(stride as usize)
            .collect();
        let winner = scores()
            .reduce(|best, next| if next.1 < best.1 { next } else { best })
            .expect("a chunk is not empty");
        Scored { shown, winner: (winner, setup.offset + setup.law.centre()), signs: Vec::new() }
    }

    fn merge(total: &mut Scored, next: Scored) {
        total.shown.extend(next.shown);
        if next.winner.0.1 < total.winner.0.1 {
            total.winner = next.winner;
        }
    }
}

//! Finds proposals q ∝ p·exp(θφ), with φ the influence function under q itself.
//!
//! A rung of the ladder is set by n·KL(q ‖ p), which is about −ln of the tail that it serves, whatever the
//! statistic. Each rung is also fitted from a start leaning left and one leaning right, because a rare
//! value of f may be reached in more than one way.

use super::States;
use super::influence::influence;
use crate::numeric::{Level, root};
use crate::setup::Setup;
use crate::work::Job;
use serde::{Deserialize, Serialize};

const RUNGS: u32 = 12;
const SHALLOWEST: f64 = 2.0;
/// Deep enough that one side of a two-sided tail of 10⁻¹² can be seen to be negligible.
const DEEPEST: f64 = 33.0;
const STEPS: u32 = 24;
const BLEND: f64 = 0.2;

#[derive(Serialize, Deserialize)]
pub struct Fit {
    /// 1 for the upper tail, −1 for the lower.
    pub sign: f64,
    /// The tail will be multiplied by this many columns, so the ladder must reach that much deeper.
    pub columns: f64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ladder {
    /// The tail is made by one huge observation, which no tilt imitates.
    pub heavy: bool,
    /// The mass of each state under each proposal.
    pub proposals: Vec<Vec<f32>>,
}

struct Fitter<'a> {
    setup: &'a Setup,
    states: States,
    sign: f64,
}

/// Centres `score` and scales it to unit spread under `masses`. None if it is flat there.
fn standardised(mut score: Vec<f64>, masses: &[f64]) -> Option<Vec<f64>> {
    let mean: f64 = score.iter().zip(masses).map(|(s, mass)| s * mass).sum();
    let spread = score.iter().zip(masses).map(|(s, mass)| mass * (s - mean).powi(2)).sum::<f64>().sqrt();
    score.iter_mut().for_each(|s| *s = (*s - mean) / spread);
    (spread > 1e-13 * mean.abs() && spread.is_normal()).then_some(score)
}

impl Fitter<'_> {
    fn direction(&self, proposal: &[f64], step: u32) -> Vec<f64> {
        let phase = (0.5 + 0.618_034 * f64::from(step)).fract();
        influence(self.setup, &self.states, proposal, phase).iter().map(|value| self.sign * value).collect()
    }

    /// The tilt along `score` with n·KL = `depth`, or nearly as far as the states allow.
    fn tilt(&self, score: &[f64], depth: f64) -> Vec<f64> {
        let (masses, top) = (&self.states.masses, score.iter().copied().fold(f64::MIN, f64::max));
        let summit: f64 =
            score.iter().zip(masses).filter(|(s, _)| **s >= top - 1e-9).map(|(_, mass)| mass).sum();
        let goal = (depth / f64::from(self.setup.n)).min(-0.97 * summit.ln());
        let mut proposal = masses.clone();
        let excess = |y: f64| {
            let theta = y.exp();
            let mut sums = [0.0; 2];
            for ((q, s), mass) in proposal.iter_mut().zip(score).zip(masses) {
                *q = mass * (theta * (s - top)).exp();
                sums = [sums[0] + *q, sums[1] + *q * s];
            }
            proposal.iter_mut().for_each(|q| *q /= sums[0]);
            let mean = sums[1] / sums[0];
            let divergence = (theta * (mean - top) - sums[0].ln()).max(1e-300);
            let variance: f64 = proposal.iter().zip(score).map(|(q, s)| q * (s - mean).powi(2)).sum();
            ((divergence / goal).ln(), theta * theta * variance / divergence)
        };
        if goal > 0.0 {
            root::newton(excess, 0.5 * (2.0 * goal).ln(), (-30.0, 40.0), 1e-3);
        }
        proposal
    }

    /// Refits the score under its own tilt. The first `ramp` steps approach `depth` gradually.
    fn refine(&self, mut score: Vec<f64>, depth: f64, ramp: u32) -> Vec<f64> {
        for step in 0..STEPS {
            let proposal =
                self.tilt(&score, depth * (f64::from(step + 1) / f64::from(ramp)).min(1.0).powi(2));
            let both = standardised(self.direction(&proposal, step), &proposal)
                .zip(standardised(score.clone(), &proposal));
            if let Some((new, old)) = both {
                score = new.iter().zip(old).map(|(new, old)| BLEND * new + (1.0 - BLEND) * old).collect();
            }
        }
        self.tilt(&score, depth)
    }

    /// A start that favours one end of the law, by rank.
    fn leaning(&self, towards: f64) -> Option<Vec<f64>> {
        let mut below = 0.0;
        let midrank = |mass: &f64| {
            below += mass;
            towards * (below - 0.5 * mass)
        };
        standardised(self.states.masses.iter().map(midrank).collect(), &self.states.masses)
    }

    /// Whether φ outgrows the logarithm of the tail, so that exp(θφ) has no mean.
    fn is_heavy(&self, score: &[f64]) -> bool {
        let (law, points) = (&self.setup.law, &self.states.points);
        [(false, law.support().0), (true, law.support().1)]
            .into_iter()
            .filter(|(_, end)| end.is_infinite())
            .any(|(upper, _)| {
                let [near, middle, far] = [-21.0, -33.0, -45.0].map(|power: f64| {
                    let x = law.quantile(Level::tail(power.exp2(), upper));
                    score[points.partition_point(|point| point.x < x).min(points.len() - 1)]
                });
                // Atoms make the steps uneven.
                let allowed = if law.is_discrete() { 1.6 } else { 1.12 };
                far - middle > 0.01 && far - middle > allowed * (middle - near)
            })
    }

    /// n times the symmetric divergence: below 1 or so, two proposals draw the same samples.
    fn distance(&self, a: &[f64], b: &[f64]) -> f64 {
        f64::from(self.setup.n)
            * a.iter().zip(b).map(|(a, b)| (a - b) * ((a + 1e-30) / (b + 1e-30)).ln()).sum::<f64>()
    }
}

impl Job for Fit {
    type Output = Ladder;

    fn chunks(&self, _setup: &Setup) -> u32 {
        RUNGS
    }

    fn run(&self, setup: &Setup, rung: u32) -> Ladder {
        let fitter = Fitter { setup, states: States::of(setup), sign: self.sign };
        let masses = &fitter.states.masses;
        let straight = standardised(fitter.direction(masses, 0), masses);
        if straight.as_ref().is_some_and(|score| fitter.is_heavy(score)) {
            return Ladder { heavy: true, ..Ladder::default() };
        }
        let share = (f64::from(rung) / f64::from(RUNGS - 1)).powf(1.3);
        let depth = SHALLOWEST + share * (DEEPEST + self.columns.ln() - SHALLOWEST);
        let mut found: Vec<Vec<f64>> = Vec::new();
        for (start, ramp) in [(straight, STEPS / 2), (fitter.leaning(1.0), 1), (fitter.leaning(-1.0), 1)] {
            let proposal = start.map(|score| fitter.refine(score, depth, ramp));
            found.extend(proposal.filter(|new| {
                new.iter().all(|q| q.is_finite()) && found.iter().all(|old| fitter.distance(old, new) > 2.0)
            }));
        }
        Ladder {
            heavy: false,
            proposals: found.iter().map(|proposal| proposal.iter().map(|&q| q as f32).collect()).collect(),
        }
    }

    fn merge(total: &mut Ladder, next: Ladder) {
        total.heavy |= next.heavy;
        total.proposals.extend(next.proposals);
    }
}

//! The fits behind the pictures: of the sample shown, of other samples, and of many at each λ.

use serde::{Deserialize, Serialize};

use super::Dragged;
use crate::analysis::{shown_stride, whole_sample};
use crate::sample::Observation;
use crate::setup::Setup;
use crate::sim::Batches;
use crate::stat::ridge::{Fit, Ridge};
use crate::work::Job;

const REFITS: u64 = 32;
/// Three to a decade, over the whole range of λ's slider.
const PENALTIES: u32 = 13;

pub fn ridge(setup: &Setup) -> Ridge {
    with_penalty(setup, setup.args.number("lambda"))
}

fn with_penalty(setup: &Setup, lambda: f64) -> Ridge {
    Ridge::new(&setup.law, setup.n, &setup.args, lambda).expect("the statistic was built")
}

/// One chunk's fits. Every λ gets the same samples, so the pictures move smoothly with it.
fn fits(setup: &Setup, lambda: f64, batches: Batches, chunk: u32) -> Vec<Fit> {
    let (ridge, mut fits) = (with_penalty(setup, lambda), Vec::new());
    let (mut random, count) = batches.open(cost(setup), "refits", chunk);
    setup.sampler(setup.n).each(count, &mut random, |sample| fits.push(ridge.fit(sample)));
    fits
}

/// Nanoseconds for a sample and its fit at a smallish λ.
fn cost(setup: &Setup) -> f64 {
    let sampler = setup.sampler(setup.n);
    sampler.cost() + 6000.0 + 80.0 * sampler.points()
}

/// The fit to the sample as drawn, and with the dragged points moved.
#[derive(Serialize, Deserialize)]
pub struct ThisFit {
    pub seed: u32,
    pub draw: u32,
    pub dragged: Dragged,
}

impl Job for ThisFit {
    type Output = [Fit; 2];

    /// Another continuous law must first build its table, which is a worker's business.
    fn instant(&self, setup: &Setup) -> bool {
        setup.n <= 2000 && setup.is_quick() && (setup.law.is_uniform() || setup.law.is_discrete())
    }

    fn run(&self, setup: &Setup, _chunk: u32) -> [Fit; 2] {
        let (ridge, mut sample) = (ridge(setup), whole_sample(setup, self.seed, self.draw));
        let drawn = ridge.fit(&sample);
        for &(index, (u, y)) in &self.dragged.0 {
            sample[index * shown_stride(setup.n)] = Observation { y, ..Observation::at(ridge.scale.x(u)) };
        }
        [drawn, if self.dragged.0.is_empty() { drawn } else { ridge.fit(&sample) }]
    }
}

#[derive(Serialize, Deserialize)]
pub struct Refits {
    pub seed: u32,
}

impl Refits {
    fn batches(&self) -> Batches {
        Batches { seed: self.seed, reps: REFITS }
    }
}

impl Job for Refits {
    type Output = Vec<Fit>;

    fn chunks(&self, setup: &Setup) -> u32 {
        self.batches().chunks(cost(setup))
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Vec<Fit> {
        fits(setup, setup.args.number("lambda"), self.batches(), chunk)
    }

    fn merge(total: &mut Vec<Fit>, next: Vec<Fit>) {
        total.extend(next);
    }
}

/// The training and the true loss at one λ, over many samples.
#[derive(Clone, Serialize, Deserialize)]
pub struct Losses {
    pub lambda: f64,
    pub samples: f64,
    /// Of the two losses, then of their squares.
    sums: [f64; 4],
}

impl Losses {
    /// The average of the training loss (0) or the true loss (1), and the half-width of its 95% limits.
    pub fn average(&self, which: usize) -> (f64, f64) {
        let (mean, spare) = (self.sums[which] / self.samples, self.samples - 1.0);
        let variance = (self.sums[which + 2] / self.samples - mean * mean).max(0.0);
        // Student's quantile, near enough from three degrees of freedom up.
        (mean, (1.96 + 2.4 / spare + 3.8 / (spare * spare)) * (variance / spare).sqrt())
    }
}

#[derive(Serialize, Deserialize)]
pub struct Path {
    pub seed: u32,
}

impl Path {
    fn batches(&self, setup: &Setup) -> Batches {
        Batches { seed: self.seed, reps: 4 * (5e6 / cost(setup)).clamp(1.0, 500.0) as u64 }
    }
}

impl Job for Path {
    type Output = Vec<Losses>;

    fn chunks(&self, setup: &Setup) -> u32 {
        PENALTIES * self.batches(setup).chunks(cost(setup))
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Vec<Losses> {
        let lambda = 10f64.powf(f64::from(chunk % PENALTIES) / 3.0 - 3.0);
        let fits = fits(setup, lambda, self.batches(setup), chunk / PENALTIES);
        let terms =
            |fit: &Fit| [fit.training_loss, fit.true_loss, fit.training_loss.powi(2), fit.true_loss.powi(2)];
        let sums = [0, 1, 2, 3].map(|k| fits.iter().map(|fit| terms(fit)[k]).sum());
        vec![Losses { lambda, samples: fits.len() as f64, sums }]
    }

    fn merge(total: &mut Vec<Losses>, next: Vec<Losses>) {
        for next in next {
            let Some(known) = total.iter_mut().find(|known| known.lambda == next.lambda) else {
                total.push(next);
                continue;
            };
            known.samples += next.samples;
            known.sums.iter_mut().zip(next.sums).for_each(|(sum, more)| *sum += more);
        }
    }
}

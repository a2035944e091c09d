//! The search for the largest differences, as a job.

pub use crate::setup::differences::{Differences, STARTS, Site, Swap, Witness, window};

use crate::setup::Setup;
use crate::work::Job;
use serde::{Deserialize, Serialize};

/// Searches for the largest first and second difference. They are to be set against M and J/n.
#[derive(Serialize, Deserialize)]
pub struct Largest;

impl Job for Largest {
    type Output = [Witness; 2];

    fn chunks(&self, _setup: &Setup) -> u32 {
        STARTS
    }

    fn run(&self, setup: &Setup, start: u32) -> [Witness; 2] {
        Differences::new(setup, &|f| f).climb(start)
    }

    fn merge(best: &mut [Witness; 2], next: [Witness; 2]) {
        for (best, next) in best.iter_mut().zip(next) {
            if next.size > best.size * (1.0 + 1e-9) {
                *best = next;
            }
        }
    }
}

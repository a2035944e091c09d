//! The smooth G of the chain rule. It is applied to u: f, rescaled so that its range is [0, 1].

use crate::analysis::differences::{Differences, Largest, STARTS, Witness, window};
use crate::bound::weak;
use crate::setup::Setup;
use crate::stat::Sensitivity;
use crate::work::Job;
use serde::{Deserialize, Serialize};
use std::f64::consts::{E, TAU};

pub const IDS: &[&str] = &["none", "square", "exp", "log", "sine"];
pub const LABELS: [&str; 5] = ["None: f itself", "u²", "exp(u)", "ln(1 + u)", "sin(2πu)"];

/// G, with the largest |G′| and |G″| on [0, 1].
type Smooth = (fn(f64) -> f64, [f64; 2]);

/// For each id after the first.
const FUNCTIONS: [Smooth; 4] = [
    (|u| u * u, [2.0, 2.0]),
    (f64::exp, [E, E]),
    (f64::ln_1p, [1.0, 1.0]),
    (|u| (TAU * u).sin(), [TAU, TAU * TAU]),
];

/// A place in [`IDS`].
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Outer(pub usize);

impl Outer {
    pub fn is_none(self) -> bool {
        self.0 == 0
    }

    /// The least value of f − offset, and the width of its range.
    fn scale(setup: &Setup) -> (f64, f64) {
        let ranges = [setup.structure.range, window(setup)].map(|(lo, hi)| (lo, hi - lo));
        ranges.into_iter().find(|range| range.1.is_normal()).unwrap_or((ranges[1].0, 1.0))
    }

    /// G as a function of f − offset.
    pub fn function(self, setup: &Setup) -> impl Fn(f64) -> f64 + use<> {
        let (lo, width) = Self::scale(setup);
        move |f| if self.is_none() { f } else { FUNCTIONS[self.0 - 1].0(((f - lo) / width).clamp(0.0, 1.0)) }
    }

    /// M and J of G∘f, from those of f.
    pub fn sensitivity(self, setup: &Setup, of_f: Sensitivity) -> Sensitivity {
        if self.is_none() {
            return of_f;
        }
        let ([slope, bend], width) = (FUNCTIONS[self.0 - 1].1, Self::scale(setup).1);
        weak::chain_rule(of_f, f64::from(setup.n), slope / width, bend / (width * width))
    }
}

/// [`Largest`], for G∘f.
impl Job for Outer {
    type Output = [Witness; 2];

    fn chunks(&self, _setup: &Setup) -> u32 {
        STARTS
    }

    fn run(&self, setup: &Setup, start: u32) -> [Witness; 2] {
        Differences::new(setup, &self.function(setup)).climb(start)
    }

    fn merge(best: &mut [Witness; 2], next: [Witness; 2]) {
        Largest::merge(best, next);
    }
}

//! On data with two values, any statistic is a function φ of one binomial count.

use super::Setup;
use crate::exact::Exact;
use crate::law::{Atoms, Law, Node, StandardLaw};
use crate::numeric::slices::{Picks, Slices};
use crate::numeric::{Level, binomial::Window, random::Random};
use crate::sample::{Companion, Observation, Replicator};
use crate::stat::{Moments, Statistic};
use std::cell::LazyCell;

/// Counts rarer than these are left out of the sums, and of the draws.
const RAREST: f64 = 1e-300;
const RAREST_DRAWN: f64 = 1e-50;

/// f where `count` of the n observations are `other`, and the rest are alike.
pub(super) fn of_two(stat: &dyn Statistic, n: u32, rest: Observation, other: Observation, count: u32) -> f64 {
    let mut both = [Observation { count: n - count, ..rest }, Observation { count, ..other }];
    if other.x < rest.x {
        both.reverse();
    }
    stat.value(&both[usize::from(both[0].count == 0)..2 - usize::from(both[1].count == 0)])
}

pub struct TwoPoint {
    n: u32,
    /// The chance of the higher value.
    chance: Level,
    counts: Window,
    /// φ at each of the counts.
    values: Vec<f64>,
}

impl TwoPoint {
    pub fn applies(setup: &Setup) -> bool {
        setup.law.is_discrete()
            && setup.law.atoms().len() <= 2
            && setup.is_symmetric()
            && setup.stat.reads().companion == Companion::None
    }

    pub fn of(setup: &Setup) -> Option<Self> {
        Self::applies(setup).then(|| Self::new(&setup.law, &*setup.stat, setup.n, RAREST))
    }

    fn new(law: &Law, stat: &dyn Statistic, n: u32, rarest: f64) -> Self {
        let (low, high) = (law.atoms()[0].x, law.atoms()[law.atoms().len() - 1].x);
        let chance = law.cdf(low).mirrored();
        let counts = Window::binomial(n, chance, rarest);
        let value = |(count, _)| of_two(stat, n, Observation::at(low), Observation::at(high), count);
        Self { n, chance, values: counts.iter().map(value).collect(), counts }
    }

    fn atoms(&self) -> Atoms {
        Atoms::new(self.values.iter().zip(&self.counts.masses).map(|(&x, &mass)| Node { x, mass }).collect())
    }

    pub fn moments(&self) -> Moments {
        // np(1 − p)·P(binomial(n − 1, p) = k) is p(n − k)·P(binomial(n, p) = k).
        let steps = self.counts.iter().zip(self.values.windows(2));
        let efron_stein = steps.map(|((k, mass), pair)| {
            self.chance.below * f64::from(self.n - k) * mass * (pair[1] - pair[0]).powi(2)
        });
        let atoms = self.atoms();
        Moments {
            mean: Some(atoms.mean()),
            variance: Some(atoms.variance()),
            efron_stein: Some(efron_stein.sum::<f64>() + 0.0),
            mean_of_copies: None,
        }
    }

    /// Houdré's sum: C(n, 2)p²(1 − p)²·P(binomial(n − 2, p) = k − 1) is ½p(1 − p)k(n − k)·P(binomial(n, p) = k).
    pub fn houdre(&self) -> f64 {
        let bends = self.counts.iter().skip(1).zip(self.values.windows(3)).map(|((k, mass), three)| {
            f64::from(k) * f64::from(self.n - k) * mass * (three[0] - 2.0 * three[1] + three[2]).powi(2)
        });
        0.5 * self.chance.below * self.chance.above * bends.sum::<f64>() + 0.0
    }

    pub fn replicator(setup: &Setup) -> Box<dyn Replicator> {
        let (law, stat, n) = (setup.law.clone(), setup.stat.clone(), setup.n);
        Box::new(ByCount(LazyCell::new(move || {
            let Self { counts, values, .. } = Self::new(&law, &*stat, n, RAREST_DRAWN);
            (Slices::new(&counts.masses, 256), values)
        })))
    }

    pub fn exact(setup: &Setup) -> Exact {
        let (law, stat, n) = (setup.law.clone(), setup.stat.clone(), setup.n);
        Exact::from_atoms(move || Self::new(&law, &*stat, n, RAREST).atoms())
    }
}

/// Draws the count, and looks up φ.
struct ByCount<F>(LazyCell<(Slices, Vec<f64>), F>);

/// Shows the bits for so many draws to `read`, a few at a time.
#[inline(always)]
fn each(draws: usize, random: &mut Random, mut read: impl FnMut(&[u16], &mut Random)) {
    const AT_ONCE: usize = 32;
    let mut picks = Picks::new(AT_ONCE);
    for start in (0..draws).step_by(AT_ONCE) {
        read(picks.take(AT_ONCE.min(draws - start), random), random);
    }
}

impl<F: FnOnce() -> (Slices, Vec<f64>)> Replicator for ByCount<F> {
    fn cost(&self) -> f64 {
        1.0
    }

    fn is_double(&self) -> bool {
        true
    }

    fn fill(&self, random: &mut Random, values: &mut [f64]) {
        let ((counts, phi), mut slots) = (&*self.0, values.iter_mut());
        each(slots.len(), random, |picks, random| {
            picks.iter().zip(&mut slots).for_each(|(&bits, slot)| *slot = phi[counts.pick(bits, random)])
        });
    }

    fn count_values(&self, random: &mut Random, replications: usize) -> Option<(Vec<f64>, Vec<u32>)> {
        let (counts, phi) = &*self.0;
        let mut times = vec![0; phi.len()];
        each(replications, random, |picks, random| counts.count(picks, random, &mut times));
        Some(phi.iter().copied().zip(times).filter(|&(_, times)| times > 0).unzip())
    }
}

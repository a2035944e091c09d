//! Probabilities of counts, by the ratio of neighbours outwards from the mode.

use super::Level;

/// Probabilities of the counts from `first` on. They sum to one.
pub struct Window {
    pub first: u32,
    pub masses: Vec<f64>,
}

impl Window {
    /// `ratio(k)` is P(k + 1)/P(k). Counts rarer than `floor` times the mode are left out.
    pub fn around(mode: u32, last: u32, floor: f64, ratio: impl Fn(f64) -> f64) -> Self {
        let mut masses = vec![1.0];
        let mut mass = 1.0;
        for k in (0..mode).rev() {
            mass /= ratio(f64::from(k));
            if mass < floor {
                break;
            }
            masses.push(mass);
        }
        masses.reverse();
        let first = mode + 1 - masses.len() as u32;
        mass = 1.0;
        for k in mode..last {
            mass *= ratio(f64::from(k));
            if mass < floor {
                break;
            }
            masses.push(mass);
        }
        let scale = 1.0 / masses.iter().sum::<f64>();
        masses.iter_mut().for_each(|mass| *mass *= scale);
        Self { first, masses }
    }

    /// Successes in `trials`, each with chance `p.below`.
    pub fn binomial(trials: u32, p: Level, floor: f64) -> Self {
        let (n, odds) = (f64::from(trials), p.below.max(0.0) / p.above.max(0.0));
        Self::around((((n + 1.0) * p.below) as u32).min(trials), trials, floor, |k| {
            odds * (n - k) / (k + 1.0)
        })
    }

    /// The binomial of one more trial, by Pascal's rule.
    pub fn add_trial(&mut self, p: Level, floor: f64) {
        let mut previous = 0.0;
        self.masses.push(0.0);
        for mass in &mut self.masses {
            (*mass, previous) = (p.above * *mass + p.below * previous, *mass);
        }
        self.masses.pop_if(|mass| *mass < floor);
        if self.masses[0] < floor {
            self.masses.remove(0);
            self.first += 1;
        }
    }

    pub fn poisson(rate: f64, floor: f64) -> Self {
        Self::around(rate as u32, u32::MAX, floor, |k| rate / (k + 1.0))
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, f64)> + '_ {
        (self.first..).zip(self.masses.iter().copied())
    }

    pub fn expect(&self, g: impl Fn(u32) -> f64) -> f64 {
        self.iter().map(|(k, mass)| mass * g(k)).sum()
    }
}

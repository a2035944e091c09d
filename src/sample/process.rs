//! How one observation depends on those before it.

use crate::input::{Result, require, show};
use crate::numeric::{Level, binomial::Window};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Process {
    Independent,
    /// Each observation repeats the one before with this positive chance, and is otherwise fresh.
    Sticky(f64),
}

impl Process {
    pub fn repeating(chance: f64) -> Result<Self> {
        require((0.0..=1.0).contains(&chance), "repeat must be from 0 to 1")
            .map_err(|error| error.key("repeat", &show(chance)))?;
        Ok(if chance > 0.0 { Self::Sticky(chance) } else { Self::Independent })
    }

    pub fn is_independent(self) -> bool {
        self == Self::Independent
    }

    /// The chance of a repeat.
    pub fn repeat(self) -> f64 {
        if let Self::Sticky(chance) = self { chance } else { 0.0 }
    }

    /// By how much it multiplies the variance of a mean of n.
    pub fn inflation(self, n: u32) -> f64 {
        let next = |power: &f64| Some(power * self.repeat()).filter(|&next| next > 1e-18);
        let lags = std::iter::successors(Some(self.repeat()), next).zip(1..n);
        1.0 + 2.0 * lags.map(|(power, lag)| (1.0 - f64::from(lag) / f64::from(n)) * power).sum::<f64>()
    }

    /// The share of the pairs among n that are one draw: two at a lag of k are so with chance rᵏ.
    pub fn copies(self, n: u32) -> f64 {
        (self.inflation(n) - 1.0) / f64::from((n - 1).max(1))
    }

    /// The law of how many of n fall in a set of this chance, down to the `rarest` counts. With repeats it is taken to be the
    /// beta-binomial of the same variance, whose tail is somewhat longer than the true one.
    pub fn counts(self, n: u32, chance: f64, rarest: f64) -> Window {
        if self.copies(n) == 0.0 {
            return Window::binomial(n, Level::below(chance), rarest);
        }
        let (trials, size) = (f64::from(n), (1.0 / self.copies(n) - 1.0).max(1e-9));
        let (a, b) = (chance * size, (1.0 - chance) * size);
        let mode = if a > 1.0 && b > 1.0 { ((trials + 1.0) * (a - 1.0) / (size - 2.0)) as u32 } else { 0 };
        Window::around(mode.min(n), n, rarest, |k| {
            (trials - k) * (k + a) / ((k + 1.0) * (trials - k - 1.0 + b))
        })
    }
}

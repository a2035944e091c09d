use serde::{Deserialize, Serialize};

/// A probability beside its complement, so that both tails keep their digits.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub below: f64,
    pub above: f64,
}

impl Level {
    pub const BOTTOM: Self = Self::below(0.0);
    pub const HALF: Self = Self::below(0.5);
    pub const TOP: Self = Self::above(0.0);

    pub const fn below(p: f64) -> Self {
        Self { below: p, above: 1.0 - p }
    }

    pub const fn above(p: f64) -> Self {
        Self::below(p).mirrored()
    }

    pub const fn mirrored(self) -> Self {
        Self { below: self.above, above: self.below }
    }

    /// The level that leaves `tail` in the upper or the lower tail.
    pub const fn tail(tail: f64, upper: bool) -> Self {
        if upper { Self::above(tail) } else { Self::below(tail) }
    }

    /// The level before each of the masses, and after the last. Each tail is summed from its own end.
    pub fn around_each(
        masses: impl DoubleEndedIterator<Item = f64> + ExactSizeIterator + Clone,
    ) -> Vec<Self> {
        let mut levels = vec![Self { below: 0.0, above: 0.0 }; masses.len() + 1];
        masses.clone().enumerate().for_each(|(k, mass)| levels[k + 1].below = levels[k].below + mass);
        masses.enumerate().rev().for_each(|(k, mass)| levels[k].above = levels[k + 1].above + mass);
        levels
    }

    pub fn is_upper(self) -> bool {
        self.above < self.below
    }

    pub fn nearer_tail(self) -> f64 {
        if self.is_upper() { self.above } else { self.below }
    }

    /// The probability from here up to `end`; negative if `end` is lower.
    pub fn mass_to(self, end: Self) -> f64 {
        if self.is_upper() { self.above - end.above } else { end.below - self.below }
    }

    /// The level a `share` of the way up to `end`.
    pub fn towards(self, end: Self, share: Self) -> Self {
        let mass = self.mass_to(end);
        Self { below: self.below + mass * share.below, above: end.above + mass * share.above }
    }

    /// Ascending, with the digits of both tails.
    pub fn order(&self, other: &Self) -> std::cmp::Ordering {
        (self.below / self.above).total_cmp(&(other.below / other.above))
    }

    pub fn from_logit(y: f64) -> Self {
        let odds = (-y.abs()).exp();
        Self::tail(odds / (1.0 + odds), y > 0.0)
    }

    /// How far this level lies past `goal`, in the logarithm of the goal's nearer tail.
    pub fn log_excess(self, goal: Self) -> f64 {
        if goal.is_upper() { (goal.above / self.above).ln() } else { (self.below / goal.below).ln() }
    }
}

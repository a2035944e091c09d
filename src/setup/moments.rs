//! The moments of f that formulas and sums give.

use super::{FewValues, Setup, TwoPoint};
use crate::law::StandardLaw;
use crate::stat::{Moments, Spread};

impl Setup {
    /// f has the moments below this order. A repeat can put one huge value at every rank.
    pub fn moment_order(&self) -> f64 {
        let (order, (lo, hi)) = (self.structure.moment_order, self.structure.range);
        match self.structure.own {
            _ if self.process.is_independent() => order,
            Some(own) => own.order_with_repeats,
            None if (hi - lo).is_infinite() => order.min(self.law.tail_index()),
            None => order,
        }
    }

    /// The words between "f" and a moment that it lacks. Of a typed f, that is only feared.
    pub fn has_no(&self) -> &'static str {
        if self.structure.own.is_some() { "may have no" } else { "has no" }
    }

    /// On independent data, those that are soon had.
    pub fn moments(&self) -> Moments {
        let known = self.stat.moments();
        let summed = || TwoPoint::of(self).map_or(known, |sums| known.or(sums.moments()));
        if known.variance.is_some() { known } else { summed() }
    }

    /// Whether `moments` and the statistic's constants fit well within a frame.
    pub fn is_quick(&self) -> bool {
        let counts = if TwoPoint::applies(self) { 40.0 * f64::from(self.n).sqrt() } else { 0.0 };
        let sums = counts * self.stat.costs(2.0).0;
        self.law.is_quick() && self.stat.is_quick() && self.n <= 50_000 && sums < 4e6
    }

    /// E f − offset on independent data, by a sum or a quadrature that may take longer than a frame.
    pub fn slow_mean(&self) -> Option<f64> {
        self.stat.slow_mean().or_else(|| Some(FewValues::of(self)?.atoms().mean()))
    }

    /// The same for a measure of spread.
    pub fn slow_spread(&self, spread: Spread) -> Option<f64> {
        let of_two = || TwoPoint::of(self).filter(|_| spread == Spread::Houdre).map(|sums| sums.houdre());
        of_two().or_else(|| self.stat.slow_spread(spread)).or_else(|| FewValues::of(self)?.spread(spread))
    }

    /// E f − offset under the dependence that the data have, from the `moments` of independent data.
    pub fn actual_mean(&self, moments: &Moments) -> Option<f64> {
        let copies = self.process.copies(self.n);
        if copies == 0.0 {
            return moments.mean;
        }
        let (mean, of_copies) = moments.mean.zip(moments.mean_of_copies)?;
        (self.moment_order() > 1.0).then_some(mean + copies * (of_copies - mean))
    }
}

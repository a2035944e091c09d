//! The kernel h that a mean or a U-statistic averages.

use std::rc::Rc;

/// A symmetric function at each pair (xs[i], ys[i]).
pub type OfPairs = Rc<dyn Fn(&[f64], &[f64]) -> Vec<f64>>;

#[derive(Clone)]
pub enum Shape {
    /// The largest argument. Of one argument, that makes the mean.
    Largest,
    /// The largest argument less the least, of two or three.
    Range,
    /// (x − y)²/2.
    HalfSquare,
    /// It takes only the two ends of f's range.
    TwoValued,
    /// Any function of two arguments, within f's range.
    Bounded(OfPairs),
}

/// f is `factor` times the average of h over all sets of `order` observations.
#[derive(Clone)]
pub struct Term {
    pub shape: Shape,
    pub order: u32,
    pub factor: f64,
}

impl Term {
    pub fn new(shape: Shape, order: u32) -> Self {
        Self { shape, order, factor: 1.0 }
    }

    /// Whether h is the observation itself, so that all is known from the law.
    pub fn is_observation(&self) -> bool {
        self.order == 1
    }

    /// The number of independent terms among `n` observations.
    pub fn blocks(&self, n: u32) -> f64 {
        f64::from(n / self.order)
    }
}

//! The laws of statistics, where a formula or a recursion gives them. None of this code draws a sample.

pub mod lattice;
pub mod middle;
pub mod ranks;
pub mod spacings;

use crate::law::{Atoms, StandardLaw};
use crate::numeric::Level;
use std::cell::LazyCell;

/// The law of f. It is cheap to make; tables are built at the first question.
pub struct Exact {
    /// Whether f has atoms.
    pub stepped: bool,
    /// Nanoseconds for one value of the cdf.
    pub cost: f64,
    /// Nanoseconds for the tables, which cannot be interrupted.
    pub set_up_cost: f64,
    cdf: Box<dyn Fn(f64) -> Level>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoExact {
    Unknown,
    /// There is a method, but at this n it would be too slow.
    TooLarge,
}

pub type Known = Result<Exact, NoExact>;

impl Exact {
    pub fn from_cdf(stepped: bool, cost: f64, cdf: impl Fn(f64) -> Level + 'static) -> Self {
        Self { stepped, cost, set_up_cost: 0.0, cdf: Box::new(cdf) }
    }

    pub fn set_up_in(self, set_up_cost: f64) -> Self {
        Self { set_up_cost, ..self }
    }

    pub fn from_atoms(list: impl FnOnce() -> Atoms + 'static) -> Self {
        let atoms = LazyCell::new(list);
        Self::from_cdf(true, 100.0, move |x| atoms.cdf(x))
    }

    /// P(f ≤ x) and P(f > x).
    pub fn cdf(&self, x: f64) -> Level {
        (self.cdf)(x)
    }
}

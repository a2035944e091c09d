//! What the deviations of f are measured from.

use super::Side;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Target {
    /// E f or, where f has none, its own median.
    Expectation,
    /// A number that belongs to the law, such as the median of one that has no mean.
    Parameter(f64),
    /// f is the worst deviation from `centre`, on this side, among so many means; it is not centred again.
    WorstOf { columns: u32, centre: f64, side: Side },
}

impl Target {
    /// False where f is a deviation already.
    pub fn is_centred(self) -> bool {
        !matches!(self, Self::WorstOf { .. })
    }

    pub fn columns(self) -> f64 {
        if let Self::WorstOf { columns, .. } = self { columns.into() } else { 1.0 }
    }

    /// The chance that some column deviates, when each does with chance `p`.
    pub fn any_column(self, p: f64) -> f64 {
        if self.is_centred() { p } else { -(self.columns() * (-p).ln_1p()).exp_m1() }
    }

    /// What one column deviates from, where f itself deviates from `centre`.
    pub fn of_column(self, centre: f64) -> f64 {
        if let Self::WorstOf { centre, .. } = self { centre } else { centre }
    }

    /// The side of f's own values on which a deviation to `side` lies.
    pub fn side_of_f(self, side: Side) -> Side {
        if self.is_centred() { side } else { Side::Upper }
    }

    /// The centre of f − offset, where it does not depend on f's law.
    pub fn fixed(self) -> Option<f64> {
        match self {
            Self::Expectation => None,
            Self::Parameter(centre) => Some(centre),
            Self::WorstOf { .. } => Some(0.0),
        }
    }
}

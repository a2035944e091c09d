//! What a statistic is, as plain facts. Mathematics and views ask these, never its name.

use super::Term;
use super::ranked::Weights;
use std::rc::Rc;

/// What a family of statistics is, whatever its law and arguments.
#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Mean,
    /// The average of a kernel over distinct observations.
    U,
    /// The same over all tuples.
    V,
    /// A weighted average of the ascending sample.
    L,
    /// A function of the means of consecutive blocks.
    Blocks,
    Gibbs,
    Ridge,
    /// The worst deviation among several means.
    WorstOf,
    /// Whatever the reader typed.
    Own,
}

impl Class {
    /// In the menu.
    pub fn heading(self) -> &'static str {
        match self {
            Self::Mean => "Sums",
            Self::U => "U-statistics",
            Self::V => "V-statistics",
            Self::L => "L-statistics",
            Self::Blocks => "In blocks",
            Self::Gibbs => "Gibbs quantities",
            Self::Ridge | Self::WorstOf => "Learning",
            Self::Own => "Anything else",
        }
    }
}

/// How much is known of where f changes.
#[derive(Clone, Copy, PartialEq)]
pub enum Regularity {
    /// It jumps only as observations cross a gap of the law.
    Known,
    /// It is a typed formula, which may be steep anywhere.
    Continuous,
    /// It is a typed formula that compares or rounds, and may jump on a set of any size.
    Jumps,
    /// It is a typed formula whose far tail may come of a divisor near 0.
    Poles,
}

/// What is special to a statistic that the reader typed whole. Its `moment_order` is only what its form
/// proves, and its M and J are only declared.
#[derive(Clone, Copy)]
pub struct Own {
    /// For M, and for J.
    pub is_declared: [bool; 2],
    /// `moment_order`, where observations may repeat each other.
    pub order_with_repeats: f64,
    pub may_be_undefined: bool,
    /// Whether its rounding is a visible share of its deviation.
    pub is_swamped: bool,
}

/// What the statistic makes of the law.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    AsDrawn,
    /// The law's support is mapped to [0, 1].
    Rescaled,
    /// Standard normal pairs, whatever the law.
    NormalPairs,
}

#[derive(Clone)]
pub struct Structure {
    /// An interval that holds every value.
    pub range: (f64, f64),
    /// An ample size for its usual values, where the range may be far larger.
    pub magnitude: Option<f64>,
    /// Values are f − `offset`.
    pub offset: f64,
    /// On independent data, f has the moments below this order.
    pub moment_order: f64,
    /// f is a sum of terms that each read at most so many observations.
    pub degree: Option<u32>,
    /// Set where f is a mean or a U-statistic, or a multiple of one.
    pub term: Option<Term>,
    /// Set where f is a weighted sum of the ascending sample.
    pub weights: Option<Rc<Weights>>,
    /// Whether J falls as 1/n.
    pub is_weak: bool,
    /// Whether f has atoms even on continuous data.
    pub is_stepped: bool,
    pub regularity: Regularity,
    pub source: Source,
    /// K, where f is the worst deviation among K independent copies of this statistic.
    pub columns: Option<u32>,
    pub own: Option<Own>,
}

impl Structure {
    /// Of a weakly interacting f with every moment, of which nothing more is said.
    pub fn within(range: (f64, f64)) -> Self {
        Self {
            range,
            magnitude: None,
            offset: 0.0,
            moment_order: f64::INFINITY,
            degree: None,
            term: None,
            weights: None,
            is_weak: true,
            is_stepped: false,
            regularity: Regularity::Known,
            source: Source::AsDrawn,
            columns: None,
            own: None,
        }
    }
}

//! What a statistic must give, by job: mathematics, cost and words.

use super::{Kernel, Moments, NoSensitivity, Sensitivity, Spread, Structure};
use crate::exact::{Known, NoExact};
use crate::numeric::Level;
use crate::sample::{Observation, Reads, Replicator};
use serde::{Deserialize, Serialize};

/// A statistic f of n observations from one law. It works in the law's own coordinates x − origin.
pub trait Statistic: Cost + Words {
    fn structure(&self) -> Structure;

    fn reads(&self) -> Reads;

    /// f of points whose counts add up to n, arranged as `reads` asks.
    fn value(&self, sample: &[Observation]) -> f64;

    /// False where `value` only stands in for a formula that has none.
    fn is_defined(&self, _sample: &[Observation]) -> bool {
        true
    }

    /// For points whose counts add up to n + 1: f without one copy of each, up to a common constant.
    fn leave_one_out(&self, sample: &[Observation]) -> Vec<f64>;

    fn sensitivity(&self) -> Result<Sensitivity, NoSensitivity>;

    /// Those that are quick to compute.
    fn moments(&self) -> Moments {
        Moments::default()
    }

    /// E f − offset by a sum or a quadrature that may take longer than a frame.
    fn slow_mean(&self) -> Option<f64> {
        None
    }

    /// The same for a measure of spread.
    fn slow_spread(&self, _spread: Spread) -> Option<f64> {
        None
    }

    fn kernel(&self) -> Option<Kernel> {
        None
    }

    fn exact(&self) -> Known {
        Err(NoExact::Unknown)
    }

    /// The slope of E[f | X₁ = x] in x, when the other observations lie below x with this probability.
    /// Tilting finds it numerically where this is None.
    fn influence_slope(&self, _others: Level) -> Option<f64> {
        None
    }

    /// v_f, the unbiased estimate of EΣ², from points whose counts add up to n + 1.
    fn variance_estimate(&self, sample: &[Observation]) -> f64 {
        let values = self.leave_one_out(sample);
        let weighted =
            || sample.iter().zip(&values).map(|(point, value)| (point.weight(), value - values[0]));
        let (size, sum) =
            weighted().fold((0.0, 0.0), |(size, sum), (weight, value)| (size + weight, sum + weight * value));
        weighted().map(|(weight, value)| weight * (value - sum / size).powi(2)).sum()
    }
}

/// How long it takes, and the quicker ways.
pub trait Cost {
    /// Nanoseconds for `value` and for `leave_one_out` of so many points.
    fn costs(&self, points: f64) -> (f64, f64) {
        (5.0 + 2.0 * points, 40.0 + 6.0 * points)
    }

    /// Whether `moments` and `kernel` fit within a frame, on a law whose own sums do.
    fn is_quick(&self) -> bool {
        true
    }

    /// A quicker way than drawing points, for independent data.
    fn lanes(&self) -> Option<Box<dyn Replicator>> {
        None
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Remark {
    pub text: String,
    /// The parameter under whose control it is also said in brief, and those words.
    pub beside: Option<(String, String)>,
}

/// The same idea with weights that jump where these slope, or the other way round.
#[derive(Clone)]
pub struct Twin {
    pub text: String,
    pub is_hard: bool,
}

/// What a reader is told. None of it steers the mathematics.
pub trait Words {
    /// What a reader should know before trusting the picture's first impression.
    fn remark(&self) -> Option<&str> {
        None
    }

    /// Remarks that take as long as the moments, for a statistic that is not quick.
    fn slow_remarks(&self) -> Vec<Remark> {
        Vec::new()
    }

    /// In TeX, where the family's own does not say it all.
    fn definition(&self) -> Option<String> {
        None
    }

    fn twin(&self) -> Option<&Twin> {
        None
    }
}

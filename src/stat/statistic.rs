use crate::exact::{Known, NoExact};
use crate::numeric::Level;
use crate::sample::{Point, Reads, Replicator};
use serde::{Deserialize, Serialize};

/// The largest first difference M, and n times the largest second difference, J.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sensitivity {
    pub m: f64,
    pub j: f64,
}

/// E f − offset, Var f and EΣ², where they are known exactly.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Moments {
    pub mean: Option<f64>,
    pub variance: Option<f64>,
    pub efron_stein: Option<f64>,
    /// E f − offset if all observations were copies of one, where E f is linear in the share of pairs that are.
    pub mean_of_copies: Option<f64>,
}

impl Moments {
    /// These, and the `others` where these are not known.
    pub fn or(self, others: Self) -> Self {
        Self {
            mean: self.mean.or(others.mean),
            variance: self.variance.or(others.variance),
            efron_stein: self.efron_stein.or(others.efron_stein),
            mean_of_copies: self.mean_of_copies.or(others.mean_of_copies),
        }
    }
}

/// With Vₖ the variance of f's Hoeffding component of order k, each of these is Σ C(k, order)·Vₖ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spread {
    Variance,
    /// EΣ².
    EfronStein,
    /// ⅛Σ E(DˡDᵏf)² over k ≠ l, which is at least EΣ² − Var f.
    Houdre,
}

impl Spread {
    /// How many observations are redrawn.
    pub fn order(self) -> u32 {
        self as u32
    }

    /// The ways to choose them.
    pub fn ways(self, n: u32) -> f64 {
        (0..self.order()).map(|k| (f64::from(n) - f64::from(k)) / f64::from(k + 1)).product()
    }

    /// Whether a sum that leaves out chances under `rarest` is right, for an f of this `range`.
    pub fn is_certain(sum: f64, rarest: f64, range: f64) -> bool {
        rarest <= 1e-300 || sum > 1e18 * rarest * range * range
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
}

/// The kernel of a U-statistic; a mean is one of order 1.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Kernel {
    pub order: u32,
    pub range: Option<f64>,
    pub variance: Option<f64>,
}

/// A symmetric statistic f of n observations from one law. It works in the law's own coordinates
/// x − origin, and its values are f − `offset`.
pub trait Statistic {
    fn reads(&self) -> Reads;

    /// f of points whose counts add up to n, arranged as `reads` asks.
    fn value(&self, sample: &[Point]) -> f64;

    /// For points whose counts add up to n + 1: f without one copy of each, up to a common constant.
    fn leave_one_out(&self, sample: &[Point]) -> Vec<f64>;

    /// None where the data are unbounded and f is too.
    fn sensitivity(&self) -> Option<Sensitivity>;

    /// An interval that holds every value.
    fn range(&self) -> (f64, f64);

    /// A generous size for its usual values, where the range may be far larger.
    fn magnitude(&self) -> Option<f64> {
        None
    }

    /// Nanoseconds for `value` and for `leave_one_out` of so many points.
    fn costs(&self, points: f64) -> (f64, f64) {
        (5.0 + 2.0 * points, 40.0 + 6.0 * points)
    }

    fn offset(&self) -> f64 {
        0.0
    }

    /// f has the moments below this order.
    fn moment_order(&self) -> f64 {
        f64::INFINITY
    }

    /// Whether `moments` and `kernel` fit within a frame, on a law whose own sums do.
    fn is_quick(&self) -> bool {
        true
    }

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

    fn regularity(&self) -> Regularity {
        Regularity::Known
    }

    fn kernel(&self) -> Option<Kernel> {
        None
    }

    fn exact(&self) -> Known {
        Err(NoExact::Unknown)
    }

    /// A quicker way than drawing points, for independent data.
    fn lanes(&self) -> Option<Box<dyn Replicator>> {
        None
    }

    /// The slope of E[f | X₁ = x] in x, when the other observations lie below x with this probability.
    /// Tilting finds it numerically where this is None.
    fn influence_slope(&self, _others: Level) -> Option<f64> {
        None
    }

    /// Whether f has atoms even on continuous data.
    fn is_stepped(&self) -> bool {
        false
    }

    /// Whether the observations are standard normal pairs, whatever the law.
    fn ignores_law(&self) -> bool {
        false
    }

    /// Whether it maps the law's support to [0, 1].
    fn rescales(&self) -> bool {
        false
    }

    /// K, where f is the worst deviation among K independent copies of this statistic.
    fn columns(&self) -> Option<u32> {
        None
    }

    /// What a reader should know before trusting the picture's first impression.
    fn remark(&self) -> Option<&str> {
        None
    }

    /// Remarks that take as long as the moments, for a statistic that is not quick.
    fn slow_remarks(&self) -> Vec<String> {
        Vec::new()
    }

    /// v_f, the unbiased estimate of EΣ², from points whose counts add up to n + 1.
    fn variance_estimate(&self, sample: &[Point]) -> f64 {
        let values = self.leave_one_out(sample);
        let weighted =
            || sample.iter().zip(&values).map(|(point, value)| (point.weight(), value - values[0]));
        let (size, sum) =
            weighted().fold((0.0, 0.0), |(size, sum), (weight, value)| (size + weight, sum + weight * value));
        weighted().map(|(weight, value)| weight * (value - sum / size).powi(2)).sum()
    }
}

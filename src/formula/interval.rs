//! What a formula can be, given doubt about its variables and the rounding of each step.

use super::tree::Formula;

/// A few units in the last place.
const ROUNDING: f64 = 4.0 * f64::EPSILON;

impl Formula {
    /// The least and the most, with each variable anywhere in its narrow range. NaN where it may be undefined.
    pub fn interval(&self, variables: &[(f64, f64)]) -> (f64, f64) {
        let (op, operands) = match self {
            Self::Variable(place) => return variables[*place],
            Self::Number(value) => return (*value, *value),
            Self::Apply(op, operands) => (op, operands),
        };
        let first = operands[0].interval(variables);
        let second = operands.get(1).map_or(first, |second| second.interval(variables));
        // Over a narrow range, an operation turns only at 0.
        let corners = |(lo, hi): (f64, f64)| [lo, hi, lo.max(0.0).min(hi)];
        let (mut lo, mut hi) = (f64::MAX, f64::MIN);
        for a in corners(first) {
            for b in corners(second) {
                let value = op.apply(a, b);
                if value.is_nan() {
                    return (value, value);
                }
                (lo, hi) = (lo.min(value), hi.max(value));
            }
        }
        // What has overflowed is only known to be past the largest float.
        (lo * (1.0 - ROUNDING * lo.signum()), hi * (1.0 + ROUNDING * hi.signum()))
    }
}

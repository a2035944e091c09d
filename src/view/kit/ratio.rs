//! How many times the truth a radius is, in words.

use crate::analysis::Radius;
use crate::figure::numeral;

/// Two significant digits.
pub fn times(ratio: f64) -> String {
    numeral::significant(numeral::round_to(ratio, 2), 2)
}

/// "5.3"; against a simulated truth, a range once its 95% limits are more than 5% apart. None if the truth is 0.
pub fn to_truth(radius: f64, truth: Radius) -> Option<String> {
    let [low, value, high] = [truth.hi, truth.value, truth.lo].map(|truth| times(radius / truth));
    (truth.value > 0.0).then(|| {
        if low == high || truth.hi < 1.05 * truth.lo {
            value
        } else if truth.lo > 0.0 && truth.hi.is_finite() {
            format!("{low}–{high}")
        } else {
            format!("≈ {value}")
        }
    })
}

//! The deviation t of one observation from its mean, for the topics that bound its chance.

use crate::figure::{Freedom, Handle, Role, change, numeral};
use crate::input::show;
use crate::scenario::Scenario;
use crate::view::kit::{Control, stops};

#[derive(Clone, Copy)]
pub struct Deviation {
    /// Negative for the lower tail.
    pub t: f64,
    pub sign: f64,
    /// An atom this near to t lies at t, and rounding must not move it.
    pub tie: f64,
    /// What the slider offers.
    pub range: (f64, f64),
}

impl Deviation {
    /// Until the reader chooses, it lies on the side `usual_sign`.
    pub fn new(scenario: &Scenario, usual_sign: f64) -> Self {
        let law = &scenario.setup.law;
        let (mean, (lo, hi)) = (law.mean().unwrap_or(0.0), law.support());
        let far = 5.0 * law.variance().map_or(0.0, f64::sqrt).max(0.6 * law.spread());
        let range = if lo < hi { ((lo - mean).max(-far), (hi - mean).min(far)) } else { (-1.0, 1.0) };
        let usual = 0.6 * if usual_sign > 0.0 { range.1 } else { range.0 };
        let t = scenario
            .optional_number("threshold")
            .unwrap_or_else(|| stops::snap(&stops::linear(range.0, range.1), usual));
        let tie = 1e-12 * (mean.abs() + t.abs()) + f64::MIN_POSITIVE;
        Self { t, sign: if t < 0.0 { -1.0 } else { 1.0 }, tie, range }
    }

    pub fn slider(self, scenario: &Scenario) -> Control {
        super::slider(scenario, "threshold", self.t, stops::linear(self.range.0, self.range.1))
    }

    pub fn handle(self) -> Handle {
        let (label, stops) =
            (format!("t = {}", numeral::trimmed(self.t)), stops::linear(self.range.0, self.range.1));
        Handle::new(label, Role::Accent, Freedom::VerticalRule, (self.t, 1.0), move |(x, _)| {
            change("threshold", show(stops::snap(&stops, x)))
        })
    }
}

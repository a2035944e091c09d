//! The answer that a step expects in the present scenario, and how far from it a reply may be.

use super::prose::{is_name, quantity};
use super::{Step, typed};
use crate::figure::numeral;
use crate::input::{Error, Result, normalise, require, shorten};
use crate::scenario::Scenario;
use crate::view::{self, kit::Page};

const DEFAULT_TOLERANCE: f64 = 0.02;
/// Two ways of working out one number differ by this share.
const ROUNDING: f64 = 1e-9;
/// The true value lies outside its 95% limits too often to fail a student on them. This makes them three standard errors.
const WIDENING: f64 = 1.5;

#[derive(Clone, Copy, Debug)]
pub struct Expected {
    pub value: f64,
    /// How far the simulation may have erred, downwards and upwards.
    pub error: (f64, f64),
    tolerance: f64,
    is_percentage: bool,
}

impl Expected {
    /// None if the step asks for no number, or if the page lacks one that its answer quotes.
    pub fn of(step: &Step, page: &Page, scenario: &Scenario) -> Option<Self> {
        let with = |moved: (&str, f64)| {
            let number = |name: &str| {
                if name == moved.0 { Some(moved.1) } else { quantity(name, &page.numbers, scenario) }
            };
            let formula = typed::parse(&filled_in(&step.answer, &number).ok()?).ok()?;
            Some(typed::worked_out(&formula, scenario)).filter(|x| x.is_finite())
        };
        let (value, mut error) = (with(("", 0.0))?, (0.0, 0.0));
        for (name, (lo, hi)) in &page.limits {
            let ends = [with((name, *lo))?, with((name, *hi))?];
            error.0 += WIDENING * (value - ends[0].min(ends[1])).max(0.0);
            error.1 += WIDENING * (ends[0].max(ends[1]) - value).max(0.0);
        }
        let is_percentage = step.answer.trim_end_matches('}').ends_with('%');
        Some(Self { value, error, tolerance: tolerance(&step.tolerance).ok()?, is_percentage })
    }

    pub fn accepts(&self, x: f64) -> bool {
        let slack = (self.tolerance + ROUNDING) * self.value.abs();
        let is_near =
            |x| (self.value - self.error.0 - slack..=self.value + self.error.1 + slack).contains(&x);
        // Asked for a percentage, people leave out the sign.
        is_near(x) || (self.is_percentage && is_near(x / 100.0))
    }

    /// With enough digits to be accepted, and the error of a simulated one.
    pub fn written(&self) -> String {
        let write = |x, digits| match self.is_percentage {
            true => numeral::percent(x, digits),
            false if x.fract() == 0.0 => numeral::count(x),
            false => numeral::significant(x, digits),
        };
        let digits = (3..10).find(|&digits| self.accepts(numeral::round_to(self.value, digits)));
        let (value, error) = (write(self.value, digits.unwrap_or(10)), self.error.0.max(self.error.1));
        if error > 0.0 { format!("{value} ± {}", write(numeral::round_to(error, 1), 1)) } else { value }
    }
}

/// Refuses an answer that no picture could give a value.
pub(super) fn check(answer: &str) -> Result<()> {
    let formula = typed::parse(&filled_in(answer, &|_| Some(0.375))?)?;
    let is_fixed = !answer.contains('{');
    require(
        !is_fixed || typed::worked_out(&formula, &view::default_scenario()).is_finite(),
        "has no finite value",
    )
}

pub(super) fn tolerance(text: &str) -> Result<f64> {
    if text.is_empty() {
        return Ok(DEFAULT_TOLERANCE);
    }
    let readings = typed::readings(text, &view::default_scenario()).unwrap_or_default();
    let share = readings.into_iter().find(|share| (0.0..1.0).contains(share));
    share.ok_or_else(|| Error::new("must be a share of the answer, from 0 to under 1, such as 0.02 or 2%"))
}

/// The formula with a number in place of each quotation. Only a capital tells some names apart, so these come first.
fn filled_in(answer: &str, number: &dyn Fn(&str) -> Option<f64>) -> Result<String> {
    let (mut formula, mut rest) = (String::new(), answer);
    while let Some((before, after)) = rest.split_once('{') {
        let (asked, after) = after.split_once('}').ok_or_else(|| Error::new("a { is not closed"))?;
        let term = |name: &str| match name.trim() {
            name if is_name(name) => number(name).map(|x| format!("({x:e})")),
            // As in e^{-2}.
            other => Some(other.into()),
        };
        let terms: Option<Vec<String>> = asked.trim().trim_end_matches('%').split('/').map(term).collect();
        let terms = terms.ok_or_else(|| Error::new(format!("{{{}}} has no value", shorten(asked))))?;
        formula += &format!("{before}({})", terms.join("/"));
        rest = after;
    }
    Ok(normalise(&(formula + rest)))
}

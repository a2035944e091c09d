//! The reader's own bound. It is about the tail on screen as it stands, so δ is not shared out for it.

use super::terms::{Claim, DELTA, T, WORDS};
use super::{Bound, Curve, Dependence, Estimate, Facts, Ingredient, Standing, Stop};
use crate::formula::Formula;
use crate::numeric::root;

pub const ENTRY: Bound = Bound {
    id: "claim",
    name: "Your bound",
    phrase: Some("your bound"),
    assumptions: "Whatever you assumed. It is taken as typed, for the tail on screen: two sides or K means add no factor to it.",
    source: "Typed here; it is tested against the truth, not proved",
    dependence: Dependence::Any,
    is_two_sided: true,
    standing: Standing::Claimed,
    ..Bound::new(&|facts, _, delta| Stated::new(facts, delta)?.curve())
};

/// A radius is a claim about each δ up to this.
pub const LARGEST_DELTA: f64 = 0.5;
const LEAST_DELTA: f64 = 1e-40;
/// The share by which an exact tail may be off, and a length or an ingredient.
const TAIL_ERROR: f64 = 1e-6;
const LENGTH_ERROR: f64 = 1e-9;
/// An estimated ingredient may be off by so many standard errors.
pub const ERRORS: f64 = 5.0;

const COUNT: usize = WORDS.variables.len();

/// A claim with today's numbers in it.
#[derive(Clone)]
pub struct Stated {
    claim: Claim,
    values: [f64; COUNT],
    /// How far each may be from its value.
    doubts: [f64; COUNT],
    is_estimated: bool,
    /// A length typical of the observations, and the rounding of f.
    scale: f64,
    rounding: f64,
    /// Whether every doubt goes in the claim's favour.
    is_lenient: bool,
}

type Lookup = fn(&Facts) -> Result<Estimate, Stop>;

/// The value of each word after t and δ, in their order.
const INGREDIENTS: [Lookup; COUNT - 2] = [
    |facts| Ok(Estimate::exact(facts.n())),
    |facts| known(facts, facts.setup.source().range(), "uses R", "is unbounded"),
    |facts| {
        let law = facts.setup.source();
        known(facts, law.mean().map(|mean| law.origin + mean), "uses mu", "has no mean")
    },
    |facts| known(facts, facts.setup.source().variance().map(f64::sqrt), "uses s", "has no finite variance"),
    |facts| {
        let Estimate { value, se } = facts.actual_variance()?;
        // The root bends, so its error is measured on the steeper side.
        Ok(Estimate {
            value: value.sqrt(),
            se: (value.sqrt() - (value - ERRORS * se).max(0.0).sqrt()) / ERRORS,
        })
    },
    |facts| Ok(Estimate::exact(facts.sensitivity()?.m)),
    |facts| Ok(Estimate::exact(facts.sensitivity()?.j)),
    |facts| match facts.efron_stein {
        Ingredient::Unresolved => Err(Stop::Unmet("uses ES, which these runs do not show".into())),
        _ => facts.efron_stein(),
    },
];

fn known(facts: &Facts, value: Option<f64>, uses: &str, but: &str) -> Result<Estimate, Stop> {
    value.map(Estimate::exact).ok_or_else(|| facts.unmet(uses, but))
}

impl Stated {
    pub fn new(facts: &Facts, delta: f64) -> Result<Self, Stop> {
        let lacking = || Stop::Unmet("needs a formula, such as exp(-2*n*t^2/R^2)".into());
        let claim = facts.terms.claim.clone().ok_or_else(lacking)?;
        let (mut values, mut doubts, mut is_estimated) = ([delta; COUNT], [0.0; COUNT], false);
        for (place, find) in (2..).zip(INGREDIENTS).filter(|pair| claim.formula.uses(pair.0)) {
            let Estimate { value, se } = find(facts)?;
            let error = if value.fract() == 0.0 { 0.0 } else { LENGTH_ERROR * value.abs() };
            (values[place], doubts[place]) = (value, error + ERRORS * se);
            is_estimated |= se > 0.0;
        }
        let scale = Some(facts.setup.law.spread()).filter(|spread| spread.is_normal()).unwrap_or(1.0);
        let rounding = 4.0 * facts.setup.rounding();
        Ok(Self { claim, values, doubts, is_estimated, scale, rounding, is_lenient: false })
    }

    /// The most that it could mean. Only a truth above that refutes it.
    pub fn lenient(&self) -> Self {
        Self { is_lenient: true, ..self.clone() }
    }

    pub fn is_estimated(&self) -> bool {
        self.is_estimated
    }

    fn formula_at(&self, place: usize, value: f64, doubt: f64) -> f64 {
        let (mut values, mut doubts) = (self.values, self.doubts);
        (values[place], doubts[place]) = (value, doubt);
        if !self.is_lenient {
            return self.claim.formula.value(&values);
        }
        let ranges: [_; COUNT] = std::array::from_fn(|i| (values[i] - doubts[i], values[i] + doubts[i]));
        self.claim.formula.interval(&ranges).1
    }

    fn doubt_about(&self, t: f64) -> f64 {
        if self.is_lenient { LENGTH_ERROR * t + self.rounding } else { 0.0 }
    }

    /// Of a claim that is a radius; NaN where it is undefined.
    fn radius_at(&self, delta: f64) -> f64 {
        let radius = self.formula_at(DELTA, delta, 0.0).clamp(0.0, f64::INFINITY);
        if radius.is_finite() { radius + self.doubt_about(radius) } else { radius }
    }

    /// The chance that it allows at t; NaN where it says nothing.
    pub fn tail(&self, t: f64) -> f64 {
        let chance = if self.claim.is_tail() {
            self.formula_at(T, t, self.doubt_about(t).min(t))
        } else if !self.claim.has_delta() {
            if self.radius_at(self.values[DELTA]) <= t { self.values[DELTA] } else { f64::NAN }
        } else {
            self.least_delta(t)
        };
        (chance * if self.is_lenient { 1.0 + TAIL_ERROR } else { 1.0 }).clamp(0.0, 1.0)
    }

    /// A δ whose radius is at most t: the least, if the radius grows as δ falls.
    fn least_delta(&self, t: f64) -> f64 {
        let holds = |depth: f64| self.radius_at(depth.exp()) <= t;
        let (mut fails, mut safe) = (LEAST_DELTA.ln(), LARGEST_DELTA.ln());
        if !holds(safe) {
            // A radius may be undefined at a large δ.
            safe = self.values[DELTA].ln();
        }
        if !holds(safe) {
            return f64::NAN;
        }
        for _ in 0..38 {
            let middle = fails.midpoint(safe);
            if holds(middle) { safe = middle } else { fails = middle }
        }
        safe.exp()
    }

    /// The least t at which it allows at most δ: infinite if there is none, and NaN if it is nowhere defined.
    pub fn radius(&self) -> f64 {
        let delta = self.values[DELTA];
        if !self.claim.is_tail() {
            return self.radius_at(delta);
        }
        // A typed tail need not fall all the way, so its first crossing is sought from the left.
        let (mut before, mut t, mut is_defined) = (0.0, 1e-18 * self.scale, false);
        while t < 1e40 * self.scale {
            let chance = self.tail(t);
            if chance <= delta {
                return if before == 0.0 { 0.0 } else { root::first(|t| self.tail(t) <= delta, before, t) };
            }
            (before, t, is_defined) = (t, 1.5 * t, is_defined || !chance.is_nan());
        }
        if is_defined { f64::INFINITY } else { f64::NAN }
    }

    fn curve(self) -> Result<Curve, Stop> {
        let radius = self.radius();
        if radius.is_nan() {
            return Err(Stop::Unmet(
                "is undefined here: it takes the root or logarithm of a negative number, or 0/0".into(),
            ));
        }
        let filled = self.claim.formula.substituted(&|place| match place {
            T => Formula::Variable(T),
            _ if self.values[place].fract() == 0.0 => Formula::Number(self.values[place]),
            _ => Formula::Number(format!("{:.2e}", self.values[place]).parse().unwrap_or(f64::NAN)),
        });
        let (filled, drawn, is_estimated) = (filled.tex(WORDS), self.clone(), self.is_estimated);
        let (formula, delta) = (
            if self.claim.is_tail() { format!(r"\min\{{t : {filled} \le #\}}") } else { filled },
            self.values[DELTA],
        );
        let curve = Curve::new(radius, &formula, &[delta][..usize::from(self.claim.is_tail())], move |t| {
            self.tail(t).min(1.0)
        });
        let mut curve = curve.sketched(move |t| drawn.tail(t));
        (curve.estimated, curve.lags) = (is_estimated, is_estimated);
        Ok(curve)
    }
}

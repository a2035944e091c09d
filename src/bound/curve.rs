//! A bound with today's numbers in it.

use super::tex;
use crate::numeric::root;
use std::rc::Rc;

pub type Tail = Rc<dyn Fn(f64) -> f64>;

#[derive(Clone)]
pub struct Curve {
    /// The deviation at which the bound equals δ; infinite if it never comes down to that.
    pub radius: f64,
    /// The radius's formula with the numbers filled in, in TeX.
    pub worked: String,
    /// Whether an ingredient comes from simulation.
    pub estimated: bool,
    /// Whether an ingredient comes from background work, simulated or not.
    pub lags: bool,
    /// The deviation at which the tail turns from Gaussian to exponential.
    pub turn: Option<f64>,
    /// Named parts that add up to the tail.
    pub terms: Vec<(&'static str, Tail)>,
    tail: Option<Tail>,
    /// Stands in for a tail that is too slow to draw.
    sketch: Option<Tail>,
}

impl Curve {
    /// Each `#` in `formula` stands for the next of the `numbers`, and `@` for ln(1/δ) written out.
    pub fn radius_only(radius: f64, formula: &str, numbers: &[f64]) -> Self {
        let worked = format!("t = {} = {}", tex::fill(formula, numbers), tex::number(radius));
        Self {
            radius,
            worked,
            estimated: false,
            lags: false,
            turn: None,
            terms: Vec::new(),
            tail: None,
            sketch: None,
        }
    }

    /// A tail that stays above δ, for the reason `why`.
    pub fn saying_nothing(why: &str, numbers: &[f64], tail: impl Fn(f64) -> f64 + 'static) -> Self {
        let worked = format!(r"t = \infty: \; {}", tex::fill(why, numbers));
        Self { worked, ..Self::new(f64::INFINITY, "", &[], tail) }
    }

    pub fn new(radius: f64, formula: &str, numbers: &[f64], tail: impl Fn(f64) -> f64 + 'static) -> Self {
        Self { tail: Some(Rc::new(tail)), ..Self::radius_only(radius, formula, numbers) }
    }

    /// From a falling tail alone. The radius is infinite if the tail never comes down to δ.
    pub fn of_tail(tail: impl Fn(f64) -> f64 + 'static, delta: f64, formula: &str, numbers: &[f64]) -> Self {
        let radius =
            if tail(0.0) <= delta { 0.0 } else { root::first(|t| tail(t) <= delta, 0.0, f64::INFINITY) };
        Self::new(radius, formula, numbers, tail)
    }

    /// exp(−t²/2v).
    pub fn gaussian(v: f64, delta: f64, formula: &str, numbers: &[f64]) -> Self {
        Self::new((-2.0 * v * delta.ln()).sqrt(), formula, numbers, move |t| (-t * t / (2.0 * v)).exp())
    }

    /// exp(−t²/(2v + ct)).
    pub fn bernstein(v: f64, c: f64, delta: f64) -> Self {
        let (l, half) = (-delta.ln(), -0.5 * c * delta.ln());
        let radius = half + (half * half + 2.0 * v * l).sqrt();
        Self::new(radius, "", &[], move |t| (-t * t / (2.0 * v + c * t)).exp())
            .solving(r"\frac{t^2}{2 \cdot # + # \, t}", &[v, c])
    }

    /// The radius is worked as the t at which this `exponent` is ln(1/δ).
    pub fn solving(self, exponent: &str, numbers: &[f64]) -> Self {
        let (exponent, radius) = (tex::fill(exponent, numbers), tex::number(self.radius));
        Self { worked: format!(r"{exponent} = @ \;\Rightarrow\; t = {radius}"), ..self }
    }

    /// Leaves what stands in ⟨ ⟩ out of the working if `range` is 1.
    pub(super) fn for_range(self, range: f64) -> Self {
        self.reworded(|worked| tex::in_units(worked, range))
    }

    pub(super) fn reworded(self, words: impl Fn(&str) -> String) -> Self {
        Self { worked: words(&self.worked), ..self }
    }

    pub fn using(self, ingredient: super::Estimate) -> Self {
        Self { estimated: ingredient.se > 0.0, lags: ingredient.se > 0.0, ..self }
    }

    pub fn lagging(self) -> Self {
        Self { lags: true, ..self }
    }

    pub fn turning(self, turn: f64) -> Self {
        let worked = self.worked + &tex::fill(r"; \quad \text{exponential from } t = #", &[turn]);
        Self { turn: Some(turn), worked, ..self }
    }

    pub fn sketched(self, sketch: impl Fn(f64) -> f64 + 'static) -> Self {
        Self { sketch: Some(Rc::new(sketch)), ..self }
    }

    pub fn with_term(mut self, name: &'static str, term: impl Fn(f64) -> f64 + 'static) -> Self {
        self.terms.push((name, Rc::new(term)));
        self
    }

    /// The union bound over `events` events, each covered by the widest of the `sides`.
    pub(super) fn union(sides: Vec<Self>, events: f64) -> Self {
        let widest =
            sides.iter().max_by(|a, b| a.radius.total_cmp(&b.radius)).expect("at least one side").clone();
        let total = |part: fn(&Self) -> &Option<Tail>| {
            let tails: Vec<Tail> = sides.iter().map(|side| part(side).clone()).collect::<Option<_>>()?;
            // Constant data give 0/0 at t = 0, where a bound says nothing.
            Some(Rc::new(move |t| tails.iter().map(|tail| (events * tail(t)).min(1.0)).fold(0.0, f64::max))
                as Tail)
        };
        let shared = |(name, term): (&'static str, Tail)| {
            (name, Rc::new(move |t| (events * term(t)).min(1.0)) as Tail)
        };
        let terms = widest.terms.iter().cloned().map(shared).collect();
        Self { tail: total(|side| &side.tail), sketch: total(|side| &side.sketch), terms, ..widest }
    }

    /// A bound on P(… ≥ t), which is at most P(… > t′) for any t′ under t. Where a curve jumps, that is its upper value.
    pub(super) fn inclusive(self, rounding: f64) -> Self {
        let from_the_left = |tail: Tail| {
            let short = move |t: f64| t * (1.0 - 1e-12) - 4.0 * rounding;
            Rc::new(move |t| if short(t) > 0.0 { tail(short(t)) } else { 1.0 }) as Tail
        };
        // A picture cannot tell the two apart, but for a spike at 0.
        Self { sketch: self.sketch.or(self.tail.clone()), tail: self.tail.map(from_the_left), ..self }
    }

    /// Whether two bounds are one curve, as Hoeffding's and McDiarmid's are for a mean.
    pub fn coincides(&self, other: &Self) -> bool {
        let close = |x: f64, y: f64| x == y || (x - y).abs() <= 1e-6 * x.abs();
        let agree_at = |t: f64| self.tail(t).zip(other.tail(t)).is_some_and(|(p, q)| close(p, q));
        self.radius.is_finite()
            && close(self.radius, other.radius)
            && agree_at(self.radius / 2.0)
            && agree_at(self.radius * 1.5)
    }

    /// The bound on the tail at t, at most 1; None if it has no tail form.
    pub fn tail(&self, t: f64) -> Option<f64> {
        self.tail.as_ref().map(|tail| tail(t))
    }

    /// The same to the precision of a picture, at hundreds of points a frame.
    pub fn drawn_tail(&self, t: f64) -> Option<f64> {
        self.sketch.as_ref().or(self.tail.as_ref()).map(|tail| tail(t))
    }
}

//! What a formula's form proves of its values under a law: an interval, and which moments exist.
//! Every rule errs towards knowing less, so that a mean is never taken of an f that may have none.

use super::plan::{Part, Plan, X};
use crate::formula::{Formula, Op};
use crate::law::Law;

const ALL: f64 = f64::INFINITY;

/// Of a random value v.
#[derive(Clone, Copy)]
pub struct Reach {
    pub lo: f64,
    pub hi: f64,
    /// |v| has the moments below this order.
    pub order: f64,
    /// So has 1/|v|.
    inverse: f64,
    /// E exp(λ|v|) is finite for λ below this.
    rate: f64,
}

impl Reach {
    const UNKNOWN: Self = Self { lo: -ALL, hi: ALL, order: 0.0, inverse: 0.0, rate: 0.0 };

    fn between(lo: f64, hi: f64) -> Self {
        Self { lo, hi, ..Self::UNKNOWN }.completed()
    }

    /// With what each fact implies for the others. An end of ∞ − ∞ may be anything.
    fn completed(self) -> Self {
        let (lo, hi) = (self.lo.max(-ALL), self.hi.min(ALL));
        let rate = if (hi - lo).is_finite() { ALL } else { self.rate };
        let order = if rate > 0.0 { ALL } else { self.order };
        Self { lo, hi, order, inverse: if lo > 0.0 || hi < 0.0 { ALL } else { self.inverse }, rate }
    }

    fn size(self) -> f64 {
        self.lo.abs().max(self.hi.abs())
    }

    fn holds_zero(self) -> bool {
        self.lo <= 0.0 && self.hi >= 0.0
    }

    fn negated(self) -> Self {
        Self { lo: -self.hi, hi: -self.lo, ..self }
    }

    fn absolute(self) -> Self {
        Self { lo: self.lo.max(-self.hi).max(0.0), hi: self.size(), ..self }
    }

    fn plus(self, other: Self) -> Self {
        let cannot_cancel = self.lo.min(other.lo) >= 0.0 || self.hi.max(other.hi) <= 0.0;
        Self {
            lo: self.lo + other.lo,
            hi: self.hi + other.hi,
            order: self.order.min(other.order),
            inverse: if cannot_cancel { self.inverse.max(other.inverse) } else { 0.0 },
            rate: by_holder(self.rate, other.rate),
        }
    }

    fn times(self, other: Self) -> Self {
        let product = |a: f64, b: f64| if a == 0.0 || b == 0.0 { 0.0 } else { a * b };
        let [a, b, c, d] =
            [(self.lo, other.lo), (self.lo, other.hi), (self.hi, other.lo), (self.hi, other.hi)]
                .map(|(a, b)| product(a, b));
        Self {
            lo: a.min(b).min(c).min(d),
            hi: a.max(b).max(c).max(d),
            order: by_holder(self.order, other.order),
            inverse: by_holder(self.inverse, other.inverse),
            rate: (self.rate / other.size()).max(other.rate / self.size()).max(0.0),
        }
    }

    fn reciprocal(self) -> Self {
        let (lo, hi) = match self {
            Self { lo, hi, .. } if lo >= 0.0 => (1.0 / hi, 1.0 / lo.abs()),
            Self { lo, hi, .. } if hi <= 0.0 => (-1.0 / hi.abs(), 1.0 / lo),
            _ => (-ALL, ALL),
        };
        Self { lo, hi, order: self.inverse, inverse: self.order, rate: 0.0 }.completed()
    }

    /// For a positive power that keeps the order of its values.
    fn raised(self, power: f64) -> Self {
        Self {
            lo: self.lo.powf(power),
            hi: self.hi.powf(power),
            order: self.order / power,
            inverse: self.inverse / power,
            rate: if power < 1.0 && self.rate > 0.0 { ALL } else { 0.0 },
        }
    }

    fn exp(self) -> Self {
        Self { lo: self.lo.exp(), hi: self.hi.exp(), order: self.rate, inverse: self.rate, rate: 0.0 }
    }

    fn ln(self) -> Self {
        let [lo, hi] = [self.lo, self.hi].map(|end| end.max(0.0).ln());
        Self { lo, hi, rate: self.order.min(self.inverse), ..Self::UNKNOWN }.completed()
    }
}

/// The order of a product, from those of its factors.
fn by_holder(a: f64, b: f64) -> f64 {
    (a.recip() + b.recip()).recip()
}

/// What is found on the way through a plan.
pub struct Proof<'a> {
    law: &'a Law,
    /// Of x, then of each part.
    variables: Vec<Reach>,
    pub f: Reach,
    /// Whether it may divide by zero, or take the logarithm of zero.
    pub has_pole: bool,
    /// Whether a single term may.
    pub has_pole_in_terms: bool,
    /// Whether it may take a root or a logarithm of a negative number.
    pub leaves_domain: bool,
}

impl<'a> Proof<'a> {
    pub fn new(plan: &Plan, law: &'a Law, is_independent: bool) -> Self {
        let (has_pole, has_pole_in_terms, leaves_domain) = Default::default();
        let mut proof = Self {
            law,
            variables: Vec::new(),
            f: Reach::UNKNOWN,
            has_pole,
            has_pole_in_terms,
            leaves_domain,
        };
        proof.variables.push(proof.shifted_observation(0.0));
        for part in &plan.parts {
            let reach = proof.of_part(part, plan.n.into(), is_independent && !part.is_nested());
            proof.variables.push(reach.completed());
        }
        proof.has_pole_in_terms = proof.has_pole;
        proof.f = proof.of(&plan.outer);
        proof
    }

    /// Of x − `point`.
    fn shifted_observation(&self, point: f64) -> Reach {
        let (law, point) = (self.law, point - self.law.origin);
        let ((lo, hi), (left, right)) = (law.support(), law.mgf_domain());
        // The chance of coming within ε of the point falls as a power of ε.
        let near = |share: f64| {
            let width = share * law.usual_size();
            law.cdf(point - width).mass_to(law.cdf(point + width))
        };
        let power = || (100.0 * (near(1e-6) / near(1e-8)).log10() / 2.0).round() / 100.0;
        let inverse = if law.atoms().is_empty() { power().min(ALL) } else { 0.0 };
        Reach { lo: lo - point, hi: hi - point, order: law.tail_index(), inverse, rate: right.min(-left) }
            .completed()
    }

    fn of_part(&mut self, part: &Part, n: f64, are_terms_independent: bool) -> Reach {
        // An event that needs so many terms at once has that power of one term's chance.
        let together = |count: f64| if are_terms_independent { count } else { 1.0 };
        if let Some(place) = part.place(n as u32) {
            let (x, (lower, upper)) = (self.variables[0], self.law.tail_indices());
            let (below, above) = (together(place.floor() + 1.0), together(n - place.ceil()));
            let inverse = if x.lo >= 0.0 { x.inverse * below } else { 0.0 };
            return Reach { order: (lower * below).min(upper * above), inverse, ..x };
        }
        let Part::Joined { terms, by, over } = part else { unreachable!("a ranked part has a place") };
        let term = self.of(terms);
        let all = if term.lo >= 0.0 { together(n) } else { 1.0 };
        match by {
            Op::Max => Reach { inverse: term.inverse * all, ..term },
            Op::Min => Reach { order: term.order * all, ..term },
            _ => Reach {
                lo: term.lo * (n / over),
                hi: term.hi * (n / over),
                inverse: if term.lo >= 0.0 || term.hi <= 0.0 { term.inverse * together(n) } else { 0.0 },
                rate: term.rate * over * together(n) / n,
                ..term
            },
        }
    }

    fn of(&mut self, formula: &Formula) -> Reach {
        let (op, operands) = match formula {
            Formula::Variable(place) => return self.variables[*place],
            Formula::Number(value) => {
                self.leaves_domain |= !value.is_finite();
                return Reach::between(*value, *value);
            }
            Formula::Apply(op, operands) => (*op, &operands[..]),
        };
        let a = self.of(&operands[0]);
        let b = operands.get(1).map_or(a, |second| self.of(second));
        let difference = match operands {
            [X, Formula::Number(point)] => self.shifted_observation(*point),
            [Formula::Number(point), X] => self.shifted_observation(*point).negated(),
            _ => a.plus(b.negated()),
        };
        let either = Reach { inverse: a.inverse.min(b.inverse), rate: a.rate.min(b.rate), ..a.plus(b) };
        let reach = match op {
            Op::Add => a.plus(b),
            Op::Subtract | Op::Cancel => difference,
            Op::Distance => difference.completed().absolute(),
            Op::Multiply => a.times(b),
            Op::Divide => a.times(self.divisor(b)),
            Op::Power => self.power(a, b),
            Op::Square => a.absolute().raised(2.0),
            Op::Sqrt => self.power(a, Reach::between(0.5, 0.5)),
            Op::Min => Reach { lo: a.lo.min(b.lo), hi: a.hi.min(b.hi), ..either },
            Op::Max => Reach { lo: a.lo.max(b.lo), hi: a.hi.max(b.hi), ..either },
            Op::Negate => a.negated(),
            Op::Abs => a.absolute(),
            Op::Exp => a.exp(),
            Op::Ln => self.logarithm(a),
            Op::Tanh => Reach { lo: a.lo.tanh(), hi: a.hi.tanh(), ..a },
            Op::Floor => Reach { lo: a.lo.floor(), hi: a.hi.floor(), inverse: 0.0, ..a },
            Op::Less | Op::AtMost | Op::Equal | Op::Unequal => Reach::between(0.0, 1.0),
            Op::Sin | Op::Cos | Op::Sign => Reach::between(-1.0, 1.0),
            Op::Over(_) => unreachable!("a plan has taken its summaries out"),
        };
        reach.completed()
    }

    fn divisor(&mut self, value: Reach) -> Reach {
        self.has_pole |= value.holds_zero();
        value.reciprocal()
    }

    fn logarithm(&mut self, value: Reach) -> Reach {
        self.has_pole |= value.holds_zero();
        self.leaves_domain |= value.lo < 0.0;
        value.ln()
    }

    fn power(&mut self, base: Reach, exponent: Reach) -> Reach {
        let power = exponent.lo;
        if power != exponent.hi {
            let by_logarithm = exponent.times(self.logarithm(base)).completed().exp();
            return if base.lo < 0.0 { Reach::UNKNOWN } else { by_logarithm };
        }
        let base = match power.abs() % 2.0 {
            _ if power == 0.0 => return Reach::between(1.0, 1.0),
            0.0 => base.absolute(),
            1.0 => base,
            _ => {
                self.leaves_domain |= base.lo < 0.0;
                Reach { lo: base.lo.max(0.0), hi: base.hi.max(0.0), ..base }
            }
        };
        let raised = base.raised(power.abs()).completed();
        if power < 0.0 { self.divisor(raised) } else { raised }
    }
}

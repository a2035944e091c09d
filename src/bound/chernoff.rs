use super::{About, Bound, Curve, Decay, Facts, Knowledge, Statement, Stop};
use crate::law::{Law, Tilted};
use crate::numeric::root;
use std::rc::Rc;

pub const ENTRY: Bound = Bound {
    id: "chernoff",
    name: "Chernoff",
    knows: "the whole moment generating function",
    knowledge: Knowledge::Mgf,
    statement: Statement::Tail(r"\exp\left(-n \sup_{\lambda \ge 0} \, (\lambda t - \psi(\pm\lambda))\right)"),
    assumptions: "f is a mean of independent observations whose MGF is finite somewhere on this side of 0.",
    source: "Cramér (1938), Chernoff (1952)",
    about: About::Means,
    decay: Some(Decay::Exponential),
    ..Bound::new(&one_side)
};

fn one_side(facts: &Facts, sign: f64, delta: f64) -> Result<Curve, Stop> {
    let (law, n, room) = (facts.setup.law.clone(), facts.n(), facts.room(sign));
    let limit = if sign > 0.0 { law.mgf_domain().1 } else { -law.mgf_domain().0 };
    if limit == 0.0 {
        return Err(facts.unmet(
            "needs a finite MGF",
            if sign > 0.0 { "has none to the right of 0" } else { "has none to the left of 0" },
        ));
    }
    let deviation = law.variance().filter(|&variance| variance > 0.0).map_or(law.spread(), f64::sqrt);
    let (search, rate) = (Search { law, sign, limit, deviation }, -delta.ln() / n);
    let (lambda, psi) = search.solve(rate, (2.0 * rate).sqrt(), |lambda, at| {
        (lambda * at.shift - at.psi, lambda * lambda * at.variance)
    });
    let tail = move |t: f64| {
        if t <= 0.0 || t > room {
            return f64::from(u8::from(t <= 0.0));
        }
        let (lambda, psi) = search.solve(t, t / deviation, |lambda, at| (at.shift, lambda * at.variance));
        (n * (psi - lambda * t)).exp()
    };
    let radius = ((rate + psi) / lambda).min(room);
    Ok(Curve::new(
        radius,
        r"\frac{\psi(\lambda) + L/n}{\lambda} = \frac{# + #}{#}",
        &[psi, rate, lambda],
        tail,
    ))
}

/// Looks for the best λ. Every λ gives a true bound, so an error here could only loosen it.
struct Search {
    law: Rc<Law>,
    sign: f64,
    limit: f64,
    deviation: f64,
}

impl Search {
    /// λ and ψ where a quantity that grows with λ meets `goal`. `quantity` also gives its slope in ln λ;
    /// `start` is a guess at λ, in inverse standard deviations.
    fn solve(&self, goal: f64, start: f64, quantity: impl Fn(f64, Tilted) -> (f64, f64)) -> (f64, f64) {
        let tilted = |lambda: f64| {
            self.law.tilted(self.sign * lambda).map(|at| Tilted { shift: self.sign * at.shift, ..at })
        };
        let excess = |y: f64| {
            let (value, slope) = tilted(y.exp()).map_or((f64::INFINITY, 0.0), |at| quantity(y.exp(), at));
            (if value <= 0.0 { f64::NEG_INFINITY } else { (value / goal).ln() }, slope / value)
        };
        let top = (self.limit * (1.0 - 1e-12)).min(1e14 / self.deviation).ln();
        let lambda =
            root::newton(excess, (start / self.deviation).ln().min(top - 0.5), (top - 100.0, top), 1e-5)
                .exp();
        (lambda, tilted(lambda).map_or(f64::INFINITY, |at| at.psi))
    }
}

//! Chernoff's method on an average of independent terms.

use super::Curve;
use crate::law::Tilted;
use crate::numeric::root;

/// Looks for the best λ. Every λ gives a true bound, so an error here could only loosen it.
pub struct Rate<F> {
    /// The tilt of one centred term.
    pub tilted: F,
    pub sign: f64,
    /// λ stays under this.
    pub limit: f64,
    /// A length typical of the term.
    pub deviation: f64,
    /// No term deviates further.
    pub room: f64,
}

impl<F: Fn(f64) -> Option<Tilted> + 'static> Rate<F> {
    /// Of `factor` times the average of so many `terms`.
    pub fn curve(self, terms: f64, factor: f64, delta: f64) -> Curve {
        let rate = -delta.ln() / terms;
        let (lambda, psi) = self.solve(rate, (2.0 * rate).sqrt(), |lambda, at| {
            (lambda * at.shift - at.psi, lambda * lambda * at.variance)
        });
        let radius = factor * ((rate + psi) / lambda).min(self.room);
        let tail = move |t: f64| {
            let t = t / factor;
            if t <= 0.0 || t > self.room {
                return f64::from(u8::from(t <= 0.0));
            }
            let (lambda, psi) =
                self.solve(t, t / self.deviation, |lambda, at| (at.shift, lambda * at.variance));
            (terms * (psi - lambda * t)).exp()
        };
        let formula = r"\frac{\psi(\lambda) + \ln(1/\delta)/#}{\lambda} = \frac{# + @/#}{#}";
        Curve::new(radius, formula, &[terms, psi, terms, lambda / factor], tail)
    }

    /// λ and ψ where a quantity that grows with λ meets `goal`. `quantity` also gives its slope in ln λ;
    /// `start` is a guess at λ, in inverse standard deviations.
    fn solve(&self, goal: f64, start: f64, quantity: impl Fn(f64, Tilted) -> (f64, f64)) -> (f64, f64) {
        let tilted = |lambda: f64| {
            (self.tilted)(self.sign * lambda).map(|at| Tilted { shift: self.sign * at.shift, ..at })
        };
        let excess = |y: f64| {
            let (value, slope) = tilted(y.exp()).map_or((f64::INFINITY, 0.0), |at| quantity(y.exp(), at));
            (if value <= 0.0 { f64::NEG_INFINITY } else { (value / goal).ln() }, slope / value)
        };
        let top = (self.limit * (1.0 - 1e-12)).min(1e14 / self.deviation).ln();
        let start = (start / self.deviation).ln().min(top - 0.5);
        let is_out_of_reach = self.limit.is_finite() && excess(top).0 <= 0.0;
        let lambda =
            if is_out_of_reach { top } else { root::newton(excess, start, (top - 100.0, top), 1e-5) }.exp();
        (lambda, tilted(lambda).map_or(f64::INFINITY, |at| at.psi))
    }
}

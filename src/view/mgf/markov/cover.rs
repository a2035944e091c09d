//! The three curves that lie above the step 1{x > t}, where x = X − μ. The mean of each bounds the step's.

use crate::bound::{self, Bound};
use crate::figure::Role;
use crate::view::mgf::Cumulant;

pub const IDS: [&str; 3] = ["line", "square", "exponential"];

#[derive(Clone, Copy)]
pub enum Cover {
    /// It rises from 0 at `foot`, the end of the support that lies away from t.
    Line {
        foot: f64,
    },
    Square {
        variance: f64,
    },
    Exponential {
        lambda: f64,
        psi: f64,
    },
}

impl Cover {
    /// In the order of [`IDS`], for a t of this sign.
    pub fn all(cumulant: &Cumulant, sign: f64) -> [Self; 3] {
        let (law, lambda) = (&cumulant.law, cumulant.lambda);
        let end = if sign > 0.0 { law.support().0 } else { law.support().1 };
        [
            Self::Line { foot: end - law.centre() },
            Self::Square { variance: law.variance().unwrap_or(f64::INFINITY) },
            Self::Exponential { lambda, psi: cumulant.psi(lambda).unwrap_or(f64::INFINITY) },
        ]
    }

    pub fn bound(self) -> &'static Bound {
        match self {
            Self::Line { .. } => &bound::markov::ENTRY,
            Self::Square { .. } => &bound::chebyshev::ENTRY,
            Self::Exponential { .. } => &bound::chernoff::ENTRY,
        }
    }

    pub fn role(self) -> Role {
        Role::Bound(self.bound().id)
    }

    /// Whose it is, what it is, its formula and that of its mean.
    pub fn words(self) -> [&'static str; 4] {
        match self {
            Self::Line { .. } => {
                ["Markov", "line", "$x/t$, both from the law’s end", "$w/(w + |t|)$, for an end $w$ from $μ$"]
            }
            Self::Square { .. } => ["Chebyshev", "parabola", "$x²/t²$", "Var $X$ / $t²$"],
            Self::Exponential { .. } => ["Chernoff", "exponential", "exp $λ(x − t)$", "exp$(ψ(λ) − λt)$"],
        }
    }

    /// Why there is no such curve.
    pub fn fault(self, t: f64) -> Option<&'static str> {
        match self {
            Self::Line { foot } if foot.is_infinite() => {
                Some("the law has no end on the far side, where a line would fall under 0")
            }
            Self::Line { foot } if foot == t => Some("it cannot be both 0 and 1 at one place"),
            Self::Square { .. } if t == 0.0 => Some("it cannot be both 0 and 1 at one place"),
            _ => None,
        }
    }

    pub fn height(self, x: f64, t: f64) -> f64 {
        match self {
            Self::Line { foot } => (x - foot) / (t - foot),
            Self::Square { .. } => (x / t).powi(2),
            Self::Exponential { lambda, .. } => (lambda * (x - t)).exp(),
        }
        .min(1e300)
    }

    /// Infinite where the law lacks that moment.
    pub fn mean(self, t: f64) -> f64 {
        match self {
            Self::Line { .. } => self.height(0.0, t).abs(),
            Self::Square { variance } => variance / (t * t),
            Self::Exponential { lambda, psi } => (psi - lambda * t).exp(),
        }
    }
}

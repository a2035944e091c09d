//! Four limits on the sum of m centred subgaussian terms, on both sides.

use serde::{Deserialize, Serialize};

use crate::bound::{subgaussian, worked};
use crate::figure::Role;
use crate::setup::Setup;
use crate::view::kit::theorem::{self, Theorem};

#[derive(Clone, Copy)]
pub enum Envelope {
    Pointwise,
    Maximal,
    Union,
    Mixture,
}

pub const ALL: [Envelope; 4] = [Envelope::Pointwise, Envelope::Maximal, Envelope::Union, Envelope::Mixture];

const THEOREMS: [Theorem; 4] = [
    Theorem {
        id: "pointwise",
        name: "Pointwise",
        role: Role::Bound(subgaussian::ENTRY.id),
        tex: r"|S_m| \le \tau \sqrt{2m \ln(2/\delta)}",
        assumptions: "Sₘ sums m independent, centred, τ-subgaussian terms, and m was fixed in advance. By the law of the iterated logarithm, every path crosses it in the end.",
        source: "Chernoff's method, with the optimal variance proxy",
    },
    Theorem {
        id: "maximal",
        name: "Maximal",
        role: Role::Series(2),
        tex: r"|S_m| \le \tau \sqrt{2n \ln(2/\delta)} \text{ for all } m \le n",
        assumptions: "Sₘ sums m independent, centred, τ-subgaussian terms, and the last size n was fixed in advance.",
        source: "Doob's maximal inequality in Chernoff's method: Hoeffding (1963)",
    },
    Theorem {
        id: "union",
        name: "Union",
        role: Role::Series(1),
        tex: r"|S_m| \le \tau \sqrt{2m \ln(2m(m + 1)/\delta)} \text{ for all } m",
        assumptions: "Sₘ sums m independent, centred, τ-subgaussian terms. Size m gets the share 1/m(m + 1) of δ.",
        source: "The union bound over the pointwise one",
    },
    Theorem {
        id: "mixture",
        name: "Mixture",
        role: Role::Series(0),
        tex: r"|S_m| \le \tau \sqrt{(m + \rho)\left(\ln(1 + m/\rho) + 2\ln(1/\delta)\right)} \text{ for all } m",
        assumptions: "Sₘ sums m independent, centred, τ-subgaussian terms, and ρ was fixed in advance. It comes closest to the pointwise bound where m is about ten times ρ.",
        source: "Robbins (1970), by Ville's inequality (1939)",
    },
];

impl Envelope {
    pub fn theorem(self) -> &'static Theorem {
        &THEOREMS[self as usize]
    }

    /// Where its chance of δ holds.
    pub fn promise(self) -> &'static str {
        match self {
            Self::Pointwise => "at one size only",
            Self::Maximal => "at all sizes up to n",
            Self::Union | Self::Mixture => "at all sizes, for ever",
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Envelopes {
    tau: f64,
    delta: f64,
    rho: f64,
    n: f64,
}

impl Envelopes {
    /// The error is the assumption that fails.
    pub fn new(setup: &Setup, delta: f64, rho: f64) -> Result<Self, &'static str> {
        theorem::independence(setup)?;
        let proxy =
            setup.law.optimal_proxy().ok_or("needs subgaussian observations; these have heavier tails")?;
        Ok(Self { tau: proxy.sqrt(), delta, rho, n: setup.n.into() })
    }

    /// The limit is τ√(size · level).
    fn parts(self, envelope: Envelope, m: f64) -> (f64, f64) {
        let level = (2.0 / self.delta).ln();
        match envelope {
            Envelope::Pointwise => (m, 2.0 * level),
            Envelope::Maximal => (self.n, 2.0 * level),
            Envelope::Union => (m, 2.0 * (level + (m * (m + 1.0)).ln())),
            Envelope::Mixture => (m + self.rho, (m / self.rho).ln_1p() - 2.0 * self.delta.ln()),
        }
    }

    /// The limit on |Sₘ|, which never falls as m grows.
    pub fn sum(self, envelope: Envelope, m: f64) -> f64 {
        let (size, level) = self.parts(envelope, m);
        self.tau * (size * level).sqrt()
    }

    pub fn worked(self, envelope: Envelope, m: f64) -> String {
        let (size, level) = self.parts(envelope, m);
        let numbers = [self.tau, size, level, m, self.sum(envelope, m) / m];
        worked(r"|S_m|/m \le # \sqrt{# \cdot #} \,/\, # = #", &numbers)
    }
}

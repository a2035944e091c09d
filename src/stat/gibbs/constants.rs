//! (a, b) with M ≤ a/n and J ≤ b/n, for any loss in [0, 1].

use super::{Model, Quantity};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Derivation {
    /// The derivatives along a replacement are cumulants under the posterior, which are bounded by their ranges.
    Direct,
    /// As in Maurer's talk.
    ChainRule,
}

impl Model {
    pub fn constants(self, quantity: Quantity, derivation: Derivation) -> (f64, f64) {
        let (beta, square) = (self.beta, self.beta * self.beta);
        // β·sd(H) is the deviation of ln π, which no law on so many models makes larger (Reeb and Wolf 2015).
        let v = (0.5 * beta).min((1.0 + (self.models as f64).ln().powi(2) / 4.0).sqrt());
        let w = (0.5 * beta).min(2.0 * v / 3f64.sqrt());
        match (derivation, quantity) {
            (Derivation::Direct, Quantity::FreeEnergy) => (beta, square),
            (Derivation::Direct, Quantity::Mean) => (0.5 * beta, 0.5 * square),
            (Derivation::Direct, Quantity::Risk) => (1.0 + v, beta * (2.0 + w)),
            (Derivation::Direct, Quantity::Divergence) => (beta * v, square * (1.0 + w)),
            (Derivation::ChainRule, Quantity::FreeEnergy) => (beta, 2.0 * square),
            (Derivation::ChainRule, Quantity::Mean) => (2.0 * beta, 6.0 * square),
            (Derivation::ChainRule, Quantity::Risk) => (2.0 * beta + 1.0, beta * (6.0 * beta + 4.0)),
            (Derivation::ChainRule, Quantity::Divergence) => {
                (beta * (4.0 * beta + 2.0), square * (12.0 * beta + 6.0))
            }
        }
    }
}

impl Quantity {
    /// The same in TeX.
    pub fn constants_tex(self, derivation: Derivation) -> String {
        let capped = r", \quad V = \min\left(\tfrac\beta2, \sqrt{1 + \tfrac14 \ln^2(\text{models})}\right), \quad W = \min\left(\tfrac\beta2, \tfrac{2V}{\sqrt3}\right)";
        let (a, b, rest) = match (derivation, self) {
            (Derivation::Direct, Self::FreeEnergy) => (r"\beta", r"\beta^2", ""),
            (Derivation::Direct, Self::Mean) => (r"\beta/2", r"\beta^2/2", ""),
            (Derivation::Direct, Self::Risk) => ("1 + V", r"\beta(2 + W)", capped),
            (Derivation::Direct, Self::Divergence) => (r"\beta V", r"\beta^2(1 + W)", capped),
            (Derivation::ChainRule, Self::FreeEnergy) => (r"\beta", r"2\beta^2", ""),
            (Derivation::ChainRule, Self::Mean) => (r"2\beta", r"6\beta^2", ""),
            (Derivation::ChainRule, Self::Risk) => (r"2\beta + 1", r"6\beta^2 + 4\beta", ""),
            (Derivation::ChainRule, Self::Divergence) => (r"4\beta^2 + 2\beta", r"12\beta^3 + 6\beta^2", ""),
        };
        format!(r"a = {a}, \quad b = {b}{rest}")
    }
}

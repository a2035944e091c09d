//! The penalised loss of a line, and its minimiser: written once for one sample or for four lanes.
//!
//! With v = 2u − 1 and s = 2y − 1, the margin ⟨z, w⟩ is s · (slope · v + intercept), and
//! ‖w‖² = 2 (slope² + intercept²). Either loss is an even function of the margin less a multiple of the
//! margin, so the labels count only through the averages of s·v and s.

use crate::numeric::lanes::Real;

/// Slope and intercept.
pub type Line<R = f64> = [R; 2];

/// All that the loss needs of a sample or a law.
#[derive(Clone)]
pub struct WeightedNodes<R = f64> {
    /// Values of v with their weights.
    pub nodes: Vec<(R, R)>,
    /// The averages of s·v and s.
    pub signs: [R; 2],
}

#[derive(Clone, Copy)]
pub struct Objective {
    pub lambda: f64,
    /// Otherwise the loss is squared.
    pub logistic: bool,
}

impl Objective {
    /// B, which ‖ŵ‖ never exceeds.
    fn radius(self) -> f64 {
        let (square, gradient) = if self.logistic { (0.14, 0.25) } else { (0.25, 1.0) };
        (square / self.lambda).sqrt().min(gradient / self.lambda)
    }

    /// The loss's range, and bounds on its first three derivatives, for margins within ±B.
    pub fn loss_bounds(self) -> [f64; 4] {
        let b = self.radius();
        if self.logistic {
            [b, 1.0 / (1.0 + (-b).exp()), 0.25, 1.0 / (6.0 * 3f64.sqrt())]
        } else {
            [(1.0 + b).powi(2) - (1.0 - b).max(0.0).powi(2), 2.0 * (1.0 + b), 2.0, 0.0]
        }
    }

    /// How far one of n points can move ŵ, times n.
    pub fn stability(self) -> f64 {
        self.loss_bounds()[1] / self.lambda
    }

    /// (a, b) with M ≤ a/n and J ≤ b/n.
    pub fn weak_constants(self) -> (f64, f64) {
        let ([c0, c1, c2, c3], d1) = (self.loss_bounds(), self.stability());
        let d2 = (2.0 * c2 * d1 + c3 * d1 * d1) / (2.0 * self.lambda);
        (c0 + 2.0 * c1 * d1, 4.0 * c1 * d1 + c2 * d1 * d1 + 2.0 * c1 * d2)
    }

    /// How many Chebyshev nodes give the loss of any minimiser to within `error`. The logistic loss is
    /// singular at the margins ±iπ, which sets the rate at which its coefficients fall.
    pub(super) fn nodes_for(self, error: f64) -> usize {
        let rate = (std::f64::consts::PI * 2f64.sqrt() / self.radius()).asinh();
        if self.logistic { ((-error.ln() / rate).ceil() as usize).max(3) } else { 3 }
    }

    /// About how many steps Newton's method takes.
    pub(super) fn steps(self) -> f64 {
        if self.logistic { 2.5 + self.radius().sqrt() } else { 1.0 }
    }

    fn pull<R: Real>(self) -> R {
        R::of(if self.logistic { 0.5 } else { 2.0 })
    }

    /// The average loss, without the penalty. It is linear in the summary.
    #[inline]
    pub(super) fn risk<R: Real>(self, data: &WeightedNodes<R>, [slope, intercept]: Line<R>) -> R {
        let (one, mut sum) = (R::of(1.0), R::of(0.0));
        for &(v, weight) in &data.nodes {
            let score = slope * v + intercept;
            sum += weight
                * if self.logistic {
                    R::of(0.5) * score + (one + (-score).exp()).ln()
                } else {
                    one + score * score
                };
        }
        sum - self.pull::<R>() * (slope * data.signs[0] + intercept * data.signs[1])
    }

    /// The gradient, and the Hessian's entries 00, 01 and 11.
    #[inline]
    pub(super) fn derivatives<R: Real>(self, data: &WeightedNodes<R>, line: Line<R>) -> ([R; 2], [R; 3]) {
        let (one, ridge) = (R::of(1.0), R::of(4.0 * self.lambda));
        let mut gradient = [0, 1].map(|i| ridge * line[i] - self.pull::<R>() * data.signs[i]);
        let mut hessian = [ridge, R::of(0.0), ridge];
        for &(v, weight) in &data.nodes {
            let score = line[0] * v + line[1];
            let (first, second) = if self.logistic {
                let odds = (-score).exp();
                let chance = one / (one + odds);
                (weight * (chance - R::of(0.5)), weight * chance * (chance * odds))
            } else {
                (weight * (score + score), weight + weight)
            };
            gradient = [gradient[0] + first * v, gradient[1] + first];
            hessian = [hessian[0] + second * v * v, hessian[1] + second * v, hessian[2] + second];
        }
        (gradient, hessian)
    }

    /// Newton's method, until a step moves no margin by `last_step`: the error is then below its square.
    #[inline]
    pub(super) fn minimise<R: Real>(
        self,
        data: &WeightedNodes<R>,
        mut line: Line<R>,
        last_step: f64,
    ) -> Line<R> {
        for _ in 0..200 {
            let ([g0, g1], [h00, h01, h11]) = self.derivatives(data, line);
            let inverse = R::of(1.0) / (h00 * h11 - h01 * h01);
            let step = [(h11 * g0 - h01 * g1) * inverse, (h00 * g1 - h01 * g0) * inverse];
            let reach = -(step[0].min(-step[0]) + step[1].min(-step[1]));
            // The logistic loss has |ℓ‴| ≤ ℓ″, so a step cut short like this always descends.
            let share =
                if self.logistic { R::of(1.0).min(R::of(3.0) / (R::of(2.0) + reach)) } else { R::of(1.0) };
            line = [line[0] - share * step[0], line[1] - share * step[1]];
            if !self.logistic || reach.largest() < last_step {
                break;
            }
        }
        line
    }
}

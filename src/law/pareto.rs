use super::{Build, Family, StandardLaw, place};
use crate::input::{Param, Signature};
use crate::numeric::Level;

pub const ENTRY: Family = Family {
    signature: Signature::new(
        "pareto",
        "Pareto",
        &[Param::real("alpha", "Tail index", 3.0, 0.2, 1e6).slides_log(0.5, 20.0)],
    ),
    build: Build::Numbers(|args| place(1.0, 1.0, Excess { alpha: args[0] })),
};

/// The amount by which a Pareto variable exceeds 1.
struct Excess {
    alpha: f64,
}

impl StandardLaw for Excess {
    fn support(&self) -> (f64, f64) {
        (0.0, f64::INFINITY)
    }
    fn cdf(&self, z: f64) -> Level {
        let ln_above = -self.alpha * z.ln_1p();
        Level { below: -ln_above.exp_m1(), above: ln_above.exp() }
    }
    fn quantile(&self, level: Level) -> f64 {
        let ln_above = if level.is_upper() { level.above.ln() } else { (-level.below).ln_1p() };
        (-ln_above / self.alpha).exp_m1()
    }
    fn mean(&self) -> f64 {
        1.0 / (self.alpha - 1.0)
    }
    fn variance(&self) -> f64 {
        self.mean().powi(2) * self.alpha / (self.alpha - 2.0)
    }
    fn higher_moments(&self) -> Option<[f64; 2]> {
        let (a, shared) = (self.alpha, self.variance() * self.mean() / (self.alpha - 3.0));
        Some([2.0 * shared * (a + 1.0), 3.0 * shared * self.mean() * (3.0 * a * a + a + 2.0) / (a - 4.0)])
    }
    fn tail_indices(&self) -> (f64, f64) {
        (f64::INFINITY, self.alpha)
    }
}

use super::{Build, Family, StandardLaw, place};
use crate::input::{Param, Signature};
use crate::numeric::Level;
use crate::numeric::special::{beta_cdf, beta_quantile};

pub const ENTRY: Family = Family {
    signature: Signature::new(
        "student-t",
        "Student's t",
        &[Param::real("nu", "Degrees of freedom", 3.0, 0.2, 1e7).slides_log(0.5, 50.0)],
    ),
    build: Build::Numbers(|args| place(0.0, 1.0, StudentT { nu: args[0] })),
};

/// ν/(ν + T²) is Beta(ν/2, ½).
struct StudentT {
    nu: f64,
}

impl StandardLaw for StudentT {
    fn support(&self) -> (f64, f64) {
        (f64::NEG_INFINITY, f64::INFINITY)
    }
    fn cdf(&self, z: f64) -> Level {
        let outside = beta_cdf(0.5 * self.nu, 0.5, Level::from_logit(self.nu.ln() - 2.0 * z.abs().ln()));
        Level::tail(0.5 * outside.below, z > 0.0)
    }
    fn quantile(&self, level: Level) -> f64 {
        let x = beta_quantile(0.5 * self.nu, 0.5, Level::below(2.0 * level.nearer_tail()));
        ((self.nu * x.above).sqrt() / x.below.sqrt()).copysign(level.below - level.above)
    }
    fn mean(&self) -> f64 {
        0.0
    }
    fn variance(&self) -> f64 {
        self.nu / (self.nu - 2.0)
    }
    fn higher_moments(&self) -> Option<[f64; 2]> {
        Some([0.0, 3.0 * self.variance() * self.nu / (self.nu - 4.0)])
    }
    fn tail_indices(&self) -> (f64, f64) {
        (self.nu, self.nu)
    }
    fn cdf_of_mean(&self, n: f64, z: f64) -> Option<Level> {
        (self.nu == 1.0 || n == 1.0).then(|| self.cdf(z))
    }
    fn is_symmetric(&self) -> bool {
        true
    }
}

use super::{Build, Family, StandardLaw, Tilted, place};
use crate::input::{Param, Signature};
use crate::numeric::Level;
use crate::numeric::special::{gamma_cdf, gamma_quantile};

pub const ENTRY: Family = Family {
    signature: Signature::new(
        "gamma",
        "Gamma",
        &[Param::real("shape", "Shape", 2.0, 1e-3, 1e7).slides_log(0.1, 100.0), Param::scale("rate", "Rate")],
    ),
    build: Build::Numbers(|args| place(0.0, 1.0 / args[1], Gamma { shape: args[0] })),
};

pub(super) struct Gamma {
    pub shape: f64,
}

impl StandardLaw for Gamma {
    fn support(&self) -> (f64, f64) {
        (0.0, f64::INFINITY)
    }
    fn cdf(&self, z: f64) -> Level {
        gamma_cdf(self.shape, z)
    }
    fn quantile(&self, level: Level) -> f64 {
        gamma_quantile(self.shape, level)
    }
    fn mean(&self) -> f64 {
        self.shape
    }
    fn variance(&self) -> f64 {
        self.shape
    }
    fn higher_moments(&self) -> Option<[f64; 2]> {
        Some([2.0 * self.shape, 3.0 * self.shape * (self.shape + 2.0)])
    }
    fn mgf_domain(&self) -> (f64, f64) {
        (f64::NEG_INFINITY, 1.0)
    }
    fn tilted(&self, lambda: f64) -> Option<Tilted> {
        let rate = 1.0 - lambda;
        Some(
            Tilted { psi: -(-lambda).ln_1p() - lambda, shift: lambda / rate, variance: rate.powi(-2) }
                .times(self.shape),
        )
    }
    fn cdf_of_mean(&self, n: f64, z: f64) -> Option<Level> {
        Some(gamma_cdf(n * self.shape, n * z))
    }
}

use super::{Build, Family, StandardLaw, Tilted, place};
use crate::input::{Param, Signature};
use crate::numeric::Level;
use crate::numeric::special::{normal_cdf, normal_quantile};

pub const ENTRY: Family = Family {
    signature: Signature::new(
        "normal",
        "Normal",
        &[Param::location("mu", "Mean", 0.0), Param::scale("sigma", "Standard deviation")],
    ),
    build: Build::Numbers(|args| place(args[0], args[1], Normal)),
};

struct Normal;

impl StandardLaw for Normal {
    fn support(&self) -> (f64, f64) {
        (f64::NEG_INFINITY, f64::INFINITY)
    }
    fn cdf(&self, z: f64) -> Level {
        normal_cdf(z)
    }
    fn quantile(&self, level: Level) -> f64 {
        normal_quantile(level)
    }
    fn mean(&self) -> f64 {
        0.0
    }
    fn variance(&self) -> f64 {
        1.0
    }
    fn mgf_domain(&self) -> (f64, f64) {
        self.support()
    }
    fn tilted(&self, lambda: f64) -> Option<Tilted> {
        Some(Tilted { psi: 0.5 * lambda * lambda, shift: lambda, variance: 1.0 })
    }
    fn far_proxy(&self) -> Option<f64> {
        Some(1.0)
    }
    fn cdf_of_mean(&self, n: f64, z: f64) -> Option<Level> {
        Some(normal_cdf(z * n.sqrt()))
    }
    fn is_symmetric(&self) -> bool {
        true
    }
    fn is_normal(&self) -> bool {
        true
    }
}

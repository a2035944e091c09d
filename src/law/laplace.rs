use super::{Build, Family, StandardLaw, Tilted, place};
use crate::input::{Param, Signature};
use crate::numeric::Level;

pub const ENTRY: Family = Family {
    signature: Signature::new(
        "laplace",
        "Laplace",
        &[Param::location("mu", "Mean", 0.0), Param::scale("scale", "Scale")],
    ),
    build: Build::Numbers(|args| place(args[0], args[1], Laplace)),
};

struct Laplace;

impl StandardLaw for Laplace {
    fn support(&self) -> (f64, f64) {
        (f64::NEG_INFINITY, f64::INFINITY)
    }
    fn cdf(&self, z: f64) -> Level {
        Level::tail(0.5 * (-z.abs()).exp(), z > 0.0)
    }
    fn quantile(&self, level: Level) -> f64 {
        (2.0 * level.nearer_tail()).ln().copysign(level.below - level.above)
    }
    fn mean(&self) -> f64 {
        0.0
    }
    fn variance(&self) -> f64 {
        2.0
    }
    fn mgf_domain(&self) -> (f64, f64) {
        (-1.0, 1.0)
    }
    fn tilted(&self, lambda: f64) -> Option<Tilted> {
        let square = lambda * lambda;
        let rest = 1.0 - square;
        Some(Tilted {
            psi: -(-square).ln_1p(),
            shift: 2.0 * lambda / rest,
            variance: 2.0 * (1.0 + square) / (rest * rest),
        })
    }
    fn kinks(&self) -> Vec<f64> {
        vec![0.0]
    }
    fn is_symmetric(&self) -> bool {
        true
    }
}

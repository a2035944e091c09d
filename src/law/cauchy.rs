use super::{Build, Family, StandardLaw, place};
use crate::input::{Param, Signature};
use crate::numeric::Level;
use std::f64::consts::PI;

pub const ENTRY: Family = Family {
    signature: Signature::new(
        "cauchy",
        "Cauchy",
        &[Param::location("location", "Median", 0.0), Param::scale("scale", "Scale")],
    ),
    build: Build::Numbers(|args| place(args[0], args[1], Cauchy)),
};

struct Cauchy;

impl StandardLaw for Cauchy {
    fn support(&self) -> (f64, f64) {
        (f64::NEG_INFINITY, f64::INFINITY)
    }
    fn cdf(&self, z: f64) -> Level {
        Level::tail(1f64.atan2(z.abs()) / PI, z > 0.0)
    }
    fn quantile(&self, level: Level) -> f64 {
        (PI * level.nearer_tail()).tan().recip().copysign(level.below - level.above)
    }
    fn mean(&self) -> f64 {
        0.0
    }
    fn variance(&self) -> f64 {
        f64::INFINITY
    }
    fn tail_indices(&self) -> (f64, f64) {
        (1.0, 1.0)
    }
    /// The mean of any number of draws has the law of one.
    fn cdf_of_mean(&self, _n: f64, z: f64) -> Option<Level> {
        Some(self.cdf(z))
    }
    fn is_symmetric(&self) -> bool {
        true
    }
}

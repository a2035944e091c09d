use super::{Build, Family, StandardLaw, place};
use crate::input::{Param, Signature, require};
use crate::numeric::Level;

pub const ENTRY: Family = Family {
    signature: Signature::new(
        "uniform",
        "Uniform",
        &[Param::location("a", "Lower end", 0.0), Param::location("b", "Upper end", 1.0)],
    ),
    build: Build::Numbers(|args| {
        require(
            args[1] - args[0] >= 1e-15,
            "the upper end must lie above the lower: b must be greater than a",
        )?;
        place(args[0], args[1] - args[0], Uniform)
    }),
};

struct Uniform;

impl StandardLaw for Uniform {
    fn support(&self) -> (f64, f64) {
        (0.0, 1.0)
    }
    fn cdf(&self, z: f64) -> Level {
        Level::below(z)
    }
    fn quantile(&self, level: Level) -> f64 {
        level.below
    }
    fn mean(&self) -> f64 {
        0.5
    }
    fn variance(&self) -> f64 {
        1.0 / 12.0
    }
    fn is_symmetric(&self) -> bool {
        true
    }
    fn is_uniform(&self) -> bool {
        true
    }
}

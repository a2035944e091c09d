use super::{Build, Family, StandardLaw, place};
use crate::input::{Param, Signature, require};
use crate::numeric::Level;

pub const ENTRY: Family = Family {
    signature: Signature::new(
        "triangular",
        "Triangular",
        &[
            Param::location("a", "Lower end", 0.0),
            Param::location("mode", "Peak", 0.5),
            Param::location("b", "Upper end", 1.0),
        ],
    ),
    build: Build::Numbers(|args| {
        let (a, mode, b) = (args[0], args[1], args[2]);
        require(
            a <= mode && mode <= b && b - a >= 1e-15,
            "the peak must lie between two different ends: needs a ≤ mode ≤ b, with a < b",
        )?;
        place(a, b - a, Triangular { mode: (mode - a) / (b - a) })
    }),
};

struct Triangular {
    mode: f64,
}

impl StandardLaw for Triangular {
    fn support(&self) -> (f64, f64) {
        (0.0, 1.0)
    }
    fn cdf(&self, z: f64) -> Level {
        let rising = |z: f64, mode: f64| Level { below: z * z / mode, above: (mode - z * z) / mode };
        if z < self.mode { rising(z, self.mode) } else { rising(1.0 - z, 1.0 - self.mode).mirrored() }
    }
    fn quantile(&self, level: Level) -> f64 {
        if level.below <= self.mode {
            return (level.below * self.mode).sqrt();
        }
        // 1 − √(above · (1 − mode)), without the cancellation near 0.
        (level.below + level.above * self.mode) / (1.0 + (level.above * (1.0 - self.mode)).sqrt())
    }
    fn mean(&self) -> f64 {
        (1.0 + self.mode) / 3.0
    }
    fn variance(&self) -> f64 {
        (1.0 - self.mode * (1.0 - self.mode)) / 18.0
    }
    fn kinks(&self) -> Vec<f64> {
        vec![self.mode]
    }
    fn is_symmetric(&self) -> bool {
        self.mode == 0.5
    }
}

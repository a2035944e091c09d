use super::{Build, Family, StandardLaw, place};
use crate::input::{Param, Signature};
use crate::numeric::Level;
use crate::numeric::special::{normal_cdf, normal_quantile};

pub const ENTRY: Family = Family {
    signature: Signature::new(
        "lognormal",
        "Lognormal",
        &[
            Param::real("mu", "Mean of the logarithm", 0.0, -30.0, 30.0).slides(-2.0, 2.0),
            Param::real("sigma", "Standard deviation of the logarithm", 1.0, 1e-6, 8.0).slides_log(0.1, 3.0),
        ],
    ),
    build: Build::Numbers(|args| place(0.0, args[0].exp(), Lognormal { sigma: args[1] })),
};

struct Lognormal {
    sigma: f64,
}

impl StandardLaw for Lognormal {
    fn support(&self) -> (f64, f64) {
        (0.0, f64::INFINITY)
    }
    fn cdf(&self, z: f64) -> Level {
        normal_cdf(z.ln() / self.sigma)
    }
    fn quantile(&self, level: Level) -> f64 {
        (self.sigma * normal_quantile(level)).exp()
    }
    fn mean(&self) -> f64 {
        (0.5 * self.sigma * self.sigma).exp()
    }
    fn variance(&self) -> f64 {
        (self.sigma * self.sigma).exp_m1() * self.mean().powi(2)
    }
    fn higher_moments(&self) -> Option<[f64; 2]> {
        let (w, variance) = (self.mean().powi(2), self.variance());
        Some([
            variance.powi(2) / self.mean() * (w + 2.0),
            variance.powi(2) * (w * w * (w * w + 2.0 * w + 3.0) - 3.0),
        ])
    }
}

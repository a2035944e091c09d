use super::atoms::{Formulas, RAREST};
use super::{Atoms, Build, Family, Tilted, place};
use crate::input::{Param, Signature};
use crate::numeric::{Level, binomial::Window, special::gamma_cdf};

pub const ENTRY: Family = Family {
    signature: Signature::new(
        "poisson",
        "Poisson",
        &[Param::real("rate", "Mean count", 1.0, 1e-15, 1e6).slides_log(0.01, 100.0)],
    ),
    build: Build::Numbers(|args| {
        let rate = args[0];
        place(0.0, 1.0, Atoms::counts(&Window::poisson(rate, RAREST), f64::INFINITY, Poisson { rate }))
    }),
};

struct Poisson {
    rate: f64,
}

impl Formulas for Poisson {
    fn tilted(&self, lambda: f64) -> Tilted {
        Tilted { psi: lambda.exp_m1() - lambda, shift: lambda.exp_m1(), variance: lambda.exp() }
            .times(self.rate)
    }

    fn cdf_of_sum(&self, n: f64, total: f64) -> Level {
        gamma_cdf(total + 1.0, n * self.rate).mirrored()
    }
}

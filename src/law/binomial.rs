use super::atoms::{Formulas, RAREST};
use super::{Atoms, Build, Family, Tilted, place};
use crate::input::{Param, Signature};
use crate::numeric::{Level, binomial::Window, special::beta_cdf};

pub const ENTRY: Family = Family {
    signature: Signature::new(
        "binomial",
        "Binomial",
        &[
            Param::whole("k", "Trials", 10.0, 1.0, 1e6).slides(1.0, 50.0),
            Param::real("p", "Chance of success", 0.5, 0.0, 1.0),
        ],
    ),
    build: Build::Numbers(|args| place(0.0, 1.0, successes(args[0], args[1]))),
};

pub(super) fn successes(trials: f64, p: f64) -> Atoms {
    Atoms::counts(&Window::binomial(trials as u32, Level::below(p), RAREST), trials, Binomial { trials, p })
}

struct Binomial {
    trials: f64,
    p: f64,
}

impl Formulas for Binomial {
    fn tilted(&self, lambda: f64) -> Tilted {
        let outcomes = [(1.0 - self.p, -self.p), (self.p, 1.0 - self.p)];
        let parts =
            outcomes.into_iter().map(|(mass, distance)| (mass, distance, Tilted::point(lambda, distance)));
        Tilted::mixed(lambda, parts).times(self.trials)
    }

    fn cdf_of_sum(&self, n: f64, total: f64) -> Level {
        let failures = n * self.trials - total;
        if failures <= 0.0 {
            Level::TOP
        } else {
            beta_cdf(total + 1.0, failures, Level::below(self.p)).mirrored()
        }
    }
}

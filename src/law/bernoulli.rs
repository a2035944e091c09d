use super::{Build, Family, binomial, place};
use crate::input::{Param, Signature};

pub const ENTRY: Family = Family {
    signature: Signature::new(
        "bernoulli",
        "Coin (Bernoulli)",
        &[Param::real("p", "Chance of a 1", 0.5, 0.0, 1.0)],
    ),
    build: Build::Numbers(|args| place(0.0, 1.0, binomial::successes(1.0, args[0]))),
};

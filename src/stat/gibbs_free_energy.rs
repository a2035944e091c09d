use super::gibbs::{Gibbs, PARAMS, Quantity};
use super::{Class, Family};
use crate::input::Signature;

pub const ENTRY: Family = Family {
    signature: Signature::new("gibbs-free-energy", "Free energy", PARAMS)
        .with_example("gibbs-free-energy(1,loss=threshold)"),
    class: Class::Gibbs,
    tex: r"f = \ln \int e^{-\beta H} \, d\rho",
    least_n: |_| 1,
    build: |context| Gibbs::build(context, Quantity::FreeEnergy),
};

use super::gibbs::{Gibbs, PARAMS, Quantity};
use super::{Class, Family};
use crate::input::Signature;

pub const ENTRY: Family = Family {
    signature: Signature::new("gibbs-kl", "Divergence from the prior", PARAMS),
    class: Class::Gibbs,
    tex: r"f = \operatorname{KL}(\pi \,\|\, \rho)",
    least_n: |_| 1,
    build: |context| Gibbs::build(context, Quantity::Divergence),
};

use super::Family;
use super::gibbs::{GROUP, Gibbs, PARAMS, Quantity};
use crate::input::Signature;

pub const ENTRY: Family = Family {
    signature: Signature::new("gibbs-kl", "Divergence from the prior", PARAMS),
    group: GROUP,
    tex: r"f = \operatorname{KL}(\pi \,\|\, \rho)",
    min_n: 1,
    build: |context| Gibbs::build(context, Quantity::Divergence),
};

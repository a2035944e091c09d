use super::Family;
use super::gibbs::{GROUP, Gibbs, PARAMS, Quantity};
use crate::input::Signature;

pub const ENTRY: Family = Family {
    signature: Signature::new("gibbs-mean", "Gibbs mean", PARAMS),
    group: GROUP,
    tex: r"f = \int \omega \, d\pi",
    min_n: 1,
    build: |context| Gibbs::build(context, Quantity::Mean),
};

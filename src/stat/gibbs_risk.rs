use super::Family;
use super::gibbs::{GROUP, Gibbs, PARAMS, Quantity};
use crate::input::Signature;

pub const ENTRY: Family = Family {
    signature: Signature::new("gibbs-risk", "Gibbs risk", PARAMS),
    group: GROUP,
    tex: r"f = \int H \, d\pi",
    min_n: 1,
    build: |context| Gibbs::build(context, Quantity::Risk),
};

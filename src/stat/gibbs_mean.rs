use super::gibbs::{Gibbs, PARAMS, Quantity};
use super::{Class, Family};
use crate::input::Signature;

pub const ENTRY: Family = Family {
    signature: Signature::new("gibbs-mean", "Gibbs mean", PARAMS),
    class: Class::Gibbs,
    tex: r"f = \int \omega \, d\pi",
    least_n: |_| 1,
    build: |context| Gibbs::build(context, Quantity::Mean),
};

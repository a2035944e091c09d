use super::ridge::{PARAMS, Ridge};
use super::{Class, Family};
use crate::input::Signature;

pub const ENTRY: Family = Family {
    signature: Signature::new("ridge-gap", "Generalisation gap of a ridge fit", PARAMS),
    class: Class::Ridge,
    tex: r"f = L(\hat w) - \hat L_n(\hat w)",
    least_n: |_| 1,
    build: |context| {
        Ok(Box::new(Ridge::new(context.law, context.n, context.args, context.args.number("lambda"))?))
    },
};

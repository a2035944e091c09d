use super::typed::{PARAMS, Typed};
use super::{Class, Family};
use crate::input::Signature;

pub const ENTRY: Family = Family {
    signature: Signature::new("u-kernel", "Your own kernel", PARAMS)
        .with_example("u-kernel(abs(x-y)^0.5,0,1)"),
    class: Class::U,
    tex: r"f = \operatorname*{mean}_{i<j} \, h(x_i, x_j)",
    least_n: |_| 2,
    build: Typed::build,
};

use super::Family;
use super::typed::{ENDS, Typed};
use crate::input::Signature;

pub const ENTRY: Family = Family {
    signature: Signature::new(Typed::NAME, "Your own kernel", &ENDS)
        .with_example("u-kernel(abs(x-y)^0.5,0,1)"),
    group: "U-statistics",
    tex: r"f = \operatorname*{mean}_{i<j} \, h(x_i, x_j)",
    min_n: 2,
    build: Typed::build,
};

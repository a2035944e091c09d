use super::pairs::Kendall;
use super::{Class, Family};
use crate::input::{Param, Signature};

pub const ENTRY: Family = Family {
    signature: Signature::new(
        "u-kendall",
        "Kendall's τ",
        &[Param::real("rho", "Correlation ρ", 0.0, -1.0, 1.0)],
    ),
    class: Class::U,
    tex: r"f = \operatorname*{mean}_{i<j} \, \operatorname{sign}(\Delta x \, \Delta y)",
    least_n: |_| 2,
    build: Kendall::build,
};

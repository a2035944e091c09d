use super::ranked::{ALPHA, Ranked};
use super::{Class, Family};
use crate::input::{Param, Signature, show};

pub const ENTRY: Family = Family {
    signature: Signature::new(
        "smooth-trimmed-mean",
        "Smooth trimmed mean",
        &[ALPHA, Param::real("ramp", "Length of the ramp", 0.2, 1e-6, 1e6).slides(0.01, 0.5)],
    ),
    class: Class::L,
    tex: r"f = \sum_i w_i \, x_{(i)}",
    least_n: |_| 1,
    build: |context| {
        let (alpha, top) = (
            context.args.number("alpha"),
            (context.args.number("alpha") + context.args.number("ramp")).min(0.5),
        );
        Ranked::smooth(
            context,
            &[(alpha, 0.0), (top, 1.0), (1.0 - top, 1.0), (1.0 - alpha, 0.0)],
            Some(format!("trimmed-mean({})", show(alpha))),
        )
    },
};

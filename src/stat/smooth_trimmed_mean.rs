use super::Family;
use super::ranked::{ALPHA, GROUP, Ranked};
use crate::input::{Param, Signature};

pub const ENTRY: Family = Family {
    signature: Signature::new(
        "smooth-trimmed-mean",
        "Smooth trimmed mean",
        &[ALPHA, Param::real("ramp", "Length of the ramp", 0.2, 1e-6, 1e6).slides(0.01, 0.5)],
    ),
    group: GROUP,
    tex: r"f = \sum_i w_i \, x_{(i)}",
    min_n: 1,
    build: |context| {
        let (alpha, top) = (context.args[0], (context.args[0] + context.args[1]).min(0.5));
        Ranked::smooth(context, &[(alpha, 0.0), (top, 1.0), (1.0 - top, 1.0), (1.0 - alpha, 0.0)])
    },
};

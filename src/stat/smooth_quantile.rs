use super::ranked::{Ranked, WIDTH};
use super::{Built, Class, Context, Family};
use crate::input::{Param, Signature};

pub const ENTRY: Family = Family {
    signature: Signature::new(
        "smooth-quantile",
        "Smooth quantile",
        &[Param::real("q", "Level q", 0.5, 0.0, 1.0), WIDTH],
    )
    .with_example("smooth-quantile(0.75,0.15)"),
    class: Class::L,
    tex: r"f = \sum_i w_i \, x_{(i)}",
    least_n: |_| 1,
    build: |context| tent(context, context.args.number("q"), context.args.number("width"), None),
};

pub(super) fn tent(context: &Context, q: f64, width: f64, hard_twin: Option<String>) -> Built {
    Ranked::smooth(context, &[(q - width, 0.0), (q, 1.0), (q + width, 0.0)], hard_twin)
}

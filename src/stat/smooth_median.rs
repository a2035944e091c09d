use super::ranked::WIDTH;
use super::{Class, Family, smooth_quantile::tent};
use crate::input::Signature;

pub const ENTRY: Family = Family {
    signature: Signature::new("smooth-median", "Smooth median", &[WIDTH]),
    class: Class::L,
    tex: r"f = \sum_i w_i \, x_{(i)}",
    least_n: |_| 1,
    build: |context| tent(context, 0.5, context.args.number("width"), Some("median".into())),
};

use super::ranked::{GROUP, WIDTH};
use super::{Family, smooth_quantile::tent};
use crate::input::Signature;

pub const ENTRY: Family = Family {
    signature: Signature::new("smooth-median", "Smooth median", &[WIDTH]),
    group: GROUP,
    tex: r"f = \sum_i w_i \, x_{(i)}",
    min_n: 1,
    build: |context| tent(context, 0.5, context.args[0]),
};

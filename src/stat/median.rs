use super::Family;
use super::ranked::{GROUP, Ranked};
use crate::input::Signature;

pub const ENTRY: Family = Family {
    signature: Signature::new("median", "Median", &[]),
    group: GROUP,
    tex: r"f = \operatorname{median}(x_1, \dots, x_n)",
    min_n: 1,
    build: |context| Ranked::hard(context, (context.n - 1) / 2, false),
};

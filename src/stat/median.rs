use super::ranked::Ranked;
use super::{Class, Family};
use crate::input::Signature;

pub const ENTRY: Family = Family {
    signature: Signature::new("median", "Median", &[]),
    class: Class::L,
    tex: r"f = \operatorname{median}(x_1, \dots, x_n)",
    least_n: |_| 1,
    build: |context| Ranked::hard(context, (context.n - 1) / 2, false, "smooth-median".into()),
};

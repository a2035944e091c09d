use super::ranked::{ALPHA, Ranked};
use super::{Class, Family};
use crate::input::Signature;

pub const ENTRY: Family = Family {
    signature: Signature::new("trimmed-mean", "Trimmed mean", &[ALPHA]),
    class: Class::L,
    tex: r"f = \operatorname{mean}(x_{(g+1)}, \dots, x_{(n-g)})",
    least_n: |_| 1,
    build: |context| Ranked::trimmed(context, context.args.number("alpha"), false),
};

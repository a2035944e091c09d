use super::Family;
use super::ranked::{ALPHA, GROUP, Ranked};
use crate::input::Signature;

pub const ENTRY: Family = Family {
    signature: Signature::new("trimmed-mean", "Trimmed mean", &[ALPHA]),
    group: GROUP,
    tex: r"f = \operatorname{mean}(x_{(g+1)}, \dots, x_{(n-g)})",
    min_n: 1,
    build: |context| Ranked::trimmed(context, context.args[0], false),
};

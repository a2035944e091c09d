use super::ranked::{ALPHA, Ranked};
use super::{Class, Family};
use crate::input::Signature;

pub const ENTRY: Family = Family {
    signature: Signature::new("winsorised-mean", "Winsorised mean", &[ALPHA]),
    class: Class::L,
    tex: r"f = \text{mean, with ends moved in}",
    least_n: |_| 1,
    build: |context| Ranked::trimmed(context, context.args.number("alpha"), true),
};

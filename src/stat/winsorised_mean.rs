use super::Family;
use super::ranked::{ALPHA, GROUP, Ranked};
use crate::input::Signature;

pub const ENTRY: Family = Family {
    signature: Signature::new("winsorised-mean", "Winsorised mean", &[ALPHA]),
    group: GROUP,
    tex: r"f = \text{mean, with ends moved in}",
    min_n: 1,
    build: |context| Ranked::trimmed(context, context.args[0], true),
};

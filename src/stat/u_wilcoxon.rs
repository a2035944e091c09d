use super::pairs::{CENTRE, Form, Wilcoxon};
use super::{Class, Family};
use crate::input::Signature;

pub const ENTRY: Family = Family {
    signature: Signature::new("u-wilcoxon", "Wilcoxon signed rank", &[CENTRE]),
    class: Class::U,
    tex: r"f = \operatorname*{mean}_{i<j} \, 1\{x_i + x_j > 2c\}",
    least_n: |_| 2,
    build: |context| Wilcoxon::build(context, Form::U),
};

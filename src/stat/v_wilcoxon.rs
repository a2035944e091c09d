use super::pairs::{CENTRE, Form, Wilcoxon};
use super::{Class, Family};
use crate::input::Signature;

pub const ENTRY: Family = Family {
    signature: Signature::new("v-wilcoxon", "Wilcoxon signed rank, all n² pairs", &[CENTRE]),
    class: Class::V,
    tex: r"f = \operatorname*{mean}_{i,\,j} \, 1\{x_i + x_j > 2c\}",
    least_n: |_| 2,
    build: |context| Wilcoxon::build(context, Form::V),
};

use super::pairs::{Form, Gini};
use super::{Class, Family};
use crate::input::Signature;

pub const ENTRY: Family = Family {
    signature: Signature::new("v-gini", "Gini mean difference, all n² pairs", &[]),
    class: Class::V,
    tex: r"f = \operatorname*{mean}_{i,\,j} \, |x_i - x_j|",
    least_n: |_| 2,
    build: |context| Gini::build(context, Form::V, 2),
};

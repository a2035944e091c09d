use super::pairs::{Form, Variance};
use super::{Class, Family};
use crate::input::Signature;

pub const ENTRY: Family = Family {
    signature: Signature::new("v-variance", "Sample variance, all n² pairs", &[]),
    class: Class::V,
    tex: r"f = \operatorname*{mean}_{i,\,j} \, \tfrac12 (x_i - x_j)^2",
    least_n: |_| 2,
    build: |context| Variance::build(context, Form::V),
};

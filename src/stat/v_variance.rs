use super::Family;
use super::pairs::{Form, Variance};
use crate::input::Signature;

pub const ENTRY: Family = Family {
    signature: Signature::new("v-variance", "Sample variance, all n² pairs", &[]),
    group: "V-statistics",
    tex: r"f = \operatorname*{mean}_{i,\,j} \, \tfrac12 (x_i - x_j)^2",
    min_n: 2,
    build: |context| Variance::build(context, Form::V),
};

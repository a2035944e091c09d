use super::Family;
use super::pairs::{Form, Gini};
use crate::input::Signature;

pub const ENTRY: Family = Family {
    signature: Signature::new("v-gini", "Gini mean difference, all n² pairs", &[]),
    group: "V-statistics",
    tex: r"f = \operatorname*{mean}_{i,\,j} \, |x_i - x_j|",
    min_n: 2,
    build: |context| Gini::build(context, Form::V, 2),
};

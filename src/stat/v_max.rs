use super::pairs::Form;
use super::ranked::maximum;
use super::{Class, Family};
use crate::input::Signature;

pub const ENTRY: Family = Family {
    signature: Signature::new("v-max", "Mean maximum of m, all nᵐ tuples", maximum::ORDER),
    class: Class::V,
    tex: r"f = \operatorname*{mean}_{i_1,\dots,i_m} \, \max_k x_{i_k}",
    least_n: maximum::order,
    build: |context| maximum::build(context, Form::V),
};

use super::pairs::{Form, Gini};
use super::{Class, Family};
use crate::input::Signature;

pub const ENTRY: Family = Family {
    signature: Signature::new("u-range3", "Mean range of three", &[]),
    class: Class::U,
    tex: r"f = \operatorname*{mean}_{i<j<k} \, (\max - \min)",
    least_n: |_| 3,
    build: |context| Gini::build(context, Form::U, 3),
};

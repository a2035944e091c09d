use super::{Class, Family, mean::Mean};
use crate::input::{Param, Signature};

pub const ENTRY: Family = Family {
    signature: Signature::new(
        "worst-of",
        "Worst of K means",
        &[Param::whole("K", "Predictors K", 10.0, 1.0, 1e6).slides_log(1.0, 1e6)],
    ),
    class: Class::WorstOf,
    tex: r"f = \max_{j \le K} \, (\text{deviation of } \bar x_j)",
    least_n: |_| 1,
    build: |context| Ok(Box::new(Mean::new(context, Some(context.args.number("K") as u32)))),
};

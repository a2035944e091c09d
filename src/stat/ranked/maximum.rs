//! The kernel max(x₁…xₘ). The i-th smallest value is the largest in C(i − 1, m − 1) of the subsets, and in
//! iᵐ − (i − 1)ᵐ of the tuples, so either average is a weighted sum of the ascending sample.

use super::{Ranked, Weights};
use crate::input::{Arguments, Param};
use crate::law::{Law, MOST_DRAWS};
use crate::stat::pairs::Form;
use crate::stat::{Built, Context, Kernel};

pub const ORDER: &[Param] = &[Param::whole("m", "Order m", 3.0, 1.0, MOST_DRAWS as f64)];

pub fn order(args: &Arguments) -> u32 {
    args.number("m") as u32
}

pub fn build(context: &Context, form: Form) -> Built {
    let (m, n) = (order(context.args), f64::from(context.n));
    let of_subsets = move |rank: u32| {
        (1..m).map(|k| f64::from(rank + 1 - k) / (n - f64::from(k))).product::<f64>() * f64::from(m) / n
    };
    let of_tuples = move |rank: u32| {
        let (upto, before) = (f64::from(rank + 1) / n, f64::from(rank) / n);
        (0..m as i32).map(|k| upto.powi(k) * before.powi(m as i32 - 1 - k)).sum::<f64>() / n
    };
    let weights = match form {
        Form::U => Weights::curved(m - 1..context.n, of_subsets),
        Form::V => Weights::curved(0..context.n, of_tuples),
    };
    Ok(Box::new(Ranked { total: 1.0, maximum: Some((form, m)), ..Ranked::contrast(context, weights) }))
}

pub fn kernel(law: &Law, order: u32) -> Kernel {
    let nodes = law.of_maximum(order);
    let moment = |about: f64, power| nodes.iter().map(|node| node.mass * (node.x - about).powi(power)).sum();
    Kernel { order, range: law.range(), variance: law.variance().map(|_| moment(moment(0.0, 1), 2)) }
}

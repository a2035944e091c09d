//! The TeX of a bound's card: its simplest form, and today's numbers in it.

use crate::setup::Setup;
use crate::stat::Shape;

/// Without what stands in ⟨ ⟩ if the terms' range is 1, and with the order of a U-statistic filled in.
pub fn simplest(tex: &str, setup: &Setup) -> String {
    let ((lo, hi), term) = (setup.structure.range, setup.structure.term.as_ref());
    // An average of terms may span less than one of them does.
    let range = match (term.map(|term| &term.shape), setup.law.range()) {
        (Some(Shape::Largest | Shape::Range), Some(range)) => range,
        (Some(Shape::HalfSquare), Some(range)) => range * range / 2.0,
        _ => hi - lo,
    };
    let (tex, order) = (in_units(tex, range), term.map(|term| term.order));
    order.map_or(tex.clone(), |order| tex.replace(r"n/m \rfloor", &format!(r"n/{order} \rfloor")))
}

/// Without what stands in ⟨ ⟩ if `range` is 1.
pub fn in_units(tex: &str, range: f64) -> String {
    let kept = |(index, _): &(usize, &str)| index % 2 == 0 || range != 1.0;
    tex.split(['⟨', '⟩']).enumerate().filter(kept).map(|part| part.1).collect()
}

/// Each `#` in `formula` stands for the next of the `numbers`.
pub fn fill(formula: &str, numbers: &[f64]) -> String {
    let filled = formula.split('#').zip(numbers.iter().map(|&x| number(x)).chain([String::new()]));
    filled.map(|(text, number)| text.to_owned() + &number).collect()
}

/// `@` becomes ln(1/δ) with δ's value in it. In both forms the 1 gives way to the number of δ's `shares`.
pub fn with_logarithm(tex: &str, shares: f64, delta: f64) -> String {
    if !tex.contains('@') {
        return tex.into();
    }
    tex.replace(r"\ln(1/\delta)", &fill(r"\ln(#/\delta)", &[shares]))
        .replace('@', &fill(r"\ln(#/#)", &[shares, delta]))
}

/// Three significant digits; whole numbers in full.
pub fn number(x: f64) -> String {
    let scientific = format!("{x:.2e}");
    let is_far = !(1e-4..1e6).contains(&x.abs());
    match scientific.split_once('e') {
        _ if x == f64::INFINITY => r"\infty".into(),
        _ if x.fract() == 0.0 && x.abs() <= 1e6 => format!("{x}"),
        Some(("1.00", power)) if is_far => format!("10^{{{power}}}"),
        Some((digits, power)) if is_far => format!(r"{digits}{{\times}}10^{{{power}}}"),
        _ => scientific.parse::<f64>().map_or(scientific, |rounded| rounded.to_string()),
    }
}

use super::{About, Bound, Curve, Decay, Facts, Knowledge, Statement, Stop, case};

pub const ENTRY: Bound = Bound {
    id: "hoeffding",
    name: "Hoeffding",
    knows: "the range of one term",
    knowledge: Knowledge::Range,
    statement: Statement::Tail(r"\exp\left(-\frac{2kt^2}{R_h^2}\right), \quad k = \lfloor n/m \rfloor"),
    assumptions: "Independent observations. f is a mean (m = 1), or a U-statistic of order m, whose terms span a range Rₕ.",
    source: "Hoeffding (1963)",
    about: About::Averages,
    decay: Some(Decay::Exponential),
    is_usual: case::is_bounded,
    ..Bound::new(&one_side)
};

fn one_side(facts: &Facts, _sign: f64, delta: f64) -> Result<Curve, Stop> {
    let (blocks, range, _) = facts.bounded_kernel()?;
    Ok(Curve::gaussian(
        range * range / (4.0 * blocks),
        delta,
        r"# \sqrt{\frac{#}{2 \cdot #}}",
        &[range, -delta.ln(), blocks],
    ))
}

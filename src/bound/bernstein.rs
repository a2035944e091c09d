use super::{About, Bound, Curve, Decay, Facts, Knowledge, Statement, Stop, case};

pub const ENTRY: Bound = Bound {
    id: "bernstein",
    name: "Bernstein",
    knows: "the range and variance of one term",
    knowledge: Knowledge::Variance,
    statement: Statement::Tail(
        r"\exp\left(-\frac{kt^2}{2s_h^2 + 2R_h t/3}\right), \quad k = \lfloor n/m \rfloor",
    ),
    assumptions: "Independent observations. f is a mean (m = 1), or a U-statistic of order m, whose terms have range Rₕ and variance sₕ². Many books have the room on this side in place of the range, which is a little tighter.",
    source: "Bernstein's inequality; for U-statistics, Hoeffding (1963)",
    about: About::Averages,
    decay: Some(Decay::Exponential),
    is_usual: case::is_bounded,
    ..Bound::new(&one_side)
};

fn one_side(facts: &Facts, _sign: f64, delta: f64) -> Result<Curve, Stop> {
    let (blocks, range, variance) = facts.bounded_kernel()?;
    Ok(Curve::bernstein(variance / blocks, 2.0 * range / (3.0 * blocks), delta))
}

use super::{About, Bound, Curve, Decay, Facts, Knowledge, Statement, Stop, case};

pub const ENTRY: Bound = Bound {
    id: "bernstein",
    name: "Bernstein",
    knows: "the range and variance of one term",
    knowledge: Knowledge::Variance,
    statement: Statement::Tail(
        r"\exp\left(-\frac{kt^2}{2s_h^2 + 2⟨R_h ⟩t/3}\right), \quad k = \lfloor n/m \rfloor",
    ),
    for_means: Some(Statement::Tail(r"\exp\left(-\frac{nt^2}{2s^2 + 2⟨R⟩t/3}\right)")),
    assumptions: "f is a mean of independent observations with range R and variance s², or a U-statistic whose terms have Rₕ and sₕ². Many books have the room on this side in place of the range, which is a little tighter.",
    source: "Bernstein's inequality; for U-statistics, Hoeffding (1963)",
    about: About::Averages,
    decay: Some(Decay::Exponential),
    is_usual: case::is_bounded,
    ..Bound::new(&one_side)
};

fn one_side(facts: &Facts, _sign: f64, delta: f64) -> Result<Curve, Stop> {
    let (blocks, range, variance) = facts.bounded_kernel()?;
    let curve = Curve::bernstein(variance / blocks, 2.0 * range / (3.0 * blocks), delta);
    Ok(curve
        .solving(r"\frac{# \, t^2}{2 \cdot # + 2⟨ \cdot # \, ⟩t/3}", &[blocks, variance, range])
        .for_range(range))
}

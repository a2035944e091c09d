use super::{About, Bound, Curve, Decay, Facts, Knowledge, Statement, Stop, case};

pub const ENTRY: Bound = Bound {
    id: "hoeffding",
    name: "Hoeffding",
    knows: "the range of one term",
    knowledge: Knowledge::Range,
    statement: Statement::Tail(r"\exp(-2kt^2⟨/R_h^2⟩), \quad k = \lfloor n/m \rfloor"),
    for_means: Some(Statement::Tail(r"\exp(-2nt^2⟨/R^2⟩)")),
    assumptions: "f is a mean of independent observations that span a range R, or a U-statistic whose terms span Rₕ.",
    source: "Hoeffding (1963)",
    about: About::Averages,
    decay: Some(Decay::Exponential),
    is_usual: case::is_bounded,
    ..Bound::new(&one_side)
};

fn one_side(facts: &Facts, _sign: f64, delta: f64) -> Result<Curve, Stop> {
    let (blocks, range, _) = facts.bounded_kernel()?;
    let formula = if facts.setup.is_mean() {
        r"⟨R⟩ \sqrt{\frac{\ln(1/\delta)}{2n}} = ⟨#⟩ \sqrt{\frac{@}{2 \cdot #}}"
    } else {
        r"⟨R_h⟩ \sqrt{\frac{\ln(1/\delta)}{2k}} = ⟨#⟩ \sqrt{\frac{@}{2 \cdot #}}"
    };
    let curve = Curve::gaussian(range * range / (4.0 * blocks), delta, formula, &[range, blocks]);
    Ok(curve.for_range(range))
}

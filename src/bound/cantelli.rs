use super::{Bound, Curve, Dependence, Facts, Knowledge, Statement, Stop};

pub const ENTRY: Bound = Bound {
    id: "cantelli",
    name: "Cantelli",
    knows: "only the variance of f, for one side",
    knowledge: Knowledge::Variance,
    statement: Statement::Tail(r"\frac{\sigma^2}{\sigma^2 + t^2}"),
    assumptions: "f has a finite variance σ². The observations may depend on each other. Unlike Chebyshev's bound it covers one side, and there no other bound from σ² alone is smaller.",
    source: "Cantelli (1928)",
    dependence: Dependence::Any,
    ..Bound::new(&one_side)
};

fn one_side(facts: &Facts, _sign: f64, delta: f64) -> Result<Curve, Stop> {
    let estimate = facts.actual_variance()?;
    let variance = estimate.upper_limit();
    let (radius, tail) =
        ((variance * (1.0 - delta) / delta).sqrt(), move |t: f64| variance / (variance + t * t));
    Ok(Curve::new(radius, r"# \sqrt{\frac{1 - #}{#}}", &[variance.sqrt(), delta, delta], tail)
        .using(estimate))
}

use super::{Bound, Curve, Decay, Dependence, Facts, Knowledge, Statement, Stop, case};

pub const ENTRY: Bound = Bound {
    id: "chebyshev",
    name: "Chebyshev",
    knows: "only the variance of f",
    knowledge: Knowledge::Variance,
    statement: Statement::Tail(r"\frac{\sigma^2}{t^2}"),
    assumptions: "f has a finite variance σ². The observations may depend on each other.",
    source: "Bienaymé (1853), Chebyshev (1867)",
    dependence: Dependence::Any,
    is_two_sided: true,
    decay: Some(Decay::Inverse),
    is_usual: case::rests_on_variance,
    ..Bound::new(&one_side)
};

fn one_side(facts: &Facts, _sign: f64, delta: f64) -> Result<Curve, Stop> {
    let estimate = facts.actual_variance()?;
    let variance = estimate.upper_limit();
    Ok(Curve::new(
        (variance / delta).sqrt(),
        r"\frac{\sigma}{\sqrt{\delta}} = \frac{#}{\sqrt{#}}",
        &[variance.sqrt(), delta],
        move |t| variance / (t * t),
    )
    .using(estimate))
}

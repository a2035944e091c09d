use super::{About, Bound, Curve, Facts, Knowledge, Standing, Statement, Stop, weak::EmpiricalRadius};

pub const ENTRY: Bound = Bound {
    id: "empirical-bernstein",
    name: "Empirical Bernstein",
    knows: "M, J and the sample's own variance estimate",
    knowledge: Knowledge::Variance,
    statement: Statement::Radius { tex: r"\sqrt{2 v_f L} + (8M/3 + 5J)\,L", shares: 2 },
    assumptions: "n + 1 independent observations, and finite M and J. The radius is random: its median is shown, which is not itself a bound.",
    source: "Maurer and Pontil (2018)",
    about: About::Centred,
    differences: Some("M and J"),
    standing: Standing::FromSample(EmpiricalRadius::new),
    ..Bound::new(&one_side)
};

fn one_side(facts: &Facts, _sign: f64, delta: f64) -> Result<Curve, Stop> {
    let (sensitivity, estimate) = (facts.interaction()?, facts.variance_estimate()?);
    let rule = EmpiricalRadius::new(sensitivity, delta);
    Ok(Curve::radius_only(
        rule.of(estimate.value),
        r"\sqrt{2 \cdot # \cdot @} + # \cdot @",
        &[estimate.value, rule.c],
    )
    .using(estimate))
}

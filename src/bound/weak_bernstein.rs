use super::{About, Bound, Curve, Facts, Knowledge, Statement, Stop, case};

pub const ENTRY: Bound = Bound {
    id: "weak-bernstein",
    name: "Weak-interaction Bernstein",
    knows: "M, J and the conditional variances",
    knowledge: Knowledge::Variance,
    statement: Statement::Tail(r"\exp\left(-\frac{t^2}{2E\Sigma^2 + (2M/3 + J)\,t}\right)"),
    for_means: Some(Statement::Tail(r"\exp\left(-\frac{t^2}{2E\Sigma^2 + 2Mt/3}\right)")),
    assumptions: "Independent observations. First differences of f are at most M, and second differences at most J/n. It extends Bernstein's inequality beyond averages.",
    source: "Maurer (2017)",
    about: About::Centred,
    differences: Some("M and J"),
    extends: Some(super::bernstein::ENTRY.id),
    is_usual: case::has_interactions,
    ..Bound::new(&one_side)
};

fn one_side(facts: &Facts, _sign: f64, delta: f64) -> Result<Curve, Stop> {
    let (sensitivity, efron_stein) = (facts.interaction()?, facts.efron_stein()?);
    Ok(Curve::bernstein(efron_stein.upper_limit(), 2.0 * sensitivity.m / 3.0 + sensitivity.j, delta)
        .using(efron_stein))
}

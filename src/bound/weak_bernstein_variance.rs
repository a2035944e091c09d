use super::{About, Bound, Curve, Facts, Knowledge, Statement, Stop};

pub const ENTRY: Bound = Bound {
    id: "weak-bernstein-variance",
    name: "Weak Bernstein with σ",
    knows: "M, J and the variance of f",
    knowledge: Knowledge::Variance,
    statement: Statement::Radius { tex: r"\sqrt{2\sigma^2 L} + (2M/3 + 2J)\,L", shares: 1 },
    for_means: Some(Statement::Radius { tex: r"\sqrt{2\sigma^2 L} + 2ML/3", shares: 1 }),
    assumptions: "Independent observations, finite M and J, and δ < 1/e.",
    source: "Maurer (2017), with Houdré's bound on EΣ² − σ²",
    about: About::Centred,
    differences: Some("M and J"),
    ..Bound::new(&one_side)
};

fn one_side(facts: &Facts, _sign: f64, delta: f64) -> Result<Curve, Stop> {
    let (sensitivity, l) = (facts.interaction()?, -delta.ln());
    if l <= 1.0 {
        return Err(Stop::Unmet("needs δ below 1/e ≈ 0.368".into()));
    }
    let variance = facts.variance()?;
    let (b, c) = ((2.0 * variance.upper_limit()).sqrt(), 2.0 * sensitivity.m / 3.0 + 2.0 * sensitivity.j);
    let tail = move |t: f64| {
        let l = (2.0 * t / (b + (b * b + 4.0 * c * t).sqrt())).powi(2);
        if l > 1.0 { (-l).exp() } else { 1.0 }
    };
    Ok(Curve::new(
        b * l.sqrt() + c * l,
        r"\sqrt{2 \cdot # \cdot @} + # \cdot @",
        &[variance.upper_limit(), c],
        tail,
    )
    .using(variance))
}

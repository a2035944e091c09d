use super::{Bound, Curve, Facts, Knowledge, Standing, Statement, Stop};
use crate::numeric::Level;
use crate::numeric::special::{normal_cdf, normal_quantile};

pub const ENTRY: Bound = Bound {
    id: "normal",
    name: "Normal approximation",
    knows: "the variance; it is not a bound",
    knowledge: Knowledge::Variance,
    statement: Statement::Tail(r"\Phi(-t/\sigma)"),
    assumptions: "An approximation, not a bound: at any finite n the truth may lie above it.",
    source: "The central limit theorem",
    standing: Standing::Approximation,
    ..Bound::new(&one_side)
};

fn one_side(facts: &Facts, _sign: f64, delta: f64) -> Result<Curve, Stop> {
    let variance = facts.variance()?;
    let (sigma, z) = (variance.value.sqrt(), normal_quantile(Level::above(delta)));
    let tail = move |t: f64| if sigma > 0.0 { normal_cdf(t / sigma).above } else { 0.0 };
    Ok(Curve::new(sigma * z, r"\sigma z = # \cdot #", &[sigma, z], tail).using(variance))
}

use super::{About, Bound, Curve, Decay, Facts, Knowledge, Statement, Stop};

pub const ENTRY: Bound = Bound {
    id: "subgaussian",
    name: "Subgaussian",
    knows: "the best parabola over the log-MGF",
    knowledge: Knowledge::Mgf,
    statement: Statement::Tail(
        r"\exp\left(-\frac{nt^2}{2\tau_*^2}\right), \quad \tau_*^2 = \sup_\lambda \frac{2\psi(\lambda)}{\lambda^2}",
    ),
    assumptions: "f is a mean of independent subgaussian observations.",
    source: "Chernoff's method, with the optimal variance proxy",
    about: About::Means,
    decay: Some(Decay::Exponential),
    ..Bound::new(&one_side)
};

fn one_side(facts: &Facts, _sign: f64, delta: f64) -> Result<Curve, Stop> {
    let proxy = facts
        .setup
        .law
        .optimal_proxy()
        .ok_or_else(|| facts.unmet("needs subgaussian observations", "has heavier tails"))?;
    Ok(Curve::gaussian(
        proxy / facts.n(),
        delta,
        r"# \sqrt{\frac{2 \cdot #}{#}}",
        &[proxy.sqrt(), -delta.ln(), facts.n()],
    ))
}

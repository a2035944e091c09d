use super::case::{self, Tails};
use super::{About, Bound, Curve, Decay, Facts, Knowledge, Statement, Stop};

pub const ENTRY: Bound = Bound {
    id: "subexponential",
    name: "Subexponential",
    knows: "the variance, and how fast the log-MGF outgrows it",
    knowledge: Knowledge::Mgf,
    statement: Statement::Tail(
        r"\exp\left(-\frac{nt^2}{2s^2 + 2ct}\right), \quad \psi(\pm\lambda) \le \frac{s^2\lambda^2}{2(1 - c\lambda)}",
    ),
    assumptions: "f is a mean of independent observations with variance s² and an MGF on this side; c is the least that serves for all 0 < λ < 1/c. The tail is Gaussian up to t = s²/c, and exponential after it.",
    source: "Bernstein's inequality, in the form of Birgé and Massart (1998)",
    about: About::Means,
    decay: Some(Decay::Exponential),
    is_usual: |setup| case::tails(setup) == Some(Tails::Light),
    ..Bound::new(&one_side)
};

fn one_side(facts: &Facts, sign: f64, delta: f64) -> Result<Curve, Stop> {
    let (n, variance) = (facts.n(), facts.variance()?.value);
    let scale = facts.setup.law.exponential_scale(sign).ok_or_else(|| facts.no_mgf(sign))?;
    let curve = Curve::bernstein(variance, 2.0 * scale / n, delta)
        .solving(r"\frac{# \, t^2}{2 \cdot # + 2 \cdot # \, t}", &[n, n * variance, scale]);
    Ok(if scale > 0.0 { curve.turning(n * variance / scale) } else { curve })
}

use super::{About, Bound, Curve, Decay, Facts, Knowledge, Statement, Stop};
use crate::numeric::root;

pub const ENTRY: Bound = Bound {
    id: "bennett",
    name: "Bennett",
    knows: "the variance, and the room on this side",
    knowledge: Knowledge::Variance,
    statement: Statement::Tail(
        r"\exp\left(-\frac{ns^2}{w^2} H\!\left(\frac{wt}{s^2}\right)\right), \quad H(u) = (1+u)\ln(1+u) - u",
    ),
    assumptions: "f is a mean of independent observations with variance s², which pass their mean by at most w on this side.",
    source: "Bennett (1962)",
    about: About::Means,
    decay: Some(Decay::Exponential),
    ..Bound::new(&one_side)
};

fn one_side(facts: &Facts, sign: f64, delta: f64) -> Result<Curve, Stop> {
    let (room, n) = (facts.room(sign), facts.n());
    if room.is_infinite() {
        return Err(facts.unmet(
            "needs observations bounded on this side",
            if sign > 0.0 { "is unbounded above" } else { "is unbounded below" },
        ));
    }
    let variance = n * facts.variance()?.value;
    let exponent = move |t: f64| {
        let u = room * t / variance;
        // Near 0 the closed form of H(u)/u² cancels.
        let shape =
            if u > 1e-4 { ((1.0 + u) * u.ln_1p() - u) / (u * u) } else { 0.5 - u / 6.0 + u * u / 12.0 };
        if variance > 0.0 { n * t * t / variance * shape } else { t * f64::INFINITY }
    };
    let bernstein = Curve::bernstein(variance / n, 2.0 * room / (3.0 * n), delta).radius;
    let radius = root::first(|t| exponent(t) >= -delta.ln(), 0.0, bernstein);
    let formula = r"\frac{# \cdot #}{(#)^2} H\!\left(\frac{# \, t}{#}\right)";
    let curve = Curve::new(radius, "", &[], move |t| (-exponent(t)).exp());
    Ok(curve.solving(formula, &[n, variance, room, room, variance]))
}

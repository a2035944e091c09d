use super::band::Band;
use super::inverse::Inverse;
use super::{About, Bound, Curve, Facts, Knowledge, Statement, Stop, case};
use std::f64::consts::LN_2;
use std::rc::Rc;

pub const ENTRY: Bound = Bound {
    id: "dkw",
    name: "DKW band",
    knows: "the quantiles and the weights",
    knowledge: Knowledge::WholeLaw,
    statement: Statement::Radius {
        tex: r"\left|\sum_i w_i \, Q(u_i \pm \varepsilon) - Ef\right|, \quad \varepsilon = \sqrt{\frac{L}{2n}}",
        shares: 1,
    },
    assumptions: "Independent observations of any law, with quantile function Q, and δ ≤ ½. f gives the weights wᵢ ≥ 0 to the sorted sample. The empirical CDF strays at most ε to one side, so the i-th smallest value is at most Q((i − 1)/n + ε), or at least Q(i/n − ε).",
    source: "Dvoretzky, Kiefer and Wolfowitz (1956); the constant is Massart's (1990)",
    about: About::Ranks,
    is_usual: case::suits_a_band,
    ..Bound::new(&one_side)
};

/// A sum over so many ranks is quick enough to invert at every point of a curve.
const FEW_RANKS: usize = 16;

fn one_side(facts: &Facts, sign: f64, delta: f64) -> Result<Curve, Stop> {
    let weights = facts.weights()?;
    if weights.has_negative() {
        return Err(Stop::Unmet(
            "needs weights that are not negative; this statistic subtracts its lower values".into(),
        ));
    }
    let (band, mean) = (Band::new(&facts.setup, weights, sign), facts.mean()?);
    let (centre, unit, is_stepped) =
        (mean.limit(-sign), (2.0 * facts.n()).sqrt().recip(), band.has_few_values());
    // A density may pile up within a rounding of its end.
    let rounding = if facts.setup.law.is_discrete() { 0.0 } else { 4.0 * f64::EPSILON * centre.abs() };
    let deviation = move |depth: f64| sign * (band.extreme(depth * unit) - centre) + rounding;
    let depth = (-delta.ln()).max(LN_2).sqrt();
    let radius = deviation(depth);
    let inverse = Rc::new(Inverse::new(deviation, (depth, radius), is_stepped));
    let sketch = inverse.clone();
    let tail = move |t: f64| inverse.tail(t);
    let curve = if radius.is_finite() {
        let (centre, formula) = (facts.setup.offset + centre, r"\left|# - #\right|");
        let formula = if centre < 0.0 { r"\left|# + #\right|" } else { formula };
        Curve::new(radius.max(0.0), formula, &[centre + sign * radius.max(0.0), centre.abs()], tail)
    } else {
        let why = r"\varepsilon = # \text{ takes a weighted rank to the law's infinite end}";
        Curve::saying_nothing(why, &[depth * unit], tail)
    };
    let curve =
        if weights.ranks.len() > FEW_RANKS { curve.sketched(move |t| sketch.sketch(t)) } else { curve };
    Ok(curve.using(mean))
}

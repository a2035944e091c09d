use super::{About, Bound, Curve, Decay, Facts, Knowledge, Statement, Stop};
use crate::numeric::root;

pub const ENTRY: Bound = Bound {
    id: "kl",
    name: "kl bound",
    knows: "the range of one term, and the mean's place in it",
    knowledge: Knowledge::Range,
    statement: Statement::Tail(
        r"\exp\left(-k \operatorname{kl}\left(p \pm t⟨/R_h⟩ \,\middle\|\, p\right)\right), \quad p = ⟨(⟩Ef - \inf h⟨)/R_h⟩, \quad k = \lfloor n/m \rfloor",
    ),
    for_means: Some(Statement::Tail(
        r"\exp\left(-n \operatorname{kl}\left(p \pm t⟨/R⟩ \,\middle\|\, p\right)\right), \quad p = ⟨(⟩\mu - \inf X⟨)/R⟩",
    )),
    assumptions: "Independent observations. f is a mean or a U-statistic with bounded terms. kl(q ‖ p) = q ln(q/p) + (1 − q) ln((1 − q)/(1 − p)) is the divergence of two coins: a coin is the worst law with this range and mean.",
    source: "The Chernoff–Hoeffding bound: Hoeffding (1963), Theorem 1",
    about: About::Averages,
    decay: Some(Decay::Exponential),
    ..Bound::new(&one_side)
};

/// kl(p + x ‖ p), where `rest` is 1 − p.
pub fn divergence(p: f64, rest: f64, x: f64) -> f64 {
    if x <= 0.0 || x > rest {
        return if x <= 0.0 { 0.0 } else { f64::INFINITY };
    }
    let others = if x < rest { (rest - x) * (-x / rest).ln_1p() } else { 0.0 };
    (p + x) * (x / p).ln_1p() + others
}

fn one_side(facts: &Facts, sign: f64, delta: f64) -> Result<Curve, Stop> {
    let ((blocks, range, _), mean) = (facts.bounded_kernel()?, facts.mean()?);
    // The coin leans as far as the mean may, and the deviation counts from as far back as it may lie.
    let (above, doubt) = (mean.limit(sign) - facts.setup.structure.range.0, 2.0 * mean.margin());
    let (behind, ahead) = if sign > 0.0 { (above, range - above) } else { (range - above, above) };
    let [p, rest] = [behind, ahead]
        .map(|room| if range > 0.0 { (room / range).clamp(f64::MIN_POSITIVE, 1.0) } else { 0.0 });
    // A mean that has been rounded to the far end may lie just inside it.
    let p = if sign > 0.0 { p } else { p.max(f64::EPSILON) };
    let exponent = move |t: f64| {
        if range > 0.0 { blocks * divergence(p, rest, (t - doubt) / range) } else { t * f64::INFINITY }
    };
    let radius = root::first(|t| exponent(t) >= -delta.ln(), 0.0, ahead.max(0.0) + doubt);
    let formula = r"⟨# \cdot \Big(⟩\operatorname{kl}^{-1}\left(\frac{@}{#} \,\middle\|\, #\right) - #⟨\Big)⟩";
    let curve = Curve::new(radius, formula, &[range, blocks, p, p], move |t| (-exponent(t)).exp());
    Ok(curve.for_range(range).using(mean))
}

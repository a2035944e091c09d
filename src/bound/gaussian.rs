use super::{About, Bound, Curve, Facts, Knowledge, Statement, Stop};

pub const ENTRY: Bound = Bound {
    id: "gaussian",
    name: "Gaussian concentration",
    knows: "that the data are normal, and the length of the weights",
    knowledge: Knowledge::WholeLaw,
    statement: Statement::Tail(r"\exp\left(-\frac{t^2}{2s^2 \|w\|_2^2}\right)"),
    assumptions: "Independent normal observations of variance s². f gives the weights w to the sorted sample, so it is ‖w‖₂-Lipschitz: sorting never increases a distance.",
    source: "Tsirelson, Ibragimov and Sudakov (1976)",
    about: About::Ranks,
    is_usual: |setup| setup.law.is_normal(),
    ..Bound::new(&one_side)
};

fn one_side(facts: &Facts, _sign: f64, delta: f64) -> Result<Curve, Stop> {
    let (law, weights) = (&facts.setup.law, facts.weights()?);
    let variance = law.variance().filter(|_| law.is_normal());
    let variance = variance.ok_or_else(|| facts.unmet("needs normal observations", "is not normal"))?;
    let squares: f64 = weights.blocks().iter().map(|block| block.squares).sum();
    let numbers = [variance.sqrt(), squares.sqrt()];
    Ok(Curve::gaussian(
        variance * squares,
        delta,
        r"s \|w\|_2 \sqrt{2\ln(1/\delta)} = # \cdot # \sqrt{2@}",
        &numbers,
    ))
}

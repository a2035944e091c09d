use super::{About, Bound, Curve, Facts, Knowledge, Statement, Stop, case};

pub const ENTRY: Bound = Bound {
    id: "bounded-difference",
    name: "Bounded difference",
    knows: "the largest effect of one observation, M",
    knowledge: Knowledge::Range,
    statement: Statement::Tail(r"\exp\left(-\frac{2t^2}{nM^2}\right)"),
    assumptions: "Independent observations. Changing one of them moves f by at most M. It extends Hoeffding's inequality beyond averages.",
    source: "McDiarmid (1989)",
    phrase: Some("bounded difference"),
    about: About::Centred,
    differences: Some("M"),
    extends: Some(super::hoeffding::ENTRY.id),
    is_usual: case::has_differences,
    ..Bound::new(&one_side)
};

fn one_side(facts: &Facts, _sign: f64, delta: f64) -> Result<Curve, Stop> {
    let (m, n) = (facts.sensitivity()?.m, facts.n());
    Ok(Curve::gaussian(
        n * m * m / 4.0,
        delta,
        r"M \sqrt{\frac{n \ln(1/\delta)}{2}} = # \sqrt{\frac{# \cdot @}{2}}",
        &[m, n],
    ))
}

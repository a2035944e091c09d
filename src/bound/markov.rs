use super::{Bound, Curve, Dependence, Facts, Knowledge, Statement, Stop};

pub const ENTRY: Bound = Bound {
    id: "markov",
    name: "Markov",
    knows: "only how far f can go the other way",
    knowledge: Knowledge::Range,
    statement: Statement::Tail(r"\frac{w}{w + t}"),
    assumptions: "f stays within w of its mean on the other side: w = Ef − inf f for the upper tail, and sup f − Ef for the lower. The observations may depend on each other.",
    source: "Markov's inequality, for the distance of f from that end",
    dependence: Dependence::Any,
    ..Bound::new(&one_side)
};

fn one_side(facts: &Facts, sign: f64, delta: f64) -> Result<Curve, Stop> {
    let (lo, hi) = facts.setup.structure.range;
    let end = if sign > 0.0 { lo } else { hi };
    if end.is_infinite() {
        let needs = if sign > 0.0 { "needs f to be bounded below" } else { "needs f to be bounded above" };
        return Err(facts.unmet(needs, "leaves it unbounded there"));
    }
    let mean = facts.mean()?;
    // A mean that has been rounded to the end may lie just inside it.
    let rounding = if lo < hi { f64::EPSILON * end.abs() + f64::MIN_POSITIVE } else { 0.0 };
    let room = facts.setup.room(mean.limit(sign), -sign) + rounding;
    let radius = room * (1.0 - delta) / delta;
    Ok(Curve::new(radius, r"# \cdot \frac{1 - #}{#}", &[room, delta, delta], move |t| room / (room + t))
        .using(mean))
}

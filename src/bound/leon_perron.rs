use super::{About, Bound, Curve, Decay, Dependence, Facts, Knowledge, Statement, Stop, case};

pub const ENTRY: Bound = Bound {
    id: "leon-perron",
    name: "Hoeffding, repaired for dependence",
    knows: "the range, and the chance r of a repeat",
    knowledge: Knowledge::Range,
    statement: Statement::Tail(r"\exp\left(-\frac{1-r}{1+r} \cdot 2nt^2⟨/R^2⟩\right)"),
    assumptions: "f is a mean of bounded observations, each of which repeats the one before with probability r < 1.",
    source: "León and Perron (2004) for finitely many values; Fan, Jiang and Sun (2021) for any law",
    about: About::Means,
    dependence: Dependence::Sticky,
    decay: Some(Decay::Exponential),
    is_usual: |setup| case::is_bounded(setup) && setup.process.repeat() < 1.0,
    ..Bound::new(&one_side)
};

fn one_side(facts: &Facts, _sign: f64, delta: f64) -> Result<Curve, Stop> {
    let ((n, range, _), r) = (facts.bounded_kernel()?, facts.setup.process.repeat());
    if r == 1.0 {
        return Err(Stop::Unmet("needs repeat below 1; at 1 the whole sample is one observation".into()));
    }
    let effective = n * (1.0 - r) / (1.0 + r);
    let formula = r"⟨#⟩ \sqrt{\frac{1 + #}{1 - #} \cdot \frac{@}{2 \cdot #}}";
    Ok(Curve::gaussian(range * range / (4.0 * effective), delta, formula, &[range, r, r, n]).for_range(range))
}

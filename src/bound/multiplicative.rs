use super::{About, Bound, Curve, Decay, Facts, Knowledge, Statement, Stop};

pub const ENTRY: Bound = Bound {
    id: "multiplicative",
    name: "Multiplicative Chernoff",
    knows: "the range, and the mean's height above its lower end",
    knowledge: Knowledge::Range,
    statement: Statement::Tail(
        r"\exp\left(-\frac{np\varepsilon^2}{2 + \varepsilon}\right) \text{ above}, \; \exp\left(-\frac{np\varepsilon^2}{2}\right) \text{ below}, \quad \varepsilon = \frac{t}{⟨R⟩p}",
    ),
    assumptions: "f is a mean of independent observations of range R, whose own mean lies a share p of the way up it. ε is the relative error.",
    source: "Angluin and Valiant (1979), from the kl bound",
    about: About::Means,
    decay: Some(Decay::Exponential),
    ..Bound::new(&one_side)
};

fn one_side(facts: &Facts, sign: f64, delta: f64) -> Result<Curve, Stop> {
    let ((n, range, _), height) = (facts.bounded_kernel()?, facts.room(-1.0));
    let variance = range * height / n;
    Ok(if sign > 0.0 {
        Curve::bernstein(variance, range / n, delta)
    } else {
        let formula = r"\sqrt{\frac{2⟨ \cdot #⟩ \cdot # \cdot @}{#}}";
        Curve::gaussian(variance, delta, formula, &[range, height, n]).for_range(range)
    })
}

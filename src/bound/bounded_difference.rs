use super::{Bound, Curve, Scope};

pub const ENTRY: Bound = Bound {
    id: "bounded-difference",
    name: "Bounded difference",
    knows: "the largest effect of one observation, M",
    tex: r"P \le \exp\left(-\frac{2t^2}{nM^2}\right)",
    assumptions: "Independent observations. Changing one of them moves f by at most M.",
    source: "McDiarmid (1989)",
    colours: [0xc44f00, 0xff8f4d],
    dash: &[],
    is_approximation: false,
    scope: Scope::Differences { extends: Some(("hoeffding", "Hoeffding–McDiarmid (bounded difference)")) },
    one_side: |facts, _, delta| {
        let (m, n) = (facts.sensitivity()?.m, facts.n());
        Ok(Curve::gaussian(n * m * m / 4.0, delta, r"# \sqrt{\frac{# \cdot #}{2}}", &[m, n, -delta.ln()]))
    },
};

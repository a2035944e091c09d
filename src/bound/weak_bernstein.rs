use super::{Bound, Curve, Scope};

pub const ENTRY: Bound = Bound {
    id: "weak-bernstein",
    name: "Weak-interaction Bernstein",
    knows: "M, J and the conditional variances",
    tex: r"P \le \exp\left(-\frac{t^2}{2E\Sigma^2 + (2M/3 + J)\,t}\right)",
    assumptions: "Independent observations. First differences of f are at most M, and second differences at most J/n.",
    source: "Maurer (2017)",
    colours: [0x007f5c, 0x35cfa0],
    dash: &[5.0, 1.5, 1.0, 1.5],
    is_approximation: false,
    scope: Scope::Differences { extends: Some(("bernstein", "Bernstein–Maurer")) },
    one_side: |facts, _, delta| {
        let (sensitivity, efron_stein) = (facts.sensitivity()?, facts.efron_stein()?);
        Ok(Curve::bernstein(efron_stein.generous(), 2.0 * sensitivity.m / 3.0 + sensitivity.j, delta)
            .using(efron_stein))
    },
};

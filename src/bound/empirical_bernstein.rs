use super::{Bound, Curve, Scope, weak::EmpiricalRadius};

pub const ENTRY: Bound = Bound {
    id: "empirical-bernstein",
    name: "Empirical Bernstein",
    knows: "M, J and the sample's own variance estimate",
    tex: r"t = \sqrt{2 v_f L} + (8M/3 + 5J)\,L, \quad L = \ln(2/\delta)",
    assumptions: "n + 1 independent observations, and finite M and J. The radius is random: its median is shown, which is not itself a bound.",
    source: "Maurer and Pontil (2018)",
    colours: [0x00798a, 0x4fd3e3],
    dash: &[2.0, 1.0],
    is_approximation: false,
    scope: Scope::Differences { extends: None },
    one_side: |facts, _, delta| {
        let (sensitivity, estimate) = (facts.sensitivity()?, facts.variance_estimate()?);
        let rule = EmpiricalRadius::new(sensitivity, delta);
        let (radius, EmpiricalRadius { l, c }) = (rule.of(estimate.value), rule);
        Ok(Curve::radius_only(radius, r"\sqrt{2 \cdot # \cdot #} + # \cdot #", &[estimate.value, l, c, l])
            .using(estimate))
    },
};

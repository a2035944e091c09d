use super::{Bound, Curve, Scope};

pub const ENTRY: Bound = Bound {
    id: "chebyshev",
    name: "Chebyshev",
    knows: "only the variance of f",
    tex: r"P \le \frac{\sigma^2}{t^2}",
    assumptions: "f has a finite variance σ². The observations may depend on each other.",
    source: "Bienaymé (1853), Chebyshev (1867)",
    colours: [0x86563a, 0xd2a586],
    dash: &[12.0, 2.5],
    is_approximation: false,
    scope: Scope::AnyData,
    one_side: |facts, _, delta| {
        let estimate = facts.actual_variance()?;
        let variance = estimate.generous();
        Ok(Curve::new(
            (variance / delta).sqrt(),
            r"\frac{#}{\sqrt{#}}",
            &[variance.sqrt(), delta],
            move |t| variance / (t * t),
        )
        .using(estimate))
    },
};

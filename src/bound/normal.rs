use super::{Bound, Curve, Scope};
use crate::numeric::Level;
use crate::numeric::special::{normal_cdf, normal_quantile};

pub const ENTRY: Bound = Bound {
    id: "normal",
    name: "Normal approximation",
    knows: "the variance; it is not a bound",
    tex: r"P \approx \Phi(-t/\sigma)",
    assumptions: "An approximation, not a bound: at any finite n the truth may lie above it.",
    source: "The central limit theorem",
    colours: [0x667085, 0xa4adbd],
    dash: &[1.0, 2.5],
    is_approximation: true,
    scope: Scope::Variances,
    one_side: |facts, _, delta| {
        let variance = facts.variance()?;
        let (sigma, z) = (variance.value.sqrt(), normal_quantile(Level::above(delta)));
        let tail = move |t: f64| if sigma > 0.0 { normal_cdf(t / sigma).above } else { 0.0 };
        Ok(Curve::new(sigma * z, r"# \cdot #", &[sigma, z], tail).using(variance))
    },
};

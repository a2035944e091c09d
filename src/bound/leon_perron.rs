use super::{Bound, Curve, Scope, Stop};

pub const ENTRY: Bound = Bound {
    id: "leon-perron",
    name: "Hoeffding, repaired for dependence",
    knows: "the range, and the chance r of a repeat",
    tex: r"P \le \exp\left(-\frac{1-r}{1+r} \cdot \frac{2nt^2}{R^2}\right)",
    assumptions: "f is a mean of bounded observations, each of which repeats the one before with probability r < 1.",
    source: "León and Perron (2004) for finitely many values; Fan, Jiang and Sun (2021) for any law",
    colours: [0xb3264a, 0xff8fab],
    dash: &[6.0, 1.0, 6.0, 3.0],
    is_approximation: false,
    scope: Scope::DependentMeans,
    one_side: |facts, _, delta| {
        let ((n, range, _), r) = (facts.bounded_kernel()?, facts.setup.repeat);
        if r == 1.0 {
            return Err(Stop::Unmet("needs repeat below 1; at 1 the whole sample is one observation".into()));
        }
        let effective = n * (1.0 - r) / (1.0 + r);
        Ok(Curve::gaussian(
            range * range / (4.0 * effective),
            delta,
            r"# \sqrt{\frac{#}{2 \cdot #}}",
            &[range, -delta.ln(), effective],
        ))
    },
};

use super::{Bound, Curve, Scope};

pub const ENTRY: Bound = Bound {
    id: "hoeffding",
    name: "Hoeffding",
    knows: "the range of one term",
    tex: r"P \le \exp\left(-\frac{2kt^2}{R_h^2}\right), \quad k = \lfloor n/m \rfloor",
    assumptions: "Independent observations. f is a mean (m = 1), or a U-statistic of order m, whose terms span a range Rₕ.",
    source: "Hoeffding (1963)",
    colours: [0x946f00, 0xe8c044],
    dash: &[4.0, 2.0],
    is_approximation: false,
    scope: Scope::Kernels,
    one_side: |facts, _, delta| {
        let (blocks, range, _) = facts.bounded_kernel()?;
        Ok(Curve::gaussian(
            range * range / (4.0 * blocks),
            delta,
            r"# \sqrt{\frac{#}{2 \cdot #}}",
            &[range, -delta.ln(), blocks],
        ))
    },
};

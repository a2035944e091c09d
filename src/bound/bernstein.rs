use super::{Bound, Curve, Scope};

pub const ENTRY: Bound = Bound {
    id: "bernstein",
    name: "Bernstein",
    knows: "the range and variance of one term",
    tex: r"P \le \exp\left(-\frac{kt^2}{2s_h^2 + 2R_h t/3}\right), \quad k = \lfloor n/m \rfloor",
    assumptions: "Independent observations. f is a mean (m = 1), or a U-statistic of order m, whose terms have range Rₕ and variance sₕ².",
    source: "Bernstein's inequality; for U-statistics, Hoeffding (1963)",
    colours: [0x0072b2, 0x5cb8f0],
    dash: &[1.0, 1.2],
    is_approximation: false,
    scope: Scope::Kernels,
    one_side: |facts, _, delta| {
        let (blocks, range, variance) = facts.bounded_kernel()?;
        Ok(Curve::bernstein(variance / blocks, 2.0 * range / (3.0 * blocks), delta))
    },
};

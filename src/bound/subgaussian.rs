use super::{Bound, Curve, Scope};

pub const ENTRY: Bound = Bound {
    id: "subgaussian",
    name: "Subgaussian",
    knows: "the best parabola over the log-MGF",
    tex: r"P \le \exp\left(-\frac{nt^2}{2\tau_*^2}\right), \quad \tau_*^2 = \sup_\lambda \frac{2\psi(\lambda)}{\lambda^2}",
    assumptions: "f is a mean of independent subgaussian observations.",
    source: "Chernoff's method, with the optimal variance proxy",
    colours: [0xb0407f, 0xf090c4],
    dash: &[8.0, 2.0],
    is_approximation: false,
    scope: Scope::Means,
    one_side: |facts, _, delta| {
        let proxy = facts
            .setup
            .law
            .optimal_proxy()
            .ok_or_else(|| facts.unmet("needs subgaussian observations", "has heavier tails"))?;
        Ok(Curve::gaussian(
            proxy / facts.n(),
            delta,
            r"# \sqrt{\frac{2 \cdot #}{#}}",
            &[proxy.sqrt(), -delta.ln(), facts.n()],
        ))
    },
};

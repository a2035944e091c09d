use super::case::{self, Tails};
use super::{About, Bound, Curve, Decay, Facts, Knowledge, Statement, Stop, kernel};

pub const ENTRY: Bound = Bound {
    id: "subgaussian",
    name: "Subgaussian",
    knows: "the best parabola over the log-MGF",
    knowledge: Knowledge::Mgf,
    statement: Statement::Tail(
        r"\exp\left(-\frac{kt^2}{2\tau_*^2}\right), \quad \tau_*^2 = \sup_\lambda \frac{2\psi_h(\lambda)}{\lambda^2}, \quad k = \lfloor n/m \rfloor",
    ),
    for_means: Some(Statement::Tail(
        r"\exp\left(-\frac{nt^2}{2\tau_*^2}\right), \quad \tau_*^2 = \sup_\lambda \frac{2\psi(\lambda)}{\lambda^2}",
    )),
    assumptions: "Independent observations. f is a mean, or a multiple of a U-statistic of order m, whose terms are subgaussian.",
    source: "Chernoff's method, with the optimal variance proxy",
    about: About::Kernels,
    decay: Some(Decay::Exponential),
    is_usual: |setup| setup.is_mean() && case::tails(setup) == Some(Tails::Subgaussian),
    ..Bound::new(&one_side)
};

fn one_side(facts: &Facts, _sign: f64, delta: f64) -> Result<Curve, Stop> {
    let (setup, term) = (&facts.setup, facts.term()?);
    let proxy = match term.is_observation() {
        true => setup.law.optimal_proxy(),
        false if kernel::is_subgaussian(setup, term) => facts.kernel_law()?.proxy,
        false => return Err(facts.unmet("needs a subgaussian kernel", "gives this one heavier tails")),
    };
    let proxy = proxy.ok_or_else(|| facts.unmet("needs subgaussian observations", "has heavier tails"))?;
    let (proxy, blocks) = (proxy * term.factor.powi(2), term.blocks(setup.n));
    let numbers = [proxy.sqrt(), blocks];
    let curve = Curve::gaussian(proxy / blocks, delta, r"# \sqrt{\frac{2@}{#}}", &numbers);
    Ok(if term.is_observation() { curve } else { curve.lagging() })
}

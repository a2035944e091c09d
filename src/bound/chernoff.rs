use super::case::{self, Tails};
use super::rate::Rate;
use super::{About, Bound, Curve, Decay, Facts, Knowledge, Statement, Stop, kernel};

pub const ENTRY: Bound = Bound {
    id: "chernoff",
    name: "Chernoff",
    knows: "the whole moment generating function",
    knowledge: Knowledge::Mgf,
    statement: Statement::Tail(
        r"\exp\left(-k \sup_{\lambda \ge 0} \, (\lambda t - \psi_h(\pm\lambda))\right), \quad k = \lfloor n/m \rfloor",
    ),
    for_means: Some(Statement::Tail(
        r"\exp\left(-n \sup_{\lambda \ge 0} \, (\lambda t - \psi(\pm\lambda))\right)",
    )),
    assumptions: "Independent observations. f is a mean (k = n), or a multiple of a U-statistic of order m, whose terms have a finite MGF somewhere on this side of 0.",
    source: "Cramér (1938), Chernoff (1952); for U-statistics, Hoeffding (1963)",
    about: About::Kernels,
    decay: Some(Decay::Exponential),
    is_usual: |setup| match case::tails(setup) {
        // A V-statistic has no classical Bernstein bound.
        Some(Tails::Bounded) => !setup.is_averaged(),
        Some(Tails::Subgaussian) => !(setup.is_mean() && setup.law.is_normal()),
        tails => tails == Some(Tails::Light),
    },
    ..Bound::new(&one_side)
};

pub(super) fn one_side(facts: &Facts, sign: f64, delta: f64) -> Result<Curve, Stop> {
    let (setup, term) = (&facts.setup, facts.term()?);
    let (limit, blocks) = (kernel::mgf_limit(setup, term, sign), term.blocks(setup.n));
    if limit == 0.0 {
        return Err(facts.no_mgf(sign));
    }
    if term.is_observation() {
        let law = setup.law.clone();
        let deviation = law.variance().filter(|&variance| variance > 0.0).map_or(law.spread(), f64::sqrt);
        let rate =
            Rate { tilted: move |lambda| law.tilted(lambda), sign, limit, deviation, room: facts.room(sign) };
        return Ok(rate.curve(blocks, 1.0, delta));
    }
    let kernel = facts.kernel_law()?;
    let (limit, deviation, room) = (limit.min(kernel.steepest), kernel.deviation, kernel.room(sign));
    let rate = Rate { tilted: move |lambda| Some(kernel.tilted(lambda)), sign, limit, deviation, room };
    Ok(rate.curve(blocks, term.factor, delta).lagging())
}

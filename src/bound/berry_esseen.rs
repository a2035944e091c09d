use super::{About, Bound, Curve, Facts, Knowledge, Statement, Stop};
use crate::numeric::Level;
use crate::numeric::special::{normal_cdf, normal_quantile};

pub const ENTRY: Bound = Bound {
    id: "berry-esseen",
    name: "Berry–Esseen",
    knows: "the variance and the third moment",
    knowledge: Knowledge::Variance,
    statement: Statement::Tail(r"\left(\Phi(-t/\sigma) + 0.4748 \, \frac{E|X - \mu|^3}{s^3 \sqrt{n}}\right)"),
    assumptions: "f is a mean of independent observations with a third moment. The bound never falls below its second term, so for a smaller δ it says nothing: the central limit theorem does not give tails.",
    source: "Berry (1941), Esseen (1942); the constant is Shevtsova's (2011)",
    about: About::Means,
    ..Bound::new(&one_side)
};

const CONSTANT: f64 = 0.4748;

fn one_side(facts: &Facts, _sign: f64, delta: f64) -> Result<Curve, Stop> {
    let third = facts.setup.law.absolute_third_moment();
    let third =
        third.ok_or_else(|| facts.unmet("needs a finite third moment", "has tails too heavy for one"))?;
    let (n, sigma) = (facts.n(), facts.variance()?.value.sqrt());
    if sigma == 0.0 {
        return Err(facts.unmet("needs observations that vary", "has one value"));
    }
    let floor = CONSTANT * third / (sigma.powi(3) * n * n);
    let tail = move |t: f64| normal_cdf(t / sigma).above + floor;
    if delta <= floor {
        return Ok(Curve::saying_nothing(r"\text{the second term alone is } #", &[floor], tail));
    }
    let radius = sigma * normal_quantile(Level::above(delta - floor)).max(0.0);
    Ok(Curve::new(radius, r"# \cdot \Phi^{-1}(1 - # + #)", &[sigma, delta, floor], tail))
}

//! The inequalities. Each file gives one side of one; this file turns that into two sides, K columns,
//! and the reason why a bound does not apply.

mod band;
mod case;
mod curve;
mod declared;
mod facts;
mod inverse;
pub mod kernel;
mod rate;
mod terms;
mod tex;
pub mod weak;

pub use band::Band;
pub use case::has_differences;
pub use curve::{Curve, Tail};
pub use declared::{About, Decay, Dependence, Inequality, Knowledge, Standing, Statement};
pub use facts::{Constants, Estimate, Facts, Ingredient, Stop};
pub use terms::{Claim, Terms};
pub use tex::fill as worked;

use crate::setup::{Setup, Side};

register!(Bound: hoeffding, bernstein, bounded_difference, weak_bernstein, weak_bernstein_variance,
    empirical_bernstein, subgaussian, chernoff, bennett, chebyshev, normal, leon_perron, markov, cantelli, kl,
    multiplicative, subexponential, berry_esseen, dkw, truncation, gaussian, claim);

/// No picture opens on more curves.
pub const MOST_USUAL: usize = 5;

pub type Bound = Inequality<'static>;

pub enum Outcome {
    Holds(Curve),
    /// The curve that independent data would have, and why it is no bound here.
    Broken(Curve, String),
    /// It waits for an estimate.
    Pending,
    Unmet(String),
}

impl Outcome {
    /// The curve, whether or not its assumptions hold.
    pub fn curve(&self) -> Option<&Curve> {
        match self {
            Self::Holds(curve) | Self::Broken(curve, _) => Some(curve),
            Self::Pending | Self::Unmet(_) => None,
        }
    }
}

impl Bound {
    pub fn with_id(id: &str) -> Option<&'static Self> {
        ALL.iter().copied().find(|bound| bound.id == id)
    }

    /// Its place in [`ALL`], by which a job names it.
    pub fn index(&self) -> usize {
        ALL.iter().position(|bound| bound.id == self.id).expect("every bound is listed")
    }
}

impl<'a> Inequality<'a> {
    /// Why the radius shown is no promise, even where the assumptions hold.
    pub fn caveat(&self) -> Option<&'static str> {
        match self.standing {
            Standing::Guarantee => None,
            Standing::Approximation => Some("an approximation, not a bound"),
            Standing::FromSample(_) => Some("the median over samples"),
            Standing::Claimed => Some("your own, and not proved"),
        }
    }

    pub fn is_guarantee(&self) -> bool {
        matches!(self.standing, Standing::Guarantee)
    }

    pub fn is_approximation(&self) -> bool {
        matches!(self.standing, Standing::Approximation)
    }

    pub fn is_claimed(&self) -> bool {
        matches!(self.standing, Standing::Claimed)
    }

    pub fn is_from_sample(&self) -> bool {
        matches!(self.standing, Standing::FromSample(_))
    }

    /// The id of the classical bound that this one stands in for here.
    fn stands_in(&self, setup: &Setup) -> Option<&'a str> {
        self.extends.filter(|_| !setup.is_averaged())
    }

    pub fn name_for(&self, _setup: &Setup) -> &'a str {
        self.name
    }

    /// The sides that are bounded one by one.
    fn signs(&self, side: Side) -> &'static [f64] {
        if self.is_two_sided { &[1.0] } else { side.signs() }
    }

    fn statement_for(&self, setup: &Setup) -> Statement<'a> {
        self.for_means.filter(|_| setup.is_mean()).unwrap_or(self.statement)
    }

    /// The statement in TeX, in its simplest form for this statistic, with δ shared among the sides and the K columns.
    pub fn formula(&self, setup: &Setup, side: Side) -> String {
        let sides = if self.signs(side).len() > 1 { "2" } else { "" };
        let events = format!("{sides}{}", if setup.target.is_centred() { "" } else { "K" });
        let general = match self.statement_for(setup) {
            Statement::Tail(tex) => {
                let relation = if self.is_approximation() { r"\approx" } else { r"\le" };
                format!("P {relation} {}{tex}", if events.is_empty() { events } else { events + r" \, " })
            }
            Statement::Radius { tex, shares } => {
                let factors = [(shares > 1 || events.is_empty()).then(|| shares.to_string()), Some(events)];
                let factors: Vec<String> =
                    factors.into_iter().flatten().filter(|text| !text.is_empty()).collect();
                format!(r"t = {tex}, \quad L = \ln({}/\delta)", factors.join(r" \cdot "))
            }
        };
        tex::simplest(&general, setup)
    }

    /// Why the theorem is not about this statistic, if it is not.
    fn out_of_scope(&self, setup: &Setup) -> Option<&'static str> {
        match self.about {
            About::Means if !setup.is_mean() => Some("is only for the statistic mean"),
            About::Averages if !setup.is_averaged() => Some("is only for means and U-statistics"),
            About::Kernels if setup.structure.term.is_none() => Some(facts::NO_KERNEL),
            About::Ranks if setup.structure.weights.is_none() => Some(facts::NO_WEIGHTS),
            About::Centred if !setup.target.is_centred() => {
                Some("bounds f − Ef, and the worst of K is not centred")
            }
            _ if self.is_idle(setup) => {
                Some("is for dependent data; with repeat = 0 it is Hoeffding's bound")
            }
            _ => None,
        }
    }

    fn is_idle(&self, setup: &Setup) -> bool {
        self.dependence == Dependence::Sticky && setup.process.is_independent()
    }

    pub fn outcome(&self, facts: &Facts, side: Side, delta: f64) -> Outcome {
        let setup = &facts.setup;
        if let Some(reason) = self.out_of_scope(setup) {
            let hint =
                standing_in(self.id, setup).map(|other| format!("; {} extends it to this one", other.id));
            return Outcome::Unmet(reason.to_owned() + &hint.unwrap_or_default());
        }
        let signs = self.signs(side);
        let events = signs.len() as f64 * setup.target.columns();
        let shares = match self.statement_for(setup) {
            Statement::Radius { shares, .. } => events * f64::from(shares),
            Statement::Tail(_) => events,
        };
        let proved = || {
            facts.has_mean()?;
            let sides = signs.iter().map(|&sign| (self.one_side)(facts, sign, delta / events));
            let curve = Curve::union(sides.collect::<Result<_, _>>()?, events)
                .reworded(|worked| tex::with_logarithm(worked, shares, delta));
            let counts_ties = facts.terms.inclusive && setup.is_stepped() && !self.is_approximation();
            Ok(if counts_ties { curve.inclusive(setup.rounding()) } else { curve })
        };
        match if self.is_claimed() { (self.one_side)(facts, 1.0, delta) } else { proved() } {
            Err(Stop::Pending) => Outcome::Pending,
            Err(Stop::Unmet(reason)) => Outcome::Unmet(reason),
            Ok(curve) if setup.process.is_independent() || self.dependence != Dependence::Independent => {
                Outcome::Holds(curve)
            }
            Ok(curve) => {
                Outcome::Broken(curve, "assumption broken: the observations are not independent".into())
            }
        }
    }
}

/// The bound that stands in for the one with this id, if any does.
fn standing_in(id: &str, setup: &Setup) -> Option<&'static Bound> {
    ALL.iter().copied().find(|other| other.stands_in(setup) == Some(id))
}

/// The bounds to draw: those asked for, or the usual ones. Where a statistic has no classical Hoeffding
/// or Bernstein bound, their extensions answer to those names.
pub fn shown(setup: &Setup, asked: Option<&[&'static Bound]>) -> Vec<&'static Bound> {
    let picked = |bound: &&Bound| match asked {
        Some(asked) => asked.iter().any(|own| standing_in(own.id, setup).unwrap_or(own).id == bound.id),
        None => (bound.is_usual)(setup) && bound.out_of_scope(setup).is_none(),
    };
    listed(setup).into_iter().filter(picked).collect()
}

/// Every theorem that deserves a row, be it greyed: all but those that another stands in for.
pub fn listed(setup: &Setup) -> Vec<&'static Bound> {
    ALL.iter()
        .copied()
        .filter(|bound| {
            standing_in(bound.id, setup).is_none() && !bound.is_idle(setup) && !bound.is_claimed()
        })
        .collect()
}

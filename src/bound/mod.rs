//! The inequalities. Each file gives one side of one; this file turns that into two sides, K columns,
//! and the reason why a bound does not apply.

mod curve;
mod facts;
pub mod weak;

pub use curve::Curve;
pub use facts::{Estimate, Facts, Ingredient};

use crate::setup::{Setup, Side};
use facts::Stop;

register!(Bound: hoeffding, bernstein, bounded_difference, weak_bernstein, weak_bernstein_variance,
    empirical_bernstein, subgaussian, chernoff, bennett, chebyshev, normal, leon_perron);

pub struct Bound {
    pub id: &'static str,
    pub name: &'static str,
    /// What it knows about f.
    pub knows: &'static str,
    /// For one side: `P \le …`, `P \approx …`, or a radius in `\ln(1/\delta)` or `\ln(2/\delta)`.
    tex: &'static str,
    pub assumptions: &'static str,
    pub source: &'static str,
    /// 0xRRGGBB on light and on dark, fit for text. The hues follow Okabe and Ito.
    pub colours: [u32; 2],
    /// Lengths of dashes and gaps, in line widths. No two bounds share one, so colour is never the only cue.
    pub dash: &'static [f64],
    pub is_approximation: bool,
    scope: Scope,
    /// The bound on the side `sign` (±1) at the failure probability δ.
    one_side: fn(&Facts, f64, f64) -> Result<Curve, Stop>,
}

/// The statistics and data that a theorem is about.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Means,
    /// Means and U-statistics.
    Kernels,
    /// Any f with a bounded M; on the other families, `extends` names the classical bound that it stands for.
    Differences {
        extends: Option<(&'static str, &'static str)>,
    },
    /// Any f with a variance, taken to be near normal.
    Variances,
    /// Any f with a variance, whatever the dependence. It bounds both sides at once.
    AnyData,
    DependentMeans,
}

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

    /// Why the radius shown is no promise, even where the assumptions hold.
    pub fn caveat(&self) -> Option<&'static str> {
        let is_random = self.id == empirical_bernstein::ENTRY.id;
        self.is_approximation
            .then_some("an approximation, not a bound")
            .or(is_random.then_some("the median over samples"))
    }

    pub fn is_guarantee(&self) -> bool {
        self.caveat().is_none()
    }

    /// The id of the classical bound that this one extends to a statistic that has no other, and its name then.
    fn stands_in(&self, setup: &Setup) -> Option<(&'static str, &'static str)> {
        match self.scope {
            Scope::Differences { extends } if !setup.is_mean() && !setup.is_u_statistic() => extends,
            _ => None,
        }
    }

    pub fn name_for(&self, setup: &Setup) -> &'static str {
        self.stands_in(setup).map_or(self.name, |(_, name)| name)
    }

    /// The sides that are bounded one by one.
    fn signs(&self, side: Side) -> &'static [f64] {
        if self.scope == Scope::AnyData { &[1.0] } else { side.signs() }
    }

    /// `tex`, with δ shared among the sides and the K columns.
    pub fn formula(&self, setup: &Setup, side: Side) -> String {
        let sides = if self.signs(side).len() > 1 { "2" } else { "" };
        let events = format!("{sides}{}", if setup.is_centred() { "" } else { "K" });
        if events.is_empty() {
            return self.tex.into();
        }
        let times = |relation: &str| format!(r"P {relation} {events} \, ");
        self.tex
            .replace(r"P \le ", &times(r"\le"))
            .replace(r"P \approx ", &times(r"\approx"))
            .replace(r"\ln(2/\delta)", &format!(r"\ln(2 \cdot {events}/\delta)"))
            .replace(r"\ln(1/\delta)", &format!(r"\ln({events}/\delta)"))
    }

    /// Why the theorem is not about this statistic, if it is not.
    fn out_of_scope(&self, setup: &Setup) -> Option<&'static str> {
        match self.scope {
            Scope::Means | Scope::DependentMeans if !setup.is_mean() => {
                Some("is only for the statistic mean")
            }
            Scope::DependentMeans if setup.repeat == 0.0 => {
                Some("is for dependent data; with repeat = 0 it is Hoeffding's bound")
            }
            Scope::Kernels if !setup.is_mean() && !setup.is_u_statistic() => {
                Some("is only for means and U-statistics")
            }
            Scope::Differences { .. } if !setup.is_centred() => {
                Some("bounds f − Ef, and the worst of K is not centred")
            }
            _ => None,
        }
    }

    pub fn outcome(&self, facts: &Facts, side: Side, delta: f64) -> Outcome {
        if let Some(reason) = self.out_of_scope(&facts.setup) {
            let extends = |other: &&&Self| other.stands_in(&facts.setup).is_some_and(|(id, _)| id == self.id);
            let hint = ALL.iter().find(extends).map(|other| format!("; {} extends it to this one", other.id));
            return Outcome::Unmet(reason.to_owned() + &hint.unwrap_or_default());
        }
        let signs = self.signs(side);
        let events = signs.len() as f64 * facts.setup.columns();
        let sides = facts
            .has_mean()
            .and_then(|()| signs.iter().map(|&sign| (self.one_side)(facts, sign, delta / events)).collect());
        match sides.map(|sides| Curve::union(sides, events)) {
            Err(Stop::Pending) => Outcome::Pending,
            Err(Stop::Unmet(reason)) => Outcome::Unmet(reason),
            Ok(curve)
                if facts.setup.repeat == 0.0
                    || matches!(self.scope, Scope::AnyData | Scope::DependentMeans) =>
            {
                Outcome::Holds(curve)
            }
            Ok(curve) => {
                Outcome::Broken(curve, "assumption broken: the observations are not independent".into())
            }
        }
    }
}

/// The bounds to draw: those asked for, or the usual ones. Where a statistic has no classical Hoeffding
/// or Bernstein bound, their extensions answer to those names.
pub fn shown(setup: &Setup, asked: Option<&[&'static Bound]>) -> Vec<&'static Bound> {
    let usual = ["hoeffding", "bernstein", "bounded-difference", "weak-bernstein", "leon-perron"];
    let wanted =
        |id: &str| asked.map_or(usual.contains(&id), |asked| asked.iter().any(|bound| bound.id == id));
    let picked =
        |bound: &&Bound| wanted(bound.id) || bound.stands_in(setup).is_some_and(|(id, _)| wanted(id));
    listed(setup)
        .into_iter()
        .filter(picked)
        .filter(|bound| asked.is_some() || bound.out_of_scope(setup).is_none())
        .collect()
}

/// Every bound that deserves a row, be it greyed: all but those that another stands in for.
pub fn listed(setup: &Setup) -> Vec<&'static Bound> {
    let replaced =
        |id: &str| ALL.iter().any(|other| other.stands_in(setup).is_some_and(|(twin, _)| twin == id));
    ALL.iter()
        .copied()
        .filter(|bound| !replaced(bound.id) && (bound.scope != Scope::DependentMeans || setup.repeat > 0.0))
        .collect()
}

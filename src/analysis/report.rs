//! An analysis as plain data: the `Result` of the public interface, without its scenario.

use super::{Analysis, Empirical, Estimate, Verdict, Witness};
use crate::bound::{self, Bound, Outcome};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub done: bool,
    /// Plain replications so far.
    pub reps: f64,
    pub mean: Option<Estimate>,
    pub variance: Option<Estimate>,
    pub efron_stein: Option<Estimate>,
    #[serde(rename = "M")]
    pub m: Option<f64>,
    #[serde(rename = "J")]
    pub j: Option<f64>,
    pub tail: Vec<TailPoint>,
    pub radius: Radii,
    pub bounds: BTreeMap<&'static str, BoundReport>,
    /// How f is centred, what is estimated, and why a curve stops.
    pub notes: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct TailPoint {
    pub t: f64,
    pub exact: Option<f64>,
    pub empirical: Option<Empirical>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Radii {
    pub exact: Option<f64>,
    pub empirical: Option<f64>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum BoundReport {
    Applies {
        #[cfg_attr(feature = "web", tsify(type = "true"))]
        applies: bool,
        radius: f64,
        tail: Option<Vec<f64>>,
        /// Why the radius is no promise, if it is none.
        #[serde(skip_serializing_if = "Option::is_none")]
        caveat: Option<&'static str>,
        /// Where the truth refutes the reader's own bound, if it does.
        #[serde(skip_serializing_if = "Option::is_none")]
        refuted: Option<Witness>,
    },
    Fails {
        #[cfg_attr(feature = "web", tsify(type = "false"))]
        applies: bool,
        reason: String,
    },
}

impl Analysis {
    pub fn report(&self) -> Report {
        let own = || {
            Some(self.truth.grid.clone())
                .filter(|grid| !grid.is_empty())
                .or_else(|| Some(self.simulated.as_ref()?.grid(101)))
        };
        let grid = self.asked.clone().or_else(own).unwrap_or(vec![0.0]);
        let point = |(index, &t): (usize, &f64)| TailPoint {
            t,
            exact: self.truth.tails.get(index).copied(),
            empirical: self.simulated.as_ref().and_then(|simulated| simulated.at(t)),
        };
        let reported = |bound: &Bound| match self.bound(bound) {
            Outcome::Holds(curve) => BoundReport::Applies {
                applies: true,
                radius: curve.radius,
                tail: grid.iter().map(|&t| curve.tail(t)).collect(),
                caveat: bound.caveat(),
                refuted: self.verdict.as_ref().filter(|_| bound.is_claimed()).and_then(Verdict::witness),
            },
            Outcome::Broken(_, reason) | Outcome::Unmet(reason) => {
                BoundReport::Fails { applies: false, reason }
            }
            Outcome::Pending => BoundReport::Fails {
                applies: false,
                reason: "waits for an estimate of its ingredients".into(),
            },
        };
        let bounds =
            bound::ALL.iter().filter(|bound| !bound.is_claimed() || self.question.terms.claim.is_some());
        Report {
            done: self.done,
            reps: self.reps as f64,
            mean: self.mean,
            variance: self.variance,
            efron_stein: self.efron_stein,
            m: self.m,
            j: self.j,
            tail: grid.iter().enumerate().map(point).collect(),
            radius: Radii {
                exact: self.exact_radius,
                empirical: self.simulated_radius.map(|radius| radius.value),
            },
            bounds: bounds.map(|bound| (bound.id, reported(bound))).collect(),
            notes: self.notes.clone(),
        }
    }
}

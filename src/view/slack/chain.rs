//! The deviation after each step of a proof, with today's numbers.

use super::proofs::{self, Step};
use crate::analysis::differences::Largest;
use crate::analysis::{Analysis, Constants, Question};
use crate::bound::{Bound, Facts, Outcome};
use crate::stat::{Derivation, NoSensitivity, Sensitivity};
use crate::work::Work;

pub struct Stage {
    pub step: Step,
    /// It has a curve, or is pending.
    pub outcome: Outcome,
}

impl Stage {
    pub fn radius(&self) -> Option<f64> {
        self.outcome.curve().map(|curve| curve.radius)
    }

    pub fn is_bound(&self) -> bool {
        self.step.gives.is_guarantee() && !self.step.as_found && !matches!(self.outcome, Outcome::Broken(..))
    }
}

fn with(facts: &Facts, sensitivity: Result<Sensitivity, NoSensitivity>) -> Facts {
    let constants = facts.constants.map(|constants| Constants { sensitivity, ..constants });
    Facts { constants, ..facts.clone() }
}

/// The last stage is the bound itself; there is none if that does not apply. An earlier step that
/// gives no deviation here is left out, and its loss goes to the next.
pub fn follow(bound: &'static Bound, analysis: &Analysis, work: &mut Work) -> Vec<Stage> {
    let Question { setup, side, delta, .. } = &analysis.question;
    let outcome = analysis.bound(bound);
    match outcome {
        Outcome::Unmet(_) => return Vec::new(),
        Outcome::Pending if analysis.done => return Vec::new(),
        Outcome::Broken(..) => return vec![Stage { step: proofs::ignoring_dependence(bound), outcome }],
        Outcome::Pending | Outcome::Holds(_) => {}
    }
    let without = with(&analysis.facts, Err(NoSensitivity::Unknown));
    let by_chain_rule = setup.constants == Derivation::ChainRule
        && matches!(bound.outcome(&without, *side, *delta), Outcome::Unmet(_));
    let direct = by_chain_rule.then(|| setup.with_constants(Derivation::Direct).stat.sensitivity());
    let proved = direct.map_or_else(|| analysis.facts.clone(), |direct| with(&analysis.facts, direct));

    let mut steps = proofs::steps(bound, setup);
    let last =
        if by_chain_rule { proofs::by_chain_rule(bound) } else { steps.pop().expect("a proof has a step") };
    let mut stage = |step: Step| {
        let outcome = if step.as_found {
            let largest = work.demand(setup.basis(), Largest);
            let Some([first, second]) = largest.value.as_deref().filter(|_| largest.done) else {
                return Some(Stage { step, outcome: Outcome::Pending });
            };
            let found = Sensitivity { m: first.size, j: f64::from(setup.n) * second.size };
            step.gives.outcome(&with(&proved, Ok(found)), *side, *delta)
        } else {
            step.gives.outcome(&proved, *side, *delta)
        };
        let is_kept = match &outcome {
            Outcome::Holds(curve) => curve.radius > 0.0 && curve.radius.is_finite(),
            Outcome::Pending => !analysis.done,
            Outcome::Broken(..) | Outcome::Unmet(_) => false,
        };
        is_kept.then_some(Stage { step, outcome })
    };
    steps.into_iter().filter_map(&mut stage).chain([Stage { step: last, outcome }]).collect()
}

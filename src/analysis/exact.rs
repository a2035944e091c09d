//! The exact tail and radius, as far as the workers have got.

use super::{DEEPEST, Ingredients, Question, grid};
use crate::exact::NoExact;
use crate::setup::Setup;
use crate::sim::{ExactRadius, ExactSteps, ExactTail, ExactTails};
use crate::work::Work;

#[derive(Default)]
pub(super) struct Truth {
    pub tail: Option<ExactTail>,
    pub grid: Vec<f64>,
    /// The tail at the grid's first points.
    pub tails: Vec<f64>,
    /// The same points and, where f has atoms, one on each side of every jump.
    pub curve: Vec<(f64, f64)>,
    pub radius: Option<f64>,
    pub done: bool,
}

fn usual_deviation(setup: &Setup) -> f64 {
    setup.law.spread() / f64::from(setup.n).sqrt()
}

/// None unless the law of f and its centre are known.
pub(super) fn exact_tail(question: &Question, ingredients: &Ingredients) -> Option<ExactTail> {
    let setup = &question.setup;
    let centre = ingredients.centre.filter(|_| ingredients.settled && setup.exact().is_ok())?;
    let variance = ingredients.facts.variance.known().filter(|variance| variance.se == 0.0);
    Some(ExactTail {
        side: question.side,
        centre: setup.target.of_column(centre),
        scale: variance.map_or_else(|| usual_deviation(setup), |variance| variance.value.sqrt()),
        inclusive: question.terms.inclusive,
    })
}

impl Truth {
    pub fn new(
        question: &Question,
        ingredients: &Ingredients,
        at_rest: bool,
        t: Option<&[f64]>,
        work: &mut Work,
        notes: &mut Vec<String>,
    ) -> Self {
        let setup = &question.setup;
        if matches!(setup.exact(), Err(NoExact::TooLarge)) {
            notes.push("At this n the exact tail would take too long, so the truth is simulated.".into());
        }
        let (Ok(exact), Some(tail)) = (setup.exact(), exact_tail(question, ingredients)) else {
            return Self { done: ingredients.settled, ..Self::default() };
        };
        if exact.set_up_cost > 1e7 && !at_rest {
            return Self { tail: Some(tail), ..Self::default() };
        }
        let (usual, scale) = (usual_deviation(setup), tail.scale);
        let radius =
            work.demand(setup, ExactRadius { tail, delta: question.delta }).value.map(|radius| *radius);
        let own_grid = |work: &mut Work| {
            let end = *work.demand(setup, ExactRadius { tail, delta: DEEPEST }).value?;
            // An inclusive tail falls only after its last atom.
            let end = if tail.inclusive && exact.stepped { end * (1.0 + 1e-6) } else { end };
            Some(grid(if end > 0.0 { end } else { usual }, scale.min(10.0 * usual).max(end * 1e-15), 101))
        };
        let Some(grid) = t.map(<[f64]>::to_vec).or_else(|| own_grid(work)) else {
            return Self { tail: Some(tail), radius, ..Self::default() };
        };
        let (curve, done): (Vec<(f64, f64)>, _) = if exact.stepped && t.is_none() {
            let steps = work.demand(setup, ExactSteps { tail, grid: grid.clone() });
            (steps.value.map_or(Vec::new(), |points| points.to_vec()), steps.done)
        } else {
            let tails = work.demand(setup, ExactTails { tail, at: grid.clone() });
            (
                grid.iter().copied().zip(tails.value.iter().flat_map(|tails| tails.to_vec())).collect(),
                tails.done,
            )
        };
        let mut points = curve.iter();
        let tails = grid.iter().map_while(|&t| Some(points.find(|point| point.0 == t)?.1)).collect();
        let mut truth = Self { tail: Some(tail), grid, tails, curve, radius, done: done && radius.is_some() };
        if t.is_none() && !exact.stepped {
            truth.radius = radius.or_else(|| truth.read_off(question.delta));
        }
        truth
    }

    /// While δ is being dragged, the radius is read off a smooth curve until a worker has it exactly.
    fn read_off(&self, delta: f64) -> Option<f64> {
        let past = self.tails.iter().position(|&p| p <= delta)?;
        let Some(before) = past.checked_sub(1) else { return Some(0.0) };
        let share = if self.tails[past] > 0.0 {
            (delta / self.tails[before]).ln() / (self.tails[past] / self.tails[before]).ln()
        } else {
            1.0
        };
        Some(self.grid[before] + share * (self.grid[past] - self.grid[before]))
    }
}

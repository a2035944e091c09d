//! Runs a plan on one sample of counted points, in double precision.

use super::plan::{MOST_PARTS, Part, Plan, X};
use crate::formula::{BLOCK, Op, Program};
use crate::sample::Observation;
use std::array::from_fn;

pub type Column = [f64; BLOCK];
/// The variables of a plan's formulas.
pub type Values<T = f64> = [T; 1 + MOST_PARTS];

pub struct Machine {
    /// The terms of each part.
    programs: Vec<Program>,
    /// A block of each variable.
    pub columns: Vec<Column>,
}

/// The formula on the first `length` rows of the columns.
pub fn run<'a>(program: &'a mut Program, columns: &'a [Column], length: usize) -> &'a [f64] {
    let rows: Values<&[f64]> = from_fn(|place| &columns[place.min(columns.len() - 1)][..length]);
    program.run(&rows)
}

/// What joining starts from.
pub fn neutral(by: Op) -> f64 {
    match by {
        Op::Max => f64::NEG_INFINITY,
        Op::Min => f64::INFINITY,
        _ => 0.0,
    }
}

/// So many copies of a term, joined.
fn copies(by: Op, term: f64, count: u32) -> f64 {
    match by {
        _ if count == 0 => neutral(by),
        Op::Add => f64::from(count) * term,
        _ => term,
    }
}

/// The value at a `place` between the ranks, from the value at each rank.
pub fn interpolated(place: f64, at: impl Fn(u32) -> f64) -> f64 {
    let low = at(place as u32);
    if place.fract() == 0.0 { low } else { low + place.fract() * (at(place as u32 + 1) - low) }
}

fn at_rank(sample: &[Observation], rank: u32) -> f64 {
    let mut seen = 0;
    let is_reached = |point: &&Observation| {
        seen += point.count;
        seen > rank
    };
    sample.iter().find(is_reached).map_or(f64::NAN, |point| point.x)
}

impl Machine {
    pub fn new(plan: &Plan) -> Self {
        let program =
            |part: &Part| Program::new(if let Part::Joined { terms, .. } = part { terms } else { &X });
        Self {
            programs: plan.parts.iter().map(program).collect(),
            columns: vec![[0.0; BLOCK]; 1 + plan.parts.len()],
        }
    }

    /// Nanoseconds for the terms of all parts, at one observation.
    pub fn cost(&self) -> f64 {
        self.programs.iter().map(|program| program.cost() + 0.2).sum()
    }

    /// The terms of one part, for the first `length` rows of the columns.
    pub fn terms(&mut self, part: usize, length: usize) -> &[f64] {
        run(&mut self.programs[part], &self.columns, length)
    }

    fn terms_at(&mut self, part: usize, origin: f64, points: &[Observation]) -> &[f64] {
        self.columns[0].iter_mut().zip(points).for_each(|(x, point)| *x = origin + point.x);
        self.terms(part, points.len())
    }

    /// The formula as it stands, which may be undefined.
    pub fn value(&mut self, plan: &Plan, origin: f64, sample: &[Observation]) -> f64 {
        let mut values: Values = Default::default();
        for (index, part) in plan.parts.iter().enumerate() {
            values[index + 1] = match *part {
                Part::Ranked(place) => origin + interpolated(place, |rank| at_rank(sample, rank)),
                Part::Joined { by, over, .. } => self.joined(index, by, origin, sample) / over,
            };
            self.columns[index + 1][..sample.len().min(BLOCK)].fill(values[index + 1]);
        }
        plan.outer.value(&values)
    }

    fn joined(&mut self, part: usize, by: Op, origin: f64, sample: &[Observation]) -> f64 {
        let (mut total, mut negative) = (neutral(by), 0.0);
        for points in sample.chunks(BLOCK) {
            let terms = self.terms_at(part, origin, points);
            if by != Op::Add {
                total = terms.iter().fold(total, |total, &term| by.apply(total, term));
                continue;
            }
            for (term, point) in terms.iter().zip(points) {
                total += point.weight() * term;
                negative += point.weight() * (term.abs() - term);
            }
        }
        // What is left of terms that cancel is rounding, and nothing to divide by.
        if total.abs() < 1e-15 * negative { 0.0 } else { total }
    }

    /// The same without one copy of each point in turn.
    pub fn leave_one_out(&mut self, plan: &Plan, origin: f64, sample: &[Observation]) -> Vec<f64> {
        if plan.is_nested() {
            let without = |left_out: usize| {
                let mut rest = sample.to_vec();
                rest[left_out].count -= 1;
                rest.retain(|point| point.count > 0);
                self.value(plan, origin, &rest)
            };
            return (0..sample.len()).map(without).collect();
        }
        let parts: Vec<Vec<f64>> =
            (0..plan.parts.len()).map(|index| self.part_without_each(plan, index, origin, sample)).collect();
        let mut values: Values = Default::default();
        let without = |left_out: usize| {
            values[1..].iter_mut().zip(&parts).for_each(|(value, part)| *value = part[left_out]);
            plan.outer.value(&values)
        };
        (0..sample.len()).map(without).collect()
    }

    fn part_without_each(
        &mut self,
        plan: &Plan,
        index: usize,
        origin: f64,
        sample: &[Observation],
    ) -> Vec<f64> {
        let mut values = Vec::with_capacity(sample.len());
        match plan.parts[index] {
            Part::Ranked(place) => {
                let (first, mut seen) = (place as u32, 0);
                let near = [0, 1, 2].map(|step| at_rank(sample, first + step));
                for point in sample {
                    seen += point.count;
                    let at = |rank: u32| near[(rank - first) as usize + usize::from(rank + 1 >= seen)];
                    values.push(origin + interpolated(place, at));
                }
            }
            // What lies before is joined to what lies after: subtracting an outlier would lose the rest.
            Part::Joined { by, over, .. } => {
                let (mut terms, mut before, mut after) = (Vec::new(), neutral(by), neutral(by));
                sample.chunks(BLOCK).for_each(|points| terms.extend(self.terms_at(index, origin, points)));
                for (&term, point) in terms.iter().zip(sample) {
                    values.push(by.apply(before, copies(by, term, point.count - 1)));
                    before = by.apply(before, copies(by, term, point.count));
                }
                for ((value, &term), point) in values.iter_mut().zip(&terms).zip(sample).rev() {
                    *value = by.apply(*value, after) / over;
                    after = by.apply(after, copies(by, term, point.count));
                }
            }
        }
        values
    }
}

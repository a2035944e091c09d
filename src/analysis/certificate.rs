//! Intervals for E f from one sample, by the bounds that need nothing of the law but its range.

use crate::bound::{self, Bound, Constants, Curve, Estimate, Facts, Ingredient, Outcome, Terms};
use crate::input::{Argument, grouped};
use crate::law::{Law, Node};
use crate::numeric::random::Random;
use crate::sample::{Companion, Observation, Process, Sampler};
use crate::setup::{MAX_N, Setup, Side};
use crate::work::{Job, Work};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Nanoseconds that the sample's statistic and variance estimate may take.
const LONGEST: f64 = 5e9;

const OF_THE_RANGE: [&Bound; 3] =
    [&bound::hoeffding::ENTRY, &bound::bounded_difference::ENTRY, &bound::empirical_bernstein::ENTRY];

/// Looks at the data themselves or, where the law is no data set, at one sample drawn from it.
#[derive(Serialize, Deserialize)]
pub struct Inspect {
    seed: u32,
}

/// Values of f − offset.
#[derive(Clone, Serialize, Deserialize)]
pub struct Inspection {
    value: f64,
    /// The least and the greatest f with one observation left out, and v_f; none for too small a sample.
    left_out: Option<(f64, f64, f64)>,
}

impl Job for Inspect {
    type Output = Inspection;

    fn run(&self, setup: &Setup, _chunk: u32) -> Inspection {
        let counted = |atom: &Node| Observation {
            count: (atom.mass * f64::from(setup.n)).round() as u32,
            ..Observation::at(atom.x)
        };
        let mut sample: Vec<Observation> = setup.law.atoms().iter().map(counted).collect();
        if setup.law.data.is_none() {
            let sampler = Sampler::of_observations(&setup.law, setup.stat.reads(), setup.n, setup.process);
            sampler.each(1, &mut Random::new(self.seed, "certificate", 0), |drawn| sample = drawn.to_vec());
        }
        let left_out = setup.with_n(setup.n - 1).ok().map(|fewer| {
            // `leave_one_out` is short of a constant, which one direct value supplies.
            let (values, mut rest) = (fewer.stat.leave_one_out(&sample), sample.clone());
            rest[0].count -= 1;
            let shift = fewer.stat.value(&rest[usize::from(rest[0].count == 0)..]) - values[0];
            let (least, most) =
                values.iter().fold((f64::MAX, f64::MIN), |(least, most), &g| (least.min(g), most.max(g)));
            (least + shift, most + shift, fewer.stat.variance_estimate(&sample))
        });
        Inspection { value: setup.stat.value(&sample), left_out }
    }
}

pub struct Interval {
    pub bound: &'static Bound,
    pub outcome: Outcome,
    /// Cut to the values that f can take; none unless the bound holds.
    pub ends: Option<(f64, f64)>,
}

pub struct Certificate {
    /// That of the whole sample.
    pub setup: Rc<Setup>,
    /// None while it is being computed.
    pub value: Option<f64>,
    pub intervals: Vec<Interval>,
    /// The intervals would rest on a range that nobody has vouched for, so there are none.
    pub needs_range: bool,
}

/// The setup of the whole sample, or why it can have no certificate.
fn whole(setup: &Setup) -> Result<Rc<Setup>, String> {
    let (size, process) =
        setup.law.data.map_or((setup.n, setup.process), |data| (data.size, Process::Independent));
    let too_many = format!("A certificate is for at most {} values.", grouped(MAX_N));
    let refusals = [
        (size > MAX_N, &*too_many),
        (size < setup.least_n(), "There are too few values for this statistic."),
        (
            setup.stat.reads().companion != Companion::None || !setup.target.is_centred(),
            "This statistic needs more than one column of numbers; choose another.",
        ),
        (
            setup.law.data.is_some() && !setup.is_symmetric(),
            "This statistic reads the order of its sample, and the data are kept without theirs; choose another.",
        ),
        (
            setup.args.iter().any(|(_, arg)| *arg == Argument::Automatic),
            "Give this statistic its centre: one taken from the sample itself would void the bounds.",
        ),
    ];
    if let Some((_, why)) = refusals.into_iter().find(|refusal| refusal.0) {
        return Err(why.into());
    }
    let whole = Setup::new(setup.law.clone(), &setup.stat_text, size, process, Side::Both)
        .map_err(|error| error.to_string())?;
    let points = if setup.law.data.is_some() { setup.law.atoms().len() as f64 } else { f64::from(size) };
    let (value, leave_one_out) = whole.stat.costs(points);
    if 2.0 * (value + leave_one_out) > LONGEST {
        return Err("This statistic would take too long on so many different values.".into());
    }
    Ok(whole)
}

/// Only the constants are known, and for the empirical bound the sample's v_f.
fn facts(setup: &Rc<Setup>, constants: Constants, estimate: Option<f64>) -> Facts {
    Facts {
        setup: setup.clone(),
        terms: Terms::default(),
        constants: Some(constants),
        tables: None,
        mean: Ingredient::Missing,
        variance: Ingredient::Missing,
        efron_stein: Ingredient::Missing,
        variance_estimate: estimate.map_or(Ingredient::Pending, |v| Ingredient::Known(Estimate::exact(v))),
        actual_variance: Ingredient::Missing,
    }
}

impl Certificate {
    /// The intervals that hold, with their ends.
    pub fn drawn(&self) -> impl Iterator<Item = (&Interval, (f64, f64))> {
        self.intervals.iter().filter_map(|interval| Some((interval, interval.ends?)))
    }

    /// Each interval misses with probability at most `delta`, half of it on either side.
    pub fn new(setup: &Setup, delta: f64, seed: u32, work: &mut Work) -> Result<Self, String> {
        let setup = whole(setup)?;
        let is_bounded_anyway =
            Setup::new(Law::standard_normal(), &setup.stat_text, setup.n, Process::Independent, Side::Both)
                .is_ok_and(|unbounded| unbounded.sensitivity().is_ok());
        let needs_range =
            !is_bounded_anyway && setup.law.data.is_some_and(|data| data.declared.contains(&None));
        let seen = work.demand(&setup, Inspect { seed }).value;
        let constants = work.demand(setup.basis(), super::FindConstants).value.map(|constants| *constants);
        let (lo, hi) = setup.structure.range;
        let interval = |bound: &'static Bound| {
            let ask = |facts: Facts| bound.outcome(&facts, Side::Both, delta);
            let (outcome, least, most) = match seen.as_deref().zip(constants) {
                _ if needs_range => (Outcome::Unmet("needs a declared range".into()), 0.0, 0.0),
                None => (Outcome::Pending, 0.0, 0.0),
                // The theorem sets one observation aside. Covering every choice makes the order immaterial.
                Some((seen, constants)) if bound.is_from_sample() => {
                    match (seen.left_out, setup.with_n(setup.n - 1)) {
                        (Some((least, most, estimate)), Ok(fewer)) => {
                            let (sensitivity, lacks_j) = (fewer.sensitivity(), fewer.lacks_j());
                            let constants = Constants { sensitivity, lacks_j, ..constants };
                            (ask(facts(&fewer, constants, Some(estimate))), least, most)
                        }
                        _ => (Outcome::Unmet("needs one more observation".into()), 0.0, 0.0),
                    }
                }
                Some((seen, constants)) => (ask(facts(&setup, constants, None)), seen.value, seen.value),
            };
            let around = |curve: &Curve| {
                (setup.offset + (least - curve.radius).max(lo), setup.offset + (most + curve.radius).min(hi))
            };
            let ends = if let Outcome::Holds(curve) = &outcome { Some(around(curve)) } else { None };
            Interval { bound, outcome, ends }
        };
        let is_listed = |own: &&Bound| bound::listed(&setup).iter().any(|bound| bound.id == own.id);
        let intervals = OF_THE_RANGE.into_iter().filter(is_listed).map(interval).collect();
        Ok(Self { value: seen.map(|seen| setup.offset + seen.value), intervals, needs_range, setup })
    }
}

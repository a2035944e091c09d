//! Intervals for E f from one sample, by the bounds that need nothing of the law but its range.

use crate::bound::{Bound, Curve, Estimate, Facts, Ingredient, Outcome};
use crate::law::{Law, Node};
use crate::numeric::random::Random;
use crate::sample::{Mark, Point, PointSampler};
use crate::setup::{MAX_N, Setup, Side};
use crate::stat::Kernel;
use crate::work::{Job, Work};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Nanoseconds that the sample's statistic and variance estimate may take.
const LONGEST: f64 = 5e9;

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
        let counted = |atom: &Node| Point {
            count: (atom.mass * f64::from(setup.n)).round() as u32,
            ..Point::at(atom.x)
        };
        let mut sample: Vec<Point> = setup.law.atoms().iter().map(counted).collect();
        if setup.law.data.is_none() {
            let sampler =
                PointSampler::of_observations(&setup.law, setup.stat.reads(), setup.n, setup.repeat);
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
    let (size, repeat) = setup.law.data.map_or((setup.n, setup.repeat), |data| (data.size, 0.0));
    let refusals = [
        (size > MAX_N, "A certificate is for at most 1,000,000 values."),
        (size < setup.family.min_n, "There are too few values for this statistic."),
        (
            setup.stat.reads().mark != Mark::None || !setup.is_centred(),
            "This statistic needs more than one column of numbers; choose another.",
        ),
        (
            setup.args.iter().any(|arg| arg.is_nan()),
            "Give this statistic its centre: one taken from the sample itself would void the bounds.",
        ),
    ];
    if let Some((_, why)) = refusals.into_iter().find(|refusal| refusal.0) {
        return Err(why.into());
    }
    let whole = Setup::new(setup.law.clone(), &setup.stat_text, size, repeat, Side::Both)
        .map_err(|error| error.to_string())?;
    let points = if setup.law.data.is_some() { setup.law.atoms().len() as f64 } else { f64::from(size) };
    let (value, leave_one_out) = whole.stat.costs(points);
    if 2.0 * (value + leave_one_out) > LONGEST {
        return Err("This statistic would take too long on so many different values.".into());
    }
    Ok(whole)
}

/// Only the constants are known, and for the empirical bound the sample's v_f.
fn facts(setup: &Rc<Setup>, kernel: Option<Kernel>, estimate: Option<f64>) -> Facts {
    Facts {
        setup: setup.clone(),
        constants: Some((setup.stat.sensitivity(), kernel)),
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
            Setup::new(Law::standard_normal(), &setup.stat_text, setup.n, 0.0, Side::Both)
                .is_ok_and(|unbounded| unbounded.stat.sensitivity().is_some());
        let needs_range =
            !is_bounded_anyway && setup.law.data.is_some_and(|data| data.declared.contains(&None));
        let seen = work.demand(&setup, Inspect { seed }).value;
        let kernel = work.demand(setup.basis(), super::Constants).value.map(|constants| constants.1);
        let (lo, hi) = setup.stat.range();
        let interval = |id: &str| {
            let bound = Bound::with_id(id).expect("the bound exists");
            let ask = |facts: Facts| bound.outcome(&facts, Side::Both, delta);
            let (outcome, least, most) = match (seen.as_deref().zip(kernel), id) {
                _ if needs_range => (Outcome::Unmet("needs a declared range".into()), 0.0, 0.0),
                (None, _) => (Outcome::Pending, 0.0, 0.0),
                // The theorem sets one observation aside. Covering every choice makes the order immaterial.
                (Some((seen, _)), "empirical-bernstein") => {
                    match (seen.left_out, setup.with_n(setup.n - 1)) {
                        (Some((least, most, estimate)), Ok(fewer)) => {
                            (ask(facts(&fewer, None, Some(estimate))), least, most)
                        }
                        _ => (Outcome::Unmet("needs one more observation".into()), 0.0, 0.0),
                    }
                }
                (Some((seen, kernel)), _) => (ask(facts(&setup, kernel, None)), seen.value, seen.value),
            };
            let around = |curve: &Curve| {
                (setup.offset + (least - curve.radius).max(lo), setup.offset + (most + curve.radius).min(hi))
            };
            let ends = if let Outcome::Holds(curve) = &outcome { Some(around(curve)) } else { None };
            Interval { bound, outcome, ends }
        };
        let is_listed = |id: &&str| crate::bound::listed(&setup).iter().any(|bound| bound.id == *id);
        let ids = ["hoeffding", "bounded-difference", "empirical-bernstein"];
        let intervals = ids.into_iter().filter(is_listed).map(interval).collect();
        Ok(Self { value: seen.map(|seen| setup.offset + seen.value), intervals, needs_range, setup })
    }
}

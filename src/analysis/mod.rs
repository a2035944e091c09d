//! Everything known so far about one question: ingredients, bounds, and the truth.

mod caveats;
pub mod certificate;
pub mod coins;
pub mod counterexample;
mod deep;
mod deviations;
pub mod differences;
pub mod distance;
mod exact;
pub mod expansion;
mod far;
pub mod houdre;
mod ingredients;
mod report;
mod sample;
mod simulated;
mod summary;
pub mod sweep;
pub mod threshold;
mod tilted;
mod unseen;
mod useful;
mod verdict;

pub use crate::bound::{Constants, Estimate};
pub use deviations::{Empirical, Method};
pub use ingredients::{FindConstants, OWN_LAW, facts, facts_given, slow_remarks};
pub use report::{Report, TailPoint};
pub use sample::{Sample, one_sample, shown_stride, whole_sample};
pub use simulated::{FEWEST_HITS, Radius, SURE_MISS, Simulated};
pub use summary::{Need, Summary};
pub use verdict::{Verdict, Witness};

use crate::bound::claim::Stated;
use crate::bound::{Bound, Facts, Outcome, Stop, Terms};
use crate::input::{Error, Result};
use crate::setup::{Setup, Side};
use crate::sim::{self, Batches};
use crate::work::{Runner, Work};
use deep::Deep;
use exact::Truth;
use ingredients::Ingredients;
use std::rc::Rc;
use verdict::Evidence;

pub const JOBS: &[Runner] = &[
    Runner::of::<sim::Plain>(),
    Runner::of::<sim::Values>(),
    Runner::of::<sim::Pilot>(),
    Runner::of::<sim::ExactRadius>(),
    Runner::of::<sim::ExactTails>(),
    Runner::of::<sim::ExactSteps>(),
    Runner::of::<sim::tilt::Fit>(),
    Runner::of::<sim::tilt::Tilt>(),
    Runner::of::<FindConstants>(),
    Runner::of::<ingredients::FindTables>(),
    Runner::of::<ingredients::SlowMoments>(),
    Runner::of::<unseen::Unseen>(),
    Runner::of::<ingredients::Remarks>(),
    Runner::of::<sample::Draw>(),
    Runner::of::<differences::Largest>(),
    Runner::of::<houdre::Interactions>(),
    Runner::of::<houdre::Summed>(),
    Runner::of::<expansion::Bends>(),
    Runner::of::<threshold::Refine>(),
    Runner::of::<useful::Search>(),
    Runner::of::<counterexample::Search>(),
];

/// The most values of t that one question may ask about.
pub const MAX_POINTS: usize = 10_000;

/// A little below the bottom of the plot.
const DEEPEST: f64 = 3e-13;

/// A slider has come to rest once the plain runs have had so many nanoseconds.
const AT_REST: f64 = 1e8;

/// Replications that cost more nanoseconds than this give way to the other jobs, which place the radius sooner.
const SLOW: f64 = 1e5;

/// A replication that costs more nanoseconds than this is not attempted.
const MAX_COST: f64 = 5e8;

/// Refuses a setup whose replications are too slow to attempt.
pub fn afford(setup: &Setup) -> Result<()> {
    let seconds = setup.replicator().cost() / 1e9;
    if seconds <= MAX_COST / 1e9 {
        return Ok(());
    }
    let why =
        format!("one replication of this statistic would take about {seconds:.1} s, past the limit of 0.5 s");
    Err(Error::new(format!("{why}; choose a smaller n")).key("n", &setup.n.to_string()))
}

#[derive(Clone)]
pub struct Question {
    pub setup: Rc<Setup>,
    pub side: Side,
    pub delta: f64,
    /// The least tail that the picture is asked to show, or 1.
    pub floor: f64,
    pub seed: u32,
    pub reps: Option<u64>,
    /// Whether importance sampling carries on where plain simulation stops.
    pub tilt: bool,
    pub terms: Terms,
}

impl Question {
    /// By default, a round number worth half a second of one core; more where that would be too few.
    pub fn reps(&self) -> u64 {
        self.reps.unwrap_or_else(|| {
            let cost = self.setup.replicator().cost() + Batches::TALLY_COST;
            // A thousand runs place the radius at δ = 0.01, which is worth three seconds.
            let fewest = if cost <= 3e6 { 1000.0 } else { 10.0 };
            round_down((5e8 / cost).clamp((1e9 / cost).clamp(fewest, 2000.0), 1e7))
        })
    }

    /// Runs that fit only a few times into a second show nothing, so they are made only if asked for.
    pub fn can_simulate(&self) -> bool {
        self.setup.replicator().cost() <= if self.reps.is_some() { MAX_COST } else { MAX_COST / 5.0 }
    }

    pub fn batches(&self) -> Batches {
        Batches { seed: self.seed, reps: self.reps() }
    }
}

/// The largest of 1, 2, 3 or 5 times a power of ten that is at most `count`.
fn round_down(count: f64) -> u64 {
    let decade = 10f64.powi(count.log10() as i32);
    [5.0, 3.0, 2.0].into_iter().map(|digit| digit * decade).find(|&round| round <= count).unwrap_or(decade)
        as u64
}

pub struct Analysis {
    pub question: Question,
    pub done: bool,
    /// Plain replications so far.
    pub reps: u64,
    pub mean: Option<Estimate>,
    pub variance: Option<Estimate>,
    pub efron_stein: Option<Estimate>,
    pub m: Option<f64>,
    pub j: Option<f64>,
    /// What deviations are measured from: E f, else a median; 0 for the worst of K.
    pub centre: Option<Estimate>,
    /// No deviation on this side is larger.
    pub reach: f64,
    /// How f is centred, what is estimated, and why a curve stops.
    pub notes: Vec<String>,
    /// Those of the notes that only say how something was computed.
    pub methods: Vec<String>,
    pub exact_radius: Option<f64>,
    pub simulated_radius: Option<Radius>,
    pub facts: Facts,
    pub simulated: Option<Simulated>,
    /// On the reader's own bound; None where there is none, or it does not apply.
    pub verdict: Option<Verdict>,
    asked: Option<Vec<f64>>,
    truth: Truth,
}

impl Analysis {
    /// The tail is answered exactly at the values `t`, or else on a grid of its own.
    pub fn new(question: &Question, t: Option<&[f64]>, work: &mut Work) -> Self {
        let (Question { setup, side, delta, .. }, mut methods) = (question, Vec::new());
        let mut summary = Summary::exact(question, setup, work);
        let is_slow = setup.replicator().cost() > SLOW;
        if question.can_simulate() {
            work.yielding(is_slow, |work| summary.run(question.reps(), t, work));
        }
        // Large tables and the fitting of tilts hold a worker, so they wait until the slider has come to rest.
        let whole = question.reps() as f64 * setup.replicator().cost();
        let at_rest =
            is_slow || summary.progress.is_none_or(|share| share >= 0.25 || share * whole >= AT_REST);
        let truth = Truth::new(question, &summary.ingredients, at_rest, t, work, &mut methods);
        work.yielding(is_slow, |work| summary.ingredients.run_pilot(question, work));
        let (centre, mut done) = (summary.centre(), truth.done && summary.is_done());
        let Summary { ingredients, simulated, .. } = summary;
        let mut simulated =
            simulated.unwrap_or(Simulated { settled: !question.can_simulate(), plain: None, deep: None });

        let remarks = slow_remarks(setup, work);
        done &= remarks.is_some();
        let mut notes: Vec<String> = remarks.into_iter().flatten().map(|remark| remark.text).collect();
        notes.extend(ingredients.notes(question));
        methods.extend(ingredients.methods(question));
        if question.tilt && at_rest && ingredients.settled {
            let deep = Deep::new(question, &simulated, ingredients.centre, t, work);
            done &= deep.done;
            methods.extend(deep.note.filter(|_| done));
            simulated.deep = deep.tail;
        }

        let reach = centre.map_or(f64::INFINITY, |centre| setup.reach(centre.value, *side));
        let shifted = |estimate: Estimate| Estimate { value: setup.offset + estimate.value, ..estimate };
        let simulated =
            Some(simulated).filter(|simulated| simulated.plain.is_some() || simulated.deep.is_some());
        // A claim is judged along the whole tail, whichever points were asked for.
        let whole = t
            .and(question.terms.claim.as_ref())
            .map(|_| Truth::new(question, &ingredients, at_rest, None, work, &mut Vec::new()));
        let mut analysis = Self {
            question: question.clone(),
            done,
            verdict: None,
            reps: simulated.as_ref().map_or(0, |simulated| simulated.runs() as u64),
            mean: ingredients.mean.map(shifted),
            variance: ingredients.variance,
            efron_stein: ingredients.facts.efron_stein.known().filter(|_| Rc::ptr_eq(setup, setup.basis())),
            m: ingredients.sensitivity.map(|sensitivity| sensitivity.m),
            j: ingredients.with_j().map(|sensitivity| sensitivity.j),
            centre: centre.map(shifted),
            reach,
            notes: [notes, methods.clone()].concat(),
            methods,
            exact_radius: truth.radius,
            simulated_radius: simulated.as_ref().and_then(|simulated| simulated.radius(*delta)),
            facts: ingredients.facts,
            simulated,
            asked: t.map(<[f64]>::to_vec),
            truth,
        };
        analysis.verdict = analysis.judge(whole.as_ref().unwrap_or(&analysis.truth), work);
        analysis.done &= !matches!(analysis.verdict, Some(Verdict::Pending));
        analysis
    }

    /// A verdict is never taken back, so it waits for all that it rests on.
    fn judge(&self, truth: &Truth, work: &mut Work) -> Option<Verdict> {
        let stated = match Stated::new(&self.facts, self.question.delta) {
            Ok(stated) if !stated.radius().is_nan() => stated,
            Err(Stop::Pending) if !self.done => return Some(Verdict::Pending),
            _ => return None,
        };
        let evidence = match (truth.tail, &self.simulated) {
            (Some(tail), _) if truth.done && (self.done || !stated.is_estimated()) => {
                Evidence::Exact(tail, &truth.curve)
            }
            _ if !self.done || !truth.done => return Some(Verdict::Pending),
            (_, Some(runs)) => Evidence::Simulated(runs, self.is_stepped()),
            (_, None) => return Some(Verdict::Untested),
        };
        Some(Verdict::new(&stated, &evidence, &self.question, work))
    }

    /// For a view that draws no tail. An exact truth then needs no simulation to check it, unless these bounds do.
    pub fn of_radii(question: &Question, bounds: &[&Bound], work: &mut Work) -> Self {
        let (here, mut question) = (Summary::exact(question, &question.setup, work), question.clone());
        if here.exact_tail().is_some() {
            question.tilt = false;
            if !here.lacks(Need::Bounds(bounds)) {
                question.reps = Some(question.reps().min(2000));
            }
        }
        Self::new(&question, None, work)
    }

    pub fn bound(&self, bound: &Bound) -> Outcome {
        bound.outcome(&self.facts, self.question.side, self.question.delta)
    }

    /// The true radius at δ, as well as it is known.
    pub fn radius(&self) -> Option<Radius> {
        self.exact_radius.map(|value| Radius { value, lo: value, hi: value }).or(self.simulated_radius)
    }

    /// f cannot stray that far, so such a bound is true of anything. For a constant f, 0 is the whole truth.
    pub fn says_nothing(&self, radius: f64) -> bool {
        radius >= self.reach && radius > 0.0
    }

    /// For a bound that says nothing here, the n from which it says something. None until it is known, and where it cannot be.
    pub fn useful_from(&self, bound: &Bound, work: &mut Work) -> Option<threshold::Threshold> {
        let is_later =
            |from: &threshold::Threshold| from.n().is_none_or(|n| n > self.question.setup.n.into());
        useful::from(bound, &self.question, work).filter(is_later)
    }

    /// Whether the true radius rests on an expansion.
    pub fn is_approximate(&self) -> bool {
        self.exact_radius.is_none()
            && self.simulated.as_ref().is_some_and(|runs| runs.is_approximate(self.question.delta))
    }

    /// None unless the law of f and its centre are known.
    pub fn exact_tail(&self) -> Option<sim::ExactTail> {
        self.truth.tail
    }

    /// Whether the tail falls in jumps. Where the law of f is known, it knows best.
    pub fn is_stepped(&self) -> bool {
        let setup = &self.question.setup;
        setup.exact().as_ref().map_or(setup.is_stepped(), |exact| exact.stepped)
    }

    /// Pairs (t, tail); empty where the law of f is not known.
    pub fn exact_curve(&self) -> Vec<(f64, f64)> {
        self.truth.curve.clone()
    }

    /// It ends where the evidence ends.
    pub fn simulated_curve(&self) -> Vec<(f64, Empirical)> {
        self.simulated.as_ref().map_or(Vec::new(), |simulated| simulated.curve(self.is_stepped()))
    }

    /// Bars (left, right, count) over the bulk of f.
    pub fn histogram(&self, bars: usize) -> Vec<(f64, f64, f64)> {
        let offset = self.question.setup.offset;
        let bars = self.simulated.as_ref().map_or(Vec::new(), |simulated| simulated.histogram(bars));
        bars.iter().map(|(left, right, count)| (offset + left, offset + right, *count)).collect()
    }
}

/// Points from 0 to `end`: evenly spaced where that is a few typical deviations, geometrically beyond.
fn grid(end: f64, typical: f64, points: usize) -> Vec<f64> {
    let knee = (4.0 * typical).max(1e-300);
    let (stretch, last) = (if end > 5.0 * knee { (end / knee).asinh() } else { 1e-9 }, (points - 1) as f64);
    (0..points).map(|k| end * ((stretch * k as f64 / last).sinh() / stretch.sinh())).collect()
}

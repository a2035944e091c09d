//! What does choosing among K models cost? The worst of K gaps, against the union bound.

mod columns;
mod complexity;
mod plots;
mod table;
mod thresholds;

use crate::stat::Class;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::View;
use super::kit::sizes::{brief, settings};
use super::kit::{Control, Page, learner, shared, stops};
use crate::analysis::sweep::round_sizes;
use crate::analysis::{Question, Radius, facts};
use crate::bound::{
    Bound, Decay, Facts, Outcome, chebyshev, chernoff, hoeffding, leon_perron, subgaussian, truncation,
};
use crate::figure::{Point, Rich, numeral};
use crate::scenario::{Key, Kind, Outline, SWITCH, Scenario};
use crate::work::{Runner, Work};

pub const ENTRY: View = View {
    outline: Outline {
        id: "union",
        keys: &[
            Key::new("predictors", "Predictors", Kind::word(&["independent", "thresholds"]), "independent"),
            Key::new("noise", "Label noise", Kind::real(0.0, 1.0), "0.2"),
            Key::new("needed", "Show the $n$ that $K$ needs", SWITCH, "off"),
            Key::new("signs", "Show the fit to random signs", SWITCH, "off"),
            shared::DRAW,
        ],
        opening: &[
            ("dist", "bernoulli(0.5)"),
            ("stat", "worst-of(100)"),
            ("n", "100"),
            ("delta", "0.05"),
            ("side", "both"),
        ],
        about: Some(Class::WorstOf),
    },
    title: "Union bound",
    menu: Some("Learning"),
    question: "What does choosing among K models cost?",
    page,
    jobs: &[
        Runner::of::<columns::Scores>(),
        Runner::of::<columns::ExactGaps>(),
        Runner::of::<thresholds::Scores>(),
        Runner::of::<thresholds::Gaps>(),
        Runner::of::<complexity::Complexities>(),
    ],
};

const NO_MEAN: &str = "Every bound needs the loss to have a mean, which this one lacks.";
const NO_VARIANCE: &str = "Even Chebyshev’s bound needs a finite variance, which this loss lacks.";

/// The first of these that holds is shown.
const USUAL: [&Bound; 6] = [
    &hoeffding::ENTRY,
    &leon_perron::ENTRY,
    &subgaussian::ENTRY,
    &chernoff::ENTRY,
    &truncation::ENTRY,
    &chebyshev::ENTRY,
];

/// The values of K along the axis.
fn sizes() -> Vec<f64> {
    round_sizes(1_000_000).map(f64::from).collect()
}

/// One sample's losses.
#[derive(Clone, Serialize, Deserialize)]
pub struct Scored {
    /// (place on the axis, empirical loss), evenly thinned to a few hundred.
    shown: Vec<Point>,
    /// The predictor with the least empirical loss, and its true loss.
    winner: (Point, f64),
    /// (input, its random sign), thinned, where the losses were multiplied by such signs.
    signs: Vec<Point>,
}

/// The worst gap that K predictors stay within, except with probability δ, as far as it is known.
#[derive(Default)]
struct Truth {
    /// The gap takes only some values, and its curves have a point on each side of a jump.
    stepped: bool,
    exact: Vec<Point>,
    simulated: Vec<(f64, Radius)>,
    /// At the present K.
    exact_here: Option<f64>,
    simulated_here: Option<Radius>,
    /// How often the worst gap passes the bound for one predictor, and the 95% limits of a simulated rate.
    single_fails: Option<(f64, Option<(f64, f64)>)>,
    scored: Option<Rc<Scored>>,
    done: bool,
    notes: Vec<Rich>,
}

impl Truth {
    fn here(&self) -> Option<f64> {
        self.exact_here.or(self.simulated_here.map(|radius| radius.value))
    }
}

/// A bound on one mean, and what the union bound makes of it.
struct Union {
    bound: &'static Bound,
    /// Those of the worst of the present K.
    facts: Facts,
    question: Question,
}

impl Union {
    /// The best known that holds, unless the reader has named one.
    fn choose(scenario: &Scenario, work: &mut Work) -> Option<Self> {
        let (question, facts) = (scenario.question(), facts(&scenario.setup, work));
        let named = scenario.get("bounds").map_or(Vec::new(), |_| scenario.bounds());
        let outcome = |bound: &Bound| bound.outcome(&facts, question.side, question.delta);
        let may_hold = |bound: &&Bound| {
            bound.is_guarantee() && matches!(outcome(bound), Outcome::Holds(_) | Outcome::Pending)
        };
        let first = named.into_iter().chain(USUAL).find(may_hold);
        let bound = first.filter(|bound| outcome(bound).curve().is_some())?;
        Some(Self { bound, facts, question })
    }

    fn radius(&self, k: f64) -> f64 {
        let delta = self.question.delta * self.question.setup.target.columns() / k;
        match self.bound.outcome(&self.facts, self.question.side, delta) {
            Outcome::Holds(curve) => curve.radius,
            _ => f64::NAN,
        }
    }

    /// None where the bound says nothing.
    fn finite_radius(&self, k: f64) -> Option<f64> {
        Some(self.radius(k)).filter(|radius| radius.is_finite())
    }

    /// None where the bound names no sample size. Under dependence a variance does not fall like 1/n.
    fn decay(&self) -> Option<Decay> {
        self.bound
            .decay
            .filter(|&decay| decay == Decay::Exponential || self.question.setup.process.is_independent())
    }

    /// The sample size at which K predictors get the radius that one has now.
    fn needed(&self, k: f64) -> Option<f64> {
        let level = (self.question.side.signs().len() as f64 / self.question.delta).ln();
        let growth = if self.decay()? == Decay::Inverse { k } else { 1.0 + k.ln() / level };
        Some((f64::from(self.question.setup.n) * growth).ceil())
    }
}

fn page(scenario: &Scenario, work: &mut Work) -> Page {
    let thresholds = scenario.text("predictors") == "thresholds";
    let losses = if thresholds { thresholds::losses(scenario) } else { scenario.clone() };
    let union = Union::choose(&losses, work);
    let (union, k) = (union.as_ref(), scenario.setup.target.columns());
    let single = union.and_then(|union| union.finite_radius(1.0));
    let truth = if thresholds {
        thresholds::truth(&losses, single, work)
    } else {
        columns::truth(scenario, single, work)
    };

    let levels_off = thresholds && scenario.setup.process.is_independent();
    let (complexity, levelling) =
        if levels_off { complexity::bounds(&losses, sizes(), work) } else { (None, Vec::new()) };
    let signed = (levels_off && scenario.is_on("signs")).then(|| thresholds::scored(&losses, true, work));
    let left = match &signed {
        Some(signed) => plots::signs(scenario.number("n"), signed.as_deref(), complexity),
        None => plots::scores(&losses, thresholds, truth.scored.as_deref(), union),
    };
    let priced = union.filter(|union| union.decay().is_some());
    let right = match priced.filter(|_| scenario.is_on("needed")) {
        Some(union) => plots::needed(union),
        None => plots::gaps(&losses, &truth, union, &levelling),
    };
    let mut page = Page {
        sentence: sentence(k, scenario.number("delta"), &truth, union, work.is_idle()),
        panels: vec![left, right],
        tables: vec![table::table(&losses, &truth, union, thresholds.then_some(&levelling))],
        controls: controls(scenario, thresholds),
        notes: truth.notes.clone(),
        ..Page::default()
    };
    if union.is_none() && work.is_idle() {
        page.notes.push(if losses.setup.process.is_independent() { NO_MEAN } else { NO_VARIANCE }.into());
    }
    let scored = truth.scored.as_ref().filter(|_| losses.setup.law.mean().is_some());
    let fit = signed.as_ref().and_then(|signed| Some(signed.as_ref()?.winner.0.1));
    if signed.is_some() {
        let [fit, complexity] = [fit, complexity].map(brief);
        let note = format!(
            "The best threshold fits these signs to **{fit}**. On average that is $R_n$ = {complexity}, and the Rademacher bound charges twice as much."
        );
        page.notes.insert(0, note.into());
    } else if let Some(((_, empirical), true_loss)) = scored.map(|scored| scored.winner) {
        let [scores, really] =
            [empirical, true_loss].map(|loss| numeral::resolved(loss, (true_loss - empirical) / 30.0));
        let optimism = numeral::brief(true_loss - empirical);
        let unguarded =
            if scenario.text("side") == "upper" { " Only the lower side bounds that." } else { "" };
        let note = format!(
            "The winner scores {scores} on this sample and its true loss is {really}: an optimism of **{optimism}**.{unguarded}"
        );
        page.notes.insert(0, note.into());
        page.number("optimism", true_loss - empirical);
    }
    page.number("truth", truth.here());
    let simulated = truth.simulated_here.filter(|_| truth.exact_here.is_none());
    page.limit("truth", simulated.map(|radius| (radius.lo, radius.hi)));
    page.limit("single-fails", truth.single_fails.and_then(|fails| fails.1));
    page.number("complexity", complexity);
    page.number("fit", fit);
    for bound in &levelling {
        page.number(bound.theorem.id, bound.here.as_ref().map(|here| here.0));
    }
    page.number("union", union.map(|union| union.radius(k)));
    page.number("single", single);
    page.number("single-fails", truth.single_fails.map(|fails| fails.0));
    page.number("needed", priced.and_then(|union| union.needed(k)));
    page
}

fn controls(scenario: &Scenario, thresholds: bool) -> Vec<Control> {
    let mut controls = vec![Control::choice(
        scenario,
        "predictors",
        &[("independent", "Independent"), ("thresholds", "Thresholds")],
    )];
    if thresholds {
        controls.push(Control::slider(scenario, "noise", stops::linear(0.0, 0.5)));
    } else {
        controls.extend(shared::distribution(scenario));
    }
    controls.extend(learner::arguments(scenario, true));
    controls.extend([
        shared::sample_size(scenario),
        shared::delta(scenario),
        shared::side(scenario),
        Control::toggle(scenario, "needed"),
    ]);
    controls.extend(
        (thresholds && scenario.setup.process.is_independent()).then(|| Control::toggle(scenario, "signs")),
    );
    let mut buttons = vec![shared::draw_again(scenario, "Draw again")];
    buttons.extend((!thresholds).then(|| shared::show_tail("Show the tail", &scenario.setup.stat_text)));
    controls.extend([Control::Buttons { buttons }, settings(scenario)]);
    controls
}

fn sentence(k: f64, delta: f64, truth: &Truth, union: Option<&Union>, is_final: bool) -> Rich {
    let worst = if k > 1.0 { format!("the worst of {} gaps", numeral::count(k)) } else { "one gap".into() };
    let found = match truth.here() {
        None if truth.done => format!("The simulation does not resolve {worst}."),
        here => format!("{}, {worst} is at most **{}**.", shared::how_often(delta), brief(here)),
    };
    let verdict = match union {
        Some(union) => {
            let [all, one] = [k, 1.0].map(|k| numeral::brief(union.radius(k)));
            format!("Union bound: **{all}**; ignoring $K$: **{one}**.")
        }
        None if is_final => "No bound applies.".into(),
        None => String::new(),
    };
    format!("{found} {verdict}").trim_end().into()
}

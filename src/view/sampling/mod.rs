//! What is a tail probability? Samples are drawn one at a time; each drops a dot, and gives the tail a step.

mod heap;
mod plots;
mod runs;
mod sample;
mod shown;
mod sidebar;
mod words;

use std::rc::Rc;

use super::View;
use super::kit::{Counter, Page, sizes};
use crate::analysis::{self, Analysis, Estimate, Need, Question, Summary};
use crate::bound::{Bound, Curve, Outcome};
use crate::figure::{Motion, numeral};
use crate::scenario::{Key, Kind, Outline, SWITCH, Scenario};
use crate::work::{Runner, Work};
use heap::{Ruler, Spread};
use runs::{Plan, Runs};
use shown::{Show, Shown};

const LEAP: u32 = 100;

pub const ENTRY: View = View {
    outline: Outline {
        id: "sampling",
        keys: &[
            Key::new("runs", "Samples drawn", Kind::whole(0.0, runs::MOST as f64), "0"),
            Key::new("threshold", "Deviation $t$", Kind::real(-1e30, 1e30), ""),
            Key::new("counting", "Count the samples beyond a line", SWITCH, "on"),
            Key::new("truth", "The true tail", SWITCH, "off"),
            Key::new("radii", "Where each curve reaches $δ$", SWITCH, "off"),
            Key::new("logarithmic", "Logarithmic axis", SWITCH, "off"),
        ],
        opening: &[("dist", "bernoulli(0.3)"), ("stat", "mean"), ("n", "40"), ("threshold", "0.11")],
        about: None,
    },
    title: "Sampling",
    menu: None,
    question: "What is a tail probability?",
    page,
    jobs: &[Runner::of::<Runs>(), Runner::of::<Show>()],
};

/// What is known so far, shared by the parts of the page.
struct Findings<'a> {
    scenario: &'a Scenario,
    /// f − offset of the runs so far.
    values: &'a [f64],
    centre: Estimate,
    spread: Spread,
    t: f64,
    beyond: u32,
    bounds: Vec<(&'static Bound, Outcome)>,
    truth: Option<Truth>,
}

struct Truth {
    analysis: Analysis,
    /// The chance of passing t, with its limits if it is simulated.
    chance: Option<(f64, (f64, f64))>,
}

impl Findings<'_> {
    fn ruler(&self) -> Ruler {
        self.spread.ruler
    }

    fn share(&self) -> Option<f64> {
        (!self.values.is_empty()).then(|| f64::from(self.beyond) / self.values.len() as f64)
    }

    /// The bounds that have a curve, with those that coincide under one name.
    fn curves(&self) -> Vec<(&'static Bound, String, &Curve)> {
        let mut curves: Vec<(&Bound, String, &Curve)> = Vec::new();
        for (bound, outcome) in &self.bounds {
            let Some(curve) = outcome.curve() else { continue };
            let caveat = if matches!(outcome, Outcome::Broken(..)) { " (assumption broken)" } else { "" };
            match curves.iter_mut().find(|other| other.2.coincides(curve)) {
                Some(other) => other.1 = format!("{} = {}", other.1, bound.name),
                None => curves.push((bound, format!("{}{caveat}", bound.name), curve)),
            }
        }
        curves
    }

    /// How many samples have passed a radius. To reach it is not to pass it.
    fn passed(&self, radius: f64) -> u32 {
        Ruler { inclusive: false, ..self.ruler() }.count_beyond(self.values, radius)
    }

    fn true_radius(&self) -> Option<analysis::Radius> {
        self.truth.as_ref()?.analysis.radius()
    }
}

/// Here a bound is drawn only once the reader has asked for it.
fn chosen_bounds(scenario: &Scenario) -> Vec<&'static Bound> {
    if scenario.text("bounds").is_empty() { Vec::new() } else { scenario.bounds() }
}

fn shows(scenario: &Scenario, panel: &str) -> bool {
    let panels = scenario.text("panels");
    panels.is_empty() || panels.split(',').any(|id| id == panel)
}

fn page(scenario: &Scenario, work: &mut Work) -> Page {
    let (question, setup) = (scenario.question(), &scenario.setup);
    if let Err(error) = analysis::afford(setup) {
        let why = format!("No sample is drawn: {}.", error.reason());
        return sizes::explanation(&why, sizes::controls(scenario));
    }
    let (plan, seed) = (Plan::of(setup), question.seed);
    let asked = (scenario.number("runs") as u32).min(plan.most);
    let counter = Counter::new(scenario, "runs", asked, plan.most, LEAP);
    // What the next press or frame will show is made ready, so that the picture never waits for it.
    let wanted = counter.next.max(plan.pilot);
    let all = work.demand(setup, Runs { seed, wanted }).value.unwrap_or_default();
    let values = &all[..all.len().min(asked as usize)];
    let shown = last_sample(scenario, asked, [asked + 1, counter.next], work);

    let findings =
        all.get(..plan.pilot as usize).and_then(|pilot| find(scenario, &question, values, pilot, work));
    let step = findings.as_ref().map(plots::resolution);
    let f = shown.as_ref().map(|shown| words::value(shown.value, step));
    let is_alone = scenario.text("panels") == "sample";
    let mut page = Page {
        sentence: words::sentence(scenario, asked, f.as_deref(), findings.as_ref()),
        panels: vec![sample::figure(setup, shown.as_deref(), f.as_deref().unwrap_or_default(), is_alone)],
        controls: sidebar::controls(scenario, counter),
        ..Page::default()
    };
    page.panels[0].motion = Some(Motion { count: asked, pose: sample::arrival() });
    if asked == 0 {
        page.panels[0].add(plots::invitation());
    }
    page.panels.extend(plots::figures(scenario, findings.as_ref()));
    if scenario.number("runs") >= plan.most.into() && plan.most < runs::MOST {
        let most = numeral::count(plan.most.into());
        page.notes
            .push(format!("Samples this large take long to draw, so the count stops at {most}.").into());
    }
    page.number("runs", values.len() as f64);
    page.number("value", shown.map(|shown| shown.value));
    if let Some(findings) = &findings {
        words::add_findings(&mut page, findings);
        publish(&mut page, findings);
    }
    page
}

/// The sample of the run that makes the `count`. Those of the `coming` counts are made ready.
fn last_sample(scenario: &Scenario, count: u32, coming: [u32; 2], work: &mut Work) -> Option<Rc<Shown>> {
    let (setup, seed) = (&scenario.setup, scenario.question().seed);
    let mut show = |count: u32| work.demand(setup, Show { seed, run: count.checked_sub(1)? }).value;
    let shown = show(count);
    if !Plan::of(setup).is_light {
        for count in coming {
            show(count);
        }
    }
    shown
}

/// None until f's centre is known.
fn find<'a>(
    scenario: &'a Scenario,
    question: &Question,
    values: &'a [f64],
    pilot: &[f64],
    work: &mut Work,
) -> Option<Findings<'a>> {
    let (setup, bounds) = (&question.setup, chosen_bounds(scenario));
    let summary =
        Summary::new(question, setup, &[Need::Centre, Need::Bounds(&bounds)], Some(question.reps()), work);
    let centre = summary.centre()?;
    let mut spread = Spread::new(question, centre.value, pilot);
    if let Some(tmax) = scenario.optional_number("tmax") {
        spread = spread.reaching(setup, tmax);
    }
    // Another view may have left a negative one.
    let t = scenario.optional_number("threshold").map_or(spread.usual_t, f64::abs);
    let truth = scenario.is_on("truth").then(|| {
        let tilt = question.tilt && scenario.is_on("logarithmic");
        let analysis = Analysis::of_radii(&Question { tilt, ..question.clone() }, &[], work);
        let chance = match analysis.exact_tail() {
            Some(_) => summary.exact_tail_at(t, work).map(|p| (p, (p, p))),
            None => analysis.simulated.as_ref().and_then(|runs| runs.at(t)).map(|at| (at.p, (at.lo, at.hi))),
        };
        Truth { analysis, chance }
    });
    let outcome =
        |bound: &'static Bound| (bound, bound.outcome(summary.facts(), question.side, question.delta));
    let (beyond, bounds) =
        (spread.ruler.count_beyond(values, t), bounds.iter().copied().map(outcome).collect());
    Some(Findings { scenario, values, centre, spread, t, beyond, bounds, truth })
}

fn publish(page: &mut Page, findings: &Findings) {
    let Findings { scenario, centre, t, .. } = findings;
    page.number("beyond", f64::from(findings.beyond));
    page.number("share", findings.share());
    page.number("threshold", *t);
    page.number("centre", scenario.setup.offset + centre.value);
    let chance = findings.truth.as_ref().and_then(|truth| truth.chance);
    page.within("chance", chance);
    page.number("truth", findings.true_radius().map(|radius| radius.value));
    page.limit("truth", findings.true_radius().map(|radius| (radius.lo, radius.hi)));
    for (bound, outcome) in &findings.bounds {
        let Some(curve) = outcome.curve() else { continue };
        page.number(bound.id, curve.radius);
        page.number(format!("{}.chance", bound.id), curve.tail(*t));
        if scenario.is_on("radii") {
            let passed = findings.passed(curve.radius);
            page.number(format!("{}.beyond", bound.id), f64::from(passed));
        }
    }
}

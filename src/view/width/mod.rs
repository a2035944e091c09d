//! How many observations do I need? The deviation against n and against δ, and the tightest bound at each.

mod claimed;
mod map;
mod needed;
mod plots;
mod scan;
mod solver;

use super::View;
use super::kit::{Control, Page, claim, shared, sizes, stops};
use crate::analysis::differences::window;
use crate::analysis::expansion::{Expansion, SWEEP_REPS};
use crate::analysis::sweep::{Plan, at_round_sizes};
use crate::analysis::threshold::{Goal, Step, Threshold, safe_from};
use crate::analysis::{Analysis, Question, Radius};
use crate::analysis::{Need, Summary};
use crate::bound::{Bound, Curve, Outcome};
use crate::figure::{Rich, numeral};
use crate::scenario::{Key, Kind, Outline, Scenario};
use crate::setup::{MAX_N, Setup};
use crate::work::{Runner, Work};
use needed::Needed;
use scan::Aim;

pub const ENTRY: View = View {
    outline: Outline {
        id: "width",
        about: None,
        keys: &[
            Key::new("solve", "Solve for", Kind::word(&["n", "delta", "deviation"]), "n"),
            Key::new("deviation", "Deviation $t$", Kind::real(1e-100, 1e100), ""),
            claim::SEARCH,
        ],
        opening: &[("stat", "mean"), ("delta", "0.05"), ("side", "both")],
    },
    title: "n and δ",
    menu: None,
    question: "How many observations do I need?",
    page,
    jobs: &[Runner::of::<map::Radii>(), Runner::of::<scan::Verdicts>()],
};

/// A bound at each size of the sweep.
struct Series {
    bound: &'static Bound,
    /// At the scenario's own n.
    outcome: Outcome,
    curves: Vec<Option<Curve>>,
    shown: bool,
}

impl Series {
    /// Not an approximation, a median of random radii, or a theorem whose assumption is broken.
    fn is_guarantee(&self) -> bool {
        self.bound.is_guarantee() && !matches!(self.outcome, Outcome::Broken(..))
    }

    fn coincides(&self, other: &Self) -> bool {
        let same = |(a, b): (&Option<Curve>, &Option<Curve>)| match (a, b) {
            (Some(a), Some(b)) => a.coincides(b),
            _ => a.is_none() && b.is_none(),
        };
        self.is_guarantee() == other.is_guarantee() && self.curves.iter().zip(&other.curves).all(same)
    }
}

/// Shown bounds that are one curve.
struct Group<'a> {
    members: Vec<&'a Series>,
    name: String,
}

impl Group<'_> {
    fn lead(&self) -> &Series {
        self.members[0]
    }
}

/// Where one group becomes tighter than another for good.
struct Crossover<'a> {
    winner: &'a Group<'a>,
    loser: &'a Group<'a>,
    from: Threshold,
}

struct Findings<'a> {
    scenario: &'a Scenario,
    analysis: Analysis,
    summaries: Vec<Summary>,
    truths: Vec<Option<Radius>>,
    /// The sizes whose truth is approximated, and the largest that was simulated for that.
    approximated: (Vec<f64>, u32),
    /// The true n, where n is the unknown.
    needed: Option<Needed>,
    /// The true radius at an exact n needed and at a few sizes before, where the saw last crosses the goal.
    last_tooth: Vec<(f64, Radius)>,
    series: Vec<Series>,
    /// The deviation that the solver is given.
    deviation: f64,
    /// A hundredth of the values that f can take, or would mostly take.
    usual_deviation: f64,
    plan: Plan,
}

impl<'a> Findings<'a> {
    fn new(scenario: &'a Scenario, work: &mut Work) -> Self {
        let (question, shown) = (scenario.question(), scenario.bounds());
        let (analysis, setups) =
            (Analysis::of_radii(&question, &shown, work), at_round_sizes(&scenario.setup, MAX_N));
        let plan = Plan::of_runs(&setups, &question, SWEEP_REPS);
        let summaries: Vec<Summary> = setups
            .iter()
            .map(|setup| {
                Summary::new(
                    &question,
                    setup,
                    &[Need::Radius, Need::Bounds(&shown)],
                    plan.reps_at(setup),
                    work,
                )
            })
            .collect();
        let follow = |bound: &'static Bound| {
            let shown = shown.iter().any(|other| other.id == bound.id);
            let curve = |summary: &Summary| {
                bound.outcome(summary.facts(), question.side, question.delta).curve().cloned()
            };
            let curves = if shown { summaries.iter().map(curve).collect() } else { Vec::new() };
            Series { bound, outcome: analysis.bound(bound), curves, shown }
        };
        let series = super::kit::listed_bounds(scenario).into_iter().map(follow).collect();
        let usual_deviation = usual_deviation(setups.last().unwrap_or(&scenario.setup));
        let deviation = scenario.optional_number("deviation").unwrap_or(usual_deviation);
        let mut truths: Vec<_> = summaries.iter().map(|summary| summary.radius(work)).collect();
        let approximated = approximate(&question, &summaries, &mut truths, work);
        let aim = Aim {
            side: question.side,
            inclusive: question.terms.inclusive,
            delta: question.delta,
            deviation,
        };
        let needed = (scenario.text("solve") == "n")
            .then(|| needed::find(&summaries, &truths, !approximated.0.is_empty(), aim, work))
            .flatten();
        let from = needed.filter(|needed| needed.lo == needed.hi).map(|needed| needed.lo);
        let before = |n: f64| [n, n - 1.0, 0.9 * n, 0.8 * n, 0.7 * n, 0.6 * n].map(f64::floor);
        let radius = |n: f64| {
            let setup = (n >= 1.0).then(|| scenario.setup.with_n(n as u32).ok())??;
            Some((n, Summary::exact(&question, &setup, work).radius(work)?))
        };
        Self {
            scenario,
            truths,
            approximated,
            needed,
            last_tooth: from.into_iter().flat_map(before).filter_map(radius).collect(),
            analysis,
            summaries,
            series,
            deviation,
            usual_deviation,
            plan,
        }
    }

    fn question(&self) -> &Question {
        &self.analysis.question
    }

    /// The true radius at the scenario's own n.
    fn truth(&self) -> Option<Radius> {
        self.analysis.radius()
    }

    fn groups(&self) -> Vec<Group<'_>> {
        let mut groups: Vec<Group> = Vec::new();
        for series in self.series.iter().filter(|series| series.curves.iter().any(Option::is_some)) {
            let name = series.bound.name_for(&self.scenario.setup);
            match groups.iter_mut().find(|group| group.lead().coincides(series)) {
                Some(group) => {
                    group.members.push(series);
                    group.name += &format!(" = {name}");
                }
                None => groups.push(Group { members: vec![series], name: name.into() }),
            }
        }
        groups
    }

    /// How far a bound is from `goal` at each size: from its `rival`, or else from the deviation given.
    fn steps(&self, goal: Goal, series: &Series, rival: Option<&Series>) -> Vec<Step> {
        let step = |(i, curve): (usize, &Option<Curve>)| {
            let (limit, exact) = match rival {
                Some(rival) => rival.curves[i].as_ref().map(|curve| (curve.radius, !curve.estimated))?,
                None => (self.deviation, true),
            };
            let curve = curve.as_ref()?;
            Some(Step {
                n: self.summaries[i].n(),
                excess: goal.excess(safe_from(curve, &self.question().terms, self.question().delta), limit),
                exact: exact && !curve.estimated,
            })
        };
        series.curves.iter().enumerate().filter_map(step).collect()
    }

    fn crossovers<'g>(&self, groups: &'g [Group<'g>], work: &mut Work) -> Vec<Crossover<'g>> {
        let mut crossovers = Vec::new();
        for (winner, loser) in
            groups.iter().flat_map(|winner| groups.iter().map(move |loser| (winner, loser)))
        {
            let goal = Goal::Beats(winner.lead().bound.index(), loser.lead().bound.index());
            let steps = self.steps(goal, winner.lead(), Some(loser.lead()));
            if steps.iter().any(|step| step.excess > 1e-6) {
                let from =
                    Threshold::find(goal, &steps, self.question(), work).filter(|from| from.n().is_some());
                crossovers.extend(from.map(|from| Crossover { winner, loser, from }));
            }
        }
        crossovers
    }
}

/// Fills in the `truths` past the last that is exact or simulated, where the expansion holds.
fn approximate(
    question: &Question,
    summaries: &[Summary],
    truths: &mut [Option<Radius>],
    work: &mut Work,
) -> (Vec<f64>, u32) {
    let is_known = |(summary, truth): (&Summary, &Option<Radius>)| truth.is_some() || summary.is_exact();
    let first = summaries.iter().zip(&*truths).rposition(is_known).map_or(0, |last| last + 1);
    let is_wanted = first < truths.len() && summaries.iter().all(Summary::is_settled);
    let Some(expansion) = is_wanted.then(|| Expansion::of(question, work)).flatten() else {
        return (Vec::new(), 0);
    };
    let mut sizes = Vec::new();
    for (summary, truth) in summaries.iter().zip(truths).skip(first).rev() {
        *truth = expansion.at(summary, work).and_then(|tail| tail.radius(question.delta));
        sizes.extend(truth.map(|_| summary.n()));
    }
    (sizes, expansion.top)
}

/// Without any explanation in brackets.
fn short_name(bound: &Bound, setup: &Setup) -> &'static str {
    bound.name_for(setup).split(" (").next().unwrap_or_default()
}

fn usual_deviation(setup: &Setup) -> f64 {
    let widths = [setup.structure.range, window(setup), (0.0, 1.0)].map(|(lo, hi)| hi - lo);
    let width = widths.into_iter().find(|width| width.is_normal()).unwrap_or(1.0);
    numeral::round_step(numeral::round_to(width, 2) / 100.0).clamp(1e-96, 1e96)
}

fn deviation_stops(findings: &Findings) -> Vec<f64> {
    stops::logarithmic(findings.usual_deviation / 100.1, findings.usual_deviation * 100.1)
}

fn page(scenario: &Scenario, work: &mut Work) -> Page {
    let findings = Findings::new(scenario, work);
    let groups = findings.groups();
    let crossovers = findings.crossovers(&groups, work);
    let mut page = Page {
        panels: vec![
            plots::against_n(&findings, &groups, &crossovers),
            plots::against_delta(&findings, &groups),
        ],
        controls: controls(&findings),
        ..Page::default()
    };
    map::add(&mut page, &findings, &groups, work);
    solver::fill(&mut page, &findings, work);
    solver::list_crossovers(&mut page, &crossovers);
    claimed::fill(&mut page, &findings, work);

    page.notes.extend(scenario.setup.stat.remark().map(Rich::plain));
    page.add_notes(&findings.analysis);
    if findings.summaries.iter().any(|summary| summary.simulated.is_some() && !summary.is_exact()) {
        let (reps, top) =
            (numeral::count(findings.plan.reps as f64), numeral::count(findings.plan.top.into()));
        let note = format!(
            "Against $n$, the truth is simulated from {reps} samples at each size up to {top}, where they resolve $δ$."
        );
        page.methods.push(note.into());
    } else if findings.summaries.iter().any(|summary| summary.is_settled() && !summary.is_exact()) {
        page.methods.push("Against $n$, the truth is exact as far as that is quick.".into());
    }
    if let (Some(from), top) = (findings.approximated.0.last(), findings.approximated.1) {
        let [from, top] = [*from, top.into()].map(numeral::count);
        page.notes.push(format!("From $n$ = {from} the truth is approximated (dotted).").into());
        let method = format!(
            "The approximation is an expansion in $1/√n$ that was fitted to smaller samples and predicted those of {top}."
        );
        page.methods.push(method.into());
    }
    page
}

fn controls(findings: &Findings) -> Vec<Control> {
    let scenario = findings.scenario;
    let mut controls = sizes::controls(scenario);
    controls.push(shared::delta(scenario));
    if scenario.text("solve") != "deviation" {
        let (stops, label) = (deviation_stops(findings), scenario.key("deviation").label.into());
        let (at, text) = (stops::nearest(&stops, findings.deviation), crate::input::show(findings.deviation));
        controls.push(Control::Slider { key: "deviation".into(), label, stops, at, text, compact: false });
    }
    controls.extend([
        Control::choice(scenario, "solve", &[("n", "n"), ("delta", "δ"), ("deviation", "Deviation")]),
        shared::side(scenario),
        sizes::settings(scenario),
    ]);
    controls
}

//! How much does Efron–Stein lose? Var f ≤ EΣ² ≤ Houdré's bounds, and the estimator v_f.

mod estimator;

use super::View;
use super::kit::{Page, Table, shared, sizes};
use crate::analysis::houdre::{Interactions, Loss, RESOLUTION};
use crate::analysis::sweep::{Plan, affordable, at_round_sizes};
use crate::analysis::{Estimate, Question};
use crate::analysis::{Need, Summary};
use crate::figure::{Figure, Rich, Role, numeral};
use crate::scenario::{Outline, Scenario};
use crate::setup::{MAX_N, Setup};
use crate::work::Work;
use std::rc::Rc;

pub const ENTRY: View = View {
    outline: Outline {
        id: "variance",
        about: None,
        keys: &[],
        opening: &[("dist", "bernoulli(0.2)"), ("stat", "u-variance"), ("n", "100")],
    },
    title: "Variance",
    menu: Some("Why it works"),
    question: "How much does Efron–Stein lose?",
    page,
    jobs: &[],
};

/// What is added to the variance: the true loss, then each of Houdré's bounds on it.
const EXCESSES: [(&str, &str, Role); 3] = [
    ("loss", "Efron–Stein", Role::Series(0)),
    ("houdre", "Houdré", Role::Series(2)),
    ("houdre-j", "Houdré with J", Role::Series(1)),
];

/// The chain of inequalities at one sample size.
struct Chain {
    summary: Summary,
    excesses: [Option<Estimate>; 3],
}

impl Chain {
    /// `reps` are for plain runs and for second differences, where either is needed.
    fn new(question: &Question, setup: &Rc<Setup>, reps: [Option<u64>; 2], work: &mut Work) -> Self {
        let summary = Summary::new(question, setup, &[Need::Variance], reps[0], work);
        let loss = Loss::of(&summary, question.seed, reps[1], work);
        let worst = summary.sensitivity().map(|sensitivity| Estimate::exact(sensitivity.j.powi(2) / 8.0));
        Self { summary, excesses: [loss.actual, loss.houdre, worst] }
    }

    fn is_additive(&self) -> bool {
        let setup = self.summary.setup();
        setup.is_mean() || setup.n == 1 || self.excesses[2] == Some(Estimate::exact(0.0))
    }

    fn total(&self, excess: usize) -> Option<Estimate> {
        let (variance, excess) = (self.summary.variance()?, self.excesses[excess]?);
        Some(Estimate { value: variance.value + excess.value, se: variance.se.hypot(excess.se) })
    }
}

fn page(scenario: &Scenario, work: &mut Work) -> Page {
    let mut controls = sizes::controls(scenario);
    controls.extend([shared::delta(scenario), sizes::settings(scenario)]);
    let setup = scenario.setup.basis();
    if setup.moment_order() <= 2.0 {
        return sizes::explanation(
            &format!("Here $f$ {} variance, because of heavy tails.", setup.has_no()),
            controls,
        );
    }
    let question = Question { setup: setup.clone(), ..scenario.question() };
    let mut setups = at_round_sizes(setup, MAX_N);
    setups.retain(|setup| setup.moment_order() > 2.0);
    let plans =
        [Plan::of_runs(&setups, &question, (2e3, 2e4)), Plan::new(&setups, (1e3, 1e4), Interactions::cost)];
    let own = [
        Some(question.reps().min(question.reps.unwrap_or(100_000))),
        affordable(Interactions::cost(setup), 2e4),
    ];
    let here = Chain::new(&question, setup, own, work);
    let chains: Vec<Chain> = setups
        .iter()
        .map(|setup| Chain::new(&question, setup, plans.map(|plan| plan.reps_at(setup)), work))
        .collect();

    let mut page = Page {
        panels: vec![levels(scenario, &chains), losses(scenario, &chains)],
        tables: vec![table(&here)],
        controls,
        ..Page::default()
    };
    let summaries: Vec<&Summary> = chains.iter().map(|chain| &chain.summary).collect();
    estimator::fill(&mut page, scenario, &here.summary, &summaries, work);
    page.sentence = sentence(&here, work.is_idle());
    page.estimate("variance", here.summary.variance());
    page.estimate("efron-stein", here.total(0));
    for ((id, ..), excess) in EXCESSES.iter().zip(here.excesses) {
        page.estimate(id, excess);
    }
    let notes = [
        (
            chains.iter().any(|chain| chain.excesses[1].is_none()) && work.is_idle(),
            "A simulated curve is left out where it would take too long, or rests on samples too rare for the runs.",
        ),
        (
            !scenario.setup.process.is_independent(),
            "These theorems need independent observations, so the repeats are left out.",
        ),
        (!scenario.setup.target.is_centred(), "This is one of the K means, not the worst of them."),
        (
            here.summary.is_settled() && here.summary.sensitivity().is_none(),
            &format!("{}, so there is no J, and no band for the estimator.", setup.why_no_constants()),
        ),
    ];
    page.notes.extend(
        notes
            .into_iter()
            .filter(|note| note.0)
            .map(|note| note.1)
            .chain(setup.stat.remark())
            .map(Rich::plain),
    );
    page
}

fn sentence(here: &Chain, done: bool) -> Rich {
    let n = numeral::count(here.summary.n());
    let Some(variance) = here.summary.variance() else {
        let state = if done { "unknown: no runs that can be afforded show it" } else { "**…**" };
        return format!("At $n$ = {n}, the variance is {state}.").into();
    };
    let size = sizes::with_error(variance);
    let Some(loss) = here.excesses[0] else {
        let state = if done { "unknown: no runs that can be afforded show it" } else { "**…**" };
        return format!("The variance is **{size}**. What Efron–Stein adds is {state}.").into();
    };
    if here.is_additive() {
        return format!("Efron–Stein loses **nothing**: here $f$ is a sum, and its variance is **{size}**.")
            .into();
    } else if variance.value == 0.0 {
        return format!("At $n$ = {n}, $f$ all but never moves: its variance is **under 10⁻³⁰⁰**.").into();
    } else if loss.value == 0.0 {
        let share = numeral::trimmed(100.0 * RESOLUTION);
        return format!("Efron–Stein overstates the variance, **{size}**, by **under {share}%**.").into();
    }
    let percent = |excess: Estimate| {
        let share = excess.value / variance.value;
        let se = excess.se.hypot(share * variance.se) / variance.value;
        format!("**{}**", sizes::in_units(Estimate { value: 100.0 * share, se: 100.0 * se }, "%"))
    };
    let allowed =
        here.excesses[1].or(here.excesses[2]).map(|excess| format!(" Houdré allows {}.", percent(excess)));
    format!("Efron–Stein overstates the variance by {}.{}", percent(loss), allowed.unwrap_or_default()).into()
}

fn curve(
    chains: &[Chain],
    scale: fn(f64) -> f64,
    pick: &dyn Fn(&Chain) -> Option<Estimate>,
) -> Vec<(f64, Estimate)> {
    let point = |chain: &Chain| {
        let (n, Estimate { value, se }) = (chain.summary.n(), pick(chain)?);
        Some((n, Estimate { value: scale(n) * value, se: scale(n) * se }))
    };
    chains.iter().filter_map(point).collect()
}

/// Times n, so that the curves level off and their distances show.
fn levels(scenario: &Scenario, chains: &[Chain]) -> Figure {
    // Further out they are one line.
    let top = scenario.setup.n.max(1000);
    let chains =
        &chains[..chains.len().min(1 + chains.partition_point(|chain| chain.summary.setup().n < top))];
    let (mut marks, additive) = (Vec::new(), chains.iter().all(Chain::is_additive));
    for (i, (_, name, role)) in EXCESSES.into_iter().enumerate().rev().filter(|_| !additive) {
        marks.extend(sizes::estimated_line(role, name, &curve(chains, |n| n, &|chain| chain.total(i))));
    }
    let name = if additive { "Variance = Efron–Stein = Houdré" } else { "Variance" };
    marks.extend(sizes::estimated_line(
        Role::Truth,
        name,
        &curve(chains, |n| n, &|chain| chain.summary.variance()),
    ));
    // A bound that is far too loose may leave the frame.
    let ceiling =
        100.0 * sizes::heights(&marks[marks.len().saturating_sub(1)..]).into_iter().fold(0.0, f64::max);
    let heights: Vec<f64> =
        sizes::heights(&marks).into_iter().map(|height| height.clamp(1e-10 * ceiling, ceiling)).collect();
    let y = sizes::log_axis("$n$ × value", &heights);
    let figure =
        Figure::new("levels", sizes::axis(scenario, top), y).titled("The variance and its upper bounds");
    Figure { marks, handles: vec![sizes::rule(scenario)], ..figure }
}

fn losses(scenario: &Scenario, chains: &[Chain]) -> Figure {
    let (mut marks, additive) = (Vec::new(), chains.iter().all(Chain::is_additive));
    for (i, (_, name, role)) in EXCESSES.into_iter().enumerate().rev().filter(|_| !additive) {
        let points = curve(chains, |_| 1.0, &|chain| chain.excesses[i].filter(|excess| excess.value > 0.0));
        let name = if i == 0 { name.to_owned() + &slope(&points) } else { name.into() };
        marks.extend(sizes::estimated_line(role, &name, &points));
    }
    let points = curve(chains, |_| 1.0, &|chain| chain.summary.variance());
    marks.extend(sizes::estimated_line(Role::Truth, &format!("Variance{}", slope(&points)), &points));
    // A term that all but vanishes may leave the frame, and not squash the others.
    let mut heights = sizes::heights(&marks);
    let floor = 1e-16 * points.first().map_or(0.0, |point| point.1.value);
    heights.iter_mut().for_each(|height| *height = height.max(floor));
    let title = if additive {
        "A sum has no interactions: nothing is added"
    } else {
        "What each adds to the variance"
    };
    let figure = Figure::new("losses", sizes::axis(scenario, MAX_N), sizes::log_axis("value", &heights));
    Figure { marks, handles: vec![sizes::rule(scenario)], ..figure.titled(title) }
}

/// ", slope −2.0", over the last decade of sizes. A steeper fall is no power of n.
fn slope(points: &[(f64, Estimate)]) -> String {
    let [.., (from, start), _, _, (to, end)] = points else { return String::new() };
    let slope = (end.value / start.value).ln() / (to / from).ln();
    let resolved = (-4.5..4.5).contains(&slope) && end.se < 0.2 * end.value && start.se < 0.2 * start.value;
    if resolved { format!(", slope {}", numeral::fixed(slope, 1)) } else { String::new() }
}

fn table(here: &Chain) -> Table {
    let text = |estimate: Option<Estimate>| estimate.map_or("–".into(), sizes::with_error);
    let formulas = [
        r"\sigma^2 \le E\Sigma^2 = \sum_k \tfrac12 E(D^k f)^2",
        r"E\Sigma^2 \le \sigma^2 + \tfrac18 \sum_{k \ne l} E(D^l D^k f)^2",
        r"E\Sigma^2 \le \sigma^2 + J^2/8",
    ];
    let mut rows = vec![sizes::quantity(
        "Variance",
        Role::Truth,
        text(here.summary.variance()),
        "",
        r"\sigma^2 = E(f - Ef)^2",
    )];
    for (i, (_, name, role)) in EXCESSES.into_iter().enumerate() {
        let adds =
            here.excesses[i].map_or(String::new(), |excess| format!("adds {}", sizes::with_error(excess)));
        rows.push(sizes::quantity(name, role, text(here.total(i)), &adds, formulas[i]));
    }
    sizes::quantities("The variance, its bounds and its estimator", "At this $n$", rows)
}

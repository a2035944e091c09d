//! The variance and its upper bounds against n, and what each adds to it.

use super::chain::{Chain, HOUDRE, LOSS, TERMS, VARIANCE, WITH_J};
use crate::analysis::Estimate;
use crate::figure::{Figure, Mark, Point, Role, Shape, numeral};
use crate::scenario::Scenario;
use crate::setup::MAX_N;
use crate::view::kit::sizes;

/// A line, dotted from the size `from` on, where it is approximated. The first of its parts has the name.
pub fn continued(role: Role, name: &str, points: &[Point], from: f64) -> Vec<Mark> {
    let known = points.partition_point(|point| point.0 < from);
    let mut marks = vec![Mark::line(role, points[..known].to_vec()).named(name).lagging()];
    if known < points.len() {
        let rest = sizes::approximated_line(role, points[known.saturating_sub(1)..].to_vec());
        marks.push(rest.named(format!("{name}, approximated")).lagging());
    }
    marks
}

/// Whether J does not fall with n, so that Houdré's bound with J soon dwarfs the rest.
pub fn is_j_idle(chains: &[Chain]) -> bool {
    chains.last().is_some_and(|last| !last.summary.setup().structure.is_weak)
}

/// The terms to draw, from the top. Those that coincide share a curve.
fn drawn(chains: &[Chain]) -> Vec<(usize, &'static str)> {
    if chains.iter().all(Chain::is_additive) {
        return vec![(VARIANCE, "Variance")];
    }
    // With no component beyond the second, Houdré's inequality is an equality.
    let is_equality = chains[0].summary.setup().structure.degree == Some(2);
    let is_left_out = |term| term == HOUDRE && is_equality || term == WITH_J && is_j_idle(chains);
    let name =
        |term: usize| if term == LOSS && is_equality { "Efron–Stein = Houdré" } else { TERMS[term].1 };
    (0..TERMS.len()).rev().filter(|&term| !is_left_out(term)).map(|term| (term, name(term))).collect()
}

/// The longest run of sizes with no value missing: a line across a gap might pass under the variance.
fn unbroken(chains: &[Chain], point: &dyn Fn(&Chain) -> Option<(f64, Estimate)>) -> Vec<(f64, Estimate)> {
    let runs = chains.split(|chain| point(chain).is_none());
    runs.max_by_key(|run| run.len()).unwrap_or_default().iter().filter_map(point).collect()
}

fn curve(term: usize, name: &str, points: &[(f64, Estimate)], from: Option<&Chain>) -> Vec<Mark> {
    let mut marks = sizes::estimated_line(TERMS[term].2, name, points);
    if let Some(Mark { shape: Shape::Line(points), role, .. }) = marks.pop() {
        let mut parts = continued(role, name, &points, from.map_or(f64::INFINITY, Chain::n));
        parts[0].labelled = true;
        marks.extend(parts);
    }
    marks
}

/// One label serves all the dotted lines: that of the last, which is the variance's if it has one.
fn figure(mut figure: Figure, scenario: &Scenario, mut marks: Vec<Mark>) -> Figure {
    let is_continuation = |mark: &&mut Mark| matches!(mark.shape, Shape::Line(_)) && !mark.labelled;
    if let Some(last) = marks.iter_mut().rfind(is_continuation) {
        (last.labelled, last.tag) = (true, Some("approximated"));
    }
    (figure.marks, figure.handles) = (marks, vec![sizes::rule(scenario)]);
    figure
}

/// Times n, so that the curves level off and their distances show.
pub fn levels(scenario: &Scenario, all: &[Chain]) -> Figure {
    // Further out they are one line.
    let top = scenario.setup.n.max(1000);
    let chains = &all[..all.len().min(1 + all.partition_point(|chain| chain.summary.setup().n < top))];
    let (terms, mut marks) = (drawn(all), Vec::new());
    for &(term, name) in &terms {
        let point = |chain: &Chain| {
            let (n, Estimate { value, se }) = (chain.n(), chain.total(term)?);
            Some((n, Estimate { value: n * value, se: n * se }))
        };
        let name = if terms.len() == 1 { "Variance = Efron–Stein = Houdré" } else { name };
        let points = unbroken(chains, &point);
        marks.extend(curve(
            term,
            name,
            &points,
            chains.iter().find(|chain| chain.is_total_approximated(term)),
        ));
    }
    // A bound that is far too loose may leave the frame.
    let variances = chains.iter().filter_map(|chain| Some(chain.n() * chain.terms[VARIANCE]?.value));
    let ceiling = 100.0 * variances.fold(0.0, f64::max);
    let heights: Vec<f64> =
        sizes::heights(&marks).into_iter().map(|height| height.clamp(1e-10 * ceiling, ceiling)).collect();
    let frame = Figure::new("levels", sizes::axis(scenario, top), sizes::log_axis("$n$ × value", &heights));
    figure(frame.titled("The variance and its upper bounds"), scenario, marks)
}

pub fn losses(scenario: &Scenario, chains: &[Chain]) -> Figure {
    let (terms, mut marks) = (drawn(chains), Vec::new());
    for &(term, name) in &terms {
        let point = |chain: &Chain| {
            Some((chain.n(), chain.terms[term].filter(|own| own.value > 0.0 || term == VARIANCE)?))
        };
        let points = unbroken(chains, &point);
        let from = chains.iter().find(|chain| chain.is_approximated[term]);
        // An approximation has its slope by assumption.
        let known = points.partition_point(|point| from.is_none_or(|from| point.0 < from.n()));
        let slope = if term <= LOSS { slope(&points[..known]) } else { String::new() };
        marks.extend(curve(term, &format!("{name}{slope}"), &points, from));
    }
    // A term that all but vanishes may leave the frame, and not squash the others.
    let floor =
        1e-16 * chains.iter().find_map(|chain| chain.terms[VARIANCE]).map_or(0.0, |first| first.value);
    let mut heights: Vec<f64> = sizes::heights(&marks).into_iter().map(|height| height.max(floor)).collect();
    // Room for the tag above a level line.
    heights.push(20.0 * heights.iter().copied().fold(0.0, f64::max));
    let title = if terms.len() == 1 {
        "A sum has no interactions: nothing is added"
    } else {
        "What each adds to the variance"
    };
    let frame = Figure::new("losses", sizes::axis(scenario, MAX_N), sizes::log_axis("value", &heights));
    figure(frame.titled(title), scenario, marks)
}

/// ", slope −2.0", over the last decade of sizes. A steeper fall is no power of n.
fn slope(points: &[(f64, Estimate)]) -> String {
    let [.., (from, start), _, _, (to, end)] = points else { return String::new() };
    let slope = (end.value / start.value).ln() / (to / from).ln();
    let resolved = (-4.5..4.5).contains(&slope) && end.se < 0.2 * end.value && start.se < 0.2 * start.value;
    if resolved { format!(", slope {}", numeral::fixed(slope, 1)) } else { String::new() }
}

//! The deviation against n, and against δ.

use super::{Crossover, Findings, Group, deviation_stops};
use crate::analysis::Radius;
use crate::bound::Outcome;
use crate::figure::{Axis, Figure, Freedom, Handle, Mark, Point, Role, Scale, Shape, Span, change, numeral};
use crate::input::show;
use crate::numeric::sorting::sort_few;
use crate::setup::MAX_N;
use crate::view::kit::{shared, sizes, stops};

const LABEL: &str = "deviation $t$";

fn line(group: &Group, name: &str, points: Vec<Point>) -> Mark {
    let caveat =
        if matches!(group.lead().outcome, Outcome::Broken(..)) { " (assumption broken)" } else { "" };
    // Where a bound says nothing, its line has not begun.
    let points = points.into_iter().filter(|point| point.1.is_finite()).collect();
    Mark::line(Role::Bound(group.lead().bound.id), points).labelled(name.to_owned() + caveat).lagging()
}

/// `at_size` at each size of the sweep, with `here` in its place among them.
fn along<T>(findings: &Findings, at_size: impl Fn(usize) -> Option<T>, here: Option<T>) -> Vec<(f64, T)> {
    let n = findings.scenario.number("n");
    let sizes =
        findings.summaries.iter().enumerate().filter(|(_, summary)| here.is_none() || summary.n() != n);
    let mut points: Vec<(f64, T)> =
        sizes.filter_map(|(i, summary)| Some((summary.n(), at_size(i)?))).collect();
    // Past the end of the sweep, a line to this point would be drawn through sizes that nobody measured.
    let place = points.partition_point(|point| point.0 < n);
    if let Some(here) = here.filter(|_| points.last().is_some_and(|last| n <= 2.5 * last.0)) {
        points.insert(place, (n, here));
    }
    points
}

/// The height of a line on log–log axes.
fn height(points: &[Point], x: f64) -> Option<f64> {
    let pair = points.windows(2).find(|pair| (pair[0].0..=pair[1].0).contains(&x))?;
    let span = |from, to| Span { scale: Scale::Log, from, to };
    Some(span(pair[0].1, pair[1].1).value(span(pair[0].0, pair[1].0).fraction(x)))
}

fn radii(findings: &Findings, group: &Group) -> Vec<Point> {
    let lead = group.lead();
    along(findings, |i| Some(lead.curves[i].as_ref()?.radius), lead.outcome.curve().map(|curve| curve.radius))
}

pub fn against_n(findings: &Findings, groups: &[Group], crossovers: &[Crossover]) -> Figure {
    let scenario = findings.scenario;
    let mut marks: Vec<Mark> =
        groups.iter().map(|group| line(group, &group.name, radii(findings, group))).collect();
    let mut truths: Vec<(f64, Radius)> = along(findings, |i| findings.truths[i], findings.truth());
    truths.extend(&findings.last_tooth);
    sort_few(&mut truths, |a, b| a.0.total_cmp(&b.0));
    truths.dedup_by_key(|truth| truth.0);
    if truths.iter().any(|(_, truth)| truth.lo < truth.hi) {
        let band = Shape::Band(truths.iter().map(|(n, truth)| (*n, truth.lo, truth.hi)).collect());
        marks.push(Mark::new(Role::Truth, band).named("Truth, 95% limits").lagging());
    }
    let points: Vec<Point> = truths.iter().map(|(n, truth)| (*n, truth.value)).collect();
    let from = findings.approximated.0.last().copied().unwrap_or(f64::INFINITY);
    let known = points.partition_point(|point| point.0 < from);
    if known > 0 {
        marks.push(Mark::line(Role::Truth, points[..known].to_vec()).labelled("Truth").lagging());
    }
    if known < points.len() {
        // It goes on from the known sizes only where none is missing in between.
        let joins = known > 0 && points[known].0 <= 2.5 * points[known - 1].0;
        let line = Mark::line(Role::Truth, points[known - usize::from(joins)..].to_vec()).dashed(&[0.6, 1.2]);
        marks.push(line.labelled(if known > 0 { "approximated" } else { "Truth, approximated" }).lagging());
    }

    let mut heights = sizes::heights(&marks);
    heights.retain(|height| *height > 1e-4 * findings.usual_deviation);
    heights.push(findings.deviation);
    let key = if crossovers.is_empty() { "" } else { "; coloured dots are crossovers" };
    let title = format!("Against $n$, at $δ$ = {}{key}", numeral::trimmed(findings.question().delta));
    let mut figure = Figure::new("by-n", sizes::axis(scenario, MAX_N), sizes::log_axis(LABEL, &heights))
        .titled(title)
        .wide();
    shade_beyond_reach(
        &mut figure,
        findings
            .summaries
            .last()
            .and_then(|summary| Some((summary, summary.centre()?)))
            .map_or(findings.analysis.reach, |(summary, centre)| {
                summary.setup().reach(centre.value, findings.question().side)
            }),
    );
    figure.marks.extend(marks);
    figure.marks.extend(crossovers.iter().filter_map(|crossover| dot(findings, groups, crossover)).flatten());
    let here = findings.truth().map(|truth| vec![(scenario.number("n"), truth.value)]);
    figure.marks.extend(here.map(|here| Mark::points(Role::Truth, here)));
    figure.handles.push(sizes::rule(scenario));
    figure.handles.extend(deviation_rule(findings));
    figure
}

fn shade_beyond_reach(figure: &mut Figure, reach: f64) {
    if reach.is_finite() {
        let beyond = Shape::Region { x: (0.0, f64::INFINITY), y: (reach, f64::INFINITY) };
        // The narrow figure has no room for the words.
        figure
            .add(Mark {
                labelled: figure.wide, ..Mark::new(Role::Muted, beyond).named("out of f’s reach")
            });
    }
}

/// Where the tightest bound changes hands, a line drops from it to a label that is clear of the curves.
fn dot(findings: &Findings, groups: &[Group], crossover: &Crossover) -> Option<Vec<Mark>> {
    let (n, Crossover { winner, loser, from }) = (crossover.from.n()?, crossover);
    let at = |group: &Group| height(&radii(findings, group), n);
    let t = at(winner).filter(|t| t.is_finite())?;
    let is_third =
        |group: &&Group| group.lead().is_guarantee() && group.name != winner.name && group.name != loser.name;
    let tightest = groups.iter().filter(is_third).all(|group| at(group).is_none_or(|other| other >= t));
    let role = Role::Bound(winner.lead().bound.id);
    let name = sizes::equation(*from, '\u{a0}');
    let mut marks = vec![Mark::points(role, vec![(n, t)]).named(&name)];
    if tightest && winner.lead().is_guarantee() {
        marks.push(
            Mark::new(role, Shape::Segments(vec![((n, t), (n, 1e-30 * t))]))
                .dashed(&[])
                .sized(1.0)
                .labelled(name),
        );
    }
    Some(marks)
}

fn deviation_rule(findings: &Findings) -> Option<Handle> {
    let (stops, label) = (deviation_stops(findings), format!("t = {}", numeral::trimmed(findings.deviation)));
    (findings.scenario.text("solve") != "deviation").then(|| {
        Handle::new(label, Role::Accent, Freedom::HorizontalRule, (1.0, findings.deviation), move |(_, t)| {
            change("deviation", show(stops::snap(&stops, t)))
        })
    })
}

/// The tail, turned on its side.
pub fn against_delta(findings: &Findings, groups: &[Group]) -> Figure {
    let (analysis, question) = (&findings.analysis, findings.question());
    let radii = |group: &Group| {
        let at = |delta| {
            Some((delta, group.lead().bound.outcome(&analysis.facts, question.side, delta).curve()?.radius))
        };
        // The wide figure says which bounds coincide; here there is room for one name.
        line(
            group,
            super::short_name(group.lead().bound, &question.setup),
            stops::delta().into_iter().filter_map(at).collect(),
        )
    };
    let mut marks: Vec<Mark> = groups.iter().map(radii).collect();
    let mut heights = sizes::heights(&marks);

    let mut truth: Vec<Point> = analysis.exact_curve().into_iter().map(|(t, p)| (p.max(1e-13), t)).collect();
    if truth.is_empty() {
        let mut simulated = analysis.simulated_curve();
        truth = simulated.iter().map(|(t, tail)| (tail.p, *t)).collect();
        // Limits that overlap would add up to a black blot.
        simulated.dedup_by(|next, kept| next.0 < 1.04 * kept.0);
        let limits = simulated.iter().map(|(t, tail)| ((tail.lo.max(1e-13), *t), (tail.hi, *t))).collect();
        marks.push(Mark::new(Role::Truth, Shape::Segments(limits)).faded(0.22).lagging());
    }
    heights.extend(truth.iter().filter(|point| (1e-12..=0.2).contains(&point.0)).map(|point| point.1));
    if !truth.is_empty() {
        marks.push(Mark::line(Role::Truth, truth).stepped(analysis.is_stepped()).labelled("Truth").lagging());
    }

    let (x, y) = (Axis::log("failure probability $δ$", 1e-12, 0.5), sizes::log_axis(LABEL, &heights));
    let title = format!("Against $δ$, at $n$ = {}", numeral::count(question.setup.n.into()));
    let mut figure = Figure::new("by-delta", x, y).titled(title);
    shade_beyond_reach(&mut figure, analysis.reach);
    figure.marks.extend(marks);
    let upright = shared::delta_rule(findings.scenario);
    let moved = upright.moved_to;
    figure.handles.push(Handle::new(
        upright.label,
        Role::Accent,
        Freedom::VerticalRule,
        (question.delta, 1.0),
        move |(x, y)| moved((y, x)),
    ));
    figure
}

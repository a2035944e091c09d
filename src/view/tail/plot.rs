use super::{Findings, Listed};
use crate::analysis::{Empirical, Method};
use crate::bound::{Curve, MOST_USUAL, Outcome, Tail};
use crate::figure::{Axis, Figure, Mark, Role, Shape, numeral};
use crate::setup::Side;
use crate::view::kit::shared;

const FLOOR: f64 = 1e-12;
/// A bound this many times the truth would squash it against a linear axis.
const LOOSE: f64 = 15.0;

pub fn figure(findings: &Findings, pins: &[Findings]) -> Figure {
    let Findings { scenario, question, analysis, .. } = findings;
    let simulated = analysis.simulated_curve();
    let mut figure =
        Figure::new("tail", t_axis(findings, &simulated), Axis::log(event(findings), FLOOR, 1.0));

    if analysis.reach.is_finite() {
        let beyond = Shape::Region { x: (analysis.reach, f64::INFINITY), y: (0.0, 1.0) };
        figure.add(Mark::new(Role::Muted, beyond).labelled("out of f’s reach"));
    }
    for pin in pins {
        figure.marks.extend(ghosts(pin, findings));
    }
    figure.marks.extend(bound_lines(findings));
    // Among many curves, the parts of one could not be told from the others.
    if findings.drawn().count() <= MOST_USUAL {
        figure
            .marks
            .extend(findings.drawn().flat_map(|(listed, curve)| parts(Role::Bound(listed.bound.id), curve)));
    }
    figure.marks.extend(truth_lines(findings, &simulated));

    let dot = |role, radius| Mark::points(role, vec![(radius, question.delta)]);
    figure.marks.extend(
        distinct(findings)
            .iter()
            .filter(|(_, curve)| curve.radius.is_finite())
            .map(|(group, curve)| dot(Role::Bound(group[0].bound.id), curve.radius)),
    );
    figure.marks.extend(findings.truth().map(|radius| dot(Role::Truth, radius)));
    figure.handles.push(shared::delta_rule(scenario));
    figure
}

fn event(findings: &Findings) -> String {
    let deviation = if findings.has_mean() { "f − Ef" } else { "f − median" };
    match findings.question.side {
        _ if !findings.question.setup.target.is_centred() => "$P(f > t)$".into(),
        Side::Upper => format!("$P({deviation} > t)$"),
        Side::Lower => format!("$P({deviation} < −t)$"),
        Side::Both => format!("$P(|{deviation}| > t)$"),
    }
}

fn t_axis(findings: &Findings, simulated: &[(f64, Empirical)]) -> Axis {
    let Findings { scenario, analysis, .. } = findings;
    let usable = |t: &f64| t.is_finite() && *t > 0.0;
    let radii = || findings.drawn().map(|pair| pair.1.radius).filter(usable);
    // Until the truth is known, a few standard deviations stand in for it.
    let spread = analysis.variance.as_ref().map(|variance| 2.5 * variance.value.sqrt());
    let seen = simulated.iter().rfind(|point| point.1.p > 1e-4).map(|point| point.0).filter(usable);
    let truth = findings.truth().filter(usable).or(spread.filter(usable)).or(seen);
    let truth = truth.or(radii().min_by(f64::total_cmp)).unwrap_or(1.0);
    let widest = radii().max_by(f64::total_cmp).unwrap_or(seen.unwrap_or(0.0).max(2.0 * truth)).max(truth);

    let (label, tmax) = ("deviation $t$", scenario.optional_number("tmax"));
    let logarithmic = match scenario.text("scale").as_str() {
        "" => tmax.is_none() && widest > LOOSE * truth,
        scale => scale == "log",
    };
    match (logarithmic, tmax) {
        (true, Some(tmax)) => Axis::log(label, (truth / 5.0).min(tmax / 10.0), tmax),
        (true, None) => {
            // With no bound to show, a heavy tail is followed until its evidence ends.
            let last =
                simulated.iter().rfind(|point| point.1.method == Method::Plain && radii().next().is_none());
            let common = simulated.iter().find(|point| point.1.p < 0.01).map(|point| point.0).filter(usable);
            let start = common.map_or(truth, |common| common.min(truth)) / 5.0;
            Axis::log(label, start, 4.0 * last.map_or(widest, |point| point.0.max(widest))).rounded()
        }
        (false, Some(tmax)) => Axis::linear(label, 0.0, tmax),
        (false, None) => Axis::linear(label, 0.0, 1.4 * widest).rounded(),
    }
}

/// The bounds shown, with those that coincide in one group.
fn distinct<'a>(findings: &'a Findings) -> Vec<(Vec<&'a Listed>, &'a Curve)> {
    let mut groups: Vec<(Vec<&Listed>, &Curve)> = Vec::new();
    for (listed, curve) in findings.drawn() {
        match groups.iter_mut().find(|group| group.1.coincides(curve)) {
            Some(group) => group.0.push(listed),
            None => groups.push((vec![listed], curve)),
        }
    }
    groups
}

fn bound_lines(findings: &Findings) -> Vec<Mark> {
    let line = |(group, curve): (Vec<&Listed>, &Curve)| {
        let names: Vec<_> = group.iter().map(|l| l.bound.name_for(&findings.question.setup)).collect();
        let caveat =
            if matches!(group[0].outcome, Outcome::Broken(..)) { " (assumption broken)" } else { "" };
        let (lags, curve) = (curve.lags, curve.clone());
        let mark = Mark::formula(Role::Bound(group[0].bound.id), move |t| curve.drawn_tail(t));
        Mark { lags, ..mark.labelled(names.join(" = ") + caveat) }
    };
    distinct(findings).into_iter().map(line).collect()
}

/// The terms that a bound adds up, and the place where it turns.
fn parts(role: Role, curve: &Curve) -> Vec<Mark> {
    let dashes: [&[f64]; 2] = [&[], &[1.0, 2.0]];
    let term = |((name, term), dash): ((&'static str, Tail), _)| {
        // Where the bound is near 1, any split would do.
        let whole = curve.clone();
        let part = move |t: f64| whole.tail(t).filter(|&p| p < 0.3).map(|_| term(t));
        let mark = Mark::formula(role, part).sized(1.3).dashed(dash).labelled(name);
        Mark { lags: curve.lags, ..mark }
    };
    let turn = curve.turn.and_then(|t| Some((t, curve.tail(t)?))).filter(|&(_, p)| p > FLOOR);
    let turn = turn.map(|at| Mark::points(role, vec![at]).sized(6.5).labelled("exponential from here"));
    curve.terms.iter().cloned().zip(dashes).map(term).chain(turn).collect()
}

fn truth_lines(findings: &Findings, simulated: &[(f64, Empirical)]) -> Vec<Mark> {
    let (mut marks, exact) = (Vec::new(), findings.analysis.exact_curve());
    let parts: [(Method, &str, &'static [f64]); 3] = [
        (Method::Plain, "Simulated", &[]),
        (Method::Tilted, "Importance sampled", &[1.6, 1.0]),
        (Method::Approximate, "Approximation", &[0.6, 1.2]),
    ];
    for (method, name, dash) in parts {
        let part = || simulated.iter().filter(|point| point.1.method == method);
        if part().next().is_some() {
            let band = Shape::Band(part().map(|(t, e)| (*t, e.lo, e.hi)).collect());
            marks.push(Mark::new(Role::Truth, band).named(format!("{name}, 95% limits")));
            let line = Mark::line(Role::Truth, part().map(|(t, e)| (*t, e.p)).collect());
            // Over an exact curve, one label serves all the parts.
            marks.push(Mark { labelled: exact.is_empty(), ..line.sized(3.5).dashed(dash).named(name) });
        }
    }
    // A log axis has no 0, and the curve would end in the air.
    let (stepped, end) = (findings.analysis.is_stepped(), exact.windows(2).find(|pair| pair[1].1 == 0.0));
    if let Some(&[(from, p), (to, _)]) = end.filter(|pair| !stepped && pair[0].1 > FLOOR) {
        marks.push(Mark::line(Role::Truth, vec![(from, p), (to, FLOOR)]).sized(1.5));
    }
    if !exact.is_empty() {
        // Thin, so that the simulated curve that it checks shows on both sides of it.
        marks.push(Mark::line(Role::Truth, exact).sized(1.5).named("Exact").tagged("Truth"));
    }
    marks.into_iter().map(|mark| mark.stepped(stepped).lagging()).collect()
}

/// A pinned scenario's curves, its truth labelled by how it differs from the present one.
fn ghosts(pin: &Findings, present: &Findings) -> Vec<Mark> {
    let (then, now) = (&pin.question, &present.question);
    let differences = [
        (then.setup.law.id != now.setup.law.id, then.setup.law.title()),
        (then.setup.stat_text != now.setup.stat_text, crate::input::shorten(&then.setup.stat_text)),
        (then.setup.n != now.setup.n, format!("n = {}", numeral::count(then.setup.n.into()))),
        (
            then.setup.constants != now.setup.constants,
            format!("{} constants", pin.scenario.text("constants")),
        ),
        (then.side != now.side, pin.scenario.text("side")),
        (then.setup.process != now.setup.process, format!("repeat = {}", then.setup.process.repeat())),
    ];
    let differences: Vec<String> = differences.into_iter().filter(|d| d.0).map(|d| d.1).collect();
    if differences.is_empty() {
        return Vec::new();
    }
    let name = format!("pinned: {}", differences.join(", "));
    let mut truth = pin.analysis.exact_curve();
    if truth.is_empty() {
        truth = pin.analysis.simulated_curve().iter().map(|(t, e)| (*t, e.p)).collect();
    }
    let ghost = |mark: Mark| Mark { name: format!("{} ({name})", mark.name), lags: false, ..mark.ghost() };
    let mut marks: Vec<Mark> = bound_lines(pin).into_iter().map(ghost).collect();
    marks.push(Mark::line(Role::Muted, truth).stepped(pin.analysis.is_stepped()).faded(0.5).labelled(&name));
    marks
}

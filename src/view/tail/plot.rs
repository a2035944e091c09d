use super::{Findings, Listed, pins};
use crate::analysis::{Empirical, Method};
use crate::bound::{Curve, MOST_USUAL, Outcome, Tail};
use crate::figure::{Axis, Figure, Mark, Role, Shape, Span};
use crate::view::kit::{claim, shared};

pub const FLOOR: f64 = 1e-12;
/// By default the probability axis ends at about this share of δ, if the curves go so far.
const PAST_DELTA: f64 = 1e-4;
/// A bound this many times the truth would squash it against a linear axis.
const LOOSE: f64 = 15.0;

pub fn figure(findings: &Findings, pins: &[Findings]) -> Figure {
    let Findings { scenario, question, analysis, .. } = findings;
    let simulated = analysis.simulated_curve();
    let t = t_axis(findings, pins, &simulated);
    let mut marks = Vec::new();
    if analysis.reach.is_finite() {
        let beyond = Shape::Region { x: (analysis.reach, f64::INFINITY), y: (0.0, 1.0) };
        marks.push(Mark::new(Role::Muted, beyond).labelled("out of f’s reach"));
    }
    for (index, pin) in pins.iter().enumerate() {
        marks.extend(pinned_lines(index, pin, findings));
    }
    marks.extend(bound_lines(findings));
    let truth = truth_lines(findings, &simulated);
    let p = probability_axis(findings, &t.span, &[&marks[..], &truth].concat());
    let mut figure = Figure { marks, ..Figure::new("tail", t, p) };

    let distinct = findings.distinct();
    // Among many curves, the parts of one could not be told from the others.
    for (group, curve) in distinct.iter().filter(|_| distinct.len() <= MOST_USUAL) {
        let role = Role::Bound(group[0].bound.id);
        // Terms run close to their sum, so they wait until it has the picture to itself.
        figure.marks.extend(terms(role, curve).filter(|_| distinct.len() == 1));
        let turn = curve.turn.and_then(|t| Some((t, curve.tail(t)?)));
        let turn = turn.filter(|&(t, p)| t < figure.x.span.to && p > figure.y.span.from);
        figure
            .marks
            .extend(turn.map(|at| Mark::points(role, vec![at]).sized(6.5).labelled("exponential from here")));
    }
    figure.marks.extend(truth);

    let dot = |role, radius| Mark::points(role, vec![(radius, question.delta)]);
    let finite = distinct.iter().filter(|(_, curve)| curve.radius.is_finite());
    figure.marks.extend(finite.map(|(group, curve)| dot(Role::Bound(group[0].bound.id), curve.radius)));
    figure.marks.extend(findings.truth().map(|radius| dot(Role::Truth, radius)));
    claim::shade(&mut figure, analysis);
    figure.handles.push(shared::delta_rule(scenario));
    figure
}

fn t_axis(findings: &Findings, pins: &[Findings], simulated: &[(f64, Empirical)]) -> Axis {
    let Findings { scenario, analysis, .. } = findings;
    let usable = |t: &f64| t.is_finite() && *t > 0.0;
    let radii =
        || pins.iter().chain([findings]).flat_map(Findings::drawn).map(|pair| pair.1.radius).filter(usable);
    let pinned = || pins.iter().filter_map(Findings::truth).filter(usable);
    // Until the truth is known, a few standard deviations stand in for it.
    let spread = analysis.variance.as_ref().map(|variance| 2.5 * variance.value.sqrt());
    let seen = simulated.iter().rfind(|point| point.1.p > 1e-4).map(|point| point.0).filter(usable);
    let truth = findings.truth().filter(usable).or(spread.filter(usable)).or(seen);
    let truth = truth.or(radii().min_by(f64::total_cmp)).unwrap_or(1.0);
    let widest = radii().max_by(f64::total_cmp).unwrap_or(seen.unwrap_or(0.0).max(2.0 * truth)).max(truth);
    let (truth, widest) = (pinned().fold(truth, f64::min), pinned().fold(widest, f64::max));
    let witness = analysis.verdict.as_ref().and_then(|verdict| verdict.witness()).map(|witness| witness.t);
    let widest = [witness, scenario.optional_number("at")]
        .into_iter()
        .flatten()
        .fold(widest, |end, t| end.max(t / 1.15));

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

/// Down to `pmin`. By default, as far as the curves go within `t`, but only a few decades past δ.
fn probability_axis(findings: &Findings, t: &Span, marks: &[Mark]) -> Axis {
    let delta = findings.question.delta;
    let fitted = || {
        let last = |mark: &Mark| match &mark.shape {
            Shape::Formula(tail) => tail(t.to).map(|p| (t.to, p)),
            Shape::Line(points) => points.iter().find(|point| point.0 >= t.to).or(points.last()).copied(),
            _ => None,
        };
        let ends = || marks.iter().filter(|mark| !matches!(mark.role, Role::Pin(_)));
        // A truth that is still on its way is expected to plunge.
        let has_truth = findings.analysis.done
            || ends().filter(|mark| mark.role == Role::Truth).filter_map(last).any(|end| end.0 >= t.to);
        let lowest = ends().filter_map(last).fold(f64::from(u8::from(has_truth)), |p, end| p.min(end.1));
        10f64.powi((lowest.clamp(PAST_DELTA * delta, 0.1 * delta).log10() + 1e-9).floor() as i32).max(FLOOR)
    };
    let bottom = findings.scenario.optional_number("pmin").map_or_else(fitted, |pmin| pmin.min(delta));
    Axis::log(format!("$P({})$", claim::event(&findings.question, "t")), bottom, 1.0)
}

fn bound_lines(findings: &Findings) -> Vec<Mark> {
    let line = |(group, curve): (Vec<&Listed>, &Curve)| {
        let names: Vec<_> = group.iter().map(|l| l.bound.name).collect();
        let caveat =
            if matches!(group[0].outcome, Outcome::Broken(..)) { " (assumption broken)" } else { "" };
        let (lags, curve) = (curve.lags, curve.clone());
        let mark = Mark::formula(Role::Bound(group[0].bound.id), move |t| curve.drawn_tail(t));
        Mark { lags, ..mark.labelled(names.join(" = ") + caveat) }
    };
    findings.distinct().into_iter().map(line).collect()
}

/// The terms that a bound adds up.
fn terms(role: Role, curve: &Curve) -> impl Iterator<Item = Mark> {
    let dashes: [&[f64]; 2] = [&[], &[1.0, 2.0]];
    let term = move |((name, term), dash): ((&'static str, Tail), _)| {
        // Where the bound is large, any split would do, and a term may lie on the truth.
        let whole = curve.clone();
        let part = move |t: f64| whole.tail(t).filter(|&p| p < 0.1).map(|_| term(t));
        let mark = Mark::formula(role, part).sized(1.3).dashed(dash).labelled(name);
        Mark { lags: curve.lags, ..mark }
    };
    curve.terms.iter().cloned().zip(dashes).map(term)
}

/// One curve with one label. How each part was found shows in the read-off and in the table of numbers.
fn truth_lines(findings: &Findings, simulated: &[(f64, Empirical)]) -> Vec<Mark> {
    let (mut marks, exact) = (Vec::new(), findings.analysis.exact_curve());
    let parts: [(Method, &str, &'static [f64]); 3] = [
        (Method::Plain, "Simulated", &[]),
        (Method::Tilted, "Importance sampled", &[]),
        (Method::Approximate, "Approximation", &[0.6, 1.2]),
    ];
    let mut is_named = !exact.is_empty();
    for (method, name, dash) in parts {
        let part = || simulated.iter().filter(|point| point.1.method == method);
        if part().next().is_some() {
            let band = Shape::Band(part().map(|(t, e)| (*t, e.lo, e.hi)).collect());
            marks.push(Mark::new(Role::Truth, band).named(format!("{name}, 95% limits")));
            let line = Mark::line(Role::Truth, part().map(|(t, e)| (*t, e.p)).collect());
            let line = line.sized(3.5).dashed(dash).named(name);
            marks.push(if std::mem::replace(&mut is_named, true) { line } else { line.tagged("Truth") });
        }
    }
    for joint in simulated.windows(2).filter(|pair| pair[0].1.method != pair[1].1.method) {
        marks.push(Mark::line(Role::Truth, joint.iter().map(|(t, e)| (*t, e.p)).collect()).sized(3.5));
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

/// A pinned scenario's curves, all in its own colour. Its bounds are faint, and keep their dashes.
fn pinned_lines(index: usize, pin: &Findings, present: &Findings) -> Vec<Mark> {
    let (role, Some(name)) = (Role::Pin(index), pins::name(pin, present)) else { return Vec::new() };
    let ghost = |mark: Mark| Mark {
        role,
        name: format!("{} ({name})", mark.name),
        labelled: false,
        lags: false,
        ..mark.sized(2.0).faded(0.4)
    };
    let mut marks: Vec<Mark> = bound_lines(pin).into_iter().map(ghost).collect();
    let (mut truth, stepped) = (pin.analysis.exact_curve(), pin.analysis.is_stepped());
    if truth.is_empty() {
        let simulated = pin.analysis.simulated_curve();
        let band = Shape::Band(simulated.iter().map(|(t, e)| (*t, e.lo, e.hi)).collect());
        marks.push(Mark::new(role, band).stepped(stepped));
        truth = simulated.iter().map(|(t, e)| (*t, e.p)).collect();
    }
    marks.push(Mark::line(role, truth).stepped(stepped).labelled(&name));
    marks.extend(pin.truth().map(|radius| Mark::points(role, vec![(radius, pin.question.delta)])));
    marks
}

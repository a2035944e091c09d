//! The dot plot and the tail, which share their axis and one line at t.

use std::rc::Rc;

use super::heap::{Bars, staircase};
use super::runs::DOTS;
use super::{Findings, shows, words};
use crate::figure::{
    Axis, Changes, Dot, Figure, Freedom, Handle, Mark, Motion, Origin, Pile, Point, Role, Shape, change,
    numeral,
};
use crate::input::show;
use crate::scenario::Scenario;
use crate::setup::Side;
use crate::view::kit::{shared, stops};

const LINE: Role = Role::Alarm;
const SAMPLES: &str = "Samples";
/// When a new sample's dot starts to fall, and when it lands, as shares of the whole motion.
const FALL: (f64, f64) = (0.35, 0.85);

pub fn invitation() -> Mark {
    Mark::new(Role::Muted, Shape::Text((0.0, 0.5))).labelled("Press +1")
}

/// The radii that are marked, each with its role and its name.
fn radii(findings: &Findings) -> Vec<(Role, String, f64)> {
    let bounds = findings
        .curves()
        .into_iter()
        .map(|(bound, _, curve)| (Role::Bound(bound.id), bound.name, curve.radius));
    let truth = findings.true_radius().map(|radius| (Role::Truth, "Truth", radius.value));
    let marked =
        bounds.chain(truth).filter(|radius| radius.2.is_finite() && findings.scenario.is_on("radii"));
    marked.map(|(role, name, radius)| (role, format!("{name} {}", numeral::brief(radius)), radius)).collect()
}

/// The axis holds t, and the radii unless they would squash the dots.
fn ends(findings: &Findings) -> (f64, f64) {
    let (from, to) = findings.spread.ends(0.0);
    let near =
        radii(findings).into_iter().map(|radius| 1.1 * radius.2).filter(|&radius| radius < 1.5 * (to - from));
    findings
        .spread
        .ends(near.fold(if findings.scenario.is_on("counting") { findings.t } else { 0.0 }, f64::max))
}

/// Values of f that differ by this much are told apart in writing.
pub fn resolution(findings: &Findings) -> f64 {
    let (from, to) = findings.spread.ends(0.0);
    (to - from) / 200.0
}

/// Without findings they are empty, and the screen keeps their predecessors.
pub fn figures(scenario: &Scenario, findings: Option<&Findings>) -> [Figure; 2] {
    let runs = findings.map_or(scenario.number("runs") as u32, |findings| findings.values.len() as u32);
    let title = if runs > DOTS {
        "2. The dots, too many to draw, as bars"
    } else {
        "2. Each sample drops one dot, at its $f$"
    };
    let mut dots =
        Figure::new("dots", Axis::bare(0.0, 1.0), Axis::bare(0.0, 1.0)).titled(title).stacked(1.75);
    let mut tail = Figure::new("tail", Axis::bare(0.0, 1.0), share_axis(scenario))
        .titled("3. The share of dots beyond $t$: the tail")
        .stacked(1.75);
    let Some(findings) = findings else { return [dots, tail] };
    let (ends, ruler, offset) = (ends(findings), findings.ruler(), scenario.setup.offset);
    dots.x = Axis::linear("", offset + ends.0, offset + ends.1);
    let origin = Origin { at: offset + ruler.centre, sign: ruler.side.signs()[0] };
    let own = Axis { label: "deviation $t$".into(), origin: Some(origin), ..dots.x.clone() };
    let end = own.shown(own.span).from.max(own.shown(own.span).to);
    tail.x = if shows(scenario, "dots") { own } else { Axis::linear(own.label, 0.0, end) };

    let bars = Bars::new(&findings.spread, ends);
    let tally = bars.tally(findings.values);
    add_heap(&mut dots, findings, bars, &tally);
    add_curves(&mut tail, findings);
    add_staircase(&mut tail, findings, &tally, end);
    if scenario.is_on("counting") {
        add_line(&mut dots, &mut tail, findings, origin, end);
    }
    for (role, name, radius) in radii(findings) {
        for (index, sign) in ruler.side.signs().iter().enumerate() {
            let rule = Mark::new(role, Shape::VerticalRule(origin.at + sign * radius)).sized(2.0);
            dots.add(if index == 0 { rule.labelled(&name) } else { rule });
        }
        tail.add(Mark::points(role, vec![(radius, scenario.number("delta"))]));
    }
    tail.handles.extend(scenario.is_on("radii").then(|| shared::delta_rule(scenario)));
    [dots, tail]
}

fn share_axis(scenario: &Scenario) -> Axis {
    if !scenario.is_on("logarithmic") {
        return Axis::linear("share", 0.0, 1.0).following().unfolding();
    }
    let floor = scenario.optional_number("pmin").unwrap_or(1e-6);
    let floor = if scenario.is_on("radii") { floor.min(scenario.number("delta")) } else { floor };
    Axis::log("share (log scale)", floor, 1.0).following().unfolding()
}

fn add_heap(figure: &mut Figure, findings: &Findings, bars: Bars, tally: &[(f64, u32)]) {
    let Findings { scenario, values, spread, t, .. } = findings;
    let (ruler, offset, span) = (spread.ruler, scenario.setup.offset, figure.x.span);
    let is_beyond = |value: f64| scenario.is_on("counting") && ruler.is_beyond(value, *t);
    if scenario.setup.target.is_centred() && (scenario.is_on("counting") || shows(scenario, "tail")) {
        let centre = Mark::new(Role::Muted, Shape::VerticalRule(offset + ruler.centre));
        figure.add(
            centre.sized(1.0).dashed(&[2.0, 2.0]).labelled(words::centre(findings, resolution(findings))),
        );
    }
    for sign in [-1.0, 1.0] {
        let end = if sign < 0.0 { span.from } else { span.to };
        let off: u32 =
            tally.iter().filter(|entry| sign * (offset + entry.0 - end) > 0.0).map(|entry| entry.1).sum();
        let (count, y) = (numeral::count(off.into()), 0.15);
        let words = if sign < 0.0 { format!("← {count} more") } else { format!("{count} more →") };
        figure.marks.extend((off > 0).then(|| Mark::new(Role::Muted, Shape::Text((end, y))).labelled(words)));
    }
    if values.len() <= DOTS as usize {
        let look = |value: f64| if is_beyond(value) { (LINE, 1.0) } else { (Role::Muted, 0.6) };
        let mut dots: Vec<Dot> = values
            .iter()
            .map(|&value| Dot { x: offset + value, role: look(value).0, fill: look(value).1 })
            .collect();
        if let Some(newest) = dots.last_mut() {
            (newest.role, newest.fill) = (Role::Accent, 1.0);
        }
        let pile = Pile::new(dots, offset + spread.anchor, spread.gap(span.to - span.from));
        let pile = Pile { height: 0.84, fallen: Some(1.0), ..pile };
        figure.add(Mark::new(Role::Muted, Shape::Pile(Box::new(pile))).named(SAMPLES).lagging());
        figure.motion = Some(Motion { count: values.len() as u32, pose: Rc::new(fall) });
        return;
    }
    let mut counts = vec![[0.0; 2]; bars.count];
    for &(value, count) in tally.iter().filter(|entry| entry.0 >= bars.start) {
        if let Some(bar) = counts.get_mut(((value - bars.start) / bars.width) as usize) {
            bar[usize::from(is_beyond(value))] += f64::from(count);
        }
    }
    let (total, mut parts) = (values.len() as f64, [Vec::new(), Vec::new()]);
    let tallest = counts.iter().fold(1.0, |tallest, bar| f64::max(tallest, bar[0] + bar[1]));
    for (index, [within, beyond]) in counts.into_iter().enumerate().filter(|(_, bar)| bar[0] + bar[1] > 0.0) {
        let (left, share) = (offset + bars.start + index as f64 * bars.width, (within + beyond) / total);
        let (right, sign) = (left + bars.width, (left + 0.5 * bars.width - offset - ruler.centre).signum());
        if within == 0.0 || beyond == 0.0 {
            parts[usize::from(within == 0.0)].push((left, right, share));
            continue;
        }
        // The line cuts this bar in two.
        let sign = if ruler.side == Side::Both { sign } else { ruler.side.signs()[0] };
        let cut = (offset + ruler.centre + sign * t).clamp(left, right);
        parts[usize::from(sign < 0.0)].push((left, cut, share));
        parts[usize::from(sign > 0.0)].push((cut, right, share));
    }
    let top = 1.25 * tallest / total;
    figure.y = Axis::bare(0.0, top);
    for mark in &mut figure.marks {
        if let Shape::Text(at) = &mut mark.shape {
            at.1 *= top;
        }
    }
    let [within, beyond] = parts.map(Shape::Bars);
    figure.add(Mark::new(Role::Muted, within).faded(0.6).named("Share of the samples").lagging());
    figure.add(Mark::new(LINE, beyond).named("Share of the samples, beyond t").lagging());
    let last = (offset + values[values.len() - 1], 0.04 * top);
    figure.add(Mark::points(Role::Accent, vec![last]).sized(6.0).named("This sample").lagging());
}

/// The newest dot waits for its f, and then falls.
fn fall(figure: &mut Figure, progress: f64) {
    for mark in &mut figure.marks {
        if let Shape::Pile(pile) = &mut mark.shape {
            pile.fallen = Some(((progress - FALL.0) / (FALL.1 - FALL.0)).clamp(0.0, 1.0).powi(2));
            if let Some(newest) = pile.dots.last_mut().filter(|_| progress < FALL.0) {
                newest.fill = Dot::UNSEEN;
            }
        }
    }
}

fn add_curves(figure: &mut Figure, findings: &Findings) {
    if let Some(truth) = &findings.truth {
        let (mut curve, stepped) = (truth.analysis.exact_curve(), truth.analysis.is_stepped());
        if truth.analysis.exact_tail().is_none() {
            let simulated = truth.analysis.simulated_curve();
            let band = Shape::Band(simulated.iter().map(|(t, at)| (*t, at.lo, at.hi)).collect());
            figure
                .add(Mark::new(Role::Truth, band).stepped(stepped).named("True tail, 95% limits").lagging());
            curve = simulated.iter().map(|(t, at)| (*t, at.p)).collect();
        }
        // Broad and pale, so that the samples are seen to settle inside it.
        let line = Mark::line(Role::Truth, curve).stepped(stepped).sized(9.0).faded(0.25);
        figure.marks.extend(
            (!line.vertices(&figure.x.span).is_empty())
                .then(|| line.named("True tail").tagged("True tail (grey)").lagging()),
        );
    }
    for (bound, name, curve) in findings.curves() {
        let (lags, curve) = (curve.lags, curve.clone());
        let mark = Mark::formula(Role::Bound(bound.id), move |t| curve.drawn_tail(t));
        figure.add(Mark { lags, ..mark.labelled(name) });
    }
}

/// A new step appears as its dot lands.
fn add_staircase(figure: &mut Figure, findings: &Findings, tally: &[(f64, u32)], end: f64) {
    let (runs, ruler) = (findings.values.len(), findings.ruler());
    if runs == 0 {
        figure.motion = Some(Motion { count: 0, pose: Rc::new(|_, _| {}) });
        return;
    }
    let grain = if runs > DOTS as usize { end / 400.0 } else { 0.0 };
    let line = Mark::line(Role::Truth, staircase(tally, ruler, end, grain)).stepped(true);
    figure.add(line.sized(2.5).labelled(words::samples(runs)).lagging());
    if runs <= DOTS as usize {
        let (index, earlier) = (figure.marks.len() - 1, tally[..runs - 1].to_vec());
        let pose = move |figure: &mut Figure, progress: f64| {
            // The screen may have put ghosts before it.
            let mut lines =
                figure.marks.iter_mut().skip(index).filter(|mark| mark.name == words::samples(runs));
            if let Some(mark) = lines.next().filter(|_| progress < FALL.1) {
                mark.shape = Shape::Line(staircase(&earlier, ruler, end, 0.0));
                (mark.name, mark.labelled) = (words::samples(runs - 1), runs > 1);
                figure.handles.iter_mut().filter(|handle| handle.role == LINE).for_each(|handle| {
                    let beyond = earlier.iter().filter(|entry| ruler.is_beyond(entry.0, handle.at.0)).count();
                    handle.at.1 = beyond as f64 / earlier.len().max(1) as f64;
                });
            }
        };
        figure.motion = Some(Motion { count: runs as u32, pose: Rc::new(pose) });
    }
}

fn add_line(dots: &mut Figure, tail: &mut Figure, findings: &Findings, origin: Origin, end: f64) {
    let (t, ruler, label) = (findings.t, findings.ruler(), format!("t = {}", numeral::trimmed(findings.t)));
    let stops = stops::linear(0.0, end);
    let move_to = Rc::new(move |t: f64| -> Changes { change("threshold", show(stops::snap(&stops, t))) });
    for &sign in ruler.side.signs() {
        let (move_to, at) = (move_to.clone(), (origin.at + sign * t, 0.0));
        let moved = move |(x, _): Point| move_to(sign * (x - origin.at));
        dots.handles.push(Handle::new(&label, LINE, Freedom::VerticalRule, at, moved));
    }
    tail.add(Mark::new(LINE, Shape::VerticalRule(t)).faded(0.85).named("Deviation t"));
    let at = (t, findings.share().unwrap_or(0.0));
    tail.handles.push(Handle::new(label, LINE, Freedom::X, at, move |(t, _)| move_to(t)));
    if !findings.values.is_empty() {
        let place = (origin.at + origin.sign * 0.5 * (t + end), 0.55 * dots.y.span.to);
        let count = format!(
            "{} {}beyond t",
            numeral::count(findings.beyond.into()),
            if ruler.inclusive { "at or " } else { "" }
        );
        dots.add(Mark::new(LINE, Shape::Text(place)).labelled(count));
    }
}

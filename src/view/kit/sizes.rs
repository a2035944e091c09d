//! The parts of a picture against n, and of a table of estimates.

use super::{Button, Column, Control, Detail, Entry, Page, Row, Table, shared, stops};
use crate::analysis::Estimate;
use crate::analysis::threshold::Threshold;
use crate::figure::{Axis, Face, Freedom, Handle, Mark, Rich, Role, Shape, change, numeral};
use crate::input::show;
use crate::scenario::Scenario;
use crate::setup::MAX_N;

pub fn axis(scenario: &Scenario, top: u32) -> Axis {
    Axis::log("sample size $n$", f64::from(scenario.setup.least_n()), f64::from(top)).whole()
}

/// The line at the scenario's n.
pub fn rule(scenario: &Scenario) -> Handle {
    let (n, least) = (scenario.number("n"), f64::from(scenario.setup.least_n()));
    Handle::new(
        format!("n = {}", numeral::count(n)),
        Role::Accent,
        Freedom::VerticalRule,
        (n, 1.0),
        move |(n, _)| {
            change("n", show(stops::snap(&stops::whole(stops::logarithmic(least, f64::from(MAX_N))), n)))
        },
    )
}

/// A log axis that holds the positive ones among the values.
pub fn log_axis(label: &str, values: &[f64]) -> Axis {
    let usable = values.iter().filter(|value| value.is_finite() && **value > 0.0);
    let (low, high) = usable.fold((f64::INFINITY, 0.0), |(low, high), &v| (v.min(low), v.max(high)));
    Axis::log(label, low / 1.2, high * 1.2).rounded()
}

/// The heights of the vertices of these marks' lines.
pub fn heights(marks: &[Mark]) -> Vec<f64> {
    let lines = marks
        .iter()
        .filter_map(|mark| if let Shape::Line(points) = &mark.shape { Some(points) } else { None });
    lines.flatten().map(|point| point.1).collect()
}

/// A labelled line through estimates, inside a band of two standard errors where they have any.
pub fn estimated_line(role: Role, name: &str, points: &[(f64, Estimate)]) -> Vec<Mark> {
    let mut marks = Vec::new();
    if points.iter().any(|point| point.1.se > 0.0) {
        let band = points.iter().map(|(x, e)| (*x, (e.value - 2.0 * e.se).max(0.0), e.value + 2.0 * e.se));
        marks.push(
            Mark::new(role, Shape::Band(band.collect())).named(format!("{name}, 95% limits")).lagging(),
        );
    }
    if !points.is_empty() {
        marks.push(
            Mark::line(role, points.iter().map(|(x, e)| (*x, e.value)).collect()).labelled(name).lagging(),
        );
    }
    marks
}

/// Thin and dotted.
pub fn approximated_line(role: Role, points: Vec<(f64, f64)>) -> Mark {
    Mark::line(role, points).dashed(&[0.6, 1.2]).sized(2.0)
}

/// Three digits, or an ellipsis for what is yet to come.
pub fn brief(value: Option<f64>) -> String {
    value.map_or("…".into(), numeral::brief)
}

/// With two standard errors, if they could change a digit.
pub fn with_error(estimate: Estimate) -> String {
    in_units(estimate, "")
}

pub fn in_units(estimate: Estimate, unit: &str) -> String {
    let (value, shows) = (numeral::brief(estimate.value), estimate.se > 1e-4 * estimate.value.abs());
    if shows {
        format!("{value}{unit} ± {}{unit}", numeral::significant(2.0 * estimate.se, 2))
    } else {
        value + unit
    }
}

/// Its word, its sign and its number.
fn in_parts(threshold: Threshold) -> (&'static str, char, String) {
    match threshold {
        Threshold::Exactly(n) => ("", '=', numeral::count(n)),
        Threshold::About(n) => ("about ", '≈', numeral::count(numeral::round_to(n, 2))),
        Threshold::Beyond(n) => ("over ", '>', numeral::count(n)),
    }
}

pub fn threshold(threshold: Threshold) -> String {
    let (word, _, n) = in_parts(threshold);
    format!("{word}{n}")
}

/// "n = 33", or "n ≈ 1,500", with this `space` around the sign.
pub fn equation(found: Threshold, space: char) -> String {
    let (_, sign, n) = in_parts(found);
    format!("n{space}{sign}{space}{n}")
}

/// What follows "says nothing", where the n from which a bound says something is known.
pub fn until(from: Threshold) -> String {
    let word = if from.n().is_some() { "until" } else { "even at" };
    let from = if let Threshold::Beyond(n) = from { Threshold::Exactly(n) } else { from };
    let (_, sign, n) = in_parts(from);
    format!("{word} $n$\u{a0}{sign}\u{a0}{n}")
}

/// A table of [`quantity`] rows.
pub fn quantities(title: &'static str, heading: &str, rows: Vec<Row>) -> Table {
    let columns = vec![Column::text(""), Column::numeric(heading), Column::text("").optional()];
    Table { title, columns, rows, more: "" }
}

/// A row that opens to show `tex`.
pub fn quantity(name: &str, role: Role, value: String, remark: &str, tex: &str) -> Row {
    Row {
        name: name.into(),
        role: Some(role),
        entries: vec![Entry::plain(value), Entry::Text(remark.into())],
        details: vec![Detail { label: "Formula", text: Rich::of(Face::Maths, tex) }],
        ..Row::default()
    }
}

/// The distribution, the statistic and n.
pub fn controls(scenario: &Scenario) -> Vec<Control> {
    let mut controls = shared::distribution(scenario);
    controls.extend(shared::statistic(scenario));
    controls.push(shared::sample_size(scenario));
    controls
}

/// Dependence, replications and the seed, folded away.
pub fn settings(scenario: &Scenario) -> Control {
    settings_with(scenario, "Dependence and seed", "auto", Vec::new())
}

/// The same with `more` after them. `reps` shows while the replications are not chosen.
pub fn settings_with(scenario: &Scenario, label: &'static str, reps: &str, more: Vec<Control>) -> Control {
    let controls = [
        Control::slider(scenario, "repeat", stops::linear(0.0, 1.0)).compact(),
        Control::field(scenario, "reps", reps),
        Control::field(scenario, "seed", "1"),
        Control::Buttons { buttons: vec![Button::new_seed()] },
    ];
    Control::Fold {
        label,
        controls: controls.into_iter().chain(more).collect(),
        open: scenario.number("repeat") > 0.0,
    }
}

/// The page of a scenario that the view has no picture for.
pub fn explanation(sentence: &str, controls: Vec<Control>) -> Page {
    Page { sentence: sentence.into(), controls, ..Page::default() }
}

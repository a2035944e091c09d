//! The chain as a picture and as a table.

use super::Findings;
use super::chain::Stage;
use super::proofs::Picture;
use crate::bound::Bound;
use crate::figure::{Axis, Bar, Changes, Face, Figure, Mark, Rich, Role, Shape, Step, numeral};
use crate::scenario::bound_list;
use crate::view::kit::{Column, Detail, Entry, Row, Table, bound_row, ratio, shared};

/// A bound this many times the truth would squash it against a linear axis.
const LOOSE: f64 = 15.0;

pub fn figure(findings: &Findings) -> Figure {
    let Findings { stages, truth, .. } = findings;
    let radii =
        stages.iter().filter_map(Stage::radius).chain(truth.iter().flat_map(|truth| [truth.value, truth.hi]));
    let usable = radii.filter(|radius| *radius > 0.0 && radius.is_finite());
    let (least, most) = usable.fold((f64::INFINITY, 0.0), |(least, most), r| (r.min(least), r.max(most)));
    let (axis, scale) = if most > LOOSE * least {
        (Axis::log("", least * (least / most).powf(0.15), most), ", on a log scale")
    } else {
        (Axis::linear("", 0.0, if most > 0.0 { most } else { 1.0 }), "")
    };
    // A short chain keeps to the top, and does not spread out.
    let rows = (stages.len() + 1).max(4) as f64;
    let across = Axis { span: axis.span, ..Axis::bare(0.0, 1.0) };
    let mut figure = Figure::new("steps", across, Axis::bare(rows - 0.5, -0.5))
        .titled(format!("The deviation after each step of the proof{scale}"))
        .wide();

    let bar = truth.map(|truth| Bar {
        from: 0.0,
        to: truth.value,
        limits: (truth.lo < truth.hi).then_some((truth.lo, truth.hi)),
        factor: String::new(),
        is_strong: true,
        is_hollow: false,
    });
    let step = Step { y: 0.0, note: truth_note(findings), value: truth_value(findings), bar, link: None };
    figure.add(mark(Role::Truth, "The truth", step));
    for (index, stage) in stages.iter().enumerate() {
        let bar = stage.radius().filter(|radius| radius.is_finite()).map(|to| Bar {
            from: findings.before(index).unwrap_or(to),
            to,
            limits: None,
            factor: factor(findings, index),
            is_strong: findings.worst() == Some(index),
            is_hollow: !stage.is_bound(),
        });
        let note = listed(stage).map_or("", |bound| bound.name_for(&findings.scenario.setup)).into();
        let link = Some(link(findings, index));
        let step = Step { y: index as f64 + 1.0, note, value: value(stage), bar, link };
        figure.add(mark(Role::Bound(findings.bound.id), stage.step.title, step));
    }
    figure
}

/// A row that waits goes by another name, so that the screen keeps its last bar meanwhile.
fn mark(role: Role, title: &'static str, step: Step) -> Mark {
    let is_there = step.bar.is_some();
    let mark = Mark::new(role, Shape::Step(Box::new(step))).tagged(title);
    if is_there { mark.named(title).lagging() } else { mark }
}

/// The listed bound whose radius the stage is, if any.
fn listed(stage: &Stage) -> Option<&'static Bound> {
    Bound::with_id(stage.step.gives.id).filter(|_| !stage.step.as_found)
}

fn link(findings: &Findings, index: usize) -> Changes {
    match findings.stages[index].step.picture {
        Picture::View(view, keys) => shared::go_to(findings.scenario, view, keys),
        Picture::Tails => {
            let around = &findings.stages[index.saturating_sub(1)..=index];
            let bounds = bound_list(&around.iter().filter_map(listed).collect::<Vec<_>>());
            shared::go_to(findings.scenario, "tail", &[("bounds", &bounds)])
        }
    }
}

fn truth_value(findings: &Findings) -> String {
    match findings.truth {
        Some(truth) => numeral::brief(truth.value),
        None if findings.analysis.done => "not resolved".into(),
        None => "…".into(),
    }
}

fn truth_note(findings: &Findings) -> String {
    match findings.truth.map(|truth| [truth.lo, truth.hi].map(numeral::brief)) {
        None => String::new(),
        Some(_)
            if findings.analysis.exact_tail().is_some()
                && findings.truth.is_some_and(|truth| truth.lo == truth.hi) =>
        {
            "exact".into()
        }
        Some([lo, hi]) if lo == hi => "simulated, to these digits".into(),
        Some([lo, hi]) => format!("95% limits: {lo} to {hi}"),
    }
}

fn value(stage: &Stage) -> String {
    let Some(curve) = stage.outcome.curve() else { return "…".into() };
    if curve.radius.is_infinite() {
        return "says nothing".into();
    }
    let about = if curve.estimated && !stage.is_bound() { "≈" } else { "" };
    let standing = match stage.is_bound() {
        true => "",
        false if stage.step.gives.is_claimed() => ", not\u{a0}proved",
        false => ", no\u{a0}bound",
    };
    format!("{about}{}{standing}", numeral::brief(curve.radius))
}

/// A step's factor. The first has the truth's uncertainty.
pub fn times(findings: &Findings, index: usize) -> Option<String> {
    findings.factor(index).and_then(|factor| match (index, findings.truth) {
        (0, Some(truth)) => ratio::to_truth(findings.stages[0].radius()?, truth),
        _ => Some(ratio::times(factor)),
    })
}

fn factor(findings: &Findings, index: usize) -> String {
    times(findings, index).map(|text| format!("× {text}")).unwrap_or_default()
}

pub fn table(findings: &Findings) -> Table {
    let entries = [truth_value(findings), String::new(), truth_note(findings)].map(Entry::plain).into();
    let mut rows = vec![Row { name: "The truth".into(), role: Some(Role::Truth), entries, ..Row::default() }];
    for (index, stage) in findings.stages.iter().enumerate() {
        let worked = stage.outcome.curve().map(|curve| Rich::of(Face::Maths, &curve.worked));
        rows.push(Row {
            name: stage.step.title.into(),
            role: Some(Role::Bound(findings.bound.id)),
            entries: vec![
                Entry::plain(value(stage)),
                Entry::plain(factor(findings, index)),
                Entry::Text(stage.step.loss.into()),
            ],
            details: match listed(stage) {
                Some(bound) => bound_row(findings.scenario, bound, &stage.outcome).details,
                None => worked.map(|text| Detail { label: "Solved here", text }).into_iter().collect(),
            },
            ..Row::default()
        });
    }
    let columns = vec![
        Column::text(""),
        Column::numeric("Deviation at $δ$"),
        Column::numeric("Factor"),
        Column::text("What the step gives away").optional(),
    ];
    Table { title: "The steps of the proof", columns, rows, more: "" }
}

//! Two replacements in an L-statistic interact only where both pass. At such an x, with r of the others below it,
//! they share the step from weight r + 1 to weight r + 2. The second difference is the integral of that step.

use super::board::{Board, ROLES};
use super::growth::Twin;
use crate::analysis::differences::{Differences, window};
use crate::figure::{Axis, Figure, Mark, Role, Shape, numeral};
use crate::numeric::sorting::sort_few;
use crate::scenario::Scenario;
use crate::setup::Setup;
use crate::view::kit::{Control, Page};

const OVERLAP: Role = Role::Accent;

pub fn unfit(setup: &Setup) -> Option<&'static str> {
    setup
        .structure
        .weights
        .is_none()
        .then_some("This statistic is not given as a weighted sum of the sorted sample.")
}

/// (from, to, step) between each two neighbours among the others, across the window.
fn steps(board: &Board) -> Vec<(f64, f64, f64)> {
    let (weights, (lo, hi)) =
        (board.setup.structure.weights.as_ref().expect("it is fit"), window(&board.setup));
    let mut edges: Vec<f64> = board.held(2).iter().map(|(site, _)| site.0).chain([lo, hi]).collect();
    sort_few(&mut edges, f64::total_cmp);
    // Rounding in the weights must not pass for a step.
    let step = |rank: u32| Some(weights.at(rank + 1) - weights.at(rank)).filter(|step| step.abs() > 1e-12);
    edges.windows(2).zip(0..).map(|(ends, rank)| (ends[0], ends[1], step(rank).unwrap_or(0.0))).collect()
}

pub fn fill(page: &mut Page, scenario: &Scenario, board: &Board) {
    let (swaps, steps, origin) = (board.swaps(), steps(board), board.setup.source().origin);
    let [first, second] = swaps.map(|[old, new]| (old.0.min(new.0), old.0.max(new.0)));
    let (from, to) = (first.0.max(second.0), first.1.min(second.1));
    let (length, largest) =
        ((to - from).max(0.0), steps.iter().fold(0.0, |most, step| step.2.abs().max(most)));
    let difference = Differences::new(&board.setup, &|f| f).of(&board.held(2), &swaps);

    let top = 1.5 * if largest > 0.0 { largest } else { 1.0 };
    let bottom = if steps.iter().any(|step| step.2 < 0.0) { -top } else { -0.1 * top };
    let y = Axis::linear("step", bottom, top);
    let title = "The step between the two weights at stake at $x$";
    let (mut sample, mut figure) =
        (board.figure(), Figure::new("steps", board.x_axis("$x$"), y).titled(title));
    if length > 0.0 {
        let x = (origin + from, origin + to);
        let region = |y| Mark::new(OVERLAP, Shape::Region { x, y });
        sample.marks.insert(0, region((f64::NEG_INFINITY, f64::INFINITY)).faded(1.5).labelled("overlap"));
        figure.add(region((f64::NEG_INFINITY, f64::INFINITY)));
        let inside = steps
            .iter()
            .map(|step| (step.0.max(from), step.1.min(to), step.2))
            .filter(|step| step.0 < step.1);
        let rows =
            inside.flat_map(|step| [step.0, step.1].map(|x| (origin + x, step.2.min(0.0), step.2.max(0.0))));
        let name = format!("area {}", numeral::brief(difference.abs()));
        figure.add(Mark::new(ROLES[1], Shape::Band(rows.collect())).faded(3.0).labelled(name));
    }
    let outline = steps.iter().flat_map(|step| [(origin + step.0, step.2), (origin + step.1, step.2)]);
    figure.add(Mark::line(Role::Truth, outline.collect()).labelled("step"));
    page.panels = vec![sample, figure];

    let [size, most, overlap] = [difference.abs(), largest * length, length].map(numeral::brief);
    page.sentence = if length > 0.0 {
        format!("The overlap is {overlap}. The second difference, **{size}**, is at most that times the largest step: **{most}**.")
    } else {
        "The two replacements do not overlap, so their second difference is **0**.".into()
    }
    .into();
    page.controls
        .extend(Twin::of(&scenario.setup).map(|twin| Control::Buttons { buttons: vec![twin.button()] }));
    page.notes.push("Area under 0 counts against area above it. No overlap is longer than the range, so $J$ is $n$ × the range × the largest step.".into());
    for (name, value) in [
        ("second", difference),
        ("second.size", difference.abs()),
        ("overlap", length),
        ("largest-step", largest),
        ("limit", largest * length),
    ] {
        page.number(name, value);
    }
}

//! The running average: it settles like τ/√n, or slowly, or with no mean not at all.

use super::{Cumulant, bold};
use crate::figure::{Mark, Role, numeral};
use crate::scenario::Scenario;
use crate::view::kit::{Button, Control, Page, shared, sizes};
use crate::view::paths::averages;
pub use crate::view::paths::averages::Paths;
use crate::view::paths::envelopes::{Envelope, Envelopes};
use crate::work::Work;

const PATHS: u32 = 8;

pub fn fill(page: &mut Page, scenario: &Scenario, cumulant: &Cumulant, work: &mut Work) {
    let question = scenario.question();
    let (setup, n) = (&question.setup, f64::from(question.setup.n));
    let draw = scenario.number("draw") as u32;
    let paths = work.demand(setup, Paths { seed: question.seed, draw, count: PATHS, watch: None });
    let furthest = paths.value.as_deref().filter(|_| paths.done).map(|paths| averages::furthest(paths));

    let (origin, has_mean) = (averages::origin(setup), setup.law.mean().is_some());
    let mut figure = averages::frame("average", setup, furthest).titled(format!("{PATHS} running averages"));
    let centre = &mut figure.marks[0];
    (centre.labelled, centre.tag) = (true, Some(if has_mean { "true mean" } else { "median" }));
    for (index, path) in paths.value.iter().flat_map(|paths| paths.iter()).enumerate() {
        let line =
            Mark::line(Role::Truth, path.iter().map(|&(count, offset)| (count, origin + offset)).collect());
        figure.add(if index == 0 { line.named("Average") } else { line.sized(1.5).faded(0.4) }.lagging());
    }
    // That of one observation. Only the mixture reads ρ.
    let radius = Envelopes::new(setup, question.delta, 1.0).ok().map(|all| all.sum(Envelope::Pointwise, 1.0));
    if let Some(radius) = radius {
        // Presenter mode shows no notes, and a path may well cross the bound.
        figure = figure.titled(format!("{PATHS} running averages; the bound is for each $n$ apart"));
        let edge = |sign: f64| {
            Mark::formula(Envelope::Pointwise.theorem().role, move |count| {
                Some(origin + sign * radius / count.sqrt())
            })
        };
        figure.marks.extend([edge(1.0).labelled("Subgaussian bound"), edge(-1.0)]);
        page.notes.push(
            "The bound, $τ$ √(2 ln(2/$δ$)/$n$), holds at each $n$ apart, not along a whole path.".into(),
        );
    } else if !setup.process.is_independent() {
        page.notes
            .push("Observations repeat, so the subgaussian bound on their average does not hold.".into());
    }
    page.panels = vec![cumulant.figure(&cumulant.parabolas()), figure];

    let (count, furthest_shown) = (numeral::count(n), furthest.map_or("**…**".into(), bold));
    let after = format!("At $n$ = {count} these averages");
    page.sentence = match radius {
        _ if !has_mean => format!("$X$ has **no mean**: averages never settle. At $n$ = {count} one is {furthest_shown} from the median."),
        Some(radius) => format!("{after} are within {furthest_shown} of the mean. The bound says {}.", bold(radius / n.sqrt())),
        None => format!("{after} are within {furthest_shown} of the mean. No subgaussian bound applies."),
    }
    .into();
    page.controls.push(shared::sample_size(scenario));
    page.controls.extend(radius.map(|_| shared::delta(scenario)));
    let along = Button::new("Bounds for a whole path", shared::go_to(scenario, "paths", &[]));
    let buttons =
        [shared::draw_again(scenario, "Draw again")].into_iter().chain(radius.map(|_| along)).collect();
    page.controls.push(Control::Buttons { buttons });
    page.controls.push(sizes::settings(scenario));
    page.number("furthest", furthest);
    page.number("radius", radius.map(|radius| radius / n.sqrt()));
}

use super::entrant::Entrant;
use super::guarantees::{MEAN, OF_MEANS};
use super::samples::{Design, Sample};
use crate::analysis::FEWEST_HITS;
use crate::figure::{Axis, Figure, Freedom, Handle, Mark, Point, Role, Shape, change, numeral};
use crate::input::show;
use crate::numeric::Level;
use crate::numeric::staircase::{Grain, Staircase};
use crate::scenario::Scenario;
use crate::view::kit::{sizes, stops};

const LARGEST_DELTA: f64 = 0.5;
const STEPS: u32 = 32;

/// From the `least` δ to the largest, evenly on a log scale.
fn deltas(least: f64) -> impl Iterator<Item = f64> {
    (0..=STEPS).map(move |step| least * (LARGEST_DELTA / least).powf(f64::from(step) / f64::from(STEPS)))
}

pub fn errors(scenario: &Scenario, entrants: &[Entrant], reps: f64) -> Figure {
    let delta = scenario.number("delta");
    let least = 1.0 / numeral::round_step((2.0 / delta).max(reps / FEWEST_HITS / 5.0).max(100.0));
    let (mut marks, mut curves, mut heights) = (Vec::new(), Vec::new(), Vec::new());
    let mut promised = Vec::new();
    for entrant in entrants {
        let (role, name) = (entrant.theorem.role, entrant.theorem.name);
        if scenario.is_on("guarantees") && entrant.bound(LARGEST_DELTA).is_some() {
            let line: Vec<Point> = deltas(least).filter_map(|at| Some((at, entrant.bound(at)?))).collect();
            heights.push(1.5 * line[line.len() - 1].1);
            promised.extend(entrant.bound(delta));
            let mark = Mark::line(role, line).sized(1.5).faded(0.75).named(format!("{name}, guaranteed"));
            // Five more labels would bury the picture. This one stands clear, and shows what thin lines are.
            marks.push(if role == MEAN.role { mark.tagged("Chebyshev") } else { mark });
        }
        let Some(tails) = &entrant.errors else { continue };
        let reach = deltas(least.max(1.000_001 * FEWEST_HITS / tails.tally.runs).min(LARGEST_DELTA));
        let found: Vec<_> = reach.filter_map(|at| Some((at, entrant.error(at)?))).collect();
        heights.extend(found.iter().map(|(_, error)| error.value));
        let band = found.iter().map(|(at, error)| (*at, error.lo, error.hi)).collect();
        marks.push(Mark::new(role, Shape::Band(band)).named(format!("{name}, 95% limits")).lagging());
        let (grid, is_stepped): (Vec<f64>, _) =
            (found.iter().map(|at| at.0).collect(), scenario.setup.law.is_discrete());
        let line = match is_stepped {
            true => {
                Staircase { grain: Grain::Digits(3), forks: 1 }.points(&grid, |at| tails.quantile(1.0 - at))
            }
            false => found.iter().map(|(at, error)| (*at, error.value)).collect(),
        };
        curves.push(Mark::line(role, line).stepped(is_stepped).labelled(name).lagging());
        curves.extend(entrant.error(delta).map(|error| Mark::points(role, vec![(delta, error.value)])));
    }
    // What single precision leaves of no error at all must not stretch the axis.
    let largest = heights.iter().copied().fold(0.0, f64::max);
    heights.retain(|&height| height > 1e-6 * largest.min(scenario.setup.law.spread()));
    // A loose guarantee may leave the frame, but must not squash the errors.
    heights.extend(promised.iter().filter(|&&radius| radius > 1e-6 * largest && radius < 4.0 * largest));
    let x = Axis::log("failure probability $δ$", least, LARGEST_DELTA);
    let has_guarantees = marks.iter().any(|mark| matches!(mark.shape, Shape::Line(_)));
    let title = if has_guarantees {
        "The error passed with chance $δ$; thin: its guarantee"
    } else {
        "The error passed with chance $δ$"
    };
    let label =
        if scenario.setup.law.mean().is_some() { "|estimate − $μ$|" } else { "|estimate − median|" };
    let mut figure = Figure::new("errors", x, sizes::log_axis(label, &heights)).titled(title);
    figure.marks = marks.into_iter().chain(curves).collect();
    let label = format!("δ = {}", numeral::trimmed(delta));
    let at = (delta, figure.y.span.from);
    figure.handles.push(Handle::new(label, Role::Accent, Freedom::VerticalRule, at, |(x, _)| {
        change("delta", show(stops::snap(&stops::delta(), x)))
    }));
    figure
}

/// A law that is positive and unbounded gets a log scale, on which an outlier leaves room for the rest.
fn value_axis(scenario: &Scenario, values: &[f64]) -> Axis {
    let law = &scenario.setup.law;
    let usual = [false, true].map(|upper| law.origin + law.quantile(Level::tail(0.002, upper)));
    let (lo, hi) = values.iter().fold((usual[0], usual[1]), |(lo, hi), &x| (x.min(lo), x.max(hi)));
    let is_positive = law.origin + law.support().0 >= 0.0 && lo > 0.0;
    if is_positive && law.range().is_none() && usual[1] > 5.0 * usual[0] && law.atoms().is_empty() {
        return Axis::log("$x$", lo / 1.15, hi * 1.5);
    }
    let room = if hi > lo { hi - lo } else { law.spread() };
    Axis::linear("$x$", lo - 0.08 * room, hi + 0.15 * room)
}

pub fn blocks(scenario: &Scenario, design: Design, sample: Option<&Sample>) -> Figure {
    let (law, n) = (&scenario.setup.law, scenario.setup.n);
    let (size, outlier) = (f64::from(n / design.blocks), law.origin + design.outlier);
    let outliers: Vec<Point> = design.places(n).map(|place| (place as f64 + 1.0, outlier)).collect();
    let points = sample.map_or(&[][..], |sample| &sample.points);
    let values: Vec<f64> = points.iter().chain(&outliers).map(|point| point.1).collect();
    let x = Axis::linear("observation", 0.5, f64::from(n) + 0.5).following();
    let blocks = if design.blocks == 1 { "block" } else { "blocks" };
    let title = format!("One sample, in {} {blocks} of {}", design.blocks, numeral::count(size));
    let mut figure = Figure::new("blocks", x, value_axis(scenario, &values)).titled(title);
    let ends = |block: usize| (block as f64 * size + 0.5, (block + 1) as f64 * size + 0.5);
    for block in (0..design.blocks as usize).step_by(2).filter(|_| design.blocks <= 101) {
        let stripe = Shape::Region { x: ends(block), y: (f64::NEG_INFINITY, f64::INFINITY) };
        figure.add(Mark::new(Role::Muted, stripe).faded(0.6));
    }
    let target = if law.mean().is_some() { "μ" } else { "The law’s median" };
    figure.add(Mark::new(Role::Accent, Shape::HorizontalRule(law.origin + law.centre())).labelled(target));
    if let Some(sample) = sample {
        figure.add(
            Mark::points(Role::Muted, sample.points.clone())
                .sized(2.0)
                .faded(0.6)
                .named("Observations")
                .lagging(),
        );
        let bars = sample.means.iter().enumerate().map(|(i, &mean)| ((ends(i).0, mean), (ends(i).1, mean)));
        figure.add(
            Mark::new(OF_MEANS.role, Shape::Segments(bars.collect()))
                .sized(4.0)
                .named("Block means")
                .lagging(),
        );
        for (theorem, &estimate) in [&MEAN, &OF_MEANS].into_iter().zip(&sample.estimates) {
            figure.add(
                Mark::new(theorem.role, Shape::HorizontalRule(estimate)).labelled(theorem.name).lagging(),
            );
        }
    }
    if let Some(&first) = outliers.first() {
        let (label, step) =
            (format!("Outlier = {}", numeral::trimmed(outlier)), numeral::round_step(law.spread() / 10.0));
        figure.add(Mark::points(Role::Alarm, outliers).labelled("Outliers"));
        figure.handles.push(Handle::new(label, Role::Alarm, Freedom::Y, first, move |(_, y)| {
            change("outlier", show(numeral::round_to((y / step).round() * step, 14)))
        }));
    }
    figure
}

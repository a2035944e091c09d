//! The controls, with one sample and the histogram of f among them.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::Findings;
use super::plot::FLOOR;
use crate::analysis::{Analysis, Sample, one_sample};
use crate::figure::{Axis, Figure, Mark, Role, Shape, change, numeral};
use crate::input::show;
use crate::law::Law;
use crate::scenario::Scenario;
use crate::setup::{Setup, Side};
use crate::view::kit::{Button, Control, Page, shared, sizes};
use crate::work::Work;

const BINS: usize = 40;

pub fn fill(page: &mut Page, findings: &Findings, work: &mut Work) {
    let Findings { scenario, question, analysis, .. } = findings;
    let draw = scenario.number("draw");
    let sample = one_sample(&question.setup, question.seed, draw as u32, work);

    page.controls.extend(shared::distribution(scenario));
    if question.can_simulate() {
        page.inset(strip(sample.as_deref(), &question.setup.source()), 58);
    }
    page.controls.extend(shared::statistic(scenario));
    let constant = |x: f64| numeral::trimmed(numeral::round_to(x, 3));
    page.controls.push(Control::caption(match analysis.m.zip(analysis.j) {
        Some((m, j)) => format!("$M$ = {}\u{2003}$J$ = {}", constant(m), constant(j)),
        None if analysis.facts.constants.is_none() => "$M$ = …".into(),
        None if question.setup.structure.own.is_some() => {
            analysis.m.map_or("No $M$ stands".into(), |m| format!("$M$ = {}", constant(m)))
        }
        None => "$M$ is unbounded".into(),
    }));
    page.controls.extend([shared::sample_size(scenario), shared::delta(scenario), shared::side(scenario)]);
    let mut buttons = Vec::new();
    if question.can_simulate() {
        page.inset(histogram(findings, sample.filter(|_| draw > 0.0).map(|sample| sample.value)), 84);
        buttons.push(shared::draw_again(scenario, "Draw one sample"));
    }
    buttons.push(Button::new("Pin curves", change("pin", scenario.pinned())));
    buttons.push(match scenario.optional_number("pmin") {
        Some(FLOOR) => Button::new("Fit the axis", change("pmin", "")),
        _ => Button::new(format!("Down to {}", numeral::trimmed(FLOOR)), change("pmin", show(FLOOR))),
    });
    buttons.extend((!scenario.pins.is_empty()).then(|| Button::new("Clear pins", change("pin", ""))));
    page.controls.push(Control::Buttons { buttons });
    page.controls.push(settings(scenario));
}

fn settings(scenario: &Scenario) -> Control {
    let axes = vec![
        Control::choice(scenario, "scale", &[("", "Auto"), ("linear", "Linear"), ("log", "Log")]),
        Control::field(scenario, "tmax", "auto"),
        Control::field(scenario, "pmin", "auto"),
    ];
    let reps = numeral::count(scenario.question().reps() as f64);
    sizes::settings_with(scenario, "Dependence, seed and axis", &reps, axes)
}

/// One sample as dots. Plain observations are spread out vertically at random.
fn strip(sample: Option<&Sample>, law: &Law) -> Figure {
    let observed = sample.map_or(&[][..], |sample| &sample.points);
    let extent = |pick: fn(&(f64, f64)) -> f64| {
        observed
            .iter()
            .map(pick)
            .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), x| (low.min(x), high.max(x)))
    };
    let ((left, right), (bottom, top)) = (extent(|p| p.0), extent(|p| p.1));
    // A sample with one value is shown among those that it might have had.
    let (least, most) = law.observed();
    let (left, right) = if left == right && (most - least).is_finite() {
        (law.origin + least, law.origin + most)
    } else {
        (left, right)
    };
    let labelled = observed.iter().all(|p| p.1 == 0.0 || p.1 == 1.0);
    let mut scatter = SplitMix64::seed_from_u64(0);
    let mut height = |y: f64| {
        let jitter: f64 = scatter.random();
        if bottom == top {
            jitter
        } else if labelled {
            0.6 * y + 0.4 * jitter
        } else {
            (y - bottom) / (top - bottom)
        }
    };
    let mut figure =
        Figure::new("sample", Axis::linear("", left, right).rounded().following(), Axis::bare(-0.12, 1.05));
    if sample.is_some() {
        let points = observed.iter().map(|p| (p.0, height(p.1))).collect();
        let (size, opacity) = if observed.len() > 150 { (1.3, 0.5) } else { (2.4, 0.7) };
        figure
            .add(Mark::points(Role::Truth, points).sized(size).faded(opacity).named("One sample").lagging());
    }
    figure
}

/// The range of f, or where that has no end or no width, a stretch round `value`.
fn surroundings(setup: &Setup, value: f64) -> (f64, f64) {
    let (lo, hi) = setup.structure.range;
    if (hi - lo).is_normal() { (setup.offset + lo, setup.offset + hi) } else { (value - 1.0, value + 1.0) }
}

/// The values of f between `left` and `right` with their counts, if they are so few that a bar for each would be a block.
fn few_atoms(analysis: &Analysis, (left, right): (f64, f64)) -> Option<Vec<(f64, f64)>> {
    let (tally, offset) = (&analysis.simulated.as_ref()?.tails()?.tally, analysis.question.setup.offset);
    let (tie, mut atoms) = (1e-4 * (right - left), Vec::<(f64, f64)>::new());
    for (least, most, count) in tally.bins().filter(|bin| (left..=right).contains(&(offset + bin.0))) {
        match atoms.last_mut() {
            _ if most - least > tie => return None,
            Some(atom) if offset + most - atom.0 <= tie => atom.1 += count,
            _ => atoms.push((offset + least, count)),
        }
    }
    (1..=BINS / 3).contains(&atoms.len()).then_some(atoms)
}

/// The bars beyond the true radius take δ's colour, since δ is their share.
fn histogram(findings: &Findings, drawn: Option<f64>) -> Figure {
    let Findings { question, analysis, .. } = findings;
    let mut bars = analysis.histogram(BINS);
    let (mut left, mut right) =
        bars.first().zip(bars.last()).map_or((0.0, 1.0), |(first, last)| (first.0, last.1));
    if let Some(atoms) = few_atoms(analysis, (left, right)) {
        let (lo, hi) = match atoms[..] {
            // One value is shown among those that f might have had.
            [(value, _)] => surroundings(&question.setup, value),
            _ => (atoms[0].0, atoms[atoms.len() - 1].0),
        };
        let half = (hi - lo) / (2 * BINS) as f64;
        bars = atoms.iter().map(|&(value, count)| (value - half, value + half, count)).collect();
        (left, right) = (lo - 3.0 * half, hi + 3.0 * half);
    }
    let tallest = bars.iter().fold(1.0, |tallest, bar| f64::max(tallest, bar.2));
    let centre = analysis.centre.as_ref().map(|centre| centre.value);

    let shown = |value: f64| numeral::resolved(value, (right - left) / 100.0);
    let mut title = format!("$f$ in {} samples", numeral::count(analysis.reps as f64));
    match (drawn, &analysis.mean) {
        _ if bars.is_empty() => {}
        (Some(value), _) => title += &format!("; this one {}", shown(value)),
        // A rare coin's mean is far smaller than its bars.
        (None, Some(mean))
            if mean.se == 0.0 && (1e-12..0.1).contains(&(mean.value / (right - left)).abs()) =>
        {
            title += &format!("; mean {}", numeral::significant(mean.value, 2))
        }
        (None, Some(mean)) => title += &format!("; mean {}", shown(mean.value)),
        (None, None) => {}
    }
    let axis = Axis::linear("", left.min(drawn.unwrap_or(left)), right.max(drawn.unwrap_or(right)));
    let mut figure = Figure::new("histogram", axis, Axis::bare(0.0, tallest)).titled(title);
    if bars.is_empty() {
        return figure;
    }

    let beyond = |bar: &(f64, f64, f64)| {
        let deviation = (bar.0 + bar.1) / 2.0 - centre.unwrap_or(0.0);
        // An atom at the radius itself is not in the tail, however it is rounded.
        findings.truth().map(|radius| radius + (bar.1 - bar.0) / 4.0).is_some_and(|radius| {
            match question.side {
                Side::Lower if question.setup.target.is_centred() => -deviation > radius,
                Side::Both => deviation.abs() > radius,
                _ => deviation > radius,
            }
        })
    };
    let (rare, usual) = bars.into_iter().partition(beyond);
    figure.add(Mark::new(Role::Muted, Shape::Bars(usual)).faded(0.65).named("Samples").lagging());
    figure.add(Mark::new(Role::Accent, Shape::Bars(rare)).named("Samples in the tail").lagging());
    if let Some(value) = drawn {
        figure.add(Mark::new(Role::Truth, Shape::VerticalRule(value)).named("This sample"));
        figure.add(Mark::points(Role::Truth, vec![(value, 0.08 * tallest)]));
    }
    figure
}

//! n·M and n·J against n, and the weights that explain them for an L-statistic.

use super::board::ROLES;
use super::outer::Outer;
use crate::analysis::Question;
use crate::analysis::Summary;
use crate::analysis::differences::{Differences, window};
use crate::analysis::sweep::at_round_sizes;
use crate::figure::{Axis, Figure, Mark, Point, Role, Shape, change, numeral};
use crate::sample::Process;
use crate::scenario::Scenario;
use crate::setup::{Setup, Side};
use crate::stat::Sensitivity;
use crate::view::kit::{Button, Page, sizes};
use crate::work::Work;
use std::rc::Rc;

const TOP: u32 = 10_000;
/// More ranks than this would be thinner than a pixel.
const MOST_RANKS: u32 = 200;

/// The statistic's smooth or hard counterpart, on the same law.
pub struct Twin {
    pub setup: Rc<Setup>,
    pub is_hard: bool,
}

impl Twin {
    pub fn of(setup: &Setup) -> Option<Self> {
        let twin = setup.stat.twin()?;
        let setup =
            Setup::new(setup.law.clone(), &twin.text, setup.n, Process::Independent, Side::Upper).ok()?;
        Some(Self { setup, is_hard: twin.is_hard })
    }

    pub fn button(&self) -> Button {
        Button::new(format!("Make it {}", self.kind()), change("stat", &self.setup.stat_text))
    }

    fn kind(&self) -> &'static str {
        if self.is_hard { "hard" } else { "smooth" }
    }
}

pub fn sensitivity(
    question: &Question,
    setup: &Rc<Setup>,
    outer: Outer,
    work: &mut Work,
) -> Option<Sensitivity> {
    // A declaration is shown even if it is refuted: the differences found then pass it.
    let declared = setup.structure.own.and_then(|_| setup.stat.sensitivity().ok());
    Some(outer.sensitivity(setup, declared.or_else(|| Summary::exact(question, setup, work).sensitivity())?))
}

/// Adds the figure and its numbers. True if n·J keeps growing.
pub fn fill(
    page: &mut Page,
    scenario: &Scenario,
    outer: Outer,
    twin: Option<&Twin>,
    work: &mut Work,
) -> bool {
    let (question, setup) = (scenario.question(), &scenario.setup);
    let top = TOP.max(10f64.powf(f64::from(setup.n).log10().ceil()) as u32);
    let scaled = |setups: &[Rc<Setup>], work: &mut Work| {
        let mut lines: [Vec<Point>; 2] = Default::default();
        for setup in setups {
            let (n, Some(Sensitivity { m, j })) =
                (f64::from(setup.n), sensitivity(&question, setup, outer, work))
            else {
                continue;
            };
            lines[0].push((n, n * m));
            // Rounding in the weights must not pass for an interaction.
            lines[1].push((n, if j > 1e-9 * m { n * j } else { 0.0 }));
        }
        lines
    };
    let own = at_round_sizes(setup, top);
    let [first, second] = scaled(&own, work);
    let grows = matches!(second[..], [.., earlier, _, _, last] if last.1 > 2.0 * earlier.1);
    // A very short ramp looks like a jump at every size drawn; only the statistic knows better.
    let jumps = own.last().is_some_and(|setup| !setup.structure.is_weak);
    let unbounded = second.is_empty();
    let title = match second.last() {
        _ if setup.structure.own.is_some() => "A declared $M$ or $J$ must lie over its dots".into(),
        None if setup.is_mean() && setup.target.is_centred() && outer.is_none() => {
            "$M$ is infinite for unbounded observations, but a sum has $J$ = 0".into()
        }
        None => "$M$ and $J$ are infinite for unbounded observations".into(),
        Some(_) if grows && jumps => "$n$·$J$ keeps growing: **not weakly interacting**".into(),
        Some(_) if grows => "$n$·$J$ has yet to level off".into(),
        Some((_, b)) if *b == 0.0 => "$J$ = 0: a sum has **no interactions**".into(),
        Some((_, b)) => format!("$n$·$J$ levels off at {}: **weakly interacting**", numeral::brief(*b)),
    };

    let mut marks = Vec::new();
    if let Some(twin) = twin {
        let [_, line] = scaled(&at_round_sizes(&twin.setup, top), work);
        marks.push(Mark::line(Role::Muted, line).sized(2.0).labelled(format!("n·J if {}", twin.kind())));
    }
    let source = if outer.is_none() { "" } else { " by the chain rule" };
    marks.push(Mark::line(ROLES[0], first).labelled(format!("n·M{source}")));
    marks.push(Mark::line(ROLES[1], second).labelled(format!("n·J{source}")));
    let mut heights = sizes::heights(&marks);

    let mut found: [Vec<Point>; 2] = Default::default();
    for setup in
        own.iter().filter(|setup| setup.target.is_centred() && [10, 100, 1000, TOP].contains(&setup.n))
    {
        let (n, Some(largest)) = (f64::from(setup.n), work.demand(setup, outer).value) else { continue };
        found[0].push((n, n * largest[0].size));
        found[1].push((n, n * n * largest[1].size));
    }
    for ((points, role), name) in
        found.into_iter().zip(ROLES).zip(["n·M, largest found", "n·J, largest found"])
    {
        heights.extend(points.iter().map(|point| point.1));
        // With no line to lie under, the dots must name themselves.
        marks.push(Mark { labelled: unbounded, ..Mark::points(role, points).named(name) });
    }
    // Room for the tag above a level line.
    heights.push(3.0 * heights.iter().copied().fold(0.0, f64::max));
    let figure =
        Figure::new("growth", sizes::axis(scenario, top), sizes::log_axis("dots: largest found", &heights));
    page.panels.push(Figure { marks, handles: vec![sizes::rule(scenario)], ..figure.titled(title) });

    let (n, here) = (scenario.number("n"), sensitivity(&question, setup, outer, work));
    page.number("nM", here.map(|here| n * here.m));
    page.number("nJ", here.map(|here| n * here.j));
    grows
}

/// n·wᵢ over the ranks, read off the statistic: raising the i-th smallest value by 1 adds wᵢ.
fn weights(setup: &Setup, n: u32) -> Vec<f64> {
    let Ok(setup) = setup.with_n(n) else { return Vec::new() };
    let (differences, low) = (Differences::new(&setup, &|f| f), window(&setup).0);
    let value =
        |below: u32| differences.value([((low, 0.0), below), ((low + 1.0, 0.0), n - below)].into_iter());
    (0..n).map(|rank| f64::from(n) * (value(rank) - value(rank + 1))).collect()
}

pub fn weight_figure(setup: &Setup, twin: Option<&Twin>) -> Figure {
    let n = setup.n.min(MOST_RANKS);
    let bars = |setup: &Setup| -> Vec<(f64, f64, f64)> {
        let edge = |rank: u32| f64::from(rank) / f64::from(n);
        (0..n).zip(weights(setup, n)).map(|(rank, weight)| (edge(rank), edge(rank + 1), weight)).collect()
    };
    let outline =
        |bars: &[(f64, f64, f64)]| bars.iter().flat_map(|bar| [(bar.0, bar.2), (bar.1, bar.2)]).collect();
    let own = bars(setup);
    let (low, high) = own.iter().fold((0.0, 1.0), |(low, high), bar| (bar.2.min(low), bar.2.max(high)));
    let other = twin.map_or(Vec::new(), |twin| bars(&twin.setup));
    // A median's spike may leave the frame.
    let high = other.iter().fold(high, |top, bar| bar.2.min(2.0 * high).max(top));
    let step = own.windows(2).map(|pair| (pair[1].2 - pair[0].2).abs()).fold(0.0, f64::max);
    let title = format!(
        "Weights at $n$ = {n}: their largest step, **{}**, sets $J$",
        numeral::trimmed(numeral::round_to(step, 3) * f64::from(u8::from(step > 1e-9)))
    );
    let (x, y) =
        (Axis::linear("rank / $n$", 0.0, 1.0), Axis::linear("$n$ × weight", low, 1.25 * high).rounded());
    let mut figure = Figure::new("weights", x, y).titled(title);
    let area = own.iter().flat_map(|bar| [bar.0, bar.1].map(|x| (x, bar.2.min(0.0), bar.2.max(0.0))));
    figure.add(Mark::new(Role::Truth, Shape::Band(area.collect())).faded(0.4));
    if let Some(twin) = twin {
        figure
            .add(Mark::line(Role::Muted, outline(&other)).sized(2.0).labelled(format!("if {}", twin.kind())));
    }
    figure.add(Mark::line(Role::Truth, outline(&own)).named("n × weight"));
    figure
}

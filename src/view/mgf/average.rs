//! The running average: it settles like τ/√n, or slowly, or with no mean not at all.

use crate::bound;
use serde::{Deserialize, Serialize};

use super::{Cumulant, bold};
use crate::figure::{Axis, Figure, Mark, Point, Role, Shape, numeral};
use crate::numeric::random::Random;
use crate::sample::{Reads, Sampler};
use crate::scenario::Scenario;
use crate::setup::Setup;
use crate::view::kit::{Control, Page, shared, sizes};
use crate::work::{Job, Work};

const PATHS: u32 = 8;
/// A path has a point whenever the sample has grown by this factor.
const STRIDE: f64 = 1.03;

/// Each path holds points (observations so far, their average less the centre).
#[derive(Serialize, Deserialize)]
pub struct Paths {
    seed: u32,
    draw: u32,
}

impl Job for Paths {
    type Output = Vec<Vec<Point>>;

    fn chunks(&self, _setup: &Setup) -> u32 {
        PATHS
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Self::Output {
        let mut random = Random::new(self.seed, &format!("running average {}", self.draw), chunk);
        let (mut path, centre, n) = (Vec::new(), setup.law.centre(), f64::from(setup.n));
        Sampler::of_observations(&setup.law, Reads::default(), setup.n, setup.process).each(
            1,
            &mut random,
            |sample| {
                let (mut count, mut sum, mut next) = (0.0, 0.0, 1.0);
                for x in sample.iter().flat_map(|point| std::iter::repeat_n(point.x, point.count as usize)) {
                    (count, sum) = (count + 1.0, sum + (x - centre));
                    if count >= next {
                        path.push((count, sum / count));
                        next = n.min(count * STRIDE);
                    }
                }
            },
        );
        vec![path]
    }

    fn merge(total: &mut Self::Output, next: Self::Output) {
        total.extend(next);
    }
}

pub fn fill(page: &mut Page, scenario: &Scenario, cumulant: &Cumulant, work: &mut Work) {
    let (question, law) = (scenario.question(), &cumulant.law);
    let (setup, n) = (&question.setup, f64::from(question.setup.n));
    let paths = work.demand(setup, Paths { seed: question.seed, draw: scenario.number("draw") as u32 });
    let finished = paths.value.as_deref().filter(|_| paths.done);
    let furthest = finished
        .map(|paths| paths.iter().fold(0.0, |most, path| f64::max(most, path[path.len() - 1].1.abs())));

    let (origin, has_mean) = (law.origin + setup.law.centre(), law.mean().is_some());
    let usual =
        law.variance().map_or(3.0 * law.spread(), |variance| 1.5 * variance.sqrt().min(2.0 * law.spread()));
    let room = if has_mean { usual } else { usual.max(1.1 * furthest.unwrap_or(0.0)) };
    let (lo, hi) = law.support();
    let [bottom, top] = [
        (law.origin + lo - 0.1 * room).max(origin - room),
        (law.origin + hi + 0.1 * room).min(origin + room),
    ];
    let (x, y) = (Axis::log("observations", 1.0, n.max(2.0)).whole(), Axis::linear("average", bottom, top));
    let mut figure = Figure::new("average", x, y).titled(format!("{PATHS} running averages"));
    figure.add(Mark::new(Role::Muted, Shape::HorizontalRule(origin)).named(if has_mean {
        "Mean"
    } else {
        "Median"
    }));
    for (index, path) in paths.value.iter().flat_map(|paths| paths.iter()).enumerate() {
        let line =
            Mark::line(Role::Truth, path.iter().map(|&(count, offset)| (count, origin + offset)).collect());
        figure.add(if index == 0 { line.named("Average") } else { line.sized(1.5).faded(0.4) }.lagging());
    }
    let radius = law
        .optimal_proxy()
        .filter(|_| setup.process.is_independent())
        .map(|proxy| (2.0 * proxy * (2.0 / question.delta).ln()).sqrt());
    if let Some(radius) = radius {
        // Presenter mode shows no notes, and a path may well cross the bound.
        figure = figure.titled(format!("{PATHS} running averages; the bound is for each $n$ apart"));
        let edge = |sign: f64| {
            Mark::formula(Role::Bound(bound::subgaussian::ENTRY.id), move |count| {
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
    page.controls.push(Control::Buttons { buttons: vec![shared::draw_again(scenario, "Draw again")] });
    page.controls.push(sizes::settings(scenario));
    page.number("furthest", furthest);
    page.number("radius", radius.map(|radius| radius / n.sqrt()));
}

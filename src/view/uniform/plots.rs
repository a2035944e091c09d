use super::samples::Step;
use super::{DKW, Truth, exact};
use crate::figure::{Axis, Figure, Mark, Point, Role, Shape, numeral};
use crate::law::Law;
use crate::numeric::Level;
use crate::scenario::Scenario;
use crate::view::kit::shared;

/// A narrower band would hide behind the curves, so the true CDF is then subtracted from them all.
const NARROW: f64 = 0.02;
const GRID: u32 = 160;

/// The bulk of the law, and the place of the largest gap.
fn extent(law: &Law, largest: Option<&Step>) -> (f64, f64) {
    let (reach, ends) = (5.0 * law.spread(), [false, true].map(|upper| Level::tail(0.002, upper)));
    let [lo, hi] = ends.map(|end| law.quantile(end).clamp(law.median() - reach, law.median() + reach));
    let (lo, hi) = largest.map_or((lo, hi), |step| (lo.min(step.x), hi.max(step.x)));
    let margin = 0.08 * if hi > lo { hi - lo } else { law.spread() };
    (lo - margin, hi + margin)
}

/// With both ends of each jump that can be seen.
fn true_cdf(law: &Law, (from, to): (f64, f64)) -> Vec<Point> {
    let mut atoms = law.atoms().iter().filter(|atom| atom.mass > 0.002).peekable();
    let mut points = Vec::new();
    for x in (0..=GRID).map(|i| from + (to - from) * f64::from(i) / f64::from(GRID)) {
        while let Some(atom) = atoms.next_if(|atom| atom.x <= x) {
            points.extend([atom.mass, 0.0].map(|less| (law.origin + atom.x, law.cdf(atom.x).below - less)));
        }
        points.push((law.origin + x, law.cdf(x).below));
    }
    points
}

pub fn cdf(scenario: &Scenario, shown: Option<(&Step, &[Step])>, band: Option<f64>) -> Figure {
    let (law, side, n) = (&scenario.setup.law, scenario.question().side, scenario.number("n"));
    let (from, to) = extent(law, shown.map(|shown| shown.0));
    let x = Axis::linear("$x$", law.origin + from, law.origin + to);
    let width = band.unwrap_or(exact::massart(n, scenario.number("delta")));
    let gap = shown.map_or(0.0, |shown| shown.0.gap(side).0);
    let magnified = width.max(gap) < NARROW;
    let mut figure = if magnified {
        let room = 1.6 * width.max(gap);
        Figure::new("cdf", x, Axis::linear("empirical − true CDF", -room, room).following())
            .titled("One sample’s CDF, less the true one")
    } else {
        Figure::new("cdf", x, Axis::linear("share at most $x$", -0.02, 1.02)).titled("One sample’s CDF")
    };
    let truth = if magnified {
        Mark::new(Role::Truth, Shape::HorizontalRule(0.0)).sized(3.0)
    } else {
        Mark::line(Role::Truth, true_cdf(law, (from, to))).stepped(law.is_discrete())
    };
    figure.add(truth.labelled("True CDF"));
    let Some((largest, steps)) = shown else { return figure };

    let end = |x: f64, level: f64| Step { x, truth: [level; 2], empirical: [level; 2] };
    let ends = [end(from.min(steps[0].x), 0.0), end(to.max(steps[steps.len() - 1].x), 1.0)];
    let base = |step: &Step, i: usize| if magnified { step.truth[i] } else { 0.0 };
    // (x, the empirical CDF, what is subtracted)
    let mut corners = Vec::new();
    for step in ends[..1].iter().chain(steps).chain(&ends[1..]) {
        corners.extend([0, 1].map(|i| (law.origin + step.x, step.empirical[i], base(step, i))));
    }
    if let Some(width) = band {
        // The true CDF lies at most so far below the empirical one, and above it.
        let [below, above] = [1.0, -1.0].map(|sign| if side.signs().contains(&sign) { width } else { 1.0 });
        let limits = |&(x, level, base): &(f64, f64, f64)| {
            (x, (level - below).max(0.0) - base, (level + above).min(1.0) - base)
        };
        let band = Mark::new(DKW.role, Shape::Band(corners.iter().map(limits).collect()));
        figure.marks.insert(0, band.stepped(!magnified).labelled("DKW band").lagging());
    }
    let line = Mark::line(Role::Accent, corners.iter().map(|&(x, level, base)| (x, level - base)).collect());
    figure.add(line.stepped(!magnified).labelled("Empirical CDF").lagging());
    let i = largest.gap(side).1;
    let ends =
        [largest.truth[i], largest.empirical[i]].map(|y| (law.origin + largest.x, y - base(largest, i)));
    let segment = Mark::new(Role::Alarm, Shape::Segments(vec![(ends[0], ends[1])]));
    figure.add(segment.sized(5.0).labelled("Largest gap").lagging());
    figure.add(Mark::points(Role::Alarm, ends.into()).sized(3.5).lagging());
    figure
}

pub fn tail(scenario: &Scenario, truth: &Truth, band: Option<f64>) -> Figure {
    let (n, delta, side) = (scenario.number("n"), scenario.number("delta"), scenario.question().side);
    let (sides, floor) = (side.signs().len() as f64, 1.0 / numeral::round_step((100.0 / delta).max(1e4)));
    let effective = n / scenario.setup.process.inflation(scenario.setup.n);
    let x = Axis::linear("gap $t$", 0.0, exact::massart(effective, floor / sides).min(1.0)).rounded();
    let mut figure = Figure::new("gap", x, Axis::log("chance of a larger gap", floor, 1.0))
        .titled("The largest gap, over all samples");
    if band.is_some() {
        let bound = move |t: f64| Some((sides * (-2.0 * n * t * t).exp()).min(1.0));
        figure.add(Mark::formula(DKW.role, bound).labelled(DKW.name));
    }
    if !truth.without_ties.is_empty() {
        let line = Mark::line(Role::Muted, truth.without_ties.clone());
        figure.add(line.sized(1.5).labelled("Without ties").lagging());
    }
    if !truth.limits.is_empty() {
        let limits = Mark::new(Role::Truth, Shape::Band(truth.limits.clone()));
        figure.add(limits.named("Simulated, 95% limits").lagging());
    }
    if !truth.tail.is_empty() {
        let line = Mark::line(Role::Truth, truth.tail.clone());
        let line = if truth.is_exact { line.stepped(scenario.setup.law.is_discrete()) } else { line };
        figure.add(line.labelled(if truth.is_exact { "Exact" } else { "Simulated" }).lagging());
    }
    figure.marks.extend(band.map(|gap| Mark::points(DKW.role, vec![(gap, delta)])));
    figure.marks.extend(truth.radius.map(|gap| Mark::points(Role::Truth, vec![(gap.value, delta)])));
    figure.handles.push(shared::delta_rule(scenario));
    figure
}

//! Running means under four envelopes, and how many have crossed each.

use super::averages::{self, Paths};
use super::envelopes::{ALL, Envelope, Envelopes};
use crate::figure::{Axis, Figure, Freedom, Handle, Mark, Point, Role, Shape, change, numeral};
use crate::input::show;
use crate::numeric::special::clopper_pearson;
use crate::scenario::Scenario;
use crate::setup::Setup;
use crate::stat::mean;
use crate::view::kit::{Column, Control, Counter, Page, Table, shared, sizes, stops};
use crate::work::Work;

const DRAWN: f64 = 200.0;
/// Every path's crossings are kept, and read again as the picture grows.
const MOST_COUNTED: f64 = 100_000.0;

/// For each path, its first point beyond each envelope, and its end.
struct Crossings<'a>(&'a [Vec<Point>]);

impl Crossings<'_> {
    fn share(&self, paths: usize) -> (f64, (f64, f64)) {
        let (paths, all) = (paths as f64, self.0.len() as f64);
        (paths / all, clopper_pearson(paths, all, 0.05))
    }

    /// The share that has crossed by each of these sizes, with its 95% limits.
    fn shares(&self, envelope: Envelope, sizes: &[f64]) -> Vec<(f64, (f64, f64))> {
        let crossed = self.0.iter().map(|path| path[envelope as usize].0).filter(|m| m.is_finite());
        let crossed: Vec<f64> = crossed.collect();
        sizes.iter().map(|&size| self.share(crossed.iter().filter(|&&m| m <= size).count())).collect()
    }
}

pub fn page(scenario: &Scenario, topic: Control, work: &mut Work) -> Page {
    let (question, n) = (scenario.question(), scenario.number("n"));
    let of_mean = [("stat", mean::ENTRY.signature.name), ("pin", "")];
    let setup = scenario.adopted().with(&of_mean).expect("any law has a sample mean").setup;
    let seen = scenario.optional_number("seen").map_or(n, |seen| seen.min(n));
    let envelopes = Envelopes::new(&setup, question.delta, scenario.number("rho"));

    let affordable = (7e8 / Paths::cost(&setup)).ceil();
    let counted = scenario.optional_number("reps").map_or(affordable.min(1e4), |reps| reps.min(MOST_COUNTED));
    let count = counted.min(affordable).min(DRAWN) as u32;
    let paths = Paths { seed: question.seed, draw: scenario.number("draw") as u32, count, watch: None };
    let drawn = work.demand(&setup, paths).value;
    let watched = envelopes.ok().and_then(|envelopes| {
        work.demand(&setup, Paths { count: counted as u32, watch: Some(envelopes), ..paths }).value
    });
    let drawn = drawn.as_deref().map_or(&[][..], |drawn| drawn);
    let crossings = watched.as_deref().map(|watched| Crossings(watched));

    let mut page = Page::default();
    let means = means(scenario, &setup, seen, drawn, envelopes.ok(), crossings.as_ref());
    page.panels.push(means.titled(format!("{count} running means")));
    page.panels.extend(envelopes.map(|_| shares(scenario, seen, crossings.as_ref())));
    let found =
        ALL.map(|envelope| crossings.as_ref().map(|crossings| crossings.shares(envelope, &[seen])[0]));
    let percent = |found: Option<(f64, _)>| found.map_or("…".into(), |found| numeral::percent(found.0, 3));
    let mut rows = Vec::new();
    for (envelope, found) in ALL.into_iter().zip(found) {
        let (theorem, m) = (envelope.theorem(), seen.max(1.0));
        let radius = envelopes.map(|envelopes| envelopes.sum(envelope, m) / m);
        rows.push(theorem.row(envelopes.map(|envelopes| {
            let limits = found.map_or(String::new(), |(_, (lo, hi))| {
                format!("{} to {}", numeral::percent(lo, 3), numeral::percent(hi, 3))
            });
            let entries = vec![percent(found), limits, sizes::brief(radius.ok()), envelope.promise().into()];
            (entries, envelopes.worked(envelope, m))
        })));
        page.within(theorem.id, found);
        page.number(format!("{}.radius", theorem.id), radius.ok());
    }
    let columns = vec![
        Column::text(""),
        Column::numeric("Crossed"),
        Column::numeric("95% limits").optional(),
        Column::numeric("Radius now"),
        Column::text("Holds").optional(),
    ];
    page.tables.push(Table {
        title: "The share of paths that have crossed each envelope",
        columns,
        rows,
        more: "",
    });
    page.sentence = match envelopes {
        Ok(_) => format!(
            "In {} look{}, **{}** of paths cross the pointwise bound and **{}** the mixture; $δ$ is {}.",
            numeral::count(seen),
            if seen == 1.0 { "" } else { "s" },
            percent(found[Envelope::Pointwise as usize]),
            percent(found[Envelope::Mixture as usize]),
            numeral::percent(question.delta, 3),
        ),
        Err(reason) => format!("**No envelope applies**: each {reason}."),
    }
    .into();
    if let Some((crossings, envelopes)) = crossings.zip(envelopes.ok()) {
        let radius = envelopes.sum(Envelope::Pointwise, n) / n;
        let outside =
            crossings.share(crossings.0.iter().filter(|path| path[ALL.len()].1.abs() > radius).count());
        let note = format!(
            "The shares are of {} paths, those drawn among them. Looking only once, at $n$ = {}, finds {} outside the pointwise bound.",
            numeral::count(crossings.0.len() as f64),
            numeral::count(n),
            percent(Some(outside)),
        );
        page.notes.push(note.into());
        page.within("outside", Some(outside));
        page.number("paths", crossings.0.len() as f64);
    }

    page.controls.push(topic);
    page.controls.extend(shared::distribution(scenario));
    page.controls.extend([
        Control::Counter(Counter::new(scenario, "seen", seen as u32, setup.n, 100)),
        shared::sample_size(scenario),
    ]);
    if envelopes.is_ok() {
        let rho = Control::slider(scenario, "rho", stops::logarithmic(1.0, 1e5));
        page.controls.extend([shared::delta(scenario), rho, Control::toggle(scenario, "magnify")]);
    }
    page
}

fn means(
    scenario: &Scenario,
    setup: &Setup,
    seen: f64,
    paths: &[Vec<Point>],
    envelopes: Option<Envelopes>,
    crossings: Option<&Crossings>,
) -> Figure {
    let (origin, magnified) = (averages::origin(setup), envelopes.filter(|_| scenario.is_on("magnify")));
    let place =
        move |(m, offset): Point| (m, if magnified.is_some() { offset * m.sqrt() } else { origin + offset });
    let mut figure = match magnified {
        Some(envelopes) => {
            let n = f64::from(setup.n);
            let room = 1.15 * envelopes.sum(Envelope::Union, n) / n.sqrt();
            let y = Axis::linear("(average − mean) × √observations", -room, room);
            Figure::new("magnified", averages::sizes(setup), y)
        }
        None => averages::frame("means", setup, None),
    };
    // On a rare coin or a tiny sample, every envelope would pass outside the usual averages.
    let narrowest =
        envelopes.map_or(0.0, |all| all.sum(Envelope::Pointwise, setup.n.into()) / f64::from(setup.n));
    if magnified.is_none() && narrowest > (figure.y.span.to - origin).max(origin - figure.y.span.from) {
        figure.y = Axis::linear("average", origin - 1.5 * narrowest, origin + 1.5 * narrowest);
    }
    let faintness = (3.0 / (paths.len() as f64).sqrt()).clamp(0.2, 0.6);
    let first = |index: usize, envelope: Envelope| {
        crossings?.0.get(index).map(|path| path[envelope as usize]).filter(|crossing| crossing.0 <= seen)
    };
    let mut strays = Vec::new();
    for (index, path) in paths.iter().enumerate() {
        let mut points = path[..path.partition_point(|point| point.0 <= seen)].to_vec();
        let crossed: Vec<Point> = ALL.into_iter().filter_map(|envelope| first(index, envelope)).collect();
        for &crossing in &crossed {
            points.insert(points.partition_point(|point| point.0 < crossing.0), crossing);
        }
        let line = Mark::line(Role::Muted, points.into_iter().map(place).collect()).sized(1.0).lagging();
        match crossed.is_empty() {
            true if index == 0 => figure.add(line.faded(faintness).named("First path")),
            true => figure.add(line.faded(faintness)),
            false => strays.push(line.faded(0.4 + faintness)),
        }
    }
    figure.marks.extend(strays);
    let Some(envelopes) = envelopes else { return figure };
    for envelope in ALL {
        let theorem = envelope.theorem();
        let edge = |sign: f64| {
            Mark::formula(theorem.role, move |m| Some(place((m, sign * envelopes.sum(envelope, m) / m)).1))
        };
        // Two labels go on each side, where they have room.
        let side = if (envelope as usize).is_multiple_of(2) { 1.0 } else { -1.0 };
        figure.marks.extend([edge(side).labelled(theorem.name), edge(-side)]);
        let dots: Vec<Point> =
            (0..paths.len()).filter_map(|index| first(index, envelope).map(place)).collect();
        if !dots.is_empty() {
            figure.add(
                Mark::points(theorem.role, dots)
                    .sized(4.0)
                    .named(format!("{}: first crossings", theorem.name)),
            );
        }
    }
    figure
}

fn shares(scenario: &Scenario, seen: f64, crossings: Option<&Crossings>) -> Figure {
    let (n, delta) = (scenario.number("n"), scenario.number("delta"));
    let mut sizes = stops::whole(stops::logarithmic(1.0, n));
    sizes.retain(|&m| m < seen);
    sizes.push(seen);
    let most = crossings.map_or(0.0, |crossings| crossings.shares(Envelope::Pointwise, &[n])[0].1.1);
    let y = Axis::linear("share of paths", 0.0, (1.2 * most).max(2.0 * delta).min(1.0)).rounded();
    let mut figure =
        Figure::new("crossed", averages::sizes(&scenario.setup), y).titled("Paths that have crossed so far");
    for (envelope, crossings) in ALL.into_iter().filter_map(|envelope| Some((envelope, crossings?))) {
        let (theorem, shares) = (envelope.theorem(), crossings.shares(envelope, &sizes));
        // The axis is logarithmic, so no look yet is drawn at its start.
        let rows = || sizes.iter().map(|m| m.max(1.0)).zip(&shares);
        let band = Shape::Band(rows().map(|(m, &(_, (lo, hi)))| (m, lo, hi)).collect());
        figure.add(Mark::new(theorem.role, band).named(format!("{}, 95% limits", theorem.name)).lagging());
        let line = Mark::line(theorem.role, rows().map(|(m, share)| (m, share.0)).collect());
        figure.add(line.labelled(theorem.name).lagging());
    }
    figure.handles.push(shared::delta_rule(scenario));
    let (label, at) = (format!("{} seen", numeral::count(seen)), (seen.max(1.0), figure.y.span.to));
    figure.handles.push(Handle::new(label, Role::Accent, Freedom::VerticalRule, at, move |(m, _)| {
        let m = stops::snap(&stops::whole(stops::logarithmic(1.0, 1e6)), m);
        change("seen", if m < n { show(m) } else { String::new() })
    }));
    figure
}

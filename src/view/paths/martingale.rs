//! The proof of bounded differences: Doob's martingale runs from E f to f, by steps that each lie in an interval of length M.

use std::rc::Rc;

use super::forecasts::{self, Forecast, Forecasts};
use crate::analysis::{FindConstants, facts_given};
use crate::bound::{Estimate, Stop, bounded_difference, worked};
use crate::figure::{Axis, Figure, Mark, Point, Rich, Role, Shape, numeral};
use crate::scenario::Scenario;
use crate::setup::Setup;
use crate::sim::Batches;
use crate::view::kit::theorem::Theorem;
use crate::view::kit::{Control, Counter, Page, shared, sizes, stops};
use crate::work::Work;

const AZUMA: Theorem = Theorem {
    id: "azuma",
    name: "Azuma",
    role: Role::Bound(bounded_difference::ENTRY.id),
    tex: r"\left|E[f \mid X_1, \dots, X_k] - Ef\right| \le M \sqrt{\frac{k \ln(2/\delta)}{2}}",
    assumptions: "Independent observations, each of which moves f by at most M. Given the past, a step has mean 0 and lies in an interval of length M, so by Hoeffding's lemma it is M/2-subgaussian. It holds at each k apart, and at k = n it is the bounded difference inequality.",
    source: "Hoeffding (1963); Azuma (1967); McDiarmid (1989)",
};

/// Until the reader has pressed anything.
const FIRST_SEEN: u32 = 3;
const FEWEST_COMPLETIONS: f64 = 16.0;
/// Nanoseconds for the path, and for what one press needs beyond it.
const PATH_BUDGET: f64 = 8e8;
const PRESS_BUDGET: f64 = 4e7;
/// A longer stretch of the path is computed at so many places, without its intervals.
const PLACES: u32 = 50;

struct Martingale {
    /// E f, in f's own units.
    start: Estimate,
    /// Up to the end of the axis.
    path: Vec<Forecast>,
    now: Forecast,
    /// Where the next step starts, or the last if all have been seen.
    before: Forecast,
}

/// The setup with independent observations, and no more of them than can be completed many times over.
fn affordable(setup: &Rc<Setup>) -> Rc<Setup> {
    let most = PATH_BUDGET / (FEWEST_COMPLETIONS * f64::from(PLACES));
    let mut setup = setup.basis().clone();
    for n in stops::whole(stops::logarithmic(setup.least_n().into(), setup.n.into())).into_iter().rev() {
        // No cost grows faster than n², so larger sizes need no trial.
        let cost = forecasts::evaluation(&setup);
        if cost > most && cost * (n / f64::from(setup.n)).powi(2) <= most {
            setup = setup.with_n(n as u32).unwrap_or(setup);
        }
    }
    setup
}

impl Martingale {
    /// `mean` is E f − offset, where that is known exactly.
    fn find(
        scenario: &Scenario,
        setup: &Rc<Setup>,
        [seen, end]: [u32; 2],
        mean: Option<f64>,
        work: &mut Work,
    ) -> Option<Self> {
        let is_dense = end <= 2 * PLACES
            && FEWEST_COMPLETIONS * Forecasts::cost(setup, end as usize, true) <= PATH_BUDGET;
        let last = if is_dense { end } else { end.min(PLACES) };
        let places: Vec<u32> = (0..=last).map(|i| i * end / last).collect();
        let mut reps = PATH_BUDGET / Forecasts::cost(setup, places.len(), is_dense);
        if !is_dense {
            reps = reps.min(PRESS_BUDGET / Forecasts::cost(setup, 1, true));
        }
        let reps =
            scenario.optional_number("reps").unwrap_or(reps.min(4000.0)).clamp(FEWEST_COMPLETIONS, 1e6);
        let batches = Batches {
            seed: scenario.number("seed") as u32,
            reps: if setup.is_mean() { 1 } else { reps as u64 },
        };
        let mut ask = |places: Vec<u32>, steps: bool| {
            let job =
                Forecasts { batches, draw: scenario.number("draw") as u32, places: places.clone(), steps };
            let sums = work.demand(setup, job).value?;
            let start = mean.map_or(sums.start(), Estimate::exact);
            Some((start, sums.forecasts(&places, setup.n.into(), start)))
        };
        let before = seen.min(setup.n - 1);
        let close = (!is_dense).then(|| ask((before..=seen).collect(), true));
        let (start, path) = ask(places, is_dense)?;
        let close = close
            .map_or_else(|| Some(path[before as usize..=seen as usize].to_vec()), |close| Some(close?.1))?;
        let start = Estimate { value: setup.offset + start.value, ..start };
        Some(Self { start, path, now: close[close.len() - 1].clone(), before: close[0].clone() })
    }
}

pub fn page(scenario: &Scenario, topic: Control, work: &mut Work) -> Page {
    let (setup, mut page) = (affordable(&scenario.setup), Page::default());
    let seen = scenario.optional_number("seen").map_or(FIRST_SEEN, |seen| seen as u32).min(setup.n);
    page.controls.push(topic);
    page.controls.extend(shared::distribution(scenario));
    page.controls.extend(shared::statistic(scenario));
    page.controls.extend([
        Control::Counter(Counter::new(scenario, "seen", seen, setup.n, 10)),
        shared::sample_size(scenario),
        shared::delta(scenario),
    ]);
    let constants = work.demand(&setup, FindConstants).value;
    let m = match facts_given(&setup, constants.as_deref()).sensitivity() {
        Err(Stop::Unmet(reason)) => {
            page.sentence = Rich::plain(format!("The proof of bounded differences {reason}."));
            return page;
        }
        known => known.ok().map(|sensitivity| sensitivity.m),
    };
    // The axis grows with what has been seen, so that the first steps are large at any n.
    let end = if setup.n <= PLACES {
        setup.n
    } else {
        (numeral::round_step(f64::from(seen + 1)) as u32).clamp(20, setup.n)
    };
    let found =
        constants.and_then(|known| Martingale::find(scenario, &setup, [seen, end], known.moments.mean, work));
    let (level, k) = ((2.0 / scenario.number("delta")).ln(), f64::from(seen));
    let found = found.as_ref().zip(m);
    page.panels = vec![path(end.into(), level, found), step(&setup, seen == setup.n, found)];

    let forecast = found.map(|(found, _)| {
        let (start, level) = (found.start, found.now.level);
        // The level's error counts that of E f by the share seen; the forecast's counts it by the rest.
        let share = k / f64::from(setup.n);
        let own = (level.se.powi(2) - (share * start.se).powi(2)).max(0.0).sqrt();
        let value = start.value + level.value;
        Estimate {
            // What rounding leaves of a sum that cancels is 0.
            value: if value.abs() > 1e-12 * start.value.abs() { value } else { 0.0 },
            se: if share < 1.0 { own.hypot((1.0 - share) * start.se) } else { 0.0 },
        }
    });
    let length = found.and_then(|(found, _)| found.before.reach()).map(|(lo, hi)| hi - lo);
    let written = |estimate: Option<Estimate>| match estimate.zip(m) {
        Some((Estimate { value, se }, _)) if se > 0.0 => {
            let error = numeral::round_to(2.0 * se, 1);
            let step = error.min(value.abs() / 10.0);
            format!("{} ± {}", numeral::resolved(value, step), numeral::trimmed(error))
        }
        // Enough digits to show one step.
        Some((Estimate { value, .. }, m)) => numeral::resolved(value, (m / 100.0).min(value.abs() / 100.0)),
        None => "…".into(),
    };
    let (count, [length_text, m_text]) = (numeral::count(setup.n.into()), [length, m].map(sizes::brief));
    let forecast_text = written(forecast);
    page.sentence = if seen < setup.n {
        format!("After {} of {count} observations, $f$ is forecast at **{forecast_text}**. The next step spans **{length_text}**; $M$ is **{m_text}**.", numeral::count(k))
    } else {
        format!("With all {count} seen, the forecast is $f$ itself, **{forecast_text}**. The last step spanned **{length_text}**; $M$ is **{m_text}**.")
    }
    .into();
    let radius = m.map(|m| azuma(m, level, k));
    let solved = m
        .zip(radius)
        .map(|(m, radius)| worked(r"t = # \sqrt{\frac{# \cdot #}{2}} = #", &[m, k, level, radius]));
    let moved = found.map(|(found, _)| found.now.level);
    let rows = vec![
        sizes::quantity(
            "Start",
            Role::Muted,
            written(found.map(|found| found.0.start)),
            "$Ef$, before anything is seen",
            "Ef",
        ),
        sizes::quantity(
            "Moved so far",
            Role::Truth,
            written(moved),
            "the sum of the steps",
            r"E[f \mid X_1, \dots, X_k] - Ef",
        ),
        AZUMA.row(Ok((
            vec![sizes::brief(radius), "how far it may have moved, except with probability δ".into()],
            solved.unwrap_or_default(),
        ))),
    ];
    page.tables.push(sizes::quantities("The martingale", "Value", rows));
    let remarks = [
        (
            setup.n < scenario.setup.n,
            "A larger sample of this statistic takes too long to complete, so $n$ is cut down here.",
        ),
        (
            !scenario.setup.process.is_independent(),
            "The proof needs independent observations, so these do not repeat.",
        ),
        (
            !scenario.setup.target.is_centred(),
            "The worst of $K$ is no centred statistic, so this is one column’s mean.",
        ),
        (
            !setup.is_mean(),
            "A forecast averages $f$ over random completions of the sample; ± and the bands are its 95% limits.",
        ),
    ];
    page.notes.extend(remarks.into_iter().filter(|remark| remark.0).map(|remark| remark.1.into()));
    page.estimate("mean", found.map(|found| found.0.start));
    page.estimate("forecast", forecast);
    page.number("interval", length);
    page.number("M", m);
    page.number(AZUMA.id, radius);
    page
}

/// `level` is ln(2/δ).
fn azuma(m: f64, level: f64, seen: f64) -> f64 {
    m * (seen * level / 2.0).sqrt()
}

/// Two standard errors about each of these, where they have any.
fn limits(role: Role, name: &str, points: &[(f64, Estimate)]) -> Option<Mark> {
    let band = points.iter().map(|(x, at)| (*x, at.value - 2.0 * at.se, at.value + 2.0 * at.se));
    let mark = Mark::new(role, Shape::Band(band.collect())).named(format!("{name}, 95% limits"));
    points.iter().any(|point| point.1.se > 0.0).then(|| mark.lagging())
}

fn path(end: f64, level: f64, found: Option<(&Martingale, f64)>) -> Figure {
    let x = Axis::linear("observations seen", 0.0, 1.02 * end).whole().following();
    let mut figure = Figure::new("martingale", x, Axis::linear("forecast of $f$", 0.0, 1.0))
        .titled("The mean of $f$, given the observations seen");
    let Some((Martingale { start, path, now, before }, m)) = found else { return figure };
    let origin = start.value;
    let interval = |at: &Forecast| {
        let (x, from) = (at.seen + 1.0, origin + at.level.value);
        at.reach().map(|(lo, hi)| ((x, from + lo), (x, from + hi)))
    };
    let furthest = |at: &Forecast| at.level.value.abs() + at.reach().map_or(0.0, |(lo, hi)| hi.max(-lo));
    let furthest = path.iter().chain([before]).map(furthest).fold(0.0, f64::max);
    // A loose bound may leave the frame, but must not squash the path.
    let bound = Some(1.05 * azuma(m, level, end)).filter(|&bound| bound < 6.0 * furthest || furthest == 0.0);
    let room = bound.unwrap_or(0.0).max(1.4 * furthest);
    figure.y = Axis::linear("forecast of $f$", origin - room, origin + room).following();
    figure.add(Mark::new(Role::Muted, Shape::HorizontalRule(origin)).labelled("Ef"));
    let edge =
        |sign: f64| Mark::formula(AZUMA.role, move |k| Some(origin + sign * azuma(m, level, k.max(0.0))));
    if azuma(m, level, 0.1 * end) < room {
        figure.marks.extend([edge(1.0).labelled(AZUMA.name), edge(-1.0)]);
    } else {
        // Its curves would be one upright line at the start.
        let words = format!(
            "{} allows ±{} at {}: off this scale",
            AZUMA.name,
            numeral::brief(azuma(m, level, end)),
            numeral::count(end)
        );
        figure.add(Mark::new(AZUMA.role, Shape::Text((0.05 * end, origin + 0.85 * room))).labelled(words));
    }

    let past = &path[..path.partition_point(|at| at.seen < now.seen)];
    let intervals: Vec<_> = past.iter().filter_map(interval).collect();
    if !intervals.is_empty() {
        let marks = Mark::new(Role::Accent, Shape::Segments(intervals)).named("Each step’s interval");
        figure.add(marks.sized(if end > 50.0 { 2.0 } else { 5.0 }).faded(0.4).lagging());
    }
    let placed = |at: &Forecast| (at.seen, Estimate { value: origin + at.level.value, ..at.level });
    let estimates: Vec<_> = past.iter().chain([now]).map(placed).collect();
    let points: Vec<Point> = estimates.iter().map(|(k, at)| (*k, at.value)).collect();
    figure.marks.extend(limits(Role::Truth, "Forecast", &estimates));
    figure.add(Mark::points(Role::Truth, vec![points[points.len() - 1]]).lagging());
    figure.add(Mark {
        labelled: points.len() > 1,
        ..Mark::line(Role::Truth, points).named("Forecast").lagging()
    });
    if let Some(next) = interval(now) {
        figure.add(
            Mark::new(Role::Accent, Shape::Segments(vec![next])).sized(6.0).labelled("Next step").lagging(),
        );
    }
    figure
}

fn step(setup: &Setup, is_last: bool, found: Option<(&Martingale, f64)>) -> Figure {
    let (rows, origin) = (forecasts::candidates(setup), setup.source().origin);
    let taken = found.filter(|_| is_last).map(|(found, _)| (found.before.next, found.before.steps[0].value));
    let xs = rows[0].1.iter().map(|point| point.x).chain(taken.map(|taken| taken.0));
    let (lo, hi) = xs.fold((f64::MAX, f64::MIN), |(lo, hi), x| (lo.min(x), hi.max(x)));
    let (which, margin) = (if is_last { "last" } else { "next" }, 0.08 * (hi - lo));
    let x = Axis::linear(format!("the {which} observation"), origin + lo - margin, origin + hi + margin);
    let mut figure = Figure::new("step", x, Axis::linear("step", -1.0, 1.0))
        .titled(format!("The {which} step: its mean is 0, and its span at most $M$"));
    let Some((Martingale { before, .. }, m)) = found else { return figure };
    let (least, most) = before.reach().expect("a step was asked for");
    let (middle, room) =
        (least.midpoint(most), (0.62 * m).min(4.0 * (most - least)).max(0.6 * (most - least)));
    let room = if room > 0.0 { room } else { 0.62 * m };
    figure.y = Axis::linear("step", middle - room, middle + room).following();
    let span =
        Shape::Region { x: (f64::NEG_INFINITY, f64::INFINITY), y: (middle - 0.5 * m, middle + 0.5 * m) };
    figure.add(Mark::new(AZUMA.role, span).labelled(if room < 0.5 * m {
        "Within M, which is wider still"
    } else {
        "Length M"
    }));
    figure.add(Mark::new(Role::Muted, Shape::HorizontalRule(0.0)));
    for ((name, row), steps) in rows.iter().zip(before.steps[1..].chunks(rows[0].1.len())) {
        let estimates: Vec<_> =
            row.iter().zip(steps).map(|(point, &step)| (origin + point.x, step)).collect();
        let points = estimates.iter().map(|(x, step)| (*x, step.value)).collect();
        figure.marks.extend(limits(Role::Accent, name, &estimates));
        let mark = if setup.source().is_discrete() {
            Mark::points(Role::Accent, points)
        } else {
            Mark::line(Role::Accent, points)
        };
        figure.add(Mark { labelled: rows.len() > 1, ..mark.named(*name).lagging() });
    }
    figure
        .marks
        .extend(taken.map(|(x, step)| Mark::points(Role::Truth, vec![(origin + x, step)]).labelled("Taken")));
    figure
}

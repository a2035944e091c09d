//! What can be promised from this very sample? Its statistic, with intervals for E f.

use super::View;
use super::kit::{Button, Column, Control, Entry, Page, Row, Table, bound_row, shared};
use crate::analysis::certificate::{Certificate, Inspect, Interval};
use crate::bound::Outcome;
use crate::figure::{Axis, Figure, Mark, Rich, Role, Shape, numeral};
use crate::scenario::{Outline, Scenario};
use crate::work::{Runner, Work};

pub const ENTRY: View = View {
    outline: Outline {
        id: "certificate",
        keys: &[],
        about: None,
        opening: &[("dist", "data(doctor-visits,lo=0,hi=100)"), ("stat", "mean")],
    },
    title: "Certificate",
    menu: Some("Learning"),
    question: "What can be promised from your own sample?",
    page,
    jobs: &[Runner::of::<Inspect>()],
};

fn page(scenario: &Scenario, work: &mut Work) -> Page {
    let mut page = Page { controls: shared::distribution(scenario), ..Page::default() };
    page.controls.extend(shared::statistic(scenario));
    if scenario.setup.law.data.is_none() {
        page.controls
            .extend([shared::sample_size(scenario), Control::Buttons { buttons: vec![Button::new_seed()] }]);
        page.notes
            .push("This sample is simulated. To certify real data, choose them under Observations.".into());
    }
    page.controls.push(shared::delta(scenario));
    let delta = scenario.number("delta");
    let certificate = match Certificate::new(&scenario.setup, delta, scenario.number("seed") as u32, work) {
        Ok(certificate) => certificate,
        Err(why) => {
            let empty = Figure::new("intervals", Axis::bare(0.0, 1.0), Axis::bare(0.0, 1.0));
            return Page { sentence: Rich::plain(why), panels: vec![empty], ..page };
        }
    };
    page.sentence = sentence(&certificate, delta);
    page.panels.push(figure(&certificate));
    page.tables.push(table(scenario, &certificate));
    page.notes.push(
        "E$f$ is the mean of $f$ over samples of this size from the population. Each interval assumes independent \
         draws, and a range, a statistic and a bound that were chosen before seeing them."
            .into(),
    );
    let whole = &certificate.setup;
    if !whole.is_averaged() && certificate.drawn().next().is_some() {
        page.notes.push("Empirical Bernstein’s interval is for E$f$ at one observation fewer.".into());
    }
    page.number("value", certificate.value);
    page.number("size", f64::from(certificate.setup.n));
    for Interval { bound, outcome, ends } in &certificate.intervals {
        page.number(bound.id, if let Outcome::Holds(curve) = outcome { Some(curve.radius) } else { None });
        page.number(format!("{}.lo", bound.id), ends.map(|ends| ends.0));
        page.number(format!("{}.hi", bound.id), ends.map(|ends| ends.1));
    }
    page
}

/// Enough digits to show the width.
fn shown(x: f64, (lo, hi): (f64, f64)) -> String {
    numeral::resolved(x, (hi - lo) / 100.0)
}

fn sentence(certificate: &Certificate, delta: f64) -> Rich {
    let Some(value) = certificate.value else { return "This sample has $f$ = **…**.".into() };
    // Picking the narrowest after seeing the sample would spend δ twice. Fixed radii may be compared freely.
    let (empirical, fixed): (Vec<_>, Vec<_>) =
        certificate.drawn().partition(|(interval, _)| interval.bound.is_from_sample());
    let width = |(_, ends): &(&Interval, (f64, f64))| ends.1 - ends.0;
    let best = fixed.into_iter().reduce(|a, b| if width(&b) < width(&a) * (1.0 - 1e-9) { b } else { a });
    let (setup, (lo, hi)) = (&certificate.setup, certificate.setup.structure.range);
    let everything = (setup.offset + lo, setup.offset + hi);
    let span = |ends: (f64, f64)| format!("**{}** to **{}**", shown(ends.0, ends), shown(ends.1, ends));
    let verdict = match best {
        Some(_) if lo < hi && certificate.drawn().all(|(_, ends)| ends == everything) => {
            "At this size the intervals say nothing: they hold every possible value.".into()
        }
        Some((interval, ends)) => format!(
            "At $δ$ = {}, {} certifies {} for E$f${}.",
            numeral::trimmed(delta),
            interval.bound.phrase.unwrap_or(interval.bound.name),
            span(ends),
            empirical
                .first()
                .map_or(String::new(), |(_, ends)| format!("; empirical Bernstein, {}", span(*ends)))
        ),
        None if certificate.needs_range => {
            "To certify it, declare the least and the greatest possible value: those observed will not do."
                .into()
        }
        None if certificate.intervals.iter().any(|each| matches!(each.outcome, Outcome::Pending)) => {
            "…".into()
        }
        None => "No bound applies.".into(),
    };
    let finest = best.map_or(f64::INFINITY, |(_, ends)| (ends.1 - ends.0) / 100.0);
    let value = numeral::resolved(value, finest.min(value.abs() / 100.0));
    let (title, size) = (setup.family.signature.title, numeral::count(f64::from(setup.n)));
    format!("{title} of these {size} values: $f$ = **{value}**. {verdict}").into()
}

fn figure(certificate: &Certificate) -> Figure {
    let drawn: Vec<_> = certificate.drawn().collect();
    let value = certificate.value.unwrap_or(0.0);
    let (left, right) =
        drawn.iter().fold((value, value), |(left, right), (_, ends)| (left.min(ends.0), right.max(ends.1)));
    let (margin, rows) = (0.08 * (right - left), drawn.len() as f64);
    let axis = Axis::linear("value of $f$", left - margin, right + margin).rounded();
    let mut figure = Figure::new("intervals", axis, Axis::bare(0.3, rows + 0.9));
    if certificate.value.is_some() {
        figure.add(Mark::new(Role::Truth, Shape::VerticalRule(value)).labelled("This sample").lagging());
    }
    for (index, (interval, (lo, hi))) in drawn.into_iter().enumerate() {
        let (role, y) = (Role::Bound(interval.bound.id), rows - index as f64);
        let name = interval.bound.name_for(&certificate.setup);
        figure.add(Mark::line(role, vec![(lo, y), (hi, y)]).sized(4.0).labelled(name).lagging());
        figure.add(Mark::points(role, vec![(lo, y), (hi, y)]).sized(6.0));
    }
    figure
}

fn table(scenario: &Scenario, certificate: &Certificate) -> Table {
    let row = |Interval { bound, outcome, ends }: &Interval| {
        let mut row = Row { tick: None, folded: false, ..bound_row(scenario, bound, outcome) };
        match (outcome, *ends) {
            (Outcome::Holds(curve), Some(ends)) => {
                let cells = [
                    shown(ends.0, ends),
                    shown(ends.1, ends),
                    numeral::brief(curve.radius),
                    bound.knows.into(),
                ];
                row.entries = cells.into_iter().map(Entry::plain).collect();
            }
            (Outcome::Broken(_, why), _) => (row.role, row.entries) = (None, vec![Entry::plain(why)]),
            _ => {}
        }
        row
    };
    Table {
        title: "Intervals",
        columns: vec![
            Column::text(""),
            Column::numeric("From"),
            Column::numeric("To"),
            Column::numeric("Radius").optional(),
            Column::text("What it knows about $f$").optional(),
        ],
        rows: certificate.intervals.iter().map(row).collect(),
        ..Table::default()
    }
}

//! Markov's inequality: a chance is the mean of a step, and any curve above the step has a larger mean.

mod cover;
mod plots;

pub use cover::IDS;

use super::deviation::Deviation;
use super::{Cumulant, bold, chernoff, slider};
use crate::figure::{Role, numeral};
use crate::scenario::Scenario;
use crate::view::kit::{Column, Control, Entry, Page, Row, Table};
use cover::Cover;

pub fn fill(page: &mut Page, scenario: &Scenario, cumulant: &Cumulant) {
    let deviation @ Deviation { t, sign, .. } = Deviation::new(scenario, 1.0);
    let found = chernoff::best(cumulant, deviation);
    let best = numeral::round_to(found.lambda(cumulant, sign), 3);
    // Only an exponential that rises towards t covers the step.
    let mut cumulant = cumulant.reaching(best);
    cumulant.lambda = sign * cumulant.lambda.abs();
    let covers = Cover::all(&cumulant, sign);
    let asked = IDS.iter().position(|id| *id == scenario.text("cover"));
    let index = asked.or(covers.iter().position(|cover| cover.fault(t).is_none())).unwrap_or(0);
    let (cover, truth) = (covers[index], plots::truth(&cumulant.law, t, deviation));

    let scene = plots::Scene::new(&cumulant.law, deviation, &covers, cover);
    page.panels = vec![scene.cover(), scene.waste(), scene.by_deviation()];
    let (noun, mean) = (cover.words()[1], cover.mean(t));
    let verdict = match cover.fault(t) {
        Some(fault) => format!("No {noun} covers it: {fault}."),
        None if mean.is_infinite() => {
            format!("The {noun} above it has **no finite mean**, and says nothing.")
        }
        None if mean >= 1.0 => format!("The {noun} above it has mean {}, which says nothing.", bold(mean)),
        None => format!("The {noun} above it has mean {}; the rest is waste.", bold(mean)),
    };
    page.sentence = format!("The step’s mean is the chance, {}. {verdict}", bold(truth)).into();
    page.tables.push(table(&covers, t, truth));

    let chosen = scenario.with(&[("cover", IDS[index])]).expect("it is a cover's id");
    let options = [(IDS[0], "Line"), (IDS[1], "Parabola"), (IDS[2], "Exponential")];
    page.controls.extend([Control::choice(&chosen, "cover", &options), deviation.slider(scenario)]);
    if matches!(cover, Cover::Exponential { .. }) {
        let mut stops = cumulant.stops();
        stops.retain(|stop| sign * stop >= 0.0);
        page.controls.extend([slider(scenario, "lambda", cumulant.lambda, stops), found.button(best)]);
    }
    let mean_of = |cover: Cover| cover.fault(t).is_none().then(|| cover.mean(t));
    covers.iter().for_each(|&cover| page.number(cover.bound().id, mean_of(cover)));
    page.number("truth", truth);
    page.number("bound", mean_of(cover));
    page.number("waste", mean_of(cover).map(|mean| (mean - truth).max(0.0)));
}

fn table(covers: &[Cover], t: f64, truth: f64) -> Table {
    let row = |name: &str, role, entries| Row { name: name.into(), role, entries, ..Row::default() };
    let entries =
        |value, formula: &str| vec![Entry::plain(numeral::brief(value)), Entry::Text(formula.into())];
    let mut rows = vec![row("The step", Some(Role::Truth), entries(truth, "the chance itself"))];
    rows.extend(covers.iter().map(|cover| match (cover.words(), cover.fault(t)) {
        ([name, ..], Some(fault)) => row(name, None, vec![Entry::plain(fault)]),
        ([name, .., formula], None) => row(name, Some(cover.role()), entries(cover.mean(t), formula)),
    }));
    let columns = vec![Column::text(""), Column::numeric("Its mean"), Column::text("").optional()];
    Table { title: "The step and its covers", columns, rows, ..Table::default() }
}

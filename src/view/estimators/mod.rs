//! Which average survives heavy tails? Five estimators of μ on the same samples, each under its guarantee.

mod entrant;
mod guarantees;
mod plots;
mod samples;

use super::View;
use super::kit::{Button, Column, Control, Page, Table, shared, sizes, stops};
use crate::analysis::{Estimate, FEWEST_HITS, Summary};
use crate::figure::{Rich, change, numeral};
use crate::input::show;
use crate::sample::{LaneLaw, Process};
use crate::scenario::{Key, Kind, Outline, SWITCH, Scenario};
use crate::setup::{Setup, Side};
use crate::sim::Batches;
use crate::stat::{Class, median_of_means::BLOCKS};
use crate::work::{Runner, Work};
use entrant::Entrant;
use guarantees::{CATONI, MEAN, MEDIAN, OF_MEANS, TRIMMED, Terms};
use samples::{Design, Race, Shown, tidied};
use std::rc::Rc;

const MOST_OUTLIERS: f64 = 30.0;
/// Nanoseconds for all the samples.
const BUDGET: f64 = 1.2e9;

pub const ENTRY: View = View {
    outline: Outline {
        id: "estimators",
        keys: &[
            Key::new("trim", "Trimmed from each end", Kind::real(0.0, 0.49), "0.1"),
            Key::new("outliers", "Outliers in each sample", Kind::whole(0.0, MOST_OUTLIERS), "0"),
            Key::new("outlier", "Their value", Kind::real(-1e15, 1e15), ""),
            Key::new("guarantees", "Draw the guarantees", SWITCH, "on"),
            shared::DRAW,
        ],
        opening: &[
            ("dist", "pareto(2.5)"),
            ("stat", "median-of-means(11)"),
            ("n", "110"),
            ("delta", "0.001"),
        ],
        about: Some(Class::Blocks),
    },
    title: "Robust means",
    menu: Some("Learning"),
    question: "Which average survives heavy tails?",
    page,
    jobs: &[Runner::of::<Race>(), Runner::of::<Shown>()],
};

fn page(scenario: &Scenario, work: &mut Work) -> Page {
    let (setup, question) = (&scenario.setup, scenario.question());
    let (law, n, delta) = (&setup.law, setup.n, question.delta);
    let of = |stat: &str| {
        Setup::new(law.clone(), stat, n, Process::Independent, Side::Both).expect("any sample has these")
    };
    let [trimmed, median] = [&*format!("trimmed-mean({})", scenario.text("trim")), "median"].map(of);
    let design = design(scenario, &trimmed);
    let (controls, lanes) = (controls(scenario, design), LaneLaw::of(law));
    if !lanes.fits || design.outliers > 0 && (design.outlier - lanes.centre).abs() > 1e17 * lanes.unit {
        return sizes::explanation("These values span too many powers of ten to be averaged here.", controls);
    }
    let terms = Terms { setup, design, delta };
    let (alpha, seed) = (terms.alpha().ok(), question.seed);
    let affordable =
        || numeral::round_to((BUDGET / Race::cost(setup)).clamp(2.0 * FEWEST_HITS, 1e6), 1) as u64;
    let batches = Batches { seed, reps: question.reps.unwrap_or_else(affordable) };
    let shown = work.demand(setup, Shown { seed, draw: scenario.number("draw") as u32, design, alpha }).value;
    let four = work.demand(setup, Race { batches, design, alpha: None });
    let catoni = alpha.map(|_| work.demand(setup, Race { batches, design, alpha }));

    let is_untouched = design.outliers == 0 && setup.process.is_independent();
    let mean = of("mean");
    let listed = [
        (&MEAN, terms.mean(), Some(&mean), 0),
        (&OF_MEANS, terms.of_means(), Some(if setup.is_mean() { &median } else { setup }), 1),
        (&CATONI, terms.catoni(), None, 4),
        (&TRIMMED, terms.ranked(&trimmed), Some(&trimmed), 2),
        (&MEDIAN, terms.ranked(&median), Some(&median), 3),
    ];
    let mut entrants = Vec::new();
    for (theorem, guarantee, own, place) in listed {
        let race = if place < 4 { Some(&four) } else { catoni.as_ref() };
        let order =
            own.filter(|_| setup.process.is_independent()).map_or(law.tail_index(), |own| own.moment_order());
        let bias = match own {
            _ if law.mean().is_none() => None,
            _ if place == 0 => {
                Some(f64::from(design.outliers) / f64::from(n) * (design.outlier - law.centre()))
            }
            _ if design.outliers == 0 && law.is_symmetric() => Some(0.0),
            Some(own) if is_untouched => {
                Summary::exact(&question, own, work).centre().map(|centre| centre.value - law.centre())
            }
            _ => None,
        };
        let estimate = shown.as_ref().and_then(|sample| sample.estimates.get(place));
        let mut entrant = Entrant {
            theorem,
            guarantee,
            takes_part: race.is_some(),
            errors: None,
            is_done: race.is_none_or(|race| race.done),
            bias: bias.filter(|_| race.is_some()).map(|bias| Estimate::exact(tidied(bias, law.centre()))),
            shown: estimate.map(|estimate| tidied(estimate - law.origin - law.centre(), law.centre())),
        };
        if let Some(errors) = race.and_then(|race| race.value.as_ref()) {
            entrant.read(&errors[place % 4], order > 2.0 && law.mean().is_some());
        }
        entrants.push(entrant);
    }

    let reps = batches.reps as f64;
    let mut page = Page {
        sentence: sentence(scenario, &entrants, reps),
        panels: vec![
            plots::errors(scenario, &entrants, reps),
            plots::blocks(scenario, design, shown.as_deref()),
        ],
        tables: vec![table(&entrants, delta)],
        notes: notes(scenario, design, reps),
        controls,
        ..Page::default()
    };
    entrants.iter().for_each(|entrant| entrant.publish(&mut page, delta));
    page.number("samples", reps);
    page
}

/// A mean stands in where n is under the usual number of blocks; each observation is then one.
fn design(scenario: &Scenario, trimmed: &Rc<Setup>) -> Design {
    let (setup, law) = (&scenario.setup, &scenario.setup.law);
    let blocks = if setup.is_mean() { setup.n } else { setup.args.number(BLOCKS.name) as u32 };
    let step = numeral::round_step(10.0 * law.spread());
    let far = || numeral::round_to((((law.origin + law.median()) / step).round() + 4.0) * step, 14);
    Design {
        blocks,
        cut: trimmed.structure.weights.as_ref().map_or(0, |weights| weights.ranks.start),
        outliers: (scenario.number("outliers") as u32).min(setup.n / blocks * blocks),
        outlier: scenario.optional_number("outlier").unwrap_or_else(far) - law.origin,
    }
}

fn controls(scenario: &Scenario, design: Design) -> Vec<Control> {
    let mut controls = shared::distribution(scenario);
    // Outliers are added to the samples here, and not to the law.
    for control in &mut controls {
        if let Control::Buttons { buttons } = control {
            buttons.retain(|button| button.label != "Add outliers");
        }
    }
    controls.extend([shared::sample_size(scenario), shared::delta(scenario)]);
    controls.extend(shared::statistic_arguments(scenario));
    controls.push(Control::slider(scenario, "trim", stops::linear(0.0, 0.45)).compact());
    let more = f64::from(design.outliers + 1).min(MOST_OUTLIERS);
    let add = Button::new("Add an outlier", change("outliers", show(more)));
    controls.push(Control::Buttons { buttons: vec![add, shared::draw_again(scenario, "Draw again")] });
    if design.outliers > 0 {
        controls.extend([
            Control::slider(scenario, "outliers", stops::whole(stops::linear(0.0, MOST_OUTLIERS))).compact(),
            Control::field(
                scenario,
                "outlier",
                show(numeral::round_to(scenario.setup.law.origin + design.outlier, 14)),
            ),
        ]);
    }
    controls.extend([Control::toggle(scenario, "guarantees"), sizes::settings(scenario)]);
    controls
}

/// At δ; where the samples will not reach that, at the least round δ that they will.
fn sentence(scenario: &Scenario, entrants: &[Entrant], reps: f64) -> Rich {
    let delta = scenario.number("delta").max(numeral::round_step(FEWEST_HITS / reps));
    if delta > 0.5 {
        return "So few samples do not show any estimator’s error.".into();
    }
    let error = |entrant: &Entrant| entrant.error(delta).map(|error| error.value);
    let others = entrants[1..].iter().filter_map(|entrant| Some((error(entrant)?, entrant.theorem.name)));
    let best = others.reduce(|best, next| if next.0 < best.0 { next } else { best });
    let best =
        best.map_or("…".into(), |(error, name)| format!("{name}, within **{}**", numeral::brief(error)));
    let target = if scenario.setup.law.mean().is_some() { "$μ$" } else { "the law’s median" };
    let (often, mean) = (shared::how_often(delta), sizes::brief(error(&entrants[0])));
    format!("{often}, the mean is within **{mean}** of {target}. Best of the rest: {best}.").into()
}

fn table(entrants: &[Entrant], delta: f64) -> Table {
    let columns = vec![
        Column::text(""),
        Column::numeric("Error at $δ$"),
        Column::numeric("Guarantee"),
        Column::numeric("Bias").optional(),
        Column::numeric("This sample").optional(),
        Column::text("").optional(),
    ];
    let rows = entrants.iter().map(|entrant| entrant.row(delta)).collect();
    Table { title: "The error of each estimator", columns, rows, more: "" }
}

fn notes(scenario: &Scenario, design: Design, reps: f64) -> Vec<Rich> {
    let (setup, count) = (&scenario.setup, numeral::count(reps));
    let notes = [
        (setup.law.mean().is_none(), "This distribution has no mean, so errors are measured from its median.".into()),
        (
            design.outliers > 0,
            "The outliers replace observations in every sample, each in a new block while there is one. μ and s stay the clean law’s.".into(),
        ),
        (
            scenario.number("delta") * reps < FEWEST_HITS,
            format!("The {count} samples do not reach this δ: the curves stop where their evidence does."),
        ),
        (
            setup.n % design.blocks > 0,
            format!("The median of means leaves the last {} of the observations unused.", setup.n % design.blocks),
        ),
    ];
    notes.into_iter().filter(|note| note.0).map(|note: (bool, String)| Rich::plain(note.1)).collect()
}

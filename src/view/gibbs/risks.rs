//! The posterior's empirical risk, its true risk and the PAC-Bayes bound against β.

use super::pac_bayes::{self, Risks, Strains, THEOREM};
use crate::bound::worked;
use crate::figure::{Axis, Figure, Freedom, Handle, Mark, Role, change, numeral};
use crate::input::show;
use crate::numeric::special::clopper_pearson;
use crate::scenario::Scenario;
use crate::sim::Batches;
use crate::view::kit::{Button, Column, Control, Entry, Page, Row, Table, learner, sizes, stops};
use crate::work::Work;

/// Every sample's strain is kept, and read again at each move of δ.
const MOST_SAMPLES: u64 = 100_000;

/// `losses` are each model's, on the sample shown and in truth. Returns the words that end the sentence.
pub fn fill(
    page: &mut Page,
    scenario: &Scenario,
    beta: f64,
    losses: Option<(&[f64], &[f64])>,
    work: &mut Work,
) -> String {
    let (setup, n, delta) = (&scenario.setup, scenario.number("n"), scenario.number("delta"));
    let (applies, mut betas) = (pac_bayes::applies(setup), pac_bayes::betas(setup.n));
    let place = betas.partition_point(|&other| other < beta);
    if betas.get(place) != Some(&beta) {
        betas.insert(place, beta);
    }
    let at = |beta: f64, (own, truth)| {
        let risks = Risks::new(beta, own, truth);
        (risks, risks.bound(n, delta))
    };
    let along: Vec<(Risks, f64)> = betas.iter().filter_map(|&beta| Some(at(beta, losses?))).collect();
    let here = along.get(place).copied();
    // Where the bound has levelled off, the first β that reaches the level counts.
    let least = along.iter().fold(1.0, |least, at| at.1.min(least));
    let best = along.iter().copied().find(|at| at.1 <= least * (1.0 + 1e-9)).filter(|_| applies.is_ok());
    let bound = here.map(|here| here.1).filter(|_| applies.is_ok());
    let missed = applies.ok().and_then(|()| misses(page, scenario, work));
    let title = missed.map_or(String::new(), |missed| format!(". The bound misses in {missed} samples"));
    page.panels.push(figure(&betas, beta, &along, best).titled(format!("Risk{title}")));

    let content = |at: Option<(Risks, f64)>| {
        let numbers = at.map(|(at, bound)| [at.beta, at.empirical, at.truth, bound]);
        let mut entries = [0, 1, 2, 3].map(|i| sizes::brief(numbers.map(|numbers| numbers[i])));
        entries[0] = at.map_or("…".into(), |at| numeral::trimmed(at.0.beta));
        let solved = at.map_or(String::new(), |(at, bound)| {
            let numbers = [at.empirical, bound, at.divergence, pac_bayes::allowance(n, delta), n];
            worked(r"\operatorname{kl}(# \,\|\, #) = \frac{# + #}{#}", &numbers)
        });
        (Vec::from(entries), solved)
    };
    let mut rows = vec![THEOREM.row(applies.map(|()| content(here)))];
    if applies.is_ok() {
        let entries = content(best).0.into_iter().map(Entry::plain).collect();
        rows.push(Row { name: "At the best β".into(), role: Some(THEOREM.role), entries, ..Row::default() });
        let changes = change("stat.beta", show(best.map_or(beta, |best| best.0.beta)));
        page.controls.push(Control::Buttons { buttons: vec![Button::new("Go to the best β", changes)] });
    }
    let mut columns = vec![Column::text("")];
    let [beta, empirical, truth, bound_column] =
        ["$β$", "Empirical risk", "True risk", "Bound"].map(Column::numeric);
    columns.extend([beta, empirical.optional(), truth, bound_column]);
    page.tables.push(Table { title: "The bound on the true risk", columns, rows, more: "" });
    let risk = here.map(|here| here.0.truth);
    page.number("true-risk", risk);
    page.number(THEOREM.id, bound);
    page.number("pac-bayes.best", best.map(|best| best.1));
    page.number("best-beta", best.map(|best| best.0.beta));
    let verdict = applies.map_or("does not apply".into(), |()| format!("allows **{}**", sizes::brief(bound)));
    format!("The posterior’s true risk is **{}**, and PAC-Bayes {verdict}.", sizes::brief(risk))
}

/// Returns how many of how many.
fn misses(page: &mut Page, scenario: &Scenario, work: &mut Work) -> Option<String> {
    let (question, data) = (scenario.question(), learner::data(scenario));
    let reps = question.reps.unwrap_or((6e8 / Strains::cost(&data)).clamp(1.0, 1e4) as u64);
    let batches = Batches { seed: question.seed, reps: reps.min(MOST_SAMPLES) };
    let strains = work.demand(&data, Strains(batches)).value?;
    let allowance = pac_bayes::allowance(data.n.into(), question.delta);
    let (missed, samples) =
        (strains.iter().filter(|&&strain| strain > allowance).count() as f64, strains.len() as f64);
    let (lo, hi) = clopper_pearson(missed, samples, 0.05);
    let count = format!("{} of {}", numeral::count(missed), numeral::count(samples));
    let note = format!(
        "The true risk passes the bound, at any $β$ drawn, in **{count}** samples (95% limits: {} to {}); {} may.",
        numeral::percent(lo, 2),
        numeral::percent(hi, 2),
        numeral::percent(question.delta, 3),
    );
    page.notes.push(note.into());
    page.within("pac-bayes.misses", Some((missed / samples, (lo, hi))));
    page.number("samples", samples);
    Some(count)
}

/// There is a `best` wherever the bound applies.
fn figure(betas: &[f64], beta: f64, along: &[(Risks, f64)], best: Option<(Risks, f64)>) -> Figure {
    let line = |role: Role, name: &str, height: fn(&(Risks, f64)) -> f64| {
        Mark::line(role, along.iter().map(|at| (at.0.beta, height(at))).collect()).labelled(name).lagging()
    };
    let mut marks = Vec::new();
    if !along.is_empty() {
        marks.push(line(Role::Truth, "True risk", |at| at.0.truth));
        marks.push(line(Role::Accent, "Empirical risk", |at| at.0.empirical));
    }
    if let Some((risks, bound)) = best {
        marks.push(line(THEOREM.role, THEOREM.name, |at| at.1));
        marks.push(
            Mark::points(THEOREM.role, vec![(risks.beta, bound)]).sized(6.0).labelled("Best β").lagging(),
        );
    }
    let top = sizes::heights(&marks).into_iter().fold(0.0, f64::max);
    let x = Axis::log("inverse temperature $β$", betas[0], betas[betas.len() - 1]);
    let mut figure =
        Figure::new("risk", x, Axis::linear("risk", 0.0, if top > 0.0 { 1.2 * top } else { 0.5 }).rounded())
            .wide();
    figure.marks = marks;
    let (label, at) = (format!("β = {}", numeral::trimmed(beta)), (beta, figure.y.span.to));
    figure.handles.push(Handle::new(label, Role::Accent, Freedom::VerticalRule, at, |(x, _)| {
        change("stat.beta", show(stops::snap(&stops::logarithmic(0.1, 1e6), x)))
    }));
    figure
}

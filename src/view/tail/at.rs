//! One t that the reader has typed, with every chance there.

use super::Findings;
use super::plot::FLOOR;
use crate::analysis::{Method, Summary};
use crate::bound::Outcome;
use crate::figure::{Freedom, Handle, Mark, Role, change, numeral};
use crate::input::show;
use crate::scenario::{Key, Kind};
use crate::view::kit::{Column, Control, Entry, Page, claim, sizes};
use crate::work::Work;

pub const KEY: Key = Key::new("at", "Read the tail at $t$", Kind::real(0.0, 1e100), "");

/// The chances follow the deviations and their ratios.
const COLUMN: usize = 3;

/// Adds the controls and, once there is a t, its line, its column, its numbers and its sentence.
pub fn fill(page: &mut Page, findings: &Findings, work: &mut Work) {
    let Findings { scenario, question, .. } = findings;
    let controls = vec![Control::field(scenario, KEY.name, "none"), Control::toggle(scenario, "inclusive")];
    let (asked, place) = (scenario.optional_number(KEY.name), page.controls.len() - 1);
    let is_used = asked.is_some() || question.terms.inclusive;
    page.controls.insert(place, Control::Fold { label: "The chance at one t", controls, open: is_used });
    let Some(t) = asked else { return };

    let (truth, in_words) = truth(page, findings, t, work);
    let chances: Vec<Option<f64>> = findings.bounds.iter().map(|listed| listed.curve()?.tail(t)).collect();
    let texts = chances.iter().map(|chance| chance.map_or("–".into(), numeral::brief));
    let table = &mut page.tables[0];
    table.columns.insert(COLUMN, Column::numeric("Chance at $t$"));
    for (row, text) in table.rows.iter_mut().zip([in_words.clone()].into_iter().chain(texts)) {
        if row.entries.len() >= COLUMN {
            row.entries.insert(COLUMN - 1, Entry::plain(text));
        }
    }

    let (mut best, mut own, mut dots) =
        (None, None, Vec::from_iter(truth.map(|chance| (Role::Truth, chance))));
    for (listed, chance) in findings.bounds.iter().zip(chances) {
        page.number(format!("{}.tail", listed.bound.id), chance);
        let Some(chance) = chance.filter(|_| listed.shown) else { continue };
        dots.push((Role::Bound(listed.bound.id), chance));
        if listed.bound.is_claimed() {
            own = Some(("Your bound", chance));
        } else if listed.bound.is_guarantee() && matches!(listed.outcome, Outcome::Holds(_)) {
            best = Some(("The best bound shown", best.map_or(chance, |(_, least)| chance.min(least))));
        }
    }
    let figure = &mut page.panels[0];
    figure.marks.extend(dots.iter().map(|&(role, chance)| Mark::points(role, vec![(t, chance)]).sized(3.5)));
    if let Some(truth) = truth.filter(|&truth| truth > FLOOR && scenario.get("pmin").is_none()) {
        figure.y.span.from =
            figure.y.span.from.min(10f64.powi((truth / 2.0).log10().floor() as i32)).max(FLOOR);
    }
    let moved = |(t, _): (f64, f64)| change(KEY.name, show(numeral::round_to(t.max(0.0), 3)));
    let label = format!("t = {}", numeral::trimmed(t));
    figure.handles.push(Handle::new(label, Role::Accent, Freedom::VerticalRule, (t, 1.0), moved));

    let says = own.or(best).map(|(who, chance)| format!(" {who} says **{}**.", numeral::brief(chance)));
    let event = claim::event(question, &show(numeral::round_to(t, 6)));
    page.sentence = format!("$P({event})$ is **{in_words}**.{}", says.unwrap_or_default()).into();
}

/// The true tail at t, as a number and in words. It is published too.
fn truth(page: &mut Page, findings: &Findings, t: f64, work: &mut Work) -> (Option<f64>, String) {
    let Findings { question, analysis, .. } = findings;
    if analysis.exact_tail().is_some() {
        let exact = Summary::exact(question, &question.setup, work).exact_tail_at(t, work);
        page.number("truth.tail", exact);
        return (exact, sizes::brief(exact));
    }
    let Some(seen) = analysis.simulated.as_ref().and_then(|runs| runs.at(t)) else {
        return (None, if analysis.done { "not resolved" } else { "…" }.into());
    };
    let chance = Some(seen.p).filter(|&p| p > 0.0);
    page.number("truth.tail", chance);
    page.number("truth.tail.lo", seen.lo);
    page.number("truth.tail.hi", seen.hi);
    let [lo, hi] = [seen.lo, seen.hi].map(|limit| numeral::significant(limit, 2));
    let about = if seen.method == Method::Approximate || lo == hi { "about " } else { "" };
    let words = match chance {
        None => format!("under {hi}"),
        Some(_) if lo == hi => format!("{about}{lo}"),
        Some(_) => format!("{about}{lo} to {hi}"),
    };
    (chance, words)
}

//! The sentence, the table and the notes.

use super::{Findings, shows};
use crate::bound::Outcome;
use crate::figure::{Rich, Role, numeral};
use crate::numeric::special::clopper_pearson;
use crate::scenario::Scenario;
use crate::setup::Side;
use crate::view::kit::{Column, Entry, Page, Row, Table, bound_row};

/// Limits further apart than this factor are both given. Across a jump, no value between them is likely.
const NARROW: f64 = 1.1;

/// A value of f, with the digits that tell it from one a `step` away, and no zeros after them.
pub fn value(f: f64, step: Option<f64>) -> String {
    let text = step.map_or_else(|| numeral::trimmed(f), |step| numeral::resolved(f, step));
    if text.contains('.') && !text.contains('×') {
        text.trim_end_matches('0').trim_end_matches('.').into()
    } else {
        text
    }
}

pub fn samples(count: usize) -> String {
    format!("{} sample{}", numeral::count(count as f64), if count == 1 { "" } else { "s" })
}

pub fn centre(findings: &Findings, step: f64) -> String {
    let (setup, centre) = (&findings.scenario.setup, findings.centre);
    let name = if setup.moment_order() > 1.0 { "Ef" } else { "median" };
    format!(
        "{name} {} {}",
        if centre.se > 0.0 { '≈' } else { '=' },
        value(setup.offset + centre.value, Some(step))
    )
}

fn percent(chance: f64) -> String {
    numeral::percent(chance, 2)
}

/// `f` is that of the last of the `asked` samples.
pub fn sentence(scenario: &Scenario, asked: u32, f: Option<&str>, findings: Option<&Findings>) -> Rich {
    let counts = scenario.is_on("counting") && (shows(scenario, "dots") || shows(scenario, "tail"));
    let first = match findings {
        _ if asked == 0 => {
            format!(
                "Press **+1** to draw one sample of {}, and see its $f$.",
                numeral::count(scenario.number("n"))
            )
        }
        Some(findings) if !counts && scenario.is_on("radii") && findings.truth.is_some() => {
            at_delta(findings)
        }
        _ if !counts => {
            format!("Sample {} gives $f$ = **{}**.", numeral::count(asked.into()), f.unwrap_or("…"))
        }
        None => format!("**… of {}** samples go beyond $t$.", numeral::count(asked.into())),
        Some(findings) => count(findings),
    };
    let verdicts = findings.filter(|_| counts).map(|findings| [truth(findings), promise(findings)]);
    verdicts.into_iter().flatten().flatten().fold(first, |words, more| format!("{words} {more}")).into()
}

/// With no line to count by, the true deviation at δ serves as one.
fn at_delta(findings: &Findings) -> String {
    let Findings { scenario, values, .. } = findings;
    let chance = percent(scenario.number("delta"));
    let Some(radius) = findings.true_radius() else {
        return format!("The deviation that is passed with chance {chance} is not known so far.");
    };
    let passed = numeral::count(findings.passed(radius.value).into());
    let (radius, all) = (numeral::trimmed(numeral::round_to(radius.value, 3)), samples(values.len()));
    format!(
        "Except with chance {chance}, the deviation is at most **{radius}**. Beyond that: **{passed}** of {all}."
    )
}

fn count(findings: &Findings) -> String {
    let Findings { scenario, values, beyond, t, .. } = findings;
    let s = if *beyond == 1 || values.len() == 1 { "s" } else { "" };
    let by = if findings.ruler().inclusive { "at least" } else { "more than" };
    let passes = match findings.ruler().side {
        _ if !scenario.setup.target.is_centred() => format!("give{s} an $f$ of {by}"),
        Side::Upper => format!("overshoot{s} by {by}"),
        Side::Lower => format!("undershoot{s} by {by}"),
        Side::Both => format!("stray{s} by {by}"),
    };
    let all = samples(values.len()).replacen(' ', "** ", 1);
    format!("**{} of {all} {passes} {}.", numeral::count((*beyond).into()), numeral::trimmed(*t))
}

fn truth(findings: &Findings) -> Option<String> {
    let truth = findings.truth.as_ref()?;
    Some(match truth.chance {
        Some((chance, (lo, hi))) if lo == hi => format!("The true chance is **{}**.", percent(chance)),
        Some((0.0, (_, hi))) => format!("The true chance is under **{}**.", percent(hi)),
        Some((_, (lo, hi))) if hi > NARROW * lo => {
            format!("The true chance is between **{}** and **{}**.", percent(lo), percent(hi))
        }
        Some((chance, _)) => format!("The true chance is about **{}**.", percent(chance)),
        None if truth.analysis.done && truth.analysis.exact_tail().is_none() => return None,
        None => "The true chance is **…**.".into(),
    })
}

/// What the best of the guarantees shown says at t.
fn promise(findings: &Findings) -> Option<String> {
    let guarantees = || findings.bounds.iter().filter(|(bound, _)| bound.is_guarantee());
    let promises = guarantees().filter_map(|(bound, outcome)| match outcome {
        Outcome::Holds(curve) => Some((bound.name, curve.tail(findings.t)?)),
        _ => None,
    });
    match (
        promises.reduce(|best, next| if next.1 < best.1 * (1.0 - 1e-6) { next } else { best }),
        guarantees().next()?,
    ) {
        (Some((name, chance)), _) if chance >= 1.0 => Some(format!("{name} promises nothing here.")),
        (Some((name, chance)), _) => {
            Some(format!("{name} promises at most **{}**.", percent(chance.max(1e-300))))
        }
        (None, (bound, Outcome::Broken(..))) => Some(format!("{}’s assumption is broken.", bound.name)),
        (None, (bound, Outcome::Unmet(_))) => Some(format!("{} does not apply.", bound.name)),
        _ => None,
    }
}

pub fn add_findings(page: &mut Page, findings: &Findings) {
    let Findings { scenario, values, beyond, centre, .. } = findings;
    let is_compared = findings.truth.is_some() || !findings.bounds.is_empty();
    if !values.is_empty()
        && scenario.is_on("counting")
        && (shows(scenario, "dots") || shows(scenario, "tail"))
    {
        let (lo, hi) = clopper_pearson((*beyond).into(), values.len() as f64, 0.05);
        let (lo, hi) = (percent(lo), percent(hi));
        let limits = if lo == hi { format!("at {lo}") } else { format!("between {lo} and {hi}") };
        // A count is a fact. It becomes an estimate once there is a chance to compare it with.
        let list = if is_compared { &mut page.notes } else { &mut page.methods };
        list.push(format!("From this count alone, the chance beyond $t$ lies {limits} (95% limits).").into());
    }
    if centre.se > 0.0 {
        let error = numeral::significant(2.0 * centre.se, 1);
        let [fewest, most] = [4.0, -4.0].map(|errors| findings.passed(findings.t + errors * centre.se));
        let doubt = (f64::from(most) > NARROW * f64::from(fewest) + 1.0).then(|| {
            let [fewest, most] = [fewest, most].map(|count| numeral::count(count.into()));
            format!(" Many samples lie that near the line, so from {fewest} to {most} may be beyond it.")
        });
        let doubt = doubt.unwrap_or_default();
        page.notes.push(
            format!("The point that deviations are measured from is simulated apart, to ± {error}.{doubt}")
                .into(),
        );
    }
    if let Some(truth) = &findings.truth {
        page.add_notes(&truth.analysis);
    }
    if is_compared {
        page.tables.push(table(findings));
    }
}

fn table(findings: &Findings) -> Table {
    let Findings { scenario, t, .. } = findings;
    let entries = |chance: Option<String>, radius: Option<f64>| {
        let mut entries = vec![chance.unwrap_or("–".into())];
        if scenario.is_on("radii") {
            let passed = |radius| numeral::count(findings.passed(radius).into());
            entries.extend(
                [radius.map(numeral::brief), radius.map(passed)].map(|text| text.unwrap_or("–".into())),
            );
        }
        entries.into_iter().map(Entry::plain).collect()
    };
    let mut rows = Vec::new();
    if let Some(truth) = &findings.truth {
        let chance = truth.chance.map(|(chance, (lo, hi))| {
            if lo == hi {
                percent(chance)
            } else {
                [lo, hi].map(|limit| numeral::percent(limit, 3)).join(" to ")
            }
        });
        let name = if truth.analysis.exact_tail().is_some() { "Truth (exact)" } else { "Truth (simulated)" };
        let entries = entries(chance, findings.true_radius().map(|radius| radius.value));
        rows.push(Row { name: name.into(), role: Some(Role::Truth), entries, ..Row::default() });
    }
    for (bound, outcome) in &findings.bounds {
        let mut row = Row { tick: None, ..bound_row(scenario, bound, outcome) };
        if let Some(curve) = outcome.curve() {
            let caveat = if matches!(outcome, Outcome::Broken(..)) { " (broken)" } else { "" };
            row.entries = entries(
                curve.tail(*t).map(|chance| percent(chance.max(1e-300)) + caveat),
                Some(curve.radius),
            );
        }
        rows.push(row);
    }
    let mut columns = vec![Column::text(""), Column::numeric("Chance beyond $t$")];
    if scenario.is_on("radii") {
        columns.extend([Column::numeric("Deviation at $δ$"), Column::numeric("Samples beyond it")]);
    }
    Table { title: "What each curve says", columns, rows, more: "" }
}

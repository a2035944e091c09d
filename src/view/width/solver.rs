//! Two of n, δ and the deviation are given, and each bound gives the third.

use super::{Crossover, Findings, Needed, Series};
use crate::analysis::Summary;
use crate::analysis::threshold::{Goal, Threshold};
use crate::bound::Outcome;
use crate::figure::{Rich, Role, numeral};
use crate::numeric::root;
use crate::setup::Side;
use crate::view::kit::{Column, Entry, Page, Row, Table, bound_row, sizes};
use crate::work::Work;

/// Smaller probabilities are not told apart.
const LEAST_DELTA: f64 = 1e-30;

#[derive(Clone, Copy, PartialEq)]
enum Unknown {
    Size,
    Delta,
    Deviation,
}

struct Answer {
    /// None where only limits are known.
    value: Option<f64>,
    /// Those of the truth; equal where it is exact.
    limits: Option<(f64, f64)>,
    text: String,
}

impl Answer {
    fn size(threshold: Threshold) -> Self {
        Self { value: threshold.n(), limits: None, text: sizes::threshold(threshold) }
    }

    fn needed(Needed { value, lo, hi }: Needed, least: f64) -> Option<Self> {
        let [from, to] = [lo, hi].map(numeral::count);
        let text = match value {
            _ if lo == hi => from,
            Some(value) => format!("about {} ({from} to {to})", numeral::count(value)),
            None if hi.is_finite() => format!("between {from} and {to}"),
            None if lo > least => format!("over {}", numeral::count(lo - 1.0)),
            None => return None,
        };
        Some(Self { value, limits: Some((lo, hi)), text })
    }

    fn chance(p: f64) -> Self {
        let text = if p < LEAST_DELTA {
            format!("under {}", numeral::trimmed(LEAST_DELTA))
        } else {
            numeral::brief(p)
        };
        Self { value: Some(p), limits: Some((p, p)), text }
    }

    fn between(value: f64, lo: f64, hi: f64) -> Self {
        let [shown, from, to] = [value, lo, hi].map(numeral::brief);
        let text = if from == to { shown } else { format!("about {shown} ({from} to {to})") };
        Self { value: Some(value), limits: Some((lo, hi)), text }
    }
}

fn of_bound(findings: &Findings, unknown: Unknown, series: &Series, work: &mut Work) -> Option<Answer> {
    let (question, t) = (findings.question(), findings.deviation);
    if unknown == Unknown::Size {
        let goal = Goal::Within(series.bound.index(), t);
        return Threshold::find(goal, &findings.steps(goal, series, None), question, work).map(Answer::size);
    }
    let curve = series.outcome.curve()?;
    if unknown == Unknown::Deviation {
        let answer = Answer::between(curve.radius, curve.radius, curve.radius);
        return Some(if curve.radius.is_finite() {
            answer
        } else {
            Answer { text: "unlimited".into(), ..answer }
        });
    }
    let suffices = |delta| {
        let outcome = series.bound.outcome(&findings.analysis.facts, question.side, delta);
        outcome.curve().is_some_and(|curve| curve.radius <= t)
    };
    Some(Answer::chance(curve.tail(t).unwrap_or_else(|| root::first(suffices, LEAST_DELTA / 2.0, 1.0))))
}

fn of_truth(findings: &Findings, unknown: Unknown, work: &mut Work) -> Option<Answer> {
    let (question, t) = (findings.question(), findings.deviation);
    match unknown {
        Unknown::Deviation => findings.truth().map(|truth| Answer::between(truth.value, truth.lo, truth.hi)),
        Unknown::Size => Answer::needed(findings.needed?, findings.summaries[0].n()),
        Unknown::Delta => {
            if let Some(exact) = Summary::exact(question, &question.setup, work).exact_tail_at(t, work) {
                return Some(Answer::chance(exact));
            }
            let tail = findings.analysis.simulated.as_ref()?.at(t)?;
            let unseen = || Answer {
                value: None,
                limits: Some((0.0, tail.hi)),
                text: format!("under {}", numeral::brief(tail.hi)),
            };
            Some(if tail.p > 0.0 { Answer::between(tail.p, tail.lo, tail.hi) } else { unseen() })
        }
    }
}

/// Adds the sentence, the table of answers and their numbers.
pub fn fill(page: &mut Page, findings: &Findings, work: &mut Work) {
    let scenario = findings.scenario;
    let (unknown, heading) = match scenario.text("solve").as_str() {
        "n" => (Unknown::Size, "Observations needed"),
        "delta" => (Unknown::Delta, "Failure probability"),
        _ => (Unknown::Deviation, "Deviation"),
    };
    let truth = of_truth(findings, unknown, work);
    let answers: Vec<Option<Answer>> =
        findings.series.iter().map(|series| of_bound(findings, unknown, series, work)).collect();
    let missing = if work.is_idle() { "not resolved" } else { "…" };
    let text = |answer: &Option<Answer>| answer.as_ref().map_or(missing.into(), |answer| answer.text.clone());

    let entries = vec![Entry::plain(text(&truth)), Entry::plain("")];
    let mut rows = vec![Row { name: "Truth".into(), role: Some(Role::Truth), entries, ..Row::default() }];
    page.number("truth", truth.as_ref().and_then(|truth| truth.value));
    let limits = truth.as_ref().and_then(|truth| truth.limits);
    page.limit("truth", limits);
    page.number("truth.lo", limits.map(|limits| limits.0));
    page.number("truth.hi", limits.map(|limits| limits.1).filter(|hi| hi.is_finite()));
    page.notes.extend(findings.needed.filter(|_| work.is_idle()).and_then(|needed| caveat(findings, needed)));
    for (series, answer) in findings.series.iter().zip(&answers) {
        let mut row = bound_row(scenario, series.bound, &series.outcome);
        if !matches!(series.outcome, Outcome::Unmet(_)) {
            let broken = if matches!(series.outcome, Outcome::Broken(..)) { "broken: " } else { "" };
            let value = if answer.is_none() && !series.shown {
                "solved when shown".into()
            } else {
                format!("{broken}{}", text(answer))
            };
            row.entries = vec![Entry::plain(value), Entry::plain(series.bound.knows)];
        }
        rows.push(row);
        page.number(series.bound.id, answer.as_ref().and_then(|answer| answer.value));
    }
    let columns =
        vec![Column::text(""), Column::numeric(heading), Column::text("What it knows about $f$").optional()];
    page.tables.push(Table { title: "What each bound solves for", columns, rows, more: "More bounds" });

    // The loosest and the tightest guarantee; of equals, the first.
    let solved =
        findings.series.iter().zip(&answers).filter(|(series, _)| series.shown && series.is_guarantee());
    let solved = solved.filter_map(|(series, answer)| Some((series.bound, answer.as_ref()?)));
    let size = |answer: &Answer| answer.value.unwrap_or(f64::MAX);
    let loosest = solved.clone().reduce(|a, b| if size(b.1) > size(a.1) * (1.0 + 1e-9) { b } else { a });
    let tightest = solved.reduce(|a, b| if size(b.1) < size(a.1) * (1.0 - 1e-9) { b } else { a });
    let mut parts: Vec<String> = loosest
        .into_iter()
        .chain(tightest)
        .map(|(bound, answer)| {
            format!("**{}** by {}; ", answer.text, super::short_name(bound, &scenario.setup))
        })
        .collect();
    parts.dedup();
    let own = findings.series.iter().zip(&answers).find(|(series, _)| series.bound.is_claimed());
    if let Some((_, Some(answer))) = own {
        parts = vec![format!("**{}** by your bound; ", answer.text)];
    }
    let verdict =
        if parts.is_empty() && work.is_idle() { " No bound shown is a guarantee here." } else { "" };
    // The limits of a simulated truth are left to the table.
    let truth = text(&truth);
    let truth = truth.split(" (").next().unwrap_or_default();
    page.sentence =
        format!("{} {}**{}** in truth.{verdict}", lead(findings, unknown), parts.concat(), truth).into();
}

/// What the true n means, or why it is not exact.
fn caveat(findings: &Findings, Needed { value, lo, hi }: Needed) -> Option<Rich> {
    let note = match value {
        _ if hi.is_infinite() => {
            "No size within reach shows the goal holding for good, so the true $n$ has no upper limit: it may be infinite."
        }
        _ if lo == hi && findings.scenario.setup.is_stepped() => {
            "The truth is a saw in $n$, drawn at a few sizes. Its $n$ is the one from which the goal holds for good; a smaller one may meet it by luck."
        }
        None => "The truth jumps as $n$ grows, and not every size can be tried, so its $n$ has only limits.",
        Some(_) => return None,
    };
    Some(note.into())
}

fn lead(findings: &Findings, unknown: Unknown) -> String {
    let question = findings.question();
    let sign = match question.side {
        Side::Upper => "+",
        Side::Lower => "−",
        Side::Both => "±",
    };
    let (t, delta) = (numeral::trimmed(findings.deviation), numeral::trimmed(question.delta));
    let n = numeral::count(question.setup.n.into());
    match unknown {
        Unknown::Size => format!("For {sign}{t} at $δ$ = {delta}, $n$ must be"),
        Unknown::Delta => format!("For {sign}{t} at $n$ = {n}, $δ$ is"),
        Unknown::Deviation => format!("At $n$ = {n} and $δ$ = {delta}, $t$ is"),
    }
}

pub fn list_crossovers(page: &mut Page, crossovers: &[Crossover]) {
    let mut rows = Vec::new();
    for Crossover { winner, loser, from } in crossovers {
        for (winner, loser) in winner.members.iter().flat_map(|a| loser.members.iter().map(move |b| (a, b))) {
            page.number(format!("crossover.{}.{}", winner.bound.id, loser.bound.id), from.n());
        }
        rows.push(Row {
            name: winner.name.clone(),
            role: Some(Role::Bound(winner.lead().bound.id)),
            entries: vec![Entry::plain(&loser.name), Entry::plain(sizes::threshold(*from))],
            ..Row::default()
        });
    }
    if !rows.is_empty() {
        let columns =
            vec![Column::text("Crossovers"), Column::text("is tighter than"), Column::numeric("from $n$")];
        page.tables.push(Table { title: "Crossovers", columns, rows, more: "" });
    }
}

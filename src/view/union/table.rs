use super::complexity::{Levelling, THEOREMS};
use super::{Truth, Union, plots::IGNORING};
use crate::figure::{Role, numeral};
use crate::scenario::Scenario;
use crate::view::kit::theorem::{independence, limits};
use crate::view::kit::{Column, Entry, Row, Table, bound_row};

/// `levelling` is given for thresholds.
pub fn table(
    scenario: &Scenario,
    truth: &Truth,
    union: Option<&Union>,
    levelling: Option<&[Levelling]>,
) -> Table {
    let (k, waiting) = (scenario.setup.target.columns(), if truth.done { "unresolved" } else { "…" });
    let at_most_delta = format!("at most {}", numeral::trimmed(scenario.number("delta")));
    let row = |name: &str, role: Role, texts: [String; 3]| Row {
        name: name.into(),
        role: Some(role),
        entries: texts.map(Entry::plain).into(),
        ..Row::default()
    };
    let (name, remark) = match (truth.exact_here, truth.simulated_here) {
        (Some(_), _) => ("Truth (exact)", String::new()),
        (None, Some(radius)) => ("Truth (simulated)", limits((radius.lo, radius.hi))),
        (None, None) => ("Truth", String::new()),
    };
    let mut rows = vec![row(
        name,
        Role::Truth,
        [truth.here().map_or(waiting.into(), numeral::brief), at_most_delta.clone(), remark],
    )];
    if let Some(union) = union {
        let [all, one] = [k, 1.0].map(|k| numeral::brief(union.radius(k)));
        let price = |n: f64| format!("n = {} would bring it down to {one}", numeral::count(n));
        let price = union.needed(k).map_or(String::new(), price);
        let outcome = union.bound.outcome(&union.facts, union.question.side, union.question.delta);
        let details = bound_row(scenario, union.bound, &outcome).details;
        let name = format!("{} at δ/K", union.bound.name);
        rows.push(Row {
            details,
            ..row(&name, Role::Bound(union.bound.id), [all, at_most_delta.clone(), price])
        });
        let fails = truth.single_fails.map_or(waiting.into(), |fails| numeral::brief(fails.0));
        let remark = truth
            .single_fails
            .and_then(|fails| fails.1)
            .map_or("a bound for one predictor only".into(), limits);
        rows.push(row(IGNORING, Role::Alarm, [one, fails, remark]));
    }
    if let Some(Err(reason)) = levelling.map(|_| independence(&scenario.setup)) {
        rows.extend(THEOREMS.map(|theorem| theorem.row(Err(reason))));
    }
    for Levelling { theorem, here, remark, .. } in levelling.unwrap_or_default() {
        let (radius, worked) =
            here.clone().map_or(("…".into(), String::new()), |here| (numeral::brief(here.0), here.1));
        rows.push(theorem.row(Ok((vec![radius, at_most_delta.clone(), (*remark).into()], worked))));
    }
    let columns = vec![
        Column::text(""),
        Column::numeric("Worst gap"),
        Column::numeric("Chance of more"),
        Column::text("").optional(),
    ];
    Table { title: "The worst gap among K predictors", columns, rows, more: "" }
}

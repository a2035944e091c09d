//! How often each interval misses, row by row.

use super::trial::{Count, Method, Scored, Trial, Width};
use crate::analysis::{Question, Summary};
use crate::bound::{Outcome, Standing};
use crate::figure::{Face, Rich, Role, numeral};
use crate::numeric::Level;
use crate::numeric::special::normal_quantile;
use crate::scenario::Scenario;
use crate::view::kit::{Column, Detail, Entry, Page, Row, Table, bound_row, listed_bounds};

/// Adds the table and its numbers, and returns every method that gives an interval here.
pub fn fill(page: &mut Page, scenario: &Scenario, trial: &Trial, summary: &Summary) -> Vec<Scored> {
    let (Question { setup, side, delta, .. }, mut scored, mut rows) =
        (&trial.question, Vec::new(), Vec::new());
    let each_side = delta / side.signs().len() as f64;
    let mut add = |method: Method, row: &mut Row, broken: bool| {
        let counts = trial.running(&method);
        row.entries = counts
            .last()
            .map_or(vec![Entry::plain("…")], |count| entries(page, trial, &method, *count, broken));
        scored.push(Scored { method, counts, shown: !row.folded });
    };
    if setup.n > setup.least_n() {
        let width = Width::Usual(normal_quantile(Level::above(each_side)));
        let method = Method { id: "usual", name: "Usual interval", role: Role::Truth, width };
        let details = vec![
            Detail { label: "Formula", text: Rich::of(Face::Maths, r"f \pm z \cdot \widehat{\mathrm{se}}") },
            Detail { label: "Assumes", text: "That $f$ is normal and that the jackknife’s standard error (for a mean, $s/\\sqrt n$) is right.".into() },
        ];
        let mut row = Row { name: method.name.into(), role: Some(method.role), details, ..Row::default() };
        add(method, &mut row, false);
        rows.push(row);
    }
    for bound in listed_bounds(scenario) {
        let outcome = bound.outcome(summary.facts(), *side, *delta);
        let mut row = bound_row(scenario, bound, &outcome);
        let own = match (bound.standing, summary.sensitivity(), &outcome) {
            (_, _, Outcome::Unmet(_)) => None,
            (Standing::FromSample(rule), Some(sensitivity), _) => {
                Some(Width::Empirical(rule(sensitivity, each_side)))
            }
            _ => None,
        };
        if let Some(width) = own.or(outcome.curve().map(|curve| Width::Fixed(curve.radius))) {
            let method =
                Method { id: bound.id, name: bound.name_for(setup), role: Role::Bound(bound.id), width };
            add(method, &mut row, matches!(outcome, Outcome::Broken(..)));
        }
        rows.push(row);
    }
    let columns = vec![
        Column::text(""),
        Column::numeric("Miss rate"),
        Column::numeric("95% limits"),
        Column::numeric("Mean radius").optional(),
        Column::text("Against $δ$").optional(),
    ];
    page.tables.push(Table { title: "How often each interval misses", columns, rows, more: "More bounds" });
    scored
}

pub fn percent(share: f64) -> String {
    numeral::percent(share, 3)
}

fn entries(page: &mut Page, trial: &Trial, method: &Method, count: Count, broken: bool) -> Vec<Entry> {
    let ((lo, hi), radius, delta) = (count.limits(), trial.mean_radius(method), trial.question.delta);
    let rate = (!count.is_open()).then(|| count.rate());
    page.number(method.id, rate);
    page.limit(method.id, Some((lo, hi)));
    for (part, value) in [("lo", lo), ("hi", hi), ("radius", radius)] {
        page.number(format!("{}.{part}", method.id), value);
    }
    let verdict = match (lo > delta, hi <= delta) {
        _ if method.is_endless() => "says nothing",
        (true, _) => "**misses too often**",
        (_, true) => "within",
        _ => "too close to tell",
    };
    vec![
        Entry::plain(rate.map_or("not resolved".into(), percent)),
        Entry::plain(format!("{} to {}", percent(lo), percent(hi))),
        Entry::plain(numeral::brief(radius)),
        Entry::Text(format!("{verdict}{}", if broken { "; assumption broken" } else { "" }).into()),
    ]
}

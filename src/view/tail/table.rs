use super::{Findings, Listed};
use crate::bound::Outcome;
use crate::figure::{Role, numeral};
use crate::view::kit::{Column, Entry, Row, Table, bound_row};

pub fn table(findings: &Findings) -> Table {
    let radii = findings.drawn().map(|pair| pair.1.radius).chain(findings.truth());
    let longest = radii.filter(|radius| radius.is_finite()).fold(f64::MIN_POSITIVE, f64::max);
    let mut rows = vec![truth_row(findings, longest)];
    rows.extend(findings.bounds.iter().map(|listed| row(findings, listed, longest)));
    // Where none of the ticked bounds applies, those that do must be in sight.
    if findings.bounds.iter().any(|listed| listed.shown) && findings.drawn().next().is_none() {
        for (row, listed) in rows[1..].iter_mut().zip(&findings.bounds) {
            row.folded &= listed.curve().is_none();
        }
    }
    let columns = vec![
        Column::text(""),
        Column::numeric("Deviation at $δ$"),
        Column::numeric("× truth"),
        Column::text("").optional(),
        Column::text("What it knows about $f$").optional(),
    ];
    Table { title: "The deviation that each bound allows", columns, rows, more: "More bounds" }
}

fn truth_row(findings: &Findings, longest: f64) -> Row {
    let analysis = &findings.analysis;
    let (name, remark) = match (analysis.exact_radius, &analysis.simulated_radius) {
        (Some(_), _) => ("Truth (exact)", "the thin line; the thick one is simulated".into()),
        (None, Some(radius)) => (
            "Truth (simulated)",
            match [radius.lo, radius.hi].map(numeral::brief) {
                [lo, hi] if lo == hi => "its 95% limits agree to these digits".into(),
                [lo, hi] => format!("95% limits: {lo} to {hi}"),
            },
        ),
        (None, None) => ("Truth", String::new()),
    };
    let entries = match findings.truth() {
        Some(truth) => {
            let ratio = Entry::plain(if truth > 0.0 { "1.0×" } else { "" });
            vec![
                Entry::plain(numeral::brief(truth)),
                ratio,
                Entry::Bar(truth / longest),
                Entry::plain(remark),
            ]
        }
        None if analysis.done => vec![Entry::plain("beyond what the simulation resolves")],
        None => waiting(""),
    };
    Row { name: name.into(), role: Some(Role::Truth), entries, ..Row::default() }
}

fn waiting(knows: &str) -> Vec<Entry> {
    vec![Entry::plain("…"), Entry::plain(""), Entry::Bar(0.0), Entry::plain(knows)]
}

fn row(findings: &Findings, listed: &Listed, longest: f64) -> Row {
    let mut row = bound_row(findings.scenario, listed.bound, &listed.outcome);
    if let Some(curve) = listed.curve() {
        let (caveat, remark) = match &listed.outcome {
            Outcome::Broken(..) => ("broken: ", "assumes independent observations"),
            _ if findings.says_nothing(curve.radius) => ("says nothing: ", listed.bound.knows),
            _ => ("", listed.bound.knows),
        };
        row.entries = vec![
            Entry::plain(format!("{caveat}{}", numeral::brief(curve.radius))),
            Entry::plain(ratio(findings, curve.radius)),
            if listed.shown { Entry::Bar((curve.radius / longest).min(1.0)) } else { Entry::plain("") },
            Entry::plain(remark),
        ];
    } else if matches!(listed.outcome, Outcome::Pending) {
        row.entries = waiting(listed.bound.knows);
    }
    row
}

/// Against a simulated truth, a range once its 95% limits are more than 5% apart.
fn ratio(findings: &Findings, radius: f64) -> String {
    let times = |truth: f64| match radius / truth {
        ratio if ratio < 9.95 => numeral::fixed(ratio, 1),
        ratio => numeral::significant(numeral::round_to(ratio, 2), 2),
    };
    match (findings.analysis.exact_radius, &findings.analysis.simulated_radius) {
        (Some(exact), _) if exact > 0.0 => format!("{}×", times(exact)),
        (None, Some(truth)) if truth.value > 0.0 => match (times(truth.hi), times(truth.lo)) {
            (low, high) if low == high || truth.hi < 1.05 * truth.lo => format!("{}×", times(truth.value)),
            (low, high) if truth.lo > 0.0 && truth.hi.is_finite() => format!("{low}–{high}×"),
            _ => format!("≈ {}×", times(truth.value)),
        },
        _ => String::new(),
    }
}

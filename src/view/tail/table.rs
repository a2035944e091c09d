use super::{Findings, Listed, pins};
use crate::bound::{Curve, Outcome};
use crate::figure::{Rich, Role, change, numeral};
use crate::view::kit::{Column, Entry, Row, RowLink, Table, Tick, bound_row, ratio, shared, sizes};

pub fn table(findings: &Findings, pins: &[Findings]) -> Table {
    let radii = findings
        .drawn()
        .map(|pair| pair.1.radius)
        .chain(pins.iter().chain([findings]).filter_map(Findings::truth));
    let longest = radii.filter(|radius| radius.is_finite()).fold(f64::MIN_POSITIVE, f64::max);
    let mut rows = vec![truth_row(findings, longest)];
    rows.extend(findings.bounds.iter().map(|listed| row(findings, listed, longest)));
    // Where none of the ticked bounds applies, those that do must be in sight.
    if findings.bounds.iter().any(|listed| listed.shown) && findings.drawn().next().is_none() {
        for (row, listed) in rows[1..].iter_mut().zip(&findings.bounds) {
            row.folded &= listed.curve().is_none();
        }
    }
    rows.extend(pins.iter().enumerate().map(|(index, pin)| pinned_row(index, pin, findings, longest)));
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
        (Some(_), _) => ("Truth (exact)", "the whole distribution".into()),
        (None, Some(radius)) => (
            if analysis.is_approximate() { "Truth (approximated)" } else { "Truth (simulated)" },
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

/// Which line of the truth is which, where there are two.
pub fn method(findings: &Findings) -> Option<&'static str> {
    let analysis = &findings.analysis;
    (analysis.exact_radius.is_some() && analysis.simulated.is_some())
        .then_some("The thin line of the truth is exact; the thick one is simulated, as a check.")
}

/// Its true deviation, that as a multiple of the present one, and what its bounds allow. Its box removes it.
fn pinned_row(index: usize, pin: &Findings, present: &Findings, longest: f64) -> Row {
    let mut row = truth_row(pin, longest);
    let name = pins::name(pin, present);
    if let (Some(truth), [value, times, _, remark]) = (pin.analysis.radius(), &mut row.entries[..]) {
        let ratio = present.analysis.radius().and_then(|now| ratio::to_truth(truth.value, now));
        *times = Entry::plain(ratio.map_or("–".into(), |times| times + "×"));
        if truth.lo < truth.hi {
            let error = numeral::significant((truth.hi - truth.value).max(truth.value - truth.lo), 1);
            *value = Entry::plain(format!("{} ± {error}", numeral::brief(truth.value)));
        }
        let allowed = |(group, curve): (Vec<&Listed>, &Curve)| {
            let broken = if matches!(group[0].outcome, Outcome::Broken(..)) { " (broken)" } else { "" };
            format!("{} {}{broken}", group[0].bound.name, numeral::brief(curve.radius))
        };
        let bounds: Vec<String> = pin.distinct().into_iter().map(allowed).collect();
        *remark = Entry::plain(if name.is_some() {
            bounds.join(", ")
        } else {
            "change something, and compare".into()
        });
    }
    Row {
        name: name.unwrap_or("pinned: this picture".into()),
        role: Some(Role::Pin(index)),
        tick: Some(Tick { checked: true, changes: change("pin", present.scenario.without_pin(index)) }),
        ..row
    }
}

fn waiting(knows: &str) -> Vec<Entry> {
    vec![Entry::plain("…"), Entry::plain(""), Entry::Bar(0.0), Entry::plain(knows)]
}

fn row(findings: &Findings, listed: &Listed, longest: f64) -> Row {
    let (Findings { scenario, analysis, .. }, bound) = (findings, listed.bound);
    let mut row = bound_row(scenario, bound, &listed.outcome);
    if let Some(curve) = listed.curve() {
        let (caveat, remark) = match (&listed.outcome, listed.useful_from) {
            (Outcome::Broken(..), _) => ("broken: ", Rich::plain("assumes independent observations")),
            (_, Some(from)) => ("says nothing: ", format!("nothing {}", sizes::until(from)).into()),
            _ if analysis.says_nothing(curve.radius) => ("says nothing: ", Rich::plain(bound.knows)),
            _ => ("", Rich::plain(bound.knows)),
        };
        let is_finite = curve.radius.is_finite();
        let ratio =
            analysis.radius().filter(|_| is_finite).and_then(|truth| ratio::to_truth(curve.radius, truth));
        row.entries = vec![
            Entry::plain(if is_finite {
                format!("{caveat}{}", numeral::brief(curve.radius))
            } else {
                "says nothing".into()
            }),
            Entry::plain(ratio.map_or("–".into(), |times| times + "×")),
            if listed.shown && is_finite {
                Entry::Bar((curve.radius / longest).min(1.0))
            } else {
                Entry::plain("")
            },
            Entry::Text(remark),
        ];
        let changes = shared::go_to(scenario, "slack", &[("bound", bound.id)]);
        row.link = Some(RowLink { entry: 1, label: "See where the slack goes", changes });
    } else if matches!(listed.outcome, Outcome::Pending) {
        row.entries = waiting(bound.knows);
    }
    row
}

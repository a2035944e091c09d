//! How every view lists the bounds.

use super::{Detail, Entry, Group, Row, Tick};
use crate::bound::{self, Bound, Knowledge, Outcome};
use crate::figure::{Face, Rich, Role, change};
use crate::input::{Result, choose};
use crate::scenario::{Scenario, bound_list};

/// Every bound worth a row: those asked for, then the others.
pub fn listed_bounds(scenario: &Scenario) -> Vec<&'static Bound> {
    let (mut listed, all) = (scenario.bounds(), bound::listed(&scenario.setup));
    for bound in all {
        if listed.iter().all(|other| other.id != bound.id) {
            listed.push(bound);
        }
    }
    listed
}

/// Reads a key that names one bound.
pub fn bound_id(text: &str) -> Result<String> {
    let ids: Vec<&str> = bound::ALL.iter().map(|bound| bound.id).collect();
    Ok(ids[choose(text, &ids)?].into())
}

pub fn group_of(bound: &Bound) -> Group {
    let (rank, name, heading) = match bound.knowledge {
        Knowledge::Range => (0, "Range", "Knowing the range"),
        Knowledge::Variance => (1, "Variance", "Knowing the variance"),
        Knowledge::Mgf => (2, "MGF", "Knowing the MGF"),
        Knowledge::WholeLaw => (3, "Whole law", "Knowing the whole law"),
    };
    Group { rank, name, heading }
}

/// A row that switches the bound's curve and opens to explain it. One that does not apply is greyed
/// and says why; otherwise the caller adds the entries.
pub fn bound_row(scenario: &Scenario, bound: &'static Bound, outcome: &Outcome) -> Row {
    let mut others = scenario.bounds();
    let checked = others.iter().any(|other| other.id == bound.id);
    others.retain(|other| other.id != bound.id);
    if !checked {
        others.push(bound);
    }
    let formula = bound.formula(&scenario.setup, scenario.question().side);
    let mut row = Row {
        name: bound.name_for(&scenario.setup).into(),
        role: Some(Role::Bound(bound.id)),
        entries: Vec::new(),
        tick: Some(Tick { checked, changes: change("bounds", bound_list(&others)) }),
        details: vec![Detail { label: "Formula", text: Rich::of(Face::Maths, formula) }],
        folded: !checked,
        group: Some(group_of(bound)),
        link: None,
    };
    match outcome {
        Outcome::Holds(curve) | Outcome::Broken(curve, _) => {
            row.details.push(Detail { label: "Solved here", text: Rich::of(Face::Maths, &curve.worked) });
        }
        Outcome::Unmet(reason) => (row.role, row.entries) = (None, vec![Entry::plain(reason)]),
        Outcome::Pending => {}
    }
    row.details.push(Detail { label: "Assumes", text: Rich::plain(bound.assumptions) });
    if let Outcome::Broken(_, why) = outcome {
        row.details.push(Detail { label: "Broken", text: Rich::plain(why) });
    }
    row.details.push(Detail { label: "Source", text: Rich::plain(bound.source) });
    row
}

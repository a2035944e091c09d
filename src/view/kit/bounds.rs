//! How every view lists the bounds.

use super::{Detail, Entry, Group, Row, Table, Tick, claim};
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
    others.retain(|other| other.id != bound.id && !other.is_claimed());
    if !checked {
        others.push(bound);
    }
    let formula = bound.formula(&scenario.setup, scenario.question().side);
    let mut row = Row {
        name: bound.name_for(&scenario.setup).into(),
        role: Some(Role::Bound(bound.id)),
        tick: Some(Tick { checked, changes: change("bounds", bound_list(&others)) }),
        details: vec![Detail { label: "Formula", text: Rich::of(Face::Maths, formula) }],
        folded: !checked,
        group: Some(group_of(bound)),
        bound: Some((bound.id, outcome.curve().cloned())),
        ..Row::default()
    };
    if bound.is_claimed() {
        (row.tick, row.details) = (None, claim::formula(&scenario.question()).into_iter().collect());
    }
    match outcome {
        Outcome::Holds(curve) | Outcome::Broken(curve, _) => {
            row.details.push(Detail { label: "With numbers", text: Rich::of(Face::Maths, &curve.worked) });
        }
        Outcome::Unmet(reason) => (row.role, row.entries) = (None, vec![Entry::plain(reason)]),
        Outcome::Pending => {}
    }
    if let Some(constants) =
        bound.differences.filter(|_| scenario.setup.structure.own.is_some() && outcome.curve().is_some())
    {
        row.name += &format!(", given your {constants}");
    }
    row.details.push(Detail { label: "Assumes", text: Rich::plain(bound.assumptions) });
    if let Outcome::Broken(_, why) = outcome {
        row.details.push(Detail { label: "Broken", text: Rich::plain(why) });
    }
    row.details.push(Detail { label: "Source", text: Rich::plain(bound.source) });
    row
}

impl Table {
    /// Bounds in sight that are one curve, with one answer, share a row and its box.
    pub fn share_rows(&mut self) {
        for row in std::mem::take(&mut self.rows) {
            let Some(first) = self.rows.iter_mut().find(|first| first.is_twin_of(&row)) else {
                self.rows.push(row);
                continue;
            };
            if let (Some(tick), Some((id, _))) = (&mut first.tick, &row.bound) {
                tick.leave_out(id);
            }
            first.twins.push(row);
        }
    }

    /// For a reader who has not chosen the bounds. A usual one may turn out to lack an estimate that it needs.
    pub fn untick_unmet(&mut self) {
        for index in 0..self.rows.len() {
            let row = &self.rows[index];
            let is_ticked = row.tick.as_ref().is_some_and(|tick| tick.checked);
            let Some(&(id, _)) = row.bound.as_ref().filter(|_| is_ticked && row.role.is_none()) else {
                continue;
            };
            self.rows.iter_mut().flat_map(|row| &mut row.tick).for_each(|tick| tick.leave_out(id));
            (self.rows[index].tick, self.rows[index].folded) = (None, true);
        }
    }
}

impl Row {
    fn is_twin_of(&self, other: &Self) -> bool {
        let (Some((_, Some(own))), Some((_, Some(others)))) = (&self.bound, &other.bound) else {
            return false;
        };
        let is_drawn = |row: &Self| !row.folded && row.tick.as_ref().is_none_or(|tick| tick.checked);
        is_drawn(self)
            && is_drawn(other)
            && self.entries.first() == other.entries.first()
            && own.coincides(others)
    }
}

impl Tick {
    /// Takes a bound from those that a press would ask for.
    fn leave_out(&mut self, id: &str) {
        for (_, list) in self.changes.iter_mut().filter(|change| change.0 == "bounds") {
            let rest = list.split(',').filter(|other| *other != id).filter_map(Bound::with_id);
            *list = bound_list(&rest.collect::<Vec<_>>());
        }
    }
}

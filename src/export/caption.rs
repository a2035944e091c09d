//! The line under an exported figure that says what it is of.

use crate::bound::claim;
use crate::figure::{Figure, Rich, Role, numeral};
use crate::input::choose;
use crate::law::Law;
use crate::scenario::Scenario;

/// A longer expression is a list of values, which nobody would read.
const LONGEST_LAW: usize = 200;

pub fn caption(scenario: &Scenario, panels: &[Figure]) -> Rich {
    let (setup, signature) = (&scenario.setup, &scenario.setup.family.signature);
    let law = if setup.ignores_law() { "normal pairs".into() } else { law_name(&setup.law) };
    let repeats = match scenario.number("repeat") {
        0.0 => String::new(),
        chance => format!(", each repeating the last with chance {}", numeral::trimmed(chance)),
    };
    let statistic = match choose(signature.title, &[signature.name]) {
        Ok(_) => setup.stat_text.clone(),
        Err(_) => format!("{} [{}]", signature.title.trim_end_matches('…'), setup.stat_text),
    };
    // A certificate is of the data themselves, not of n draws from them.
    let certified = setup.law.data.filter(|_| scenario.outline().id == "certificate");
    let n = numeral::count(certified.map_or(scenario.number("n"), |data| data.size.into()));
    let delta = numeral::trimmed(scenario.number("delta"));
    let own = Role::Bound(claim::ENTRY.id);
    let claim = match panels.iter().flat_map(|panel| &panel.marks).any(|mark| mark.role == own) {
        true => format!(" Your bound: {}.", scenario.text("claim")),
        false => String::new(),
    };
    Rich::plain(format!("Observations: {law}{repeats}. Statistic: {statistic}. "))
        .then(format!("$n$ = {n}, $δ$ = {delta}."))
        .then(Rich::plain(claim))
}

fn law_name(law: &Law) -> String {
    let Some(data) = law.data else {
        return if law.text.len() <= LONGEST_LAW { law.text.clone() } else { law.title() };
    };
    let name =
        data.built_in.map_or(if law.name.is_empty() { "own data" } else { &law.name }, |set| set.title);
    format!("{name}, {} values", numeral::count(data.size.into()))
}

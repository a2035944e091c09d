//! The line under an exported figure that says what it is of.

use crate::figure::{Rich, numeral};
use crate::input::choose;
use crate::law::Law;
use crate::scenario::Scenario;

/// A longer expression is a list of values, which nobody would read.
const LONGEST_LAW: usize = 200;

pub fn caption(scenario: &Scenario) -> Rich {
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
    let (n, delta) = (numeral::count(scenario.number("n")), numeral::trimmed(scenario.number("delta")));
    Rich::plain(format!("Observations: {law}{repeats}. Statistic: {statistic}. "))
        .then(format!("$n$ = {n}, $δ$ = {delta}."))
}

fn law_name(law: &Law) -> String {
    let Some(data) = law.data else {
        return if law.text.len() <= LONGEST_LAW { law.text.clone() } else { law.title() };
    };
    let name =
        data.built_in.map_or(if law.name.is_empty() { "own data" } else { &law.name }, |set| set.title);
    format!("{name}, {} values", numeral::count(data.size.into()))
}

//! A step's text: rich text, with `{numbers}` that the page has computed.

use crate::figure::{Face, Rich, Run, numeral};
use crate::scenario::{Scenario, Value};

/// Stands for a number that the picture lacks, such as the radius of a bound that does not apply,
/// unless the text has words of its own for that: `{truth|not known}`.
pub const NO_VALUE: &str = "(no value here)";

/// One paragraph with its numbers filled in. One that is unknown shows as "…" until the work is `done`.
pub fn quoted(text: &str, numbers: &[(String, f64)], scenario: &Scenario, done: bool) -> Rich {
    let value = |name: &str| quantity(name, numbers, scenario);
    let quote = |asked: &str| {
        let (asked, otherwise) =
            asked.split_once('|').map_or((asked, None), |parts| (parts.0, Some(parts.1)));
        let (quantity, percent) = asked.trim().strip_suffix('%').map_or((asked, false), |rest| (rest, true));
        let names: Vec<&str> = quantity.splitn(2, '/').map(str::trim).collect();
        let x = names.iter().map(|name| value(name)).reduce(|top, bottom| Some(top? / bottom?))?;
        let text = match x.filter(|x| x.is_finite() || (x.is_infinite() && otherwise.is_none())) {
            None if !names.iter().all(|name| is_name(name)) || is_variable(asked.trim()) => return None,
            None if done => {
                return Some(Run { face: Face::Plain, text: otherwise.unwrap_or(NO_VALUE).into() });
            }
            None => "…".into(),
            Some(x) if percent => numeral::percent(x, 2),
            Some(x) if names.len() > 1 => numeral::significant(numeral::round_to(x, 2), 2),
            Some(x) if x.fract() == 0.0 && x.abs() < 1e10 => numeral::count(x),
            Some(x) if numeral::round_to(x, 2) == x => numeral::trimmed(x),
            Some(x) => numeral::brief(x),
        };
        Some(Run { face: Face::Bold, text })
    };
    Rich::read(text, &quote)
}

/// One of the page's `numbers`, or else a numeric key or argument.
pub(super) fn quantity(name: &str, numbers: &[(String, f64)], scenario: &Scenario) -> Option<f64> {
    match (numbers.iter().find(|number| number.0 == name), scenario.get(name)) {
        (Some(number), _) => Some(number.1),
        (None, Some(Value::Number(x))) => Some(*x),
        _ => argument(scenario, name),
    }
}

pub(super) fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '.' || c == '-')
}

/// As in the sets {x} and {x | x > 0}.
fn is_variable(text: &str) -> bool {
    matches!(text.as_bytes(), [b'a'..=b'z'])
}

/// The value of a name such as `dist.p`.
fn argument(scenario: &Scenario, name: &str) -> Option<f64> {
    let (setup, (key, param)) = (&scenario.setup, name.split_once('.')?);
    let args = match key {
        "dist" => &setup.law.args,
        "stat" => &setup.args,
        _ => return None,
    };
    args.iter().find(|(known, _)| known.name.eq_ignore_ascii_case(param))?.1.number()
}

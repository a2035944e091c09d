//! A step's text: `**bold**`, `$TeX$`, and `{numbers}` that the page has computed. Nothing else is markup.

use crate::figure::{Face, Rich, Run, numeral};
use crate::input::{Error, Result, shorten};
use crate::scenario::{Scenario, Value};

/// The text, if everything that it opens is closed.
pub fn checked(text: String) -> Result<String> {
    read(&text, &|_| String::new()).map(|_| text.clone())
}

/// One paragraph with its numbers filled in. One that is unknown shows as "…" until the work is `done`.
pub fn quoted(text: &str, numbers: &[(String, f64)], scenario: &Scenario, done: bool) -> Rich {
    let published = |name: &str| numbers.iter().find(|number| number.0 == name).map(|number| number.1);
    let value = |name: &str| match (published(name.trim()), scenario.get(name.trim())) {
        (None, Some(Value::Number(x))) => Some(*x),
        (number, _) => number.or_else(|| argument(scenario, name.trim())),
    };
    let quote = |asked: &str| {
        let (asked, otherwise) = asked.split_once('|').unwrap_or((asked, "?"));
        let (quantity, percent) = asked.strip_suffix('%').map_or((asked, false), |rest| (rest, true));
        let x = match quantity.split_once('/') {
            Some((top, bottom)) => value(top).zip(value(bottom)).map(|(top, bottom)| top / bottom),
            None => value(quantity),
        };
        let rough = |x: f64| numeral::significant(numeral::round_to(x, 2), 2);
        match x.filter(|x| x.is_finite()) {
            None => (if done { otherwise } else { "…" }).into(),
            Some(x) if percent => format!("{}%", numeral::trimmed(numeral::round_to(100.0 * x, 2))),
            Some(x) if quantity.contains('/') => rough(x),
            Some(x) if x.fract() == 0.0 && x.abs() < 1e10 => numeral::count(x),
            Some(x) if numeral::round_to(x, 2) == x => numeral::trimmed(x),
            Some(x) => numeral::brief(x),
        }
    };
    read(text, &quote).unwrap_or_else(|_| Rich::plain(text))
}

/// The value of a name such as `dist.p`.
fn argument(scenario: &Scenario, name: &str) -> Option<f64> {
    let (setup, (key, param)) = (&scenario.setup, name.split_once('.')?);
    let (signature, args) = match key {
        "dist" => (&setup.law.family.signature, &setup.law.args),
        "stat" => (&setup.family.signature, &setup.args),
        _ => return None,
    };
    let index = signature.params.iter().position(|known| known.name.eq_ignore_ascii_case(param))?;
    args.get(index).copied()
}

fn read(text: &str, quote: &dyn Fn(&str) -> String) -> Result<Rich> {
    let (mut runs, mut face, mut rest) = (Vec::<Run>::new(), Face::Plain, text);
    let mut add = |face: Face, text: &str| match runs.last_mut() {
        Some(run) if run.face == face && face != Face::Maths => run.text += text,
        _ => runs.push(Run { face, text: text.into() }),
    };
    while let Some(first) = rest.chars().next() {
        let (this, after) = rest.split_at(first.len_utf8());
        let until = |end: char| {
            let unclosed = || {
                Error(format!(
                    "\"{}\" has no closing {end}; write \\{this} for the sign itself",
                    shorten(rest)
                ))
            };
            after.split_once(end).ok_or_else(unclosed)
        };
        rest = match first {
            '\\' if after.starts_with(['$', '{', '*', '\\']) => {
                add(face, &after[..1]);
                &after[1..]
            }
            '*' if after.starts_with('*') => {
                face = if face == Face::Bold { Face::Plain } else { Face::Bold };
                &after[1..]
            }
            '$' => {
                let (tex, after) = until('$')?;
                add(Face::Maths, tex);
                after
            }
            '{' => {
                let (asked, after) = until('}')?;
                add(Face::Bold, &quote(asked));
                after
            }
            _ => {
                add(face, this);
                after
            }
        };
    }
    Ok(Rich(runs))
}

//! A number as a student types it: 0.05, 0,05, 5%, 1/20, 5×10⁻², 2exp(-2), t = √(3/n).

use crate::figure::numeral::SUPERSCRIPTS;
use crate::formula::{Formula, Vocabulary};
use crate::input::{Error, Result, normalise, require};
use crate::scenario::Scenario;

const VOCABULARY: Vocabulary = Vocabulary { noun: "answer", variables: &["n", "delta"] };

const SPELLINGS: [(&str, &str); 6] =
    [("x10", "*10"), ("\\times", "*"), ("\\cdot", "*"), ("\\", ""), ("$", ""), ("½", "(1/2)")];

/// What the text may mean, the likeliest first; never nothing. A comma may part arguments, group thousands or
/// stand for the decimal point, so 1,250 has two readings.
pub fn readings(text: &str, scenario: &Scenario) -> Result<Vec<f64>> {
    // Whatever leads up to the value, as in "t ≈ 0.12" or "1/20 = 5%", is the student's own business.
    let text = normalise(text.rsplit(['=', '≈', '~', '≤', '≥', '<', '>']).next().unwrap_or_default());
    let text = SPELLINGS.iter().fold(text, |text, (from, to)| text.replace(from, to));
    let as_typed = value(&text, scenario);
    if as_typed.is_ok() || !text.contains(',') {
        return Ok(vec![as_typed?]);
    }
    let grouped = groups_thousands(&text).then(|| value(&text.replace(',', ""), scenario).ok()).flatten();
    let decimal = value(&with_decimal_points(&text), scenario);
    match grouped {
        Some(grouped) => Ok([grouped].into_iter().chain(decimal).collect()),
        None => Ok(vec![decimal?]),
    }
}

/// Whether every comma follows a whole number that does not start with 0, and comes before three digits.
fn groups_thousands(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_digit() && c != ',' && c != '.').all(|number| {
        let is_group = |part: &str| part.split('.').next().is_some_and(|digits| digits.len() == 3);
        number.split_once(',').is_none_or(|(first, rest)| {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && !first.contains('.')
                && rest.split(',').all(is_group)
        })
    })
}

/// 1.234,5 becomes 1234.5.
fn with_decimal_points(text: &str) -> String {
    let numbers = text.split_inclusive(|c: char| !c.is_ascii_digit() && c != ',' && c != '.');
    let pointed = |number: &str| match number.split_once(',') {
        Some((whole, rest)) if whole.split('.').skip(1).all(|group| group.len() == 3) => {
            format!("{}.{rest}", whole.replace('.', ""))
        }
        _ => number.into(),
    };
    numbers.map(pointed).collect()
}

fn value(text: &str, scenario: &Scenario) -> Result<f64> {
    let x = worked_out(&parse(text)?, scenario);
    require(x.is_finite(), "that has no finite value").map(|()| x)
}

pub(super) fn worked_out(formula: &Formula, scenario: &Scenario) -> f64 {
    formula.value(&[scenario.number("n"), scenario.number("delta")])
}

/// Reads text that has no spaces and no capitals.
pub(super) fn parse(text: &str) -> Result<Formula> {
    if text.is_empty() {
        return Err(Error::new("type a number, such as 0.05, 5% or 1/20"));
    }
    Formula::parse(&spelt_out(text), VOCABULARY)
}

/// Writes out what handwriting leaves to be understood: products, powers and percentages.
fn spelt_out(text: &str) -> String {
    let (mut formula, mut rest) = (String::new(), text);
    while !rest.is_empty() {
        let (word, after) = token(rest);
        rest = after;
        let follows_value = formula.ends_with(|c: char| c.is_ascii_digit() || ")]}".contains(c));
        if follows_value && word.starts_with(|c: char| c.is_alphabetic() || "([{√".contains(c)) {
            formula.push('*');
        }
        formula += &word;
    }
    formula
}

/// The first number, name, raised power or sign, and the text after it.
fn token(text: &str) -> (String, &str) {
    let run = |text: &str, is_part: &dyn Fn(char) -> bool| text.find(|c| !is_part(c)).unwrap_or(text.len());
    let mut end = run(text, &|c| c.is_ascii_digit() || c == '.');
    if end > 0 {
        if let Some(power) = text[end..].strip_prefix('e') {
            let digits = power.strip_prefix(['+', '-']).unwrap_or(power);
            let count = run(digits, &|c| c.is_ascii_digit());
            end = if count > 0 { text.len() - digits.len() + count } else { end };
        }
        let (number, rest) = text.split_at(end);
        return rest
            .strip_prefix('%')
            .map_or((number.into(), rest), |rest| (format!("({number}/100)"), rest));
    }
    let (raised, rest) = text.split_at(run(text, &|c| SUPERSCRIPTS.contains(&c)));
    if !raised.is_empty() {
        let lowered = |c| SUPERSCRIPTS.iter().position(|&s| s == c).map(|i| char::from(b"0123456789-"[i]));
        return (format!("^({})", raised.chars().filter_map(lowered).collect::<String>()), rest);
    }
    let letter = text.chars().next().map_or(0, char::len_utf8);
    let (word, rest) = text.split_at(run(text, &|c| c.is_ascii_alphabetic()).max(letter));
    (if word == "%" { "/100" } else { word }.into(), rest)
}

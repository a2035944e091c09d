//! What one cell holds: no value, a number with its unit, or text.

use std::borrow::Cow;

/// What programs and gradebooks write where there is no value. "Absent" is not here: it may mean 0.
const NO_VALUE: [&str; 21] = [
    "na",
    "n/a",
    "n.a.",
    "#n/a",
    "#na",
    "<na>",
    "nan",
    "nat",
    "null",
    "#null!",
    "\\n",
    "none",
    "missing",
    "ex",
    "excused",
    "exempt",
    "not graded",
    "not yet graded",
    "needs grading",
    "requires grading",
    "in progress",
];
const CURRENCIES: [&str; 22] = [
    "US$", "CA$", "A$", "R$", "$", "€", "£", "¥", "￥", "₹", "₩", "₽", "₺", "₪", "zł", "Kč", "kr.", "kr",
    "CHF", "EUR", "USD", "GBP",
];
const FALSE_AND_TRUE: [[&str; 2]; 4] =
    [["false", "true"], ["falsch", "wahr"], ["faux", "vrai"], ["falso", "verdadero"]];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decimal {
    Point,
    Comma,
}

impl Decimal {
    pub(super) const BOTH: [Self; 2] = [Self::Point, Self::Comma];

    /// The other mark, a space or an apostrophe may group the thousands.
    pub(super) fn read(self, numeral: &str) -> Option<f64> {
        let (mark, other) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        let finite = |text: &str| text.parse::<f64>().ok().filter(|x| x.is_finite()).map(|x| x + 0.0);
        if let Some(plain) = finite(numeral).filter(|_| mark == '.' || !numeral.contains('.')) {
            return Some(plain);
        }
        let (sign, unsigned) = numeral.strip_prefix(['-', '−']).map_or(("", numeral), |rest| ("-", rest));
        let (whole, fraction) = unsigned.split_once(mark).unwrap_or((unsigned, ""));
        let groups: Vec<&str> =
            whole.split([other, ' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '’']).collect();
        let grouped = (1..=3).contains(&groups[0].len())
            && !groups[0].starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3);
        let point = if whole.len() < unsigned.len() { "." } else { "" };
        finite(&[sign, &groups.concat(), point, fraction].concat()).filter(|_| groups.len() == 1 || grouped)
    }

    /// The only mark with which the cell is a number, if there is just one.
    pub(super) fn shown_by(cell: &str) -> Option<Self> {
        let (numeral, _) = split_unit(cell);
        match Self::BOTH.map(|decimal| decimal.read(&numeral).is_some()) {
            [true, false] => Some(Self::Point),
            [false, true] => Some(Self::Comma),
            _ => None,
        }
    }
}

pub fn is_numeral(text: &str) -> bool {
    Decimal::BOTH.iter().any(|decimal| decimal.read(text).is_some())
}

/// The numeral and the unit of `61%`, `-€ 61`, `61 / 100` or `TRUE`. Any other cell is all numeral.
pub fn split_unit(cell: &str) -> (Cow<'_, str>, &str) {
    if cell.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b',' | b'-' | b'+' | b'e')) {
        return (cell.into(), "");
    }
    if let Some(numeral) = cell.strip_suffix('%') {
        return (numeral.trim_end().into(), "%");
    }
    if let Some((score, most)) =
        cell.split_once('/').map(|(score, most)| (score.trim_end(), most.trim_start()))
        && is_numeral(most)
        && !is_year(most)
    {
        return (score.into(), most);
    }
    let truth = |words: &[&str; 2]| words.iter().position(|word| cell.eq_ignore_ascii_case(word));
    if let Some(truth) = FALSE_AND_TRUE.iter().find_map(truth) {
        return (["0", "1"][truth].into(), "true or false");
    }
    // Beside a currency, brackets are a minus. Elsewhere they may be a standard error, or a mark that does not count.
    let negative = cell.strip_prefix(['-', '−']).or(in_brackets(cell));
    let (sign, unsigned) = negative.map_or(("", cell), |rest| ("-", rest.trim()));
    let amount = |currency: &&'static str| {
        let amount = unsigned.strip_prefix(currency).or_else(|| unsigned.strip_suffix(currency))?.trim();
        // Excel's accounting format writes $(5.00) for −5, and $- for 0.
        let numeral = match in_brackets(amount) {
            Some(owed) => [sign, "-", owed].concat(),
            None => [sign, if amount == "-" { "0" } else { amount }].concat(),
        };
        Some((numeral.into(), *currency))
    };
    CURRENCIES.iter().find_map(amount).unwrap_or((cell.into(), ""))
}

fn in_brackets(text: &str) -> Option<&str> {
    text.strip_prefix('(')?.strip_suffix(')')
}

pub fn is_number(cell: &str) -> bool {
    is_numeral(&split_unit(cell).0)
}

/// Dots and dashes alone are no value, as in SAS, Stata and Moodle.
pub fn is_missing(cell: &str) -> bool {
    !cell.starts_with(|c: char| c.is_ascii_digit())
        && (cell.chars().all(|c| ".…-–—".contains(c))
            || NO_VALUE.iter().any(|word| cell.eq_ignore_ascii_case(word)))
}

pub fn is_text(cell: &str) -> bool {
    !is_missing(cell) && !is_number(cell)
}

/// Such as #DIV/0! or #NAME?.
pub fn is_spreadsheet_error(cell: &str) -> bool {
    let is_shouted = cell.ends_with(['!', '?']) && !cell.contains(|c: char| c.is_lowercase() || c == ' ');
    cell.starts_with('#') && (is_shouted || is_missing(cell) || cell.starts_with("####"))
}

/// Text that a column may be called, unlike inf or #DIV/0!.
pub fn is_name(cell: &str) -> bool {
    is_text(cell) && cell.parse::<f64>().is_err() && !is_spreadsheet_error(cell)
}

pub fn is_year(cell: &str) -> bool {
    cell.parse().is_ok_and(|year: u32| (1900..=2100).contains(&year))
}

/// Decoding puts this sign where bytes are no text.
pub fn is_undecodable(cell: &str) -> bool {
    cell.contains(char::REPLACEMENT_CHARACTER)
}

/// Whether they run 0, 1, 2… or 1, 2, 3….
pub fn count_up<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    (0..2).any(|first| cells.clone().zip(first..).all(|(cell, number)| cell.parse::<u32>() == Ok(number)))
}

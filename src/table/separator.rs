//! What parts the cells of a table.

use super::cell::{Decimal, is_number};
use super::rows::{Row, sample};
use super::{Choices, Obstacle, Separator, TableQuestion, same_name};
use crate::input::shorten;

/// The earlier wins a tie, being the less likely inside a cell.
const CANDIDATES: [Separator; 5] =
    [Separator::Tab, Separator::Semicolon, Separator::Pipe, Separator::Comma, Separator::Spaces];

/// The top of the table, as one separator splits it.
struct Trial<'a> {
    separator: Separator,
    rows: Vec<Row<'a>>,
}

fn has_digits(row: &&Row) -> bool {
    row.text.bytes().any(|byte| byte.is_ascii_digit()) && !row.text.starts_with("# ")
}

fn yields_number(row: &Row) -> bool {
    row.width() > 1 && row.cells().any(is_number)
}

impl Trial<'_> {
    /// The most rows on end that are split. A wrong separator misses the header, or more.
    fn run(&self) -> usize {
        let runs = self.rows.split(|row| row.width() < 2 && !row.text.starts_with('#'));
        runs.map(|run| run.iter().filter(|row| row.width() > 1).count()).max().unwrap_or(0)
    }

    /// Whether it splits half of the rows that have digits. Spaces are in any text, so they must also set numbers apart.
    fn serves(&self) -> bool {
        let is_tidy = |cell: &str| !cell.contains([',', ';', '|']) || is_number(cell);
        let splits = |row: &&Row| match self.separator {
            Separator::Spaces => yields_number(row) && !row.text.contains('\t') && row.cells().all(is_tidy),
            _ => row.width() > 1,
        };
        let rows = self.rows.iter().filter(has_digits);
        let (split, all) = (rows.clone().filter(splits).count(), rows.count());
        if all == 0 {
            self.separator != Separator::Spaces && self.run() > 1
        } else {
            split > 0 && 2 * split + 1 >= all
        }
    }

    /// Where each row that is split is also one number, as "1,5" and "61 152" are, only a header can tell.
    fn or_whole_lines(&self, choices: &Choices) -> (Separator, Option<Obstacle>) {
        let (separator, is_comma) = (self.separator, self.separator == Separator::Comma);
        let is_whole = |row: &Row| is_number(row.text.trim());
        let Some(first) = self.rows.iter().position(|row| row.width() > 1 && is_whole(row)) else {
            return (separator, None);
        };
        let start = self.rows[..first].iter().rposition(|row| !is_whole(row)).map_or(0, |above| above + 1);
        let (above, body) = (self.rows[..start].last(), &self.rows[start..]);
        if body.iter().chain(above).any(|row| yields_number(row) && !is_whole(row)) {
            return (separator, None);
        }
        let (row, numbers) = (&self.rows[first], body.iter().filter(|row| is_whole(row)));
        let is_even = numbers.clone().all(|other| other.width() == row.width());
        let is_mostly_split = 2 * numbers.clone().filter(|row| row.width() > 1).count() > numbers.count();
        let is_chosen = |cell: &str| choices.column.as_ref().is_some_and(|name| same_name(cell, name));
        let is_split = match (above, choices.decimal) {
            (Some(header), _) if header.width() == 1 || is_chosen(header.text) => Some(false),
            (Some(header), _) if header.cells().any(is_chosen) => Some(true),
            // "Weight, kg" is one name.
            (Some(header), _) if is_comma && !header.text.contains(", ") => Some(is_mostly_split),
            _ if !is_even || !row.cells().all(is_number) => Some(false),
            (_, Some(decimal)) if is_comma => Some(decimal == Decimal::Point),
            _ => None,
        };
        let doubt = || {
            let message =
                format!("row {} has \"{}\", which may be one number or two", row.number, shorten(row.text));
            TableQuestion::Separator { separator, otherwise: Separator::None }.ask(message)
        };
        (if is_split == Some(false) { Separator::None } else { separator }, is_split.is_none().then(doubt))
    }
}

/// The likeliest separator, and the question that it leaves open.
pub fn find(text: &str, choices: &Choices) -> (Separator, Option<Obstacle>) {
    let declared = text.trim_start_matches('"').strip_prefix("sep=").and_then(|rest| rest.chars().next());
    let declared = CANDIDATES.into_iter().find(|each| declared.is_some() && each.delimiter() == declared);
    if let Some(separator) = choices.separator.or(declared) {
        return (separator, None);
    }
    let trials = CANDIDATES.map(|separator| Trial { separator, rows: sample(text, separator) });
    let serving = trials.iter().filter(|trial| trial.serves());
    let Some(best) = serving.clone().rev().max_by_key(|trial| trial.run()) else {
        return (Separator::None, None);
    };
    if !matches!(best.separator, Separator::Comma | Separator::Spaces) {
        return (best.separator, None);
    }
    // "Ann;1,5" under a title with a comma.
    let is_rival = |trial: &&Trial| trial.rows.iter().skip(1).filter(has_digits).all(yields_number);
    match serving
        .take_while(|trial| !matches!(trial.separator, Separator::Comma | Separator::Spaces))
        .find(is_rival)
    {
        Some(rival) if best.separator == Separator::Comma => {
            let question = TableQuestion::Separator { separator: rival.separator, otherwise: best.separator };
            (rival.separator, Some(question.ask("the rows can be split into numbers in two ways".into())))
        }
        _ => best.or_whole_lines(choices),
    }
}

//! What the top of a table shows: its columns, their names, and where the observations start.

use super::cell::{Decimal, count_up, is_number, is_text, is_undecodable};
use super::rows::{Row, sample};
use super::top::{Top, holds_number};
use super::words::{CHANNEL, ends_a_header, names_the_rows};
use super::{Choices, Obstacle, Separator, TableQuestion, header, separator};
use crate::input::{Error, Result, require, shorten};

pub struct TableLayout<'a> {
    pub separator: Separator,
    /// Its rows are now those of the body alone.
    pub top: Top<'a>,
    pub header: Option<u32>,
    /// One for each column; empty where it has none.
    pub names: Vec<String>,
    /// The column that says how a survey's response came in.
    pub channel: Option<usize>,
    /// The first row after the header, which may run over several.
    pub first_row: u32,
    /// The decimal mark of the other columns, where they show one and agree.
    pub decimal: Option<Decimal>,
    /// Whether cells with commas had to be quoted.
    pub quotes_commas: bool,
    /// While there is one, the layout is a guess to show, and nothing is read by it.
    pub doubt: Option<Obstacle>,
}

impl<'a> TableLayout<'a> {
    pub fn find(text: &'a str, choices: &Choices) -> Result<Self> {
        let (separator, separator_doubt) = separator::find(text, choices);
        let mut rows = sample(text, separator);
        rows.last().ok_or(Error::new("the table is empty"))?.check()?;
        rows.retain(|row| {
            !choices.skip.holds(row.number) && !row.text.trim_start_matches('"').starts_with("sep=")
        });
        let mut top = Top::new(rows);
        let (header, header_doubt) = match choices.header {
            None => header::find(&top, choices.column.as_deref()),
            Some(None) => (None, None),
            Some(Some(number)) => {
                let place = top.rows.iter().position(|row| row.number == number);
                let absent = format!("row {number} is empty, skipped or too far down to be the header");
                (Some(place.ok_or(Error::new(absent))?), None)
            }
        };
        let first = header.map_or(0, |place| place + 1 + continuation(&top, &top.rows[place + 1..]));
        let mut above: Vec<Row> = top.rows.drain(..first).collect();
        let first_row = above.last().map_or(1, |row| row.number + 1);
        let header = header.map(|place| above.swap_remove(place));
        let top = Top { has_comments: top.has_comments, ..Top::new(top.rows) };
        let is_list = header.is_none() && top.rows.len() == 1 && top.numeric.len() > 2;
        require(!is_list, "the values run along one row; put one in each row, or type data(3,1,4)")?;

        let mut names = header.as_ref().map_or(vec![String::new(); top.width], |row| top.names(row));
        let mut names_doubt = None;
        if let Some(header) = header.as_ref().filter(|row| row.width() + 1 == top.width) {
            match choices.row_names.or_else(|| has_row_names(header, &top, separator)) {
                Some(true) => names.insert(0, String::new()),
                Some(false) => names.push(String::new()),
                None => {
                    let (row, width) = (header.number, top.width);
                    names_doubt = Some(TableQuestion::RowNames.ask(format!(
                        "the rows have {width} cells, but the header in row {row} one fewer: the first cell may \
                         name its row, as in R, or a separator may need quotes"
                    )));
                    names.push(String::new());
                }
            }
        }
        let cells = top.rows.iter().filter(|row| !top.is_comment(row)).flat_map(|row| top.over_numbers(row));
        let marks: Vec<Decimal> = cells.filter_map(Decimal::shown_by).collect();
        Ok(Self {
            separator,
            header: header.map(|row| row.number),
            channel: names.iter().position(|name| name == CHANNEL),
            names,
            first_row,
            decimal: marks.first().copied().filter(|first| marks.iter().all(|mark| mark == first)),
            quotes_commas: separator == Separator::Comma
                || separator == Separator::None && top.rows.iter().any(|row| row.text.ends_with('"')),
            doubt: separator_doubt.or(header_doubt).or(names_doubt),
            top,
        })
    }

    pub fn name(&self, index: usize) -> String {
        let name = self.names.get(index).filter(|name| !name.is_empty() && !is_undecodable(name));
        name.map_or_else(|| format!("column {}", index + 1), |name| shorten(name))
    }

    /// The cells of a column in the first rows of the body.
    pub fn column(&self, index: usize) -> impl Iterator<Item = &str> + Clone {
        self.top.rows.iter().filter(|row| !self.top.is_comment(row)).map(move |row| row.cell(index))
    }
}

/// How many of the rows under the header go on with it: units, questions in full, or Canvas's posting policy.
fn continuation(top: &Top, below: &[Row]) -> usize {
    let has_no_label =
        |row: &Row| row.cell(0).is_empty() || top.numeric.first() == Some(&0) && is_text(row.cell(0));
    let goes_on = |row: &&Row| {
        top.width > 1 && !holds_number(row) && row.cells().skip(1).any(is_text) && has_no_label(row)
    };
    let marked = below.iter().take(3).position(ends_a_header).map(|place| place + 1);
    marked.unwrap_or_else(|| below.iter().take(2).take_while(goes_on).count())
}

/// R names every column but the first, which names the rows. A header is also one short of rows that end in a
/// separator, or hold a decimal comma without quotes. None if the rows do not tell which.
fn has_row_names(header: &Row, body: &Top, separator: Separator) -> Option<bool> {
    let rows = || body.rows.iter().filter(|row| row.width() == body.width);
    let last = || rows().map(|row| row.cell(body.width - 1));
    let counts = count_up(rows().map(|row| row.cell(0)));
    let is_first_named =
        names_the_rows(header.cell(0)) && (!counts || rows().any(|row| is_number(row.cell(1))));
    if last().all(str::is_empty) && !rows().all(|row| row.text.ends_with('"')) {
        return (!counts || is_first_named).then_some(false);
    }
    let is_quoted = header.text.starts_with('"') && rows().all(|row| row.text.starts_with('"'));
    let may_be_decimals = separator == Separator::Comma
        && last().all(|cell| cell.bytes().all(|byte| byte.is_ascii_digit()))
        && !rows().any(|row| row.cells().any(|cell| cell.contains('.') && is_number(cell)));
    let are_labels = counts || rows().all(|row| is_text(row.cell(0)) && !row.cells().skip(1).any(is_text));
    (!is_first_named && (is_quoted && counts || !may_be_decimals && (is_quoted || are_labels)))
        .then_some(true)
}

//! One pass down a column, which gives every row its fate: counted, left out for a reason, or in doubt.

use super::cell::{is_missing, is_number, is_numeral, is_text, is_undecodable, split_unit};
use super::labels::{RowLabels, Suspect};
use super::layout::TableLayout;
use super::numbers::Numbers;
use super::rows::{Row, Rows};
use super::top::commonest;
use super::words::{is_trial, is_trial_channel};
use super::{Choices, Obstacle, Separator, Spreadsheet, TableQuestion};
use crate::figure::numeral::count;
use crate::input::{Result, require, shorten};
use crate::law::MAX_VALUES;

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Header,
    Counted,
    LeftOut(Reason),
    Doubtful(Doubt),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reason {
    Asked,
    AboveHeader,
    MoreHeader,
    Comment,
    Trial,
    Summary,
    NoValue,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Doubt {
    NotANumber,
    Undecodable,
    Ragged,
    OtherUnit,
    Summary,
    SumOrMean,
}

impl Reason {
    pub fn text(self) -> &'static str {
        match self {
            Self::Asked => "as you asked",
            Self::AboveHeader => "above the header",
            Self::MoreHeader => "part of the header",
            Self::Comment => "a comment",
            Self::Trial => "a test student or preview",
            Self::Summary => "not an observation",
            Self::NoValue => "no value",
        }
    }
}

impl Doubt {
    pub fn text(self) -> &'static str {
        match self {
            Self::NotANumber => "not a number",
            Self::Undecodable => "not UTF-8 text",
            Self::Ragged => "out of line with the columns",
            Self::OtherUnit => "in another unit",
            Self::Summary => "may be a summary",
            Self::SumOrMean => "the sum or mean of those above",
        }
    }
}

/// A row, which can be read again from its offset.
#[derive(Clone, Copy)]
pub struct RowFate {
    pub number: u32,
    pub offset: u32,
    pub fate: Fate,
}

/// The fate that a row has whichever column is chosen, if any.
pub fn fate_in_any_column(row: &Row, layout: &TableLayout, choices: &Choices) -> Option<Fate> {
    let width = layout.names.len();
    let repeats_header =
        || layout.header.is_some() && row.cells().eq(&layout.names) && !row.cells().any(is_number);
    let reason = match layout.header {
        Some(header) if row.number == header => return Some(Fate::Header),
        _ if choices.skip.holds(row.number) => Reason::Asked,
        _ if choices.keep.holds(row.number) => return None,
        _ if layout.top.is_comment(row) || row.number == 1 && row.cell(0).starts_with("sep=") => {
            Reason::Comment
        }
        Some(header) if row.number < header => Reason::AboveHeader,
        _ if row.number < layout.first_row || repeats_header() => Reason::MoreHeader,
        _ if is_trial(row) || layout.channel.is_some_and(|index| is_trial_channel(row.cell(index))) => {
            Reason::Trial
        }
        _ => {
            // Between spaces, an empty cell leaves no trace.
            let is_short = layout.separator == Separator::Spaces && row.width() < width && !row.is_blank();
            let is_long = (width..row.width()).any(|index| !row.cell(index).is_empty());
            let is_shifted =
                row.width() > width.max(layout.top.width) && layout.top.over_numbers(row).any(is_text);
            return (is_short || is_long || is_shifted).then_some(Fate::Doubtful(Doubt::Ragged));
        }
    };
    Some(Fate::LeftOut(reason))
}

pub struct Column<'a> {
    pub table: &'a Spreadsheet<'a>,
    pub index: usize,
    /// The commonest. Cells in any other are not mixed in unasked.
    unit: &'a str,
    pub entries: Vec<RowFate>,
    pub numbers: Numbers,
    pub suspects: Vec<Suspect>,
}

impl<'a> Column<'a> {
    pub fn read(table: &'a Spreadsheet<'a>, index: usize) -> Result<Self> {
        let Spreadsheet { text, layout, choices } = table;
        let units: Vec<&str> =
            layout.column(index).filter(|cell| is_number(cell)).map(|cell| split_unit(cell).1).collect();
        let unit = commonest(&units).unwrap_or_default();
        let mut column = Self {
            table,
            index,
            unit,
            entries: Vec::new(),
            numbers: Numbers::default(),
            suspects: Vec::new(),
        };
        let (mut rows, labels) = (Rows::new(text, layout.separator), RowLabels::of(layout, index));
        while let Some(row) = rows.next() {
            row.check()?;
            // In a table of one column an empty row is an empty cell.
            if row.is_blank() && (layout.names.len() > 1 || column.numbers.len() == 0) {
                continue;
            }
            let fate =
                fate_in_any_column(row, layout, choices).unwrap_or_else(|| match labels.likeness(row) {
                    _ if column.is_missing(row) => Fate::LeftOut(Reason::NoValue),
                    None => column.count(row),
                    Some(likeness) => {
                        column.suspects.push(Suspect { place: column.entries.len(), likeness });
                        Fate::Doubtful(Doubt::Summary)
                    }
                });
            column.entries.push(RowFate { number: row.number, offset: row.offset, fate });
            let size = column.numbers.len() + column.suspects.len();
            require(size <= MAX_VALUES, "a column may have at most 2,000,000 values")?;
        }
        Ok(column)
    }

    fn is_missing(&self, row: &Row) -> bool {
        let cell = row.cell(self.index);
        is_missing(cell) || self.table.choices.missing.iter().any(|word| cell.eq_ignore_ascii_case(word))
    }

    /// Adds the row's number to the others, unless it is in doubt.
    pub fn count(&mut self, row: &Row) -> Fate {
        let cell = row.cell(self.index);
        let (numeral, unit) = split_unit(cell);
        let is_alike = unit == self.unit || self.table.choices.keep.holds(row.number);
        if is_alike && self.numbers.push(row.number, &numeral) {
            Fate::Counted
        } else if is_numeral(&numeral) {
            Fate::Doubtful(Doubt::OtherUnit)
        } else {
            Fate::Doubtful(if is_undecodable(cell) { Doubt::Undecodable } else { Doubt::NotANumber })
        }
    }

    /// How a cell with a unit was read.
    pub fn unit_remark(&self) -> Option<String> {
        let mut cells = self.table.layout.column(self.index);
        let cell =
            cells.find(|cell| !self.unit.is_empty() && is_number(cell) && split_unit(cell).1 == self.unit)?;
        Some(format!("\"{}\" is read as {}.", shorten(cell), shorten(&split_unit(cell).0)))
    }

    /// The question about the first row in doubt.
    pub fn doubt(&self) -> Option<Obstacle> {
        let Spreadsheet { text, layout, .. } = self.table;
        let mut doubts = self.entries.iter().filter_map(|entry| match entry.fate {
            Fate::Doubtful(doubt) => Some((entry, doubt)),
            _ => None,
        });
        let (entry, doubt) = doubts.next()?;
        let mut rows = Rows::new(text, layout.separator);
        let (row, number) = (rows.at(entry.offset, entry.number), entry.number);
        let whole = row.cell(self.index);
        let (cell, name) = (shorten(whole), layout.name(self.index));
        let problem = match doubt {
            Doubt::NotANumber => format!("has \"{cell}\" in \"{name}\", which is not a number"),
            Doubt::Undecodable => {
                format!("has \"{cell}\" in \"{name}\", which is not UTF-8 text; save the file as CSV UTF-8")
            }
            Doubt::Ragged => format!(
                "has {} cells where the table has {}, perhaps for lack of quotes",
                row.width(),
                layout.names.len()
            ),
            Doubt::OtherUnit => {
                format!("has \"{cell}\" in \"{name}\", which is not in the unit of the other rows")
            }
            Doubt::Summary => format!("(\"{}\") may be a summary, not an observation", shorten(row.text)),
            Doubt::SumOrMean => {
                format!("has \"{cell}\" in \"{name}\", which is the sum or the mean of the rows above")
            }
        };
        let others = match doubts.count() {
            0 => String::new(),
            more => format!(" ({} rows are in doubt)", count(more as f64 + 1.0)),
        };
        let word =
            (doubt == Doubt::NotANumber && whole == cell && !whole.contains(',')).then(|| whole.into());
        let question = if is_number(whole) {
            TableQuestion::Count { row: number }
        } else {
            TableQuestion::Skip { row: number, word }
        };
        Some(question.ask(format!("row {number} {problem}{others}")))
    }
}

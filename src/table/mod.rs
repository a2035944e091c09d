//! One column of a table, as spreadsheets, gradebooks and people save them. The page, the command and the API
//! all read through here. Every row is counted, or left out with its reason; what could be read in two ways is asked.

mod cell;
mod choices;
mod column;
mod header;
mod labels;
mod layout;
mod numbers;
mod preview;
mod rows;
mod separator;
mod summaries;
mod top;
mod values;
mod words;

use crate::input::{Error, Result, normalise, require, shorten};
pub use cell::Decimal;
pub use choices::{Choices, Obstacle, TableQuestion};
use column::{Column, RowFate};
use layout::TableLayout;
pub use preview::{Preview, RowStatus};
pub use rows::Separator;
pub use values::{ColumnValues, LeftOut};

pub const MAX_BYTES: usize = 100_000_000;
pub const TOO_LARGE: &str = "the file is larger than the limit of 100 MB; save only the column that you need";
const NOT_TEXT: &str = "this is not UTF-8 text, nor UTF-16 with a byte-order mark; save it as CSV UTF-8";
const MAX_ROWS: usize = 10_000_000;

/// Text that may be a table. Every line ends in a line feed.
pub struct TableText(String);

impl TableText {
    /// From UTF-8, which reaches the wasm sooner than a string does.
    pub fn new(mut bytes: Vec<u8>) -> Result<Self> {
        require(!bytes.starts_with(b"PK\x03\x04"), "this is a workbook, not text; save it as CSV")?;
        let start = &bytes[..bytes.len().min(1000)];
        let is_text = 10 * start.iter().filter(|&&byte| byte == 0).count() <= start.len();
        require(is_text, NOT_TEXT)?;
        if bytes.starts_with("\u{feff}".as_bytes()) {
            bytes.drain(..3);
        }
        bytes.truncate(bytes.iter().rposition(|byte| !b" \r\n".contains(byte)).map_or(0, |last| last + 1));
        bytes.reserve_exact(1);
        bytes.push(b'\n');
        // Folds have no early exit, so they run on whole vectors.
        if bytes
            .iter()
            .zip(&bytes[1..])
            .fold(false, |any, (&byte, &next)| any | (byte == b'\r') & (next != b'\n'))
        {
            for place in 1..bytes.len() {
                if bytes[place - 1] == b'\r' && bytes[place] != b'\n' {
                    bytes[place - 1] = b'\n';
                }
            }
        }
        let lines = || {
            bytes.chunks(255).map(|chunk| chunk.iter().fold(0, |sum, &byte| sum + u8::from(byte == b'\n')))
        };
        let is_short = bytes.len() <= MAX_ROWS || lines().map(usize::from).sum::<usize>() <= MAX_ROWS;
        require(is_short, "a table may have at most 10,000,000 rows")?;
        let text = String::from_utf8(bytes).map_err(|_| Error::new(NOT_TEXT))?;
        let version = text.trim_start().strip_prefix("version:");
        let is_lesson = version.is_some_and(|rest| rest.lines().skip(1).any(|line| line.starts_with("# ")));
        require(!is_lesson, "this is a lesson, not a table; open it under Lessons")?;
        Ok(Self(text))
    }
}

pub struct Spreadsheet<'a> {
    text: &'a str,
    choices: &'a Choices,
    layout: TableLayout<'a>,
}

/// What became of one column.
pub struct ColumnReading {
    index: usize,
    entries: Vec<RowFate>,
    pub values: Result<ColumnValues, Obstacle>,
}

fn same_name(a: &str, b: &str) -> bool {
    let plain = |name: &str| normalise(name).replace(['_', '#'], "").replace('（', "(").replace('）', ")");
    plain(a) == plain(b)
}

impl<'a> Spreadsheet<'a> {
    pub fn open(TableText(text): &'a TableText, choices: &'a Choices) -> Result<Self> {
        Ok(Self { layout: TableLayout::find(text, choices)?, text, choices })
    }

    /// What must be settled before any column can be read.
    pub fn doubt(&self) -> Option<&Obstacle> {
        self.layout.doubt.as_ref()
    }

    /// The values of the column that the choices name.
    pub fn values(&self) -> Result<ColumnValues, Obstacle> {
        if let Some(doubt) = self.doubt() {
            return Err(doubt.clone());
        }
        self.read(self.find()?)?.values
    }

    pub fn read(&self, index: usize) -> Result<ColumnReading> {
        let mut column = Column::read(self, index)?;
        summaries::settle(&mut column);
        let values = match self.doubt().cloned().or_else(|| column.doubt()) {
            Some(doubt) => Err(doubt),
            None => ColumnValues::of(&mut column, self),
        };
        Ok(ColumnReading { index, entries: column.entries, values })
    }

    /// The column with the chosen name or, failing that, number.
    fn find(&self) -> Result<usize, Obstacle> {
        let (names, numeric) = (&self.layout.names, &self.layout.top.numeric);
        let ask = |why: String| {
            let listed = numeric.iter().filter(|&&index| index < names.len()).take(40);
            let listed: Vec<String> = listed.map(|&index| self.layout.name(index)).collect();
            Err(match &listed[..] {
                [] => Obstacle { message: format!("{why}; no column holds numbers"), question: None },
                _ => TableQuestion::Column
                    .ask(format!("{why}; the columns of numbers are: {}", listed.join(", "))),
            })
        };
        require(!self.layout.top.rows.is_empty(), "the table has a header, but no rows")?;
        let Some(wanted) = &self.choices.column else {
            return self.only_column().map_or_else(|| ask("choose a column".into()), Ok);
        };
        let named = |fits: fn(&str, &str) -> bool| -> Vec<usize> {
            (0..names.len()).filter(|&index| fits(&names[index], wanted)).collect()
        };
        let numbered = wanted.trim().parse().ok().filter(|number| (1..=names.len()).contains(number));
        let wanted = shorten(wanted);
        match (&named(|a, b| a == b)[..], &named(same_name)[..], numbered) {
            (&[index], ..) | (_, &[index], _) => Ok(index),
            (_, [], Some(number)) => Ok(number - 1),
            (_, [], None) if self.layout.header.is_none() => {
                ask("the table has no header, so give a column's number".into())
            }
            (_, [], None) if names.iter().any(|name| cell::is_undecodable(name)) => ask(format!(
                "no column is named \"{wanted}\", but the header is not UTF-8 text: save the file as CSV UTF-8, \
                 or give the column's number"
            )),
            (_, [], None) => ask(format!("no column is named \"{wanted}\"")),
            _ => ask(format!("several columns are named \"{wanted}\", so give a number")),
        }
    }

    /// The one column that can be meant: not ids, nor numbers beside others that could not be read.
    fn only_column(&self) -> Option<usize> {
        let layout = &self.layout;
        let starts_with_digit = |cell: &str| {
            cell.trim_start_matches(|c: char| !c.is_alphanumeric()).starts_with(char::is_numeric)
        };
        let is_amount = |cell: &&str| starts_with_digit(cell) && !cell.contains([':', '-', '/']);
        let mostly_amounts =
            |index| 2 * layout.column(index).filter(is_amount).count() > layout.column(index).count();
        let all = 0..layout.names.len();
        let candidates: Vec<usize> =
            all.filter(|&index| layout.top.numeric.contains(&index) || mostly_amounts(index)).collect();
        let is_id = |index: usize| {
            words::names_the_rows(&layout.names[index]) || index == 0 && cell::count_up(layout.column(0))
        };
        match candidates[..] {
            _ if layout.names.len() == 1 => Some(0),
            [only] if !is_id(only) => Some(only),
            _ => None,
        }
    }
}

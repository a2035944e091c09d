//! What the reader may say about a table, and what a table may ask of the reader.

use super::{Decimal, Separator};
use crate::input::{Error, Result, choose};
use serde::Serialize;
use std::ops::RangeInclusive;

/// What is left unsaid is found from the table.
#[derive(Default)]
pub struct Choices {
    /// A name, or a number from 1.
    pub column: Option<String>,
    /// The header's row; `Some(None)` says that there is none.
    pub header: Option<Option<u32>>,
    pub skip: RowList,
    pub keep: RowList,
    /// Further cells that stand for no value.
    pub missing: Vec<String>,
    pub decimal: Option<Decimal>,
    pub separator: Option<Separator>,
    /// Whether a header that is one cell short lacks its first name, as R's does, and not its last.
    pub row_names: Option<bool>,
}

impl Choices {
    /// `skip`, `keep` and `missing` add to what was said before.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        const KEYS: [&str; 8] =
            ["column", "header", "skip", "keep", "missing", "decimal", "separator", "row-names"];
        let key = KEYS[choose(key, &KEYS)?];
        self.set_known(key, value).map_err(|error| error.key(key, value))
    }

    fn set_known(&mut self, key: &str, value: &str) -> Result<()> {
        use Separator::{Comma, Pipe, Semicolon, Spaces, Tab};
        match key {
            "column" => self.column = Some(value.into()),
            "header" if value.eq_ignore_ascii_case("none") => self.header = Some(None),
            "header" => {
                let row = row_number(value).ok_or(Error::new("must be a row's number, from 1, or none"))?;
                self.header = Some(Some(row));
            }
            "skip" => self.skip.add(value)?,
            "keep" => self.keep.add(value)?,
            "missing" => self.missing.push(value.trim().into()),
            "decimal" => self.decimal = Some(Decimal::BOTH[choose(value, &["point", "comma"])?]),
            "separator" => {
                let chosen = choose(value, &["comma", "semicolon", "tab", "pipe", "spaces", "none"])?;
                self.separator = Some([Comma, Semicolon, Tab, Pipe, Spaces, Separator::None][chosen]);
            }
            _ => self.row_names = Some(choose(value, &["yes", "no"])? == 0),
        }
        Ok(())
    }
}

fn row_number(text: &str) -> Option<u32> {
    text.trim().parse().ok().filter(|&row| row > 0)
}

/// Such as 2,5-7,40-, where the last range runs to the end.
#[derive(Default)]
pub struct RowList(Vec<RangeInclusive<u32>>);

impl RowList {
    fn add(&mut self, text: &str) -> Result<()> {
        for item in text.split(',') {
            let (first, last) = item.split_once('-').unwrap_or((item, item));
            let last = if last.trim().is_empty() { Some(u32::MAX) } else { row_number(last) };
            let range = row_number(first).zip(last).filter(|(first, last)| first <= last);
            let (first, last) = range.ok_or(Error::new("must be rows' numbers, from 1, as in 2,5-7"))?;
            self.0.push(first..=last);
        }
        Ok(())
    }

    pub fn holds(&self, row: u32) -> bool {
        self.0.iter().any(|range| range.contains(&row))
    }

    /// The rows that start the ranges.
    pub fn starts(&self) -> impl Iterator<Item = u32> {
        self.0.iter().map(|range| *range.start())
    }
}

/// Which of the [`Choices`] would let a reading go on.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(tag = "about", rename_all = "kebab-case")]
pub enum TableQuestion {
    Column,
    /// Which of two parts the cells.
    Separator {
        separator: Separator,
        otherwise: Separator,
    },
    Header {
        row: u32,
    },
    RowNames,
    Decimal,
    /// Whether a row that could be counted is to be.
    Count {
        row: u32,
    },
    /// A row cannot be counted. `word` may stand for no value, or be a name in the true header.
    Skip {
        row: u32,
        word: Option<String>,
    },
}

/// Why there are no values yet.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Obstacle {
    pub message: String,
    /// None if only another file or column would help.
    pub question: Option<TableQuestion>,
}

impl TableQuestion {
    pub(super) fn ask(self, message: String) -> Obstacle {
        Obstacle { message, question: Some(self) }
    }

    pub(super) fn row(&self) -> Option<u32> {
        match self {
            Self::Header { row } | Self::Count { row } | Self::Skip { row, .. } => Some(*row),
            _ => None,
        }
    }
}

impl From<Error> for Obstacle {
    fn from(error: Error) -> Self {
        Self { message: error.to_string(), question: None }
    }
}

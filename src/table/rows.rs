//! Text to rows of cells, in memory that no row can make grow past the limits.

use crate::input::{Error, Result};
use csv_core::{ReadRecordResult, Reader, ReaderBuilder, Terminator};
use serde::Serialize;
use std::ops::Range;

const MAX_COLUMNS: usize = 2000;
const MAX_ROW_BYTES: usize = 1_000_000;
const ROWS_SAMPLED: usize = 1000;
const BYTES_SAMPLED: usize = 2 * MAX_ROW_BYTES;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Separator {
    Tab,
    Semicolon,
    Pipe,
    Comma,
    /// Any run of them.
    Spaces,
    /// Each line is one cell.
    None,
}

impl Separator {
    pub(super) fn delimiter(self) -> Option<char> {
        match self {
            Self::Tab => Some('\t'),
            Self::Semicolon => Some(';'),
            Self::Pipe => Some('|'),
            Self::Comma => Some(','),
            Self::Spaces | Self::None => None,
        }
    }
}

/// Why a row, and all that follows it, cannot be read.
#[derive(Clone, Copy)]
enum Fault {
    TooLarge,
    OpenQuote,
}

#[derive(Clone, Default)]
pub struct Row<'a> {
    /// The line on which it starts, from 1.
    pub number: u32,
    /// Where it starts in the text.
    pub offset: u32,
    /// As written, without its line end.
    pub text: &'a str,
    joined: String,
    /// Where each cell lies in `joined`, without its padding.
    spans: Vec<Range<usize>>,
    fault: Option<Fault>,
}

impl Row<'_> {
    pub fn width(&self) -> usize {
        self.spans.len()
    }

    /// Empty past the row's end.
    pub fn cell(&self, index: usize) -> &str {
        self.spans.get(index).map_or("", |span| &self.joined[span.clone()])
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &str> {
        (0..self.width()).map(|index| self.cell(index))
    }

    pub fn is_blank(&self) -> bool {
        self.fault.is_none() && self.spans.iter().all(Range::is_empty)
    }

    pub fn check(&self) -> Result<()> {
        let why = match self.fault {
            None => return Ok(()),
            Some(Fault::TooLarge) => "is past the limit of 2,000 columns and 1 MB for a row",
            Some(Fault::OpenQuote) => "opens a quotation mark that is never closed",
        };
        Err(Error::new(format!("row {} {why}", self.number)))
    }

    fn push(&mut self, cell: &str) {
        let start = self.joined.len();
        self.joined.push_str(cell);
        self.mark(start..self.joined.len());
    }

    /// Makes a cell of this part of `joined`.
    fn mark(&mut self, span: Range<usize>) {
        let is_plain = |byte: &u8| byte.is_ascii_graphic() && *byte != b'"';
        let bytes = &self.joined.as_bytes()[span.clone()];
        if bytes.first().is_none_or(is_plain) && bytes.last().is_none_or(is_plain) {
            return self.spans.push(span);
        }
        let is_padding = |c: char| c <= ' ' || c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
        let cell = self.joined[span].trim_matches(is_padding);
        // Quotes that follow a space are still there.
        let cell = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(cell, str::trim);
        let start = cell.as_ptr().addr() - self.joined.as_ptr().addr();
        self.spans.push(start..start + cell.len());
    }

    /// Splits at runs of spaces, but not between quotes. A comment's `#` is no cell.
    fn split_at_spaces(&mut self, line: &str) {
        let mut rest = line.strip_prefix("# ").unwrap_or(line).trim();
        while !rest.is_empty() && self.width() <= MAX_COLUMNS {
            let quoted = rest.strip_prefix('"').and_then(|inside| inside.split_once('"'));
            let (cell, after) = quoted.or_else(|| rest.split_once([' ', '\t'])).unwrap_or((rest, ""));
            self.push(cell);
            rest = after.trim_start();
        }
    }
}

pub struct Rows<'a> {
    /// Every line ends in a line feed, which a carriage return may precede.
    text: &'a str,
    separator: Separator,
    /// The offset and the number of the next row.
    next: (usize, u32),
    row: Row<'a>,
    reader: Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, separator: Separator) -> Self {
        let delimiter = separator.delimiter().unwrap_or(',') as u8;
        let reader = ReaderBuilder::new().delimiter(delimiter).terminator(Terminator::Any(b'\n')).build();
        let (bytes, ends) = (vec![0; MAX_ROW_BYTES], vec![0; MAX_COLUMNS + 1]);
        Self { text, separator, next: (0, 1), row: Row::default(), reader, bytes, ends }
    }

    /// Reads again a row that `next` has given.
    pub fn at(&mut self, offset: u32, number: u32) -> &Row<'a> {
        self.next = (offset as usize, number);
        self.next().expect("the row was read before")
    }

    /// Blank rows are given too. One with a fault is the last.
    pub fn next(&mut self) -> Option<&Row<'a>> {
        let (offset, number) = self.next;
        let rest = self.text.get(offset..).filter(|rest| !rest.is_empty())?;
        self.row.joined.clear();
        self.row.spans.clear();
        self.row.fault = None;
        let is_delimited = self.separator.delimiter().is_some() && !rest.starts_with('\n');
        let (text, lines) = if is_delimited { self.delimited(rest) } else { (self.line(rest), 1) };
        let row = &mut self.row;
        (row.number, row.offset, row.text) = (number, offset as u32, text.strip_suffix('\r').unwrap_or(text));
        if row.width() > MAX_COLUMNS || text.len() > MAX_ROW_BYTES {
            row.fault = row.fault.or(Some(Fault::TooLarge));
        }
        self.next =
            (if row.fault.is_some() { self.text.len() } else { offset + text.len() + 1 }, number + lines);
        Some(row)
    }

    /// Returns the row's text and the number of its lines.
    fn delimited(&mut self, rest: &'a str) -> (&'a str, u32) {
        let start = self.reader.line();
        let (result, read, _, width) =
            self.reader.read_record(rest.as_bytes(), &mut self.bytes, &mut self.ends);
        let lines = (self.reader.line() - start) as u32;
        let ends = &self.ends[..width];
        let cells = &self.bytes[..ends.last().copied().unwrap_or(0)];
        self.row.joined.push_str(str::from_utf8(cells).expect("cells end at ASCII characters"));
        let mut start = 0;
        for &end in ends {
            self.row.mark(start..end);
            start = end;
        }
        if result == ReadRecordResult::Record {
            return (&rest[..read - 1], lines);
        }
        let is_open = result == ReadRecordResult::InputEmpty || lines > 0;
        self.row.fault = Some(if is_open { Fault::OpenQuote } else { Fault::TooLarge });
        (rest.split('\n').next().unwrap_or(rest), 1)
    }

    fn line(&mut self, rest: &'a str) -> &'a str {
        let line = rest.split('\n').next().unwrap_or(rest);
        match self.separator {
            _ if line.len() > MAX_ROW_BYTES => {}
            Separator::Spaces => self.row.split_at_spaces(line),
            _ => self.row.push(line),
        }
        line
    }
}

/// The first rows that are not blank, from which the table's layout is found.
pub fn sample(text: &str, separator: Separator) -> Vec<Row<'_>> {
    let (mut rows, mut sampled, mut cells) = (Rows::new(text, separator), Vec::new(), 0);
    while let Some(row) = rows.next()
        && sampled.len() < ROWS_SAMPLED
        && cells < 25 * MAX_COLUMNS
        && (sampled.is_empty() || (row.offset as usize) < BYTES_SAMPLED)
    {
        if !row.is_blank() {
            cells += row.width();
            sampled.push(row.clone());
        }
    }
    sampled
}

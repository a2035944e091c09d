//! What the top of a table shows: its separator, its header, and which columns hold numbers.

use super::numbers::{CHOOSE_DECIMAL, Decimal, is_missing, is_number};
use crate::input::{Error, Result, normalise, require, shorten};
use csv::{Reader, ReaderBuilder, StringRecord};

const ROWS_SAMPLED: usize = 1000;
const CELLS_SAMPLED: usize = 50_000;
const MAX_COLUMNS: usize = 2000;
/// No text holds it, so each line is one cell.
const NO_SEPARATOR: u8 = 0;

pub struct Rows<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    cells: StringRecord,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, separator: u8) -> Self {
        let reader = ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        Self { text, reader, cells: StringRecord::new() }
    }

    /// The next row that is not empty, with its line's number.
    pub fn next(&mut self) -> Result<Option<(usize, &StringRecord)>> {
        loop {
            let start = self.reader.position().line();
            if !self.reader.read_record(&mut self.cells).expect("the text is UTF-8, and rows may be ragged") {
                return Ok(None);
            }
            // A quote that is never closed takes in the rest of the file, to its last line feed.
            if self.reader.position().byte() == self.text.len() as u64
                && self.cells.as_slice().ends_with('\n')
                && !self.text.ends_with("\n\"\n")
                && self.cells.iter().next_back().is_some_and(|last| last.ends_with('\n'))
            {
                return Err(Error::new(format!("row {start} opens a quotation mark that is never closed")));
            }
            if !self.cells.as_slice().trim().is_empty() {
                return Ok(Some((self.reader.position().line() as usize - 1, &self.cells)));
            }
        }
    }
}

struct Row {
    number: usize,
    cells: Vec<String>,
}

impl Row {
    fn cell(&self, index: usize) -> &str {
        self.cells.get(index).map_or("", String::as_str)
    }

    fn count(&self, test: fn(&str) -> bool) -> usize {
        self.cells.iter().filter(|cell| test(cell)).count()
    }
}

fn is_text(cell: &str) -> bool {
    !is_missing(cell) && !is_number(cell)
}

/// Such as 12%, #DIV/0! or inf, which no column is called.
fn is_spoilt_number(cell: &str) -> bool {
    is_text(cell) && (!cell.starts_with(char::is_alphabetic) || cell.parse::<f64>().is_ok())
}

fn is_year(cell: &str) -> bool {
    cell.parse().is_ok_and(|year: u32| (1900..=2100).contains(&year))
}

pub fn same_name(a: &str, b: &str) -> bool {
    normalise(a) == normalise(b)
}

/// The first rows. What is wrong with them is reported when they are read in earnest.
fn sample(text: &str, separator: u8) -> Vec<Row> {
    let (mut rows, mut sampled, mut cells_seen) = (Rows::new(text, separator), Vec::new(), 0);
    while let Ok(Some((number, cells))) = rows.next()
        && sampled.len() < ROWS_SAMPLED
        && cells_seen < CELLS_SAMPLED
    {
        let cells: Vec<String> = cells.iter().take(MAX_COLUMNS + 1).map(|cell| cell.trim().into()).collect();
        cells_seen += cells.len();
        sampled.push(Row { number, cells });
    }
    sampled
}

/// The first separator that splits most of the rows that hold numbers.
fn separator(text: &str, decimal: Option<Decimal>) -> Result<u8> {
    let lines = sample(text, NO_SEPARATOR);
    let with_digits = lines.iter().filter(|line| line.cell(0).contains(|c: char| c.is_ascii_digit())).count();
    let splits = |separator: &u8| {
        let rows = sample(text, *separator);
        let split = rows.iter().filter(|row| row.cells.len() > 1 && row.count(is_number) > 0).count();
        split > 0 && 2 * split + 3 >= with_digits.min(rows.len())
    };
    if let Some(separator) = b"\t;".iter().copied().find(splits) {
        return Ok(separator);
    }

    // 1,5 is two cells or one number. A header tells which; so do rows of uneven width.
    let rows = sample(text, b',');
    let Some(first) = lines.iter().position(|line| is_number(line.cell(0))) else { return Ok(b',') };
    let (top, numbers) = (lines[first].number, lines.iter().filter(|line| is_number(line.cell(0))).count());
    let width = |row: &Row| row.cells.len();
    let (above, body) = rows.split_at(rows.partition_point(|row| row.number < top));
    let is_even = body.iter().all(|row| width(row) == width(&body[0]));
    if 2 * numbers < lines.len() - first || above.last().is_some_and(|header| width(header) > 1) && is_even {
        Ok(b',')
    } else if !above.is_empty() || !is_even || body.first().is_none_or(|row| width(row) == 1) {
        let header_is_split = above.last().is_some_and(|header| width(header) > 1);
        let mostly_split = 2 * body.iter().filter(|row| width(row) > 1).count() > body.len();
        Ok(if header_is_split && mostly_split { b',' } else { NO_SEPARATOR })
    } else {
        let cell = shorten(lines[first].cell(0));
        let doubt = format!(
            "row {top} has \"{cell}\", which may be one number or two; add a header, or {CHOOSE_DECIMAL}"
        );
        Ok(if decimal.ok_or(Error::new(doubt))? == Decimal::Point { b',' } else { NO_SEPARATOR })
    }
}

pub struct Layout {
    pub separator: u8,
    /// Empty where there is none.
    pub header: Vec<String>,
    pub width: usize,
    pub numeric: Vec<usize>,
    /// The line at which the observations start.
    pub first_row: usize,
    /// The decimal mark of the other columns, where they show one and agree.
    pub decimal: Option<Decimal>,
    /// Whether a header of one cell follows other text, and so might be a first value that is no number.
    pub header_in_doubt: bool,
    /// Whether cells with commas had to be quoted.
    pub suggests_point: bool,
}

impl Layout {
    pub fn find(text: &str, column: Option<&str>, decimal: Option<Decimal>) -> Result<Self> {
        let separator = separator(text, decimal)?;
        let rows = sample(text, separator);
        let widest = rows.iter().map(|row| row.cells.len()).max().ok_or(Error::new("the table is empty"))?;
        require(widest <= MAX_COLUMNS, "a table may have at most 2,000 columns")?;
        let count =
            |index: usize, test: fn(&str) -> bool| rows.iter().filter(|row| test(row.cell(index))).count();
        // A title and a header are text in any column.
        let holds_numbers = |&index: &usize| {
            let numbers = count(index, is_number);
            numbers > 0 && numbers + 4 >= count(index, is_text)
        };
        let mut numeric: Vec<usize> = (0..widest).filter(holds_numbers).collect();
        if numeric.is_empty() {
            // Reading one then names the first row that is at fault.
            numeric.extend(0..widest);
        }

        let header = header(&rows, &numeric, widest, column);
        let first = header.map_or_else(
            || rows.iter().position(|row| row.count(is_number) > 0).unwrap_or(0),
            |header| header + 1,
        );
        let body = &rows[first..];
        let is_list = header.is_none() && body.len() == 1 && numeric.len() > 2;
        require(!is_list, "the values run along one row; put one in each row, or type data(3,1,4)")?;
        let width = header.map_or_else(|| body[0].cells.len(), |header| rows[header].cells.len());
        numeric.retain(|&index| index < width);
        if numeric.is_empty() {
            numeric.push(0);
        }
        let cells = body.iter().flat_map(|row| numeric.iter().map(|&index| row.cell(index)));
        let marks: Vec<Decimal> = cells.filter_map(Decimal::shown_by).collect();
        Ok(Self {
            separator,
            header: header.map_or(Vec::new(), |header| rows[header].cells.clone()),
            width,
            first_row: header.map_or_else(|| body[0].number, |header| rows[header].number + 1),
            decimal: marks.first().copied().filter(|first| marks.iter().all(|mark| mark == first)),
            header_in_doubt: width == 1 && column.is_none() && header.is_some_and(|header| header > 0),
            suggests_point: separator == b',' || (separator == NO_SEPARATOR && text.contains("\"\n")),
            numeric,
        })
    }

    pub fn name(&self, index: usize) -> String {
        let name = self.header.get(index).filter(|name| !name.is_empty());
        name.map_or_else(|| format!("column {}", index + 1), |name| shorten(name))
    }
}

/// The index of the row that names the columns.
fn header(rows: &[Row], numeric: &[usize], widest: usize, column: Option<&str>) -> Option<usize> {
    let any = |row: &Row, test: fn(&str) -> bool| numeric.iter().any(|&index| test(row.cell(index)));
    let start = rows.iter().position(|row| any(row, is_number) && !any(row, is_text));
    let names = |row: &Row| column.is_some_and(|name| row.cells.iter().any(|cell| same_name(cell, name)));
    let is_index = column.is_some_and(|name| name.trim().parse().is_ok_and(|number: usize| number <= widest));
    let Some(start) = start else { return rows.iter().position(names).or(Some(0)) };

    // Of the rows above the numbers it is the fullest, or the later where they have one cell each or stand apart.
    let rank = |index: usize| (names(&rows[index]), rows[index].count(|cell| !cell.is_empty()));
    let is_lone_title = |row: &Row| row.cells.len() == 1 && widest > 1 && rows[start].cells.len() == widest;
    let candidates = (0..start).filter(|&index| any(&rows[index], is_text) && !is_lone_title(&rows[index]));
    let above = candidates.reduce(|best, next| {
        let is_lone_name = rank(next).1 == 1 && !any(&rows[next], is_spoilt_number);
        let follows_title = is_lone_name || rows[next].number > rows[next - 1].number + 1;
        if rank(next) > rank(best) || rank(next) == rank(best) && follows_title { next } else { best }
    });
    // A header may look like numbers, or follow a title that holds one.
    let named = rows.iter().take(20).position(names).filter(|_| !is_index);
    let years = |row: &Row| numeric.iter().all(|&index| is_year(row.cell(index)));
    let of_years =
        widest > 1 && years(&rows[start]) && rows.len() > start + 2 && !rows[start + 1..].iter().any(years);
    above
        .filter(|&index| rank(index).0)
        .or(named)
        .or(of_years.then_some(start).filter(|_| above.is_none()))
        .or(above)
}

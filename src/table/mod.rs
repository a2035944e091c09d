//! One column of a table, as spreadsheets and people save them. The page and the command both read
//! through here. Whatever could be read in two ways is refused or remarked on, never guessed in silence.

mod layout;
mod numbers;

use crate::figure::numeral::count;
use crate::input::{Error, Result, require, shorten, show};
use crate::law::{self, MAX_VALUES, Node};
use layout::{Layout, Rows};
pub use numbers::{CHOOSE_DECIMAL, Decimal};
use numbers::{Column, is_missing};

pub const MAX_BYTES: usize = 100_000_000;
pub const TOO_LARGE: &str = "the file is larger than the limit of 100 MB; save only the column that you need";

/// A row that starts with one of these is no observation.
const SUMMARIES: [&str; 5] = ["total", "grand total", "sum", "mean", "average"];

pub struct Table {
    /// Every line ends in a line feed.
    text: String,
    layout: Layout,
    decimal: Option<Decimal>,
}

pub struct Values {
    pub name: String,
    /// Ascending.
    pub values: Vec<f64>,
    /// Cells that are empty or NA.
    pub skipped: usize,
    /// How a doubtful spelling was read.
    pub remark: Option<String>,
    /// The row of a header that might have been meant as a value.
    doubtful_header: Option<usize>,
}

impl Table {
    /// `column` helps to find the header. `decimal` settles what 1,234 means.
    pub fn open(bytes: &[u8], column: Option<&str>, decimal: Option<Decimal>) -> Result<Self> {
        require(bytes.len() <= MAX_BYTES, TOO_LARGE)?;
        let is_workbook = bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0");
        require(!is_workbook, "this is a workbook, not text; save it as CSV")?;
        require(!bytes.contains(&0), "this is not UTF-8 text; save it as CSV (UTF-8)")?;
        let text = String::from_utf8_lossy(bytes);
        let mut text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        text.truncate(text.trim_end().len());
        text.push('\n');
        Ok(Self { layout: Layout::find(&text, column, decimal)?, text, decimal })
    }

    /// The index and the name of each column that holds numbers.
    pub fn numeric_columns(&self) -> Vec<(usize, String)> {
        self.layout.numeric.iter().map(|&index| (index, self.layout.name(index))).collect()
    }

    /// The column with that name or, failing that, that number from 1. A table of one numeric column needs none.
    pub fn find(&self, column: Option<&str>) -> Result<usize> {
        let Layout { header, width, numeric, .. } = &self.layout;
        let refuse = |why: String| {
            let names: Vec<String> = numeric.iter().take(20).map(|&index| self.layout.name(index)).collect();
            Err(Error::new(format!("{why}; the columns of numbers are: {}", names.join(", "))))
        };
        let Some(wanted) = column else {
            return if let [only] = numeric[..] { Ok(only) } else { refuse("choose a column".into()) };
        };
        let named = |exactly: bool| -> Vec<usize> {
            let fits = |name: &str| if exactly { name == wanted } else { layout::same_name(name, wanted) };
            (0..header.len()).filter(|&index| fits(&header[index])).collect()
        };
        let numbered = wanted.trim().parse().ok().filter(|number| (1..=*width).contains(number));
        match (&named(true)[..], &named(false)[..], numbered) {
            (&[index], ..) | (_, &[index], _) => Ok(index),
            (_, [], Some(number)) => Ok(number - 1),
            (_, [], None) if header.is_empty() => {
                refuse("the table has no header, so give a column's number".into())
            }
            (_, [], None) => refuse(format!("no column is named \"{}\"", shorten(wanted))),
            _ => refuse(format!("several columns are named \"{}\", so give a number", shorten(wanted))),
        }
    }

    pub fn read(&self, index: usize) -> Result<Values> {
        let (layout, name) = (&self.layout, self.layout.name(index));
        let (mut rows, mut column) = (Rows::new(&self.text, layout.separator), Column::default());
        let (mut skipped, mut previous) = (0, layout.first_row - 1);
        while let Some((row, cells)) = rows.next()? {
            if row < layout.first_row {
                continue;
            }
            let refuse = |why: String| Err(Error::new(format!("row {row} {why}")));
            // In a table of one column an empty row is an empty cell.
            skipped += if layout.width == 1 && column.len() > 0 { row - previous - 1 } else { 0 };
            previous = row;
            if cells.iter().skip(layout.width).any(|cell| !cell.trim().is_empty()) {
                let (found, width) = (cells.len(), layout.width);
                return refuse(format!(
                    "has {found} cells where the table has {width}; is a comma unquoted?"
                ));
            }
            let (first, cell) = (cells[0].trim(), cells.get(index).unwrap_or("").trim());
            if is_missing(cell) {
                skipped += 1;
            } else if index > 0 && SUMMARIES.iter().any(|word| first.eq_ignore_ascii_case(word)) {
                return refuse(format!("is a summary (\"{first}\"), not an observation; delete it"));
            } else if !column.push(row, cell) {
                return refuse(format!("has \"{}\" in \"{name}\", which is not a number", shorten(cell)));
            }
            require(column.len() <= MAX_VALUES, "a column may have at most 2,000,000 values")?;
        }
        require(column.len() > 0, &format!("\"{name}\" holds no numbers"))?;
        let (mut values, remark) = column.finish(self.decimal, layout)?;
        values.sort_unstable_by(f64::total_cmp);
        let fits = values[0] >= -1e15 && values[values.len() - 1] <= 1e15;
        require(fits, &format!("\"{name}\" holds a number beyond the limit of ±1e15"))?;
        let doubtful_header = layout.header_in_doubt.then_some(layout.first_row - 1);
        Ok(Values { name, values, skipped, remark, doubtful_header })
    }
}

impl Values {
    /// The value of the key `dist` that resamples from them.
    pub fn dist(&self) -> String {
        let counted =
            self.values.chunk_by(|a, b| a == b).map(|run| Node { x: run[0], mass: run.len() as f64 });
        law::with_name(format!("data({})", law::spell(counted)), &self.name)
    }

    pub fn summary(&self) -> String {
        let (size, skipped) = (count(self.values.len() as f64), count(self.skipped as f64));
        let (least, most) = (show(self.values[0]), show(self.values[self.values.len() - 1]));
        let remark = self.remark.as_ref().map_or(String::new(), |remark| format!(" {remark}"));
        let header = self.doubtful_header.map_or(String::new(), |row| {
            format!(" Row {row} (\"{}\") is taken as the header, under a title.", self.name)
        });
        format!("{size} values, from {least} to {most}; {skipped} empty or NA skipped.{remark}{header}")
    }
}

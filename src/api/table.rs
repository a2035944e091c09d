//! The table reader, for the page and the command.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::to_js;
use crate::input::{Result, choose, require};
use crate::table::{self, Decimal, Table};

#[derive(Default, Serialize, Tsify)]
pub struct TableReading {
    /// The index and name of each column of numbers.
    columns: Vec<(usize, String)>,
    /// The index of the one that was read.
    index: usize,
    name: String,
    size: usize,
    /// The value of `dist`.
    dist: String,
    summary: String,
    /// Empty unless the column could not be read.
    error: String,
    /// Naming the decimal mark would help, or change the values.
    doubtful: bool,
}

/// Reads the column called `column`, or that at `index`; the first of numbers if `index` is negative.
#[wasm_bindgen(js_name = readTable)]
pub fn read_table(
    bytes: &[u8],
    column: Option<String>,
    index: Option<i32>,
    decimal: Option<String>,
) -> std::result::Result<Ts<TableReading>, JsError> {
    let mut reading = TableReading::default();
    let mut read = || -> Result<()> {
        let mark = decimal
            .as_ref()
            .map(|word| choose(word, &["point", "comma"]).map_err(|e| e.key("decimal", word)));
        let decimal = mark.transpose()?.map(|mark| [Decimal::Point, Decimal::Comma][mark]);
        let table = Table::open(bytes, column.as_deref(), decimal)?;
        reading.columns = table.numeric_columns();
        reading.index = match index {
            Some(index) => usize::try_from(index).unwrap_or(reading.columns[0].0),
            None => table.find(column.as_deref())?,
        };
        let values = table.read(reading.index)?;
        (reading.dist, reading.summary, reading.size) =
            (values.dist(), values.summary(), values.values.len());
        (reading.name, reading.doubtful) = (values.name, values.remark.is_some());
        Ok(())
    };
    if let Err(error) = read() {
        (reading.doubtful, reading.error) =
            (error.to_string().ends_with(table::CHOOSE_DECIMAL), error.to_string());
    }
    to_js(&reading)
}

/// Throws if a file of so many bytes is past the limit, so that it need not be read.
#[wasm_bindgen(js_name = checkTableSize)]
pub fn check_table_size(bytes: f64) -> std::result::Result<(), JsError> {
    Ok(require(bytes <= table::MAX_BYTES as f64, table::TOO_LARGE)?)
}

//! The table reader, for the page, the command and the API. The text comes as UTF-8, and choices as keys and values.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::to_js;
use crate::input::{Result, require};
use crate::law::{Node, checksum};
use crate::table::{self, Choices, ColumnValues, LeftOut, Obstacle, Preview, Spreadsheet, TableText};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TableColumn {
    name: String,
    /// How many values were counted.
    size: usize,
    /// The value of the key `dist` that resamples from them.
    dist: String,
    summary: String,
    left_out: Vec<LeftOut>,
}

/// At most one of `column` and `stop`.
#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TableReading {
    column: Option<TableColumn>,
    stop: Option<Obstacle>,
    preview: Option<Preview>,
    /// Custom alone chose the decimal mark.
    mark_is_guessed: bool,
    /// Of the column's values, by which the page knows whether its picture is of them.
    checksum: u32,
}

impl From<Result<ColumnValues, Obstacle>> for TableReading {
    fn from(outcome: Result<ColumnValues, Obstacle>) -> Self {
        match outcome {
            Err(stop) => Self { stop: Some(stop), ..Self::default() },
            Ok(values) => {
                let (size, dist, summary) = (values.values.len(), values.dist(), values.summary());
                let checksum = checksum(values.values.iter().map(|&x| Node { x, mass: 1.0 }));
                let column =
                    TableColumn { name: values.name, size, dist, summary, left_out: values.left_out };
                Self {
                    column: Some(column),
                    mark_is_guessed: values.mark_remark.is_some(),
                    checksum,
                    ..Self::default()
                }
            }
        }
    }
}

/// A refusal is an answer, not an exception, which would cost the page its worker.
fn answer(
    text: Vec<u8>,
    keys: &[String],
    values: &[String],
    read: impl FnOnce(&Spreadsheet) -> Result<TableReading>,
) -> Result<Ts<TableReading>, JsError> {
    let attempt = || {
        let mut choices = Choices::default();
        keys.iter().zip(values).try_for_each(|(key, value)| choices.set(key, value))?;
        read(&Spreadsheet::open(&TableText::new(text)?, &choices)?)
    };
    to_js(&attempt().unwrap_or_else(|error| Err(error.into()).into()))
}

/// Reads the column that the choices name.
#[wasm_bindgen(js_name = readTable)]
pub fn read_table(
    text: Vec<u8>,
    keys: Vec<String>,
    values: Vec<String>,
) -> Result<Ts<TableReading>, JsError> {
    answer(text, &keys, &values, |table| Ok(table.values().into()))
}

/// Shows the table, with more of it after the rows `opened`, and reads the column at `index` if there is one.
#[wasm_bindgen(js_name = previewTable)]
pub fn preview_table(
    text: Vec<u8>,
    keys: Vec<String>,
    values: Vec<String>,
    index: Option<usize>,
    opened: &[u32],
) -> Result<Ts<TableReading>, JsError> {
    answer(text, &keys, &values, |table| {
        let reading = index.map(|index| table.read(index)).transpose()?;
        let preview = Some(table.preview(reading.as_ref(), opened));
        Ok(match reading {
            Some(reading) => TableReading { preview, ..reading.values.into() },
            None => TableReading { preview, stop: table.doubt().cloned(), ..TableReading::default() },
        })
    })
}

/// Throws if a file of so many bytes is past the limit, so that it need not be read.
#[wasm_bindgen(js_name = checkTableSize)]
pub fn check_table_size(bytes: f64) -> Result<(), JsError> {
    Ok(require(bytes <= table::MAX_BYTES as f64, table::TOO_LARGE)?)
}

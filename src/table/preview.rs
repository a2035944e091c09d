//! The part of a table that the page shows: its ends, and the rows that are not counted.

use super::cell::is_number;
use super::column::{Fate, Reason, RowFate, fate_in_any_column};
use super::rows::Rows;
use super::{ColumnReading, Separator, Spreadsheet, TableQuestion};
use crate::input::shorten;
use crate::numeric::sorting::sort_few;
use serde::Serialize;

/// Of each kind: from the top, in doubt, left out, and where the reader asks for more. Fewer if they are wide.
const ROWS_SHOWN: usize = 60;
const CELLS_SHOWN: usize = 4000;
const LAST_ROWS: usize = 3;

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    pub separator: Separator,
    /// The header's row.
    pub header: Option<u32>,
    pub columns: Vec<PreviewColumn>,
    pub rows: Vec<PreviewRow>,
    /// Until a column is chosen, only the top is read.
    pub goes_on: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct PreviewColumn {
    pub name: String,
    pub numeric: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum RowStatus {
    Counted,
    LeftOut,
    Doubtful,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct PreviewRow {
    pub number: u32,
    pub cells: Vec<String>,
    pub standing: RowStatus,
    /// Empty if it is counted.
    pub reason: &'static str,
    /// Whether its cell in the chosen column is a number, so that it could be counted.
    pub countable: bool,
    /// How many rows are not shown between it and the next.
    pub hidden_after: usize,
}

impl Spreadsheet<'_> {
    /// `opened` are the rows after which the reader wants to see more.
    pub fn preview(&self, reading: Option<&ColumnReading>, opened: &[u32]) -> Preview {
        let layout = &self.layout;
        let most = (CELLS_SHOWN / layout.names.len()).clamp(8, ROWS_SHOWN);
        let top = if reading.is_none() { self.top_entries(most + 1) } else { Vec::new() };
        let entries = reading.map_or(&top[..top.len().min(most)], |reading| &reading.entries);
        let asked = reading
            .and_then(|reading| reading.values.as_ref().err()?.question.as_ref())
            .and_then(TableQuestion::row);
        let named = self.choices.keep.starts().chain(self.choices.skip.starts()).chain(asked);
        let places = shown(entries, most, named, opened);

        let mut rows = Rows::new(self.text, layout.separator);
        let describe = |(order, &place): (usize, &usize)| {
            let RowFate { number, offset, fate } = entries[place];
            let row = rows.at(offset, number);
            let (standing, reason) = match fate {
                Fate::Header => return None,
                Fate::Counted => (RowStatus::Counted, ""),
                Fate::LeftOut(reason) => (RowStatus::LeftOut, reason.text()),
                Fate::Doubtful(doubt) => (RowStatus::Doubtful, doubt.text()),
            };
            Some(PreviewRow {
                number,
                cells: row.cells().take(layout.names.len() + 3).map(shorten).collect(),
                standing,
                reason,
                countable: fate != Fate::LeftOut(Reason::NoValue)
                    && reading.is_some_and(|reading| is_number(row.cell(reading.index))),
                hidden_after: places.get(order + 1).map_or(0, |next| next - place - 1),
            })
        };
        let column = |(index, name): (usize, &String)| PreviewColumn {
            name: if name.is_empty() { layout.name(index) } else { shorten(name) },
            numeric: layout.top.numeric.contains(&index),
        };
        Preview {
            separator: layout.separator,
            header: layout.header,
            columns: layout.names.iter().enumerate().map(column).collect(),
            rows: places.iter().enumerate().filter_map(describe).collect(),
            goes_on: top.len() > most,
        }
    }

    fn top_entries(&self, most: usize) -> Vec<RowFate> {
        let (mut rows, mut entries) = (Rows::new(self.text, self.layout.separator), Vec::new());
        while let Some(row) = rows.next().filter(|row| entries.len() < most && row.check().is_ok()) {
            if !row.is_blank() {
                let fate = fate_in_any_column(row, &self.layout, self.choices).unwrap_or(Fate::Counted);
                entries.push(RowFate { number: row.number, offset: row.offset, fate });
            }
        }
        entries
    }
}

/// The places of the entries to show. Of a long table, only a few that are counted, so that the others stand out.
fn shown(entries: &[RowFate], most: usize, named: impl Iterator<Item = u32>, opened: &[u32]) -> Vec<usize> {
    let all = 0..entries.len();
    let place_of = |row: u32| entries.partition_point(|entry| entry.number < row);
    let kinds: [fn(Fate) -> bool; 3] = [
        |fate| matches!(fate, Fate::Doubtful(_)),
        |fate| matches!(fate, Fate::LeftOut(reason) if reason != Reason::NoValue),
        |fate| matches!(fate, Fate::LeftOut(Reason::NoValue) | Fate::Header),
    ];
    let mut places: Vec<usize> = named.map(place_of).collect();
    places.extend(if entries.len() <= most { 0..most } else { 0..2 * LAST_ROWS });
    places.extend(all.clone().rev().take(LAST_ROWS));
    places.extend(opened.iter().flat_map(|&row| place_of(row)..=place_of(row) + most));
    for is_of_kind in kinds {
        places.extend(all.clone().filter(|&place| is_of_kind(entries[place].fate)).take(most));
    }
    places.retain(|place| all.contains(place));
    sort_few(&mut places, Ord::cmp);
    places.dedup();
    places
}

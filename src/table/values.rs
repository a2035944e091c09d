//! A column that is in no doubt: its numbers, and an account of the rows that gave none.

use super::column::{Column, Fate, Reason};
use super::rows::Rows;
use super::{Obstacle, Spreadsheet, labels};
use crate::figure::numeral::count;
use crate::input::{require, shorten, show};
use crate::law;
use serde::Serialize;

pub struct ColumnValues {
    pub name: String,
    /// Ascending.
    pub values: Vec<f64>,
    /// In the order of their first rows.
    pub left_out: Vec<LeftOut>,
    /// How a doubtful decimal mark was read.
    pub mark_remark: Option<String>,
    /// How a unit was read, and where there is no header.
    remarks: Vec<String>,
}

/// The rows that were left out for one reason.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct LeftOut {
    pub reason: String,
    /// Each run's first and last row.
    pub rows: Vec<(u32, u32)>,
}

impl ColumnValues {
    pub(super) fn of(column: &mut Column, table: &Spreadsheet) -> Result<Self, Obstacle> {
        let Spreadsheet { layout, choices, .. } = table;
        let name = layout.name(column.index);
        require(column.numbers.len() > 0, &format!("\"{name}\" holds no numbers"))?;
        let (mut values, mark_remark) =
            std::mem::take(&mut column.numbers).finish(choices.decimal, layout)?;
        values.sort_unstable_by(f64::total_cmp);
        let fits = values[0] >= -1e15 && values[values.len() - 1] <= 1e15;
        require(fits, &format!("\"{name}\" holds a number beyond the limit of ±1e15"))?;
        let no_header = layout.header.is_none().then(|| "No row is taken as a header.".into());
        let remarks = column.unit_remark().into_iter().chain(no_header).collect();
        Ok(Self { name, values, left_out: left_out(column, table), mark_remark, remarks })
    }

    /// The value of the key `dist` that resamples from them.
    pub fn dist(&self) -> String {
        // The standard library would take longer to write a million numbers than it took to read them.
        let (mut text, mut buffer) = (String::from("data("), zmij::Buffer::new());
        for run in self.values.chunk_by(|a, b| a == b) {
            let numeral = buffer.format_finite(run[0]);
            text.push_str(if run[0].fract() == 0.0 { numeral.trim_end_matches(".0") } else { numeral });
            if run.len() > 1 {
                text += &format!(":{}", run.len());
            }
            text.push(',');
        }
        text.pop();
        law::with_name(text + ")", &self.name)
    }

    pub fn summary(&self) -> String {
        let counted = |size: usize, thing: &str| {
            format!("{} {thing}{}", count(size as f64), if size == 1 { "" } else { "s" })
        };
        let runs = self.left_out.iter().flat_map(|group| &group.rows);
        let left_out = match runs.map(|(first, last)| (last - first + 1) as usize).sum() {
            0 => "no row".into(),
            rows => counted(rows, "row"),
        };
        let (least, most) = (show(self.values[0]), show(self.values[self.values.len() - 1]));
        let summary =
            format!("{}, from {least} to {most}; {left_out} left out.", counted(self.values.len(), "value"));
        self.remarks.iter().chain(&self.mark_remark).fold(summary, |text, remark| text + " " + remark)
    }
}

fn left_out(column: &Column, table: &Spreadsheet) -> Vec<LeftOut> {
    /// Past so many groups, summaries are no longer told apart by their labels.
    const MOST_LABELLED: usize = 30;
    let (mut groups, mut rows) = (Vec::<LeftOut>::new(), Rows::new(table.text, table.layout.separator));
    for entry in &column.entries {
        let (Fate::LeftOut(why), number) = (entry.fate, entry.number) else { continue };
        let mut reason = why.text().to_string();
        if why == Reason::Summary
            && groups.len() < MOST_LABELLED
            && let Some((_, label)) = labels::label(rows.at(entry.offset, number), column.index)
        {
            reason += &format!(" (\"{}\")", shorten(label));
        }
        match groups.iter_mut().find(|group| group.reason == reason) {
            None => groups.push(LeftOut { reason, rows: vec![(number, number)] }),
            Some(group) => match group.rows.last_mut() {
                Some((_, last)) if *last + 1 == number => *last = number,
                _ => group.rows.push((number, number)),
            },
        }
    }
    groups
}

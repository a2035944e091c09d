//! Numerals to numbers. A column is read both with a decimal point and with a decimal comma, until a cell
//! rules one out.

use super::cell::{Decimal, is_numeral};
use super::layout::TableLayout;
use super::{Obstacle, Separator, TableQuestion};
use crate::input::shorten;

/// A row's number, and its numeral.
type Evidence = Option<(u32, String)>;

#[derive(Default)]
pub struct Numbers {
    /// With a point and with a comma.
    readings: [Vec<f64>; 2],
    /// The first numeral that is no number in each reading.
    against: [Evidence; 2],
    /// The first on which they differ.
    doubtful: Evidence,
    size: usize,
    /// How many hold a point.
    dotted: usize,
}

impl Numbers {
    pub fn len(&self) -> usize {
        self.size
    }

    /// In the order of their rows, by the reading that has lasted longer.
    pub fn so_far(&self) -> &[f64] {
        &self.readings[usize::from(self.readings[1].len() > self.readings[0].len())]
    }

    /// False, and nothing is added, if it is no number in any reading.
    pub fn push(&mut self, row: u32, numeral: &str) -> bool {
        let witness = || Some((row, shorten(numeral)));
        let by = |k: usize| self.against[k].is_none().then(|| Decimal::BOTH[k].read(numeral)).flatten();
        let is_whole = numeral.bytes().all(|byte| byte.is_ascii_digit());
        let point = by(0);
        let read =
            [point, if is_whole && point.is_some() && self.against[1].is_none() { point } else { by(1) }];
        if read == [None; 2] && !is_numeral(numeral) {
            return false;
        }
        for (k, value) in read.into_iter().enumerate() {
            match value {
                Some(value) => self.readings[k].push(value),
                None if self.against[k].is_none() => self.against[k] = witness(),
                None => {}
            }
        }
        if read[0] != read[1] && self.doubtful.is_none() {
            self.doubtful = witness();
        }
        self.size += 1;
        self.dotted += usize::from(!is_whole && numeral.bytes().any(|byte| byte == b'.'));
        true
    }

    /// The values, and a remark where custom alone chose between the readings.
    pub fn finish(
        mut self,
        asked: Option<Decimal>,
        layout: &TableLayout,
    ) -> Result<(Vec<f64>, Option<String>), Obstacle> {
        let mut remark = None;
        let decimal = match (asked, &self.against, &self.doubtful) {
            (Some(asked), ..) => asked,
            (_, [Some((row, cell)), Some((other_row, other))], _) => {
                return Err(TableQuestion::Skip { row: *row.max(other_row), word: None }.ask(format!(
                    "row {row} (\"{cell}\") has a decimal comma, but row {other_row} (\"{other}\") a decimal point"
                )));
            }
            (_, [Some(_), None], _) => Decimal::Comma,
            (_, [None, Some(_)], _) | (.., None) => Decimal::Point,
            (.., Some((row, cell))) => {
                // Where commas had to be quoted, or every value has three decimals, a point is the custom.
                let customary = layout.quotes_commas
                    || (self.dotted == self.size && layout.separator != Separator::Semicolon);
                let decimal = layout.decimal.or(customary.then_some(Decimal::Point)).ok_or_else(|| {
                    TableQuestion::Decimal.ask(format!(
                        "row {row} has \"{cell}\", where the mark may start the decimals or group the thousands"
                    ))
                })?;
                let value = decimal.read(cell).unwrap_or_default();
                remark =
                    layout.decimal.is_none().then(|| format!("\"{cell}\" in row {row} is read as {value}."));
                decimal
            }
        };
        match &self.against[decimal as usize] {
            Some((row, cell)) => {
                let mark = if decimal == Decimal::Point { "point" } else { "comma" };
                Err(TableQuestion::Decimal
                    .ask(format!("row {row} has \"{cell}\", which is no number with a decimal {mark}")))
            }
            None => Ok((std::mem::take(&mut self.readings[decimal as usize]), remark)),
        }
    }
}

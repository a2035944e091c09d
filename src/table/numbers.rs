//! Cells to numbers. A column is read both with a decimal point and with a decimal comma, until a cell
//! rules one out.

use super::layout::Layout;
use crate::input::{Error, Result, shorten};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decimal {
    Point,
    Comma,
}

impl Decimal {
    pub(super) const BOTH: [Self; 2] = [Self::Point, Self::Comma];

    fn name(self) -> &'static str {
        if self == Self::Point { "decimal point" } else { "decimal comma" }
    }

    /// The other mark, a space or an apostrophe may group the thousands.
    pub(super) fn read(self, cell: &str) -> Option<f64> {
        let (mark, other) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        let finite = |text: &str| text.parse::<f64>().ok().filter(|x| x.is_finite()).map(|x| x + 0.0);
        if let Some(plain) = finite(cell).filter(|_| mark == '.' || !cell.contains('.')) {
            return Some(plain);
        }
        let (sign, unsigned) = cell.strip_prefix(['-', '−']).map_or(("", cell), |rest| ("-", rest));
        let (whole, fraction) = unsigned.split_once(mark).unwrap_or((unsigned, ""));
        let groups: Vec<&str> =
            whole.split([other, ' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '’']).collect();
        let grouped = (1..=3).contains(&groups[0].len())
            && !groups[0].starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3);
        let point = if whole.len() < unsigned.len() { "." } else { "" };
        finite(&[sign, &groups.concat(), point, fraction].concat()).filter(|_| groups.len() == 1 || grouped)
    }

    /// The only mark with which the cell is a number, if there is just one.
    pub(super) fn shown_by(cell: &str) -> Option<Self> {
        match Self::BOTH.map(|decimal| decimal.read(cell).is_some()) {
            [true, false] => Some(Self::Point),
            [false, true] => Some(Self::Comma),
            _ => None,
        }
    }
}

pub(super) fn is_number(cell: &str) -> bool {
    Decimal::BOTH.iter().any(|decimal| decimal.read(cell).is_some())
}

pub(super) fn is_missing(cell: &str) -> bool {
    ["", "na", "n/a", "#n/a", "nan", "null"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// A row's number, and its cell.
type Witness = Option<(usize, String)>;

#[derive(Default)]
pub(super) struct Column {
    /// With a point and with a comma.
    readings: [Vec<f64>; 2],
    /// The first cell that is no number in each reading.
    against: [Witness; 2],
    /// The first cell on which they differ.
    doubtful: Witness,
    size: usize,
    /// How many cells hold a point.
    dotted: usize,
}

impl Column {
    pub fn len(&self) -> usize {
        self.size
    }

    /// False if the cell is no number in any reading.
    pub fn push(&mut self, row: usize, cell: &str) -> bool {
        let witness = || Some((row, shorten(cell)));
        let read = [0, 1].map(|k| self.against[k].is_none().then(|| Decimal::BOTH[k].read(cell)).flatten());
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
        self.dotted += usize::from(cell.as_bytes().contains(&b'.'));
        read != [None; 2] || is_number(cell)
    }

    /// The values, and a remark where custom alone chose between the readings.
    pub fn finish(mut self, asked: Option<Decimal>, layout: &Layout) -> Result<(Vec<f64>, Option<String>)> {
        let mut remark = None;
        let decimal = match (asked, &self.against, &self.doubtful) {
            (Some(asked), ..) => asked,
            (_, [Some((row, cell)), Some((other_row, other))], _) => {
                return Err(Error::new(format!(
                    "row {row} (\"{cell}\") has a decimal comma, but row {other_row} (\"{other}\") a decimal point; \
                     write them alike"
                )));
            }
            (_, [Some(_), None], _) => Decimal::Comma,
            (_, [None, Some(_)], _) | (.., None) => Decimal::Point,
            (.., Some((row, cell))) => {
                // Where commas separate cells, or every value has three decimals, a point is the custom.
                let customary =
                    layout.suggests_point || (self.dotted == self.size && layout.separator != b';');
                let decimal = layout.decimal.or(customary.then_some(Decimal::Point)).ok_or_else(|| {
                    Error::new(format!(
                        "row {row} has \"{cell}\", where the mark may start the decimals or group the thousands; \
                         {CHOOSE_DECIMAL}"
                    ))
                })?;
                let value = decimal.read(cell).unwrap_or_default();
                remark =
                    layout.decimal.is_none().then(|| format!("\"{cell}\" in row {row} is read as {value}."));
                decimal
            }
        };
        match &self.against[decimal as usize] {
            Some((row, cell)) => Err(Error::new(format!(
                "row {row} has \"{cell}\", which is no number with a {}",
                decimal.name()
            ))),
            None => Ok((std::mem::take(&mut self.readings[decimal as usize]), remark)),
        }
    }
}

pub const CHOOSE_DECIMAL: &str = "say whether the decimal mark is a point or a comma";

//! The key `guess`: a point or a curve that a reader has drawn on a panel, such as `tail:0.1,0.5,0.2,0.01`.

use super::key::identifier;
use crate::figure::Point;
use crate::input::{Error, Result, number, require, show};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Guess {
    pub panel: String,
    /// In data units, in the order drawn.
    pub points: Vec<Point>,
}

impl Guess {
    pub const MOST_POINTS: usize = 120;

    pub fn read(text: &str) -> Result<Self> {
        let form = format!("must be a panel and 1 to {} points, such as tail:0.1,0.01", Self::MOST_POINTS);
        let (panel, list) = text.split_once(':').ok_or_else(|| Error::new(&form))?;
        let numbers: Vec<f64> =
            list.splitn(2 * Self::MOST_POINTS + 1, ',').map(number).collect::<Result<_>>()?;
        let (pairs, odd) = numbers.as_chunks();
        require(odd.is_empty(), &form)?;
        Ok(Self { panel: identifier(panel)?, points: pairs.iter().map(|&[x, y]| (x, y)).collect() })
    }

    pub fn write(&self) -> String {
        let points: Vec<String> =
            self.points.iter().map(|&(x, y)| format!("{},{}", show(x), show(y))).collect();
        format!("{}:{}", self.panel, points.join(","))
    }
}

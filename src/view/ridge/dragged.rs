//! `dragged=3:0.9:0,7:0.1:1`: the third point shown is at u = 0.9 with label 0, and so on.

use serde::{Deserialize, Serialize};

use crate::figure::Point;
use crate::input::{Error, Result, number, show};
use crate::scenario::Scenario;

/// How many of the points shown can be dragged.
pub const MOST: usize = 20;

/// Indices from 0, each at most once, with their places (u, label).
#[derive(Clone, Serialize, Deserialize)]
pub struct Dragged(pub Vec<(usize, Point)>);

pub fn canonical(text: &str) -> Result<String> {
    Ok(Dragged::read(text)?.text())
}

impl Dragged {
    fn read(text: &str) -> Result<Self> {
        let refusal = || {
            Error::new(format!(
                "write point:u:label, with commas between; a point is 1 to {MOST}, u is 0 to 1, a label is 0 or 1"
            ))
        };
        text.split_terminator(',').try_fold(Self(Vec::new()), |dragged, item| {
            let numbers: Vec<f64> =
                item.split(':').map(number).collect::<Result<_>>().map_err(|_| refusal())?;
            let [point, u, label] = numbers[..] else { return Err(refusal()) };
            let is_point = point.fract() == 0.0 && (1.0..=MOST as f64).contains(&point);
            let valid = is_point && (0.0..=1.0).contains(&u) && (label == 0.0 || label == 1.0);
            if valid { Ok(dragged.with(point as usize - 1, (u, label))) } else { Err(refusal()) }
        })
    }

    /// Those that the sample is large enough to have.
    pub fn of(scenario: &Scenario) -> Self {
        let mut dragged = Self::read(&scenario.text("dragged")).expect("the key was checked");
        dragged.0.retain(|point| point.0 < scenario.setup.n as usize);
        dragged
    }

    pub fn with(mut self, index: usize, place: Point) -> Self {
        self.0.retain(|point| point.0 != index);
        self.0.insert(self.0.partition_point(|point| point.0 < index), (index, place));
        self
    }

    pub fn text(&self) -> String {
        let item =
            |(index, (u, label)): &(usize, Point)| format!("{}:{}:{}", index + 1, show(*u), show(*label));
        self.0.iter().map(item).collect::<Vec<_>>().join(",")
    }
}

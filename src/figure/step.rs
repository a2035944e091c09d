//! One row of a chain of bars, each of which starts where the one above it ends.

use super::Changes;

#[derive(Clone)]
pub struct Step {
    /// The middle of the row, which is one unit high.
    pub y: f64,
    /// A few words beside the title, where there is room.
    pub note: String,
    /// Written after the bar, or in its place.
    pub value: String,
    pub bar: Option<Bar>,
    /// What a press on the title does.
    pub link: Option<Changes>,
}

#[derive(Clone)]
pub struct Bar {
    /// Where the bar above ends, which may be past the end of this one.
    pub from: f64,
    pub to: f64,
    /// Those of `to`, where it is an estimate.
    pub limits: Option<(f64, f64)>,
    /// Written on the bar.
    pub factor: String,
    /// In full colour, to draw the eye.
    pub is_strong: bool,
    /// Only outlined.
    pub is_hollow: bool,
}

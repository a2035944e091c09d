//! A dot plot. How large its dots are, and so where each lies in its column, is settled in pixels.

use super::Role;

#[derive(Clone, Copy)]
pub struct Dot {
    pub x: f64,
    pub role: Role,
    /// How solid it is. At 0 only its outline is left.
    pub fill: f64,
}

impl Dot {
    /// The fill of one that holds its place, but has yet to appear.
    pub const UNSEEN: f64 = 1e-3;
}

#[derive(Clone)]
pub struct Pile {
    /// Later ones lie higher. The mark's label names the last.
    pub dots: Vec<Dot>,
    /// Where a column stands.
    pub anchor: f64,
    /// The distance between the values that a dot can have; 0 if it can have any.
    pub gap: f64,
    /// The largest diameter, in CSS pixels.
    pub largest: f64,
    /// No two values share a column, however small that makes the dots.
    pub keeps_apart: bool,
    /// The share of the frame's height that it may fill.
    pub height: f64,
    /// Singles out the last dot, which has come this share of its way down.
    pub fallen: Option<f64>,
}

impl Pile {
    pub fn new(dots: Vec<Dot>, anchor: f64, gap: f64) -> Self {
        Self { dots, anchor, gap, largest: 15.0, keeps_apart: false, height: 1.0, fallen: None }
    }
}

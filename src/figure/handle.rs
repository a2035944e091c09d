use std::rc::Rc;

use super::{Point, Role};

/// Keys of the scenario and their new values, as they would be typed. An empty value restores the default.
pub type Changes = Vec<(String, String)>;

pub fn change(key: &str, value: impl Into<String>) -> Changes {
    vec![(key.to_owned(), value.into())]
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Freedom {
    /// A dot that moves left and right.
    X,
    /// A dot that moves up and down.
    Y,
    /// A dot that moves anywhere.
    Plane,
    /// A vertical line with a tag, moving left and right.
    VerticalRule,
    /// A horizontal line with a tag, moving up and down.
    HorizontalRule,
}

/// Something to drag, by pointer or by arrow keys. It holds no state: a move only changes keys.
#[derive(Clone)]
pub struct Handle {
    /// What it is and its present value, such as "δ = 0.01". A rule shows this on its tag.
    pub label: String,
    pub role: Role,
    pub freedom: Freedom,
    pub at: Point,
    /// Drawn, but not to be moved.
    pub locked: bool,
    /// The changes that put the handle at (or at a round value near) a point in data units.
    pub moved_to: Rc<dyn Fn(Point) -> Changes>,
}

impl Handle {
    pub fn new(
        label: impl Into<String>,
        role: Role,
        freedom: Freedom,
        at: Point,
        moved_to: impl Fn(Point) -> Changes + 'static,
    ) -> Self {
        Self { label: label.into(), role, freedom, at, locked: false, moved_to: Rc::new(moved_to) }
    }
}

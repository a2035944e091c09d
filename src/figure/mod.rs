//! A figure as data: two axes, marks in data units, and handles to drag. `render` turns it into pixels.

mod axis;
mod handle;
mod mark;
pub mod numeral;
mod pile;
mod rich;
mod role;
mod step;

use std::rc::Rc;

pub use axis::{Axis, Origin, Point, Scale, Span, Ticks};
pub use handle::{Changes, Freedom, Handle, change};
pub use mark::{Cell, Fill, Mark, Shape};
pub use pile::{Dot, Pile};
pub use rich::{Face, Rich, Run};
pub use role::{Colour, Role};
pub use step::{Bar, Step};

#[derive(Clone)]
pub struct Figure {
    /// Unique in its page and stable between redraws: the axes are remembered under it.
    pub id: &'static str,
    /// Shown above the plot. A page's only panel needs none.
    pub title: Rich,
    pub x: Axis,
    pub y: Axis,
    /// Drawn in order, so later marks cover earlier ones; points cover all the rest.
    pub marks: Vec<Mark>,
    pub handles: Vec<Handle>,
    /// Takes a whole row of the page's panels.
    pub wide: bool,
    /// Its share of the height, where the panels lie one above another on one screen with their frames aligned.
    pub tier: Option<f64>,
    pub motion: Option<Motion>,
}

/// Takes a finished figure back to how it looks at a share of the way there.
pub type Pose = Rc<dyn Fn(&mut Figure, f64)>;

/// What a screen plays when a figure's `count` goes up by one.
#[derive(Clone)]
pub struct Motion {
    pub count: u32,
    pub pose: Pose,
}

impl Figure {
    pub fn new(id: &'static str, x: Axis, y: Axis) -> Self {
        Self {
            id,
            title: Rich::default(),
            x,
            y,
            marks: Vec::new(),
            handles: Vec::new(),
            wide: false,
            tier: None,
            motion: None,
        }
    }

    pub fn titled(self, title: impl Into<Rich>) -> Self {
        Self { title: title.into(), ..self }
    }

    pub fn wide(self) -> Self {
        Self { wide: true, ..self }
    }

    pub fn stacked(self, share: f64) -> Self {
        Self { tier: Some(share), ..self.wide() }
    }

    pub fn add(&mut self, mark: Mark) {
        self.marks.push(mark);
    }

    /// What a screen reader hears in place of the picture.
    pub fn description(&self) -> String {
        let mut parts = vec![self.title.to_string()];
        if !self.x.label.is_empty() && !self.y.label.is_empty() {
            parts.push(format!("{} against {}", self.y.label, self.x.label));
        }
        let names: Vec<&str> = self.marks.iter().filter_map(Mark::label).collect();
        parts.push(names.join(", "));
        parts.retain(|part| !part.is_empty());
        parts.join(": ")
    }
}

use std::rc::Rc;

use super::{Pile, Point, Role, Span, Step};

#[derive(Clone, Copy, Debug)]
pub enum Fill {
    /// A heat map's value, scaled to [−1, 1]: the mark's colour above 0, a contrasting one below.
    Heat(f64),
    /// A category, such as the tightest bound.
    Role(Role),
}

#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub x: (f64, f64),
    pub y: (f64, f64),
    pub fill: Fill,
    /// What hovering reads off.
    pub value: f64,
}

/// Geometry in data units. The renderer clips it, and breaks a line where a value cannot be placed.
#[derive(Clone)]
pub enum Shape {
    Line(Vec<Point>),
    /// A formula, sampled across whatever range the axis is held at.
    Formula(Rc<dyn Fn(f64) -> Option<f64>>),
    /// (x, low, high)
    Band(Vec<(f64, f64, f64)>),
    Points(Vec<Point>),
    /// (left, right, height)
    Bars(Vec<(f64, f64, f64)>),
    Segments(Vec<(Point, Point)>),
    Cells(Vec<Cell>),
    Pile(Box<Pile>),
    /// A shaded rectangle. Infinite ends reach the frame.
    Region {
        x: (f64, f64),
        y: (f64, f64),
    },
    VerticalRule(f64),
    HorizontalRule(f64),
    /// Only the mark's label, as near this point as there is room.
    Text(Point),
    /// A row of a chain of bars, with the mark's label as its title.
    Step(Box<Step>),
}

#[derive(Clone)]
pub struct Mark {
    pub shape: Shape,
    pub role: Role,
    /// Names the mark in read-offs and in the table of plotted numbers; unnamed marks appear in neither.
    pub name: String,
    /// The name is also written beside the mark.
    pub labelled: bool,
    /// Its label, where that is not its name.
    pub tag: Option<&'static str>,
    /// A line's width or a point's radius, in CSS pixels.
    pub size: f64,
    pub opacity: f64,
    /// Lengths of dash, gap, dash… in line widths.
    pub dash: &'static [f64],
    /// Comes from background work, so the screen keeps its predecessor, faint, until it arrives.
    pub lags: bool,
    /// A monotone line or band that jumps, so it is never interpolated. `numeric::staircase` finds its vertices.
    pub stepped: bool,
}

/// How many points stand for a formula.
const SAMPLES: u32 = 160;

impl Mark {
    pub fn new(role: Role, shape: Shape) -> Self {
        let (size, opacity) = match shape {
            Shape::Band(_) => (0.0, 0.22),
            Shape::Region { .. } => (0.0, 0.12),
            Shape::Points(_) => (4.5, 1.0),
            Shape::VerticalRule(_) | Shape::HorizontalRule(_) => (1.5, 1.0),
            _ => (3.0, 1.0),
        };
        Self {
            shape,
            role,
            name: String::new(),
            labelled: false,
            tag: None,
            size,
            opacity,
            dash: role.dash(),
            lags: false,
            stepped: false,
        }
    }

    pub fn line(role: Role, points: Vec<Point>) -> Self {
        Self::new(role, Shape::Line(points))
    }

    pub fn formula(role: Role, y: impl Fn(f64) -> Option<f64> + 'static) -> Self {
        Self::new(role, Shape::Formula(Rc::new(y)))
    }

    pub fn points(role: Role, points: Vec<Point>) -> Self {
        Self::new(role, Shape::Points(points))
    }

    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    pub fn labelled(self, name: impl Into<String>) -> Self {
        Self { labelled: true, ..self.named(name) }
    }

    pub fn tagged(self, tag: &'static str) -> Self {
        Self { labelled: true, tag: Some(tag), ..self }
    }

    pub fn label(&self) -> Option<&str> {
        self.labelled.then(|| self.tag.unwrap_or(&self.name))
    }

    pub fn sized(self, size: f64) -> Self {
        Self { size, ..self }
    }

    pub fn dashed(self, dash: &'static [f64]) -> Self {
        Self { dash, ..self }
    }

    pub fn faded(self, factor: f64) -> Self {
        Self { opacity: self.opacity * factor, ..self }
    }

    pub fn lagging(self) -> Self {
        Self { lags: true, ..self }
    }

    pub fn stepped(self, stepped: bool) -> Self {
        Self { stepped, ..self }
    }

    /// The mark as a reminder of another scenario: faint, and not labelled.
    pub fn ghost(self) -> Self {
        Self { labelled: false, ..self.faded(0.3) }
    }

    /// The vertices of a line or a formula across `x`; none for other shapes.
    pub fn vertices(&self, x: &Span) -> Vec<Point> {
        match &self.shape {
            Shape::Line(points) => points.clone(),
            Shape::Formula(y) => sample(y.as_ref(), x),
            _ => Vec::new(),
        }
    }
}

/// Where a formula ends or falls to zero between two samples, bisection finds the place,
/// so that a steep curve does not stop short in mid-air.
fn sample(y: &dyn Fn(f64) -> Option<f64>, x: &Span) -> Vec<Point> {
    let at = |fraction: f64| (x.value(fraction), y(x.value(fraction)).unwrap_or(f64::NAN));
    let vanishes = |point: Point| !point.1.is_finite() || point.1 == 0.0;
    let step = 1.0 / f64::from(SAMPLES);
    let mut points = vec![at(0.0)];
    for i in 1..=SAMPLES {
        let (mut left, mut right) = (f64::from(i - 1) * step, f64::from(i) * step);
        let next = at(right);
        if vanishes(next) != vanishes(points[points.len() - 1]) {
            for _ in 0..10 {
                let middle = (left + right) / 2.0;
                if vanishes(at(middle)) == vanishes(next) { right = middle } else { left = middle }
            }
            points.push(at(if vanishes(next) { left } else { right }));
        }
        points.push(next);
    }
    points
}

//! Rectangles and polylines in CSS pixels, with y growing downwards.

use serde::Serialize;

use crate::figure::{Point, Span};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn sized((left, top): Point, width: f64, height: f64) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn around((x, y): Point, width: f64, height: f64) -> Self {
        Self::sized((x - width / 2.0, y - height / 2.0), width, height)
    }

    pub fn between(a: Point, b: Point) -> Self {
        Self { left: a.0.min(b.0), top: a.1.min(b.1), right: a.0.max(b.0), bottom: a.1.max(b.1) }
    }

    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    pub fn height(&self) -> f64 {
        self.bottom - self.top
    }

    pub fn centre(&self) -> Point {
        ((self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0)
    }

    pub fn grown(&self, by: f64) -> Self {
        Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }

    pub fn contains(&self, (x, y): Point) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    /// The point of the rectangle nearest to (x, y).
    pub fn nearest(&self, (x, y): Point) -> Point {
        (x.max(self.left).min(self.right), y.max(self.top).min(self.bottom))
    }

    /// Shifted, if need be, to lie inside `outer`.
    pub fn moved_into(&self, outer: &Self) -> Self {
        let left = self.left.min(outer.right - self.width()).max(outer.left);
        let top = self.top.min(outer.bottom - self.height()).max(outer.top);
        Self::sized((left, top), self.width(), self.height())
    }

    /// The parts of a polyline that lie inside. A point that is not finite breaks the line.
    pub fn clip(&self, line: &[Point]) -> Vec<Vec<Point>> {
        let mut parts: Vec<Vec<Point>> = Vec::new();
        for pair in line.windows(2) {
            let Some((from, to)) = self.clip_segment(pair[0], pair[1]) else { continue };
            match parts.last_mut() {
                Some(part) if distance(part[part.len() - 1], from) < 1e-6 => part.push(to),
                _ => parts.push(vec![from, to]),
            }
        }
        parts
    }

    /// Liang and Barsky's method.
    fn clip_segment(&self, a: Point, b: Point) -> Option<(Point, Point)> {
        let (dx, dy) = (b.0 - a.0, b.1 - a.1);
        if !(dx + dy).is_finite() {
            return None;
        }
        let (mut enter, mut leave) = (0f64, 1f64);
        let edges =
            [(-dx, a.0 - self.left), (dx, self.right - a.0), (-dy, a.1 - self.top), (dy, self.bottom - a.1)];
        for (outwards, room) in edges {
            if outwards > 0.0 {
                leave = leave.min(room / outwards);
            } else if outwards < 0.0 {
                enter = enter.max(room / outwards);
            } else if room < 0.0 {
                return None;
            }
        }
        (enter <= leave).then(|| (along(a, b, enter), along(a, b, leave)))
    }
}

pub fn distance(a: Point, b: Point) -> f64 {
    ((b.0 - a.0).powi(2) + (b.1 - a.1).powi(2)).sqrt()
}

fn along(a: Point, b: Point, share: f64) -> Point {
    (a.0 + share * (b.0 - a.0), a.1 + share * (b.1 - a.1))
}

/// A polyline for a file: without the vertices that nobody would miss.
pub fn thinned(line: &[Point]) -> Vec<Point> {
    const FLATNESS: f64 = 0.1;
    let (mut kept, mut from) = (Vec::new(), 0);
    for (index, point) in line.iter().enumerate() {
        let is_on_the_way =
            |next: &Point| line[from..=index].iter().all(|p| strays(*p, line[from], *next) < FLATNESS);
        if index == 0 || !line.get(index + 1).is_some_and(is_on_the_way) {
            kept.push(*point);
            from = index;
        }
    }
    kept
}

/// How far a point is from the segment between two others.
fn strays(point: Point, from: Point, to: Point) -> f64 {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let share = ((point.0 - from.0) * dx + (point.1 - from.1) * dy) / (dx * dx + dy * dy).max(1e-12);
    let share = share.clamp(0.0, 1.0);
    distance(point, (from.0 + share * dx, from.1 + share * dy))
}

/// Points `step` apart along a polyline, from its start.
pub fn walk(line: &[Point], step: f64) -> Vec<Point> {
    let (mut points, mut next) = (Vec::new(), 0.0);
    for pair in line.windows(2) {
        let length = distance(pair[0], pair[1]);
        while next < length {
            points.push(along(pair[0], pair[1], next / length));
            next += step;
        }
        next -= length;
    }
    points
}

/// Cuts a polyline into dashes. `pattern` alternates ink and gap, in multiples of `unit`.
pub fn dashes(line: &[Point], pattern: &[f64], unit: f64) -> Vec<Vec<Point>> {
    if pattern.is_empty() {
        return vec![line.to_vec()];
    }
    let mut pieces = vec![vec![line[0]]];
    let mut next = pattern[0] * unit;
    for pair in line.windows(2) {
        let length = distance(pair[0], pair[1]);
        while next < length {
            let cut = along(pair[0], pair[1], next / length);
            let last = pieces.len() - 1;
            pieces[last].push(cut);
            next += pattern[pieces.len() % pattern.len()] * unit;
            pieces.push(vec![cut]);
        }
        next -= length;
        let last = pieces.len() - 1;
        pieces[last].push(pair[1]);
    }
    pieces.into_iter().step_by(2).collect()
}

/// The plotting area, and the map between data and pixels.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub rect: Rect,
    pub x: Span,
    pub y: Span,
}

impl Frame {
    pub fn pixel(&self, (x, y): Point) -> Point {
        let rect = &self.rect;
        (rect.left + self.x.fraction(x) * rect.width(), rect.bottom - self.y.fraction(y) * rect.height())
    }

    /// The nearest pixel within the frame. What a log axis cannot show goes to its low end.
    pub fn pixel_within(&self, (x, y): Point) -> Point {
        let within = |span: &Span, value: f64| {
            let fraction = span.fraction(value);
            if fraction.is_nan() { 0.0 } else { fraction.clamp(0.0, 1.0) }
        };
        let rect = &self.rect;
        (rect.left + within(&self.x, x) * rect.width(), rect.bottom - within(&self.y, y) * rect.height())
    }

    /// The data at a pixel, or at the nearest one within the frame.
    pub fn data(&self, pixel: Point) -> Point {
        let (rect, (x, y)) = (&self.rect, self.rect.nearest(pixel));
        (self.x.value((x - rect.left) / rect.width()), self.y.value((rect.bottom - y) / rect.height()))
    }
}

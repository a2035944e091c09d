//! The values of a figure under the pointer.

use serde::Serialize;
use tsify::Tsify;

use super::geometry::distance;
use super::{Frame, Rect};
use crate::figure::{Colour, Figure, Mark, Point, Scale, Shape, Span, numeral};

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Reading {
    /// The vertical line along which the values were read.
    pub line: Rect,
    pub heading: String,
    /// Each named mark there: its name, value and colour.
    pub values: Vec<(String, String, Colour)>,
}

/// How near a dot the pointer must be, in pixels.
const REACH: f64 = 10.0;

pub fn read_off(figure: &Figure, frame: &Frame, pixel: Point) -> Option<Reading> {
    if !frame.rect.contains(pixel) {
        return None;
    }
    let value = |mark: &Mark| Some((mark.name.clone(), value_at(mark, frame, pixel)?, mark.role.colour()));
    let values: Vec<_> = figure.marks.iter().filter(|mark| !mark.name.is_empty()).filter_map(value).collect();
    let x = frame.data(pixel).0;
    let x = match frame.x.scale {
        Scale::Linear => numeral::resolved(x, (frame.x.to - frame.x.from) / 200.0),
        Scale::Log => numeral::brief(x),
    };
    let heading = if figure.x.label.is_empty() { x } else { format!("{}: {x}", figure.x.label) };
    let line = Rect { left: pixel.0, right: pixel.0 + 1.0, ..frame.rect };
    (!values.is_empty()).then_some(Reading { line, heading, values })
}

fn value_at(mark: &Mark, frame: &Frame, pixel: Point) -> Option<String> {
    let (x, y) = frame.data(pixel);
    let within = |value: f64, (a, b): (f64, f64)| (a.min(b)..=a.max(b)).contains(&value);
    // Straight between two vertices as drawn, so geometric on a log axis.
    let between = |a: Point, b: Point| {
        let share = Span { from: a.0, to: b.0, ..frame.x }.fraction(x);
        Span { from: a.1, to: b.1, ..frame.y }.value(share)
    };
    let number = |value: f64| (!value.is_nan()).then(|| numeral::brief(value));
    match &mark.shape {
        Shape::Formula(formula) => number(formula(x)?),
        Shape::Line(points) => {
            let pair = points.windows(2).find(|pair| within(x, (pair[0].0, pair[1].0)))?;
            number(between(pair[0], pair[1]))
        }
        Shape::Band(band) => {
            let pair = band.windows(2).find(|pair| within(x, (pair[0].0, pair[1].0)))?;
            let (a, b) = (pair[0], pair[1]);
            let (low, high) = (between((a.0, a.1), (b.0, b.1)), between((a.0, a.2), (b.0, b.2)));
            Some(format!("{} to {}", number(low).unwrap_or("0".into()), number(high)?))
        }
        Shape::Bars(bars) => Some(numeral::trimmed(bars.iter().find(|bar| within(x, (bar.0, bar.1)))?.2)),
        Shape::Cells(cells) => {
            number(cells.iter().find(|cell| within(x, cell.x) && within(y, cell.y))?.value)
        }
        Shape::Points(points) => {
            let near = points.iter().find(|point| distance(frame.pixel(**point), pixel) < REACH)?;
            Some(format!("({}, {})", number(near.0)?, number(near.1)?))
        }
        _ => None,
    }
}

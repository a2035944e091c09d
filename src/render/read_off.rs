//! The values of a figure under the pointer.

use serde::Serialize;

use super::geometry::distance;
use super::{Frame, Rect};
use crate::figure::{Colour, Figure, Mark, Point, Scale, Shape, Span, numeral};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Reading {
    /// The vertical line along which the values were read.
    pub line: Rect,
    pub heading: String,
    /// Each named mark there: its name, value and colour.
    pub values: Vec<(String, String, Colour)>,
}

/// How near a dot the pointer must be, in pixels.
const REACH: f64 = 10.0;

/// The values are those at the number in the heading, which is the roundest near the pointer.
pub fn read_off(figure: &Figure, frame: &Frame, pixel: Point) -> Option<Reading> {
    if !frame.rect.contains(pixel) {
        return None;
    }
    let (x, written) = place(figure, frame, pixel);
    let probe = Probe { frame, pixel, x, whole: figure.x.whole };
    let value = |mark: &Mark| Some((mark.name.clone(), probe.read(mark)?, mark.role.colour()));
    let values: Vec<_> = named(figure).filter_map(value).collect();
    let heading = if figure.x.label.is_empty() { written } else { format!("{}: {written}", figure.x.label) };
    let left = frame.pixel_within((x, frame.y.from)).0;
    let line = Rect { left, right: left + 1.0, ..frame.rect };
    (!values.is_empty()).then_some(Reading { line, heading, values })
}

fn named(figure: &Figure) -> impl Iterator<Item = &Mark> {
    figure.marks.iter().filter(|mark| !mark.name.is_empty())
}

/// The x to read at, and how it is written.
fn place(figure: &Figure, frame: &Frame, pixel: Point) -> (f64, String) {
    let x = frame.data(pixel).0;
    if figure.x.whole {
        let away = |other: &f64| (frame.x.fraction(*other) - frame.x.fraction(x)).abs();
        let computed = named(figure).flat_map(rows).map(|row| row.0).filter(|x| x.fract() == 0.0);
        let x = computed.min_by(|a, b| away(a).total_cmp(&away(b))).unwrap_or(x.round());
        return (x, numeral::count(x));
    }
    match frame.x.scale {
        Scale::Linear => {
            let per_unit = 10f64.powi(-((frame.x.to - frame.x.from).abs() / 200.0).log10().floor() as i32);
            let x = (x * per_unit).round() / per_unit;
            (x, numeral::resolved(x, per_unit.recip()))
        }
        Scale::Log | Scale::Power(_) => {
            let x = numeral::round_to(x, 3);
            (x, numeral::brief(x))
        }
    }
}

/// (x, low, high) at each vertex of a line or a band.
fn rows(mark: &Mark) -> Vec<(f64, f64, f64)> {
    match &mark.shape {
        Shape::Line(points) => points.iter().map(|&(x, y)| (x, y, y)).collect(),
        Shape::Band(band) => band.clone(),
        _ => Vec::new(),
    }
}

fn within(value: f64, (a, b): (f64, f64)) -> bool {
    (a.min(b)..=a.max(b)).contains(&value)
}

struct Probe<'a> {
    frame: &'a Frame,
    pixel: Point,
    x: f64,
    whole: bool,
}

impl Probe<'_> {
    fn read(&self, mark: &Mark) -> Option<String> {
        let (x, y) = self.frame.data(self.pixel);
        let number = |value: f64| (!value.is_nan()).then(|| numeral::brief(value));
        match &mark.shape {
            Shape::Formula(formula) => number(formula(self.x)?),
            Shape::Line(_) | Shape::Band(_) => {
                let (low, high) = self.range(mark)?;
                let (low, high) = (number(low)?, number(high)?);
                Some(if low == high { low } else { format!("{low} to {high}") })
            }
            Shape::Bars(bars) => Some(numeral::trimmed(bars.iter().find(|bar| within(x, (bar.0, bar.1)))?.2)),
            Shape::Cells(cells) => {
                number(cells.iter().find(|cell| within(x, cell.x) && within(y, cell.y))?.value)
            }
            Shape::Points(points) => {
                let away = |point: &&Point| distance(self.frame.pixel(**point), self.pixel);
                let near =
                    points.iter().filter(|p| away(p) < REACH).min_by(|a, b| away(a).total_cmp(&away(b)))?;
                Some(format!("({}, {})", number(near.0)?, number(near.1)?))
            }
            _ => None,
        }
    }

    /// The least and the most that a line or a band can be here.
    fn range(&self, mark: &Mark) -> Option<(f64, f64)> {
        let rows = rows(mark);
        if let Some(row) = rows.iter().find(|row| row.0 == self.x) {
            return Some((row.1, row.2));
        }
        let pair = rows.windows(2).find(|pair| within(self.x, (pair[0].0, pair[1].0)))?;
        let (a, b) = (pair[0], pair[1]);
        if mark.stepped {
            return Some((a.1.min(b.1), a.2.max(b.2)));
        }
        // Straight between two vertices as drawn, so geometric on a log axis, which has no way down to 0.
        let share = Span { from: a.0, to: b.0, ..self.frame.x }.fraction(self.x);
        let between = |from: f64, to: f64| match self.frame.y.scale {
            Scale::Log if from.min(to) <= 0.0 => None,
            scale => Some(Span { from, to, scale }.value(share)),
        };
        let low = between(a.1, b.1).unwrap_or(a.1.min(b.1));
        (!self.whole).then(|| (low, between(a.2, b.2).unwrap_or(a.2.max(b.2))))
    }
}

//! A prediction drawn on the picture. It is the key `guess`, so Undo, Back and a reload treat it like any other change.

use super::Reader;
use crate::figure::{Changes, Freedom, Handle, Mark, Point, Role, Scale, Span, change, numeral};
use crate::render::Frame;
use crate::scenario::Guess;

const NAME: &str = "Your guess";
/// A pen that has moved fewer pixels than this adds no point, so an unsteady click is still a dot.
const LEAST_STROKE: f64 = 7.0;
/// The keyboard adds a point this share of the axis to the right of the last.
const STRIDE: f64 = 0.1;

impl Reader {
    /// The changes that put the pen down at a pixel of a panel, which starts a new guess; or, if it `continues`,
    /// that draw the present one on to there. None where there is nothing to draw.
    pub fn pen(&self, panel: &str, pixel: Point, continues: bool) -> Changes {
        let Some((_, frame)) = self.screen.drawn(panel).filter(|_| self.course.is_predicting()) else {
            return Vec::new();
        };
        let mut guess = self.guess().filter(|_| continues).unwrap_or_default();
        let is_idle = match guess.points.last().map(|last| frame.pixel(*last)) {
            Some(last) => {
                let (x, y) = frame.rect.nearest(pixel);
                (x - last.0).hypot(y - last.1) < LEAST_STROKE
            }
            None => !frame.rect.grown(LEAST_STROKE).contains(pixel),
        };
        guess.panel = panel.into();
        if is_idle { Vec::new() } else { extended(guess, frame.data(pixel), &frame) }
    }

    /// For the keyboard: the changes that add a point to the guess on a panel, or start one there.
    pub fn next_point(&self, panel: &str) -> Changes {
        let Some((_, frame)) = self.screen.drawn(panel).filter(|_| self.course.is_predicting()) else {
            return Vec::new();
        };
        let guess = self.guess().filter(|guess| guess.panel == panel);
        let guess = guess.unwrap_or(Guess { panel: panel.into(), points: Vec::new() });
        let point = match guess.points.last() {
            Some(&(x, y)) => (frame.x.value((frame.x.fraction(x) + STRIDE).min(1.0)), y),
            None => (frame.x.value(STRIDE), frame.y.value(0.5)),
        };
        extended(guess, point, &frame)
    }

    /// Another view's panels have other axes.
    pub(super) fn guess(&self) -> Option<Guess> {
        let Self { course, .. } = self;
        let is_in_place =
            course.lesson.is_some() && course.scenario.outline().id == course.start.outline().id;
        Guess::read(&course.scenario.text("guess")).ok().filter(|_| is_in_place)
    }

    /// Until the reveal, its last point is the figure's last handle.
    pub(super) fn draw_guess(&mut self) {
        let Some(guess) = self.guess() else { return };
        let panels = &mut self.screen.page.panels;
        let Some(figure) = panels.iter_mut().find(|figure| figure.id == guess.panel) else { return };
        let (points, spans) = (guess.points.clone(), [figure.x.span, figure.y.span]);
        let last = points[points.len() - 1];
        let mark = match points.len() {
            1 => Mark::points(Role::Accent, points).sized(7.0),
            _ => Mark::line(Role::Accent, points).sized(4.0).faded(0.7),
        };
        figure.add(mark.labelled(NAME));
        if self.course.is_predicting() {
            let label = format!("{NAME}: {}, {}", numeral::brief(last.0), numeral::brief(last.1));
            figure.handles.push(Handle::new(label, Role::Accent, Freedom::Plane, last, move |point| {
                let mut moved = guess.clone();
                moved.points.pop();
                moved.points.push(rounded(point, spans));
                change("guess", moved.write())
            }));
        }
    }
}

/// A guess that is full gives up every other point.
fn extended(mut guess: Guess, point: Point, frame: &Frame) -> Changes {
    if guess.points.len() == Guess::MOST_POINTS {
        guess.points = guess.points.into_iter().step_by(2).collect();
    }
    guess.points.push(rounded(point, [frame.x, frame.y]));
    change("guess", guess.write())
}

/// To about a thousandth of each axis, which keeps the link short.
fn rounded((x, y): Point, [across, up]: [Span; 2]) -> Point {
    let round = |value: f64, span: Span| {
        let lengths = if span.scale == Scale::Log { 1.0 } else { (value / (span.to - span.from)).abs() };
        numeral::round_to(value, (lengths.log10() + 4.0).clamp(1.0, 15.0) as usize)
    };
    (round(x, across), round(y, up))
}

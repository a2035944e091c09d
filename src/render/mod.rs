//! A figure becomes a [`Scene`] of shapes in pixels, which one plotters routine paints on a canvas
//! or into an SVG, and another writes as TikZ. Also here: the figure's numbers as a table, and its values under the pointer.

mod axes;
mod camera;
mod geometry;
mod handles;
mod labels;
mod legend;
mod marks;
mod paint;
mod piles;
mod plotted;
mod read_off;
mod scene;
mod sheet;
mod steps;
mod tex;
mod text;
mod ticks;
mod tikz;

pub use camera::Camera;
pub use geometry::{Frame, Rect};
pub use handles::{Grip, dragged, nudged};
pub use paint::{OVERSAMPLING, paint};
pub use plotted::{Plotted, csv, plotted};
pub use read_off::{Reading, read_off};
pub use scene::{Item, Scene, Style};
pub use sheet::{Sheet, USUAL_WIDTH, figure_svg};
pub use steps::Hotspot;

use crate::figure::{Figure, Mark, Shape, Span};
use labels::{Labels, Request};

/// Type shrinks no further than this to make room for a long legend.
const LEAST_SCALE: f64 = 0.75;

pub struct Layout {
    pub scene: Scene,
    pub frame: Frame,
    /// One for each of the figure's handles.
    pub grips: Vec<Grip>,
    pub links: Vec<Hotspot>,
    /// Where the labels went, those of the legend last.
    pub labels: Vec<Rect>,
}

/// Lays `figure` out within `bounds`, with its axes covering `spans`.
pub fn lay_out(figure: &Figure, spans: [Span; 2], bounds: Rect, style: Style) -> Layout {
    // A legend takes room from the plot, which may crowd out another label. Each round adds to it, so this ends.
    let mut listed: Vec<&Mark> = Vec::new();
    loop {
        let mut scene = Scene::new(style);
        let entries = legend::draw(&mut scene, &listed, bounds);
        let top = entries.iter().fold(bounds.top, |top, entry| entry.bottom.max(top));
        if top - bounds.top > 0.5 * bounds.height() && style.scale > LEAST_SCALE {
            // Smaller type is better than a legend with no plot.
            let scale = (0.8 * style.scale).max(LEAST_SCALE);
            return lay_out(figure, spans, bounds, Style { scale, ..style });
        }
        let (frame, grid) = axes::draw(&mut scene, figure, spans, Rect { top, ..bounds });
        let mut labels = Labels::new(frame.rect, &grid);
        let (grips, mut requests) = draw_contents(&mut scene, &frame, figure, &mut labels);
        let (titles, links) = steps::draw(&mut scene, &frame, figure);
        requests.retain(|request| !listed.iter().any(|mark| std::ptr::eq(*mark, request.mark)));
        match labels.place(&mut scene, requests) {
            Ok(direct) => {
                return Layout { scene, frame, grips, links, labels: [titles, direct, entries].concat() };
            }
            Err(homeless) => listed.extend(homeless),
        }
    }
}

/// The marks, then the rules, the dots and what the reader takes hold of.
fn draw_contents<'a>(
    scene: &mut Scene,
    frame: &Frame,
    figure: &'a Figure,
    labels: &mut Labels,
) -> (Vec<Grip>, Vec<Request<'a>>) {
    let (dots, others): (Vec<_>, Vec<_>) =
        figure.marks.iter().partition(|mark| matches!(mark.shape, Shape::Points(_)));
    let whole = figure.x.whole;
    let mut requests: Vec<Request> =
        others.into_iter().filter_map(|mark| marks::draw(scene, frame, whole, mark, labels)).collect();
    figure.handles.iter().for_each(|handle| handles::draw_rule(scene, frame, handle, labels));
    requests.extend(dots.into_iter().filter_map(|mark| marks::draw(scene, frame, whole, mark, labels)));
    (figure.handles.iter().map(|handle| handles::draw(scene, frame, handle, labels)).collect(), requests)
}

//! A figure becomes a [`Scene`] of shapes in pixels, which one plotters routine paints on a canvas
//! or into an SVG. Also here: the figure's numbers as a table, and its values under the pointer.

mod axes;
mod camera;
mod geometry;
mod handles;
mod labels;
mod marks;
mod paint;
mod plotted;
mod read_off;
mod scene;
mod sheet;
mod text;
mod ticks;

pub use camera::Camera;
pub use geometry::{Frame, Rect};
pub use handles::{Grip, dragged, nudged};
pub use paint::on_canvas;
pub use plotted::{Plotted, csv, plotted};
pub use read_off::{Reading, read_off};
pub use scene::{Scene, Style};
pub use sheet::svg;

use crate::figure::{Figure, Shape, Span};

pub struct Layout {
    pub scene: Scene,
    pub frame: Frame,
    /// One for each of the figure's handles.
    pub grips: Vec<Grip>,
    /// Where the direct labels went.
    pub labels: Vec<Rect>,
}

/// Lays `figure` out within `bounds`, with its axes covering `spans`.
pub fn lay_out(figure: &Figure, spans: [Span; 2], bounds: Rect, style: Style) -> Layout {
    let mut scene = Scene::new(style);
    let (frame, grid) = axes::draw(&mut scene, figure, spans, bounds);
    let mut labels = labels::Labels::new(frame.rect, &grid);
    let (dots, others): (Vec<_>, Vec<_>) =
        figure.marks.iter().partition(|mark| matches!(mark.shape, Shape::Points(_)));
    others.into_iter().for_each(|mark| marks::draw(&mut scene, &frame, mark, &mut labels));
    figure.handles.iter().for_each(|handle| handles::draw_rule(&mut scene, &frame, handle, &mut labels));
    dots.into_iter().for_each(|mark| marks::draw(&mut scene, &frame, mark, &mut labels));
    let grips = figure.handles.iter().map(|h| handles::draw(&mut scene, &frame, h, &mut labels)).collect();
    let labels = labels.place(&mut scene);
    Layout { scene, frame, grips, labels }
}

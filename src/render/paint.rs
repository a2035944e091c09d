//! The one plotters routine, and its SVG backend. The canvas is in `api`.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::geometry::thinned;
use super::scene::{Item, Scene};
use super::text::{FONT_FAMILY, placed};
use crate::figure::{Face, Point, Run};

/// Plotters takes whole coordinates, which turn curves into stairs. So it draws this many times
/// too large, and the canvas transform or the SVG's view box shrinks the result.
pub const OVERSAMPLING: i32 = 16;
/// The SVG backend divides type sizes by this.
const SVG_FONT_SHRINK: f64 = 1.24;

pub fn paint<Backend: DrawingBackend>(
    scene: &Scene,
    area: &DrawingArea<Backend, Shift>,
    zoom: f64,
    font_zoom: f64,
) -> Result<(), DrawingAreaErrorKind<Backend::ErrorType>> {
    let whole = |(x, y): Point| ((x * zoom).round() as i32, (y * zoom).round() as i32);
    let all = |points: &[Point]| points.iter().map(|p| whole(*p)).collect::<Vec<_>>();
    for (item, ink) in &scene.items {
        let [_, red, green, blue] = ink.rgb.to_be_bytes();
        let colour = RGBAColor(red, green, blue, ink.opacity);
        match item {
            Item::Path { points, width } => {
                area.draw(&PathElement::new(all(points), colour.stroke_width((width * zoom) as u32)))?;
            }
            Item::Polygon(points) => area.draw(&Polygon::new(all(points), colour.filled()))?,
            Item::Box(r) => {
                area.draw(&Rectangle::new(
                    [whole((r.left, r.top)), whole((r.right, r.bottom))],
                    colour.filled(),
                ))?;
            }
            Item::Disc { centre, radius } => {
                area.draw(&Circle::new(whole(*centre), (radius * zoom) as u32, colour.filled()))?;
            }
            Item::Text { text, at, size, upright } => {
                for (Run { face, text }, at, size) in placed(text, *at, *size, *upright) {
                    let weight = match face {
                        Face::Plain => FontStyle::Normal,
                        Face::Bold => FontStyle::Bold,
                        Face::Maths | Face::Displayed => FontStyle::Italic,
                    };
                    let font = FontDesc::new(FontFamily::Name(FONT_FAMILY), size * font_zoom, weight)
                        .transform(if *upright { FontTransform::Rotate270 } else { FontTransform::None });
                    area.draw_text(
                        &text,
                        &font.color(&colour).pos(Pos::new(HPos::Left, VPos::Center)),
                        whole(at),
                    )?;
                }
            }
        }
    }
    area.present()
}

pub fn as_svg(mut scene: Scene, width: u32, height: u32) -> String {
    for (item, _) in &mut scene.items {
        if let Item::Path { points, .. } | Item::Polygon(points) = item {
            *points = thinned(points);
        }
    }
    let (large_width, large_height) = (width * OVERSAMPLING as u32, height * OVERSAMPLING as u32);
    let (mut svg, zoom) = (String::new(), f64::from(OVERSAMPLING));
    let backend = SVGBackend::with_string(&mut svg, (large_width, large_height));
    paint(&scene, &backend.into_drawing_area(), zoom, zoom * SVG_FONT_SHRINK).expect("writing to a string");
    svg.replacen(
        &format!(r#"width="{large_width}" height="{large_height}""#),
        &format!(r#"width="{width}" height="{height}" stroke-linejoin="round""#),
        1,
    )
}

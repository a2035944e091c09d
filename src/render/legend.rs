//! The last resort of labels that find no room in the frame: a key above it.

use super::geometry::dashes;
use super::scene::Item;
use super::{Rect, Scene, labels, text};
use crate::figure::{Mark, Shape};

/// Fills rows from the top of `bounds`, and returns where the entries went.
pub fn draw(scene: &mut Scene, marks: &[&Mark], bounds: Rect) -> Vec<Rect> {
    let size = scene.style.font_size();
    let (indent, leading) = (2.0 * size, labels::LEADING * size);
    let mut entries: Vec<Rect> = Vec::new();
    for mark in marks {
        let name = labels::lettered(mark, mark.label().unwrap_or_default());
        let lines = text::fit(&name, size, bounds.width() - indent);
        let width = indent + text::widest(&lines, size);
        let below = entries.iter().fold(bounds.top, |top, entry| entry.bottom.max(top));
        let beside = entries.last().map(|last| (last.right + size, last.top));
        let corner = beside.filter(|corner| corner.0 + width <= bounds.right).unwrap_or((bounds.left, below));
        swatch(scene, mark, Rect::sized(corner, indent - 0.4 * size, leading));
        scene.write_lines(&lines, (corner.0 + indent, corner.1), size, leading, mark.role.colour());
        entries.push(Rect::sized(corner, width, leading * lines.len() as f64));
    }
    entries
}

fn swatch(scene: &mut Scene, mark: &Mark, place: Rect) {
    let (colour, centre, scale) = (mark.role.colour(), place.centre(), scene.style.scale);
    match mark.shape {
        Shape::Points(_) | Shape::Text(_) => {
            scene.add(Item::Disc { centre, radius: 4.5 * scale }, colour, 1.0)
        }
        Shape::Band(_) | Shape::Bars(_) | Shape::Cells(_) | Shape::Region { .. } => {
            scene.block(place.grown(-2.0), colour, mark.opacity.clamp(0.2, 0.65));
        }
        _ => {
            let (ends, width) = ([(place.left, centre.1), (place.right, centre.1)], mark.size * scale);
            // Long dashes shrink, since a swatch that shows no gap would pass for a solid line.
            let unit = width.max(2.0).min(0.75 * place.width() / mark.dash.iter().sum::<f64>().max(1.0));
            for points in dashes(&ends, mark.dash, unit) {
                scene.add(Item::Path { points, width }, colour, mark.opacity);
            }
        }
    }
}

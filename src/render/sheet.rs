//! A sentence and its panels on one sheet, for export.

use super::{Rect, Scene, Style, lay_out, paint, text};
use crate::figure::{Colour, Figure, Point, Rich, Role};

const WIDTH: f64 = 1000.0;
const MARGIN: f64 = 16.0;

pub fn svg(sentence: &Rich, panels: &[Figure], notes: &[Rich], style: Style) -> String {
    let mut scene = Scene::new(style);
    let (size, full) = (style.font_size(), WIDTH - 2.0 * MARGIN);
    let mut top = paragraph(&mut scene, sentence, (MARGIN, MARGIN), full, 1.35 * size, Role::Truth) + 8.0;

    let mut rows: Vec<&[Figure]> = Vec::new();
    for run in panels.chunk_by(|a, b| !a.wide && !b.wide) {
        rows.extend(run.chunks(2));
    }
    let height = if rows.len() == 1 { 480.0 } else { 340.0 };
    for row in rows {
        let width = (full + MARGIN) / row.len() as f64 - MARGIN;
        for (column, figure) in row.iter().enumerate() {
            let left = MARGIN + column as f64 * (width + MARGIN);
            let below_title = paragraph(&mut scene, &figure.title, (left, top), width, size, Role::Truth);
            let bounds = Rect { left, top: below_title, right: left + width, bottom: top + height };
            scene.items.extend(lay_out(figure, [figure.x.span, figure.y.span], bounds, style).scene.items);
        }
        top += height + MARGIN / 2.0;
    }
    for note in notes {
        top = paragraph(&mut scene, note, (MARGIN, top), full, size, Role::Muted);
    }

    let mut sheet = Scene::new(style);
    let height = (top + MARGIN).ceil();
    sheet.block(Rect::sized((0.0, 0.0), WIDTH, height), Colour::PAPER, 1.0);
    sheet.items.extend(scene.items);
    paint::as_svg(&sheet, WIDTH as u32, height as u32)
}

/// One figure as a canvas of this size shows it, with no paper behind it.
pub fn figure_svg(figure: &Figure, width: u32, height: u32) -> String {
    let bounds = Rect::sized((0.0, 0.0), width.into(), height.into());
    let layout = lay_out(figure, [figure.x.span, figure.y.span], bounds, Style::default());
    paint::as_svg(&layout.scene, width, height)
}

/// Returns the height at which the text ends.
fn paragraph(scene: &mut Scene, rich: &Rich, corner: Point, width: f64, size: f64, role: Role) -> f64 {
    let (mut lines, leading) = (text::wrap(rich, size, width), 1.4 * size);
    lines.retain(|line| !line.is_empty());
    scene.write_lines(&lines, corner, size, leading, role.colour());
    lines.iter().fold(corner.1, |top, _| top + leading)
}

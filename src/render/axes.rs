//! Margins, grid, ticks and axis titles.

use super::labels::LEADING;
use super::{Frame, Rect, Scene, text, ticks};
use crate::figure::{Colour, Figure, Rich, Role, Scale, Span, Ticks};

/// In type sizes: the margin that stacked panels share, and the width under which each uses all its room instead.
const TIER_MARGIN: f64 = 5.0;
const ALIGNED_FROM: f64 = 36.0;

/// Returns the frame that is left for the marks, and the heights of its grid lines.
pub fn draw(scene: &mut Scene, figure: &Figure, [x, y]: [Span; 2], bounds: Rect) -> (Frame, Vec<f64>) {
    let size = scene.style.font_size();
    let ink = Role::Muted.colour();
    let line = |present: bool| if present { 1.5 * size } else { 0.0 };
    let (has_x_ticks, has_y_ticks) = (figure.x.ticks != Ticks::None, figure.y.ticks != Ticks::None);

    let mut x_label = figure.x.label.clone();
    if x.scale == Scale::Log && !x_label.is_empty() {
        x_label = x_label.then(" (log scale)");
    }
    // A title longer than its side of the figure takes more lines.
    let (x_title, y_title) =
        (text::wrap(&x_label, size, bounds.width()), text::wrap(&figure.y.label, size, bounds.height()));
    let depth = |title: &[Rich]| line(!title[0].is_empty()) + LEADING * size * (title.len() - 1) as f64;

    let top = bounds.top + if has_y_ticks { 0.9 * size } else { 3.0 };
    let bottom = (bounds.bottom - line(has_x_ticks) - depth(&x_title) - 3.0).max(top + 1.0);
    let y_ticks = labelled(ticks::choose(&figure.y.ticks, &y, (bottom - top) / (3.6 * size)), size);
    // A floor under the margin keeps the frame still when the labels change.
    let tick_room =
        if has_y_ticks { y_ticks.iter().fold(2.5 * size, |w, tick| tick.2.max(w)) + 8.0 } else { 6.0 };
    let mut left = bounds.left + depth(&y_title) + tick_room;
    let mut right = (bounds.right - if has_y_ticks { size } else { 6.0 }).max(left + 1.0);
    if figure.tier.is_some() && bounds.width() >= ALIGNED_FROM * size {
        let (from, to, (start, end)) =
            (bounds.left + TIER_MARGIN * size, bounds.right - size, figure.x.part(x));
        (left, right) = (from + start * (to - from), from + end * (to - from));
    }
    let (x, y_title_at) = (figure.x.shown(x), (left - tick_room - depth(&y_title)).max(bounds.left));
    let frame = Frame { rect: Rect { left, top, right, bottom }, x, y };

    let (mut grid, mut written) = (Vec::new(), f64::INFINITY);
    for (value, label, width) in &y_ticks {
        let height = frame.pixel((x.from, *value)).1;
        if figure.y.ticks == Ticks::Round {
            scene.block(Rect::sized((left, height - 0.5), right - left, 1.0), Colour::GRID, 1.0);
            grid.push(height);
        }
        if (height - written).abs() >= size {
            scene.write(label, (left - 8.0 - width, height), size, ink);
            written = height;
        }
    }
    if has_x_ticks {
        scene.block(Rect::sized((left, bottom - 0.5), right - left, 1.0), ink, 0.8);
    }

    let choose_x =
        |spacing: f64| labelled(ticks::choose(&figure.x.ticks, &x, (right - left) / spacing), size);
    let widest = choose_x(4.0 * size).iter().fold(0.0, |w, tick| tick.2.max(w));
    let mut free_from = f64::NEG_INFINITY;
    let mut x_ticks = choose_x((widest + 2.0 * size).max((right - left) / 9.0));
    if x.from > x.to && figure.x.ticks == Ticks::Round {
        x_ticks.reverse();
    }
    for (value, label, width) in x_ticks {
        let across = frame.pixel((value, y.from)).0;
        let place = Rect::around((across, bottom + size), width, size).moved_into(&bounds);
        if place.left >= free_from {
            scene.block(Rect::sized((across - 0.5, bottom), 1.0, 4.0), ink, 0.8);
            scene.write(&label, (place.left, bottom + size), size, ink);
            free_from = place.right + 0.5 * size;
        }
    }

    let (middle_x, middle_y) = frame.rect.centre();
    for (row, words) in x_title.iter().rev().enumerate() {
        let height = bounds.bottom - (0.75 + LEADING * row as f64) * size;
        let place = Rect::around((middle_x, height), text::width(words, size), size);
        scene.write(words, (place.moved_into(&bounds).left, height), size, ink);
    }
    for (row, words) in y_title.iter().enumerate() {
        let across = y_title_at + (0.7 + LEADING * row as f64) * size;
        let place = Rect::around((across, middle_y), size, text::width(words, size));
        scene.write_upright(words, (across, place.moved_into(&bounds).bottom), size, ink);
    }
    (frame, grid)
}

/// Each tick's value, label and the label's width.
fn labelled(ticks: Vec<(f64, String)>, size: f64) -> Vec<(f64, Rich, f64)> {
    let measure = |(value, label)| {
        let label = Rich::plain(label);
        let width = text::width(&label, size);
        (value, label, width)
    };
    ticks.into_iter().map(measure).collect()
}

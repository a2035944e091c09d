//! Drawing handles, and turning their moves in pixels into changes of keys.

use serde::Serialize;

use super::geometry::walk;
use super::labels::Labels;
use super::scene::Item;
use super::{Frame, Rect, Scene, text};
use crate::figure::{Changes, Colour, Freedom, Handle, Point, Rich};

/// Where the page lays a focusable element over a handle.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Grip {
    pub label: String,
    pub locked: bool,
    /// The pixel that a drag moves.
    pub at: (f64, f64),
    pub rect: Rect,
    /// A rule's whole length, which a mouse may also take hold of.
    pub track: Option<Rect>,
    pub horizontal: bool,
    pub vertical: bool,
    /// How far along its axis the handle is, from 0 to 100.
    pub percent: f64,
}

/// The ends of a handle's line, if it has one.
fn rule(frame: &Frame, handle: &Handle) -> Option<[Point; 2]> {
    let ((x, y), bounds) = (frame.pixel_within(handle.at), frame.rect);
    match handle.freedom {
        Freedom::HorizontalRule => Some([(bounds.left, y), (bounds.right, y)]),
        Freedom::VerticalRule => Some([(x, bounds.top), (x, bounds.bottom)]),
        Freedom::X | Freedom::Y | Freedom::Plane => None,
    }
}

pub fn draw_rule(scene: &mut Scene, frame: &Frame, handle: &Handle, labels: &mut Labels) {
    let Some(ends) = rule(frame, handle) else { return };
    scene.add(
        Item::Path { points: ends.to_vec(), width: 1.5 * scene.style.scale },
        handle.role.colour(),
        0.85,
    );
    labels.avoid(&walk(&ends, 3.0), 1.0);
}

/// Draws what the reader takes hold of: a rule's tag, or a dot.
pub fn draw(scene: &mut Scene, frame: &Frame, handle: &Handle, labels: &mut Labels) -> Grip {
    let (colour, scale, size) = (handle.role.colour(), scene.style.scale, scene.style.font_size());
    let (at, bounds) = (frame.pixel_within(handle.at), frame.rect);
    let label = Rich::plain(&handle.label);
    let (width, height) = (text::width(&label, size) + size, 1.6 * size);
    let ((horizontal, vertical), rule) = (moves(handle.freedom), rule(frame, handle));
    let rect = if rule.is_some() {
        let (left, right, gap) = (bounds.left + 3.0, bounds.right - width, 7.0 * scale);
        let corners = if vertical {
            vec![
                (left, at.1 + gap),
                (right, at.1 + gap),
                (right, at.1 - gap - height),
                (left, at.1 - gap - height),
            ]
        } else {
            vec![(at.0 - width / 2.0, bounds.top)]
        };
        let places = corners.into_iter().map(|corner| Rect::sized(corner, width, height).moved_into(&bounds));
        let tag = places
            .min_by_key(|place| (!labels.is_free(place), labels.covered_by(place) as u32 / 3))
            .expect("there is a corner");
        let (radius, middle) = (height / 2.0, tag.centre().1);
        let core = Rect { left: tag.left + radius, right: tag.right - radius, ..tag };
        scene.add(Item::Box(core), colour, 1.0);
        for x in [core.left, core.right] {
            scene.add(Item::Disc { centre: (x, middle), radius }, colour, 1.0);
        }
        scene.write(&label, (tag.left + size / 2.0, middle), size, Colour::PAPER);
        labels.reserve(tag);
        tag.grown(2.0)
    } else {
        scene.add(Item::Disc { centre: at, radius: 9.0 * scale }, Colour::PAPER, 1.0);
        scene.add(Item::Disc { centre: at, radius: 7.5 * scale }, colour, 1.0);
        labels.reserve(Rect::around(at, 16.0 * scale, 16.0 * scale));
        Rect::around(at, 26.0 * scale, 26.0 * scale)
    };
    let share = if horizontal {
        (at.0 - bounds.left) / bounds.width()
    } else {
        (bounds.bottom - at.1) / bounds.height()
    };
    let track = rule.map(|[from, to]| Rect::between(from, to).grown(6.0));
    Grip {
        label: handle.label.clone(),
        locked: handle.locked,
        at,
        rect,
        track,
        horizontal,
        vertical,
        percent: (100.0 * share).round(),
    }
}

/// Whether it moves across, and whether up and down.
fn moves(freedom: Freedom) -> (bool, bool) {
    match freedom {
        Freedom::X | Freedom::VerticalRule => (true, false),
        Freedom::Y | Freedom::HorizontalRule => (false, true),
        Freedom::Plane => (true, true),
    }
}

/// The changes that bring `handle` to a pixel.
pub fn dragged(handle: &Handle, frame: &Frame, pixel: Point) -> Changes {
    let ((x, y), (horizontal, vertical)) = (frame.data(pixel), moves(handle.freedom));
    (handle.moved_to)((if horizontal { x } else { handle.at.0 }, if vertical { y } else { handle.at.1 }))
}

/// The changes for an arrow key: the smallest move in that direction that makes a difference.
/// As on a slider, right and up mean the same for a handle that moves only one way.
pub fn nudged(handle: &Handle, frame: &Frame, (right, up): Point) -> Changes {
    let (right, up) = if handle.freedom == Freedom::Plane { (right, up) } else { (right + up, right + up) };
    let (x, y) = frame.pixel_within(handle.at);
    let unmoved = (handle.moved_to)(handle.at);
    let step = |percent: u32| {
        let share = f64::from(percent) / 100.0;
        dragged(handle, frame, (x + right * share * frame.rect.width(), y - up * share * frame.rect.height()))
    };
    (1..=100).map(step).find(|changes| *changes != unmoved).unwrap_or_default()
}

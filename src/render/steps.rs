//! A chain of bars. Each has its title to its left or, in a narrow figure, above it.

use serde::Serialize;

use super::scene::Item;
use super::{Frame, Rect, Scene, text};
use crate::figure::{Bar, Changes, Colour, Face, Figure, Mark, Rich, Role, Shape, Step};

/// Where the page lays a button over words that lead to another picture.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Hotspot {
    pub label: String,
    pub rect: Rect,
    #[cfg_attr(feature = "web", tsify(type = "[string, string][]"))]
    pub changes: Changes,
}

/// Widths in type sizes: of the titles' column, of the least bar beside it, and of a value after the longest bar.
const TITLES: f64 = 21.0;
const BARS: f64 = 19.0;
const VALUES: f64 = 8.5;
const INVITATION: &str = "see it ›";

/// Returns where the titles went, and the links among them.
pub fn draw(scene: &mut Scene, frame: &Frame, figure: &Figure) -> (Vec<Rect>, Vec<Hotspot>) {
    let (mut titles, mut links) = (Vec::new(), Vec::new());
    for mark in &figure.marks {
        let Shape::Step(step) = &mark.shape else { continue };
        let row = Row::new(frame, step.y, scene.style.font_size());
        let end = step.bar.as_ref().map_or(row.bars.left, |bar| row.bar(scene, mark, bar));
        // A bar that only stands in for one that is on its way has no words.
        let Some(title) = mark.label() else { continue };
        row.numbers(scene, mark, step, end);
        titles.push(row.words(scene, title, step));
        let label = format!("{title}: see it");
        links.extend(step.link.clone().map(|changes| Hotspot { label, rect: row.words, changes }));
    }
    (titles, links)
}

struct Row<'a> {
    frame: &'a Frame,
    size: f64,
    words: Rect,
    /// What the whole axis would cover.
    bars: Rect,
}

impl<'a> Row<'a> {
    fn new(frame: &'a Frame, y: f64, size: f64) -> Self {
        let [top, bottom] = [y + 0.5, y - 0.5].map(|y| frame.pixel((frame.x.from, y)).1);
        let (Rect { left, right, .. }, middle) = (frame.rect, (top + bottom) / 2.0);
        let (width, height) = (right - left, (bottom - top).abs());
        let beside = size.min(width / (TITLES + BARS)).min(height / 1.3);
        let above = size.min(width / (TITLES + 2.0)).min(height / 2.5);
        let (size, words, bars) = if beside >= above {
            let (edge, half) = (left + TITLES * beside, (0.36 * height).min(1.5 * beside).max(0.55 * beside));
            let reach = (0.5 * height).min(1.5 * beside);
            let words =
                Rect { left: left - 4.0, top: middle - reach, right: edge - 4.0, bottom: middle + reach };
            (beside, words, Rect { left: edge, top: middle - half, right, bottom: middle + half })
        } else {
            let thickness = (height - 1.9 * above).clamp(1.15 * above, 2.0 * above);
            let edge = middle + (1.35 * above - thickness) / 2.0;
            let words = Rect { left: left - 4.0, top: edge - 1.35 * above, right: right + 4.0, bottom: edge };
            (above, words, Rect { left, top: edge, right, bottom: edge + thickness })
        };
        Self { frame, size, words, bars: Rect { right: right - VALUES * size, ..bars } }
    }

    fn across(&self, x: f64) -> f64 {
        self.bars.left + self.bars.width() * self.frame.x.fraction(x).clamp(0.0, 1.0)
    }

    fn between(&self, a: f64, b: f64) -> Rect {
        Rect { left: a.min(b), right: a.max(b), ..self.bars }
    }

    /// Returns where it ends, with its limits.
    fn bar(&self, scene: &mut Scene, mark: &Mark, bar: &Bar) -> f64 {
        let (colour, from, to) = (mark.role.colour(), self.across(bar.from), self.across(bar.to));
        scene.block(self.between(self.bars.left, from.min(to)), Colour::GRID, mark.opacity);
        let own = self.between(from, to);
        if bar.is_hollow || to < from {
            let Rect { left, top, right, bottom } = own;
            let points = vec![(left, top), (right, top), (right, bottom), (left, bottom), (left, top)];
            scene.add(Item::Path { points, width: 1.5 * scene.style.scale }, colour, mark.opacity);
        }
        if to >= from {
            let strength = if bar.is_hollow {
                0.12
            } else if bar.is_strong {
                1.0
            } else {
                0.45
            };
            scene.block(own, colour, strength * mark.opacity);
        }
        let Some((lo, hi)) = bar.limits.map(|(lo, hi)| (self.across(lo), self.across(hi))) else {
            return own.right;
        };
        // The bar is solid as far as it is sure.
        scene.block(self.between(lo, to), Colour::PAPER, 0.55);
        scene.block(self.between(to, hi), colour, 0.22 * mark.opacity);
        hi
    }

    /// The factor goes on its own part of the bar, or else just before it, or else after the bar.
    fn numbers(&self, scene: &mut Scene, mark: &Mark, step: &Step, end: f64) {
        let (size, middle, ink) = (self.size, self.bars.centre().1, Role::Truth.colour());
        let mut next = end + if step.bar.is_some() { 0.6 * size } else { 0.0 };
        if let Some(bar) = step.bar.as_ref().filter(|bar| !bar.factor.is_empty()) {
            let (factor, own) =
                (Rich::of(Face::Bold, &bar.factor), self.between(self.across(bar.from), self.across(bar.to)));
            let width = text::width(&factor, size);
            let is_dark = bar.is_strong && !bar.is_hollow && bar.to >= bar.from && mark.opacity == 1.0;
            let (left, colour) = if width + 0.6 * size <= own.width() {
                (own.centre().0 - width / 2.0, if is_dark { Colour::PAPER } else { ink })
            } else if width + 0.6 * size <= own.left - self.bars.left {
                (own.left - 0.4 * size - width, ink)
            } else {
                next += width + 0.6 * size;
                (end + 0.6 * size, ink)
            };
            scene.write(&factor, (left, middle), size, colour);
        }
        let value = Rich::plain(&step.value);
        let size = size * ((self.frame.rect.right + 4.0 - next) / text::width(&value, size)).min(1.0);
        scene.write(&value, (next, middle), size, ink);
    }

    /// The title, and under it or after it as much of the note as fits. Returns the title's place.
    fn words(&self, scene: &mut Scene, title: &str, step: &Step) -> Rect {
        let (title, room) = (
            Rich::plain(title),
            Rect { left: self.words.left + 4.0, right: self.words.right - 4.0, ..self.words },
        );
        let size = self.size * (room.width() / text::width(&title, self.size)).min(1.0);
        let (width, small) = (text::width(&title, size), size * 13.0 / 14.0);
        let is_under = room.height() >= 2.4 * size;
        let spare = room.width() - if is_under { 0.0 } else { width + 0.5 * size };
        let notes = match (step.note.as_str(), &step.link) {
            (note, None) => vec![note.into()],
            ("", Some(_)) => vec![INVITATION.into(), "›".into()],
            (note, Some(_)) => vec![format!("{note} · {INVITATION}"), INVITATION.into(), "›".into()],
        };
        let fits = |note: &Rich| !note.is_empty() && text::width(note, small) <= spare;
        let note = notes.into_iter().map(|note: String| Rich::plain(note)).find(fits);
        let (middle, shift) = (room.centre().1, if is_under && note.is_some() { 0.62 * size } else { 0.0 });
        scene.write(&title, (room.left, middle - shift), size, Role::Truth.colour());
        if let Some(note) = note {
            let left = if is_under { room.left } else { room.right - text::width(&note, small) };
            scene.write(&note, (left, middle + shift), small, Role::Muted.colour());
        }
        Rect::sized((room.left, middle - shift - 0.55 * size), width, 1.1 * size)
    }
}

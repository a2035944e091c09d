//! Direct labels. Each tries places along its mark and takes the clearest that is inside the frame
//! and off every other label. One with no such place is left out; one nearer to another mark points at its own.

use super::geometry::distance;
use super::scene::Item;
use super::{Rect, Scene, text};
use crate::figure::{Colour, Face, Point, Rich, Role};

pub enum Anchor {
    /// Next to one of these pixels, best near the end: that is where curves part.
    Beside(Vec<Point>),
    /// Centred on one of these pixels, the more central the better.
    Over(Vec<Point>),
}

/// Side of the squares in which ink is counted, in pixels.
const SQUARE: f64 = 4.0;
const PLACES_TRIED: usize = 48;
const DIRECTIONS: [Point; 8] =
    [(1.0, -1.0), (1.0, 0.0), (-1.0, 1.0), (0.0, -1.0), (-1.0, 0.0), (0.0, 1.0), (1.0, 1.0), (-1.0, -1.0)];

pub struct Labels {
    frame: Rect,
    columns: usize,
    /// Ink in each square, row by row, after an empty first row and column.
    ink: Vec<f32>,
    grid: Vec<f64>,
    taken: Vec<Rect>,
    requests: Vec<(Rich, Role, Anchor)>,
}

impl Labels {
    pub fn new(frame: Rect, grid: &[f64]) -> Self {
        let (columns, rows) = ((frame.width() / SQUARE) as usize + 2, (frame.height() / SQUARE) as usize + 2);
        let ink = vec![0.0; columns * rows];
        Self { frame, columns, ink, grid: grid.to_vec(), taken: Vec::new(), requests: Vec::new() }
    }

    fn square(&self, pixel: Point) -> (usize, usize) {
        let (x, y) = self.frame.nearest(pixel);
        (((x - self.frame.left) / SQUARE) as usize + 1, ((y - self.frame.top) / SQUARE) as usize + 1)
    }

    pub fn avoid(&mut self, pixels: &[Point], weight: f64) {
        for &pixel in pixels {
            let (column, row) = self.square(pixel);
            self.ink[row * self.columns + column] += weight as f32;
        }
    }

    /// The ink that something drawn over `rect` would hide.
    pub fn covered_by(&self, rect: &Rect) -> f32 {
        let ((left, top), (right, bottom)) =
            (self.square((rect.left, rect.top)), self.square((rect.right, rect.bottom)));
        (top..=bottom).flat_map(|row| &self.ink[row * self.columns..][left..=right]).sum()
    }

    pub fn reserve(&mut self, rect: Rect) {
        self.taken.push(rect);
    }

    pub fn request(&mut self, name: &str, role: Role, anchor: Anchor) {
        let face = if role == Role::Muted { Face::Plain } else { Face::Bold };
        self.requests.push((Rich::of(face, name), role, anchor));
    }

    /// Writes the labels and returns where they went.
    pub fn place(mut self, scene: &mut Scene) -> Vec<Rect> {
        let mut requests = std::mem::take(&mut self.requests);
        if requests.is_empty() {
            return Vec::new();
        }
        self.accumulate();
        // Short marks have the fewest places to choose from, so they go first; areas have the most.
        requests.sort_by_key(|request| match &request.2 {
            Anchor::Beside(pixels) => pixels.len(),
            Anchor::Over(_) => usize::MAX,
        });
        let (size, reserved) = (scene.style.font_size(), self.taken.len());
        let leading = 1.2 * size;
        for (name, role, anchor) in &requests {
            let mut best: Option<(f64, Rect, Vec<Rich>)> = None;
            for (share, gap) in [0.0, size, 2.2 * size]
                .into_iter()
                .flat_map(|gap| [1.01, 0.62, 0.3].map(|share| (share, gap)))
            {
                // A curve squeezed between two others is named from further off, sooner than hide one.
                if gap > 0.0 && best.as_ref().is_none_or(|best| self.ink_in(&best.1) <= 1.0) {
                    break;
                }
                let lines = text::wrap(name, size, share * text::width(name, size));
                let width = lines.iter().fold(0.0, |w, line| text::width(line, size).max(w));
                let Some((cost, rect)) = self.best_place(anchor, width, leading * lines.len() as f64, gap)
                else {
                    continue;
                };
                let cost = cost + 3.0 * lines.len() as f64 + 0.5 * gap;
                if best.as_ref().is_none_or(|best| cost < best.0) {
                    best = Some((cost, rect, lines));
                }
            }
            let Some((_, rect, lines)) = best else { continue };
            if matches!(anchor, Anchor::Beside(_)) && self.ink_in(&rect) > 1.0 {
                scene.block(rect, Colour::PAPER, 0.85);
            }
            if let Some(points) = leader(&rect, *role, anchor, &requests) {
                let (centre, scale) = (points[1], scene.style.scale);
                scene.add(Item::Path { points: points.into(), width: 1.2 * scale }, role.colour(), 1.0);
                scene.add(Item::Disc { centre, radius: 2.2 * scale }, role.colour(), 1.0);
            }
            for (i, line) in lines.iter().enumerate() {
                scene.write(line, (rect.left, rect.top + leading * (i as f64 + 0.5)), size, role.colour());
            }
            self.taken.push(rect);
        }
        self.taken.split_off(reserved)
    }

    /// Turns the counts into a summed-area table, so that any rectangle's ink is four look-ups.
    fn accumulate(&mut self) {
        let columns = self.columns;
        for i in (columns..self.ink.len()).filter(|i| i % columns > 0) {
            self.ink[i] += self.ink[i - 1] + self.ink[i - columns] - self.ink[i - columns - 1];
        }
    }

    fn ink_in(&self, rect: &Rect) -> f64 {
        let ((left, top), (right, bottom)) =
            (self.square((rect.left, rect.top)), self.square((rect.right, rect.bottom)));
        let sum = |column: usize, row: usize| f64::from(self.ink[row * self.columns + column]);
        sum(right, bottom) - sum(left - 1, bottom) - sum(right, top - 1) + sum(left - 1, top - 1)
    }

    fn best_place(&self, anchor: &Anchor, width: f64, height: f64, gap: f64) -> Option<(f64, Rect)> {
        let room = self.frame.grown(-2.0);
        if width > room.width() || height > room.height() {
            return None;
        }
        let mut best: Option<(f64, Rect)> = None;
        let mut consider = |centre: Point, preference: f64| {
            let wanted = Rect::around(centre, width, height);
            let rect = wanted.moved_into(&room);
            if self.taken.iter().any(|other| other.overlaps(&rect.grown(3.0))) {
                return;
            }
            let on_grid = self.grid.iter().any(|y| (rect.top..rect.bottom).contains(y));
            let plain_cost = 6.0 * self.ink_in(&rect.grown(1.0))
                + 0.02 * distance(centre, rect.centre())
                + f64::from(u8::from(on_grid))
                + preference;
            if best.is_some_and(|best| plain_cost >= best.0) {
                return;
            }
            // A label should hug its own curve and keep away from the others.
            let around = rect.grown(16.0);
            let cost = plain_cost
                + match anchor {
                    Anchor::Beside(own) => {
                        let own = own.iter().filter(|pixel| around.contains(**pixel)).count() as f64;
                        0.25 * (self.ink_in(&around) - own).max(0.0)
                    }
                    Anchor::Over(_) => 0.0,
                };
            if best.is_none_or(|best| cost < best.0) {
                best = Some((cost, rect));
            }
        };
        match anchor {
            Anchor::Beside(pixels) => {
                let stride = pixels.len() / PLACES_TRIED + 1;
                for (from_end, &(x, y)) in pixels.iter().rev().enumerate().step_by(stride) {
                    // Where curves run together, a label could be anyone's.
                    let crowding = (self.ink_in(&Rect::around((x, y), 8.0, 8.0)) - 6.0).clamp(0.0, 12.0);
                    for (rank, (dx, dy)) in DIRECTIONS.into_iter().enumerate() {
                        let centre = (x + dx * (width / 2.0 + 8.0), y + dy * (height / 2.0 + 6.0 + gap));
                        consider(
                            centre,
                            5.0 * (from_end as f64 / pixels.len() as f64 - 0.15).abs()
                                + 0.15 * rank as f64
                                + crowding,
                        );
                    }
                }
            }
            Anchor::Over(pixels) => {
                let count = pixels.len() as f64;
                let middle =
                    pixels.iter().fold((0.0, 0.0), |sum, p| (sum.0 + p.0 / count, sum.1 + p.1 / count));
                for &pixel in pixels.iter().step_by(pixels.len() / (8 * PLACES_TRIED) + 1) {
                    consider(pixel, 0.02 * distance(pixel, middle));
                }
            }
        }
        best
    }
}

/// A line from a label to its mark, if some other named mark is at least as near.
fn leader(label: &Rect, role: Role, anchor: &Anchor, all: &[(Rich, Role, Anchor)]) -> Option<[Point; 2]> {
    let nearest = |anchor: &Anchor| {
        let Anchor::Beside(pixels) = anchor else { return None };
        let gaps = pixels.iter().map(|&pixel| (distance(label.nearest(pixel), pixel), pixel));
        gaps.min_by(|a, b| a.0.total_cmp(&b.0))
    };
    let (gap, pixel) = nearest(anchor)?;
    let mut others = all.iter().filter(|other| other.1 != role).filter_map(|other| nearest(&other.2));
    (gap > 4.0 && others.any(|other| other.0 < gap + 1.0)).then(|| [label.nearest(pixel), pixel])
}

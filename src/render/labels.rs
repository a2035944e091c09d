//! Direct labels. Each tries places along its mark and takes the clearest that is inside the frame and off
//! every other label. Failing that it goes wherever there is room. One that could be mistaken points at its mark.

use super::geometry::distance;
use super::scene::Item;
use super::{Rect, Scene, text};
use crate::figure::{Colour, Face, Mark, Point, Rich, Role, Shape};
use crate::numeric::sorting::sort_few;

#[derive(Clone, Copy, PartialEq)]
pub enum Attachment {
    /// Next to one of the pixels, best near the end: that is where curves part.
    Beside,
    /// The same, and always with a line to it.
    Pointing,
    /// Centred on one of the pixels, the more central the better.
    Over,
}

pub struct Request<'a> {
    pub mark: &'a Mark,
    pub name: Rich,
    pub attachment: Attachment,
    /// Never empty.
    pub pixels: Vec<Point>,
}

impl Request<'_> {
    fn is_curve(&self) -> bool {
        matches!(self.mark.shape, Shape::Line(_) | Shape::Formula(_))
    }
}

/// A label's words in the type of its mark.
pub fn lettered(mark: &Mark, words: &str) -> Rich {
    Rich::of(if mark.role == Role::Muted { Face::Plain } else { Face::Bold }, words)
}

/// A place for a label, broken into these lines.
struct Place {
    cost: f64,
    rect: Rect,
    lines: Vec<Rich>,
    /// It was not found from the mark, so it needs a line to it.
    is_remote: bool,
}

/// From one line to the next, in type sizes.
pub const LEADING: f64 = 1.2;
/// Side of the squares in which ink is counted, in pixels.
const SQUARE: f64 = 4.0;
/// A label may hide this much, less than one curve crossed once, before it looks further afield.
const TOLERATED_INK: f64 = 4.0;
/// Among so few curves, one is named in the legend sooner than across any of them.
const FEW_CURVES: usize = 6;
/// A name up to so many type sizes wide is broken only to keep it off a curve.
const SHORT: f64 = 12.0;
/// The cost of naming a point from nearer to another.
const MISLEADING: f64 = 8.0;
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
    /// The single points that have a label.
    spots: Vec<Point>,
}

impl Labels {
    pub fn new(frame: Rect, grid: &[f64]) -> Self {
        let (columns, rows) = ((frame.width() / SQUARE) as usize + 2, (frame.height() / SQUARE) as usize + 2);
        let ink = vec![0.0; columns * rows];
        Self { frame, columns, ink, grid: grid.to_vec(), taken: Vec::new(), spots: Vec::new() }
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

    pub fn is_free(&self, rect: &Rect) -> bool {
        !self.taken.iter().any(|other| other.overlaps(&rect.grown(3.0)))
    }

    /// Writes the labels and returns where they went, or else the marks whose labels found no room.
    pub fn place<'a>(
        mut self,
        scene: &mut Scene,
        mut requests: Vec<Request<'a>>,
    ) -> Result<Vec<Rect>, Vec<&'a Mark>> {
        if requests.is_empty() {
            return Ok(Vec::new());
        }
        self.accumulate();
        self.spots =
            requests.iter().filter(|each| each.pixels.len() == 1).map(|each| each.pixels[0]).collect();
        // Short marks have the fewest places to choose from, so they go first; areas have the most.
        let rank = |request: &Request| (request.attachment == Attachment::Over, request.pixels.len());
        sort_few(&mut requests, |a, b| rank(a).cmp(&rank(b)));
        let (size, reserved, mut homeless) = (scene.style.font_size(), self.taken.len(), Vec::new());
        let mut placed = Vec::new();
        let curves: Vec<&Request> = requests.iter().filter(|request| request.is_curve()).collect();
        let cuts_a_curve = |place: &Place| {
            let inside = place.rect.grown(-1.0);
            curves.iter().any(|curve| curve.pixels.iter().any(|&pixel| inside.contains(pixel)))
        };
        for request in &requests {
            let is_fussy = request.is_curve() && curves.len() <= FEW_CURVES;
            match self.choose(request, size).filter(|place| !(is_fussy && cuts_a_curve(place))) {
                Some(place) => {
                    self.taken.push(place.rect);
                    placed.push((request, place));
                }
                None => homeless.push(request.mark),
            }
        }
        // The lines come first, so that none is drawn across another label.
        for (request, place) in &placed {
            if let Some(points) = leader(place, request, &requests, size) {
                let (centre, scale, colour) = (points[1], scene.style.scale, request.mark.role.colour());
                scene.add(Item::Path { points: points.into(), width: 1.2 * scale }, colour, 1.0);
                scene.add(Item::Disc { centre, radius: 2.2 * scale }, colour, 1.0);
            }
        }
        for (request, Place { rect, lines, .. }) in &placed {
            if !matches!(request.mark.shape, Shape::Cells(_)) && self.ink_in(rect) > 1.0 {
                scene.block(*rect, Colour::PAPER, 0.85);
            }
            scene.write_lines(lines, (rect.left, rect.top), size, LEADING * size, request.mark.role.colour());
        }
        if homeless.is_empty() { Ok(self.taken.split_off(reserved)) } else { Err(homeless) }
    }

    /// The best of the places that `search` finds for each way of breaking the name, given its width and height.
    fn best_shape(
        &self,
        name: &Rich,
        size: f64,
        search: impl Fn(f64, f64) -> Option<(f64, Rect)>,
    ) -> Option<Place> {
        let room = self.frame.grown(-2.0);
        let mut shapes =
            [1.01, 0.62, 0.3].map(|share| text::wrap(name, size, share * text::width(name, size))).to_vec();
        shapes.dedup();
        let per_break = if text::width(name, size) < SHORT * size { 12.0 } else { 3.0 };
        let place = |lines: Vec<Rich>| {
            let (width, height) = (text::widest(&lines, size), LEADING * size * lines.len() as f64);
            let (cost, rect) =
                (width <= room.width() && height <= room.height()).then(|| search(width, height))??;
            Some(Place {
                cost: cost + per_break * (lines.len() as f64 - 1.0).powi(2),
                rect,
                lines,
                is_remote: false,
            })
        };
        shapes.into_iter().filter_map(place).min_by(|a, b| a.cost.total_cmp(&b.cost))
    }

    fn choose(&self, request: &Request, size: f64) -> Option<Place> {
        let near = self.near(request, size);
        let hidden = near.as_ref().map_or(f64::INFINITY, |place| self.ink_in(&place.rect));
        if hidden <= TOLERATED_INK {
            return near;
        }
        let remote = self.anywhere(request, size).map(|place| Place { is_remote: true, ..place });
        remote.filter(|place| self.ink_in(&place.rect) < 0.5 * hidden).or(near)
    }

    fn near(&self, request: &Request, size: f64) -> Option<Place> {
        let mut best: Option<Place> = None;
        // A curve squeezed between two others is named from further off, sooner than hide one.
        for gap in [0.0, 0.5 * size, size, 2.2 * size] {
            if best.as_ref().is_some_and(|best| self.ink_in(&best.rect) <= 1.0) {
                break;
            }
            let search = |width, height| {
                self.best_place(request, width, height, gap).map(|(cost, rect)| (cost + 0.5 * gap, rect))
            };
            let further = self.best_shape(&request.name, size, search);
            best = best.into_iter().chain(further).min_by(|a, b| a.cost.total_cmp(&b.cost));
        }
        best
    }

    /// Tries the whole frame.
    fn anywhere(&self, request: &Request, size: f64) -> Option<Place> {
        let (room, step) = (self.frame.grown(-2.0), 0.5 * size);
        let targets = request.pixels.iter().step_by(request.pixels.len() / 16 + 1);
        let cost = |rect: &Rect| {
            let away = targets.clone().map(|&pixel| distance(rect.nearest(pixel), pixel));
            6.0 * self.ink_in(&rect.grown(1.0)) + away.fold(f64::INFINITY, f64::min)
        };
        self.best_shape(&request.name, size, |width, height| {
            let offsets =
                |spare: f64| (0..=(spare / step).ceil() as u32).map(move |i| spare.min(f64::from(i) * step));
            let corners = offsets(room.height() - height).flat_map(|down| {
                offsets(room.width() - width).map(move |across| (room.left + across, room.top + down))
            });
            let free =
                corners.map(|corner| Rect::sized(corner, width, height)).filter(|rect| self.is_free(rect));
            free.map(|rect| (cost(&rect), rect)).min_by(|a, b| a.0.total_cmp(&b.0))
        })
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

    fn is_by_another_spot(&self, label: &Rect, own: &[Point]) -> bool {
        let gap = |pixel: Point| distance(label.nearest(pixel), pixel);
        matches!(own, &[own] if self.spots.iter().any(|&other| gap(other) < gap(own)))
    }

    fn best_place(&self, request: &Request, width: f64, height: f64, gap: f64) -> Option<(f64, Rect)> {
        let (room, pixels) = (self.frame.grown(-2.0), &request.pixels);
        let mut best: Option<(f64, Rect)> = None;
        let mut consider = |centre: Point, preference: f64| {
            let wanted = Rect::around(centre, width, height);
            let rect = wanted.moved_into(&room);
            if !self.is_free(&rect) {
                return;
            }
            let on_grid = self.grid.iter().any(|y| (rect.top..rect.bottom).contains(y));
            let plain_cost = 6.0 * self.ink_in(&rect.grown(1.0))
                + 0.02 * distance(centre, rect.centre())
                + f64::from(u8::from(on_grid))
                + if self.is_by_another_spot(&rect, pixels) { MISLEADING } else { 0.0 }
                + preference;
            if best.is_some_and(|best| plain_cost >= best.0) {
                return;
            }
            // A label should hug its own curve and keep away from the others.
            let around = rect.grown(16.0);
            let cost = plain_cost
                + match request.attachment {
                    Attachment::Beside | Attachment::Pointing => {
                        let own = pixels.iter().filter(|pixel| around.contains(**pixel)).count() as f64;
                        0.25 * (self.ink_in(&around) - own).max(0.0)
                    }
                    Attachment::Over => 0.0,
                };
            if best.is_none_or(|best| cost < best.0) {
                best = Some((cost, rect));
            }
        };
        match request.attachment {
            Attachment::Beside | Attachment::Pointing => {
                let stride = pixels.len() / PLACES_TRIED + 1;
                for (from_end, &(x, y)) in pixels.iter().rev().enumerate().step_by(stride) {
                    // Where curves run together, a label could be anyone's.
                    let crowding = (self.ink_in(&Rect::around((x, y), 8.0, 8.0)) - 6.0).clamp(0.0, 12.0);
                    for (rank, (dx, dy)) in DIRECTIONS.into_iter().enumerate() {
                        let centre =
                            (x + dx * (width / 2.0 + 8.0 + gap), y + dy * (height / 2.0 + 6.0 + gap));
                        consider(
                            centre,
                            5.0 * (from_end as f64 / pixels.len() as f64 - 0.15).abs()
                                + 0.15 * rank as f64
                                + crowding,
                        );
                    }
                }
            }
            Attachment::Over => {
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

/// A line from a label to its mark, if that is far off or some other named mark is at least as near.
fn leader(place: &Place, own: &Request, all: &[Request], size: f64) -> Option<[Point; 2]> {
    let label = place.rect;
    let nearest = |request: &Request| {
        let gaps = request.pixels.iter().map(|&pixel| (distance(label.nearest(pixel), pixel), pixel));
        gaps.min_by(|a, b| a.0.total_cmp(&b.0))
    };
    let (gap, pixel) = nearest(own)?;
    let is_rival = |other: &Request| {
        other.mark.role != own.mark.role || other.is_curve() && own.is_curve() && other.name != own.name
    };
    let rivals = all.iter().filter(|other| is_rival(other) && other.attachment != Attachment::Over);
    let unclear = match own.attachment {
        Attachment::Pointing => true,
        Attachment::Over => gap > size,
        Attachment::Beside => gap > 1.8 * size || rivals.filter_map(nearest).any(|other| other.0 < gap + 1.0),
    };
    (gap > 4.0 && (unclear || place.is_remote)).then(|| [label.nearest(pixel), pixel])
}

//! Each shape of mark, from data units to clipped items of the scene.

use super::geometry::{dashes, walk};
use super::labels::{Attachment, Labels, Request, lettered};
use super::scene::Item;
use super::{Frame, Rect, Scene};
use crate::figure::{Cell, Colour, Fill, Mark, Point, Role, Shape};

/// Returns what the mark asks of its label. `whole` says that the x axis counts something.
pub fn draw<'a>(
    scene: &mut Scene,
    frame: &Frame,
    whole: bool,
    mark: &'a Mark,
    labels: &mut Labels,
) -> Option<Request<'a>> {
    let mut pen = Pen { scene, frame, mark, labels, attachment: Attachment::Beside };
    let rect = frame.rect;
    let pixels = match &mark.shape {
        Shape::Line(points) if whole => pen.counted(points),
        Shape::Line(_) | Shape::Formula(_) => pen.curve(&mark.vertices(&frame.x)),
        Shape::Segments(segments) => segments.iter().flat_map(|&(a, b)| pen.curve(&[a, b])).collect(),
        Shape::VerticalRule(x) => {
            let across = frame.pixel((*x, frame.y.from)).0;
            pen.stroke(&[(across, rect.bottom), (across, rect.top)])
        }
        Shape::HorizontalRule(y) => {
            let height = frame.pixel((frame.x.from, *y)).1;
            pen.stroke(&[(rect.left, height), (rect.right, height)])
        }
        Shape::Band(band) => pen.band(band),
        Shape::Points(points) => pen.points(points),
        Shape::Bars(bars) => pen.bars(bars),
        Shape::Cells(cells) => {
            pen.attachment = Attachment::Over;
            cells.iter().filter_map(|cell| pen.cell(cell)).collect()
        }
        Shape::Pile(pile) => super::piles::draw(pen.scene, frame, pile, mark.opacity, pen.labels),
        Shape::Region { x, y } => pen.region(*x, *y),
        Shape::Text(at) => vec![frame.pixel_within(*at)],
        // It sets its own words: see `steps`.
        Shape::Step(_) => return None,
    };
    let (words, attachment) = (mark.label()?, pen.attachment);
    if !pixels.is_empty() {
        return Some(Request { mark, name: lettered(mark, words), attachment, pixels });
    }
    let (arrow, pixels) = beyond(frame, mark)?;
    Some(Request { mark, name: lettered(mark, &format!("{words}{arrow}")), attachment, pixels })
}

/// For a curve or dot that left no trail: which way it lies from the frame, and the pixels of that edge.
/// A shaded area that is out of sight has nothing to name.
fn beyond(frame: &Frame, mark: &Mark) -> Option<(&'static str, Vec<Point>)> {
    let (x, y) = (&frame.x, &frame.y);
    let points = match &mark.shape {
        Shape::Points(points) => points.clone(),
        Shape::Segments(segments) => segments.iter().flat_map(|&(a, b)| [a, b]).collect(),
        Shape::VerticalRule(at) => vec![(*at, y.value(0.5))],
        Shape::HorizontalRule(at) => vec![(x.value(0.5), *at)],
        _ => mark.vertices(x),
    };
    let arrow = |&point: &Point| match (x.fraction(point.0), y.fraction(point.1)) {
        (across, _) if across > 1.0 + 1e-9 => "\u{a0}→",
        (across, _) if across < -1e-9 || across.is_nan() => "\u{a0}←",
        (_, up) if up > 1.0 => "\u{a0}↑",
        (_, up) if up < 0.0 || up.is_nan() => "\u{a0}↓",
        _ => "",
    };
    let known: Vec<Point> = points.into_iter().filter(|point| !(point.0 + point.1).is_nan()).collect();
    let way = arrow(known.get(known.len() / 2)?);
    Some((
        way,
        known.iter().filter(|point| arrow(point) == way).map(|point| frame.pixel_within(*point)).collect(),
    ))
}

/// Its methods draw one shape and return the pixels that a label may attach to.
struct Pen<'a> {
    scene: &'a mut Scene,
    frame: &'a Frame,
    mark: &'a Mark,
    labels: &'a mut Labels,
    attachment: Attachment,
}

impl Pen<'_> {
    fn add(&mut self, item: Item) {
        self.scene.add(item, self.mark.role.colour(), self.mark.opacity);
    }

    fn shows(&self, pixel: Point) -> bool {
        self.frame.rect.grown(0.5).contains(pixel)
    }

    fn visible(&self, x: (f64, f64), y: (f64, f64)) -> Option<Rect> {
        let rect = Rect::between(self.frame.pixel_within((x.0, y.0)), self.frame.pixel_within((x.1, y.1)));
        (rect.width() > 0.0 && rect.height() > 0.0).then_some(rect)
    }

    fn stroke(&mut self, pixels: &[Point]) -> Vec<Point> {
        let width = self.mark.size * self.scene.style.scale;
        let mut trail = Vec::new();
        for part in self.frame.rect.grown(0.01).clip(pixels) {
            for points in dashes(&part, self.mark.dash, width.max(2.0)) {
                self.add(Item::Path { points, width });
            }
            trail.extend(walk(&part, 3.0));
        }
        self.labels.avoid(&trail, self.mark.opacity);
        trail
    }

    fn curve(&mut self, points: &[Point]) -> Vec<Point> {
        let Frame { rect, y: heights, .. } = *self.frame;
        let pixel = |&(x, y): &Point| match self.frame.pixel((x, y)) {
            // A log axis has no 0, and the last step would end in the air.
            (across, _) if self.mark.stepped && heights.fraction(y) == f64::NEG_INFINITY => {
                (across, rect.bottom + 1.0)
            }
            pixel => pixel,
        };
        self.stroke(&points.iter().map(pixel).collect::<Vec<_>>())
    }

    /// A line over whole numbers. The truth may be anywhere between the sizes tried, so those are dotted.
    fn counted(&mut self, points: &[Point]) -> Vec<Point> {
        if self.mark.stepped {
            let corner = |pair: &[Point]| (pair[1].0 == pair[0].0 + 1.0).then_some((pair[1].0, pair[0].1));
            let later = points.windows(2).flat_map(|pair| corner(pair).into_iter().chain([pair[1]]));
            return self.curve(&points.first().copied().into_iter().chain(later).collect::<Vec<_>>());
        }
        let radius = (0.5 * self.mark.size + 1.5) * self.scene.style.scale;
        if self.mark.role == Role::Truth && 4.0 * radius * points.len() as f64 <= self.frame.rect.width() {
            for centre in points.iter().map(|point| self.frame.pixel(*point)) {
                if self.shows(centre) {
                    self.add(Item::Disc { centre, radius });
                }
            }
        }
        self.curve(points)
    }

    fn band(&mut self, band: &[(f64, f64, f64)]) -> Vec<Point> {
        let frame = self.frame;
        // Clipped at the sides, and pressed against the top and bottom.
        let edge = |pick: fn(&(f64, f64, f64)) -> f64| -> Vec<Point> {
            let pixel = |row: &(f64, f64, f64)| {
                (frame.pixel((row.0, 1.0)).0, frame.pixel_within((row.0, pick(row))).1)
            };
            frame.rect.grown(0.01).clip(&band.iter().map(pixel).collect::<Vec<_>>()).concat()
        };
        let (low, high) = (edge(|row| row.1), edge(|row| row.2));
        let trail = walk(&high, 3.0);
        self.labels.avoid(&trail, 0.3);
        self.labels.avoid(&walk(&low, 3.0), 0.3);
        if !high.is_empty() {
            self.add(Item::Polygon(high.into_iter().chain(low.into_iter().rev()).collect()));
        }
        trail
    }

    fn points(&mut self, points: &[Point]) -> Vec<Point> {
        let radius = self.mark.size * self.scene.style.scale;
        let centres: Vec<Point> =
            points.iter().map(|p| self.frame.pixel(*p)).filter(|p| self.shows(*p)).collect();
        for &centre in &centres {
            if self.mark.size >= 4.0 {
                self.scene.add(Item::Disc { centre, radius: radius + 1.5 }, Colour::PAPER, self.mark.opacity);
                self.labels.avoid(&[centre], 8.0);
            }
            self.add(Item::Disc { centre, radius });
        }
        self.labels.avoid(&centres, self.mark.opacity);
        centres
    }

    fn bars(&mut self, bars: &[(f64, f64, f64)]) -> Vec<Point> {
        let mut tops = Vec::new();
        for &(left, right, height) in bars {
            let Some(mut bar) = self.visible((left, right), (0.0, height)) else { continue };
            if bar.width() > 4.0 {
                bar.right -= 1.0;
            }
            bar.top = bar.top.min(bar.bottom - 1.5);
            self.scene.block(bar, self.mark.role.colour(), self.mark.opacity);
            let middle = bar.centre().0;
            let outline =
                [(bar.left, bar.bottom), (bar.left, bar.top), (bar.right, bar.top), (bar.right, bar.bottom)];
            self.labels.avoid(&walk(&outline, 3.0), 0.25);
            tops.push((middle, bar.top));
        }
        tops
    }

    fn cell(&mut self, cell: &Cell) -> Option<Point> {
        let rect = self.visible(cell.x, cell.y)?;
        let (role, strength) = match cell.fill {
            Fill::Role(role) => (role, 0.22),
            Fill::Heat(heat) if heat < 0.0 => (Role::Alarm, -heat),
            Fill::Heat(heat) => (self.mark.role, heat),
        };
        if strength > 0.0 {
            self.scene.block(rect, role.colour(), strength.min(1.0) * self.mark.opacity);
        }
        // A region's label should not cross into the next region.
        if matches!(cell.fill, Fill::Role(_)) && rect.right < self.frame.rect.right - 1.0 {
            self.labels.avoid(&[(rect.right, rect.centre().1)], 1.0);
        }
        Some(rect.centre())
    }

    fn region(&mut self, x: (f64, f64), y: (f64, f64)) -> Vec<Point> {
        let Some(rect) = self.visible(x, y) else { return Vec::new() };
        self.scene.block(rect, self.mark.role.colour(), self.mark.opacity);
        // A label wider than a sliver would seem to name what lies beside it.
        if rect.width() < 4.0 * self.scene.style.font_size() {
            self.attachment = Attachment::Pointing;
            return walk(&[(rect.centre().0, rect.bottom), (rect.centre().0, rect.top)], 3.0);
        }
        self.attachment = Attachment::Over;
        let column = |share: f64| {
            let x = rect.left + share * rect.width();
            walk(&[(x, rect.top), (x, rect.bottom)], 8.0)
        };
        [0.3, 0.5, 0.7].into_iter().flat_map(column).collect()
    }
}

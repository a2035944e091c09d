//! Each shape of mark, from data units to clipped items of the scene.

use super::geometry::{dashes, walk};
use super::labels::{Anchor, Labels};
use super::scene::Item;
use super::{Frame, Rect, Scene};
use crate::figure::{Cell, Colour, Fill, Mark, Point, Role, Shape};

pub fn draw(scene: &mut Scene, frame: &Frame, mark: &Mark, labels: &mut Labels) {
    let mut pen = Pen { scene, frame, mark, labels };
    let rect = frame.rect;
    let anchor = match &mark.shape {
        Shape::Line(_) | Shape::Formula(_) => {
            let pixels: Vec<Point> = mark.vertices(&frame.x).into_iter().map(|p| frame.pixel(p)).collect();
            Anchor::Beside(pen.stroke(&pixels))
        }
        Shape::Segments(segments) => Anchor::Beside(
            segments.iter().flat_map(|&(a, b)| pen.stroke(&[frame.pixel(a), frame.pixel(b)])).collect(),
        ),
        Shape::VerticalRule(x) => {
            let across = frame.pixel((*x, frame.y.from)).0;
            Anchor::Beside(pen.stroke(&[(across, rect.bottom), (across, rect.top)]))
        }
        Shape::HorizontalRule(y) => {
            let height = frame.pixel((frame.x.from, *y)).1;
            Anchor::Beside(pen.stroke(&[(rect.left, height), (rect.right, height)]))
        }
        Shape::Band(band) => Anchor::Beside(pen.band(band)),
        Shape::Points(points) => Anchor::Beside(pen.points(points)),
        Shape::Bars(bars) => Anchor::Beside(pen.bars(bars)),
        Shape::Cells(cells) => Anchor::Over(cells.iter().filter_map(|cell| pen.cell(cell)).collect()),
        Shape::Region { x, y } => Anchor::Over(pen.region(*x, *y)),
        Shape::Text(at) => {
            Anchor::Beside(Some(frame.pixel(*at)).into_iter().filter(|p| pen.shows(*p)).collect())
        }
    };
    if let Some(label) = mark.label() {
        labels.request(label, mark.role, anchor);
    }
}

/// Its methods draw one shape and return the pixels that a label may attach to.
struct Pen<'a> {
    scene: &'a mut Scene,
    frame: &'a Frame,
    mark: &'a Mark,
    labels: &'a mut Labels,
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
            return Vec::new();
        }
        let column = |share: f64| {
            let x = rect.left + share * rect.width();
            walk(&[(x, rect.top), (x, rect.bottom)], 8.0)
        };
        [0.3, 0.5, 0.7].into_iter().flat_map(column).collect()
    }
}

//! Stacks the dots of a dot plot, as large as they fit.

use super::labels::Labels;
use super::scene::Item;
use super::{Frame, Scene};
use crate::figure::{Colour, Dot, Pile, Point};

/// A diameter, in CSS pixels. Past it, a tall column's dots overlap.
const LEAST: f64 = 3.5;
/// Values at least so many pixels apart get a column each. Where columns must serve for several, there are at least so many.
const DISTINCT: f64 = 6.0;
const FEWEST_COLUMNS: f64 = 50.0;
const SHRINK: f64 = 0.88;

struct Columns {
    diameter: f64,
    /// The pixel of the first column, and from one to the next.
    first: f64,
    pitch: f64,
    /// The column and the place in it of each dot that is in sight.
    places: Vec<Option<(usize, usize)>>,
    tallest: usize,
}

impl Columns {
    fn new(pile: &Pile, frame: &Frame, gap: f64, diameter: f64) -> Self {
        let pitch = if gap > 1e-3 { gap * (diameter / gap - 1e-9).ceil() } else { diameter };
        let across = |x: f64| frame.pixel((x, 0.0)).0;
        // A column stands in the middle of its values.
        let middle = across(pile.anchor) + if gap > 1e-3 { 0.5 * (pitch - gap) } else { 0.0 };
        let first = frame.rect.left - (frame.rect.left - middle).rem_euclid(pitch);
        let mut counts = vec![0; (frame.rect.width() / pitch) as usize + 3];
        let place = |dot: &Dot| {
            let x = Some(across(dot.x)).filter(|x| (frame.rect.left..=frame.rect.right).contains(x))?;
            let column = ((x - first) / pitch + 0.5) as usize;
            let count = counts.get_mut(column)?;
            *count += 1;
            Some((column, *count - 1))
        };
        let places = pile.dots.iter().map(place).collect();
        Self { diameter, first, pitch, places, tallest: counts.into_iter().fold(1, usize::max) }
    }

    /// How many dots can lie side by side in a column, with a space before the next.
    fn widest(&self) -> usize {
        ((self.pitch / self.diameter - 0.25) as usize).max(1)
    }
}

/// Returns where the last dot comes to rest, if that is in sight.
pub fn draw(scene: &mut Scene, frame: &Frame, pile: &Pile, opacity: f64, labels: &mut Labels) -> Vec<Point> {
    let (scale, room) = (scene.style.scale, pile.height * frame.rect.height() - 2.0);
    let gap = (pile.gap / (frame.x.to - frame.x.from)).abs() * frame.rect.width();
    let widest = if pile.keeps_apart || gap >= DISTINCT { gap } else { frame.rect.width() / FEWEST_COLUMNS };
    let mut diameter = (pile.largest * scale).min(room).min(widest).max(LEAST);
    let (columns, abreast) = loop {
        let columns = Columns::new(pile, frame, gap, diameter);
        let (needed, widest) =
            (columns.tallest.div_ceil(((room / diameter) as usize).max(1)), columns.widest());
        if needed <= widest || diameter * SHRINK < LEAST {
            break (columns, needed.min(widest));
        }
        diameter *= SHRINK;
    };
    let rise = diameter.min(room / columns.tallest.div_ceil(abreast) as f64);
    let (radius, mut last) = (0.45 * diameter, None);
    for (index, (dot, place)) in pile.dots.iter().zip(&columns.places).enumerate() {
        last = place.map(|(column, place)| {
            let aside = (place % abreast) as f64 - 0.5 * (abreast - 1) as f64;
            let x = columns.first + column as f64 * columns.pitch + aside * columns.diameter;
            (x, frame.rect.bottom - 1.0 - 0.5 * diameter - (place / abreast) as f64 * rise)
        });
        let Some(mut centre) = last else { continue };
        labels.avoid(&[centre], diameter);
        let (mut radius, colour) = (radius, dot.role.colour());
        if let Some(fallen) = pile.fallen.filter(|_| index + 1 == pile.dots.len()) {
            centre.1 += (1.0 - fallen) * (frame.rect.top + radius - centre.1);
            radius = (1.2 * radius).max(5.0 * scale);
            scene.add(Item::Disc { centre, radius: radius + 1.0 }, Colour::PAPER, opacity);
        }
        if dot.fill == 0.0 {
            scene.add(Item::Disc { centre, radius }, colour, opacity);
            scene.add(Item::Disc { centre, radius: radius - scale.min(0.3 * radius) }, Colour::PAPER, 1.0);
        } else {
            scene.add(Item::Disc { centre, radius }, colour, opacity * dot.fill);
        }
    }
    last.into_iter().collect()
}

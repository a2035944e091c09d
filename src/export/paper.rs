//! A figure for paper, where nothing can be pressed and colour may be lost. Curves have their dashes already.

use crate::figure::{Cell, Figure, Fill, Mark, Role, Shape};

/// All hues are about equally dark, so the areas of one figure take these shades in turn.
const SHADES: [f64; 3] = [1.0, 0.4, 1.6];

pub fn for_paper(figure: &Figure) -> Figure {
    let (mut marks, mut shaded) = (Vec::new(), Vec::new());
    let mut shade = |role: Role| {
        let index = shaded.iter().position(|known| *known == role).unwrap_or(shaded.len());
        shaded.extend((index == shaded.len()).then_some(role));
        SHADES[index % SHADES.len()]
    };
    for mut mark in figure.marks.iter().cloned() {
        let mut cues = Vec::new();
        match &mut mark.shape {
            Shape::Step(step) => step.link = None,
            Shape::Bars(_) => mark.opacity = (mark.opacity * shade(mark.role)).min(1.0),
            Shape::Cells(cells) => {
                cues = minus_signs(cells);
                if let Some(Cell { fill: Fill::Role(role), .. }) = cells.first() {
                    mark.opacity *= shade(*role);
                }
            }
            _ => {}
        }
        marks.push(mark);
        marks.extend((!cues.is_empty()).then(|| Mark::new(Role::Truth, Shape::Segments(cues)).sized(1.5)));
    }
    Figure { marks, ..figure.clone() }
}

/// On the screen, only its hue says that a cell is negative.
fn minus_signs(cells: &[Cell]) -> Vec<((f64, f64), (f64, f64))> {
    let sign = |Cell { x: (left, right), y, .. }: &Cell| {
        let (inset, middle) = (0.25 * (right - left), (y.0 + y.1) / 2.0);
        ((left + inset, middle), (right - inset, middle))
    };
    cells.iter().filter(|cell| matches!(cell.fill, Fill::Heat(heat) if heat < -0.05)).map(sign).collect()
}

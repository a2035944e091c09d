//! The numbers behind a figure.

use serde::Serialize;

use crate::figure::{Figure, Shape};

/// One named mark. A number that is not finite crosses to JavaScript as `null`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Plotted {
    pub figure: String,
    pub series: String,
    /// Those of x, x2, y, y2 and value that the mark has; x2 and y2 are the far ends of ranges.
    pub columns: Vec<String>,
    pub rows: Vec<Vec<f64>>,
}

const COLUMNS: [&str; 5] = ["x", "x2", "y", "y2", "value"];

pub fn plotted(figure: &Figure) -> Vec<Plotted> {
    let mut all = Vec::new();
    for mark in figure.marks.iter().filter(|mark| !mark.name.is_empty()) {
        let (columns, rows): (&[&str], Vec<Vec<f64>>) = match &mark.shape {
            Shape::Line(_) | Shape::Formula(_) => {
                let vertices = mark.vertices(&figure.x.shown(figure.x.span));
                (&["x", "y"], vertices.iter().filter(|p| !p.1.is_nan()).map(|p| vec![p.0, p.1]).collect())
            }
            Shape::Points(points) => (&["x", "y"], points.iter().map(|p| vec![p.0, p.1]).collect()),
            Shape::Pile(pile) => (&["x"], pile.dots.iter().map(|dot| vec![dot.x]).collect()),
            Shape::Band(band) => (&["x", "y", "y2"], band.iter().map(|b| vec![b.0, b.1, b.2]).collect()),
            Shape::Bars(bars) => (&["x", "x2", "y"], bars.iter().map(|b| vec![b.0, b.1, b.2]).collect()),
            Shape::Segments(segments) => {
                (&COLUMNS[..4], segments.iter().map(|(a, b)| vec![a.0, b.0, a.1, b.1]).collect())
            }
            Shape::Cells(cells) => {
                (&COLUMNS, cells.iter().map(|c| vec![c.x.0, c.x.1, c.y.0, c.y.1, c.value]).collect())
            }
            Shape::Region { x, y } => (&COLUMNS[..4], vec![vec![x.0, x.1, y.0, y.1]]),
            Shape::VerticalRule(x) => (&["x"], vec![vec![*x]]),
            Shape::HorizontalRule(y) => (&["y"], vec![vec![*y]]),
            Shape::Step(step) => {
                (&COLUMNS[..3], step.bar.iter().map(|bar| vec![bar.from, bar.to, step.y]).collect())
            }
            Shape::Text(at) => (&["x", "y"], vec![vec![at.0, at.1]]),
        };
        let columns = columns.iter().map(|&name| name.to_owned()).collect();
        all.push(Plotted { figure: figure.id.to_owned(), series: mark.name.clone(), columns, rows });
    }
    all
}

/// One row for each plotted point.
pub fn csv(all: &[Plotted]) -> String {
    let mut csv = format!("figure,series,{}\n", COLUMNS.join(","));
    for series in all {
        let names = format!("{},{}", text_cell(&series.figure), text_cell(&series.series));
        for row in &series.rows {
            let cell = |name: &str| {
                let value = series.columns.iter().position(|column| column == name).map(|i| row[i]);
                value.filter(|value| value.is_finite()).map_or(String::new(), |value| format!("{value:?}"))
            };
            csv += &format!("{names},{}\n", COLUMNS.map(cell).join(","));
        }
    }
    csv
}

/// Quoted, and with an apostrophe before anything that a spreadsheet would run as a formula.
fn text_cell(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}

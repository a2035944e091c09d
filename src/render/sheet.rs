//! A sentence, its panels and their caption on one sheet, for export.

use super::{Rect, Scene, Style, lay_out, paint, text, tikz};
use crate::figure::{Colour, Figure, Point, Rich, Role};
use crate::input::{Error, Result};

pub const USUAL_WIDTH: f64 = 1000.0;
/// Type shrinks no further than this to fit a small sheet.
const LEAST_SCALE: f64 = 0.5;
/// In type sizes: the width and height that a panel wants, and the height that it cannot do without.
const ROOMY: (f64, f64) = (22.0, 13.0);
const LEAST_HEIGHT: f64 = 6.0;

/// Sizes are in CSS pixels.
pub struct Sheet<'a> {
    pub sentence: &'a Rich,
    pub panels: &'a [Figure],
    pub caption: Rich,
    pub notes: &'a [Rich],
    pub width: f64,
    /// By default, what suits the width.
    pub height: Option<f64>,
    pub dark: bool,
}

impl<'a> Sheet<'a> {
    pub fn new(sentence: &'a Rich, panels: &'a [Figure], notes: &'a [Rich]) -> Self {
        Self {
            sentence,
            panels,
            caption: Rich::default(),
            notes,
            width: USUAL_WIDTH,
            height: None,
            dark: false,
        }
    }

    pub fn svg(&self) -> Result<String> {
        self.scene().map(|(scene, height)| paint::as_svg(scene, self.width as u32, height as u32))
    }

    pub fn tikz(&self) -> Result<String> {
        self.scene().map(|(scene, height)| tikz::as_tikz(&scene, self.width, height))
    }

    /// With its height.
    fn scene(&self) -> Result<(Scene, f64)> {
        let (rows, margin) = (self.rows(), self.margin());
        let (style, row_height) = self.fit(&rows)?;
        let mut scene = Scene::new(style);
        let mut top = self.head(&mut scene);
        let mean_tier = rows.iter().map(|row| row[0].tier.unwrap_or(1.0)).sum::<f64>() / rows.len() as f64;
        for row in rows {
            let row_height =
                row_height * row[0].tier.map_or(1.0, |tier| (tier + mean_tier) / (2.0 * mean_tier));
            let width = (self.width - margin) / row.len() as f64 - margin;
            for (column, figure) in row.iter().enumerate() {
                let left = margin + column as f64 * (width + margin);
                let below = paragraph(&mut scene, &figure.title, (left, top), width, 1.0, Role::Truth);
                let bounds = Rect { left, top: below, right: left + width, bottom: top + row_height };
                scene
                    .items
                    .extend(lay_out(figure, [figure.x.span, figure.y.span], bounds, style).scene.items);
            }
            top += row_height + margin / 2.0;
        }
        let end = self.foot(&mut scene, top);
        let (mut sheet, height) = (Scene::new(style), self.height.unwrap_or(end.ceil()));
        sheet.block(Rect::sized((0.0, 0.0), self.width, height), Colour::PAPER, 1.0);
        sheet.items.extend(scene.items);
        Ok((sheet, height))
    }

    fn margin(&self) -> f64 {
        (0.016 * self.width).round()
    }

    /// Two to a row, unless a narrow sheet has the height to stack its two.
    fn rows(&self) -> Vec<&'a [Figure]> {
        let is_tall = self.height.is_none_or(|height| height >= self.width);
        let columns = if self.width < 640.0 && self.panels.len() <= 2 && is_tall { 1 } else { 2 };
        self.panels.chunk_by(|a, b| !a.wide && !b.wide).flat_map(|run| run.chunks(columns)).collect()
    }

    /// The largest type that leaves the panels room, and the height of each row of them.
    fn fit(&self, rows: &[&[Figure]]) -> Result<(Style, f64)> {
        let Self { width, dark, .. } = *self;
        let (count, columns) =
            (rows.len().max(1) as f64, rows.iter().map(|row| row.len()).max().unwrap_or(1));
        // A figure in a page of text has smaller type than the text, and one for a slide grows with the slide.
        let usual = (width / 560.0).clamp(0.8, 1.0).max(width / USUAL_WIDTH);
        let widest = width / columns as f64 / (ROOMY.0 * Style::default().font_size());
        let mut style = Style { dark, scale: usual.min(widest).max(LEAST_SCALE), ..Style::default() };
        let Some(height) = self.height else {
            let (share, lines) = match rows {
                _ if self.panels.len() > 1 && self.panels[0].tier.is_some() => (0.21, 14.0),
                [] | [_] => (0.48, 26.0),
                _ => (0.34, 20.0),
            };
            return Ok((style, (share * width).max(lines * style.font_size())));
        };
        loop {
            let mut trial = Scene::new(style);
            let top = self.head(&mut trial);
            let words = self.foot(&mut trial, top);
            let (row_height, size) = ((height - words) / count - self.margin() / 2.0, style.font_size());
            let is_roomy = row_height >= ROOMY.1 * size && words <= 0.45 * height;
            if is_roomy || (style.scale <= LEAST_SCALE && row_height >= LEAST_HEIGHT * size) {
                return Ok((style, row_height));
            } else if style.scale <= LEAST_SCALE {
                let least = (height + count * (LEAST_HEIGHT * size - row_height)).ceil();
                let reason =
                    format!("this figure needs {least} px; or leave out the sentence, or take one panel");
                return Err(Error::new(reason).key("height", &height.to_string()));
            }
            style.scale = (0.95 * style.scale).max(LEAST_SCALE);
        }
    }

    /// Returns where the panels start.
    fn head(&self, scene: &mut Scene) -> f64 {
        let margin = self.margin();
        // It stands out as a headline only where there is room for one.
        let size = (1.35 * self.width / (USUAL_WIDTH * scene.style.scale)).clamp(1.1, 1.35);
        paragraph(scene, self.sentence, (margin, margin), self.width - 2.0 * margin, size, Role::Truth)
            + margin / 2.0
    }

    /// Returns where the sheet ends.
    fn foot(&self, scene: &mut Scene, top: f64) -> f64 {
        let (margin, room) = (self.margin(), self.width - 2.0 * self.margin());
        let top = paragraph(scene, &self.caption, (margin, top), room, 1.0, Role::Truth);
        margin
            + self
                .notes
                .iter()
                .fold(top, |top, note| paragraph(scene, note, (margin, top), room, 1.0, Role::Muted))
    }
}

/// One figure as a canvas of this size shows it, with no paper behind it.
pub fn figure_svg(figure: &Figure, width: u32, height: u32) -> String {
    let bounds = Rect::sized((0.0, 0.0), width.into(), height.into());
    let layout = lay_out(figure, [figure.x.span, figure.y.span], bounds, Style::default());
    paint::as_svg(layout.scene, width, height)
}

/// In type `larger` times the usual. Returns the height at which the text ends.
fn paragraph(scene: &mut Scene, rich: &Rich, corner: Point, width: f64, larger: f64, role: Role) -> f64 {
    let size = larger * scene.style.font_size();
    let (mut lines, leading) = (text::fit(rich, size, width), 1.4 * size);
    lines.retain(|line| !line.is_empty());
    scene.write_lines(&lines, corner, size, leading, role.colour());
    lines.iter().fold(corner.1, |top, _| top + leading)
}

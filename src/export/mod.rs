//! A view as a figure for notes: what goes on the sheet, how large it is, and in which format.

mod caption;
mod paper;

use crate::figure::{Figure, Rich};
use crate::input::{Domain, Error, Result, choose, normalise};
use crate::render::{Sheet, USUAL_WIDTH};
use crate::scenario::Scenario;
use crate::view::kit::Page;
use caption::caption;
use paper::for_paper;

const OPTIONS: [&str; 7] = ["format", "width", "height", "panel", "sentence", "caption", "theme"];
/// 12 cm, which fits the text of LaTeX's `article`.
const TIKZ_WIDTH: f64 = 454.0;
/// In CSS pixels.
const UNITS: [(&str, f64); 5] =
    [("px", 1.0), ("cm", 96.0 / 2.54), ("mm", 9.6 / 2.54), ("in", 96.0), ("pt", 96.0 / 72.27)];
const LEAST_LENGTH: f64 = 150.0;
const MOST_LENGTH: f64 = 4000.0;

#[derive(Default)]
pub struct Export {
    is_tikz: bool,
    width: Option<f64>,
    height: Option<f64>,
    /// Empty for all of them.
    panel: String,
    /// With the sentence go the notes.
    omits_sentence: bool,
    omits_caption: bool,
    dark: bool,
}

impl Export {
    /// From options as they are typed. One that is empty has its default.
    pub fn read(options: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<Self> {
        let mut export = Self::default();
        for (name, text) in options.iter().map(|(name, text)| (name.as_ref(), text.as_ref())) {
            if !text.trim().is_empty() {
                export.set(name, text).map_err(|error| error.key(name, text))?;
            }
        }
        Ok(export)
    }

    fn set(&mut self, name: &str, text: &str) -> Result<()> {
        let is_second = |[first, second]: [&str; 2]| {
            choose(text, &[first, second])
                .map(|index| index == 1)
                .map_err(|_| Error::new(format!("must be {first} or {second}")))
        };
        match OPTIONS[choose(name, &OPTIONS)?] {
            "format" => self.is_tikz = is_second(["svg", "tikz"])?,
            "width" => self.width = Some(length(text)?),
            "height" => self.height = Some(length(text)?),
            "panel" => self.panel = text.into(),
            "sentence" => self.omits_sentence = is_second(["on", "off"])?,
            "caption" => self.omits_caption = is_second(["on", "off"])?,
            _ => self.dark = is_second(["light", "dark"])?,
        }
        Ok(())
    }

    pub fn write(&self, page: &Page, scenario: &Scenario) -> Result<String> {
        let (panels, silence) = (self.panels(page)?, Rich::default());
        let (sentence, notes) =
            if self.omits_sentence { (&silence, &[][..]) } else { (&page.sentence, &page.notes[..]) };
        let sheet = Sheet {
            caption: if self.omits_caption { Rich::default() } else { caption(scenario, &panels) },
            width: self.width.unwrap_or(if self.is_tikz { TIKZ_WIDTH } else { USUAL_WIDTH }),
            height: self.height,
            dark: self.dark,
            ..Sheet::new(sentence, &panels, notes)
        };
        if self.is_tikz { sheet.tikz() } else { sheet.svg() }
    }

    fn panels(&self, page: &Page) -> Result<Vec<Figure>> {
        if self.panel.is_empty() {
            return Ok(page.panels.iter().map(for_paper).collect());
        }
        let ids: Vec<&str> = page.figures().map(|figure| figure.id).collect();
        let index = choose(&self.panel, &ids).map_err(|error| error.key("panel", &self.panel))?;
        Ok(page.figures().nth(index).map(for_paper).into_iter().collect())
    }
}

/// In whole CSS pixels.
fn length(text: &str) -> Result<f64> {
    let text = normalise(text);
    let in_unit = |(unit, pixels): (&str, f64)| text.strip_suffix(unit).map(|number| (number, pixels));
    let (number, pixels) = UNITS.into_iter().find_map(in_unit).unwrap_or((&text, 1.0));
    let length =
        Domain::Real { min: 0.0, max: f64::MAX }.read(number).map(|number| (number * pixels).round());
    length.ok().filter(|length| (LEAST_LENGTH..=MOST_LENGTH).contains(length)).ok_or_else(|| {
        Error::new(format!(
            "must be from {LEAST_LENGTH} to {MOST_LENGTH} pixels, or that much in cm, mm, in or pt"
        ))
    })
}

//! Results for the JavaScript API. Each `demand…` starts the work that its answer needs;
//! the answers themselves only read what is known.

use serde::{Serialize, Serializer};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::lab::Lab;
use super::to_js;
use crate::analysis::{self, Analysis, MAX_POINTS, Report};
use crate::input::{Error, show};
use crate::render::{self, Plotted, Style};
use crate::scenario::Value;
use crate::view;

const MOST_VALUES: u64 = 20_000_000;

#[derive(Serialize, Tsify)]
pub struct Canonical(#[tsify(type = "[string, string | number][]")] Vec<(&'static str, Value)>);

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(x) => serializer.serialize_f64(*x),
            other => serializer.serialize_str(&other.text()),
        }
    }
}

#[derive(Serialize, Tsify)]
pub struct PlottedSeries(Vec<Plotted>);

#[wasm_bindgen]
impl Lab {
    pub fn scenario(&self) -> Result<Ts<Canonical>, JsError> {
        to_js(&Canonical(self.reader.course().scenario.canonical()))
    }

    #[wasm_bindgen(js_name = demandReport)]
    pub fn demand_report(&mut self, t: Option<Vec<f64>>) -> Result<(), JsError> {
        check_thresholds(t.as_deref().unwrap_or_default())?;
        let question = self.reader.course().scenario.question();
        self.work.round(|work| drop(Analysis::new(&question, t.as_deref(), work)));
        Ok(())
    }

    pub fn report(&mut self, t: Option<Vec<f64>>) -> Result<Ts<Report>, JsError> {
        let question = self.reader.course().scenario.question();
        to_js(&self.work.peek(|work| Analysis::new(&question, t.as_deref(), work).report()))
    }

    #[wasm_bindgen(js_name = demandValues)]
    pub fn demand_values(&mut self) -> Result<(), JsError> {
        let question = self.reader.course().scenario.question();
        analysis::afford(&question.setup)?;
        if question.reps() > MOST_VALUES {
            let error = Error::new(format!(
                "simulate returns every value, so at most {MOST_VALUES}; analyse allows more"
            ));
            return Err(error.key("reps", &question.reps().to_string()).into());
        }
        self.work.round(|work| drop(analysis::values(&question, work)));
        Ok(())
    }

    pub fn values(&mut self) -> js_sys::Float64Array {
        let question = self.reader.course().scenario.question();
        let values = self.work.peek(|work| analysis::values(&question, work)).value.unwrap_or_default();
        js_sys::Float64Array::from(values.as_slice())
    }

    /// The page of the latest `refresh` as SVG.
    pub fn svg(&self, dark: bool) -> String {
        let view::kit::Page { sentence, panels, notes, .. } = &self.reader.screen.page;
        render::svg(sentence, panels, notes, Style { dark, ..Style::default() })
    }

    /// The numbers that the page of the latest `refresh` plots.
    pub fn plotted(&self) -> Result<Ts<PlottedSeries>, JsError> {
        to_js(&PlottedSeries(self.series()))
    }

    /// Those of one figure, which may be an inset.
    #[wasm_bindgen(js_name = plottedIn)]
    pub fn plotted_in(&self, id: &str) -> Result<Ts<PlottedSeries>, JsError> {
        let figure = self.reader.screen.page.figures().find(|figure| figure.id == id);
        to_js(&PlottedSeries(figure.map(render::plotted).unwrap_or_default()))
    }

    pub fn csv(&self) -> String {
        render::csv(&self.series())
    }
}

impl Lab {
    fn series(&self) -> Vec<Plotted> {
        self.reader.screen.page.panels.iter().flat_map(render::plotted).collect()
    }
}

fn check_thresholds(t: &[f64]) -> Result<(), Error> {
    if t.len() > MAX_POINTS {
        return Err(Error::new(format!("t has {} values; at most {MAX_POINTS} are allowed", t.len())));
    }
    match t.iter().find(|t| !(t.is_finite() && **t >= 0.0)) {
        Some(bad) => Err(Error::new("must be a finite number, 0 or more").key("t", &show(*bad))),
        None => Ok(()),
    }
}

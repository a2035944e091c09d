//! Results for the JavaScript API. Each `demand…` starts the work that its answer needs;
//! the answers themselves only read what is known.

use serde::{Serialize, Serializer};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::lab::{Lab, pairs};
use super::to_js;
use crate::analysis::Report;
use crate::answer;
use crate::export::Export;
use crate::render::{self, Plotted};
use crate::scenario::Value;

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

/// Refuses bad options of `figure` before any work is done for it.
#[wasm_bindgen(js_name = checkFigure)]
pub fn check_figure(names: Vec<String>, values: Vec<String>) -> Result<(), JsError> {
    Ok(Export::read(&pairs(names, values)).map(drop)?)
}

#[wasm_bindgen]
impl Lab {
    pub fn scenario(&self) -> Result<Ts<Canonical>, JsError> {
        to_js(&Canonical(self.reader.course().scenario.canonical()))
    }

    #[wasm_bindgen(js_name = demandReport)]
    pub fn demand_report(&mut self, t: Option<Vec<f64>>) -> Result<(), JsError> {
        let scenario = &self.reader.course().scenario;
        Ok(self.work.round(|work| answer::analysis(scenario, t.as_deref(), work).map(drop))?)
    }

    pub fn report(&mut self, t: Option<Vec<f64>>) -> Result<Ts<Report>, JsError> {
        let scenario = &self.reader.course().scenario;
        to_js(&self.work.peek(|work| answer::analysis(scenario, t.as_deref(), work))?.report())
    }

    #[wasm_bindgen(js_name = demandValues)]
    pub fn demand_values(&mut self) -> Result<(), JsError> {
        Ok(self.work.round(|work| answer::values(&self.reader.course().scenario, work).map(drop))?)
    }

    pub fn values(&mut self) -> Result<js_sys::Float64Array, JsError> {
        let values = self.work.peek(|work| answer::values(&self.reader.course().scenario, work))?;
        Ok(values.as_slice().into())
    }

    /// The page of the latest `refresh` as SVG or TikZ, with these options of [`Export`].
    pub fn figure(&self, names: Vec<String>, values: Vec<String>) -> Result<String, JsError> {
        let export = Export::read(&pairs(names, values))?;
        Ok(export.write(&self.reader.screen.page, &self.reader.course().scenario)?)
    }

    /// One of its figures, at this size in CSS pixels.
    #[wasm_bindgen(js_name = figureSvg)]
    pub fn figure_svg(&self, id: &str, width: u32, height: u32) -> String {
        let figure = self.reader.screen.page.figures().find(|figure| figure.id == id);
        figure.map(|figure| render::figure_svg(figure, width, height)).unwrap_or_default()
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

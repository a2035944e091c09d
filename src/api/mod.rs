//! Everything that JavaScript calls.

mod answers;
mod lab;
mod reader;
mod screen;
mod table;
mod teaching;
mod worker;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::input::Signature;
use crate::scenario::CORE;
use crate::{bound, law, stat, view};

/// Gives a panic's message to the trap, which would otherwise say only "unreachable".
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_val(js_sys::WebAssembly::RuntimeError::new(&panic.to_string()).into())
    }));
}

fn to_js<T: Tsify + Serialize>(value: &T) -> Result<Ts<T>, JsError> {
    Ok(Ts::from_rust(value)?)
}

/// The statistic of one sample. Observation `i` is the next `widths[i]` of `values`.
#[wasm_bindgen]
pub fn evaluate(stat: &str, values: &[f64], widths: &[u32]) -> Result<f64, JsError> {
    let mut values = values.iter().copied();
    let rows: Vec<Vec<f64>> =
        widths.iter().map(|&width| values.by_ref().take(width as usize).collect()).collect();
    Ok(stat::evaluate(stat, &rows)?)
}

#[wasm_bindgen(js_name = freshSeed)]
pub fn fresh_seed() -> Result<u32, JsError> {
    getrandom::u32().map_err(|error| JsError::new(&format!("no random seed is available: {error}")))
}

/// The names that a scenario may use, each with a few words about it.
#[derive(Serialize, Tsify)]
pub struct Catalogue {
    keys: Vec<(&'static str, String)>,
    views: Vec<(&'static str, &'static str)>,
    distributions: Vec<(String, &'static str)>,
    statistics: Vec<(String, &'static str)>,
    bounds: Vec<(&'static str, &'static str)>,
}

#[wasm_bindgen]
pub fn catalogue() -> Result<Ts<Catalogue>, JsError> {
    let all = || CORE.iter().chain(view::ALL.iter().flat_map(|view| view.outline.keys)).enumerate();
    // Some keys belong to several views.
    let distinct = all().filter(|(i, key)| all().take(*i).all(|(_, earlier)| earlier.name != key.name));
    let keys = distinct.map(|(_, key)| {
        let default = if key.default.is_empty() { String::new() } else { format!("default {}", key.default) };
        let mut parts = vec![key.label.replace('$', ""), key.kind.allowed(), default];
        parts.retain(|part| !part.is_empty());
        (key.name, parts.join("; "))
    });
    let usage = |signature: &Signature| {
        let names: Vec<&str> = signature.params.iter().map(|param| param.name).collect();
        let call = if names.is_empty() || signature.params.iter().any(|param| param.is_formula()) {
            signature.example.into()
        } else {
            format!("{}({})", signature.name, names.join(","))
        };
        (call, signature.title)
    };
    to_js(&Catalogue {
        keys: keys.collect(),
        views: view::ALL.iter().map(|view| (view.outline.id, view.question)).collect(),
        distributions: law::ALL.iter().map(|family| usage(&family.signature)).collect(),
        statistics: stat::ALL.iter().map(|family| usage(&family.signature)).collect(),
        bounds: bound::ALL.iter().map(|bound| (bound.id, bound.name)).collect(),
    })
}

//! Controls for the expression of a distribution or a statistic.

use super::control::picks;
use super::{Control, Pick, stops};
use crate::input::{Argument, Arguments, Domain, Param, Takes};

pub(super) fn menu(key: &str, label: &str, picks: Vec<Pick>) -> Control {
    Control::Menu { key: key.into(), label: label.into(), picks, compact: false }
}

/// A slider, a menu or a field for each parameter of the expression under `key`.
pub(super) fn arguments(key: &str, args: &Arguments) -> Vec<Control> {
    args.iter().map(|(param, value)| parameter(format!("{key}.{}", param.name), param, value)).collect()
}

pub(super) fn parameter(key: String, param: &Param, value: &Argument) -> Control {
    let (label, (from, to), text) = (param.label.into(), param.slider, value.text(param));
    let range = || if param.log { stops::logarithmic(from, to) } else { stops::linear(from, to) };
    let stops = match param.takes {
        Takes::Number { domain: Domain::Whole { .. }, .. } => stops::whole(range()),
        Takes::Number { .. } => range(),
        Takes::Word(words) => {
            let options: Vec<_> = words.iter().map(|&word| (word, word)).collect();
            return Control::Menu { key, label, picks: picks(&text, &options), compact: true };
        }
        Takes::Formula { hint, .. } => return Control::Field { key, label, text, hint: hint.into() },
    };
    let at = value.number().map_or(stops.len() / 2, |value| stops::nearest(&stops, value));
    Control::Slider { key, label, at, stops, text, compact: true }
}

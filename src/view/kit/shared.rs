//! Controls for the core keys, so that they look and move alike in every view.

use super::control::picks;
use super::{Button, Control, Pick, stops};
use crate::figure::{Face, Freedom, Handle, Rich, Role, change, numeral};
use crate::input::{Domain, Param, Signature, show};
use crate::scenario::{Key, Kind, Scenario};
use crate::{law, stat};

/// A longer expression is a data set, which nobody edits in a one-line field.
const LONGEST_TYPED: usize = 2000;

/// Which of a seed's samples a view shows.
pub const DRAW: Key = Key::new("draw", "Sample shown", Kind::Whole { min: 0.0, max: 1e9 }, "0");

pub fn draw_again(scenario: &Scenario, label: &str) -> Button {
    Button::new(label, change("draw", (scenario.number("draw") + 1.0).to_string()))
}

/// Opens the tail view on a statistic.
pub fn show_tail(label: &str, stat: &str) -> Button {
    Button::new(label, [change("view", "tail"), change("stat", stat)].concat())
}

/// The menu of distributions and the chosen one's parameters.
pub fn distribution(scenario: &Scenario) -> Vec<Control> {
    let law = &scenario.setup.law;
    let families: Vec<_> = law::ALL.iter().map(|family| (&family.signature, "")).collect();
    expression(scenario, "dist", &families, &law.family.signature, &law.args, &law.text)
}

/// The menu of statistics, the chosen one's parameters and its formula.
pub fn statistic(scenario: &Scenario) -> Vec<Control> {
    let setup = &scenario.setup;
    let families: Vec<_> = stat::ALL.iter().map(|family| (&family.signature, family.group)).collect();
    let mut controls =
        expression(scenario, "stat", &families, &setup.family.signature, &setup.args, &setup.stat_text);
    controls.push(Control::caption(Rich::of(Face::Maths, setup.family.tex)));
    controls
}

pub fn sample_size(scenario: &Scenario) -> Control {
    let least = f64::from(scenario.setup.family.min_n);
    Control::slider(scenario, "n", stops::whole(stops::logarithmic(least, 1e6)))
}

pub fn delta(scenario: &Scenario) -> Control {
    Control::slider(scenario, "delta", stops::delta())
}

pub fn side(scenario: &Scenario) -> Control {
    Control::choice(scenario, "side", &[("upper", "Upper"), ("lower", "Lower"), ("both", "Both")])
}

/// The line at height δ, for a figure whose y axis is a probability.
pub fn delta_rule(scenario: &Scenario) -> Handle {
    let delta = scenario.number("delta");
    let label = format!("δ = {}", numeral::trimmed(delta));
    Handle::new(label, Role::Accent, Freedom::HorizontalRule, (0.0, delta), |(_, y)| {
        change("delta", show(stops::snap(&stops::delta(), y)))
    })
}

fn expression(
    scenario: &Scenario,
    key: &str,
    families: &[(&Signature, &'static str)],
    chosen: &Signature,
    args: &[f64],
    text: &str,
) -> Vec<Control> {
    let pick = |&(signature, group): &(&Signature, &'static str)| Pick {
        label: signature.title.into(),
        value: signature.example.into(),
        group,
        selected: signature.name == chosen.name,
    };
    let (label, picks) = (scenario.key(key).label.into(), families.iter().map(pick).collect());
    let mut controls = vec![Control::Menu { key: key.into(), label, picks, compact: false }];
    controls.extend(chosen.params.iter().zip(args).map(|(param, &value)| argument(key, param, value)));
    if chosen.params.is_empty() && text != chosen.name && text.len() <= LONGEST_TYPED {
        controls.push(Control::Field {
            key: key.into(),
            label: "As text".into(),
            text: text.into(),
            hint: String::new(),
        });
    }
    controls
}

pub(super) fn argument(key: &str, param: &Param, value: f64) -> Control {
    let (key, label, (from, to)) = (format!("{key}.{}", param.name), param.label.into(), param.slider);
    let range = || if param.log { stops::logarithmic(from, to) } else { stops::linear(from, to) };
    let stops = match param.domain {
        Domain::Real { .. } => range(),
        Domain::Whole { .. } => stops::whole(range()),
        Domain::Word(words) => {
            let options: Vec<_> = words.iter().map(|&word| (word, word)).collect();
            return Control::Menu { key, label, picks: picks(&param.show(value), &options), compact: true };
        }
    };
    let text = if value.is_nan() { String::new() } else { show(value) };
    let at = if value.is_nan() { stops.len() / 2 } else { stops::nearest(&stops, value) };
    Control::Slider { key, label, at, stops, text, compact: true }
}

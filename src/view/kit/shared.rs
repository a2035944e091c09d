//! Controls for the core keys, so that they look and move alike in every view.

use super::parameters::{arguments, menu};
use super::{Button, Control, Pick, stops};
use crate::figure::{Changes, Face, Freedom, Handle, Rich, Role, change, numeral};
use crate::input::show;
use crate::scenario::{Key, Kind, Scenario};
use crate::setup::MAX_N;
use crate::stat;
use crate::stat::gibbs::{Loss, Model, NOISE};

/// Which of a seed's samples a view shows.
pub const DRAW: Key = Key::new("draw", "Sample shown", Kind::whole(0.0, 1e9), "0");

/// Which observation of a sample a view singles out.
pub const OBSERVATION: Key = Key::new("observation", "Observation $k$", Kind::whole(1.0, 1e6), "4");

pub fn draw_again(scenario: &Scenario, label: &str) -> Button {
    Button::new(label, change("draw", (scenario.number("draw") + 1.0).to_string()))
}

/// "In 99 of 100 samples", where δ allows such a count.
pub fn how_often(delta: f64) -> String {
    let is_whole =
        |total: &f64| (delta * total - (delta * total).round()).abs() < 1e-9 && delta * total > 0.5;
    match [100.0, 1e3, 1e4].into_iter().find(is_whole) {
        Some(total) => {
            format!("In {} of {} samples", numeral::count(total * (1.0 - delta)), numeral::count(total))
        }
        None => format!("Except with probability {}", numeral::trimmed(delta)),
    }
}

/// Opens the tail view on a statistic.
pub fn show_tail(label: &str, stat: &str) -> Button {
    Button::new(label, [change("view", "tail"), change("stat", stat)].concat())
}

/// The changes that open another view on this very scenario. Naming the statistic keeps that view's opening away.
pub fn go_to(scenario: &Scenario, view: &str, keys: &[(&str, &str)]) -> Changes {
    let both = [("view", view), ("stat", &scenario.setup.stat_text)];
    both.iter().chain(keys).flat_map(|(key, value)| change(key, *value)).collect()
}

/// The menu of distributions and the chosen one's parameters.
pub fn distribution(scenario: &Scenario) -> Vec<Control> {
    super::laws::controls(scenario)
}

/// The menu of statistics, the chosen one's parameters and its formula.
pub fn statistic(scenario: &Scenario) -> Vec<Control> {
    let setup = &scenario.setup;
    let pick = |family: &&stat::Family| Pick {
        label: family.signature.title.into(),
        value: family.signature.example.into(),
        group: family.class.heading(),
        selected: family.signature.name == setup.family.signature.name,
    };
    let mut controls = vec![menu("stat", scenario.key("stat").label, stat::ALL.iter().map(pick).collect())];
    controls.extend(statistic_arguments(scenario));
    let definition = setup.stat.definition().unwrap_or_else(|| setup.family.tex.into());
    controls.push(Control::caption(Rich::of(Face::Maths, definition)));
    controls.extend((setup.family.class == stat::Class::Gibbs).then(|| constants(scenario)));
    controls
}

/// Its parameters, without the label noise where the chosen loss reads no labels.
pub fn statistic_arguments(scenario: &Scenario) -> Vec<Control> {
    let setup = &scenario.setup;
    let mut controls = arguments("stat", &setup.args);
    if setup.family.class == stat::Class::Gibbs && Model::new(&setup.args).loss != Loss::Threshold {
        let noise = format!("stat.{}", NOISE.name);
        controls.retain(|control| !matches!(control, Control::Slider { key, .. } if *key == noise));
    }
    controls
}

pub fn sample_size(scenario: &Scenario) -> Control {
    let least = f64::from(scenario.setup.least_n());
    Control::slider(scenario, "n", stops::whole(stops::logarithmic(least, MAX_N.into())))
}

pub fn delta(scenario: &Scenario) -> Control {
    Control::slider(scenario, "delta", stops::delta())
}

pub fn constants(scenario: &Scenario) -> Control {
    Control::choice(scenario, "constants", &[("direct", "Direct"), ("chain-rule", "Chain rule")])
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

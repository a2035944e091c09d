//! Controls as data. Each sets a key; the page has one template for each kind.

use serde::Serialize;

use super::{Counter, Panel};
use crate::figure::{Changes, Rich, numeral};
use crate::input::Domain;
use crate::scenario::{Kind, Scenario};

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Control {
    /// A range input that moves among `stops`, with a typed field beside it.
    Slider {
        key: String,
        label: Rich,
        stops: Vec<f64>,
        at: usize,
        text: String,
        compact: bool,
    },
    /// A drop-down list.
    Menu {
        key: String,
        label: Rich,
        picks: Vec<Pick>,
        compact: bool,
    },
    /// A few alternatives, side by side.
    Choice {
        key: String,
        label: Rich,
        picks: Vec<Pick>,
    },
    Toggle {
        key: String,
        label: Rich,
        on: bool,
        /// What a press sets the key to.
        next: String,
    },
    Counter(Counter),
    /// Typed text. `hint` shows while it is empty.
    Field {
        key: String,
        label: Rich,
        text: String,
        hint: String,
    },
    /// Takes a table for `dist`. It shows once the reader's own data are in force, which have this name and checksum.
    Table {
        name: String,
        checksum: Option<u32>,
    },
    Buttons {
        buttons: Vec<Button>,
    },
    Caption {
        text: Rich,
    },
    Inset {
        panel: Panel,
        height: u32,
    },
    /// Controls that stay out of sight until opened.
    Fold {
        label: &'static str,
        controls: Vec<Control>,
        /// One of them changes what the picture is of, so it opens by itself.
        open: bool,
    },
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Pick {
    pub label: String,
    pub value: String,
    /// Its heading in a menu; may be empty.
    pub group: &'static str,
    pub selected: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Button {
    pub label: String,
    pub action: Action,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Action {
    Change(#[cfg_attr(feature = "web", tsify(type = "[string, string][]"))] Changes),
    /// The only action that is not a function of the scenario.
    NewSeed,
}

impl Button {
    pub fn new(label: impl Into<String>, changes: Changes) -> Self {
        Self { label: label.into(), action: Action::Change(changes) }
    }

    pub fn new_seed() -> Self {
        Self { label: "New seed".into(), action: Action::NewSeed }
    }
}

impl Control {
    /// A slider for a numeric key with a default. See `stops` for the usual lists.
    pub fn slider(scenario: &Scenario, name: &str, stops: Vec<f64>) -> Self {
        let (key, value) = (scenario.key(name), scenario.number(name));
        let text = if matches!(key.kind, Kind::One(Domain::Whole { .. })) {
            numeral::count(value)
        } else {
            scenario.text(name)
        };
        let at = super::stops::nearest(&stops, value);
        Self::Slider { key: name.into(), label: key.label.into(), stops, at, text, compact: false }
    }

    /// A slider on one line, like those of a distribution's parameters.
    pub fn compact(mut self) -> Self {
        if let Self::Slider { compact, .. } = &mut self {
            *compact = true;
        }
        self
    }

    /// Buttons side by side, from (value, label) pairs.
    pub fn choice(scenario: &Scenario, name: &str, options: &[(&str, &str)]) -> Self {
        let (label, picks) = (scenario.key(name).label.into(), picks(&scenario.text(name), options));
        Self::Choice { key: name.into(), label, picks }
    }

    /// A drop-down list, from (value, label) pairs.
    pub fn menu(scenario: &Scenario, name: &str, options: &[(&str, &str)]) -> Self {
        let (label, picks) = (scenario.key(name).label.into(), picks(&scenario.text(name), options));
        Self::Menu { key: name.into(), label, picks, compact: false }
    }

    /// A check box for a key of kind `SWITCH`.
    pub fn toggle(scenario: &Scenario, name: &str) -> Self {
        let (label, on) = (scenario.key(name).label.into(), scenario.is_on(name));
        Self::Toggle { key: name.into(), label, on, next: if on { "off" } else { "on" }.into() }
    }

    pub fn field(scenario: &Scenario, name: &str, hint: impl Into<String>) -> Self {
        let (label, text) = (scenario.key(name).label.into(), scenario.text(name));
        Self::Field { key: name.into(), label, text, hint: hint.into() }
    }

    pub fn caption(text: impl Into<Rich>) -> Self {
        Self::Caption { text: text.into() }
    }

    /// The label of the control that sets `key`.
    pub fn label_of<'a>(controls: &'a [Self], key: &str) -> Option<&'a Rich> {
        controls.iter().find_map(|control| match control {
            Self::Slider { key: own, label, .. }
            | Self::Menu { key: own, label, .. }
            | Self::Choice { key: own, label, .. }
            | Self::Toggle { key: own, label, .. }
            | Self::Counter(Counter { key: own, label, .. })
            | Self::Field { key: own, label, .. } => (own == key).then_some(label),
            Self::Fold { controls, .. } => Self::label_of(controls, key),
            _ => None,
        })
    }

    /// What is left of this control when the reader may change only some keys.
    pub(super) fn allowed(self, scenario: &Scenario) -> Vec<Self> {
        match self {
            Self::Slider { ref key, .. }
            | Self::Menu { ref key, .. }
            | Self::Choice { ref key, .. }
            | Self::Toggle { ref key, .. }
            | Self::Counter(Counter { ref key, .. })
            | Self::Field { ref key, .. } => scenario.allows(key).then_some(self).into_iter().collect(),
            Self::Table { .. } => scenario.allows("dist").then_some(self).into_iter().collect(),
            Self::Buttons { mut buttons } => {
                buttons.retain(|button| match &button.action {
                    Action::Change(changes) => changes.iter().all(|(key, _)| scenario.allows(key)),
                    Action::NewSeed => scenario.allows("seed"),
                });
                if buttons.is_empty() { Vec::new() } else { vec![Self::Buttons { buttons }] }
            }
            Self::Fold { controls, .. } => {
                controls.into_iter().flat_map(|control| control.allowed(scenario)).collect()
            }
            Self::Caption { .. } | Self::Inset { .. } => Vec::new(),
        }
    }
}

pub(super) fn picks(current: &str, options: &[(&str, &str)]) -> Vec<Pick> {
    let pick = |&(value, label): &(&str, &str)| Pick {
        label: label.into(),
        value: value.into(),
        group: "",
        selected: value == current,
    };
    options.iter().map(pick).collect()
}

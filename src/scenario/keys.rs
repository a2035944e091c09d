//! The keys that every view shares, in the order that links list them.

use super::key::{Key, Kind, identifier, subset};
use crate::bound;
use crate::input::Result;

pub const CORE: &[Key] = &[
    Key::new("view", "View", Kind::Text(checked_later), "tail"),
    Key::new("dist", "Observations", Kind::Law, "uniform(0,1)"),
    Key::new("stat", "Statistic", Kind::Text(checked_later), "u-gini"),
    Key::new("n", "Sample size $n$", Kind::Whole { min: 1.0, max: 1e6 }, "1000"),
    Key::new("delta", "Failure probability $δ$", Kind::Real { min: 1e-12, max: 0.5 }, "0.01"),
    Key::new("side", "Side", Kind::Word(&["upper", "lower", "both"]), "upper"),
    Key::new("repeat", "Chance of a repeat", Kind::Real { min: 0.0, max: 1.0 }, "0"),
    Key::new("seed", "Seed", Kind::Whole { min: 0.0, max: u32::MAX as f64 }, "1"),
    Key::new("reps", "Replications", Kind::Whole { min: 1.0, max: 1e10 }, ""),
    Key::new("method", "Simulation", Kind::Word(&["auto", "plain"]), "auto"),
    Key::new("bounds", "Bounds shown", Kind::Text(bound_ids), ""),
    Key::new("controls", "Keys that the reader may change", Kind::Text(checked_later), "all"),
    Key::new("tmax", "End of the $t$ axis", Kind::Real { min: 1e-100, max: 1e100 }, ""),
    Key::new("scale", "Scale of the $t$ axis", Kind::Word(&["linear", "log"]), ""),
    Key::new("pin", "Pinned curves", Kind::Text(checked_later), ""),
    Key::new("panels", "Panels shown", Kind::Text(panel_ids), ""),
    Key::new("reveal", "Curves revealed", Kind::Whole { min: 0.0, max: 100.0 }, ""),
    Key::new("lesson", "Lesson", Kind::Text(identifier), ""),
    Key::new("step", "Step of the lesson", Kind::Whole { min: 1.0, max: 1000.0 }, ""),
];

/// For values that depend on other keys or on the list of views: `Scenario::with` checks them.
fn checked_later(text: &str) -> Result<String> {
    Ok(text.to_owned())
}

fn panel_ids(text: &str) -> Result<String> {
    Ok(text.split(',').map(identifier).collect::<Result<Vec<_>>>()?.join(","))
}

fn bound_ids(text: &str) -> Result<String> {
    subset(text, &bound::ALL.iter().map(|bound| bound.id).collect::<Vec<_>>())
}

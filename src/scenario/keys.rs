//! The keys that every view shares, in the order that links list them.

use super::key::{Key, Kind, SWITCH, identifier, subset};
use super::{Guess, KeptAxis};
use crate::bound::{self, Claim};
use crate::input::{Result, require};
use crate::setup::MAX_N;

pub const CORE: &[Key] = &[
    Key::new("view", "View", Kind::Text(checked_later), "tail"),
    Key::new("dist", "Observations", Kind::Law, "uniform(0,1)"),
    Key::new("stat", "Statistic", Kind::Text(checked_later), "u-gini"),
    Key::new("n", "Sample size $n$", Kind::whole(1.0, MAX_N as f64), "1000"),
    Key::new("delta", "Failure probability $δ$", Kind::real(1e-12, 0.5), "0.01"),
    Key::new("side", "Side", Kind::word(&["upper", "lower", "both"]), "upper"),
    Key::new("inclusive", "Count a deviation equal to $t$", SWITCH, "off"),
    Key::new("repeat", "Chance of a repeat", Kind::real(0.0, 1.0), "0"),
    Key::new("constants", "Constants $M$ and $J$", Kind::word(&["direct", "chain-rule"]), "direct"),
    Key::new("seed", "Seed", Kind::whole(0.0, u32::MAX as f64), "1"),
    Key::new("reps", "Replications", Kind::whole(1.0, 1e10), ""),
    Key::new("method", "Simulation", Kind::word(&["auto", "plain"]), "auto"),
    Key::new("bounds", "Bounds shown", Kind::Text(bound_ids), ""),
    Key::new("claim", "A tail in $t$, or a radius in $δ$", Kind::Text(claim), ""),
    Key::new("controls", "Keys that the reader may change", Kind::Text(checked_later), "all"),
    Key::new("tmax", "End of the $t$ axis", Kind::real(1e-100, 1e100), ""),
    Key::new("pmin", "Least probability shown", Kind::real(1e-12, 0.1), ""),
    Key::new("scale", "Scale of the $t$ axis", Kind::word(&["linear", "log"]), ""),
    Key::new("pin", "Pinned curves", Kind::Text(checked_later), ""),
    Key::new("panels", "Panels shown", Kind::Text(panel_ids), ""),
    Key::new("reveal", "Curves revealed", Kind::whole(0.0, 100.0), ""),
    Key::new("axes", "Ranges kept after a drag", Kind::Text(kept_axes), ""),
    Key::new("lesson", "Lesson", Kind::Text(identifier), ""),
    Key::new("step", "Step of the lesson", Kind::whole(1.0, 1000.0), ""),
    Key::new("reply", "Answer typed in that step", Kind::Text(reply), ""),
    Key::new("guess", "Guess drawn in that step", Kind::Text(|text| Ok(Guess::read(text)?.write())), ""),
];

/// For values that depend on other keys or on the list of views: `Scenario::with` checks them.
fn checked_later(text: &str) -> Result<String> {
    Ok(text.to_owned())
}

fn claim(text: &str) -> Result<String> {
    Claim::parse(text).map(String::from)
}

fn kept_axes(text: &str) -> Result<String> {
    Ok(KeptAxis::write(&KeptAxis::read(text)?))
}

/// One that cannot be read is kept too, to be mended.
fn reply(text: &str) -> Result<String> {
    require(text.chars().count() <= 200, "must be at most 200 characters").map(|()| text.trim().into())
}

fn panel_ids(text: &str) -> Result<String> {
    Ok(text.split(',').map(identifier).collect::<Result<Vec<_>>>()?.join(","))
}

fn bound_ids(text: &str) -> Result<String> {
    subset(text, &bound::ALL.iter().map(|bound| bound.id).collect::<Vec<_>>())
}

//! The buttons that make a picture grow: +1, a leap, Play and Start again.

use serde::Serialize;

use crate::figure::Rich;
use crate::input::Domain;
use crate::scenario::{Kind, Scenario};

/// Play starts slowly enough to follow, and the count then grows by this share in a second.
const FIRST_PER_SECOND: f64 = 1.0;
const GROWTH: f64 = 0.6;
const FRAMES_PER_SECOND: f64 = 60.0;

/// Counts a whole-number key up, from the least that its kind allows.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Counter {
    pub key: String,
    pub label: Rich,
    pub count: u32,
    pub least: u32,
    pub most: u32,
    /// What the second button adds.
    pub leap: u32,
    /// Where Play goes from here, so that a view can have it ready.
    pub next: u32,
    /// How long Play waits before it does, in milliseconds.
    pub pause: f64,
}

impl Counter {
    /// It stands at `count`, which need not be the key's value if that is empty or more than `most`.
    pub fn new(scenario: &Scenario, name: &str, count: u32, most: u32, leap: u32) -> Self {
        let key = scenario.key(name);
        let Kind::One(Domain::Whole { min, .. }) = key.kind else { panic!("the key {name} counts nothing") };
        let rate = FIRST_PER_SECOND + GROWTH * f64::from(count);
        let next = (count + (rate / FRAMES_PER_SECOND).ceil() as u32).min(most);
        let pause = if rate < FRAMES_PER_SECOND { 1000.0 / rate } else { 0.0 };
        Self { key: name.into(), label: key.label.into(), count, least: min as u32, most, leap, next, pause }
    }
}

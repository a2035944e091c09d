//! `pin=dist:uniform(0,1)|stat:mean|n:100;…`: earlier scenarios whose curves stay for comparison.

use super::Scenario;
use crate::input::{Error, Result, choose, require};

const MOST: usize = 4;
const KEYS: [&str; 5] = ["dist", "stat", "n", "side", "repeat"];
/// A longer distribution is a data set, which a pin shares with its scenario and does not copy.
const LONGEST_DIST: usize = 200;

/// The keys that each pin sets.
pub fn read(text: &str) -> Result<Vec<Vec<(&'static str, &str)>>> {
    require(text.split(';').count() <= MOST, &format!("at most {MOST} scenarios can be pinned"))?;
    let pair = |part| {
        let (key, value) = str::split_once(part, ':')
            .ok_or_else(|| Error("write key:value, with | between keys and ; between pins".into()))?;
        Ok((KEYS[choose(key, &KEYS)?], value))
    };
    text.split(';').map(|pin| pin.split('|').map(pair).collect()).collect()
}

impl Scenario {
    /// The value of `pin` that adds this scenario to those pinned, dropping the oldest if need be.
    pub fn pinned(&self) -> String {
        let kept = KEYS.iter().filter(|&&key| key != "dist" || self.setup.law.text.len() <= LONGEST_DIST);
        // The name of a data set may hold the marks that separate keys and pins.
        let text = |key: &str| if key == "dist" { self.setup.law.bare_text() } else { self.text(key) };
        let this = kept.map(|key| format!("{key}:{}", text(key))).collect::<Vec<_>>().join("|");
        let earlier = self.text("pin");
        let mut pins: Vec<&str> = earlier.split(';').filter(|pin| !pin.is_empty() && *pin != this).collect();
        pins.push(&this);
        pins[pins.len().saturating_sub(MOST)..].join(";")
    }
}

//! `pin=dist:uniform(0,1)|stat:mean|n:100;…`: earlier scenarios whose curves stay for comparison.
//! A pin that names no distribution or statistic shares its scenario's.

use super::Scenario;
use crate::input::{Error, Result, choose, require};
use crate::stat::Derivation;

const MOST: usize = 4;
const KEYS: [&str; 6] = ["dist", "stat", "n", "side", "repeat", "constants"];
/// A longer distribution is a data set, which a pin shares with its scenario until that takes another.
const LONGEST_DIST: usize = 200;

/// The keys that each pin sets.
pub fn read(text: &str) -> Result<Vec<Vec<(&'static str, &str)>>> {
    require(text.split(';').count() <= MOST, &format!("at most {MOST} scenarios can be pinned"))?;
    let pair = |part| {
        let (key, value) = str::split_once(part, ':')
            .ok_or_else(|| Error::new("write key:value, with | between keys and ; between pins"))?;
        Ok((KEYS[choose(key, &KEYS)?], value))
    };
    text.split_terminator(';').map(|pin| pin.split('|').map(pair).collect()).collect()
}

/// Whether some pin shares its scenario's value of `key`.
pub fn share(text: &str, key: &str) -> bool {
    read(text).is_ok_and(|pins| pins.iter().any(|pin| pin.iter().all(|pair| pair.0 != key)))
}

/// The `earlier` pins and one more, without the oldest if need be.
pub fn added(earlier: &str, new: &str) -> String {
    let mut pins: Vec<&str> = earlier.split_terminator(';').filter(|pin| *pin != new).collect();
    pins.push(new);
    pins[pins.len().saturating_sub(MOST)..].join(";")
}

impl Scenario {
    /// The value of `pin` that adds this scenario to those pinned.
    pub fn pinned(&self) -> String {
        let kept = KEYS.iter().filter(|&&key| match key {
            "dist" => self.setup.law.text.len() <= LONGEST_DIST,
            "constants" => self.setup.constants != Derivation::Direct,
            _ => true,
        });
        format!("+{}", kept.map(|key| self.pair(key)).collect::<Vec<_>>().join("|"))
    }

    /// The value of `pin` that leaves out the one at this place.
    pub fn without_pin(&self, index: usize) -> String {
        let text = self.text("pin");
        let mut pins: Vec<&str> = text.split_terminator(';').collect();
        pins.remove(index);
        pins.join(";")
    }

    /// The same picture, whose pins have their own copy of `key` and so stay as they are when it changes.
    pub fn with_pins_holding(&self, key: &str) -> Result<Self> {
        let text = self.text("pin");
        if !share(&text, key) {
            return Ok(self.clone());
        }
        let complete = |(text, pin): (&str, &Self)| {
            if share(text, key) { format!("{}|{text}", pin.pair(key)) } else { text.into() }
        };
        let pins: Vec<String> = text.split(';').zip(&*self.pins).map(complete).collect();
        self.with(&[("pin", pins.join(";"))])
    }

    fn pair(&self, key: &str) -> String {
        // The name of a data set may hold the marks that separate keys and pins.
        let text = if key == "dist" { self.setup.law.text.replace(['|', ';'], " ") } else { self.text(key) };
        format!("{key}:{text}")
    }
}

//! Why an input was refused, and which key it was given to.

use std::fmt;
use std::ops::Range;

/// Written out, it reads `key=value: reason`, as suits a link or a flag. A control shows the reason alone.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    reason: String,
    /// Keys and their values, the outermost last: a pin has keys of its own.
    keys: Vec<(String, String)>,
    place: Option<Range<usize>>,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), keys: Vec::new(), place: None }
    }

    /// Names the characters of the typed text that are at fault. The range is empty where something is missing.
    pub fn at(self, place: Range<usize>) -> Self {
        Self { place: Some(place), ..self }
    }

    pub fn place(&self) -> Option<Range<usize>> {
        self.place.clone()
    }

    /// Names the scenario key, and its value, that this error is about.
    pub fn key(mut self, key: &str, value: &str) -> Self {
        self.keys.push((key.into(), shorten(value)));
        self
    }

    /// The key whose value was refused.
    pub fn about(&self) -> Option<&str> {
        self.keys.last().map(|(key, _)| key.as_str())
    }

    pub fn reason(&self) -> &str {
        &self.reason
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.keys.iter().rev().try_for_each(|(key, value)| write!(out, "{key}={value}: "))?;
        out.write_str(&self.reason)
    }
}

impl std::error::Error for Error {}

/// Fails with `reason` unless `holds`.
pub fn require(holds: bool, reason: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::new(reason)) }
}

/// Users' text at a length, and on one line, that suits a message.
pub fn shorten(text: &str) -> String {
    let mut letters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = letters.by_ref().take(60).collect();
    if letters.next().is_some() { start + "…" } else { start }
}

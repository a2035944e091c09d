//! Text to values. Every error says what was wrong and what is allowed.

mod call;
mod signature;
mod word;

pub use call::{Call, split_outside_brackets};
pub use signature::{Domain, Param, Signature};
use word::has_spaces;
pub use word::{choose, normalise, number, shorten, show};

#[derive(Clone, Debug, PartialEq)]
pub struct Error(pub String);

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn new(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }

    /// Names the scenario key, and its value, that this error is about.
    pub fn key(self, key: &str, value: &str) -> Self {
        Self(format!("{key}={}: {}", shorten(value), self.0))
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Fails with `message` unless `holds`.
pub fn require(holds: bool, message: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error(message.into())) }
}

//! Text to values. Every error says what was wrong and what is allowed.

mod arguments;
mod call;
mod domain;
mod error;
mod signature;
mod word;

pub use arguments::{Argument, Arguments};
pub use call::{Call, split_outside_brackets};
pub use domain::Domain;
pub use error::{Error, Result, require};
pub use signature::{Param, Signature, Takes};
use word::has_spaces;
pub use word::{choose, grouped, normalise, number, shorten, show};

//! Text to values. Every error says what was wrong and what is allowed.

mod call;
mod domain;
mod error;
mod param;
mod signature;
mod word;

pub use call::Call;
pub use domain::Domain;
pub use error::{Error, Result, require, shorten};
pub use param::{Argument, Param, Takes};
pub use signature::{Arguments, Signature};
use word::has_spaces;
pub use word::{choose, grouped, normalise, number, show};

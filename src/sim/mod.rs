//! The jobs that find the truth: plain simulation, importance sampling, and the exact law.

mod exact;
mod plain;
mod tails;
mod tally;
pub mod tilt;

pub use exact::{ExactRadius, ExactSteps, ExactTail, ExactTails};
pub use plain::{Batches, Pilot, Plain, Values};
pub use tails::{Mass, Tails};
pub use tally::{Binning, Tally};

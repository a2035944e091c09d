//! The jobs that find the truth: plain simulation, importance sampling, and the exact law.

mod exact;
mod plain;
mod tally;
pub mod tilt;

pub use exact::{ExactRadius, ExactTail, ExactTails};
pub use plain::{Batches, Pilot, Plain, Values};
pub use tally::{Frame, Mass, Tails, Tally};

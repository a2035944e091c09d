//! Importance sampling. The law is cut into states; a proposal only reweights the states, so a run's
//! likelihood ratio is exact however rough the proposal is. Runs come in turn from each of many
//! proposals and from the law itself, and are weighted by the density of that whole mixture.

mod fit;
mod influence;
mod routes;
mod run;
mod states;

pub use fit::{Fit, Proposals};
pub use run::Tilt;
pub use states::States;

//! The views, through the numbers that they publish.

mod agreement;
mod calm;
mod certificate;
mod claim;
mod continued;
mod coverage;
mod custom;
mod estimators;
mod exercises;
mod gibbs;
mod inclusive;
mod interaction;
mod lessons;
mod mgf;
mod needed;
mod normal;
mod own;
mod paths;
mod proofs;
mod recipe;
mod ridge;
mod sampling;
mod slack;
mod support;
mod tail;
mod uniform;
mod union;
mod variance;
mod width;

// The view in `recipe` finds these where it would inside the crate.
use concentration_lab::{figure, scenario, work};

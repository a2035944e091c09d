//! The views, through the numbers that they publish.

mod certificate;
mod coverage;
mod interaction;
mod normal;
mod own;
mod support;
mod variance;
mod width;

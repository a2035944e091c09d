//! The views, through the numbers that they publish.

mod coverage;
mod interaction;
mod normal;
mod support;
mod variance;
mod width;

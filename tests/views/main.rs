//! The views, through the numbers that they publish.

mod certificate;
mod coverage;
mod gibbs;
mod interaction;
mod mgf;
mod normal;
mod own;
mod ridge;
mod support;
mod union;
mod variance;
mod width;

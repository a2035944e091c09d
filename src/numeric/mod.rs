//! Special functions, roots, quadrature, SIMD lanes, sorting networks and seeded random streams.

pub mod alias;
pub mod binomial;
pub mod chebyshev;
pub mod lanes;
mod level;
pub mod network;
pub mod quadrature;
pub mod random;
pub mod root;
pub mod slices;
pub mod sorting;
pub mod special;
pub mod staircase;

pub use level::Level;

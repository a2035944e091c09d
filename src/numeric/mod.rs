//! Special functions, roots, quadrature, SIMD lanes and seeded random streams.

pub mod alias;
pub mod binomial;
pub mod chebyshev;
pub mod lanes;
mod level;
pub mod quadrature;
pub mod random;
pub mod root;
pub mod special;

pub use level::Level;

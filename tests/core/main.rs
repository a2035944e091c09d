//! The mathematics, against definitions, independent programs and the literature.

mod blocks;
mod bounds;
mod custom;
mod declarations;
mod definitions;
mod differences;
mod engine;
mod enumerated;
mod expansion;
mod fast_paths;
mod formulas;
mod hard_cases;
mod inputs;
mod ladder;
mod laws;
mod numerics;
mod orders;
mod outliers;
mod reference;
mod statistics;
mod support;
mod sweep;
mod tilting;
mod two_values;
mod typed;

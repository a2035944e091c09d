use super::{Build, Family, gamma::Gamma, place};
use crate::input::{Param, Signature};

pub const ENTRY: Family = Family {
    signature: Signature::new("exponential", "Exponential", &[Param::scale("rate", "Rate")]),
    build: Build::Numbers(|args| place(0.0, 1.0 / args[0], Gamma { shape: 1.0 })),
};

use super::{Atoms, Build, Family, place};
use crate::input::Signature;

pub const ENTRY: Family = Family {
    signature: Signature::new("rademacher", "Random sign (Rademacher)", &[]),
    build: Build::Numbers(|_| place(0.0, 1.0, Atoms::evenly([-1.0, 1.0]))),
};

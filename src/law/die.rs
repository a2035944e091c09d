use super::{Atoms, Build, Family, place};
use crate::input::{Param, Signature};

pub const ENTRY: Family = Family {
    signature: Signature::new(
        "die",
        "Die",
        &[Param::whole("faces", "Faces", 6.0, 1.0, 1e6).slides(2.0, 20.0)],
    ),
    build: Build::Numbers(|args| place(0.0, 1.0, Atoms::evenly((1..=args[0] as u32).map(f64::from)))),
};

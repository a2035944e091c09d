//! Resampling from given values.

use super::{Atoms, Build, Family, discrete::VALUE, place};
use crate::input::{Result, Signature, require, show};

pub const ENTRY: Family = Family {
    signature: Signature::new("data", "Your own values", &[]).with_example("data(2,3,3,5,8,13)"),
    build: Build::List(|items| {
        require(
            (1..=2_000_000).contains(&items.len()),
            "needs from 1 to 2,000,000 values, as in data(3,1,4)",
        )?;
        let values = items.iter().map(|item| VALUE.read(item)).collect::<Result<Vec<f64>>>()?;
        let text: Vec<String> = values.iter().copied().map(show).collect();
        Ok((place(0.0, 1.0, Atoms::evenly(values))?, text.join(",")))
    }),
};

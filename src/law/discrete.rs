use super::{Atoms, Build, Family, Node, place};
use crate::input::{Error, Param, Result, Signature, require, shorten, show};

pub(super) const VALUE: Param = Param::location("a value", "Value", 0.0);
pub(super) const WEIGHT: Param = Param::real("a weight", "Weight", 1.0, 1e-100, 1e15);

pub const ENTRY: Family = Family {
    signature: Signature::new("discrete", "Values with weights", &[]).with_example("discrete(-1:2,0:5,4:1)"),
    build: Build::List(|items| {
        require(
            (1..=100_000).contains(&items.len()),
            "needs from 1 to 100,000 pairs value:weight, as in discrete(0:9,5:1)",
        )?;
        let atom = |item: &&str| {
            let (x, mass) = pair(item, "value:weight")?;
            Ok(Node { x: VALUE.number(x)?, mass: WEIGHT.number(mass)? })
        };
        let atoms = items.iter().map(atom).collect::<Result<Vec<Node>>>()?;
        let text: Vec<String> =
            atoms.iter().map(|atom| format!("{}:{}", show(atom.x), show(atom.mass))).collect();
        Ok((place(0.0, 1.0, Atoms::new(atoms))?, text.join(",")))
    }),
};

pub(super) fn pair<'a>(item: &'a str, form: &str) -> Result<(&'a str, &'a str)> {
    item.split_once(':').ok_or_else(|| Error::new(format!("\"{}\" must have the form {form}", shorten(item))))
}

//! Resampling from given values: `data(3,1,4:2,lo=0,hi=10)`, where 4:2 is the value 4 twice.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::{Atoms, Build, Family, Law, Node, Placed, discrete::VALUE, place};
use crate::input::{Error, Param, Result, Signature, choose, require, show};

pub const MAX_VALUES: usize = 2_000_000;
/// Respelling a longer list would take as long again as reading it.
const MOST_RESPELT: usize = 10_000;

const COUNT: Param = Param::whole("a count", "Count", 1.0, 1.0, MAX_VALUES as f64);
pub(super) const ENDS: [&str; 2] = ["lo", "hi"];

pub const ENTRY: Family = Family {
    signature: Signature::new("data", "Your own data…", &[]).with_example("data(2,3,3,5,8,13)"),
    build: Build::List(build),
};

pub struct BuiltIn {
    pub id: &'static str,
    pub title: &'static str,
    pub credit: &'static str,
    values: &'static str,
}

pub const BUILT_IN: [BuiltIn; 3] = [
    BuiltIn {
        id: "doctor-visits",
        title: "Visits to a doctor in a year",
        credit: "RAND Health Insurance Experiment, as used by Cameron and Trivedi (2005); public domain",
        values: include_str!("sets/doctor-visits.txt"),
    },
    BuiltIn {
        id: "penguins",
        title: "Penguins' body mass (g)",
        credit: "Gorman and the Palmer Station LTER, packaged by Horst, Hill and Gorman; CC0",
        values: include_str!("sets/penguins.txt"),
    },
    BuiltIn {
        id: "nile",
        title: "Yearly flow of the Nile",
        credit: "at Aswan, 1871–1970, from Cobb (1978); public domain",
        values: include_str!("sets/nile.txt"),
    },
];

/// What a data set has beyond its atoms.
#[derive(Clone, Copy)]
pub struct Data {
    pub size: u32,
    /// Tells these values from others, whatever their name and declared range.
    pub checksum: u32,
    /// The ends of the range that the user vouches for.
    pub declared: [Option<f64>; 2],
    pub built_in: Option<&'static BuiltIn>,
}

fn build(items: &[&str]) -> Result<(Placed, String)> {
    let (mut declared, mut listed) = ([None; 2], Vec::with_capacity(items.len()));
    for item in items {
        match item.starts_with(char::is_alphabetic).then(|| item.split_once('=')).flatten() {
            Some((end, text)) => {
                let end = choose(end, &ENDS)?;
                let earlier = declared[end].replace(VALUE.number(text)?);
                require(earlier.is_none(), &format!("{} is given twice", ENDS[end]))?;
            }
            None => listed.push(*item),
        }
    }
    let built_in = match listed[..] {
        [word] if word.starts_with(|c: char| c.is_alphabetic()) => {
            Some(&BUILT_IN[choose(word, &BUILT_IN.each_ref().map(|set| set.id))?])
        }
        _ => None,
    };
    if let Some(set) = built_in {
        listed = set.values.trim_end().split(',').collect();
    }
    let limit = "needs from 1 to 2,000,000 values, as in data(3,1,4)";
    require((1..=MAX_VALUES).contains(&listed.len()), limit)?;
    let mut nodes = Vec::with_capacity(listed.len());
    for item in &listed {
        nodes.push(counted(item)?);
    }
    let size: f64 = nodes.iter().map(|node| node.mass).sum();
    require(size <= MAX_VALUES as f64, limit)?;

    let list = match built_in {
        Some(set) => set.id.into(),
        None if nodes.len() > MOST_RESPELT => listed.join(","),
        None => spell(nodes.iter().copied()),
    };
    let checksum = checksum(nodes.iter().copied());
    let mut atoms = Atoms::new(nodes);
    let (least, most) = atoms.support;
    atoms.support = (declared[0].unwrap_or(least), declared[1].unwrap_or(most));
    if atoms.support.0 > least || atoms.support.1 < most {
        let (least, most) = (show(least), show(most));
        return Err(Error::new(format!(
            "the declared range must hold every value; they run from {least} to {most}"
        )));
    }
    let data = Some(Data { size: size as u32, checksum, declared, built_in });
    Ok((Placed { data, ..place(0.0, 1.0, atoms)? }, list + &spell_ends(declared)))
}

fn counted(item: &str) -> Result<Node> {
    match item.bytes().position(|byte| byte == b':') {
        Some(colon) => Ok(Node { x: VALUE.number(&item[..colon])?, mass: COUNT.number(&item[colon + 1..])? }),
        None => Ok(Node { x: VALUE.number(item)?, mass: 1.0 }),
    }
}

/// Of values whose masses are their counts. It depends on neither their order nor their grouping.
pub fn checksum(values: impl Iterator<Item = Node>) -> u32 {
    let hash = |x: f64| BuildHasherDefault::<DefaultHasher>::default().hash_one((x + 0.0).to_bits()) as u32;
    values.fold(0, |sum, Node { x, mass }| sum.wrapping_add(hash(x).wrapping_mul(mass as u32)))
}

/// Values whose masses are their counts, as `data` reads them.
pub fn spell(values: impl Iterator<Item = Node>) -> String {
    let mut text = String::new();
    for Node { x, mass } in values {
        text += &show(x);
        if mass > 1.0 {
            text += &format!(":{}", show(mass));
        }
        text.push(',');
    }
    text.pop();
    text
}

pub(super) fn spell_ends(declared: [Option<f64>; 2]) -> String {
    ENDS.iter().zip(declared).filter_map(|(end, value)| Some(format!(",{end}={}", show(value?)))).collect()
}

impl Law {
    /// The least and the greatest value that is ever drawn, which a declared range may lie well outside.
    pub fn observed(&self) -> (f64, f64) {
        match (self.atoms(), &self.parts[..]) {
            ([first, .., last], _) | ([first @ last], _) if self.data.is_some() => (first.x, last.x),
            (_, []) => self.support(),
            (_, parts) => {
                parts.iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(least, most), (_, part)| {
                    let ((lo, hi), shift) = (part.observed(), part.origin - self.origin);
                    (least.min(lo + shift), most.max(hi + shift))
                })
            }
        }
    }
}

//! A key, and how its value is read and written.

use std::rc::Rc;

use crate::input::{Error, Result, choose, normalise, number, shorten, show};
use crate::law::Law;

pub struct Key {
    pub name: &'static str,
    /// Its control's label, in the markup of `figure::Rich`.
    pub label: &'static str,
    pub kind: Kind,
    /// As it would be typed. Empty where the scenario decides.
    pub default: &'static str,
}

pub enum Kind {
    Real {
        min: f64,
        max: f64,
    },
    Whole {
        min: f64,
        max: f64,
    },
    Word(&'static [&'static str]),
    /// Up to `most` numbers, separated by commas: dragged points, say.
    Numbers {
        min: f64,
        max: f64,
        most: usize,
    },
    Law,
    /// The function checks the text and returns its canonical spelling.
    Text(fn(&str) -> Result<String>),
}

/// The kind of a key that a toggle sets.
pub const SWITCH: Kind = Kind::Word(&["off", "on"]);

#[derive(Clone)]
pub enum Value {
    Number(f64),
    Numbers(Rc<[f64]>),
    Law(Rc<Law>),
    Text(Rc<str>),
}

impl Key {
    pub const fn new(name: &'static str, label: &'static str, kind: Kind, default: &'static str) -> Self {
        Self { name, label, kind, default }
    }

    pub fn read(&self, text: &str) -> Result<Value> {
        self.kind.read(text).map_err(|error| {
            // `Law::parse` has named its key already.
            if error.0.starts_with(&format!("{}=", self.name)) { error } else { error.key(self.name, text) }
        })
    }
}

impl Kind {
    fn read(&self, text: &str) -> Result<Value> {
        let refusal = || Error(format!("must be {}", self.allowed()));
        let within = |text: &str, min: f64, max: f64| {
            number(text).ok().filter(|x| (min..=max).contains(x)).ok_or_else(refusal)
        };
        Ok(match *self {
            Self::Real { min, max } => Value::Number(within(text, min, max)?),
            Self::Whole { min, max } => {
                let whole = Some(within(&ungrouped(text), min, max)?).filter(|x| x.fract() == 0.0);
                Value::Number(whole.ok_or_else(refusal)?)
            }
            Self::Word(words) => Value::Text(words[choose(text, words)?].into()),
            Self::Numbers { most, .. } if text.split(',').count() > most => return Err(refusal()),
            Self::Numbers { min, max, .. } => {
                Value::Numbers(text.split(',').map(|item| within(item, min, max)).collect::<Result<_>>()?)
            }
            Self::Law => Value::Law(Law::parse(text)?),
            Self::Text(canonical) => Value::Text(canonical(text)?.into()),
        })
    }

    /// What values it takes, for errors and for the command's help.
    pub fn allowed(&self) -> String {
        match *self {
            Self::Real { min, max } => format!("a number from {} to {}", show(min), show(max)),
            Self::Whole { min, max } => format!("a whole number from {} to {}", show(min), show(max)),
            Self::Word(words) => words.join(", "),
            Self::Numbers { min, max, most } => {
                format!("at most {most} numbers from {} to {}, separated by commas", show(min), show(max))
            }
            Self::Law | Self::Text(_) => String::new(),
        }
    }
}

/// Reads 10,000 as the page writes it, but leaves 1,5 to be refused.
fn ungrouped(text: &str) -> String {
    let text = normalise(text);
    if text.split(',').skip(1).all(|group| group.len() == 3) { text.replace(',', "") } else { text }
}

impl Value {
    /// The text that reads back as this value.
    pub fn text(&self) -> String {
        match self {
            Self::Number(x) => show(*x),
            Self::Numbers(xs) => xs.iter().map(|x| show(*x)).collect::<Vec<_>>().join(","),
            Self::Law(law) => law.text.clone(),
            Self::Text(text) => text.to_string(),
        }
    }
}

/// Reads `all`, `none`, or some of `known` separated by commas.
pub fn subset(text: &str, known: &[&str]) -> Result<String> {
    let text = normalise(text);
    if text == "all" || text == "none" {
        return Ok(text);
    }
    let mut chosen = vec![false; known.len()];
    for word in text.split(',') {
        chosen[choose(word, known).map_err(|error| Error(format!("{error}; or all, or none")))?] = true;
    }
    Ok(known.iter().zip(chosen).filter(|pair| pair.1).map(|pair| *pair.0).collect::<Vec<_>>().join(","))
}

/// Reads a short name, such as a lesson's.
pub fn identifier(text: &str) -> Result<String> {
    let name = normalise(text);
    let plain = shorten(&name) == name && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    if plain { Ok(name) } else { Err(Error("must be at most 60 letters, digits and hyphens".into())) }
}

//! A key, and how its value is read and written.

use std::rc::Rc;

use crate::input::{Domain, Error, Result, choose, normalise, shorten, show};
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
    One(Domain),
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
pub const SWITCH: Kind = Kind::word(&["off", "on"]);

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
            if error.about() == Some(self.name) { error } else { error.key(self.name, text) }
        })
    }
}

impl Kind {
    pub const fn real(min: f64, max: f64) -> Self {
        Self::One(Domain::Real { min, max })
    }

    pub const fn whole(min: f64, max: f64) -> Self {
        Self::One(Domain::Whole { min, max })
    }

    pub const fn word(words: &'static [&'static str]) -> Self {
        Self::Word(words)
    }

    fn read(&self, text: &str) -> Result<Value> {
        Ok(match *self {
            Self::Word(words) => Value::Text(words[choose(text, words)?].into()),
            Self::One(domain) => Value::Number(domain.read(text)?),
            Self::Numbers { min, max, most } => {
                let items =
                    text.split(',').take(most + 1).map(|item| Domain::Real { min, max }.read(item).ok());
                let numbers = items.collect::<Option<Rc<[f64]>>>().filter(|numbers| numbers.len() <= most);
                Value::Numbers(numbers.ok_or_else(|| Error::new(format!("must be {}", self.allowed())))?)
            }
            Self::Law => Value::Law(Law::parse(text)?),
            Self::Text(canonical) => Value::Text(canonical(text)?.into()),
        })
    }

    /// What values it takes, for errors and for the command's help.
    pub fn allowed(&self) -> String {
        match *self {
            Self::One(domain) => domain.allowed(),
            Self::Word(words) => words.join(", "),
            Self::Numbers { min, max, most } => {
                format!("at most {most} numbers from {} to {}, separated by commas", show(min), show(max))
            }
            Self::Law | Self::Text(_) => String::new(),
        }
    }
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
        chosen[choose(word, known).map_err(|error| Error::new(format!("{error}; or all, or none")))?] = true;
    }
    Ok(known.iter().zip(chosen).filter(|pair| pair.1).map(|pair| *pair.0).collect::<Vec<_>>().join(","))
}

/// Reads a short name, such as a lesson's.
pub fn identifier(text: &str) -> Result<String> {
    let name = normalise(text);
    let plain = shorten(&name) == name && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    if plain { Ok(name) } else { Err(Error::new("must be at most 60 letters, digits and hyphens")) }
}

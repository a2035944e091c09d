//! The parameters of a distribution or a statistic: one description for parser, sliders and help.

use super::{Error, Result, choose, normalise, number, shorten, show};
use std::borrow::Cow;

#[derive(Clone, Copy)]
pub enum Domain {
    Real {
        min: f64,
        max: f64,
    },
    Whole {
        min: f64,
        max: f64,
    },
    /// The value is the word's index.
    Word(&'static [&'static str]),
}

impl Domain {
    pub fn read(self, text: &str) -> Result<f64> {
        let (text, range) = match self {
            Self::Word(words) => return choose(text, words).map(|index| index as f64),
            Self::Real { min, max } => (text.into(), min..=max),
            Self::Whole { min, max } => (ungrouped(text), min..=max),
        };
        let fits = |x: &f64| range.contains(x) && (matches!(self, Self::Real { .. }) || x.fract() == 0.0);
        number(&text).ok().filter(fits).ok_or_else(|| Error(format!("must be {}", self.allowed())))
    }

    /// What values it takes, for errors and for the command's help.
    pub fn allowed(self) -> String {
        match self {
            Self::Real { min, max } => format!("a number from {} to {}", show(min), show(max)),
            Self::Whole { min, max } => format!("a whole number from {} to {}", show(min), show(max)),
            Self::Word(words) => words.join(", "),
        }
    }
}

/// Reads 10,000 as the page writes it, but leaves 1,5 to be refused.
fn ungrouped(text: &str) -> Cow<'_, str> {
    let grouped = text.contains(',') && text.split(',').skip(1).all(|group| normalise(group).len() == 3);
    if grouped { text.replace(',', "").into() } else { text.into() }
}

#[derive(Clone, Copy)]
pub struct Param {
    pub name: &'static str,
    pub label: &'static str,
    /// NaN where the default depends on the distribution.
    pub default: f64,
    pub domain: Domain,
    pub slider: (f64, f64),
    pub log: bool,
}

impl Param {
    pub const fn real(name: &'static str, label: &'static str, default: f64, min: f64, max: f64) -> Self {
        Self { name, label, default, domain: Domain::Real { min, max }, slider: (min, max), log: false }
    }

    pub const fn whole(name: &'static str, label: &'static str, default: f64, min: f64, max: f64) -> Self {
        Self { domain: Domain::Whole { min, max }, ..Self::real(name, label, default, min, max) }
    }

    pub const fn word(name: &'static str, label: &'static str, words: &'static [&'static str]) -> Self {
        Self { domain: Domain::Word(words), ..Self::real(name, label, 0.0, 0.0, (words.len() - 1) as f64) }
    }

    pub const fn location(name: &'static str, label: &'static str, default: f64) -> Self {
        Self::real(name, label, default, -1e15, 1e15).slides(-5.0, 5.0)
    }

    pub const fn scale(name: &'static str, label: &'static str) -> Self {
        Self::real(name, label, 1.0, 1e-15, 1e15).slides_log(0.1, 10.0)
    }

    pub const fn slides(self, from: f64, to: f64) -> Self {
        Self { slider: (from, to), ..self }
    }

    pub const fn slides_log(self, from: f64, to: f64) -> Self {
        Self { slider: (from, to), log: true, ..self }
    }

    pub fn read(&self, text: &str) -> Result<f64> {
        self.domain.read(text).map_err(|error| match self.domain {
            Domain::Word(_) => error,
            _ => Error(format!("{} {error}, not \"{}\"", self.name, shorten(text))),
        })
    }

    pub fn show(&self, value: f64) -> String {
        match self.domain {
            Domain::Word(words) => words[value as usize].into(),
            _ => show(value),
        }
    }
}

pub struct Signature {
    pub name: &'static str,
    pub title: &'static str,
    pub params: &'static [Param],
    /// What the menu starts from.
    pub example: &'static str,
}

impl Signature {
    /// One whose menu entry has the default arguments.
    pub const fn new(name: &'static str, title: &'static str, params: &'static [Param]) -> Self {
        Self { name, title, params, example: name }
    }

    pub const fn with_example(self, example: &'static str) -> Self {
        Self { example, ..self }
    }

    /// Reads positional and named arguments, and fills in the defaults.
    pub fn bind(&self, arguments: &[&str]) -> Result<Vec<f64>> {
        let names: Vec<&str> = self.params.iter().map(|param| param.name).collect();
        if arguments.len() > names.len() {
            let allowed =
                if names.is_empty() { "no arguments".into() } else { format!("only {}", names.join(", ")) };
            return Err(Error(format!("{} takes {allowed}", self.name)));
        }
        let mut given = vec![None; names.len()];
        for (position, argument) in arguments.iter().enumerate() {
            let (index, text) = match argument.split_once('=') {
                Some((name, text)) => (choose(name, &names)?, text),
                None => (position, *argument),
            };
            if given[index].replace(self.params[index].read(text)?).is_some() {
                return Err(Error(format!("{} is given twice", names[index])));
            }
        }
        Ok(given.iter().zip(self.params).map(|(value, param)| value.unwrap_or(param.default)).collect())
    }

    /// `args` with the one called `name` read from `text`, or at its default if that is empty.
    pub fn edited(&self, args: &[f64], name: &str, text: &str) -> Result<Vec<f64>> {
        let index = choose(name, &self.params.iter().map(|param| param.name).collect::<Vec<_>>())?;
        let (mut args, param) = (args.to_vec(), &self.params[index]);
        args[index] = if text.is_empty() { param.default } else { param.read(text)? };
        Ok(args)
    }

    /// The canonical expression.
    pub fn text(&self, args: &[f64]) -> String {
        let shown: Vec<String> = self
            .params
            .iter()
            .zip(args)
            .filter(|(_, x)| !x.is_nan())
            .map(|(param, &x)| param.show(x))
            .collect();
        if shown.is_empty() { self.name.into() } else { format!("{}({})", self.name, shown.join(",")) }
    }
}

//! A parameter of a distribution or a statistic: one description for parser, sliders and help.

use super::{Domain, Error, Result, choose, shorten, show};

#[derive(Clone, Copy)]
pub enum Takes {
    /// With no default, it is automatic until it is given.
    Number { domain: Domain, default: Option<f64> },
    /// The first is the default.
    Word(&'static [&'static str]),
    /// It has no default. `read` checks the text, and returns its canonical spelling.
    Formula { read: fn(&str) -> Result<String>, hint: &'static str, is_optional: bool },
}

#[derive(Clone, Copy)]
pub struct Param {
    pub name: &'static str,
    pub label: &'static str,
    pub takes: Takes,
    pub slider: (f64, f64),
    pub log: bool,
}

impl Param {
    pub const fn new(name: &'static str, label: &'static str, takes: Takes) -> Self {
        Self { name, label, takes, slider: (0.0, 1.0), log: false }
    }

    pub const fn real(name: &'static str, label: &'static str, default: f64, min: f64, max: f64) -> Self {
        Self::new(name, label, Takes::Number { domain: Domain::Real { min, max }, default: Some(default) })
            .slides(min, max)
    }

    pub const fn whole(name: &'static str, label: &'static str, default: f64, min: f64, max: f64) -> Self {
        Self::new(name, label, Takes::Number { domain: Domain::Whole { min, max }, default: Some(default) })
            .slides(min, max)
    }

    pub const fn word(name: &'static str, label: &'static str, words: &'static [&'static str]) -> Self {
        Self::new(name, label, Takes::Word(words))
    }

    pub const fn formula(
        name: &'static str,
        label: &'static str,
        read: fn(&str) -> Result<String>,
        hint: &'static str,
    ) -> Self {
        Self::new(name, label, Takes::Formula { read, hint, is_optional: false })
    }

    /// A formula that may be left out. It is written with its name.
    pub const fn optional(mut self) -> Self {
        if let Takes::Formula { is_optional, .. } = &mut self.takes {
            *is_optional = true;
        }
        self
    }

    pub const fn location(name: &'static str, label: &'static str, default: f64) -> Self {
        Self::real(name, label, default, -1e15, 1e15).slides(-5.0, 5.0)
    }

    /// A location whose default depends on the distribution.
    pub const fn automatic(name: &'static str, label: &'static str) -> Self {
        Self::new(
            name,
            label,
            Takes::Number { domain: Domain::Real { min: -1e15, max: 1e15 }, default: None },
        )
    }

    /// A location that may be `inf` or `-inf`.
    pub const fn end(name: &'static str, label: &'static str, default: f64) -> Self {
        Self::real(name, label, default, f64::NEG_INFINITY, f64::INFINITY).slides(-5.0, 5.0)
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

    pub fn is_formula(&self) -> bool {
        matches!(self.takes, Takes::Formula { .. })
    }

    pub(super) fn is_required(&self) -> bool {
        matches!(self.takes, Takes::Formula { is_optional: false, .. })
    }

    pub fn default(&self) -> Argument {
        match self.takes {
            Takes::Number { default: Some(x), .. } => Argument::Number(x),
            Takes::Word(_) => Argument::Word(0),
            Takes::Formula { .. } => Argument::Absent,
            _ => Argument::Automatic,
        }
    }

    pub fn read(&self, text: &str) -> Result<Argument> {
        match self.takes {
            Takes::Number { domain, .. } => domain.read(text).map(Argument::Number),
            Takes::Word(words) => choose(text, words).map(Argument::Word),
            Takes::Formula { read, .. } => read(text).map(Argument::Formula),
        }
    }

    /// An item of a list, whose error says which parameter it is about.
    pub fn number(&self, text: &str) -> Result<f64> {
        let argument = self.read(text).map_err(|error| self.blame(text, error))?;
        Ok(argument.number().expect("the parameter is a number"))
    }

    pub(super) fn blame(&self, text: &str, error: Error) -> Error {
        let Takes::Number { .. } = self.takes else { return error };
        Error::new(format!("{} {error}, not \"{}\"", self.name, shorten(text)))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Number(f64),
    /// By its place among the parameter's words.
    Word(usize),
    Formula(String),
    /// Left to be worked out from the distribution.
    Automatic,
    /// A formula that was not given.
    Absent,
}

impl Argument {
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(x) = self { Some(*x) } else { None }
    }

    /// As it is typed; empty where it is automatic.
    pub fn text(&self, param: &Param) -> String {
        match (self, param.takes) {
            (Self::Number(x), _) => show(*x),
            (Self::Word(place), Takes::Word(words)) => words[*place].into(),
            (Self::Formula(text), _) => text.clone(),
            _ => String::new(),
        }
    }
}

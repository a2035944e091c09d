//! The parameters of a distribution or a statistic: one description for parser, sliders and help.

use super::{Argument, Arguments, Domain, Error, Result, choose, normalise, shorten};

#[derive(Clone, Copy)]
pub enum Takes {
    /// With no default, it is automatic until it is given.
    Number { domain: Domain, default: Option<f64> },
    /// The first is the default.
    Word(&'static [&'static str]),
    /// It has no default.
    Formula { check: fn(&str) -> Result<()>, hint: &'static str },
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

    pub fn default(&self) -> Argument {
        match self.takes {
            Takes::Number { default: Some(x), .. } => Argument::Number(x),
            Takes::Word(_) => Argument::Word(0),
            _ => Argument::Automatic,
        }
    }

    pub fn read(&self, text: &str) -> Result<Argument> {
        match self.takes {
            Takes::Number { domain, .. } => domain.read(text).map(Argument::Number),
            Takes::Word(words) => choose(text, words).map(Argument::Word),
            Takes::Formula { check, .. } => {
                check(&normalise(text)).map(|()| Argument::Formula(normalise(text)))
            }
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

    pub fn bind(&self, arguments: &[&str]) -> Result<Arguments> {
        let names: Vec<&str> = self.params.iter().map(|param| param.name).collect();
        if arguments.len() > names.len() {
            let allowed =
                if names.is_empty() { "no arguments".into() } else { format!("only {}", names.join(", ")) };
            return Err(Error::new(format!("{} takes {allowed}", self.name)));
        } else if self.params.iter().skip(arguments.len()).any(Param::is_formula) {
            return Err(Error::new(format!("needs a formula, as in {}", self.example)));
        }
        Arguments::bind(self.params, arguments)
    }

    /// The canonical expression.
    pub fn text(&self, args: &Arguments) -> String {
        let shown: Vec<String> =
            args.iter().map(|(param, arg)| arg.text(param)).filter(|text| !text.is_empty()).collect();
        if shown.is_empty() { self.name.into() } else { format!("{}({})", self.name, shown.join(",")) }
    }
}

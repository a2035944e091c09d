//! The parameters of a distribution or a statistic: one description for parser, sliders and help.

use super::{Domain, Error, Result, choose, shorten, show};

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

    pub fn read(&self, text: &str) -> Result<f64> {
        self.domain.read(text).map_err(|error| match self.domain {
            Domain::Word(_) => error,
            _ => Error::new(format!("{} {error}, not \"{}\"", self.name, shorten(text))),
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
            return Err(Error::new(format!("{} takes {allowed}", self.name)));
        }
        let mut given = vec![None; names.len()];
        for (position, argument) in arguments.iter().enumerate() {
            let (index, text) = match argument.split_once('=') {
                Some((name, text)) => (choose(name, &names)?, text),
                None => (position, *argument),
            };
            if given[index].replace(self.params[index].read(text)?).is_some() {
                return Err(Error::new(format!("{} is given twice", names[index])));
            }
        }
        Ok(given.iter().zip(self.params).map(|(value, param)| value.unwrap_or(param.default)).collect())
    }

    /// `args` with the one called `name` read from `text`, or at its default if that is empty.
    pub fn edited(&self, args: &[f64], name: &str, text: &str) -> Result<Vec<f64>> {
        let index = choose(name, &self.params.iter().map(|param| param.name).collect::<Vec<_>>())?;
        let (mut args, param) = (args.to_vec(), &self.params[index]);
        args[index] = if text.is_empty() { param.default } else { param.domain.read(text)? };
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

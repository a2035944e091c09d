//! What a distribution or a statistic was given.

use super::{Error, Param, Result, Takes, choose, show};

#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Number(f64),
    /// By its place among the parameter's words.
    Word(usize),
    Formula(String),
    /// Left to be worked out from the distribution.
    Automatic,
}

/// One argument for each parameter. Asking for one that the signature lacks, or for another type, panics.
#[derive(Clone, Default)]
pub struct Arguments {
    params: &'static [Param],
    values: Vec<Argument>,
}

impl Arguments {
    /// Reads positional and named arguments, and fills in the defaults.
    pub(super) fn bind(params: &'static [Param], texts: &[&str]) -> Result<Self> {
        let mut bound = Self { params, values: params.iter().map(Param::default).collect() };
        let mut given = vec![false; params.len()];
        for (position, text) in texts.iter().enumerate() {
            // A formula may hold an equals sign of its own.
            let named = text.split_once('=').filter(|_| !params[position].is_formula());
            let (index, text) =
                named.map_or(Ok((position, *text)), |(name, text)| Ok((bound.place(name)?, text)))?;
            bound.values[index] =
                params[index].read(text).map_err(|error| params[index].blame(text, error))?;
            if std::mem::replace(&mut given[index], true) {
                return Err(Error::new(format!("{} is given twice", params[index].name)));
            }
        }
        Ok(bound)
    }

    fn place(&self, name: &str) -> Result<usize> {
        choose(name, &self.params.iter().map(|param| param.name).collect::<Vec<_>>())
    }

    /// These, with the one called `name` read from `text`, or at its default if that is empty.
    pub fn edited(&self, name: &str, text: &str) -> Result<Self> {
        let (index, mut edited) = (self.place(name)?, self.clone());
        let param = &self.params[index];
        edited.values[index] =
            if text.is_empty() && !param.is_formula() { param.default() } else { param.read(text)? };
        Ok(edited)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static Param, &Argument)> {
        self.params.iter().zip(&self.values)
    }

    fn get(&self, name: &str) -> &Argument {
        self.iter().find(|(param, _)| param.name == name).expect("the signature has this parameter").1
    }

    /// None where it is automatic.
    pub fn optional(&self, name: &str) -> Option<f64> {
        self.get(name).number()
    }

    pub fn number(&self, name: &str) -> f64 {
        self.optional(name).expect("the parameter is a number")
    }

    /// The one of the `options` that stands in its word's place.
    pub fn choice<T: Copy>(&self, name: &str, options: &[T]) -> T {
        if let Argument::Word(place) = self.get(name) { options[*place] } else { panic!("{name} is no word") }
    }

    pub fn formula(&self, name: &str) -> &str {
        if let Argument::Formula(text) = self.get(name) { text } else { panic!("{name} is no formula") }
    }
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

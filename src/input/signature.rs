//! What a distribution or a statistic takes, and what it was given.

use super::{Argument, Error, Param, Result, choose};

/// One argument for each parameter. Asking for one that the signature lacks, or for another type, panics.
#[derive(Clone, Default)]
pub struct Arguments {
    params: &'static [Param],
    values: Vec<Argument>,
}

impl Arguments {
    /// Reads positional and named arguments, and fills in the defaults.
    fn bind(params: &'static [Param], texts: &[&str]) -> Result<Self> {
        let mut bound = Self { params, values: params.iter().map(Param::default).collect() };
        let mut given = vec![false; params.len()];
        for (position, text) in texts.iter().enumerate() {
            // A formula may hold an equals sign of its own.
            let is_named =
                |(name, rest): &(&str, &str)| name.chars().all(char::is_alphabetic) && !rest.starts_with('=');
            let named = text.split_once('=').filter(|pair| !params[position].is_formula() || is_named(pair));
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
        edited.values[index] = if text.trim().is_empty() && !param.is_required() {
            param.default()
        } else {
            param.read(text)?
        };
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

    /// None where an optional one was left out.
    pub fn formula(&self, name: &str) -> Option<&str> {
        if let Argument::Formula(text) = self.get(name) { Some(text) } else { None }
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
        }
        let bound = Arguments::bind(self.params, arguments)?;
        if bound.iter().any(|(param, value)| param.is_required() && *value == Argument::Absent) {
            return Err(Error::new(format!("needs a formula, as in {}", self.example)));
        }
        Ok(bound)
    }

    /// The canonical expression.
    pub fn text(&self, args: &Arguments) -> String {
        let written = |(param, arg): (&Param, &Argument)| match arg {
            Argument::Formula(text) if !param.is_required() => format!("{}={text}", param.name),
            _ => arg.text(param),
        };
        let shown: Vec<String> = args.iter().map(written).filter(|text| !text.is_empty()).collect();
        if shown.is_empty() { self.name.into() } else { format!("{}({})", self.name, shown.join(",")) }
    }
}

//! The words of a formula, and what to tell a reader who typed another.

use super::tree::{Formula, Op, Summary};
use crate::input::choose;
use std::f64::consts::{E, PI};

/// What a formula may speak of, and what its errors call it.
#[derive(Clone, Copy, Debug)]
pub struct Vocabulary {
    pub noun: &'static str,
    /// Capitals matter in these, as `s` is not `S`; in functions they do not.
    pub variables: &'static [&'static str],
}

const CONSTANTS: [(&str, f64); 2] = [("pi", PI), ("e", E)];

pub const FUNCTIONS: [(&str, Op); 13] = [
    ("abs", Op::Abs),
    ("sqrt", Op::Sqrt),
    ("exp", Op::Exp),
    ("ln", Op::Ln),
    ("log", Op::Ln),
    ("sin", Op::Sin),
    ("cos", Op::Cos),
    ("tanh", Op::Tanh),
    ("sign", Op::Sign),
    ("floor", Op::Floor),
    ("min", Op::Min),
    ("max", Op::Max),
    ("pow", Op::Power),
];

/// Only a statistic has these. Those that are also functions are told apart by their one argument.
pub const SUMMARIES: [(&str, Summary); 5] = [
    ("sum", Summary::Sum),
    ("mean", Summary::Mean),
    ("max", Summary::Largest),
    ("min", Summary::Least),
    ("quantile", Summary::Quantile),
];

/// A name, a symbol that may be pasted for it, and its TeX.
pub const SYMBOLS: [(&str, &str, &str); 6] = [
    ("delta", "δ", r"\delta"),
    ("sigma", "σ", r"\sigma"),
    ("mu", "μ", r"\mu"),
    // The micro sign, which is the one on keyboards.
    ("mu", "µ", r"\mu"),
    ("pi", "π", r"\pi"),
    ("ES", "EΣ²", r"\mathrm{E}\Sigma^2"),
];

pub enum Meaning {
    Value(Formula),
    Function(Op),
}

impl Vocabulary {
    pub(super) fn meaning(self, word: &str) -> Option<Meaning> {
        let word = SYMBOLS.iter().find(|symbol| symbol.1 == word).map_or(word, |symbol| symbol.0);
        if let Some(place) = self.variables.iter().position(|&name| name == word) {
            return Some(Meaning::Value(Formula::Variable(place)));
        }
        let constant = CONSTANTS.iter().find(|each| each.0 == word);
        let function = FUNCTIONS.iter().find(|each| each.0.eq_ignore_ascii_case(word));
        constant
            .map(|each| Meaning::Value(Formula::Number(each.1)))
            .or(function.map(|each| Meaning::Function(each.1)))
    }

    /// Why `word` has no meaning.
    pub(super) fn unknown(self, word: &str, summaries: &[(&'static str, Summary)]) -> String {
        let others = CONSTANTS.iter().map(|each| each.0).chain(FUNCTIONS.iter().map(|each| each.0));
        let summaries = summaries.iter().map(|each| each.0).filter(|name| self.meaning(name).is_none());
        let names: Vec<&str> = self.variables.iter().copied().chain(summaries).chain(others).collect();
        match choose(word, &names) {
            Ok(place) => format!("\"{word}\" is unknown; did you mean {}? Capitals matter", names[place]),
            Err(error) => error.to_string(),
        }
    }

    /// `2*n*t` for `2nt`: the text as a product of numbers and known words, if it is one.
    pub(super) fn as_product(self, mut text: &str) -> Option<String> {
        let mut factors = Vec::new();
        while !text.is_empty() {
            let is_factor = |start: &str| {
                start.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
                    || self.meaning(start).is_some()
            };
            let length = (1..=text.len()).rev().find(|&end| text.get(..end).is_some_and(is_factor))?;
            factors.push(&text[..length]);
            text = &text[length..];
        }
        (factors.len() > 1).then(|| factors.join("*"))
    }
}

/// A valid formula as it may stand inside a call or a pin: no spaces, no bars, and only round brackets.
pub fn spelling(text: &str) -> String {
    let mut plain = String::new();
    for c in text.chars().filter(|c| !c.is_whitespace()) {
        match c {
            '[' | '{' => plain.push('('),
            ']' | '}' => plain.push(')'),
            '|' if plain.ends_with(|last: char| last.is_alphanumeric() || ").".contains(last)) => {
                plain.push(')')
            }
            '|' => plain.push_str("abs("),
            '−' => plain.push('-'),
            _ => plain.push(c),
        }
    }
    plain
}

use super::{Formula, Op};
use crate::input::{Error, Result, choose, require, shorten};
use winnow::ascii::{alpha1, digit0, digit1};
use winnow::combinator::{Infix, Prefix, alt, dispatch, expression, fail, opt};
use winnow::error::{ErrMode, ParserError};
use winnow::prelude::*;
use winnow::token::{any, one_of};

const MAX_LENGTH: usize = 500;
/// Each bracket, sign and power takes the parser a level deeper into the stack.
const MAX_NESTING: i32 = 24;
const MAX_SIGNS_AND_POWERS: usize = 48;

const CONSTANTS: [(&str, f64); 2] = [("pi", std::f64::consts::PI), ("e", std::f64::consts::E)];

/// What a formula may speak of, and what its errors call it.
#[derive(Clone, Copy, Debug)]
pub struct Vocabulary {
    pub noun: &'static str,
    pub variables: &'static [&'static str],
}

type Input<'a> = winnow::Stateful<&'a str, Vocabulary>;

/// With the number of arguments that each takes.
const FUNCTIONS: [(&str, Op, usize); 13] = [
    ("abs", Op::Abs, 1),
    ("sqrt", Op::Sqrt, 1),
    ("exp", Op::Exp, 1),
    ("ln", Op::Ln, 1),
    ("log", Op::Ln, 1),
    ("sin", Op::Sin, 1),
    ("cos", Op::Cos, 1),
    ("tanh", Op::Tanh, 1),
    ("sign", Op::Sign, 1),
    ("floor", Op::Floor, 1),
    ("min", Op::Min, 2),
    ("max", Op::Max, 2),
    ("pow", Op::Power, 2),
];

type Parsed = ModalResult<Formula, Error>;

impl ParserError<Input<'_>> for Error {
    type Inner = Self;

    fn from_input(rest: &Input) -> Self {
        expected(&format!("a number, {}, a function or a bracket", rest.state.variables.join(", ")), rest)
    }

    fn into_inner(self) -> std::result::Result<Self, Self> {
        Ok(self)
    }
}

fn expected(what: &str, rest: &Input) -> Error {
    let place = if rest.is_empty() { "at its end".into() } else { format!("before \"{}\"", shorten(rest)) };
    Error::new(format!("the {} needs {what} {place}", rest.state.noun))
}

const OPERATOR: &str = "an operator (+ - * / ^, or one of < <= > >= == !=)";

impl Formula {
    /// Reads text that has no spaces and no capitals.
    pub fn parse(text: &str, vocabulary: Vocabulary) -> Result<Self> {
        let (mut text, noun) = (Input { input: text, state: vocabulary }, vocabulary.noun);
        require(text.len() <= MAX_LENGTH, &format!("a {noun} may have at most 500 characters"))?;
        let mut depth = 0;
        for byte in text.bytes() {
            depth += i32::from(byte == b'(') - i32::from(byte == b')');
            require(depth <= MAX_NESTING, &format!("a {noun}'s brackets may be nested at most 24 deep"))?;
        }
        require(depth == 0, "the brackets do not match")?;
        let is_sign = |pair: &[u8]| b"+-".contains(&pair[1]) && b"+-*/^<>=(,".contains(&pair[0]);
        let deeper =
            text.as_bytes().windows(2).filter(|&pair| is_sign(pair) || pair[1] == b'^' || pair == b"**");
        require(
            deeper.count() <= MAX_SIGNS_AND_POWERS,
            &format!("a {noun} may have at most 48 signs and powers"),
        )?;
        match formula(&mut text) {
            Ok(formula) if text.is_empty() => Ok(formula),
            Ok(_) => Err(expected(OPERATOR, &text)),
            Err(error) => Err(error.into_inner().expect("the text is complete")),
        }
    }
}

fn binary(op: Op, a: Formula, b: Formula) -> Parsed {
    Ok(Formula::of(op, vec![a, b]))
}

/// A power binds tighter than a sign, and comparisons do not chain.
fn formula(input: &mut Input) -> Parsed {
    use Infix::{Left, Neither, Right};
    expression(operand)
        .prefix(dispatch! {any;
            '-' => Prefix(7, |_, a| Ok(Formula::of(Op::Negate, vec![a]))),
            '+' => Prefix(7, |_, a| Ok(a)),
            _ => fail,
        })
        .infix(dispatch! {alt(("**", (any, opt('=')).take()));
            "<" => Neither(1, |_, a, b| binary(Op::Less, a, b)),
            ">" => Neither(1, |_, a, b| binary(Op::Less, b, a)),
            "<=" | "≤" => Neither(1, |_, a, b| binary(Op::AtMost, a, b)),
            ">=" | "≥" => Neither(1, |_, a, b| binary(Op::AtMost, b, a)),
            "==" => Neither(1, |_, a, b| binary(Op::Equal, a, b)),
            "!=" => Neither(1, |_, a, b| binary(Op::Unequal, a, b)),
            "+" => Left(3, |_, a, b| binary(Op::Add, a, b)),
            "-" => Left(3, |_, a, b| binary(Op::Subtract, a, b)),
            "*" => Left(5, |_, a, b| binary(Op::Multiply, a, b)),
            "/" => Left(5, |_, a, b| binary(Op::Divide, a, b)),
            "^" | "**" => Right(9, |_, a, b| binary(Op::Power, a, b)),
            _ => fail,
        })
        .parse_next(input)
}

fn operand(input: &mut Input) -> Parsed {
    let mantissa = alt(((digit1, opt(('.', digit0))).take(), ('.', digit1).take()));
    let number = (mantissa, opt(('e', opt(one_of(['+', '-'])), digit1))).take().parse_to();
    if let Some(number) = opt(number).parse_next(input)? {
        return Ok(Formula::Number(number));
    }
    let Some(word) = opt(alpha1).parse_next(input)? else {
        return Ok(arguments(input, "a bracket", 1)?.remove(0));
    };
    let variables = input.state.variables;
    let constants = CONSTANTS.iter().map(|each| each.0);
    let names: Vec<&str> =
        variables.iter().copied().chain(constants).chain(FUNCTIONS.iter().map(|each| each.0)).collect();
    let index = choose(word, &names).map_err(ErrMode::Cut)?;
    let Some(index) = index.checked_sub(variables.len()) else { return Ok(Formula::Variable(index)) };
    let Some(function) = index.checked_sub(CONSTANTS.len()) else {
        return Ok(Formula::Number(CONSTANTS[index].1));
    };
    let (name, op, count) = FUNCTIONS[function];
    if !input.starts_with('(') {
        return Err(ErrMode::Cut(expected(&format!("a bracket after {name},"), input)));
    }
    Ok(Formula::of(op, arguments(input, name, count)?))
}

fn arguments(input: &mut Input, of: &str, count: usize) -> ModalResult<Vec<Formula>, Error> {
    '('.parse_next(input)?;
    let mut found = vec![formula(input).map_err(ErrMode::cut)?];
    while opt(',').parse_next(input)?.is_some() {
        found.push(formula(input).map_err(ErrMode::cut)?);
    }
    if opt(')').parse_next(input)?.is_none() {
        return Err(ErrMode::Cut(expected(OPERATOR, input)));
    }
    if found.len() != count {
        return Err(ErrMode::Cut(Error::new(format!("{of} takes {count} argument(s), not {}", found.len()))));
    }
    Ok(found)
}

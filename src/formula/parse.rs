//! Text to a tree. Every error says where it is, in words and as a place.

use super::tree::{Formula, Op, Summary};
use super::words::{Meaning, SUMMARIES, SYMBOLS, Vocabulary};
use crate::input::{Error, Result, shorten};
use winnow::ascii::{alpha1, digit0, digit1};
use winnow::combinator::{Infix, Postfix, Prefix, alt, dispatch, expression, fail, opt, preceded};
use winnow::error::{ErrMode, ParserError};
use winnow::prelude::*;
use winnow::token::{any, one_of, take_while};

const MAX_LENGTH: usize = 500;
/// Each bracket, sign and power takes the parser a level deeper into the stack.
const MAX_NESTING: usize = 24;
const MAX_SIGNS_AND_POWERS: usize = 48;

const OPENING: &str = "([{";
const CLOSING: &str = ")]}";
/// With those that come of pasting.
const MINUS: [char; 4] = ['-', '−', '–', '‐'];
const TIMES: [char; 5] = ['*', '×', '·', '⋅', '∗'];

#[derive(Clone, Copy, Debug)]
struct Source<'a> {
    text: &'a str,
    vocabulary: Vocabulary,
    summaries: &'static [(&'static str, Summary)],
    /// The byte at which the first variable first stands outside every summary so far.
    bare: Option<usize>,
}

type Input<'a> = winnow::Stateful<&'a str, Source<'a>>;
type Parsed<T = Formula> = ModalResult<T, Error>;

impl Source<'_> {
    /// An error about the bytes from `start` to `end`.
    fn fault(self, start: usize, end: usize, reason: String) -> Error {
        let [start, end] = [start, end].map(|byte| self.text[..byte].chars().count());
        Error::new(reason).at(start..end)
    }
}

/// The byte that is read next.
fn position(rest: &Input) -> usize {
    rest.state.text.len() - rest.len()
}

impl ParserError<Input<'_>> for Error {
    type Inner = Self;

    fn from_input(rest: &Input) -> Self {
        let variables = rest.state.vocabulary.variables.join(", ");
        expected(&format!("a number, {variables}, a function or a bracket"), rest)
    }

    fn into_inner(self) -> std::result::Result<Self, Self> {
        Ok(self)
    }
}

fn expected(what: &str, rest: &Input) -> Error {
    let (source, next) = (rest.state, rest.trim_start());
    let place = if next.is_empty() { "at its end".into() } else { format!("before \"{}\"", shorten(next)) };
    let start = source.text.len() - next.len();
    let end = start + next.chars().next().map_or(0, char::len_utf8);
    source.fault(start, end, format!("the {} needs {what} {place}", source.vocabulary.noun))
}

/// What follows a whole operand is no operator.
fn no_operator(rest: &Input) -> Error {
    let is_factor = |c: char| c.is_alphanumeric() || c == '√' || OPENING.contains(c);
    run_together(rest.state, position(rest)).unwrap_or_else(|| {
        let is_product = rest.trim_start().starts_with(is_factor);
        expected(if is_product { "* or another operator" } else { "an operator (+ - * / ^)" }, rest)
    })
}

/// If the letters and digits about this byte are a product without its signs, as `2nt` is.
fn run_together(source: Source, byte: usize) -> Option<Error> {
    let is_inside = |c: char| c.is_alphabetic() || c.is_ascii_digit() || c == '.';
    let start = source.text[..byte].trim_end_matches(is_inside).len();
    let end = source.text.len() - source.text[byte..].trim_start_matches(is_inside).len();
    let typed = &source.text[start..end];
    let product = source.vocabulary.as_product(typed)?;
    Some(source.fault(start, end, format!("a product needs its *: write {product} for {typed}")))
}

impl Formula {
    pub fn parse(text: &str, vocabulary: Vocabulary) -> Result<Self> {
        Ok(read(Source { text, vocabulary, summaries: &[], bare: None })?.0)
    }

    /// A formula of a sample. The first variable is an observation, and may stand only inside a [`Summary`].
    pub fn parse_over_sample(text: &str, vocabulary: Vocabulary) -> Result<Self> {
        let (formula, source) = read(Source { text, vocabulary, summaries: &SUMMARIES, bare: None })?;
        let (Some(byte), x) = (source.bare, vocabulary.variables[0]) else { return Ok(formula) };
        let reason = format!("{x} is one observation, so it must stand inside sum(), mean(), max() or min()");
        Err(source.fault(byte, byte + x.len(), reason))
    }
}

fn read(source: Source) -> Result<(Formula, Source)> {
    check_size(source)?;
    let mut input = Input { input: source.text, state: source };
    match formula(&mut input) {
        Ok(formula) if input.trim_start().is_empty() => Ok((formula, input.state)),
        Ok(_) => Err(no_operator(&input)),
        Err(error) => Err(error.into_inner().expect("the text is complete")),
    }
}

/// The limits, and that brackets come in pairs.
fn check_size(source: Source) -> Result<()> {
    let Source { text, vocabulary: Vocabulary { noun, .. }, .. } = source;
    if let Some((byte, _)) = text.char_indices().nth(MAX_LENGTH) {
        return Err(source.fault(byte, text.len(), format!("a {noun} may have at most 500 characters")));
    }
    let unmatched = |byte: usize| source.fault(byte, byte + 1, "the brackets do not match".into());
    let (mut open, mut deepening, mut previous) = (Vec::new(), 0, '(');
    for (byte, c) in text.char_indices().filter(|(_, c)| !c.is_whitespace()) {
        if let Some(kind) = OPENING.find(c) {
            open.push((kind, byte));
        } else if CLOSING.find(c).is_some_and(|kind| open.pop().is_none_or(|last| last.0 != kind)) {
            return Err(unmatched(byte));
        }
        let follows_operand = previous.is_alphanumeric() || CLOSING.contains(previous);
        let is_sign = (c == '+' || MINUS.contains(&c)) && !follows_operand;
        deepening += usize::from(is_sign || "^√|".contains(c) || (previous, c) == ('*', '*'));
        previous = c;
        let too_many = |limit: &str| source.fault(byte, byte + c.len_utf8(), format!("a {noun}{limit}"));
        if open.len() > MAX_NESTING {
            return Err(too_many("'s brackets may be nested at most 24 deep"));
        } else if deepening > MAX_SIGNS_AND_POWERS {
            return Err(too_many(" may have at most 48 signs and powers"));
        }
    }
    open.pop().map_or(Ok(()), |(_, byte)| Err(unmatched(byte)))
}

fn spaces<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    take_while(0.., char::is_whitespace).parse_next(input)
}

/// The next character that is no space, with one spelling for minus and for times.
fn sign(input: &mut Input) -> Parsed<char> {
    Ok(match preceded(spaces, any).parse_next(input)? {
        c if MINUS.contains(&c) => '-',
        c if TIMES.contains(&c) => '*',
        c => c,
    })
}

/// As one character.
fn operator(input: &mut Input) -> Parsed<char> {
    let of_two = alt(("**".value('^'), "<=".value('≤'), ">=".value('≥'), "==".value('≡'), "!=".value('≠')));
    preceded(spaces, alt((of_two, sign))).parse_next(input)
}

fn binary(op: Op, a: Formula, b: Formula) -> Parsed {
    Ok(Formula::Apply(op, vec![a, b]))
}

/// A power binds tighter than a sign, and comparisons do not chain.
fn formula(input: &mut Input) -> Parsed {
    use Infix::{Left, Neither, Right};
    expression(operand)
        .prefix(dispatch! {sign.verify(|&c| "-√+".contains(c));
            '-' => Prefix(7, |_, a| Ok(Formula::Apply(Op::Negate, vec![a]))),
            '√' => Prefix(7, |_, a| Ok(Formula::Apply(Op::Sqrt, vec![a]))),
            _ => Prefix(7, |_, a| Ok(a)),
        })
        .postfix(dispatch! {sign;
            '²' => Postfix(11, |_, a| binary(Op::Power, a, Formula::Number(2.0))),
            '³' => Postfix(11, |_, a| binary(Op::Power, a, Formula::Number(3.0))),
            '⁴' => Postfix(11, |_, a| binary(Op::Power, a, Formula::Number(4.0))),
            _ => fail,
        })
        .infix(dispatch! {operator;
            '<' => Neither(1, |_, a, b| binary(Op::Less, a, b)),
            '>' => Neither(1, |_, a, b| binary(Op::Less, b, a)),
            '≤' => Neither(1, |_, a, b| binary(Op::AtMost, a, b)),
            '≥' => Neither(1, |_, a, b| binary(Op::AtMost, b, a)),
            '≡' => Neither(1, |_, a, b| binary(Op::Equal, a, b)),
            '≠' => Neither(1, |_, a, b| binary(Op::Unequal, a, b)),
            '+' => Left(3, |_, a, b| binary(Op::Add, a, b)),
            '-' => Left(3, |_, a, b| binary(Op::Subtract, a, b)),
            '*' => Left(5, |_, a, b| binary(Op::Multiply, a, b)),
            '/' | '÷' => Left(5, |_, a, b| binary(Op::Divide, a, b)),
            '^' => Right(9, |_, a, b| binary(Op::Power, a, b)),
            _ => fail,
        })
        .parse_next(input)
}

fn operand(input: &mut Input) -> Parsed {
    spaces(input)?;
    let (source, start) = (input.state, position(input));
    let fault = |input: &Input, reason: String| ErrMode::Cut(source.fault(start, position(input), reason));
    if let Some(number) = opt(number).parse_next(input)? {
        let too_large = || fault(input, "this number is too large".into());
        return number.is_finite().then_some(Formula::Number(number)).ok_or_else(too_large);
    }
    if opt('|').parse_next(input)?.is_some() {
        let inside = formula(input).map_err(ErrMode::cut)?;
        return match opt((spaces, '|')).parse_next(input)? {
            Some(_) => Ok(Formula::Apply(Op::Abs, vec![inside])),
            None => Err(ErrMode::Cut(expected("a second |", input))),
        };
    }
    let Some(word) = opt(word).parse_next(input)? else {
        let mut inside = arguments(input)?;
        let listed = || fault(input, "only a function takes a list; a decimal is written as 0.5".into());
        return inside.pop().filter(|_| inside.is_empty()).ok_or_else(listed);
    };
    let summary = source.summaries.iter().find(|each| each.0 == word).map(|each| Op::Over(each.1));
    let op = match source.vocabulary.meaning(word).or(summary.map(Meaning::Function)) {
        Some(Meaning::Value(value)) => {
            input.state.bare = source.bare.or((value == Formula::Variable(0)).then_some(start));
            return Ok(value);
        }
        Some(Meaning::Function(op)) => op,
        None => {
            let unknown = || fault(input, source.vocabulary.unknown(word, source.summaries));
            return Err(run_together(source, start).map_or_else(unknown, ErrMode::Cut));
        }
    };
    spaces(input)?;
    if !input.starts_with(|c| OPENING.contains(c)) {
        return Err(ErrMode::Cut(expected(&format!("a bracket after {word},"), input)));
    }
    let found = arguments(input)?;
    if let Some(summary) = summary.filter(|_| found.len() == 1) {
        input.state.bare = source.bare;
        return Ok(Formula::Apply(summary, found));
    }
    match (op, found) {
        (_, found) if found.len() == op.arguments() => Ok(Formula::Apply(op, found)),
        (Op::Min | Op::Max, found) if found.len() > 2 => {
            Ok(found.into_iter().reduce(|a, b| Formula::Apply(op, vec![a, b])).expect("there are several"))
        }
        (_, found) => {
            let wanted = ["1 argument", "2 arguments"][op.arguments() - 1];
            Err(fault(input, format!("{word} takes {wanted}, not {}", found.len())))
        }
    }
}

fn number(input: &mut Input) -> Parsed<f64> {
    let mantissa = alt(((digit1, opt(('.', digit0))).take(), ('.', digit1).take()));
    let exponent = (one_of(['e', 'E']), opt(one_of(|c| c == '+' || MINUS.contains(&c))), digit1);
    let text = (mantissa, opt(exponent)).take();
    text.verify_map(|text: &str| text.replace(MINUS, "-").parse().ok()).parse_next(input)
}

fn word<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    match SYMBOLS.iter().find(|symbol| input.starts_with(symbol.1)) {
        Some(&(_, mut symbol, _)) => symbol.parse_next(input),
        None => alpha1(input),
    }
}

/// The formulas between a pair of brackets.
fn arguments(input: &mut Input) -> Parsed<Vec<Formula>> {
    one_of(|c| OPENING.contains(c)).parse_next(input)?;
    let mut found = vec![formula(input).map_err(ErrMode::cut)?];
    while opt((spaces, ',')).parse_next(input)?.is_some() {
        found.push(formula(input).map_err(ErrMode::cut)?);
    }
    match opt((spaces, one_of(|c| CLOSING.contains(c)))).parse_next(input)? {
        Some(_) => Ok(found),
        None => Err(ErrMode::Cut(no_operator(input))),
    }
}

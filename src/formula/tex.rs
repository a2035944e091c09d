//! A formula in TeX, as it was read: `1/2*n` shows its n beside the fraction, not under it.

use super::tree::{Formula, Op};
use super::words::{FUNCTIONS, SUMMARIES, SYMBOLS, Vocabulary};
use crate::input::show;
use std::f64::consts::{E, PI};

/// How tightly a piece holds together, the loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Signed,
    Product,
    Power,
    Atom,
}

struct Piece(String, Binding);

impl Piece {
    /// In brackets, if it would come apart in a place that needs so much.
    fn held(&self, needed: Binding) -> String {
        if self.1 >= needed { self.0.clone() } else { format!(r"\left({}\right)", self.0) }
    }

    /// After another sign, one of its own needs brackets.
    fn after_sign(&self) -> String {
        self.held(Binding::Product)
    }
}

impl Formula {
    /// It holds only numbers and the vocabulary's words, never the text that was typed.
    pub fn tex(&self, vocabulary: Vocabulary) -> String {
        piece(self, vocabulary).0
    }
}

fn piece(formula: &Formula, vocabulary: Vocabulary) -> Piece {
    use Binding::{Atom, Power, Product, Signed, Sum};
    let (op, operands) = match formula {
        Formula::Variable(place) => return variable(vocabulary.variables[*place]),
        Formula::Number(value) => return number(*value),
        Formula::Apply(op, operands) => (*op, operands),
    };
    let pieces: Vec<Piece> = operands.iter().map(|operand| piece(operand, vocabulary)).collect();
    let (a, b) = (&pieces[0], &pieces[pieces.len() - 1]);
    let indicator = |sign: &str| Piece(format!(r"\mathbf{{1}}\left[{} {sign} {}\right]", a.0, b.0), Power);
    match op {
        Op::Add => Piece(format!("{} + {}", a.0, b.after_sign()), Sum),
        Op::Subtract | Op::Cancel => Piece(format!("{} - {}", a.0, b.after_sign()), Sum),
        Op::Negate => Piece(format!("-{}", a.after_sign()), Signed),
        Op::Multiply => {
            let (left, right) = (a.held(Signed), b.after_sign());
            // Side by side, 2 and 3 would be 23, and 2 and ½ a mixed number.
            let needs_dot = right.starts_with(|c: char| c.is_ascii_digit()) || right.starts_with(r"\frac");
            let between = if needs_dot { r" \cdot " } else { r"\," };
            Piece(format!("{left}{between}{right}"), if a.1 == Signed { Signed } else { Product })
        }
        Op::Divide => match a.0.strip_prefix('-').filter(|_| a.1 == Signed) {
            Some(size) => Piece(format!(r"-\frac{{{size}}}{{{}}}", b.0), Signed),
            None => Piece(format!(r"\frac{{{}}}{{{}}}", a.0, b.0), Product),
        },
        Op::Power => Piece(format!("{}^{{{}}}", a.held(Atom), b.0), Power),
        Op::Square => Piece(format!("{}^{{2}}", a.held(Atom)), Power),
        Op::Sqrt => Piece(format!(r"\sqrt{{{}}}", a.0), Power),
        Op::Abs => Piece(format!(r"\left|{}\right|", a.0), Atom),
        Op::Distance => Piece(format!(r"\left|{} - {}\right|", a.0, b.after_sign()), Atom),
        Op::Floor => Piece(format!(r"\left\lfloor {}\right\rfloor", a.0), Atom),
        Op::Over(summary) => {
            let name = SUMMARIES.iter().find(|each| each.1 == summary).expect("all are listed").0;
            Piece(format!(r"\mathrm{{{name}}}\left({}\right)", a.0), Atom)
        }
        Op::Less => indicator("<"),
        Op::AtMost => indicator(r"\le"),
        Op::Equal => indicator("="),
        Op::Unequal => indicator(r"\ne"),
        Op::Min | Op::Max | Op::Exp | Op::Ln | Op::Sin | Op::Cos | Op::Tanh | Op::Sign => {
            let name = FUNCTIONS.iter().find(|each| each.1 == op).expect("it is typed as a function").0;
            let inside = if pieces.len() == 1 { a.0.clone() } else { format!("{}, {}", a.0, b.0) };
            Piece(format!(r"\mathrm{{{name}}}\left({inside}\right)"), Power)
        }
    }
}

fn variable(name: &str) -> Piece {
    let tex = SYMBOLS.iter().find(|symbol| symbol.0 == name).map_or(name, |symbol| symbol.2);
    Piece(tex.into(), if tex.contains('^') { Binding::Power } else { Binding::Atom })
}

fn number(value: f64) -> Piece {
    let digits = show(value);
    match digits.split_once('e') {
        _ if value < 0.0 => Piece(format!("-{}", number(-value).0), Binding::Signed),
        _ if value == PI => variable("pi"),
        _ if value == E => variable("e"),
        _ if value == f64::INFINITY => variable(r"\infty"),
        Some(("1", power)) => Piece(format!("10^{{{power}}}"), Binding::Power),
        Some((lead, power)) => Piece(format!(r"{lead} \cdot 10^{{{power}}}"), Binding::Product),
        None => Piece(digits, Binding::Atom),
    }
}

//! A typed expression in named variables: read into a tree, then run on many values at once.

mod parse;
mod program;

pub use parse::Vocabulary;
pub use program::{BLOCK, Program};

/// One that takes a single argument ignores the second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    /// |a − b|, which most kernels hold, in one pass.
    Distance,
    Min,
    Max,
    Less,
    AtMost,
    Equal,
    Unequal,
    Negate,
    Abs,
    Square,
    Sqrt,
    Exp,
    Ln,
    Sin,
    Cos,
    Tanh,
    Sign,
    Floor,
}

impl Op {
    /// NaN stands for undefined, and spreads.
    fn apply(self, a: f64, b: f64) -> f64 {
        let defined = |value: f64| if a.is_nan() | b.is_nan() { f64::NAN } else { value };
        let truth = |holds: bool| defined(if holds { 1.0 } else { 0.0 });
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Distance => (a - b).abs(),
            Self::Power => defined(a.powf(b)),
            Self::Min => defined(if b < a { b } else { a }),
            Self::Max => defined(if b > a { b } else { a }),
            Self::Less => truth(a < b),
            Self::AtMost => truth(a <= b),
            Self::Equal => truth(a == b),
            Self::Unequal => truth(a != b),
            Self::Negate => -a,
            Self::Abs => a.abs(),
            Self::Square => a * a,
            Self::Sqrt => a.sqrt(),
            Self::Exp => a.exp(),
            Self::Ln => a.ln(),
            Self::Sin => a.sin(),
            Self::Cos => a.cos(),
            Self::Tanh => a.tanh(),
            Self::Sign => truth(a > 0.0) - truth(a < 0.0),
            Self::Floor => a.floor(),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Formula {
    /// By its place in the [`Vocabulary`].
    Variable(usize),
    Number(f64),
    Apply(Op, Vec<Formula>),
}

impl Formula {
    /// Works out what is constant, and turns the usual powers into quicker operations.
    fn of(op: Op, mut operands: Vec<Self>) -> Self {
        match (op, &operands[..]) {
            (_, &[Self::Number(a)]) => Self::Number(op.apply(a, a)),
            (_, &[Self::Number(a), Self::Number(b)]) => Self::Number(op.apply(a, b)),
            (Op::Power, &[_, Self::Number(power)]) if power == 2.0 || power == 0.5 => {
                operands.pop();
                Self::Apply(if power == 2.0 { Op::Square } else { Op::Sqrt }, operands)
            }
            (Op::Abs, [Self::Apply(Op::Subtract, pair)]) => Self::Apply(Op::Distance, pair.clone()),
            _ => Self::Apply(op, operands),
        }
    }

    /// (h(x, y) + h(y, x))/2, of a formula in two variables.
    pub fn symmetrised(self) -> Self {
        if self.mirrors(&self) == Some(1) {
            return self;
        }
        let sum = Self::of(Op::Add, vec![self.swapped(), self]);
        Self::of(Op::Multiply, vec![sum, Self::Number(0.5)])
    }

    fn swapped(&self) -> Self {
        match self {
            Self::Variable(place) => Self::Variable(1 - place),
            Self::Number(_) => self.clone(),
            Self::Apply(op, operands) => Self::Apply(*op, operands.iter().map(Self::swapped).collect()),
        }
    }

    /// The sign s, if their forms prove that self(x, y) = s·other(y, x).
    fn mirrors(&self, other: &Self) -> Option<i8> {
        let (op, ours, theirs) = match (self, other) {
            (Self::Variable(a), Self::Variable(b)) => return (a != b).then_some(1),
            (Self::Number(a), Self::Number(b)) => return (a == b).then_some(1),
            (Self::Apply(op, ours), Self::Apply(same, theirs)) if op == same => (*op, ours, theirs),
            _ => return None,
        };
        if let [only] = &ours[..] {
            let sign = only.mirrors(&theirs[0])?;
            return match op {
                Op::Abs | Op::Square | Op::Cos => Some(1),
                Op::Negate | Op::Sin | Op::Tanh | Op::Sign => Some(sign),
                _ => (sign == 1).then_some(1),
            };
        }
        [false, true].into_iter().find_map(|crossed| {
            let first = ours[0].mirrors(&theirs[usize::from(crossed)])?;
            let second = ours[1].mirrors(&theirs[usize::from(!crossed)])?;
            match op {
                Op::Add => (first == second).then_some(first),
                Op::Subtract => (first == second).then_some(if crossed { -first } else { first }),
                Op::Distance => (first == second).then_some(1),
                Op::Multiply => Some(first * second),
                Op::Divide | Op::Power | Op::Less | Op::AtMost if crossed => None,
                // 1/0 and 1/−0 differ, so a quotient too needs both signs kept.
                _ => (first == 1 && second == 1).then_some(1),
            }
        })
    }

    /// Whether it compares or rounds, and so is not continuous.
    pub fn jumps(&self) -> bool {
        let Self::Apply(op, operands) = self else { return false };
        matches!(op, Op::Less | Op::AtMost | Op::Equal | Op::Unequal | Op::Sign | Op::Floor)
            || operands.iter().any(Self::jumps)
    }
}

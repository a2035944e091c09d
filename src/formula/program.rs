//! A formula as a list of steps. Each step runs over a block of pairs, so that choosing it costs little
//! and its loop is vectorised.

use super::{Formula, Op};
use crate::numeric::lanes::{LANES, Real, f64x4};

/// A few blocks fit the first-level cache.
pub const BLOCK: usize = 256;

#[derive(Clone, Copy)]
enum Source {
    X,
    Y,
    Block(usize),
}

struct Step {
    op: Op,
    operands: [Source; 2],
    output: usize,
}

pub struct Program {
    steps: Vec<Step>,
    /// One for each number, and one for the output of each step.
    blocks: Vec<[f64; BLOCK]>,
    result: Source,
}

impl Program {
    pub fn new(formula: &Formula) -> Self {
        let mut program = Self { steps: Vec::new(), blocks: Vec::new(), result: Source::X };
        program.result = program.add(formula);
        program
    }

    fn add(&mut self, formula: &Formula) -> Source {
        match formula {
            Formula::X => return Source::X,
            Formula::Y => return Source::Y,
            Formula::Number(value) => self.blocks.push([*value; BLOCK]),
            Formula::Apply(op, operands) => {
                let first = self.add(&operands[0]);
                let second = operands.get(1).map_or(first, |operand| self.add(operand));
                self.steps.push(Step { op: *op, operands: [first, second], output: self.blocks.len() });
                self.blocks.push([0.0; BLOCK]);
            }
        }
        Source::Block(self.blocks.len() - 1)
    }

    /// Nanoseconds for one pair.
    pub fn cost(&self) -> f64 {
        let cost = |step: &Step| match step.op {
            Op::Power => 30.0,
            Op::Ln | Op::Sin | Op::Cos | Op::Tanh => 12.0,
            Op::Exp => 4.0,
            Op::Sqrt | Op::Divide | Op::Sign | Op::Floor => 0.8,
            _ => 0.25,
        };
        self.steps.iter().map(cost).sum()
    }

    /// The formula at each (xs[i], ys[i]), for at most a block of them.
    pub fn run<'a>(&'a mut self, xs: &'a [f64], ys: &'a [f64]) -> &'a [f64] {
        for step in &self.steps {
            let (earlier, rest) = self.blocks.split_at_mut(step.output);
            let [a, b] = step.operands.map(|source| read(source, xs, ys, earlier));
            apply(step.op, a, b, &mut rest[0]);
        }
        read(self.result, xs, ys, &self.blocks)
    }
}

fn read<'a>(source: Source, xs: &'a [f64], ys: &'a [f64], blocks: &'a [[f64; BLOCK]]) -> &'a [f64] {
    match source {
        Source::X => xs,
        Source::Y => ys,
        Source::Block(index) => &blocks[index][..xs.len()],
    }
}

fn apply(op: Op, a: &[f64], b: &[f64], out: &mut [f64; BLOCK]) {
    macro_rules! each {
        ($op:expr) => {
            out.iter_mut().zip(a).zip(b).for_each(|((out, &a), &b)| *out = $op.apply(a, b))
        };
    }
    // The cheap operations each get a loop of their own.
    macro_rules! dispatch {
        ($($cheap:ident),+) => {
            match op {
                $(Op::$cheap => each!(Op::$cheap),)+
                Op::Exp => exponentials(a, out),
                _ => each!(op),
            }
        };
    }
    dispatch!(Add, Subtract, Multiply, Divide, Min, Max, Less, AtMost, Negate, Abs, Square, Sqrt, Sign);
}

fn exponentials(powers: &[f64], out: &mut [f64; BLOCK]) {
    out[..powers.len()].copy_from_slice(powers);
    for four in &mut out.as_chunks_mut::<LANES>().0[..powers.len().div_ceil(LANES)] {
        // The vector routine serves only where the result is a normal number.
        let usual = four.iter().all(|power| power.abs() < 700.0);
        *four = if usual { Real::exp(f64x4::from_array(*four)).to_array() } else { four.map(f64::exp) };
    }
}

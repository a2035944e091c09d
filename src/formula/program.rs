//! A formula as a list of steps. Each step runs over a block of pairs, so that choosing it costs little
//! and its loop is vectorised.

use super::tree::{Formula, Op};
use crate::numeric::lanes::{LANES, Real, f64x4};

/// A few blocks fit the first-level cache.
pub const BLOCK: usize = 512;

#[derive(Clone, Copy)]
enum Operand {
    Variable(usize),
    Block(usize),
}

struct Instruction {
    op: Op,
    operands: [Operand; 2],
    output: usize,
}

pub struct Program {
    steps: Vec<Instruction>,
    /// One for each number, and one for the output of each step.
    blocks: Vec<[f64; BLOCK]>,
    result: Operand,
}

impl Program {
    pub fn new(formula: &Formula) -> Self {
        let mut program = Self { steps: Vec::new(), blocks: Vec::new(), result: Operand::Variable(0) };
        program.result = program.add(&formula.simplified());
        program
    }

    fn add(&mut self, formula: &Formula) -> Operand {
        match formula {
            Formula::Variable(place) => Operand::Variable(*place),
            Formula::Number(value) => self.block(*value),
            Formula::Apply(op, operands) => {
                let first = self.add(&operands[0]);
                match (op, operands.get(1)) {
                    (Op::Power, Some(&Formula::Number(power))) if (1..=16).any(|k| f64::from(k) == power) => {
                        self.raise(first, power as u32)
                    }
                    (_, second) => {
                        let second = second.map_or(first, |operand| self.add(operand));
                        self.step(*op, [first, second])
                    }
                }
            }
        }
    }

    /// By repeated squaring, which is many times quicker than `powf`.
    fn raise(&mut self, base: Operand, power: u32) -> Operand {
        if power == 1 {
            return base;
        }
        let half = self.raise(base, power / 2);
        let square = self.step(Op::Square, [half; 2]);
        if power % 2 == 1 { self.step(Op::Multiply, [square, base]) } else { square }
    }

    fn step(&mut self, op: Op, operands: [Operand; 2]) -> Operand {
        self.steps.push(Instruction { op, operands, output: self.blocks.len() });
        self.block(0.0)
    }

    fn block(&mut self, value: f64) -> Operand {
        self.blocks.push([value; BLOCK]);
        Operand::Block(self.blocks.len() - 1)
    }

    /// Nanoseconds for one pair.
    pub fn cost(&self) -> f64 {
        let cost = |step: &Instruction| match step.op {
            Op::Power => 30.0,
            Op::Ln | Op::Sin | Op::Cos | Op::Tanh => 14.0,
            Op::Exp | Op::Sign | Op::Floor | Op::Equal | Op::Unequal => 4.0,
            Op::Sqrt | Op::Divide => 0.8,
            _ => 0.3,
        };
        self.steps.iter().map(cost).sum()
    }

    /// The formula at each row of the variables' equally long `columns`, for at most a block of rows.
    pub fn run<'a>(&'a mut self, columns: &[&'a [f64]]) -> &'a [f64] {
        for step in &self.steps {
            let (earlier, rest) = self.blocks.split_at_mut(step.output);
            let [a, b] = step.operands.map(|source| read(source, columns, earlier));
            apply(step.op, a, b, &mut rest[0]);
        }
        read(self.result, columns, &self.blocks)
    }
}

fn read<'a>(source: Operand, columns: &[&'a [f64]], blocks: &'a [[f64; BLOCK]]) -> &'a [f64] {
    match source {
        Operand::Variable(place) => columns[place],
        Operand::Block(index) => &blocks[index][..columns[0].len()],
    }
}

/// The cheap operations have vector loops of their own; what those leave is done one pair at a time.
fn apply(op: Op, a: &[f64], b: &[f64], out: &mut [f64]) {
    let truth = |holds: f64x4, a: f64x4, b: f64x4| (holds & f64x4::ONE) | a.is_nan() | b.is_nan();
    let done = match op {
        Op::Add => by_fours(a, b, out, |a, b| a + b),
        Op::Subtract => by_fours(a, b, out, |a, b| a - b),
        Op::Multiply => by_fours(a, b, out, |a, b| a * b),
        Op::Divide => by_fours(a, b, out, |a, b| a / b),
        Op::Distance => by_fours(a, b, out, |a, b| (a - b).abs()),
        // A mask of all ones is a NaN.
        Op::Min => by_fours(a, b, out, |a, b| a.fast_min(b) | a.is_nan() | b.is_nan()),
        Op::Max => by_fours(a, b, out, |a, b| a.fast_max(b) | a.is_nan() | b.is_nan()),
        Op::Less => by_fours(a, b, out, |a, b| truth(a.simd_lt(b), a, b)),
        Op::AtMost => by_fours(a, b, out, |a, b| truth(a.simd_le(b), a, b)),
        Op::Negate => by_fours(a, b, out, |a, _| a ^ f64x4::splat(-0.0)),
        Op::Abs => by_fours(a, b, out, |a, _| a.abs()),
        Op::Square => by_fours(a, b, out, |a, _| a * a),
        Op::Sqrt => by_fours(a, b, out, |a, _| a.sqrt()),
        // The vector routine serves only where the result is a normal number.
        Op::Exp => by_fours(a, b, out, |a, _| {
            let is_usual = a.abs().simd_lt(f64x4::splat(700.0)).all();
            if is_usual { Real::exp(a) } else { a.to_array().map(f64::exp).into() }
        }),
        _ => 0,
    };
    (done..a.len()).for_each(|i| out[i] = op.apply(a[i], b[i]));
}

/// Returns how many it has done.
#[inline(always)]
fn by_fours(a: &[f64], b: &[f64], out: &mut [f64], op: impl Fn(f64x4, f64x4) -> f64x4) -> usize {
    let fours = out.as_chunks_mut::<LANES>().0.iter_mut().zip(a.as_chunks().0).zip(b.as_chunks().0);
    fours.for_each(|((out, &a), &b)| *out = op(f64x4::from_array(a), f64x4::from_array(b)).to_array());
    a.len() - a.len() % LANES
}

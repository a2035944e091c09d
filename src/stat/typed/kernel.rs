//! The kernel that a formula stands for, and its sums over all pairs.

use crate::formula::{BLOCK, Formula, Program};
use crate::numeric::lanes::LANES;
use std::cell::RefCell;

pub struct Clamped {
    program: RefCell<Program>,
    pub lo: f64,
    pub hi: f64,
    pub jumps: bool,
    /// Nanoseconds for the formula at one pair.
    pub cost: f64,
}

impl Clamped {
    pub fn new(formula: Formula, lo: f64, hi: f64) -> Self {
        let jumps = formula.jumps();
        let program = Program::new(&formula.symmetrised());
        Self { cost: program.cost(), program: RefCell::new(program), lo, hi, jumps }
    }

    /// An undefined value counts as `lo`.
    #[inline(always)]
    pub fn clamp(&self, raw: f64) -> f64 {
        let raised = if self.lo < raw { raw } else { self.lo };
        if self.hi < raised { self.hi } else { raised }
    }

    /// Shows `read` the values before the clamp at each (xs[i], ys[i]), in blocks, each with its first i.
    #[inline]
    pub fn each(&self, xs: &[f64], ys: &[f64], mut read: impl FnMut(usize, &[f64])) {
        let mut program = self.program.borrow_mut();
        for (block, (xs, ys)) in xs.chunks(BLOCK).zip(ys.chunks(BLOCK)).enumerate() {
            read(block * BLOCK, program.run(xs, ys));
        }
    }

    /// The values before the clamp.
    pub fn raw(&self, xs: &[f64], ys: &[f64]) -> Vec<f64> {
        let mut values = Vec::with_capacity(xs.len());
        self.each(xs, ys, |_, block| values.extend_from_slice(block));
        values
    }

    /// For each value, the sum of h between one copy of it and all the other observations.
    pub fn row_sums(&self, xs: &[f64], counts: &[f64]) -> Vec<f64> {
        let mut sums = self.raw(xs, xs);
        sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum = (count - 1.0) * self.clamp(*sum));
        for lag in 1..xs.len() {
            self.each(&xs[..xs.len() - lag], &xs[lag..], |start, block| {
                for (own, other) in [(start, start + lag), (start + lag, start)] {
                    let terms = sums[own..].iter_mut().zip(&counts[other..]).zip(block);
                    terms.for_each(|((sum, count), &raw)| *sum += count * self.clamp(raw));
                }
            });
        }
        sums
    }

    /// The sum of h over the pairs of each of `LANES` samples, whose observations alternate in `xs`.
    pub fn pair_sums(&self, xs: &[f64]) -> [f64; LANES] {
        let mut totals = [0.0; LANES];
        for lag in (LANES..xs.len()).step_by(LANES) {
            self.each(&xs[..xs.len() - lag], &xs[lag..], |_, block| {
                // Two sums a sample halve the chain of dependent additions.
                let mut sums = [0.0; 2 * LANES];
                let (groups, rest) = block.as_chunks::<{ 2 * LANES }>();
                for group in groups {
                    (0..sums.len()).for_each(|k| sums[k] += self.clamp(group[k]));
                }
                (0..LANES).for_each(|k| totals[k] += sums[k] + sums[k + LANES]);
                totals.iter_mut().zip(rest).for_each(|(total, &raw)| *total += self.clamp(raw));
            });
        }
        totals
    }
}

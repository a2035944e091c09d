//! The kernel that a formula stands for, and its sums over all pairs. Those read a sample as a ring:
//! its first half is there again at the end, so that pairs come in few and long rows.

use crate::formula::{BLOCK, Formula, Program};
use crate::numeric::lanes::{LANES, f64x4};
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
        let formula = formula.symmetrised();
        let (jumps, program) = (formula.jumps(), Program::new(&formula));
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
            read(block * BLOCK, program.run(&[xs, ys]));
        }
    }

    /// The values before the clamp.
    pub fn raw(&self, xs: &[f64], ys: &[f64]) -> Vec<f64> {
        let mut values = Vec::with_capacity(xs.len());
        self.each(xs, ys, |_, block| values.extend_from_slice(block));
        values
    }

    /// Shows `read` every pair of a ring of `n` once, in blocks, with the places of a block's first pair.
    /// The ring holds so many `samples`, whose observations alternate.
    #[inline(always)]
    fn each_pair(&self, ring: &[f64], n: usize, samples: usize, mut read: impl FnMut([usize; 2], &[f64])) {
        for lag in 1..=n / 2 {
            // Halfway round, each pair would be met from both ends.
            let (pairs, gap) = (samples * if 2 * lag == n { lag } else { n }, samples * lag);
            self.each(&ring[..pairs], &ring[gap..][..pairs], |start, block| {
                read([start, start + gap], block)
            });
        }
    }

    /// For each of the `n` values, the sum of h between one copy of it and all the other observations.
    pub fn row_sums(&self, xs: &[f64], counts: &[f64], n: usize) -> Vec<f64> {
        let mut sums = self.raw(&xs[..n], &xs[..n]);
        sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum = (count - 1.0) * self.clamp(*sum));
        sums.resize(xs.len(), 0.0);
        self.each_pair(xs, n, 1, |[first, second], block| {
            for (own, other) in [(first, second), (second, first)] {
                let terms = sums[own..].iter_mut().zip(&counts[other..]).zip(block);
                terms.for_each(|((sum, count), &raw)| *sum += count * self.clamp(raw));
            }
        });
        sums.split_off(n).iter().zip(&mut sums).for_each(|(again, sum)| *sum += again);
        sums
    }

    /// The sum of h over all pairs of observations: half that of the rows, in a third of the time.
    pub fn pair_sum(&self, xs: &[f64], counts: &[f64], n: usize) -> f64 {
        let equal = self.raw(&xs[..n], &xs[..n]).into_iter().zip(counts);
        let mut sum: f64 = equal.map(|(raw, count)| 0.5 * count * (count - 1.0) * self.clamp(raw)).sum();
        self.each_pair(xs, n, 1, |places, block| {
            let ([own, other], (fours, rest)) = (places.map(|place| &counts[place..]), block.as_chunks());
            let mut lanes = f64x4::ZERO;
            for ((&raw, &own), &other) in fours.iter().zip(own.as_chunks().0).zip(other.as_chunks().0) {
                lanes += f64x4::from_array(own) * f64x4::from_array(other) * self.clamp_lanes(raw);
            }
            let left = block.len() - rest.len()..block.len();
            sum += lanes.reduce_add() + left.map(|i| own[i] * other[i] * self.clamp(block[i])).sum::<f64>();
        });
        sum
    }

    /// The same for each of four samples without counts.
    pub fn pair_sums(&self, ring: &[f64], n: usize) -> [f64; LANES] {
        let mut total = f64x4::ZERO;
        self.each_pair(ring, n, LANES, |_, block| {
            // Two sums halve the chain of dependent additions.
            let (twos, rest) = block.as_chunks::<LANES>().0.as_chunks::<2>();
            let mut sums = [rest.first().map_or(f64x4::ZERO, |&raw| self.clamp_lanes(raw)), f64x4::ZERO];
            for &[first, second] in twos {
                sums = [sums[0] + self.clamp_lanes(first), sums[1] + self.clamp_lanes(second)];
            }
            total += sums[0] + sums[1];
        });
        total.to_array()
    }

    #[inline(always)]
    fn clamp_lanes(&self, raw: [f64; LANES]) -> f64x4 {
        let (lo, raw) = (f64x4::splat(self.lo), f64x4::from_array(raw));
        // Only wasm's one-instruction maximum is sure to keep its first operand against a NaN.
        let raised = if cfg!(target_arch = "wasm32") { lo.fast_max(raw) } else { lo.max(raw) };
        raised.fast_min(f64x4::splat(self.hi))
    }
}

//! Interpolation on Chebyshev's nodes in [−1, 1], and the quadrature that it gives for any measure.

use super::lanes::{Real, f64x4};
use std::f64::consts::PI;

pub struct Grid {
    pub nodes: Vec<f64>,
    /// Row k holds the Chebyshev coefficients of the polynomial that is 1 at node k and 0 at the others.
    cardinals: Vec<f64>,
}

impl Grid {
    pub fn new(size: usize) -> Self {
        let angle = |k: usize| PI * (k as f64 + 0.5) / size as f64;
        let coefficient = |k, j: usize| if j == 0 { 1.0 } else { 2.0 * (j as f64 * angle(k)).cos() };
        Self {
            nodes: (0..size).map(|k| angle(k).cos()).collect(),
            cardinals: (0..size * size).map(|i| coefficient(i / size, i % size) / size as f64).collect(),
        }
    }

    /// The sums of weight · Tⱼ(x) over pairs (x, weight), for each j below the number of nodes.
    pub fn moments(&self, points: impl Iterator<Item = (f64, f64)>) -> Vec<f64> {
        let (mut moments, mut points) = (vec![f64x4::ZERO; self.nodes.len()], points.fuse().peekable());
        // Each term waits for the one before, so four points go side by side.
        while points.peek().is_some() {
            let four: [(f64, f64); 4] = std::array::from_fn(|_| points.next().unwrap_or_default());
            let (x, weight) =
                (f64x4::from_array(four.map(|point| point.0)), f64x4::from_array(four.map(|point| point.1)));
            let (mut term, mut before) = (weight, weight * x);
            for moment in &mut moments {
                *moment += term;
                (term, before) = ((x + x) * term - before, term);
            }
        }
        moments.into_iter().map(f64x4::reduce_add).collect()
    }

    /// Weights on the nodes that have these moments, and so stand for the measure under any smooth integrand.
    #[inline]
    pub fn weights<R: Real>(&self, moments: &[R]) -> impl Iterator<Item = R> {
        self.cardinals.chunks(self.nodes.len()).map(move |row| {
            row.iter().zip(moments).fold(R::of(0.0), |sum, (&entry, &moment)| sum + R::of(entry) * moment)
        })
    }

    /// The polynomial that meets `f` at the nodes.
    pub fn interpolant(&self, mut f: impl FnMut(f64) -> f64) -> Polynomial {
        let mut coefficients = vec![0.0; self.nodes.len()];
        for (&node, row) in self.nodes.iter().zip(self.cardinals.chunks(self.nodes.len())) {
            let value = f(node);
            coefficients.iter_mut().zip(row).for_each(|(sum, entry)| *sum += value * entry);
        }
        Polynomial(coefficients)
    }
}

pub struct Polynomial(Vec<f64>);

impl Polynomial {
    /// Clenshaw's recurrence.
    pub fn at(&self, x: f64) -> f64 {
        let (first, second) = self.0.iter().rfold((0.0, 0.0), |(b, c), a| (a - c + (x + x) * b, b));
        first - x * second
    }
}

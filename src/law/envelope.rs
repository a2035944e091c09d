//! Limits on a quantile that take nanoseconds: cubic pieces, made as they are needed, each with its error.

use super::Law;
use crate::numeric::Level;
use std::cell::OnceCell;
use std::rc::Rc;

/// A tail's leading bits name its piece: sixteen to each halving.
const SHIFT: u32 = 48;
const PIECES: u64 = 16 * 24;
/// A piece that no cubic fits is halved at most so often, and is then flat.
const HALVINGS: u32 = 14;

enum Piece {
    Cubic { coefficients: [f64; 4], error: f64 },
    Halves(Box<[OnceCell<Piece>; 2]>),
}

struct Pieces {
    /// Those of the lower tail and of the upper, from the median out.
    tails: [Vec<OnceCell<Piece>>; 2],
    negligible: f64,
}

pub struct Envelope {
    law: Rc<Law>,
    pieces: Rc<Pieces>,
}

impl Envelope {
    pub fn of(law: &Rc<Law>) -> Self {
        let tail = || (0..=PIECES).map(|_| OnceCell::new()).collect();
        let pieces = law.derived(|| Pieces { tails: [tail(), tail()], negligible: 1e-9 * law.spread() });
        Self { law: law.clone(), pieces }
    }

    /// The quantile, or a little past it on the side `sign`. Levels past 0 and 1 give the support's ends.
    pub fn at(&self, level: Level, sign: f64) -> f64 {
        let (tail, upper) = (level.nearer_tail().min(0.5), level.is_upper());
        if tail <= 0.0 {
            return if upper { self.law.support().1 } else { self.law.support().0 };
        }
        let key = tail.to_bits() >> SHIFT;
        let index = (0.5f64.to_bits() >> SHIFT) - key;
        if index > PIECES || self.law.is_discrete() {
            return self.law.quantile(level);
        }
        let mut span = (f64::from_bits(key << SHIFT), f64::from_bits((key + 1) << SHIFT));
        let (mut piece, mut halvings) = (&self.pieces.tails[usize::from(upper)][index as usize], 0);
        loop {
            match piece.get_or_init(|| self.fit(span, upper, halvings == HALVINGS)) {
                Piece::Cubic { coefficients: [a, b, c, d], error } => {
                    let u = (tail - span.0) / (span.1 - span.0);
                    return a + u * (b + (u - 0.25) * (c + (u - 0.75) * d)) + sign * error;
                }
                Piece::Halves(halves) => {
                    let middle = span.0.midpoint(span.1);
                    (piece, halvings) = (&halves[usize::from(tail >= middle)], halvings + 1);
                    span = if tail >= middle { (middle, span.1) } else { (span.0, middle) };
                }
            }
        }
    }

    /// Newton's form through the shares 0, ¼, ¾ and 1 of the span, checked at two others.
    #[cold]
    fn fit(&self, (from, to): (f64, f64), upper: bool, is_last: bool) -> Piece {
        let exact = |u: f64| self.law.quantile(Level::tail(from + u * (to - from), upper));
        let [a, second, third, last] = [0.0, 0.25, 0.75, 1.0].map(exact);
        let slopes = [4.0 * (second - a), 2.0 * (third - second), 4.0 * (last - third)];
        let bends = [(slopes[1] - slopes[0]) / 0.75, (slopes[2] - slopes[1]) / 0.75];
        let [b, c, d] = [slopes[0], bends[0], bends[1] - bends[0]];
        let miss = |u: f64| (a + u * (b + (u - 0.25) * (c + (u - 0.75) * d)) - exact(u)).abs();
        let (error, rise) = (miss(0.5).max(miss(0.1)), (last - a).abs());
        if error <= 1e-5 * rise + self.pieces.negligible + 1e-14 * a.abs() {
            Piece::Cubic { coefficients: [a, b, c, d], error: 2.0 * error }
        } else if is_last {
            Piece::Cubic { coefficients: [a.midpoint(last), 0.0, 0.0, 0.0], error: 0.5 * rise }
        } else {
            Piece::Halves(Box::default())
        }
    }
}

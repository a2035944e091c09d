//! The quantile function as cubics, which costs a few multiplications whatever the law.
//! Hörmann and Leydold (2003) invert by cubics too; here the cells and the nodes differ.
//!
//! Cells follow the bits of a float, eight to each halving of the tail probability, so both tails have
//! the same relative accuracy. A cubic passes through the cell's Gauss nodes, so its error averages out
//! of the cell's mean to eighth order. A cell whose ends miss by over 10⁻⁴ of its width is halved; one
//! that still misses, at a jump, asks the law itself.

use super::Law;
use crate::numeric::{Level, quadrature::GAUSS};
use std::cell::OnceCell;
use std::rc::Rc;

/// Bits of the mantissa that pick a cell.
pub const CELL_BITS: u32 = 3;
const CELLS_PER_SIDE: usize = 64 << CELL_BITS;
const MAX_HALVINGS: u32 = 14;
const FRACTION_BITS: u32 = 52 - CELL_BITS;

/// Coefficients, constant first, in a variable that runs from −½ to ½ across the cell.
pub type Cubic = [f64; 4];

enum Piece {
    Fitted(Cubic),
    Halved(Box<[OnceCell<Piece>; 2]>),
    Jump,
}

pub struct QuantileTable {
    cells: Vec<OnceCell<Piece>>,
}

#[inline]
fn horner(c: &Cubic, t: f64) -> f64 {
    c[0] + t * (c[1] + t * (c[2] + t * c[3]))
}

/// Those of the nearer tail. Wasm engines choose between floats by a branch, which they could not predict.
#[inline(always)]
fn tail_bits(level: Level) -> u64 {
    level.below.to_bits().min(level.above.to_bits())
}

/// The start and the width of the cell that holds a tail probability, after so many halvings.
fn cell_of(tail: f64, halvings: u32) -> (f64, f64) {
    let bits = FRACTION_BITS - halvings;
    let [start, end] = [0, 1].map(|next| f64::from_bits(((tail.to_bits() >> bits) + next) << bits));
    (start, end - start)
}

/// Fits the levels from `start` to `start + width` in one tail.
#[cold]
fn fit(law: &Law, upper: bool, start: f64, width: f64, halvings: u32) -> Piece {
    let at = |share: f64| law.quantile(Level::tail(start + width * share, upper));
    let y = GAUSS.map(|(share, _)| at(share));
    let (near, far) = (GAUSS[2].0 - 0.5, GAUSS[3].0 - 0.5);
    let line = |at_near: f64, at_far: f64| {
        let slope = (at_far - at_near) / (far * far - near * near);
        (at_near - slope * near * near, slope)
    };
    let even = line((y[2] + y[1]) / 2.0, (y[3] + y[0]) / 2.0);
    let odd = line((y[2] - y[1]) / (2.0 * near), (y[3] - y[0]) / (2.0 * far));
    let cubic = [even.0, odd.0, even.1, odd.1];
    let allowed = 1e-4 * (y[3] - y[0]).abs() + 1e-14 * y[0].abs() + 1e-300;
    if [1e-9, 1.0 - 1e-9].iter().all(|&share| (horner(&cubic, share - 0.5) - at(share)).abs() <= allowed) {
        Piece::Fitted(cubic)
    } else if halvings < MAX_HALVINGS {
        Piece::Halved(Box::default())
    } else {
        Piece::Jump
    }
}

impl QuantileTable {
    pub fn of(law: &Law) -> Rc<Self> {
        law.derived(|| Self { cells: (0..2 * CELLS_PER_SIDE).map(|_| OnceCell::new()).collect() })
    }

    /// The cubic of the cell that holds `level`, halved at most so often, with that cell's start and width.
    fn fitted(&self, law: &Law, level: Level, most_halvings: u32) -> Option<(&Cubic, f64, f64)> {
        let (mut place, tail) = (self.place(level)?, level.nearer_tail());
        let (mut start, mut width) = cell_of(tail, 0);
        for halvings in 0..=most_halvings {
            match place.get_or_init(|| fit(law, level.is_upper(), start, width, halvings)) {
                Piece::Fitted(cubic) => return Some((cubic, start, width)),
                Piece::Jump => break,
                Piece::Halved(halves) => {
                    let whole = start;
                    (start, width) = cell_of(tail, halvings + 1);
                    place = &halves[usize::from(start > whole)];
                }
            }
        }
        None
    }

    #[inline(always)]
    fn place(&self, level: Level) -> Option<&OnceCell<Piece>> {
        let slot = (tail_bits(level) >> FRACTION_BITS) as usize;
        let index = ((0.5f64.to_bits() >> FRACTION_BITS) as usize - 1).checked_sub(slot)?;
        self.cells.get(2 * index + usize::from(level.is_upper()))
    }

    /// The cubic across the cell of `level` after so many halvings, if one is enough.
    pub fn cubic(&self, law: &Law, level: Level, halvings: u32) -> Option<Cubic> {
        let ((c, start, width), part) =
            (self.fitted(law, level, halvings)?, cell_of(level.nearer_tail(), halvings));
        let (middle, share) = ((part.0 + 0.5 * part.1 - start) / width - 0.5, part.1 / width);
        let slope = c[1] + middle * (2.0 * c[2] + 3.0 * middle * c[3]);
        Some([
            horner(c, middle),
            slope * share,
            (c[2] + 3.0 * middle * c[3]) * share.powi(2),
            c[3] * share.powi(3),
        ])
    }

    #[inline(always)]
    pub fn quantile(&self, law: &Law, level: Level) -> f64 {
        let Some(Piece::Fitted(cubic)) = self.place(level).and_then(OnceCell::get) else {
            return self.descend(law, level);
        };
        // The bits after the cell's own say how far across it the level lies.
        let across = tail_bits(level) << (12 + CELL_BITS) >> 12;
        horner(cubic, f64::from_bits(across | 1f64.to_bits()) - 1.5)
    }

    /// Fits and halves cells as it goes.
    #[cold]
    #[inline(never)]
    fn descend(&self, law: &Law, level: Level) -> f64 {
        match self.fitted(law, level, MAX_HALVINGS) {
            Some((cubic, start, width)) => horner(cubic, (level.nearer_tail() - start) / width - 0.5),
            None => law.quantile(level),
        }
    }
}

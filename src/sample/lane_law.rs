//! A law's quantile function on four lanes, in single precision about the median.
//! It is inversion by piecewise polynomials: see Derflinger, Hörmann and Leydold (2010).

use super::lane_atoms::LaneAtoms;
use crate::law::{self, Law, QuantileTable};
use crate::numeric::Level;
use crate::numeric::lanes::{Block, LANES, f32x4, mend};
use crate::numeric::random::{LaneRandom, Random};
use std::cell::OnceCell;
use std::hint::black_box;
use std::rc::Rc;

/// The table's cells are halved so often, so that steep laws and those with corners seldom need the slow way.
const HALVINGS: u32 = 2;
const CELL_BITS: u32 = law::CELL_BITS + HALVINGS;
const FRACTION_BITS: u32 = 23 - CELL_BITS;
/// The width of a cell, in a mantissa from 1 to 2.
const CELL: f32 = 1.0 / (1 << CELL_BITS) as f32;
const SLOTS: usize = 1 << (32 - FRACTION_BITS);

/// Tails thinner than this are drawn again in double precision, so that nothing is cut off.
const FAR: f32 = 1.0 / 1_048_576.0;

/// Sums of squares of this much still fit single precision.
const LARGEST_Z: f64 = 1e17;

/// Lanes hold z = (x − `centre`) / `unit`.
pub struct LaneLaw {
    pub centre: f64,
    pub unit: f64,
    /// Nanoseconds for one draw.
    pub cost: f64,
    /// Whether squares of z fit single precision, down to tails of 10⁻¹⁶.
    pub fits: bool,
    cubics: OnceCell<Cubics>,
    atoms: OnceCell<LaneAtoms>,
}

/// The cubic of each float's leading bits; NaN where the slow way is needed.
struct Cubics(Box<[f32x4; SLOTS]>);

impl LaneLaw {
    pub fn of(law: &Law) -> Rc<Self> {
        law.derived(|| {
            let (centre, at) = (law.median(), |tail, upper| law.quantile(Level::tail(tail, upper)));
            // A power of two keeps whole numbers, and so their sums, exact.
            let width = (at(0.01, true) - at(0.01, false)).max(law.spread()).log2().round().exp2();
            let unit = if law.is_uniform() { law.support().1 } else { width };
            let fits =
                [false, true].iter().all(|&upper| (at(1e-16, upper) - centre).abs() < LARGEST_Z * unit);
            let cost = match law {
                _ if law.is_uniform() => 0.4,
                _ if law.is_discrete() => LaneAtoms::cost(law),
                _ => 1.1 + (0.3 * law.kinks().len() as f64).min(4.0),
            };
            Self { centre, unit, cost, fits, cubics: OnceCell::new(), atoms: OnceCell::new() }
        })
    }

    fn standard(&self, x: f64) -> f32 {
        ((x - self.centre) / self.unit) as f32
    }

    /// Fills a block with independent draws. A signed level is itself a uniform z.
    pub fn draw(&self, law: &Law, random: &mut Random, out: &mut Block, scratch: &mut Block) {
        if law.is_discrete() {
            return self
                .atoms
                .get_or_init(|| LaneAtoms::new(law, |x| self.standard(x)))
                .draw(random, out, scratch);
        }
        random.lanes.fill(if law.is_uniform() { &mut *out } else { &mut *scratch }, LaneRandom::signed_level);
        if !law.is_uniform() {
            self.map(law, scratch, out, &mut |tail| {
                if tail < f64::from(FAR) { f64::from(FAR) * random.uniform() } else { tail }
            });
        }
    }

    /// Turns signed levels into quantiles.
    pub fn quantiles(&self, law: &Law, levels: &[f32x4], out: &mut [f32x4]) {
        if law.is_uniform() {
            out.iter_mut().zip(levels).for_each(|(z, &level)| *z = level - f32x4::splat(0.5).copysign(level));
        } else {
            self.map(law, levels, out, &mut |tail| tail);
        }
    }

    fn map(&self, law: &Law, levels: &[f32x4], out: &mut [f32x4], refine: &mut dyn FnMut(f64) -> f64) {
        let cubics = self.cubics.get_or_init(|| self.cubics(law));
        // Loading each index from memory is far quicker than extracting it, which the compiler would prefer.
        let halves: &[[u16; 2 * LANES]] = bytemuck::cast_slice(black_box(levels));
        let mut sum = f32x4::ZERO;
        for ((z, &level), halves) in out.iter_mut().zip(levels).zip(halves) {
            let row = |lane: usize| cubics.0[usize::from(halves[2 * lane + 1] >> (FRACTION_BITS - 16))];
            let [c0, c1, c2, c3] = f32x4::transpose([row(0), row(1), row(2), row(3)]);
            let t = ((level & f32x4::splat(f32::from_bits((1 << FRACTION_BITS) - 1))) | f32x4::ONE)
                - (1.0 + 0.5 * CELL);
            *z = c0 + (t * c1 + t * t * (c2 + t * c3));
            sum += c0;
        }
        if sum.is_nan().any() {
            let table = QuantileTable::of(law);
            mend(out, &mut |place| {
                let level = levels[place / LANES].as_array()[place % LANES];
                self.standard(table.quantile(law, Level::tail(refine(f64::from(level.abs())), level < 0.0)))
            });
        }
    }

    fn cubics(&self, law: &Law) -> Cubics {
        let table = QuantileTable::of(law);
        let row = |slot: usize| {
            let start = f32::from_bits((slot as u32) << FRACTION_BITS);
            let level = Level::tail(f64::from(start.abs()), start < 0.0);
            let cubic =
                (FAR..0.5).contains(&start.abs()).then(|| table.cubic(law, level, HALVINGS)).flatten();
            cubic.map_or(f32x4::NAN, |[c0, c1, c2, c3]| {
                let stretch = f32x4::from_array([0, 1, 2, 3].map(|power| CELL.powi(-power)));
                stretch * f32x4::from_array([c0 - self.centre, c1, c2, c3].map(|c| (c / self.unit) as f32))
            })
        };
        Cubics((0..SLOTS).map(row).collect::<Vec<_>>().try_into().expect("one row a slot"))
    }
}

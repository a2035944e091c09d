//! A law's quantile function on four lanes, in single precision about the median.

use crate::law::{CELL_BITS, Law, QuantileTable};
use crate::numeric::Level;
use crate::numeric::alias::Alias;
use crate::numeric::lanes::{BLOCK, Block, LANES, f32x4, u16x8};
use crate::numeric::random::{LaneRandom, Random};
use crate::numeric::slices::{MOST_SLICES, Slices};
use std::cell::OnceCell;
use std::hint::black_box;
use std::rc::Rc;

const FRACTION_BITS: u32 = 23 - CELL_BITS;
/// The width of a cell, in a mantissa from 1 to 2.
const CELL: f32 = 1.0 / (1 << CELL_BITS) as f32;
const SLOTS: usize = 1 << (32 - FRACTION_BITS);

/// Tails thinner than this are drawn again in double precision, so that nothing is cut off.
const FAR: f32 = 1.0 / 1_048_576.0;

/// Lanes hold z = (x − `centre`) / `unit`.
pub struct LaneLaw {
    pub centre: f64,
    pub unit: f64,
    /// Nanoseconds for one draw.
    pub cost: f64,
    /// Whether squares of z fit single precision, down to tails of 10⁻¹⁶.
    pub fits: bool,
    cubics: OnceCell<Cubics>,
}

/// The cubic of each float's leading bits; NaN where the slow way is needed.
struct Cubics(Box<[f32x4; SLOTS]>);

/// The atom in each slice; NaN where several share it. Every 16-bit pick has a place, so that none needs a
/// bounds check.
struct Sliced(Slices, Box<[f32; MOST_SLICES]>);

struct Picker(Alias, Vec<f32>);

const MAX_SLICED_ATOMS: usize = 8192;

impl LaneLaw {
    pub fn of(law: &Law) -> Rc<Self> {
        law.derived(|| {
            let (centre, at) = (law.median(), |tail, upper| law.quantile(Level::tail(tail, upper)));
            // A power of two keeps whole numbers, and so their sums, exact.
            let width = (at(0.01, true) - at(0.01, false)).max(law.spread()).log2().round().exp2();
            let unit = if law.is_uniform() { law.support().1 } else { width };
            let fits = [false, true].iter().all(|&upper| (at(1e-16, upper) - centre).abs() < 1e17 * unit);
            let cost = match law.atoms().len() {
                _ if law.is_uniform() => 0.4,
                atoms if atoms > MAX_SLICED_ATOMS => 5.0,
                atoms if law.is_discrete() => 0.7 + 0.0005 * atoms as f64,
                _ => 1.1 + 0.5 * law.kinks().len() as f64,
            };
            Self { centre, unit, cost, fits, cubics: OnceCell::new() }
        })
    }

    fn standard(&self, x: f64) -> f32 {
        ((x - self.centre) / self.unit) as f32
    }

    /// Fills a block with independent draws. A signed level is itself a uniform z.
    pub fn draw(&self, law: &Law, random: &mut Random, out: &mut Block, scratch: &mut Block) {
        if law.is_discrete() {
            return self.draw_atoms(law, random, out, scratch);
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
            let cubic = (FAR..0.5).contains(&start.abs()).then(|| table.cubic(law, level)).flatten();
            cubic.map_or(f32x4::NAN, |[c0, c1, c2, c3]| {
                let stretch = f32x4::from_array([0, 1, 2, 3].map(|power| CELL.powi(-power)));
                stretch * f32x4::from_array([c0 - self.centre, c1, c2, c3].map(|c| (c / self.unit) as f32))
            })
        };
        Cubics((0..SLOTS).map(row).collect::<Vec<_>>().try_into().expect("one row a slot"))
    }

    fn draw_atoms(&self, law: &Law, random: &mut Random, out: &mut Block, scratch: &mut Block) {
        let atoms = law.atoms();
        let masses = || atoms.iter().map(|atom| atom.mass).collect::<Vec<_>>();
        if atoms.len() > MAX_SLICED_ATOMS {
            let picker = law.derived(|| {
                Picker(Alias::new(&masses()), atoms.iter().map(|atom| self.standard(atom.x)).collect())
            });
            let out: &mut [f32] = bytemuck::cast_slice_mut(out);
            return out.iter_mut().for_each(|slot| *slot = picker.1[picker.0.pick(random.word()) as usize]);
        }
        let Sliced(slices, table) = &*law.derived(|| {
            let (slices, mut table): (_, Box<[f32; MOST_SLICES]>) =
                (Slices::new(&masses(), 512), bytemuck::zeroed_box());
            for (slot, atom) in table.iter_mut().zip(slices.outcomes()) {
                *slot = atom.map_or(f32::NAN, |atom| self.standard(atoms[atom].x));
            }
            Sliced(slices, table)
        });
        let (picks, mask) = (&mut scratch[..BLOCK / 2], u16x8::splat((slices.outcomes().len() - 1) as u16));
        random
            .lanes
            .fill(bytemuck::cast_slice_mut(picks), |lanes| bytemuck::cast::<_, u16x8>(lanes.bits()) & mask);
        let (picks, table): (&[u16], _) = (bytemuck::cast_slice(picks), &**table);
        let groups: &mut [[f32; 16]] = bytemuck::cast_slice_mut(out);
        for (group, picks) in groups.iter_mut().zip(picks.as_chunks::<16>().0) {
            (0..16).for_each(|k| group[k] = table[usize::from(picks[k])]);
        }
        mend(out, &mut |place| self.standard(atoms[slices.pick(picks[place], random)].x));
    }
}

/// Replaces each NaN with the `slow` draw for its place.
fn mend(out: &mut [f32x4], slow: &mut dyn FnMut(usize) -> f32) {
    let mut start = 0;
    while let Some(first) = first_miss(out, start) {
        let mut lanes = out[first].is_nan().to_bitmask();
        while lanes > 0 {
            let lane = lanes.trailing_zeros() as usize;
            out[first].as_mut_array()[lane] = slow(first * LANES + lane);
            lanes &= lanes - 1;
        }
        start = first + 1;
    }
}

#[inline(always)]
fn first_miss(values: &[f32x4], start: usize) -> Option<usize> {
    let clean = |[a, b, c, d]: &&[f32x4; 4]| !((*a + *b) + (*c + *d)).is_nan().any();
    let start = start + 4 * values[start..].as_chunks().0.iter().take_while(clean).count();
    values[start..].iter().position(|z| z.is_nan().any()).map(|offset| start + offset)
}

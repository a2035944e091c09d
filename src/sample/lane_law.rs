//! A law's quantile function on four lanes, in single precision about the median.

use crate::law::{CELL_BITS, Law, QuantileTable};
use crate::numeric::Level;
use crate::numeric::alias::Alias;
use crate::numeric::lanes::{BLOCK, LANES, f32x4, u32x4};
use crate::numeric::random::Random;
use std::cell::OnceCell;
use std::rc::Rc;

const FRACTION_BITS: u32 = 23 - CELL_BITS;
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

/// The atom in each equal slice of the levels; NaN where two share a slice.
struct Slices(Vec<f32>);

struct Picker(Alias, Vec<f32>);

const MAX_SLICED_ATOMS: usize = 1024;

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
                _ => 1.2 + 0.5 * law.kinks().len() as f64,
            };
            Self { centre, unit, cost, fits, cubics: OnceCell::new() }
        })
    }

    fn standard(&self, x: f64) -> f32 {
        ((x - self.centre) / self.unit) as f32
    }

    /// Fills a block with independent draws. A signed level is itself a uniform z.
    pub fn draw(&self, law: &Law, random: &mut Random, out: &mut [f32x4; BLOCK]) {
        if law.is_discrete() {
            return self.draw_atoms(law, random, bytemuck::cast_slice_mut(out));
        }
        let mut lanes = random.lanes;
        out.iter_mut().for_each(|slot| *slot = lanes.signed_level());
        random.lanes = lanes;
        if !law.is_uniform() {
            self.map(law, out, &mut |tail| {
                if tail < f64::from(FAR) { f64::from(FAR) * random.uniform() } else { tail }
            });
        }
    }

    /// Turns at most a block of signed levels into quantiles, in place.
    pub fn quantiles(&self, law: &Law, levels: &mut [f32x4]) {
        if law.is_uniform() {
            levels.iter_mut().for_each(|level| *level -= f32x4::splat(0.5).copysign(*level));
        } else {
            self.map(law, levels, &mut |tail| tail);
        }
    }

    fn map(&self, law: &Law, levels: &mut [f32x4], refine: &mut dyn FnMut(f64) -> f64) {
        let cubics = self.cubics.get_or_init(|| self.cubics(law));
        // The slow lanes are only noted here: a call inside the loop would spill its registers.
        let (mut missed, mut misses) = ([0u16; BLOCK], 0);
        for (place, slot) in levels.iter_mut().enumerate() {
            let bits: u32x4 = bytemuck::cast(*slot);
            let rows = (bits >> FRACTION_BITS).to_array().map(|index| cubics.0[index as usize]);
            let [c0, c1, c2, c3] = f32x4::transpose(rows);
            let t =
                bytemuck::cast::<_, f32x4>((bits << (9 + CELL_BITS) >> 9) | u32x4::splat(0x3f80_0000)) - 1.5;
            let z = c0 + t * (c1 + t * (c2 + t * c3));
            let slow = c0.is_nan();
            if slow.any() {
                missed[misses % BLOCK] = (place << LANES) as u16 | slow.to_bitmask() as u16;
                misses += 1;
                *slot = slow.select(*slot, z);
            } else {
                *slot = z;
            }
        }
        if misses == 0 {
            return;
        }
        let table = QuantileTable::of(law);
        for &note in &missed[..misses] {
            let (slot, mut lanes) = (levels[usize::from(note >> LANES)].as_mut_array(), note % (1 << LANES));
            while lanes > 0 {
                let lane = &mut slot[lanes.trailing_zeros() as usize];
                *lane = self
                    .standard(table.quantile(law, Level::tail(refine(f64::from(lane.abs())), *lane < 0.0)));
                lanes &= lanes - 1;
            }
        }
    }

    fn cubics(&self, law: &Law) -> Cubics {
        let table = QuantileTable::of(law);
        let row = |slot: usize| {
            let start = f32::from_bits((slot as u32) << FRACTION_BITS);
            let level = Level::tail(f64::from(start.abs()), start < 0.0);
            let cubic = (FAR..0.5).contains(&start.abs()).then(|| table.cubic(law, level)).flatten();
            cubic.map_or(f32x4::NAN, |[c0, c1, c2, c3]| {
                f32x4::from_array([c0 - self.centre, c1, c2, c3].map(|c| (c / self.unit) as f32))
            })
        };
        Cubics((0..SLOTS).map(row).collect::<Vec<_>>().try_into().expect("one row a slot"))
    }

    fn draw_atoms(&self, law: &Law, random: &mut Random, out: &mut [f32]) {
        let atoms = law.atoms();
        if atoms.len() > MAX_SLICED_ATOMS {
            let picker = law.derived(|| {
                let masses: Vec<f64> = atoms.iter().map(|atom| atom.mass).collect();
                Picker(Alias::new(&masses), atoms.iter().map(|atom| self.standard(atom.x)).collect())
            });
            return out.iter_mut().for_each(|slot| *slot = picker.1[picker.0.pick(random.word()) as usize]);
        }
        let size = (128 * atoms.len()).next_power_of_two().clamp(4096, 65_536);
        let at = |slice: usize, share: f64| {
            self.standard(law.draw(Level::below((slice as f64 + share) / size as f64)))
        };
        let slices = law.derived(|| {
            Slices((0..size).map(|i| if at(i, 0.0) == at(i, 1.0) { at(i, 0.0) } else { f32::NAN }).collect())
        });
        let (mut lanes, table) = (random.lanes, &slices.0[..size]);
        let mut picks = [u32x4::ZERO; BLOCK / 2];
        picks.iter_mut().for_each(|pick| *pick = lanes.bits());
        random.lanes = lanes;
        let picks: &[u16; BLOCK * LANES] = bytemuck::cast_slice(&picks).try_into().expect("two picks a word");
        let shift = 16 - size.trailing_zeros();
        out.iter_mut().zip(picks).for_each(|(slot, &pick)| *slot = table[usize::from(pick >> shift)]);
        for (group, picks) in
            bytemuck::cast_slice_mut::<_, f32x4>(out).iter_mut().zip(picks.chunks_exact(LANES))
        {
            if group.is_nan().any() {
                for (slot, &pick) in
                    group.as_mut_array().iter_mut().zip(picks).filter(|(slot, _)| slot.is_nan())
                {
                    *slot = at(usize::from(pick >> shift), random.uniform());
                }
            }
        }
    }
}

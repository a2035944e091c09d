//! Blocks of draws from a discrete law, through whichever table suits its atoms: a guide table
//! (Chen and Asau 1974), a plain list, or aliases (Walker 1977).

use crate::law::Law;
use crate::numeric::alias::Alias;
use crate::numeric::lanes::{BLOCK, Block, LANES, mend, u16x8};
use crate::numeric::random::{LaneRandom, Random};
use crate::numeric::slices::{MOST_SLICES, Slices};

/// With more atoms, too many slices would be shared.
const MOST_SLICED: usize = 1024;
/// With fewer, slices are quicker even where a list would serve.
const FEWEST_LISTED: usize = 128;

pub(super) struct LaneAtoms {
    values: Vec<f32>,
    table: Lookup,
}

enum Lookup {
    /// The value in each slice; NaN where several share it. Every 16-bit pick has a place, so that none needs a
    /// bounds check.
    Sliced(Slices, Box<[f32; MOST_SLICES]>),
    /// The values are equally likely, as they are repeated by their counts.
    Listed,
    Aliased(Alias),
}

/// How many equally likely values make up a law with many atoms.
fn list_length(law: &Law) -> Option<usize> {
    let atoms = law.atoms();
    let even = || atoms.iter().all(|atom| atom.mass == atoms[0].mass).then_some(atoms.len());
    law.data.map(|data| data.size as usize).or_else(even).filter(|_| atoms.len() >= FEWEST_LISTED)
}

impl LaneAtoms {
    /// Nanoseconds for one draw.
    pub fn cost(law: &Law) -> f64 {
        match (list_length(law), law.atoms().len()) {
            (Some(length), _) => 1.0 + (length as f64 / 2e5).min(4.0),
            (None, atoms) if atoms > MOST_SLICED => 5.0,
            (None, atoms) => 0.8 + 0.0015 * atoms as f64,
        }
    }

    pub fn new(law: &Law, standard: impl Fn(f64) -> f32) -> Self {
        let atoms = law.atoms();
        if let Some(length) = list_length(law) {
            let copies = |mass: f64| (mass * length as f64).round() as usize;
            let values =
                atoms.iter().flat_map(|atom| std::iter::repeat_n(standard(atom.x), copies(atom.mass)));
            return Self { values: values.collect(), table: Lookup::Listed };
        }
        let (values, masses): (Vec<f32>, Vec<f64>) =
            atoms.iter().map(|atom| (standard(atom.x), atom.mass)).unzip();
        if atoms.len() > MOST_SLICED {
            return Self { values, table: Lookup::Aliased(Alias::new(&masses)) };
        }
        let (slices, mut sliced): (_, Box<[f32; MOST_SLICES]>) =
            (Slices::new(&masses, 512), bytemuck::zeroed_box());
        for (slot, atom) in sliced.iter_mut().zip(slices.outcomes()) {
            *slot = atom.map_or(f32::NAN, |atom| values[atom]);
        }
        Self { values, table: Lookup::Sliced(slices, sliced) }
    }

    pub fn draw(&self, random: &mut Random, out: &mut Block, scratch: &mut Block) {
        let (values, flat) = (&self.values[..], bytemuck::cast_slice_mut::<_, f32>(out));
        match &self.table {
            Lookup::Aliased(alias) => {
                flat.iter_mut().for_each(|slot| *slot = values[alias.pick(random.word()) as usize]);
            }
            Lookup::Listed => {
                random.lanes.fill(bytemuck::cast_slice_mut(scratch), LaneRandom::bits);
                // Lemire (2019): without the few words that leave a small remainder, all places are equally likely.
                let (length, surplus) = (values.len() as u64, ((1 << 32) % values.len() as u64) as u32);
                let words: &[[u32; LANES]] = bytemuck::cast_slice(scratch);
                for (four, words) in flat.as_chunks_mut::<LANES>().0.iter_mut().zip(words) {
                    for (slot, &word) in four.iter_mut().zip(words) {
                        let product = u64::from(word) * length;
                        *slot = if (product as u32) < surplus {
                            f32::NAN
                        } else {
                            values[(product >> 32) as usize]
                        };
                    }
                }
                mend(out, &mut |_| values[(random.word() % length) as usize]);
            }
            Lookup::Sliced(slices, sliced) => {
                let (picks, mask) =
                    (&mut scratch[..BLOCK / 2], u16x8::splat((slices.outcomes().len() - 1) as u16));
                let masked = |lanes: &mut LaneRandom| bytemuck::cast::<_, u16x8>(lanes.bits()) & mask;
                random.lanes.fill(bytemuck::cast_slice_mut(picks), masked);
                let (picks, sliced): (&[u16], _) = (bytemuck::cast_slice(picks), &**sliced);
                for (group, picks) in flat.as_chunks_mut::<16>().0.iter_mut().zip(picks.as_chunks::<16>().0) {
                    (0..16).for_each(|k| group[k] = sliced[usize::from(picks[k])]);
                }
                mend(out, &mut |place| values[slices.pick(picks[place], random)]);
            }
        }
    }
}

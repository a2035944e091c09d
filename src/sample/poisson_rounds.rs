//! Multinomial counts for any masses, after Brown and Bromberg (1984).
//!
//! Independent Poisson counts are multinomial given their total. So most of the sample is drawn that way,
//! aiming a little short of its size, then most of what is missing, and the last few one by one.

use crate::numeric::binomial::Window;
use crate::numeric::random::Random;
use crate::numeric::slices::{Picks, Slices};
use rand_distr::{Distribution, Poisson};
use std::cell::OnceCell;

/// With more distinct masses, their tables would take too much memory.
const MAX_TABLED: usize = 1024;

pub(super) struct PoissonRounds {
    size: u32,
    single: Slices,
    /// The distinct masses, and which of them each category has.
    masses: Vec<f64>,
    kinds: Vec<u32>,
    /// For each aim, the Poisson table of each mass with its first count. Empty if there are no tables.
    tables: Vec<OnceCell<Vec<(u32, Slices)>>>,
}

/// This few observations are quicker one by one.
fn few(categories: usize) -> u32 {
    2 * categories as u32 + 24
}

/// Far enough below `missing` that the total seldom overshoots it.
fn aim(missing: u32) -> f64 {
    f64::from(missing) - 1.5 * f64::from(missing).sqrt()
}

impl PoissonRounds {
    /// Nanoseconds for one draw.
    pub fn cost(categories: usize, size: u32) -> f64 {
        let missing =
            std::iter::successors(Some(size), |&missing| Some((2.0 * f64::from(missing).sqrt()) as u32));
        let rounds = missing.take_while(|&missing| missing > few(categories)).count();
        1.5 * f64::from(size.min(few(categories))) + (2.0 + 2.0 * rounds as f64) * categories as f64
    }

    pub fn new(masses: &[f64], size: u32) -> Self {
        let plain = Self::without_tables(masses, size);
        let aims = if plain.masses.len() <= MAX_TABLED { 8 * 32 } else { 0 };
        Self {
            tables: (0..aims).map(|_| OnceCell::new()).collect(),
            single: Slices::new(masses, 128),
            ..plain
        }
    }

    pub fn without_tables(masses: &[f64], size: u32) -> Self {
        let mut distinct = masses.to_vec();
        distinct.sort_unstable_by(f64::total_cmp);
        distinct.dedup();
        let kinds = masses.iter().map(|mass| distinct.partition_point(|other| other < mass) as u32).collect();
        Self { size, single: Slices::new(masses, 4), masses: distinct, kinds, tables: Vec::new() }
    }

    /// Writes Poisson counts whose total is probably a little under `missing`, and returns that total.
    #[inline(never)]
    fn round(&self, missing: u32, picks: &[u16], random: &mut Random, extra: &mut [u32]) -> u32 {
        // After the first round only four leading bits count, so that a few tables serve every case.
        let shift = missing.ilog2().saturating_sub(3);
        let (slot, rounded) = if missing == self.size {
            (0, missing)
        } else {
            (8 * shift + (missing >> shift), missing >> shift << shift)
        };
        let Some(tables) = self.tables.get(slot as usize) else {
            return self.untabled_round(missing, random, extra);
        };
        let (tables, mut total) = (tables.get_or_init(|| self.tabulate(rounded)), 0);
        for ((count, &kind), &bits) in extra.iter_mut().zip(&self.kinds).zip(picks) {
            let (first, slices) = &tables[kind as usize];
            *count = first + slices.pick(bits, random) as u32;
            total += *count;
        }
        total
    }

    #[inline(never)]
    fn untabled_round(&self, missing: u32, random: &mut Random, extra: &mut [u32]) -> u32 {
        for (count, &kind) in extra.iter_mut().zip(&self.kinds) {
            let law = Poisson::new(aim(missing) * self.masses[kind as usize]);
            *count = law.map_or(0, |law| law.sample(&mut random.scalar) as u32);
        }
        extra.iter().sum()
    }

    #[cold]
    #[inline(never)]
    fn tabulate(&self, missing: u32) -> Vec<(u32, Slices)> {
        let table = |mass: &f64| {
            let window = Window::poisson(aim(missing) * mass, 1e-16);
            (window.first, Slices::new(&window.masses, (256 / self.masses.len()).clamp(8, 16)))
        };
        self.masses.iter().map(table).collect()
    }

    /// `extra` is room for as many counts again.
    pub fn draw(&self, counts: &mut [u32], extra: &mut [u32], picks: &mut Picks, random: &mut Random) {
        let mut missing = self.size;
        counts.fill(0);
        while missing > few(counts.len()) {
            let drawn = self.round(missing, picks.take(counts.len(), random), random, extra);
            if let Some(rest) = missing.checked_sub(drawn) {
                counts.iter_mut().zip(&*extra).for_each(|(count, extra)| *count += extra);
                missing = rest;
            }
        }
        self.single.count(picks.take(missing as usize, random), random, counts);
    }
}

//! Counts of categories in a sample, at a cost that hardly grows with its size.
//!
//! Independent Poisson counts are multinomial given their total. So most of the sample is drawn that way,
//! aiming a little short of its size, then most of what is missing, and the last few one by one.

use crate::numeric::alias::Alias;
use crate::numeric::binomial::Window;
use crate::numeric::random::Random;
use rand_distr::{Distribution, Poisson};
use std::cell::OnceCell;

/// With more distinct masses, their tables would take too much memory.
const MAX_TABLED: usize = 1024;

pub struct Multinomial {
    size: u32,
    single: Alias,
    /// The distinct masses, and which of them each category has.
    masses: Vec<f64>,
    kinds: Vec<u32>,
    /// For each aim, the Poisson table of each mass with its first count. Empty if there are no tables.
    tables: Vec<OnceCell<Vec<(u32, Alias)>>>,
}

/// This few observations are quicker one by one.
fn few(categories: usize) -> u32 {
    2 * categories as u32 + 4
}

/// Far enough below `missing` that the total seldom overshoots it.
fn aim(missing: u32) -> f64 {
    f64::from(missing) - 1.5 * f64::from(missing).sqrt()
}

impl Multinomial {
    /// Nanoseconds for one draw.
    pub fn cost(categories: usize, size: u32) -> f64 {
        let missing =
            std::iter::successors(Some(size), |&missing| Some((2.0 * f64::from(missing).sqrt()) as u32));
        let rounds = missing.take_while(|&missing| missing > few(categories)).count();
        3.0 * f64::from(size.min(few(categories))) + (2.5 + 3.0 * rounds as f64) * categories as f64
    }

    /// The masses add up to one.
    pub fn new(masses: &[f64], size: u32) -> Self {
        let plain = Self::without_tables(masses, size);
        let aims = if plain.masses.len() <= MAX_TABLED { 8 * 32 } else { 0 };
        Self { tables: (0..aims).map(|_| OnceCell::new()).collect(), ..plain }
    }

    /// For a few draws, which would not repay the tables.
    pub fn without_tables(masses: &[f64], size: u32) -> Self {
        let mut distinct = masses.to_vec();
        distinct.sort_unstable_by(f64::total_cmp);
        distinct.dedup();
        let kinds = masses.iter().map(|mass| distinct.partition_point(|other| other < mass) as u32).collect();
        Self { size, single: Alias::new(masses), masses: distinct, kinds, tables: Vec::new() }
    }

    /// Writes Poisson counts whose total is probably a little under `missing`.
    #[inline]
    fn round(&self, missing: u32, random: &mut Random, extra: &mut [u32]) {
        if self.tables.is_empty() {
            for (count, &kind) in extra.iter_mut().zip(&self.kinds) {
                let law = Poisson::new(aim(missing) * self.masses[kind as usize]);
                *count = law.map_or(0, |law| law.sample(&mut random.scalar) as u32);
            }
            return;
        }
        // After the first round only four leading bits count, so that a few tables serve every case.
        let shift = missing.ilog2().saturating_sub(3);
        let (slot, rounded) = if missing == self.size {
            (0, missing)
        } else {
            (8 * shift + (missing >> shift), missing >> shift << shift)
        };
        let table = |mass: &f64| {
            let window = Window::poisson(aim(rounded) * mass, 1e-16);
            (window.first, Alias::new(&window.masses))
        };
        let tables = self.tables[slot as usize].get_or_init(|| self.masses.iter().map(table).collect());
        for (count, &kind) in extra.iter_mut().zip(&self.kinds) {
            let (first, alias) = &tables[kind as usize];
            *count = first + alias.pick(random.word());
        }
    }

    /// Shows the counts of `draws` new samples to `read`.
    #[inline]
    pub fn each(&self, draws: usize, random: &mut Random, mut read: impl FnMut(&[u32])) {
        let (mut counts, mut extra) = (vec![0; self.kinds.len()], vec![0; self.kinds.len()]);
        for _ in 0..draws {
            let mut missing = self.size;
            while missing > few(counts.len()) {
                self.round(missing, random, &mut extra);
                if let Some(rest) = missing.checked_sub(extra.iter().sum()) {
                    counts.iter_mut().zip(&extra).for_each(|(count, extra)| *count += extra);
                    missing = rest;
                }
            }
            (0..missing).for_each(|_| counts[self.single.pick(random.word()) as usize] += 1);
            read(&counts);
            counts.fill(0);
        }
    }
}

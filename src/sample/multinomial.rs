//! Counts of categories in a sample, at a cost that hardly grows with its size.

use super::halving::{CountColumn, Halving, SAMPLES};
use super::poisson_rounds::PoissonRounds;
use crate::numeric::random::Random;
use crate::numeric::slices::Picks;

pub struct Multinomial {
    categories: usize,
    way: Way,
}

enum Way {
    Halving(Halving),
    Rounds(PoissonRounds),
}

impl Multinomial {
    /// Nanoseconds for one draw.
    pub fn cost(masses: &[f64], size: u32) -> f64 {
        Halving::new(masses, size)
            .map_or_else(|| PoissonRounds::cost(masses.len(), size), |halving| halving.cost())
    }

    /// The masses add up to one.
    pub fn new(masses: &[f64], size: u32) -> Self {
        let way = Halving::new(masses, size)
            .map_or_else(|| Way::Rounds(PoissonRounds::new(masses, size)), Way::Halving);
        Self { categories: masses.len(), way }
    }

    /// For a few draws, which would not repay the tables.
    pub fn without_tables(masses: &[f64], size: u32) -> Self {
        Self { categories: masses.len(), way: Way::Rounds(PoissonRounds::without_tables(masses, size)) }
    }

    pub fn counts(&self) -> Counts<'_> {
        let columns = if matches!(self.way, Way::Halving(_)) { self.categories } else { 0 };
        let (zeros, picks) = (vec![0; self.categories], Picks::new(3 * self.categories));
        Counts {
            way: &self.way,
            picks,
            counts: zeros.clone(),
            extra: zeros,
            columns: vec![[0; SAMPLES]; columns],
            next: 0,
        }
    }
}

/// The room in which one sample after another is counted.
pub struct Counts<'a> {
    way: &'a Way,
    picks: Picks,
    counts: Vec<u32>,
    extra: Vec<u32>,
    /// Samples that were drawn together, and which of them comes next.
    columns: Vec<CountColumn>,
    next: usize,
}

impl Counts<'_> {
    #[inline]
    pub fn draw(&mut self, random: &mut Random) -> &[u32] {
        match self.way {
            Way::Halving(halving) => {
                if self.next == 0 {
                    halving.draw(&mut self.columns, &mut self.picks, random);
                }
                let sample = self.next % SAMPLES;
                self.counts.iter_mut().zip(&self.columns).for_each(|(count, column)| *count = column[sample]);
                self.next = (sample + 1) % SAMPLES;
            }
            Way::Rounds(rounds) => rounds.draw(&mut self.counts, &mut self.extra, &mut self.picks, random),
        }
        &self.counts
    }
}

//! Counts of categories in a sample, at a cost that does not grow with its size.

use crate::numeric::Level;
use crate::numeric::alias::Alias;
use crate::numeric::binomial::Window;
use crate::numeric::random::Random;
use rand_distr::{Binomial, Distribution};
use std::cell::OnceCell;

/// With more categories, their tables would outgrow the cache.
const MAX_TABLED: usize = 128;
const DIGIT_BITS: u32 = 6;

pub struct Multinomial {
    size: u32,
    way: Way,
}

enum Way {
    OneByOne(Alias),
    /// Each category takes a binomial share of what the earlier ones left.
    Shares(Vec<Share>),
}

struct Share {
    category: usize,
    chance: Level,
    /// Tables for the trials in the last digit, in the digit before, and in all the rest.
    tables: Vec<OnceCell<Table>>,
}

struct Table(u32, Alias);

impl Share {
    #[inline]
    fn look_up(&self, slot: u32, trials: u32, random: &mut Random) -> u32 {
        let Table(first, alias) = self.tables[slot as usize].get_or_init(|| {
            let window = Window::binomial(trials, self.chance, 1e-18);
            Table(window.first, Alias::new(&window.masses))
        });
        first + alias.pick(random.word())
    }

    /// Binomials of one chance add up, so a few tables serve every number of trials.
    #[inline]
    fn draw(&self, trials: u32, random: &mut Random) -> u32 {
        const BASE: u32 = 1 << DIGIT_BITS;
        if self.tables.is_empty() {
            let law = Binomial::new(u64::from(trials), self.chance.below).expect("a probability");
            return law.sample(&mut random.scalar) as u32;
        }
        let (low, middle, high) = (trials % BASE, trials / BASE % BASE, trials / (BASE * BASE));
        let mut successes = self.look_up(low, low, random);
        if middle > 0 {
            successes += self.look_up(BASE + middle, middle * BASE, random);
        }
        if high > 0 {
            successes += self.look_up(2 * BASE + high, high * BASE * BASE, random);
        }
        successes
    }
}

impl Multinomial {
    fn costs(categories: usize, size: u32) -> (f64, f64) {
        let digits = f64::from((size.max(1).ilog2() / DIGIT_BITS + 1).min(3));
        let each = if categories <= MAX_TABLED { 5.0 * digits } else { 90.0 };
        (3.0 * f64::from(size), each * (categories as f64 - 2.0).max(0.0) + 3.0)
    }

    /// Nanoseconds for one draw.
    pub fn cost(categories: usize, size: u32) -> f64 {
        let (one_by_one, shares) = Self::costs(categories, size);
        one_by_one.min(shares) + categories as f64
    }

    pub fn new(masses: &[f64], size: u32) -> Self {
        let (one_by_one, shares) = Self::costs(masses.len(), size);
        if one_by_one < shares {
            return Self { size, way: Way::OneByOne(Alias::new(masses)) };
        }
        let slots =
            if masses.len() <= MAX_TABLED { (2 << DIGIT_BITS) + 1 + (size >> (2 * DIGIT_BITS)) } else { 0 };
        Self::by_shares(masses, size, slots)
    }

    /// For a few draws, which would not repay the tables.
    pub fn without_tables(masses: &[f64], size: u32) -> Self {
        Self::by_shares(masses, size, 0)
    }

    fn by_shares(masses: &[f64], size: u32, slots: u32) -> Self {
        // The likeliest go first, so that the sample is usually spent before the rare ones.
        let mut order: Vec<usize> = (0..masses.len()).collect();
        order.sort_by(|&a, &b| masses[a].total_cmp(&masses[b]));
        let mut later = 0.0;
        let share = |category: usize| {
            let total = later + masses[category];
            let chance = if total > 0.0 {
                Level { below: masses[category] / total, above: later / total }
            } else {
                Level::TOP
            };
            later = total;
            Share { category, chance, tables: (0..slots).map(|_| OnceCell::new()).collect() }
        };
        let mut shares: Vec<Share> = order.into_iter().map(share).collect();
        shares.reverse();
        Self { size, way: Way::Shares(shares) }
    }

    /// Adds each category's count to the zero that `counts` holds for it.
    #[inline]
    pub fn draw(&self, random: &mut Random, counts: &mut [u32]) {
        match &self.way {
            Way::OneByOne(alias) => {
                (0..self.size).for_each(|_| counts[alias.pick(random.word()) as usize] += 1)
            }
            Way::Shares(shares) => {
                let mut left = self.size;
                for (place, share) in shares.iter().enumerate() {
                    let count = match place {
                        _ if place + 1 == shares.len() => left,
                        // The first always has the same trials, so one table is enough.
                        0 if !share.tables.is_empty() => share.look_up(0, left, random),
                        _ => share.draw(left, random),
                    };
                    counts[share.category] = count;
                    left -= count;
                    if left == 0 {
                        break;
                    }
                }
            }
        }
    }
}

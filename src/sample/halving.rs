//! Multinomial counts by splitting the categories in two, again and again. Each split is a binomial draw,
//! and that is the sum of one draw for each digit of its number of trials, so that a few tables serve.
//! The splitting is the conditional method of Davis (1993), on a tree.

use super::MAX_N;
use crate::numeric::Level;
use crate::numeric::binomial::Window;
use crate::numeric::random::Random;
use crate::numeric::slices::{Picks, Slices};
use std::cell::OnceCell;
use std::collections::VecDeque;

const DIGIT_BITS: usize = 5;
const MOST_DIGITS: usize = 3;
/// The last digit takes all that is left. After fewer digits that is far more than is ever drawn.
const ROOM: usize = 1024;
const _: () = assert!(MAX_N as usize + 1 < ROOM << (DIGIT_BITS * (MOST_DIGITS - 1)), "v_f draws n + 1");
/// The largest expected counts that one digit serves, and that two do.
const SERVED: [f64; MOST_DIGITS - 1] = [48.0, 2500.0];
/// With more, rounds of Poisson counts are as quick.
const MOST_CATEGORIES: usize = 16;

pub(super) struct Halving {
    size: u32,
    /// Each comes after the one that gives it its count.
    splits: Vec<Split>,
    chances: Vec<Level>,
    /// For each chance and place, by digit.
    tables: OnceCell<Vec<OnceCell<Vec<BinomialTable>>>>,
}

/// The first count, and the slices of the counts from there.
type BinomialTable = OnceCell<(u32, Slices)>;

/// One category's count in each of several samples. A split waits for the one before, so samples take turns.
pub(super) type CountColumn = [u32; SAMPLES];
pub(super) const SAMPLES: usize = 32;

/// Moves a binomial share of one count to another.
struct Split {
    from: usize,
    to: usize,
    chance: usize,
    digits: usize,
}

impl Halving {
    /// None where there are many categories, or so many different chances that their tables would crowd the cache.
    pub fn new(masses: &[f64], size: u32) -> Option<Self> {
        let most_chances = if f64::from(size) > SERVED[1] { 4 } else { MOST_CATEGORIES };
        let (mut splits, mut chances) = (Vec::new(), Vec::<Level>::new());
        let mut ranges = VecDeque::from([(masses.len() <= MOST_CATEGORIES).then_some(0..masses.len())?]);
        while let Some(range) = ranges.pop_front() {
            let mass: f64 = masses[range.clone()].iter().sum();
            if range.len() < 2 || mass == 0.0 {
                continue;
            }
            // Equal masses split evenly at powers of two.
            let to = range.start + (1 << (range.len() - 1).ilog2());
            let parts = [to..range.end, range.start..to];
            let [below, above] = parts.clone().map(|part| masses[part].iter().sum::<f64>() / mass);
            let same = |other: &Level| (other.below - below).abs() <= 1e-13 * below.min(above);
            let chance = chances.iter().position(same).unwrap_or_else(|| {
                chances.push(Level { below, above });
                chances.len() - 1
            });
            let digits = 1 + SERVED.partition_point(|&served| served < f64::from(size) * mass);
            splits.push(Split { from: range.start, to, chance, digits });
            ranges.extend(parts);
        }
        (chances.len() <= most_chances).then_some(Self { size, splits, chances, tables: OnceCell::new() })
    }

    /// Nanoseconds for one sample.
    pub fn cost(&self) -> f64 {
        15.0 + self.splits.iter().map(|split| 2.0 + 3.0 * split.digits as f64).sum::<f64>()
    }

    /// The columns of categories without mass are never written.
    pub fn draw(&self, columns: &mut [CountColumn], picks: &mut Picks, random: &mut Random) {
        let tables = self
            .tables
            .get_or_init(|| (0..MOST_DIGITS * self.chances.len()).map(|_| OnceCell::new()).collect());
        columns[0] = [self.size; SAMPLES];
        for &Split { from, to, chance, digits } in &self.splits {
            let mut moved = [0; SAMPLES];
            for place in 0..digits {
                let digit = Digit {
                    shift: DIGIT_BITS * place,
                    room: if place + 1 < digits { 1 << DIGIT_BITS } else { ROOM },
                };
                let tables = tables[MOST_DIGITS * chance + place]
                    .get_or_init(|| (0..ROOM).map(|_| BinomialTable::new()).collect());
                digit.draw(
                    self.chances[chance],
                    tables,
                    &columns[from],
                    picks.take(SAMPLES, random),
                    random,
                    &mut moved,
                );
            }
            columns[from].iter_mut().zip(&moved).for_each(|(count, moved)| *count -= moved);
            columns[to] = moved;
        }
    }
}

#[derive(Clone, Copy)]
struct Digit {
    shift: usize,
    room: usize,
}

impl Digit {
    /// Adds the successes among those of the trials that this digit stands for.
    #[inline(never)]
    fn draw(
        self,
        chance: Level,
        tables: &[BinomialTable],
        trials: &CountColumn,
        picks: &[u16],
        random: &mut Random,
        moved: &mut CountColumn,
    ) {
        let digit = |sample: usize| (trials[sample] as usize >> self.shift) & (self.room - 1);
        // A call inside this loop would spill its registers, so the slow cases wait for a second pass.
        let mut slow = 0u32;
        for (sample, (moved, &bits)) in moved.iter_mut().zip(picks).enumerate() {
            match tables[digit(sample)].get().and_then(|(first, slices)| Some(first + slices.sole(bits)?)) {
                Some(successes) => *moved += successes,
                None => slow |= 1 << sample,
            }
        }
        while slow > 0 {
            let sample = slow.trailing_zeros() as usize;
            let (first, slices) = tables[digit(sample)].get_or_init(|| {
                let window = Window::binomial((digit(sample) << self.shift) as u32, chance, 1e-16);
                (window.first, Slices::new(&window.masses, 32))
            });
            moved[sample] += first + slices.pick(picks[sample], random) as u32;
            slow &= slow - 1;
        }
    }
}

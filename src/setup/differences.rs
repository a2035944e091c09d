//! First and second differences of a statistic, and a search for the largest of each.
//!
//! Whatever the search reports is a difference that it evaluated, so it is a lower limit on the true M and
//! J/n. For the worst of K, these are the differences of one column's mean.

use super::Setup;
use crate::numeric::{Level, random::Random};
use crate::sample::{Companion, Observation, Reads};
use serde::{Deserialize, Serialize};

/// An observation: x − origin, and its label or second coordinate.
pub type Site = (f64, f64);

/// The two values between which an observation is moved.
pub type Swap = [Site; 2];

/// A difference, and where it was found.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Witness {
    pub size: f64,
    /// The observations that are held, in two groups of equal ones.
    pub held: [(Site, u32); 2],
    /// A first difference uses only the first.
    pub swaps: [Swap; 2],
}

pub const STARTS: u32 = 8;
const SWEEPS: u32 = 6;

/// Where observations may be put: the law's support, cut at the 1% and 99% points where it has no end.
pub fn window(setup: &Setup) -> (f64, f64) {
    let law = setup.source();
    let (lo, hi) = law.support();
    let end = |end: f64, level| if end.is_finite() { end } else { law.quantile(level) };
    (end(lo, Level::below(0.01)), end(hi, Level::above(0.01)))
}

/// The differences of G∘f.
pub struct Differences<'a> {
    setup: &'a Setup,
    outer: &'a dyn Fn(f64) -> f64,
    reads: Reads,
    /// The values that the searches try, from one end of the window to the other.
    pub sites: Vec<Site>,
    skips_undefined: bool,
}

impl<'a> Differences<'a> {
    /// `outer` is G, as a function of f − offset.
    pub fn new(setup: &'a Setup, outer: &'a dyn Fn(f64) -> f64) -> Self {
        let (reads, (lo, hi)) = (setup.stat.reads(), window(setup));
        let grid = |steps: u32| (0..=steps).map(move |i| lo + (hi - lo) * f64::from(i) / f64::from(steps));
        let (steps, marks) = match reads.companion {
            Companion::None => (8, vec![0.0]),
            Companion::Label { .. } => (4, vec![0.0, 1.0]),
            Companion::Partner { .. } => (2, grid(2).collect()),
        };
        let sites = grid(steps).flat_map(|x| marks.iter().map(move |&y| (x, y))).collect();
        Self { setup, outer, reads, sites, skips_undefined: false }
    }

    /// Those of f itself, among the samples that the law can make of these ascending values.
    pub(super) fn among(setup: &'a Setup, values: &[f64]) -> Self {
        let sites = values.iter().map(|&x| (x, 0.0)).collect();
        Self { sites, skips_undefined: true, ..Self::new(setup, &|f| f) }
    }

    /// G∘f of groups of equal observations, n in all.
    pub fn value(&self, groups: impl Iterator<Item = (Site, u32)>) -> f64 {
        let mut sample: Vec<Observation> =
            groups.filter(|group| group.1 > 0).map(|((x, y), count)| Observation { x, y, count }).collect();
        self.reads.arrange(&mut sample);
        let (stat, law) = (&self.setup.stat, &self.setup.law);
        let value = stat.value(&sample);
        // Continuous data never give the ties and ends at which a typed formula is undefined.
        let is_void = self.skips_undefined && value == 0.0 && !law.is_discrete() && !stat.is_defined(&sample);
        if is_void { f64::NAN } else { (self.outer)(value) }
    }

    /// Dᵏ for one swap and DˡDᵏ for two, with the other observations `held`. Mere rounding counts as 0.
    /// Where the order matters, the swaps are the first observations.
    pub fn of(&self, held: &[(Site, u32)], swaps: &[Swap]) -> f64 {
        self.at(held, swaps, [if self.setup.is_symmetric() { held.len() } else { 0 }; 2])
    }

    /// The same with each swap after so many of the groups that are held.
    pub fn at(&self, held: &[(Site, u32)], swaps: &[Swap], [first, second]: [usize; 2]) -> f64 {
        let (mut sum, mut size) = (0.0, 0.0);
        for corner in 0..1usize << swaps.len() {
            let moved = |i: usize| swaps.get(i).map(|swap| (swap[corner >> i & 1], 1));
            let (one, other) = (moved(0), moved(1));
            let parts =
                [&held[..first], one.as_slice(), &held[first..second], other.as_slice(), &held[second..]];
            let value = self.value(parts.concat().into_iter());
            sum += if corner.count_ones() % 2 == 0 { value } else { -value };
            size += value.abs();
        }
        if sum.abs() > 1e-15 * size { sum } else { 0.0 }
    }

    /// The largest first and second differences that ascent finds from one of the [`STARTS`].
    pub fn climb(&self, start: u32) -> [Witness; 2] {
        [1, 2].map(|order| if order > self.setup.n { Witness::default() } else { self.ascend(order, start) })
    }

    pub(super) fn ascend(&self, order: u32, start: u32) -> Witness {
        let (sites, rest) = (&self.sites, self.setup.n - order);
        let mut random = Random::new(0, "largest difference", start);
        // The two held values, then the two swaps.
        let mut chosen = [(); 6].map(|()| sites[random.word() as usize % sites.len()]);
        if start == 0 {
            chosen = std::array::from_fn(|i| sites[i % 2 * (sites.len() - 1)]);
        }
        let witness = |[a, b, c, d, e, f]: [Site; 6], count: u32| {
            let (held, swaps) = ([(a, rest - count), (b, count)], [[c, d], [e, f]]);
            Witness { size: self.of(&held, &swaps[..order as usize]).abs(), held, swaps }
        };
        let mut best = witness(chosen, self.sharpest_count(chosen[0], chosen[1], order));
        for _ in 0..SWEEPS {
            let before = best.size;
            for slot in (0..2 + 2 * order as usize).rev() {
                for &site in sites {
                    let mut tried = chosen;
                    tried[slot] = site;
                    let next = witness(tried, best.held[1].1);
                    if next.size > best.size * (1.0 + 1e-9) {
                        (best, chosen) = (next, tried);
                    }
                }
            }
            for step in (0..=rest.max(1).ilog2()).rev().map(|power| 1 << power) {
                for count in [best.held[1].1.saturating_sub(step), rest.min(best.held[1].1 + step)] {
                    let next = witness(chosen, count);
                    if next.size > best.size * (1.0 + 1e-9) {
                        best = next;
                    }
                }
            }
            if best.size == before {
                break;
            }
        }
        best
    }

    /// In samples of only `a` and `b`, the count of `b` at which f rises (order 1) or bends (2) most.
    /// Coarse steps go first, since they cannot miss a jump that only one count shows.
    fn sharpest_count(&self, a: Site, b: Site, order: u32) -> u32 {
        let n = self.setup.n;
        let (mut from, mut to) = (0, n);
        loop {
            let step = (to - from).div_ceil(32);
            let counts: Vec<u32> = (from..to).step_by(step as usize).chain([to]).collect();
            let values: Vec<f64> =
                counts.iter().map(|&k| self.value([(a, n - k), (b, k)].into_iter())).collect();
            let slope = |i: usize| (values[i + 1] - values[i]) / f64::from(counts[i + 1] - counts[i]);
            let change = |i: usize| if order == 1 { slope(i) } else { slope(i + 1) - slope(i) }.abs();
            let places = 0..counts.len() - order as usize;
            let place = places.fold(0, |best, i| if change(i) > change(best) { i } else { best });
            if step == 1 {
                return counts[place];
            }
            (from, to) = (counts[place].saturating_sub(1), n.min(counts[place + order as usize] + 1));
        }
    }
}

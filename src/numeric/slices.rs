//! Draws one of a few outcomes from 16 random bits. They pick an equal slice of the levels, which nearly
//! always lies within one outcome; where it does not, 53 more bits decide.

use super::Level;
use super::lanes::u32x4;
use super::random::{LaneRandom, Random};

/// Marks a slice that several outcomes share.
const SHARED: u16 = 1 << 15;
pub const MOST_SLICES: usize = 1 << 16;

/// The guide table of Chen and Asau (1974): for each of so many equal slices of the levels, the first outcome
/// that does not end short of the slice's start.
pub fn guide(slices: usize, is_short: impl Fn(usize, f64) -> bool) -> impl Iterator<Item = usize> {
    (0..slices).scan(0, move |outcome, slice| {
        while is_short(*outcome, slice as f64) {
            *outcome += 1;
        }
        Some(*outcome)
    })
}

/// For fewer than 2¹⁵ outcomes. Each one's chance is right to 10⁻¹⁶.
pub struct Slices {
    /// The first outcome in each slice. Their number is a power of two.
    firsts: Vec<u16>,
    /// Where each outcome ends, measured in slices.
    ends: Vec<f64>,
}

impl Slices {
    /// With at least `fineness` slices an outcome, up to `MOST_SLICES`.
    pub fn new(masses: &[f64], fineness: usize) -> Self {
        assert!(masses.len() < usize::from(SHARED));
        let size = (fineness * masses.len()).next_power_of_two().min(MOST_SLICES);
        let levels = Level::around_each(masses.iter().copied());
        let ends: Vec<f64> =
            levels[1..].iter().map(|end| end.below / levels[masses.len()].below * size as f64).collect();
        let marked = |(slice, first): (usize, usize)| {
            first as u16 | if ends[first] < (slice + 1) as f64 { SHARED } else { 0 }
        };
        Self {
            firsts: guide(size, |outcome, start| ends[outcome] <= start).enumerate().map(marked).collect(),
            ends,
        }
    }

    /// The outcome of each slice that has only one.
    pub fn outcomes(&self) -> impl ExactSizeIterator<Item = Option<usize>> {
        self.firsts.iter().map(|&first| (first < SHARED).then_some(usize::from(first)))
    }

    #[inline(always)]
    pub fn pick(&self, bits: u16, random: &mut Random) -> usize {
        let slice = usize::from(bits) & (self.firsts.len() - 1);
        match self.firsts[slice] {
            first @ ..SHARED => usize::from(first),
            first => self.within(slice, usize::from(first - SHARED), random),
        }
    }

    /// The outcome that `pick` would give, if the bits alone decide it.
    #[inline(always)]
    pub fn sole(&self, bits: u16) -> Option<u32> {
        Some(self.firsts[usize::from(bits) & (self.firsts.len() - 1)])
            .filter(|&first| first < SHARED)
            .map(u32::from)
    }

    /// Adds one to the count of each outcome picked.
    #[inline(never)]
    pub fn count(&self, picks: &[u16], random: &mut Random, counts: &mut [u32]) {
        let (firsts, mut shared) = (&self.firsts[..], false);
        let first = |bits: u16| firsts[usize::from(bits) & (firsts.len() - 1)];
        // A call inside this loop would spill its registers, so the shared slices wait for a second pass.
        for &bits in picks {
            match counts.get_mut(usize::from(first(bits))) {
                Some(count) => *count += 1,
                None => shared = true,
            }
        }
        if shared {
            picks
                .iter()
                .filter(|&&bits| first(bits) >= SHARED)
                .for_each(|&bits| counts[self.pick(bits, random)] += 1);
        }
    }

    #[cold]
    #[inline(never)]
    fn within(&self, slice: usize, first: usize, random: &mut Random) -> usize {
        let share = random.uniform();
        first + self.ends[first..].iter().take_while(|&end| end - (slice as f64) < share).count()
    }
}

/// Random bits for `pick`, made many at a time.
pub struct Picks {
    words: Vec<u32x4>,
    used: usize,
}

impl Picks {
    /// Up to `most` can be taken at once, or 2,048 if that is more.
    pub fn new(most: usize) -> Self {
        let words = vec![u32x4::ZERO; most.div_ceil(8).max(256)];
        Self { used: 8 * words.len(), words }
    }

    #[inline(always)]
    pub fn take(&mut self, count: usize, random: &mut Random) -> &[u16] {
        if self.used + count > 8 * self.words.len() {
            self.refill(random);
        }
        self.used += count;
        &bytemuck::cast_slice(&self.words)[self.used - count..self.used]
    }

    #[cold]
    fn refill(&mut self, random: &mut Random) {
        random.lanes.fill(&mut self.words, LaneRandom::bits);
        self.used = 0;
    }
}

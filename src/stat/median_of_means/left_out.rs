//! A sample of n + 1 without each observation in turn. The later ones shift up, so every block is a window of
//! m + 1 less one of them.
//!
//! The jackknife's form of v_f needs a symmetric f, so this is Maurer and Pontil's double sum itself:
//! Σⱼ Σᵢ (f without xⱼ − the same with xⱼ in the place of xᵢ)² / 2(n + 1).

use super::middle;
use crate::sample::Observation;

struct Window {
    ascending: Vec<f64>,
    /// Σd and Σd² between the middle value and each place, where d is the distance from that value. They run
    /// outwards, so that an outlier costs the others no digits.
    sums: Vec<[f64; 2]>,
    pivot: f64,
    total: f64,
}

impl Window {
    fn new(values: &[f64]) -> Self {
        let (mut ascending, half) = (values.to_vec(), values.len() / 2);
        ascending.sort_unstable_by(f64::total_cmp);
        let (pivot, mut sums) = (ascending[half], vec![[0.0; 2]; values.len() + 1]);
        for place in (half..values.len()).chain((0..half).rev()) {
            let d = ascending[place] - pivot;
            let (from, to, sign) =
                if place < half { (place + 1, place, -1.0) } else { (place, place + 1, 1.0) };
            sums[to] = [sums[from][0] + sign * d, sums[from][1] + sign * d * d];
        }
        Self { ascending, sums, pivot, total: values.iter().sum() }
    }

    /// Σ(x cut to `lo` and `hi`, less `centre`)² over the window.
    fn scatter(&self, (lo, hi): (f64, f64), centre: f64) -> f64 {
        let size = self.ascending.len();
        let place = |end: f64| match end {
            _ if end <= self.ascending[0] => 0,
            _ if end > self.ascending[size - 1] => size,
            _ => self.ascending.partition_point(|&x| x < end),
        };
        let (from, to, shift) = (place(lo), place(hi), centre - self.pivot);
        let [sum, squares] = [0, 1].map(|power| self.sums[to][power] - self.sums[from][power]);
        let cut =
            |count: usize, end: f64| if count > 0 { count as f64 * (end - centre).powi(2) } else { 0.0 };
        // A few values may be outliers near the centre, whose squares about the pivot would cancel.
        let inside = match &self.ascending[from..to] {
            few if few.len() <= 16 => few.iter().map(|x| (x - centre).powi(2)).sum(),
            many => squares + shift * (many.len() as f64 * shift - 2.0 * sum),
        };
        cut(from, lo) + inside + cut(size - to, hi)
    }
}

pub struct Shifts {
    xs: Vec<f64>,
    size: usize,
    windows: Vec<Window>,
    /// The sum of each block, with the block's number, in ascending order.
    ranked: Vec<(f64, usize)>,
}

impl Shifts {
    pub fn new(sample: &[Observation], blocks: u32, size: u32) -> Self {
        let xs: Vec<f64> =
            sample.iter().flat_map(|point| std::iter::repeat_n(point.x, point.count as usize)).collect();
        let (blocks, size) = (blocks as usize, size as usize);
        let windows = (0..blocks).map(|block| Window::new(&xs[block * size..][..=size])).collect();
        Self { xs, size, windows, ranked: (0..blocks).map(|block| (0.0, block)).collect() }
    }

    /// What a block's window holds and the block does not, once observation `j` is left out.
    fn dropped(&self, block: usize, j: usize) -> f64 {
        self.xs[j.clamp(block * self.size, (block + 1) * self.size)]
    }

    /// f without observation `j`. From one j to the next only one block changes, so insertion sorts them quickly.
    pub fn without(&mut self, j: usize) -> f64 {
        for place in 0..self.ranked.len() {
            let block = self.ranked[place].1;
            self.ranked[place].0 = self.windows[block].total - self.dropped(block, j);
            for later in (1..=place).rev() {
                if self.ranked[later - 1].0 <= self.ranked[later].0 {
                    break;
                }
                self.ranked.swap(later - 1, later);
            }
        }
        let [low, high] = middle(self.ranked.len());
        self.ranked[low].0.midpoint(self.ranked[high].0) / self.size as f64
    }

    /// f follows one block's sum only between the others that lie on either side of the middle.
    pub fn variance_estimate(&mut self) -> f64 {
        let ([low, high], mut total) = (middle(self.ranked.len()), 0.0);
        for j in 0..self.xs.len() {
            self.without(j);
            for (rank, &(sum, block)) in self.ranked.iter().enumerate() {
                let other =
                    |place: usize| self.ranked.get(place + usize::from(place >= rank)).map(|own| own.0);
                let least = low.checked_sub(1).and_then(other).unwrap_or(f64::NEG_INFINITY);
                let most = other(high).unwrap_or(f64::INFINITY);
                // With xⱼ in the place of x, the block's sum is `both` − x.
                let (window, both) = (&self.windows[block], sum + self.xs[j]);
                let (ends, centre) = ((both - most, both - least), both - sum.clamp(least, most));
                let absent = self.dropped(block, j).clamp(ends.0, ends.1) - centre;
                total += (window.scatter(ends, centre) - absent * absent).max(0.0);
            }
        }
        total / ((self.size * (1 + high - low)) as f64).powi(2) / (2 * self.xs.len()) as f64
    }
}

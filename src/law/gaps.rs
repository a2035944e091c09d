//! Stretches of the line that few observations fall in: between atoms, between a mixture's parts, and
//! along a tail. A statistic can jump when enough observations lie beyond one.

use super::Law;
use crate::numeric::Level;
use std::rc::Rc;

/// A tail is cut at each halving of its chance, so many times.
pub const HALVINGS: i32 = 80;
/// Of the gaps between atoms, only so many are kept.
const WIDEST: usize = 32;
/// Narrower gaps, as a share of the law's spread, are left out.
const NARROWEST: f64 = 1e-3;

#[derive(Clone, Copy, Debug)]
pub struct Gap {
    /// The end towards the median, and the other.
    pub near: f64,
    pub far: f64,
    /// The chance of lying beyond it; half of what lies inside counts.
    pub beyond: f64,
    pub inside: f64,
}

pub struct Gaps {
    pub median: f64,
    pub spread: f64,
    /// Ascending.
    pub all: Vec<Gap>,
}

impl Gap {
    pub fn width(&self) -> f64 {
        (self.far - self.near).abs()
    }

    pub fn separates(&self, x: f64) -> bool {
        (x - 0.5 * (self.near + self.far)) * (self.far - self.near) > 0.0
    }
}

impl Law {
    pub fn gaps(&self) -> Rc<Gaps> {
        self.derived(|| {
            let (median, spread) = (self.median(), self.spread());
            let edges = self.gap_edges(median, NARROWEST * spread);
            let gap = |ends: &[f64]| {
                let (left, right) = (self.cdf(ends[0]), self.cdf(ends[1].next_down()));
                let inside = left.mass_to(right).max(0.0);
                let (near, far, beyond) = if ends[1] <= median {
                    (ends[1], ends[0], left.below)
                } else {
                    (ends[0], ends[1], right.above)
                };
                Gap { near, far, beyond: beyond + 0.5 * inside, inside }
            };
            let matters = |gap: &Gap| gap.width() > NARROWEST * spread && gap.beyond > 0.0;
            Gaps { median, spread, all: edges.windows(2).map(gap).filter(matters).collect() }
        })
    }

    fn gap_edges(&self, median: f64, narrowest: f64) -> Vec<f64> {
        let mut edges = [self.kinks(), vec![median]].concat();
        for (upper, end) in [(false, self.support().0), (true, self.support().1)] {
            let cuts =
                (2..=HALVINGS).map(|halvings| self.quantile(Level::tail(0.5f64.powi(halvings), upper)));
            edges.extend(cuts.take_while(|cut| (cut - end).abs() > narrowest));
        }
        let mut between: Vec<[f64; 2]> = self.atoms().windows(2).map(|pair| [pair[0].x, pair[1].x]).collect();
        if between.len() > WIDEST {
            between.select_nth_unstable_by(WIDEST, |a, b| (b[1] - b[0]).total_cmp(&(a[1] - a[0])));
        }
        edges.extend(between.iter().take(WIDEST).flatten());
        edges.extend(self.atoms().first().into_iter().chain(self.atoms().last()).map(|atom| atom.x));
        edges.retain(|edge| edge.is_finite());
        edges.sort_unstable_by(f64::total_cmp);
        edges.dedup();
        edges
    }

    /// Whether some atom lies so far out that, in single precision, it would drown the others' differences.
    pub fn has_far_atom(&self) -> bool {
        let drowns = |gaps: &Gaps| {
            gaps.all.iter().any(|gap| (gap.width() / gaps.spread).powi(2) * gap.beyond.sqrt() > 50.0)
        };
        !self.atoms().is_empty() && drowns(&self.gaps())
    }
}

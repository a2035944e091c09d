//! Var f, EΣ² and Houdré's sum for an L-statistic of discrete data.
//!
//! f is a sum over the gaps between atoms: each gap's width times c(N), the weight of the ranks above the
//! N observations that lie below it. So each of the three is a double sum over gaps, of E g(N)g(N′) with g
//! a difference of c. Given N′ at one gap, N at the gap before is binomial, and one pass carries the sum.

use super::Weights;
use crate::law::{Law, Node};
use crate::numeric::{Level, binomial::Window};
use crate::stat::Spread;

/// Products of two probabilities in one pass, each of about two nanoseconds.
const MOST_TERMS: f64 = 4e7;
/// Counts rarer than this are left out: the first of these that is affordable.
const RAREST: [f64; 2] = [1e-300, 1e-40];

/// A gap at which g is not always 0.
struct Term {
    level: Level,
    counts: Window,
    /// The width times g, at each of the counts.
    values: Vec<f64>,
}

/// None where it would take too long, or the counts that are left out could matter.
pub fn of(law: &Law, weights: &Weights, n: u32, spread: Spread) -> Option<f64> {
    if n < spread.order() {
        return Some(0.0);
    }
    let (atoms, order) = (law.atoms(), spread.order() as i32);
    let (rarest, terms) = RAREST.into_iter().find_map(|rarest| {
        let reach =
            |variance: f64| (2.0 * (-2.0 * rarest.ln() * variance).sqrt() + 20.0).min(f64::from(n + 1));
        if atoms.len() as f64 * reach(0.25 * f64::from(n)) * 8.0 > MOST_TERMS {
            return None;
        }
        let terms = terms(law, weights, n, spread, rarest);
        let cost = |pair: &[Term]| {
            pair[1].counts.masses.len() as f64 * reach(f64::from(n) * pair[0].level.mass_to(pair[1].level))
        };
        (terms.windows(2).map(cost).sum::<f64>() <= MOST_TERMS).then_some((rarest, terms))
    })?;

    // For each count at this gap: the mean, given that count, of the sum over the earlier gaps.
    let (mut sum, mut earlier, mut previous) = (0.0, Vec::new(), None::<&Term>);
    for term in &terms {
        earlier = previous
            .map_or_else(|| vec![0.0; term.values.len()], |before| carried(before, &earlier, term, rarest));
        let (below, above) = (term.level.below.powi(order), term.level.above.powi(order));
        for ((earlier, value), mass) in earlier.iter_mut().zip(&term.values).zip(&term.counts.masses) {
            sum += mass * above * value * (2.0 * *earlier + below * value);
            *earlier += below * value;
        }
        previous = Some(term);
    }
    let (value, range) = (spread.ways(n) * sum.max(0.0), atoms[atoms.len() - 1].x - atoms[0].x);
    Spread::is_certain(value, rarest, range).then_some(value)
}

fn terms(law: &Law, weights: &Weights, n: u32, spread: Spread, rarest: f64) -> Vec<Term> {
    let above = weights.above(n);
    let term = |pair: &[Node]| {
        let level = law.cdf(pair[0].x);
        let counts = Window::binomial(n - spread.order(), level, rarest);
        // About the usual count, so that rounding does not drown a rare one.
        let usual = above[((f64::from(n + 1) * level.below) as usize).min(n as usize)];
        let mean = counts.expect(|count| above[count as usize] - usual);
        let g = |count: u32| match spread {
            Spread::Variance => above[count as usize] - usual - mean,
            Spread::EfronStein => weights.at(count),
            Spread::Houdre => weights.at(count + 1) - weights.at(count),
        };
        let values: Vec<f64> = counts.iter().map(|(count, _)| (pair[1].x - pair[0].x) * g(count)).collect();
        values.iter().any(|&value| value != 0.0).then_some(Term { level, counts, values })
    };
    law.atoms().windows(2).filter_map(term).collect()
}

/// The mean of `values` at the gap `before`, given each count at the gap `here`.
fn carried(before: &Term, values: &[f64], here: &Term, rarest: f64) -> Vec<f64> {
    let between = before.level.mass_to(here.level);
    let kept = Level { below: before.level.below / here.level.below, above: between / here.level.below };
    let mut row = Window::binomial(here.counts.first, kept, rarest);
    let mean = |_| {
        let (ours, theirs) =
            (before.counts.first.saturating_sub(row.first), row.first.saturating_sub(before.counts.first));
        let pairs = row.masses.iter().skip(ours as usize).zip(values.iter().skip(theirs as usize));
        let mean = pairs.map(|(mass, value)| mass * value).sum();
        row.add_trial(kept, rarest);
        mean
    };
    (0..here.values.len()).map(mean).collect()
}

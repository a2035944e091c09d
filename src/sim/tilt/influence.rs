//! φ(x) = E[f | X₁ = x], up to a constant, while the other observations follow a proposal.

use super::States;
use crate::numeric::Level;
use crate::sample::{Companion, Observation};
use crate::setup::Setup;

/// f is evaluated at about this many values of x, and interpolated between them.
const KNOTS: usize = 48;
/// About how many cells a large typical sample fills.
const USUAL_CELLS: usize = 150;

/// `phase`, in (0, 1), shifts the typical sample; varying it averages over the rounding of its counts.
pub fn influence(setup: &Setup, states: &States, proposal: &[f64], phase: f64) -> Vec<f64> {
    from_slopes(setup, states, proposal).unwrap_or_else(|| numerically(setup, states, proposal, phase))
}

/// Nanoseconds for one call, where f has to be evaluated.
pub fn cost(setup: &Setup) -> f64 {
    if setup.stat.influence_slope(Level::HALF).is_some() {
        return 0.0;
    }
    let states = States::count_if_points(setup).unwrap_or(usize::MAX);
    let evaluations = states.min(KNOTS * labels(setup).len()) as f64;
    evaluations * setup.stat.costs(f64::from(setup.n).min(states.min(USUAL_CELLS) as f64)).0
}

fn labels(setup: &Setup) -> &'static [f64] {
    if setup.stat.reads().companion == Companion::None { &[0.0] } else { &[0.0, 1.0] }
}

fn from_slopes(setup: &Setup, states: &States, proposal: &[f64]) -> Option<Vec<f64>> {
    let mut above = vec![0.0; proposal.len()];
    (1..proposal.len()).rev().for_each(|k| above[k - 1] = above[k] + proposal[k]);
    let (mut below, mut rises) = (0.0, Vec::new());
    for (k, pair) in states.points.windows(2).enumerate() {
        below += proposal[k];
        rises.push(setup.stat.influence_slope(Level { below, above: above[k] })? * (pair[1].x - pair[0].x));
    }
    // Summed outwards from the middle, so that a far tail does not swamp the bulk's digits.
    let (mut values, middle) = (vec![0.0; proposal.len()], above.partition_point(|&mass| mass > 0.5));
    (middle..rises.len()).for_each(|k| values[k + 1] = values[k] + rises[k]);
    (0..middle).rev().for_each(|k| values[k] = values[k + 1] - rises[k]);
    Some(values)
}

/// `size` observations that are spread evenly over the proposal.
pub fn typical(states: &States, proposal: &[f64], size: u32, phase: f64) -> Vec<Observation> {
    let (mut share, mut placed, mut sample) = (0.0, 0, Vec::new());
    for (k, (point, mass)) in states.points.iter().zip(proposal).enumerate() {
        share += mass;
        let due =
            if k + 1 == proposal.len() { size } else { ((share * f64::from(size) + phase) as u32).min(size) };
        if due > placed {
            sample.push(Observation { count: due - placed, ..*point });
            placed = due;
        }
    }
    sample
}

/// Adds one observation to a typical sample of the others.
fn numerically(setup: &Setup, states: &States, proposal: &[f64], phase: f64) -> Vec<f64> {
    let mut typical = typical(states, proposal, setup.n - 1, phase);
    let mut with = |point: Observation| {
        let place = typical.partition_point(|other| other.x < point.x);
        typical.insert(place, point);
        let value = setup.stat.value(&typical);
        typical.remove(place);
        value
    };

    let mut xs: Vec<f64> = states.points.iter().map(|point| point.x).collect();
    xs.dedup();
    let stride = (xs.len() / KNOTS).max(1);
    let knots: Vec<f64> = xs
        .iter()
        .enumerate()
        .filter(|(k, _)| k % stride == 0 || k + 1 == xs.len())
        .map(|(_, &x)| x)
        .collect();
    let values: Vec<Vec<f64>> = labels(setup)
        .iter()
        .map(|&y| knots.iter().map(|&x| with(Observation { x, y, count: 1 })).collect())
        .collect();
    let interpolated = |point: &Observation| {
        let (values, right) =
            (&values[point.y as usize], knots.partition_point(|&x| x < point.x).min(knots.len() - 1));
        if right == 0 {
            return values[0];
        }
        let share = (point.x - knots[right - 1]) / (knots[right] - knots[right - 1]);
        values[right - 1] + share * (values[right] - values[right - 1])
    };
    states.points.iter().map(interpolated).collect()
}

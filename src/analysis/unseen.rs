//! What runs miss. A sample's standard error knows only the values that came up, so an estimate also
//! allows for the rare counts beyond each gap of the law, as far as f there leaves the line of the usual ones.

use crate::law::HALVINGS;
use crate::numeric::Level;
use crate::setup::{Crossing, Setup};
use crate::stat::Regularity;
use crate::work::Job;
use serde::{Deserialize, Serialize};

/// Counts that the runs are expected to reach this often speak for themselves.
const WELL_SEEN: f64 = 30.0;
/// So do those of this chance, however few the runs.
const USUAL: f64 = 0.05;
/// Allowances are listed for 1, 2, 4, … runs, so many times.
const DOUBLINGS: usize = 28;

/// For each estimate: its bias if the runs miss the rare counts, or its noise if they meet a few.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Allowance {
    pub mean: f64,
    pub variance: f64,
    pub efron_stein: f64,
    /// These two are for runs of second differences.
    pub houdre: f64,
    pub loss: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Allowances(Vec<Allowance>);

impl Allowances {
    pub fn after(&self, runs: f64) -> Allowance {
        self.0[(runs.log2() as usize).min(self.0.len() - 1)]
    }
}

#[derive(Serialize, Deserialize)]
pub struct Unseen;

impl Job for Unseen {
    type Output = Allowances;

    fn run(&self, setup: &Setup, _chunk: u32) -> Allowances {
        let crossings: Vec<_> =
            setup.crossings().iter().map(|crossing| (crossing, rarities(crossing))).collect();
        let at = |doublings: usize| {
            // The worst of K meets a rare count in any of its columns.
            let (runs, columns) = ((doublings as f64).exp2(), setup.target.columns());
            // Moves across different gaps come together, so their root mean squares add.
            let mut sums = [0.0; 5];
            for (crossing, rarities) in &crossings {
                let own = allowance(crossing, rarities, setup.n, runs * columns);
                let squares = [own.variance, own.efron_stein, own.houdre, own.loss];
                sums[0] += own.mean;
                sums[1..].iter_mut().zip(squares).for_each(|(sum, square)| *sum += square.sqrt());
            }
            let [variance, efron_stein, houdre, loss] =
                [1, 2, 3, 4].map(|k| columns * (sums[k] * with_far_tail(setup, 2.0)).powi(2));
            let mean = columns * sums[0] * with_far_tail(setup, 1.0);
            // A formula may be large on pairs too rare for the runs, wherever they lie. And no crossings are
            // known of an f that reads the order.
            let is_charted = setup.structure.regularity == Regularity::Known && setup.is_symmetric();
            let typed = setup.sensitivity().ok().filter(|_| !is_charted);
            let (m, j) = typed.map_or((0.0, 0.0), |sensitivity| (sensitivity.m, sensitivity.j));
            Allowance {
                mean: mean + m / runs,
                variance: variance + m * m / runs,
                efron_stein: efron_stein + m * m / runs,
                houdre: houdre + j * j / (8.0 * runs),
                loss: loss + j * j / (8.0 * runs),
            }
        };
        Allowances((0..DOUBLINGS).map(at).collect())
    }
}

/// Where a moment barely exists, the tail past the last gap still holds a part of it: a geometric series.
fn with_far_tail(setup: &Setup, power: f64) -> f64 {
    let decay = (1.0 / power - 1.0 / setup.moment_order()).max(1e-9);
    -1.0 / (-f64::from(HALVINGS) * decay * std::f64::consts::LN_2).exp_m1()
}

/// For each count, the chance of it or of one further out.
fn rarities(crossing: &Crossing) -> Vec<f64> {
    let levels = Level::around_each(crossing.counts.masses.iter().copied());
    levels.windows(2).map(|ends| ends[1].below.min(ends[0].above)).collect()
}

/// The share of an event's part that an estimate is off by: all of it if it is missed, else its noise.
fn missed(hits: f64) -> f64 {
    if hits > WELL_SEEN { 0.0 } else { hits.sqrt().recip().min(1.0) }
}

fn allowance(crossing: &Crossing, rarities: &[f64], n: u32, runs: f64) -> Allowance {
    let Crossing { counts, moves, chance, .. } = crossing;
    let is_seen = |&rarity: &f64| rarity > USUAL || rarity * runs > WELL_SEEN;
    let (first, last) =
        (rarities.iter().position(is_seen).unwrap_or(0), rarities.iter().rposition(is_seen).unwrap_or(0));
    // How far f lies from where the counts that are seen would put it.
    let surprise = |index: usize| {
        let edge = index.clamp(first, last);
        let inner = if index > last { edge.max(first + 1) - 1 } else { last.min(edge + 1) };
        let moved = moves[index] - moves[edge];
        let off_the_line = moved - (moves[edge] - moves[inner]) * index.abs_diff(edge) as f64;
        if off_the_line.abs() < moved.abs() { off_the_line } else { moved }
    };
    let (size, both) = (f64::from(n), chance * (1.0 - chance));
    let mut sum = Allowance::default();
    for (index, (count, mass)) in counts.iter().enumerate() {
        let count = f64::from(count);
        if !(first..=last).contains(&index) {
            let (weight, off) = (mass * missed(rarities[index] * runs), surprise(index));
            let (inner, movers) = if index > last {
                (index - 1, count * (1.0 - chance))
            } else {
                (index + 1, (size - count) * chance)
            };
            sum.mean += weight * off.abs();
            sum.variance += weight * off * off;
            sum.efron_stein += weight * movers * (off - surprise(inner)).powi(2);
        }
        if let Some(&[before, here, after]) = moves.get(index.wrapping_sub(1)..index + 2) {
            // A run of second differences sees this bend only if both of its swaps cross the gap.
            let part = 0.5 * both * mass * count * (size - count) * (before - 2.0 * here + after).powi(2);
            let error = part * missed(runs * mass * 4.0 * both * both) / (1.0 + crossing.crowd(n));
            // Houdré counts an interaction of k observations k/2 times as much as the loss does.
            let order = (count - size * chance).abs().max(2.0);
            (sum.houdre, sum.loss) = (sum.houdre.hypot(error), sum.loss.hypot(2.0 * error / order));
        }
    }
    sum
}

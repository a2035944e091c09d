//! One sample, and the variance of f in each of its observations while the others are held.

use crate::analysis::differences::{Differences, Site};
use crate::analysis::whole_sample;
use crate::law::{Law, thinned};
use crate::numeric::Level;
use crate::numeric::special::normal_quantile;
use crate::sample::Companion;
use crate::setup::Setup;
use crate::work::{Job, chunk_size};
use serde::{Deserialize, Serialize};

/// Equally likely levels for each coordinate of a pair.
const LEVELS: u32 = 32;
/// A variance that owes a thousandth to values rarer than this may owe more to those past the last node.
const RAREST: f64 = 1e-90;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Share {
    pub site: Site,
    /// Of f − offset, over fresh draws of this observation.
    pub mean: f64,
    /// NaN where the quadrature does not reach it.
    pub variance: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Shares {
    pub seed: u32,
    pub draw: u32,
}

/// The observation at these two levels; the second decides its label or its partner.
pub fn site_at(law: &Law, companion: Companion, [first, second]: [f64; 2]) -> Site {
    let x = law.quantile(Level::below(first));
    match companion {
        Companion::Partner { rho } => {
            (x, rho * x + (1.0 - rho * rho).sqrt() * normal_quantile(Level::below(second)))
        }
        Companion::Label { noise, .. } => (x, companion.labelled(x, second < noise).y),
        Companion::None => (x, 0.0),
    }
}

/// A quadrature rule for one observation.
fn rule(setup: &Setup) -> Vec<(Site, f64)> {
    let (law, companion) = (setup.source(), setup.stat.reads().companion);
    let mut cuts = [0.25, 0.5, 0.75].map(|level| law.quantile(Level::below(level))).to_vec();
    match companion {
        Companion::Partner { .. } => {
            let levels =
                |i: u32| [i / LEVELS, i % LEVELS].map(|step| (f64::from(step) + 0.5) / f64::from(LEVELS));
            let site = |i| (site_at(&law, companion, levels(i)), f64::from(LEVELS).powi(-2));
            return (0..LEVELS * LEVELS).map(site).collect();
        }
        Companion::Label { cut, .. } => cuts[1] = cut,
        Companion::None => {}
    }
    let mut rule = Vec::new();
    for node in [law.density_nodes(&cuts), thinned(law.atoms())].concat() {
        rule.extend(
            companion.flips().map(|(flipped, chance)| {
                ((node.x, companion.labelled(node.x, flipped).y), chance * node.mass)
            }),
        );
    }
    rule
}

/// f − offset with observation `k` replaced.
pub fn replaced(differences: &Differences, sample: &[Site], k: usize, site: Site) -> f64 {
    differences.value(sample.iter().enumerate().map(|(i, &own)| (if i == k { site } else { own }, 1)))
}

impl Shares {
    /// Nanoseconds for one observation's share.
    pub fn cost(setup: &Setup) -> f64 {
        let (law, n, companion) = (setup.source(), f64::from(setup.n), setup.stat.reads().companion);
        let nodes = if law.is_discrete() { law.atoms().len().min(800) } else { 600 };
        (nodes * if companion == Companion::None { 1 } else { 2 }) as f64 * (20.0 * n + setup.stat.costs(n).0)
    }

    fn at_a_time(setup: &Setup) -> usize {
        4 * chunk_size(Self::cost(setup)) as usize
    }
}

impl Job for Shares {
    type Output = Vec<Share>;

    fn chunks(&self, setup: &Setup) -> u32 {
        setup.n.div_ceil(Self::at_a_time(setup) as u32)
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Vec<Share> {
        let sample: Vec<Site> =
            whole_sample(setup, self.seed, self.draw).iter().map(|point| (point.x, point.y)).collect();
        let (differences, rule) = (Differences::new(setup, &|f| f), rule(setup));
        let usual = replaced(&differences, &sample, 0, sample[0]);
        let share = |k: usize| {
            let moved = |site| {
                Some(replaced(&differences, &sample, k, site) - usual)
                    .filter(|moved| moved.abs() > 1e-14 * usual.abs())
            };
            let moves: Vec<(f64, f64)> =
                rule.iter().map(|&(site, mass)| (moved(site).unwrap_or(0.0), mass)).collect();
            let mean: f64 = moves.iter().map(|(moved, mass)| mass * moved).sum();
            let part = |under: f64| {
                moves
                    .iter()
                    .filter(|each| each.1 < under)
                    .map(|(moved, mass)| mass * (moved - mean).powi(2))
                    .sum::<f64>()
            };
            let (variance, rarest) = (part(2.0), part(RAREST));
            let is_reached = variance.is_finite() && rarest <= 1e-3 * variance;
            Share {
                site: sample[k],
                mean: usual + mean,
                variance: if is_reached { variance } else { f64::NAN },
            }
        };
        let at_a_time = Self::at_a_time(setup);
        (0..sample.len()).skip(chunk as usize * at_a_time).take(at_a_time).map(share).collect()
    }

    fn merge(total: &mut Vec<Share>, next: Vec<Share>) {
        total.extend(next);
    }
}

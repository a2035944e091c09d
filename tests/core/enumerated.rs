//! An independent truth for laws of a few values: every sample, with f by its slow definition.

use crate::definitions::by_definition;
use concentration_lab::sample::{Companion, Observation};
use concentration_lab::setup::{Setup, Side};
use std::collections::HashMap;

/// Samples rarer than this are left out.
const RAREST: f64 = 1e-34;

pub struct Enumerated {
    /// Values of f with their chances.
    pub law: Vec<(f64, f64)>,
    pub mean: f64,
    pub variance: f64,
    pub efron_stein: f64,
    pub houdre: f64,
}

fn samples(masses: &[f64], n: u32) -> Vec<(Vec<u32>, f64)> {
    let ln_factorial = |k: u32| (1..=k).map(|i| f64::from(i).ln()).sum::<f64>();
    let table: Vec<f64> = (0..=n).map(ln_factorial).collect();
    let mut all: Vec<Vec<u32>> = vec![Vec::new()];
    for kind in 0..masses.len() {
        let extend = |counts: Vec<u32>| {
            let left = n - counts.iter().sum::<u32>();
            (if kind + 1 == masses.len() { left } else { 0 }..=left)
                .map(move |k| [&counts[..], &[k]].concat())
        };
        all = all.into_iter().flat_map(extend).collect();
    }
    let chance = |counts: &[u32]| {
        let terms = counts.iter().zip(masses).map(|(&k, mass)| f64::from(k) * mass.ln() - table[k as usize]);
        (table[n as usize] + terms.sum::<f64>()).exp()
    };
    all.into_iter().map(|counts| (counts.clone(), chance(&counts))).filter(|each| each.1 > RAREST).collect()
}

/// The weight of the ranks from each one up, if f is a weighted sum of the sorted sample.
fn rank_weights(setup: &Setup) -> Option<Vec<f64>> {
    let step = |k: u32| (0..setup.n).map(|i| Observation::at(f64::from(i >= k))).collect::<Vec<_>>();
    let is_ranked = setup.family.class == concentration_lab::stat::Class::L;
    is_ranked.then(|| (0..=setup.n).map(|k| by_definition(setup, &step(k), &[])).collect())
}

impl Enumerated {
    /// `atoms` are ascending values from 0 to 1, with their chances.
    pub fn new(setup: &Setup, atoms: &[(f64, f64)]) -> Self {
        let noise = if let Companion::Label { noise, .. } = setup.stat.reads().companion {
            Some(noise)
        } else {
            None
        };
        let labelled = |&(x, mass): &(f64, f64)| {
            let point = |flipped: bool| Observation {
                y: f64::from(noise.is_some() && (x > 0.5) != flipped),
                ..Observation::at(x)
            };
            [(point(false), mass * (1.0 - noise.unwrap_or(0.0))), (point(true), mass * noise.unwrap_or(0.0))]
        };
        let (points, masses): (Vec<Observation>, Vec<f64>) =
            atoms.iter().flat_map(labelled).filter(|each| each.1 > 0.0).unzip();
        let (weights, mut known) = (rank_weights(setup), HashMap::new());
        let mut f = |counts: &[u32]| -> f64 {
            let define = || {
                let sample: Vec<Observation> = points
                    .iter()
                    .zip(counts)
                    .flat_map(|(&point, &k)| std::iter::repeat_n(point, k as usize))
                    .collect();
                let Some(above) = &weights else { return by_definition(setup, &sample, atoms) };
                sample[0].x
                    + (1..sample.len()).map(|k| above[k] * (sample[k].x - sample[k - 1].x)).sum::<f64>()
            };
            *known.entry(counts.to_vec()).or_insert_with(define)
        };
        let law: Vec<(f64, f64)> =
            samples(&masses, setup.n).iter().map(|(counts, chance)| (f(counts), *chance)).collect();
        let likeliest = law.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0;
        let shift: f64 = law.iter().map(|(value, chance)| (value - likeliest) * chance).sum();
        let variance = law.iter().map(|(value, chance)| (value - likeliest - shift).powi(2) * chance).sum();

        let (n, kinds) = (f64::from(setup.n), 0..masses.len());
        let pairs: Vec<(usize, usize)> = kinds.clone().flat_map(|a| (0..a).map(move |b| (a, b))).collect();
        let mut with = |held: &[u32], added: &[usize]| {
            let mut counts = held.to_vec();
            added.iter().for_each(|&kind| counts[kind] += 1);
            f(&counts)
        };
        let (mut efron_stein, mut houdre) = (0.0, 0.0);
        for (held, chance) in samples(&masses, setup.n - 1) {
            for &(a, b) in &pairs {
                efron_stein +=
                    n * chance * masses[a] * masses[b] * (with(&held, &[a]) - with(&held, &[b])).powi(2);
            }
        }
        for (held, chance) in samples(&masses, setup.n - 2) {
            for (&(a, b), &(c, d)) in
                pairs.iter().flat_map(|first| pairs.iter().map(move |second| (first, second)))
            {
                let twice =
                    with(&held, &[a, c]) - with(&held, &[a, d]) - with(&held, &[b, c]) + with(&held, &[b, d]);
                houdre += n * (n - 1.0) / 2.0
                    * chance
                    * masses[a]
                    * masses[b]
                    * masses[c]
                    * masses[d]
                    * twice
                    * twice;
            }
        }
        Self { law, mean: likeliest + shift, variance, efron_stein, houdre }
    }

    pub fn tail(&self, side: Side, t: f64) -> f64 {
        self.law.iter().filter(|(value, _)| side.deviation(value - self.mean) > t).map(|each| each.1).sum()
    }
}

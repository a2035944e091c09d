//! Draws from the mixture of proposals, and tallies f with each run's likelihood ratio.

use super::{Proposals, States};
use crate::numeric::Level;
use crate::numeric::lanes::Real;
use crate::numeric::random::Random;
use crate::sample::{Companion, Counts, Multinomial, Observation, Sampler, sorted_uniforms};
use crate::setup::Setup;
use crate::sim::{Binning, Tally};
use crate::work::{Job, chunk_size};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

const FEWEST_RUNS: f64 = 40_000.0;

#[derive(Serialize, Deserialize)]
pub struct Tilt {
    pub seed: u32,
    pub sign: f64,
    pub proposals: Rc<Proposals>,
    pub binning: Binning,
    pub cuts: Vec<f64>,
    /// A second, longer series of runs, for where the first was too thin.
    pub extension: bool,
}

impl Tilt {
    /// How many times as long as the first series the extension is.
    pub const EXTENSION: f64 = 4.0;

    /// Nanoseconds for one run.
    fn cost(setup: &Setup) -> f64 {
        let n = f64::from(setup.n);
        let (drawing, points) = match States::count_if_points(setup) {
            Some(states) => ((10.0 * n).min(200.0 * states as f64), n.min(states as f64)),
            None => (300.0 + (13.0 + Sampler::cache_misses(&setup.law)) * n, n),
        };
        300.0 + drawing + 8.0 * points.min(200.0) + setup.stat.costs(points).0
    }

    /// How many runs the first series has, for so many proposals.
    fn runs(setup: &Setup, proposals: usize) -> f64 {
        (4e8 / Self::cost(setup))
            .clamp(FEWEST_RUNS * ((proposals + 1) as f64 / 20.0).clamp(1.0, 10.0), 400_000.0)
    }

    /// Nanoseconds for the first series on one side.
    pub fn duration(setup: &Setup, proposals: usize) -> f64 {
        Self::runs(setup, proposals) * Self::cost(setup)
    }

    /// How many runs each member of the mixture has in a chunk.
    fn turns(&self, setup: &Setup) -> u64 {
        chunk_size(Self::cost(setup)).div_ceil(self.proposals.all.len() as u64 + 1)
    }
}

/// Draws samples from one proposal, and notes how many observations each state has.
struct Drawer<'a> {
    states: &'a States,
    sampler: &'a Sampler,
    companion: Companion,
    n: u32,
    sample: Vec<Observation>,
    counts: Vec<(usize, u32)>,
}

impl Drawer<'_> {
    /// Ascending uniforms pass through the states in order, and stay uniform within each.
    #[inline(never)]
    fn walk(&mut self, proposal: &[f64], random: &mut Random) {
        sorted_uniforms(self.n, random, &mut self.sample);
        let (mut start, mut next) = (0.0, 0);
        let last = proposal.iter().rposition(|&mass| mass > 0.0).unwrap_or(0);
        for (state, &mass) in proposal.iter().enumerate() {
            let (first, end) = (next, if state == last { f64::INFINITY } else { start + mass });
            next += self.sample[first..].iter().take_while(|point| point.x < end).count();
            if let Some(&(from, to, flipped)) = self.states.spans.get(state) {
                let per_mass = mass.recip();
                for point in &mut self.sample[first..next] {
                    let share = Real::min((point.x - start) * per_mass + 1e-16, 1.0 - 1e-16);
                    let level = from.towards(to, Level::below(share));
                    *point = self.companion.labelled(self.sampler.quantile(level), flipped);
                }
            }
            if next > first {
                self.counts.push((state, (next - first) as u32));
            }
            start = end;
        }
    }

    fn draw(&mut self, proposal: &[f64], by_counts: Option<&mut Counts>, random: &mut Random) {
        self.counts.clear();
        match by_counts {
            Some(counts) => self
                .counts
                .extend(counts.draw(random).iter().copied().enumerate().filter(|&(_, count)| count > 0)),
            None => self.walk(proposal, random),
        }
        if self.states.spans.is_empty() {
            self.sample.clear();
            self.sample.extend(
                self.counts.iter().map(|&(state, count)| Observation { count, ..self.states.points[state] }),
            );
        }
    }
}

impl Job for Tilt {
    type Output = Tally;

    fn chunks(&self, setup: &Setup) -> u32 {
        let members = self.proposals.all.len() as f64 + 1.0;
        let runs = Self::runs(setup, self.proposals.all.len());
        let runs = if self.extension { Self::EXTENSION * runs } else { runs };
        (runs / (members * self.turns(setup) as f64)).ceil() as u32
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Tally {
        let (states, sampler) = (States::of(setup), setup.sampler(1));
        let normalised = |proposal: &[f32]| {
            let total: f64 = proposal.iter().map(|&q| f64::from(q)).sum();
            proposal.iter().map(|&q| f64::from(q) / total).collect()
        };
        // The law itself is a member, so no weight exceeds the number of members.
        let members: Vec<Vec<f64>> = self
            .proposals
            .all
            .iter()
            .map(|proposal| normalised(&proposal.masses))
            .chain([states.masses.clone()])
            .collect();
        let ratios: Vec<Vec<f64>> = states
            .masses
            .iter()
            .enumerate()
            .map(|(state, p)| members.iter().map(|q| (q[state] / p).ln().max(-1e4)).collect())
            .collect();

        let mut random = Random::new(self.seed, &format!("tilt {} {}", self.sign, self.extension), chunk);
        let mut drawer = Drawer {
            states: &states,
            sampler: &sampler,
            companion: setup.stat.reads().companion,
            n: setup.n,
            sample: Vec::new(),
            counts: Vec::new(),
        };
        let by_counts = states.spans.is_empty() && setup.n as usize > 20 * states.points.len();
        let (mut values, mut weights) = (Vec::new(), Vec::new());
        let (mut logs, turns) = (vec![0.0; members.len()], self.turns(setup));
        for proposal in &members {
            let multinomial = by_counts.then(|| Multinomial::without_tables(proposal, setup.n));
            let mut counts = multinomial.as_ref().map(Multinomial::counts);
            for _ in 0..turns {
                drawer.draw(proposal, counts.as_mut(), &mut random);
                logs.fill(0.0);
                for &(state, count) in &drawer.counts {
                    logs.iter_mut()
                        .zip(&ratios[state])
                        .for_each(|(sum, ratio)| *sum += f64::from(count) * ratio);
                }
                let density: f64 = logs.iter().map(|log| log.exp()).sum();
                values.push(setup.stat.value(&drawer.sample));
                weights.push(members.len() as f64 / density);
            }
        }
        Tally::weighted(self.binning, &self.cuts, &values, &weights)
    }

    fn merge(total: &mut Tally, next: Tally) {
        total.merge(next);
    }
}

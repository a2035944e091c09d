//! Finds proposals q ∝ p·exp(θφ), with φ the influence function under q itself.
//!
//! A rung is set by n·KL(q ‖ p), which is about −ln of the tail that it serves, whatever the statistic.
//! A rare value of f may be reached in more than one way, so each rung is also fitted from a start leaning
//! left, from one leaning right, and along the [`Routes`] across the law's gaps.

use super::States;
use super::influence::{self, influence, typical};
use super::routes::{Route, Routes};
use crate::numeric::{Level, root};
use crate::setup::Setup;
use crate::work::Job;
use serde::{Deserialize, Serialize};

const RUNGS: u32 = 12;
const SHALLOWEST: f64 = 2.0;
/// Deep enough that one side of a two-sided tail of 10⁻¹² can be seen to be negligible.
const DEEPEST: f64 = 33.0;
/// How deep the rest of the sample is tilted along a route. Neighbours are about 1.5 deviations apart.
const ALONG_A_ROUTE: [f64; 6] = [0.0, 2.0, 6.0, 12.0, 20.0, 30.0];
/// A route's proposal is dropped if another takes f as far with a chance e to this power larger.
const OUTDONE: f64 = 8.0;
/// A heavy score still rises by this much far out, and by this factor more than nearer in.
const LEAST_RISE: f64 = 0.01;
const HEAVY_GROWTH: f64 = 1.12;
/// Atoms make the steps uneven.
const HEAVY_GROWTH_OF_ATOMS: f64 = 1.6;
/// Proposals nearer than this draw the same samples.
const DISTINCT: f64 = 2.0;
const STEPS: u32 = 24;
const BLEND: f64 = 0.2;

#[derive(Serialize, Deserialize)]
pub struct Fit {
    /// 1 for the upper tail, −1 for the lower.
    pub sign: f64,
    /// The tail will be multiplied by this many columns, so the rungs must reach that much deeper.
    pub columns: f64,
    /// A usual deviation of f.
    pub scale: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Proposal {
    /// Of each state.
    pub masses: Vec<f32>,
    depth: f64,
    /// The least and the most that its typical samples make of f, times the sign.
    reach: (f64, f64),
    is_on_a_route: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Proposals {
    /// The tail is made by one huge observation, which no tilt imitates.
    pub heavy: bool,
    /// So many outliers move f, although fewer do not.
    pub breakdown: Option<u32>,
    pub all: Vec<Proposal>,
}

struct Fitter<'a> {
    setup: &'a Setup,
    states: &'a States,
    sign: f64,
    /// The masses that are tilted, and for each state its block. A tilt keeps the mass of each block.
    masses: Vec<f64>,
    blocks: Vec<usize>,
}

impl Fitter<'_> {
    /// The sum of the `terms` over each block.
    fn by_block(&self, terms: impl Iterator<Item = f64>) -> Vec<f64> {
        let mut sums = vec![0.0; self.blocks.iter().max().map_or(0, |last| last + 1)];
        terms.zip(&self.blocks).for_each(|(term, &block)| sums[block] += term);
        sums
    }

    /// Centres `score` in each block, and scales it to unit spread under `masses`. None if it is flat there.
    fn standardised(&self, mut score: Vec<f64>, masses: &[f64]) -> Option<Vec<f64>> {
        let sums = self.by_block(score.iter().zip(masses).map(|(s, mass)| s * mass));
        let totals = self.by_block(masses.iter().copied());
        score
            .iter_mut()
            .zip(&self.blocks)
            .for_each(|(s, &block)| *s -= sums[block] / totals[block].max(1e-300));
        let spread = score.iter().zip(masses).map(|(s, mass)| mass * s * s).sum::<f64>().sqrt();
        score.iter_mut().for_each(|s| *s /= spread);
        (spread > 1e-13 * sums.iter().map(|sum| sum.abs()).sum::<f64>() && spread.is_normal())
            .then_some(score)
    }

    fn direction(&self, proposal: &[f64], step: u32) -> Option<Vec<f64>> {
        let phase = (0.5 + 0.618_034 * f64::from(step)).fract();
        let score = influence(self.setup, self.states, proposal, phase)
            .iter()
            .map(|value| self.sign * value)
            .collect();
        self.standardised(score, proposal)
    }

    /// The tilt along `score` with n·KL = `depth`, or nearly as far as the states allow.
    fn tilt(&self, score: &[f64], depth: f64) -> Vec<f64> {
        let (masses, totals) = (&self.masses, self.by_block(self.masses.iter().copied()));
        let mut tops = vec![f64::MIN; totals.len()];
        score.iter().zip(&self.blocks).for_each(|(&s, &block)| tops[block] = tops[block].max(s));
        let drops: Vec<f64> = score.iter().zip(&self.blocks).map(|(s, &block)| s - tops[block]).collect();
        // The divergence of a tilt that leaves these `sums` of each block, apart from its mean drop.
        let cost = |sums: &[f64]| -> f64 {
            sums.iter()
                .zip(&totals)
                .filter(|each| *each.1 > 0.0)
                .map(|(sum, total)| total * (total / sum).ln())
                .sum()
        };
        let summits =
            self.by_block(drops.iter().zip(masses).map(|(&drop, mass)| mass * f64::from(drop >= -1e-9)));
        let goal = (depth / f64::from(self.setup.n)).min(0.97 * cost(&summits));
        let mut proposal = masses.clone();
        let excess = |y: f64| {
            let theta = y.exp();
            proposal
                .iter_mut()
                .zip(&drops)
                .zip(masses)
                .for_each(|((q, drop), mass)| *q = mass * (theta * drop).exp());
            let sums = self.by_block(proposal.iter().copied());
            proposal.iter_mut().zip(&self.blocks).for_each(|(q, &block)| *q *= totals[block] / sums[block]);
            let means = self.by_block(proposal.iter().zip(&drops).map(|(q, drop)| q * drop));
            let divergence = (theta * means.iter().sum::<f64>() + cost(&sums)).max(1e-300);
            let squares = proposal.iter().zip(&drops).zip(&self.blocks);
            let variance: f64 =
                squares.map(|((q, drop), &block)| q * (drop - means[block] / totals[block]).powi(2)).sum();
            ((divergence / goal).ln(), theta * theta * variance / divergence)
        };
        if goal > 0.0 {
            root::newton(excess, 0.5 * (2.0 * goal).ln(), (-30.0, 40.0), 1e-3);
        }
        proposal
    }

    /// Refits the score under its own tilt. The first `ramp` steps approach `depth` gradually.
    fn refine(&self, mut score: Vec<f64>, depth: f64, ramp: u32) -> Vec<f64> {
        for step in 0..STEPS {
            let proposal =
                self.tilt(&score, depth * (f64::from(step + 1) / f64::from(ramp)).min(1.0).powi(2));
            let both = self.direction(&proposal, step).zip(self.standardised(score.clone(), &proposal));
            if let Some((new, old)) = both {
                score = new.iter().zip(old).map(|(new, old)| BLEND * new + (1.0 - BLEND) * old).collect();
            }
        }
        self.tilt(&score, depth)
    }

    /// A start that favours one end of the law, by rank.
    fn leaning(&self, towards: f64) -> Option<Vec<f64>> {
        let mut below = 0.0;
        let midrank = |mass: &f64| {
            below += mass;
            towards * (below - 0.5 * mass)
        };
        self.standardised(self.masses.iter().map(midrank).collect(), &self.masses)
    }

    /// Whether φ outgrows the logarithm of the tail, so that exp(θφ) has no mean.
    fn is_heavy(&self, score: &[f64]) -> bool {
        let (law, points) = (&self.setup.law, &self.states.points);
        [(false, law.support().0), (true, law.support().1)]
            .into_iter()
            .filter(|(_, end)| end.is_infinite())
            .any(|(upper, _)| {
                let [near, middle, far] = [-21.0, -33.0, -45.0].map(|power: f64| {
                    let x = law.quantile(Level::tail(power.exp2(), upper));
                    score[points.partition_point(|point| point.x < x).min(points.len() - 1)]
                });
                let allowed = if law.is_discrete() { HEAVY_GROWTH_OF_ATOMS } else { HEAVY_GROWTH };
                far - middle > LEAST_RISE && far - middle > allowed * (middle - near)
            })
    }

    /// n times the symmetric divergence.
    fn distance(&self, a: &[f32], b: &[f64]) -> f64 {
        let term = |(&a, b): (&f32, &f64)| (f64::from(a) - b) * ((f64::from(a) + 1e-30) / (b + 1e-30)).ln();
        f64::from(self.setup.n) * a.iter().zip(b).map(term).sum::<f64>()
    }

    /// Adds the proposal to those `found`, unless one of them draws the same samples.
    fn keep(&self, found: &mut Vec<Proposal>, masses: &[f64], depth: f64, is_on_a_route: bool) {
        if masses.iter().all(|q| q.is_finite())
            && found.iter().all(|old| self.distance(&old.masses, masses) > DISTINCT)
        {
            let values = [0.02, 0.5, 0.98].map(|phase| {
                self.sign * self.setup.stat.value(&typical(self.states, masses, self.setup.n, phase))
            });
            let reach =
                values.iter().fold((f64::MAX, f64::MIN), |(least, most), &f| (least.min(f), most.max(f)));
            found.push(Proposal {
                masses: masses.iter().map(|&q| q as f32).collect(),
                depth,
                reach,
                is_on_a_route,
            });
        }
    }
}

impl Fit {
    /// Nanoseconds, most of which find the influence function.
    pub fn duration(setup: &Setup) -> f64 {
        f64::from(3 * RUNGS * STEPS) * influence::cost(setup)
    }

    fn depth(&self, rung: u32) -> f64 {
        let share = (f64::from(rung) / f64::from(RUNGS - 1)).powf(1.3);
        SHALLOWEST + share * (DEEPEST + self.columns.ln() - SHALLOWEST)
    }

    /// Those that no shallower rung follows.
    fn new_routes(&self, routes: &Routes, rung: u32) -> Vec<Route> {
        let earlier: Vec<Route> = (0..rung).flat_map(|rung| routes.best(self.depth(rung))).collect();
        let level = if rung == 0 { routes.level() } else { Vec::new() };
        routes
            .best(self.depth(rung))
            .into_iter()
            .filter(|route| !earlier.contains(route))
            .chain(level)
            .collect()
    }
}

impl Job for Fit {
    type Output = Proposals;

    fn chunks(&self, _setup: &Setup) -> u32 {
        RUNGS
    }

    fn run(&self, setup: &Setup, rung: u32) -> Proposals {
        let (states, depth, deepest) = (&States::of(setup), self.depth(rung), self.depth(RUNGS - 1) + 3.0);
        let (masses, blocks) = (states.masses.clone(), vec![0; states.masses.len()]);
        let fitter = Fitter { setup, states, sign: self.sign, masses, blocks };
        let straight = fitter.direction(&fitter.masses, 0);
        if straight.as_ref().is_some_and(|score| fitter.is_heavy(score)) {
            return Proposals { heavy: true, ..Proposals::default() };
        }
        let mut found = Vec::new();
        for (start, ramp) in [(straight, STEPS / 2), (fitter.leaning(1.0), 1), (fitter.leaning(-1.0), 1)] {
            if let Some(score) = start {
                fitter.keep(&mut found, &fitter.refine(score, depth, ramp), depth, false);
            }
        }
        let routes = Routes::new(setup, self.sign, self.scale, deepest);
        for route in self.new_routes(&routes, rung) {
            let (masses, blocks) = routes.start(route, states);
            let fitter = Fitter { setup, states, sign: self.sign, masses, blocks };
            let score = fitter.direction(&fitter.masses, 0);
            for further in ALONG_A_ROUTE.into_iter().filter(|further| route.depth + further <= deepest) {
                let tilted = score
                    .clone()
                    .filter(|_| further > 0.0)
                    .map(|score| fitter.refine(score, further, STEPS / 2));
                fitter.keep(
                    &mut found,
                    tilted.as_ref().unwrap_or(&fitter.masses),
                    route.depth + further,
                    true,
                );
            }
        }
        Proposals { heavy: false, breakdown: routes.breakdown(), all: found }
    }

    fn merge(total: &mut Proposals, next: Proposals) {
        total.heavy |= next.heavy;
        total.all.extend(next.all);
        let rivals: Vec<(f64, f64)> = total.all.iter().map(|rival| (rival.depth, rival.reach.0)).collect();
        total.all.retain(|own| {
            !own.is_on_a_route
                || !rivals.iter().any(|&(depth, least)| depth + OUTDONE < own.depth && least > own.reach.1)
        });
    }
}

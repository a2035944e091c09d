//! The last n at which an exact tail misses the goal. The tail is a saw in n, so every size is tried, except
//! those near a size that meets the goal by more than a tooth and the drift between them.

use crate::analysis::Summary;
use crate::numeric::Level;
use crate::numeric::sorting::sort_few;
use crate::numeric::special::{normal_cdf, normal_quantile};
use crate::setup::{Setup, Side};
use crate::sim::ExactTail;
use crate::work::{Job, Work, chunk_size};
use serde::{Deserialize, Serialize};
use std::cell::LazyCell;

/// Nanoseconds for one search.
const BUDGET: f64 = 1.5e10;
/// A smaller sample says nothing of its neighbours.
const FEW: u32 = 32;
/// Rounding a share of n to a whole rank moves a deviation by up to this many n-ths of itself.
pub const RANK_ROUNDING: f64 = 4.0;

/// The tail at `deviation` is to be at most δ.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Aim {
    pub side: Side,
    pub inclusive: bool,
    pub delta: f64,
    pub deviation: f64,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    Fails,
    /// It has room to spare for so many sizes on either side.
    Holds(u32),
    NotExact,
}

/// How far apart neighbouring values of f can lie: the height of a tooth, as a deviation.
pub fn step(setup: &Setup) -> f64 {
    let (atoms, n) = (setup.law.atoms(), f64::from(setup.n));
    let m = || setup.stat.sensitivity().ok().map_or(f64::INFINITY, |sensitivity| sensitivity.m);
    if setup.is_mean() {
        atoms.windows(2).map(|pair| pair[1].x - pair[0].x).fold(0.0, f64::max) / n
    } else if !atoms.is_empty() && !setup.ignores_law() {
        // One more observation moves a count, and may move the rank at which the weights jump.
        2.0 * m()
    } else if setup.structure.is_stepped {
        // A rank statistic moves by one pair at a time.
        2.0 * m() / n
    } else {
        0.0
    }
}

/// The same two observations, in standard deviations of the rarest count that f depends on. A median's step
/// is never small, but this is. A mean has no need of it.
fn count_step(setup: &Setup, delta: f64) -> f64 {
    if !setup.law.is_discrete() || setup.is_mean() {
        return f64::INFINITY;
    }
    let (n, z) = (f64::from(setup.n), 2.0 + (-2.0 * delta.ln()).sqrt());
    let matters = |level: &Level| {
        let share = level.nearer_tail();
        let inflated = Level::tail((share + z * (share / n).sqrt() + z * z / n).min(0.5), level.is_upper());
        [*level, inflated].iter().any(|&level| setup.stat.influence_slope(level) != Some(0.0))
    };
    let levels = setup.law.atoms().windows(2).map(|pair| setup.law.cdf(pair[0].x)).filter(matters);
    2.0 / (n * levels.map(|level| level.below * level.above).fold(0.25, f64::min)).sqrt()
}

impl Aim {
    /// How far a step of the counts can move E f: by Cauchy–Schwarz, σ times the step's χ-divergence.
    fn sway(self, setup: &Setup, centre: f64, count_step: f64) -> f64 {
        let tail = |t: f64| ExactTail { side: Side::Both, centre, scale: t, inclusive: false }.at(setup, t);
        // Var f = ∫2t·tail(t) dt, from above, by doublings of t.
        let doublings = (-8..40).map(|k| self.deviation * 2f64.powi(k));
        let variance: f64 = doublings.map(|t| 3.0 * t * t * tail(t)).take_while(|&term| term > 0.0).sum();
        (variance * count_step.powi(2).min(200.0).exp_m1()).sqrt()
    }

    fn verdict(self, setup: &Setup) -> Verdict {
        let centre = || {
            if setup.is_mean() {
                Some(setup.law.centre())
            } else {
                setup.moments().mean.or_else(|| setup.slow_mean())
            }
        };
        let Some(centre) = setup.exact().is_ok().then(centre).flatten() else { return Verdict::NotExact };
        let tail =
            |t: f64| ExactTail { side: self.side, centre, scale: t, inclusive: self.inclusive }.at(setup, t);
        if tail(self.deviation) > self.delta * (1.0 + 1e-12) {
            return Verdict::Fails;
        }
        let (n, step, count_step) = (f64::from(setup.n), step(setup), count_step(setup, self.delta));
        let sway = LazyCell::new(|| self.sway(setup, centre, count_step));
        // No deviation falls faster than 1/n, and no tail's logarithm faster than n.
        let covers = |sizes: u32| {
            let t = self.deviation * (1.0 - (f64::from(sizes) + RANK_ROUNDING) / n);
            let delta = self.delta.powf(n / (n - f64::from(sizes)));
            let by_counts = || {
                let delta = normal_cdf(normal_quantile(Level::above(delta)) + count_step).above;
                count_step.is_finite() && t > *sway && tail(t - *sway) <= delta
            };
            t > step && tail(t - step) <= delta || by_counts()
        };
        let halves = (1..20).map(|halvings| setup.n >> halvings);
        let spares: Vec<u32> = halves.filter(|&sizes| sizes > 0 && setup.n >= FEW).collect();
        Verdict::Holds(spares.get(spares.partition_point(|&sizes| !covers(sizes))).copied().unwrap_or(0))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Verdicts {
    aim: Aim,
    sizes: Vec<u32>,
    per_chunk: usize,
}

impl Job for Verdicts {
    type Output = Vec<(u32, Verdict)>;

    fn chunks(&self, _setup: &Setup) -> u32 {
        self.sizes.len().div_ceil(self.per_chunk) as u32
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Self::Output {
        let at = |&n: &u32| (n, setup.with_n(n).map_or(Verdict::NotExact, |setup| self.aim.verdict(&setup)));
        self.sizes.iter().skip(chunk as usize * self.per_chunk).take(self.per_chunk).map(at).collect()
    }

    fn merge(total: &mut Self::Output, next: Self::Output) {
        total.extend(next);
    }
}

/// Up to the largest size tried, `top`, the goal holds for good from some n in `lo..=hi`.
pub struct Scan {
    pub lo: u32,
    /// None unless `top` meets the goal with room to spare.
    pub hi: Option<u32>,
    pub top: u32,
}

/// The sizes of the sweep that have an exact tail, from the least on.
pub struct Scanner<'a> {
    pub summaries: &'a [Summary],
    pub aim: Aim,
}

impl Scanner<'_> {
    /// Nanoseconds for one verdict.
    fn cost(&self, n: u32) -> f64 {
        let setup = self.summaries[self.summaries.partition_point(|summary| summary.setup().n < n)].setup();
        let size = f64::from(setup.n);
        let tails = setup.exact().as_ref().map_or(0.0, |exact| exact.set_up_cost + 12.0 * exact.cost);
        let moments = 15.0 * size + 60.0 * size.sqrt() * (40.0 + setup.stat.costs(2.0).0);
        5e3 + (tails + if setup.is_mean() { 0.0 } else { moments }) * f64::from(n) / size
    }

    fn ask(&self, sizes: Vec<u32>, work: &mut Work) -> Option<Vec<(u32, Verdict)>> {
        let per_chunk = chunk_size(self.cost(*sizes.last()?)) as usize;
        let verdicts = work.demand(self.summaries[0].setup(), Verdicts { aim: self.aim, sizes, per_chunk });
        verdicts.value.filter(|_| verdicts.done).map(|verdicts| verdicts.to_vec())
    }

    /// None while it is under way.
    pub fn scan(&self, work: &mut Work) -> Option<Scan> {
        let (quick, slow) =
            self.summaries.split_at(self.summaries.iter().take_while(|r| r.is_exact()).count().max(1));
        let mut tried = self.ask(quick.iter().map(|summary| summary.setup().n).collect(), work)?;
        let ends_clear = |tried: &[(u32, Verdict)]| matches!(tried, [.., (_, Verdict::Holds(1..))]);
        for summary in slow {
            if !ends_clear(&tried) {
                tried.extend(self.ask(vec![summary.setup().n], work)?);
            }
        }
        let (top, mut spent) = (tried[tried.len() - 1].0, 0.0);
        loop {
            let failure = tried.iter().rposition(|size| size.1 == Verdict::Fails);
            tried.drain(..failure.unwrap_or(0));
            let lo = tried[0].0 + u32::from(failure.is_some());
            let open = open_stretches(&tried);
            let middles: Vec<u32> = open.iter().map(|(first, last)| (first + last) / 2).collect();
            let unknown = tried.iter().rfind(|size| size.1 == Verdict::NotExact).map(|size| size.0);
            spent += middles.iter().map(|&n| self.cost(n)).sum::<f64>();
            if open.is_empty() || spent > BUDGET || unknown.is_some() || !ends_clear(&tried) {
                let doubtful = open.last().map(|stretch| stretch.1).max(unknown);
                return Some(Scan {
                    lo,
                    hi: ends_clear(&tried).then(|| doubtful.map_or(lo, |n| n + 1)),
                    top,
                });
            }
            tried.extend(self.ask(middles, work)?);
            sort_few(&mut tried, |a, b| a.0.cmp(&b.0));
        }
    }
}

/// The first and last of each run of sizes that have not been tried, and that no neighbour covers.
fn open_stretches(tried: &[(u32, Verdict)]) -> Vec<(u32, u32)> {
    let spare = |verdict| if let Verdict::Holds(sizes) = verdict { sizes } else { 0 };
    let between =
        |pair: &[(u32, Verdict)]| (pair[0].0 + spare(pair[0].1) + 1, pair[1].0 - spare(pair[1].1) - 1);
    tried.windows(2).map(between).filter(|(first, last)| first <= last).collect()
}

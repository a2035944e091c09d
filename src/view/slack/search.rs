//! The search for the law of two or three values on which a bound comes nearest to the truth.
//!
//! The ratio is a saw in the chance p, least at the very edge of a tooth, which no grid hits. So a grid
//! finds the likely teeth, and halving steps then walk to their edges. Both work in the log-odds.

use crate::analysis::Question;
use crate::analysis::coins::{self, Family};
use crate::bound::{self, Bound, Terms};
use crate::figure::numeral::round_to;
use crate::numeric::Level;
use crate::numeric::sorting::sort_few;
use crate::setup::{Setup, Side};
use crate::work::{Job, Work, chunk_size};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::rc::Rc;

/// Nanoseconds for a whole search, and beyond which one law is not tried.
const BUDGET: f64 = 1e9;
const DEAREST: f64 = 4e7;
/// About so many laws make the finest search.
const MOST_LAWS: f64 = 1200.0;
const HALVINGS: i32 = 14;
/// Ratios this close count as equal.
const TIE: f64 = 1e-8;

/// The chance with these log-odds, in few enough digits for a link.
fn chance(odds: f64) -> Level {
    let rare = round_to(1.0 / (1.0 + odds.abs().exp()), 6);
    let level = Level { below: rare, above: round_to(1.0 - rare, 15) };
    if odds > 0.0 { level.mirrored() } else { level }
}

#[derive(Clone, Copy)]
pub struct Case {
    pub family: Family,
    odds: f64,
    /// NaN where the truth is 0 or not to be had, or the bound does not apply.
    pub ratio: f64,
}

impl Case {
    pub fn dist(self) -> String {
        self.family.spell(chance(self.odds))
    }

    /// That of the higher end.
    pub fn chance(self) -> Level {
        let level = chance(self.odds);
        if self.family.has_middle { Level::below(level.below / 2.0) } else { level }
    }

    /// Of equals, the least lopsided is the better.
    fn beats(self, other: Self) -> bool {
        let is_tied = (self.ratio / other.ratio - 1.0).abs() < TIE;
        if is_tied {
            self.odds.abs() < other.odds.abs() - 1e-9
        } else {
            self.ratio < other.ratio || other.ratio.is_nan()
        }
    }
}

/// None if none has a ratio.
pub fn tightest(cases: impl IntoIterator<Item = Case>) -> Option<Case> {
    let known = cases.into_iter().filter(|case| !case.ratio.is_nan());
    known.reduce(|best, case| if case.beats(best) { case } else { best })
}

/// Nanoseconds for the ratio on this law; None where it has no exact tail, or that is too dear.
fn cost(setup: &Setup) -> Option<f64> {
    coins::cost(setup).filter(|&cost| cost <= DEAREST)
}

pub struct Search {
    /// The family's even-handed member, so that the work does not depend on the law on screen.
    setup: Rc<Setup>,
    job: Ratios,
}

/// What a search has found so far.
pub struct Found {
    /// By ascending chance; empty until the whole grid is in.
    pub cases: Vec<Case>,
    pub done: bool,
}

impl Search {
    /// None where the family has no exact tails. Three values have them at least when the ends are rare.
    pub fn new(family: Family, bound: &Bound, question: &Question) -> Option<Self> {
        let setup = family.set_up(&question.setup, Level::HALF, question.setup.n)?;
        let cost = cost(&setup).or(family.has_middle.then_some(DEAREST))?;
        let (side, delta, terms) = (question.side, question.delta, question.terms.clone());
        Some(Self {
            setup,
            job: Ratios { family, bound: bound.index(), terms, side, delta, cost, odds: Vec::new() },
        })
    }

    fn cases(&self, odds: Vec<f64>, work: &mut Work) -> Option<Vec<Case>> {
        if odds.is_empty() {
            return Some(Vec::new());
        }
        let ratios = work
            .demand(&self.setup, Ratios { odds: odds.clone(), terms: self.job.terms.clone(), ..self.job });
        let case = |(odds, &ratio)| Case { family: self.job.family, odds, ratio };
        Some(odds.into_iter().zip(ratios.value.filter(|_| ratios.done)?.iter()).map(case).collect())
    }

    /// How many of something, of which the finest search has `most`.
    fn afford(&self, most: f64) -> usize {
        (most * (BUDGET / self.job.cost / MOST_LAWS).clamp(0.1, 1.0)).ceil() as usize
    }

    /// Even steps in p; and even steps in log-odds at both ends, until no sample within δ holds the rarer value.
    fn grid(&self) -> [Vec<f64>; 3] {
        let steps = 2 * self.afford(100.0);
        let middle: Vec<f64> = (1..steps).map(|k| (k as f64 / (steps - k) as f64).ln()).collect();
        let rarest = (self.job.delta / (10.0 * f64::from(self.setup.n) * self.setup.target.columns())).ln();
        let stride = std::f64::consts::LN_10 / self.afford(8.0) as f64;
        let rare = (1..).map(|k| middle[0] - f64::from(k) * stride).take_while(|&odds| odds > rarest);
        let high: Vec<f64> = rare.map(|odds| -odds).collect();
        [high.iter().rev().map(|odds| -odds).collect(), middle, high]
    }

    pub fn run(&self, work: &mut Work) -> Found {
        let zones = self.grid();
        let Some(mut cases) = self.cases(zones.concat(), work) else {
            return Found { cases: Vec::new(), done: false };
        };
        let best = self.refine(&cases, zones.map(|zone| zone.len()), work);
        cases.extend(best.iter().flatten());
        sort_few(&mut cases, |a, b| a.odds.total_cmp(&b.odds));
        Found { cases, done: best.is_some() }
    }

    /// The tightest of all, if any has a ratio; None while it is under way.
    fn refine(&self, grid: &[Case], zones: [usize; 3], work: &mut Work) -> Option<Option<Case>> {
        // Each zone has walks of its own, since a grid misses the edges of the wide teeth at the ends by more.
        let (mut walks, mut first) = (Vec::new(), 0);
        for (size, most) in zones.into_iter().zip([3.0, 6.0, 3.0]) {
            walks.extend(starts(grid, first..first + size, self.afford(most)));
            first += size;
        }
        let walks = self.walk(walks, work)?;
        let Some(best) = tightest(walks.iter().map(|walk| walk.case)) else { return Some(None) };
        // Where teeth are finer than the grid, a neighbouring one may be better still.
        let reach = walks.iter().find(|walk| walk.case.odds == best.odds)?.reach;
        let offsets = (1..=self.afford(4.0)).flat_map(|k| [-1.0, 1.0].map(|sign| sign * k as f64 * reach));
        let beside = self.cases(offsets.map(|offset| best.odds + offset).collect(), work)?;
        let walks = self.walk(beside.into_iter().map(|case| Walk { case, reach }).collect(), work)?;
        Some(tightest([best].into_iter().chain(walks.iter().map(|walk| walk.case))))
    }

    fn walk(&self, mut walks: Vec<Walk>, work: &mut Work) -> Option<Vec<Walk>> {
        for halving in 1..=HALVINGS {
            let beside =
                |walk: &Walk| [-1.0, 1.0].map(|sign| walk.case.odds + sign * walk.reach / 2f64.powi(halving));
            let tried = self.cases(walks.iter().flat_map(beside).collect(), work)?;
            for (Walk { case, .. }, pair) in walks.iter_mut().zip(tried.chunks(2)) {
                *case = tightest([*case, pair[0], pair[1]]).unwrap_or(*case);
            }
        }
        Some(walks)
    }
}

/// A descent from one case, which goes no further than `reach`.
struct Walk {
    case: Case,
    reach: f64,
}

/// In a zone of the grid: `count` of the deepest dips, and as many spread over its better third. A grid in
/// step with the teeth shows few dips.
fn starts(grid: &[Case], zone: Range<usize>, count: usize) -> Vec<Walk> {
    let around = |index: usize| &grid[index.saturating_sub(1)..grid.len().min(index + 2)];
    let is_dip =
        |&index: &usize| !around(index).iter().any(|other| other.ratio < grid[index].ratio * (1.0 - TIE));
    let mut ranked: Vec<usize> = zone.filter(|&index| !grid[index].ratio.is_nan()).collect();
    sort_few(&mut ranked, |&a, &b| grid[a].ratio.total_cmp(&grid[b].ratio));
    let mut chosen: Vec<usize> = ranked.iter().copied().filter(is_dip).take(count).collect();
    ranked.truncate(ranked.len() / 3);
    sort_few(&mut ranked, Ord::cmp);
    chosen.extend((0..count).filter_map(|k| ranked.get((2 * k + 1) * ranked.len() / (2 * count))));
    let walk = |index: usize| {
        let gaps = around(index).iter().map(|other| (other.odds - grid[index].odds).abs());
        Walk { case: grid[index], reach: gaps.fold(0.0, f64::max) }
    };
    chosen.into_iter().map(walk).collect()
}

/// The bound over the truth at each of the `odds`.
#[derive(Serialize, Deserialize)]
pub struct Ratios {
    family: Family,
    bound: usize,
    terms: Terms,
    side: Side,
    delta: f64,
    cost: f64,
    odds: Vec<f64>,
}

impl Job for Ratios {
    type Output = Vec<f64>;

    fn chunks(&self, _setup: &Setup) -> u32 {
        self.batches().len() as u32
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Vec<f64> {
        let ratio = |&odds: &f64| self.ratio(&self.family.set_up(setup, chance(odds), setup.n)?);
        let batch = self.batches().nth(chunk as usize).unwrap_or_default();
        batch.iter().map(|odds| ratio(odds).unwrap_or(f64::NAN)).collect()
    }

    fn merge(total: &mut Vec<f64>, next: Vec<f64>) {
        total.extend(next);
    }
}

impl Ratios {
    fn batches(&self) -> std::slice::Chunks<'_, f64> {
        self.odds.chunks(chunk_size(self.cost) as usize)
    }

    fn ratio(&self, setup: &Rc<Setup>) -> Option<f64> {
        cost(setup)?;
        let bound = bound::ALL[self.bound];
        let (facts, tail) = coins::solved(setup, bound, &self.terms, self.side, self.delta)?;
        let (radius, truth) =
            (bound.outcome(&facts, self.side, self.delta).curve()?.radius, tail.radius(setup, self.delta));
        // A truth near the rounding of f would make a ratio of noise.
        Some(radius / truth)
            .filter(|ratio| truth > 1e6 * setup.tie(tail.centre) && ratio.is_finite() && *ratio > 0.0)
    }
}

//! The search for the law of two or three values on which a bound comes nearest to the truth.
//!
//! The ratio is a saw in the chance p, least at the very edge of a tooth, which no grid hits. So a grid
//! finds the likely teeth, and halving steps then walk to their edges. Both work in the log-odds.

use crate::analysis::{Constants, Estimate, Question, facts_given};
use crate::bound::{self, Bound, Facts, Ingredient, Outcome};
use crate::figure::numeral::round_to;
use crate::input::show;
use crate::law::Law;
use crate::numeric::sorting::sort_few;
use crate::numeric::{Level, binomial::Window};
use crate::sample::{Companion, Observation};
use crate::setup::{Setup, Side};
use crate::sim::ExactTail;
use crate::stat::{Moments, Spread};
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

/// The laws on the two ends of a range; or those with equal chances on the ends, and the rest midway.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Family {
    pub ends: (f64, f64),
    pub has_middle: bool,
}

/// The chance with these log-odds, in few enough digits for a link.
fn chance(odds: f64) -> Level {
    let rare = round_to(1.0 / (1.0 + odds.abs().exp()), 6);
    let level = Level { below: rare, above: round_to(1.0 - rare, 15) };
    if odds > 0.0 { level.mirrored() } else { level }
}

impl Family {
    /// The value of `dist` with this chance of the higher end, or of either end where there is a middle.
    pub fn spell(self, Level { below: p, above: rest }: Level) -> String {
        let [lo, middle, hi] = [self.ends.0, (self.ends.0 + self.ends.1) / 2.0, self.ends.1].map(show);
        if self.has_middle {
            format!("discrete({lo}:{0},{middle}:{1},{hi}:{0})", show(p / 2.0), show(rest))
        } else if self.ends == (0.0, 1.0) && rest >= 1e-6 {
            format!("bernoulli({})", show(p))
        } else {
            format!("discrete({lo}:{},{hi}:{})", show(rest), show(p))
        }
    }

    /// The statistic of `setup`, on a law of this family.
    fn set_up(self, setup: &Setup, odds: f64) -> Option<Rc<Setup>> {
        let law = Law::parse(&self.spell(chance(odds))).ok()?;
        let mut identity = setup.identity();
        identity.law = law.id;
        identity.set_up(law).ok()
    }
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
    let (exact, n) = (setup.exact().as_ref().ok()?, f64::from(setup.n));
    let counts = (40.0 * n.sqrt()).min(n) * (30.0 + 2.0 * setup.stat.costs(2.0).0);
    Some(1e5 + counts + 7.0 * exact.set_up_cost + 70.0 * exact.cost).filter(|&cost| cost <= DEAREST)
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
        let setup = family.set_up(&question.setup, 0.0)?;
        let cost = cost(&setup).or(family.has_middle.then_some(DEAREST))?;
        let (side, delta) = (question.side, question.delta);
        Some(Self {
            setup,
            job: Ratios { family, bound: bound.index(), side, delta, cost, odds: Vec::new() },
        })
    }

    fn cases(&self, odds: Vec<f64>, work: &mut Work) -> Option<Vec<Case>> {
        if odds.is_empty() {
            return Some(Vec::new());
        }
        let ratios = work.demand(&self.setup, Ratios { odds: odds.clone(), ..self.job });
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
        let ratio = |&odds: &f64| self.ratio(&self.family.set_up(setup, odds)?);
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
        let (basis, bound) = (setup.basis(), bound::ALL[self.bound]);
        let mut constants = Constants::of(basis);
        constants.moments.mean = constants.moments.mean.or_else(|| basis.slow_mean());
        let outcome = |facts: Facts| bound.outcome(&facts, self.side, self.delta);
        let radius = match outcome(facts_given(setup, Some(&constants))) {
            Outcome::Pending => outcome(summed(setup, constants, bound)).curve()?.radius,
            known => known.curve()?.radius,
        };
        let centre = setup.target.of_column(setup.target.fixed().or(constants.moments.mean)?);
        let scale = (self.family.ends.1 - self.family.ends.0) / f64::from(setup.n).sqrt();
        let truth = ExactTail { side: self.side, centre, scale }.radius(setup, self.delta);
        // A truth near the rounding of f would make a ratio of noise.
        Some(radius / truth)
            .filter(|ratio| truth > 1e6 * setup.tie(centre) && ratio.is_finite() && *ratio > 0.0)
    }
}

/// With the ingredients that take longer sums.
fn summed(setup: &Rc<Setup>, constants: Constants, bound: &Bound) -> Facts {
    let (basis, known) = (setup.basis(), constants.moments);
    let variance = known.variance.or_else(|| basis.slow_spread(Spread::Variance));
    let efron_stein = known.efron_stein.or_else(|| basis.slow_spread(Spread::EfronStein));
    let constants = Constants { moments: Moments { variance, efron_stein, ..known }, ..constants };
    let median = bound.is_from_sample().then(|| median_estimate(basis)).flatten();
    let variance_estimate = median.map_or(Ingredient::Pending, |v| Ingredient::Known(Estimate::exact(v)));
    Facts { variance_estimate, ..facts_given(setup, Some(&constants)) }
}

/// The median of v_f. On two values it is a function of one count among n + 1.
fn median_estimate(setup: &Setup) -> Option<f64> {
    let ([low, high], Companion::None) = (setup.law.atoms(), setup.stat.reads().companion) else {
        return None;
    };
    let estimate = |(count, mass): (u32, f64)| {
        let both = [(low.x, setup.n + 1 - count), (high.x, count)].into_iter().filter(|group| group.1 > 0);
        let sample: Vec<_> = both.map(|(x, count)| Observation { count, ..Observation::at(x) }).collect();
        (setup.stat.variance_estimate(&sample), mass)
    };
    let counts = Window::binomial(setup.n + 1, Level { below: high.mass, above: low.mass }, 1e-9);
    let mut estimates: Vec<_> = counts.iter().map(estimate).collect();
    sort_few(&mut estimates, |a, b| a.0.total_cmp(&b.0));
    let mut share = 0.0;
    let (median, _) = estimates.into_iter().find(|(_, mass)| {
        share += mass;
        share >= 0.5
    })?;
    Some(median)
}

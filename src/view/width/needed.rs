//! The n from which the true deviation stays within the goal for good: exact where the tails are, and
//! otherwise between limits.

use super::scan::{self, Aim, RANK_ROUNDING, Scanner};
use crate::analysis::Summary;
use crate::analysis::threshold::{Goal, Step, Threshold};
use crate::analysis::{Radius, Simulated};
use crate::figure::numeral;
use crate::numeric::Level;
use crate::numeric::special::normal_quantile;
use crate::setup::MAX_N;
use crate::work::Work;

#[derive(Clone, Copy)]
pub struct Needed {
    /// None where only the limits are known.
    pub value: Option<f64>,
    pub lo: f64,
    /// Infinite where the sizes within reach do not show that the goal holds for good.
    pub hi: f64,
}

/// The true radius at one size of the sweep.
struct Seen<'a> {
    summary: &'a Summary,
    radius: Radius,
}

/// None while it is under way, and where no size has a true radius. `has_rate` says that the last ones fall as 1/√n.
pub fn find(
    summaries: &[Summary],
    truths: &[Option<Radius>],
    has_rate: bool,
    aim: Aim,
    work: &mut Work,
) -> Option<Needed> {
    let least = summaries.first().filter(|_| summaries.iter().all(Summary::is_settled))?.n();
    let seen =
        summaries.iter().zip(truths).filter_map(|(summary, truth)| Some(Seen { summary, radius: (*truth)? }));
    let seen: Vec<Seen> = seen.collect();
    let exact = &summaries[..summaries.iter().take_while(|summary| summary.exact_tail().is_some()).count()];
    let scan = if exact.is_empty() { None } else { Some(Scanner { summaries: exact, aim }.scan(work)?) };

    let failed = seen.iter().rfind(|seen| seen.radius.lo > aim.deviation * (1.0 + 1e-9));
    let failed = failed.map_or(least, |seen| seen.summary.n() + 1.0);
    let lo = scan.as_ref().map_or(failed, |scan| failed.max(scan.lo.into()));
    let unknown = Needed { value: None, lo, hi: f64::INFINITY };
    let is_whole = scan.as_ref().is_some_and(|scan| scan.top == MAX_N);
    if !is_whole && !has_rate && !keeps_falling(&seen, aim) {
        return (lo > least || !seen.is_empty()).then_some(unknown);
    }
    Some(match scan.and_then(|scan| scan.hi).map(f64::from).filter(|&hi| hi >= lo) {
        Some(hi) => Needed { value: (hi < 1.1 * lo).then(|| ((lo + hi) / 2.0).round()), lo, hi },
        None if is_whole => unknown,
        None => read_off(&seen, aim, lo).unwrap_or(unknown),
    })
}

/// Whether larger samples than those seen can be trusted to deviate less. They cannot while the variance
/// comes from values that these are too small to hold.
fn keeps_falling(seen: &[Seen], aim: Aim) -> bool {
    let [.., earlier, _, last] = seen else { return false };
    let (setup, sides) = (last.summary.setup(), aim.side.signs().len() as f64);
    let Some(variance) = last.summary.facts().actual_variance.known() else {
        let order = setup.moment_order();
        return order > 1.0 && order <= 4.0 && last.radius.hi < earlier.radius.lo;
    };
    let by_chebyshev = (setup.target.columns() * variance.upper_limit() / aim.delta).sqrt();
    let if_normal = variance.value.sqrt() * normal_quantile(Level::above(aim.delta / sides));
    by_chebyshev <= aim.deviation || if_normal <= 1.5 * last.radius.hi
}

impl Seen<'_> {
    /// How far the radius at a size nearby may lie from the line through the sizes of the sweep.
    fn tooth(&self) -> f64 {
        let tails = self.summary.simulated.as_ref().and_then(Simulated::tails);
        let gap = tails.map_or_else(
            || scan::step(self.summary.setup()),
            |tails| {
                let bulk = tails.quantile(0.02)..=tails.quantile(0.98);
                let bins: Vec<_> = tails.tally.bins().filter(|bin| bulk.contains(&bin.0)).collect();
                bins.windows(2).map(|pair| pair[1].0 - pair[0].1).fold(0.0, f64::max)
            },
        );
        gap.min(self.radius.hi) + self.radius.hi * (RANK_ROUNDING / self.summary.n()).min(0.5)
    }
}

/// Between the sizes of the sweep. `least` is a lower limit that is known already.
fn read_off(seen: &[Seen], aim: Aim, least: f64) -> Option<Needed> {
    let crossing = |height: &dyn Fn(usize) -> f64| {
        let excess = |i: usize| Goal::Within(0, aim.deviation).excess(height(i).max(0.0), aim.deviation);
        let step = |i: usize| Step { n: seen[i].summary.n(), excess: excess(i), exact: false };
        Threshold::read_off(&(0..seen.len()).map(step).collect::<Vec<_>>())?.n()
    };
    // A radius that has risen was at its highest somewhere since the size before, and falls at most like 1/n.
    let peak = |i: usize| match i.checked_sub(1).map(|before| &seen[before]) {
        Some(before) if seen[i].radius.lo > before.radius.hi => seen[i].summary.n() / before.summary.n(),
        _ => 1.0,
    };
    let hi = crossing(&|i| peak(i) * seen[i].radius.hi + seen[i].tooth())?.max(least);
    let lo = crossing(&|i| seen[i].radius.lo - seen[i].tooth()).filter(|&lo| lo > seen[0].summary.n());
    let lo = lo.map_or(least, |lo| lo.clamp(least, hi));

    let is_power = |pair: &[Seen]| {
        let (from, to) = (&pair[0], &pair[1]);
        let slope = (to.radius.value / from.radius.value).ln() / (to.summary.n() / from.summary.n()).ln();
        to.summary.n() < lo || from.summary.n() >= hi || (-1.1..-0.2).contains(&slope)
    };
    if seen.windows(2).all(is_power) {
        let value = crossing(&|i| seen[i].radius.value)
            .map(|value| numeral::round_to(value, 3).round().clamp(lo, hi));
        return Some(Needed { value, lo, hi });
    }
    // A radius that jumps may jump back at the next n, so a whole step of the sweep is left to spare.
    let spared = seen.iter().map(|seen| seen.summary.n()).filter(|&n| n >= hi).nth(1)?;
    Some(Needed { value: None, lo: least, hi: spared })
}

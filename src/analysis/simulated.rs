//! The simulated tail with its limits: plain where that has hits enough, tilted or approximated beyond.

use super::deviations::{Deviations, Empirical, Method};
use super::far::FarTail;
use super::{DEEPEST, grid};
use crate::numeric::staircase::{Grain, Staircase};
use crate::numeric::{root, special::clopper_pearson};
use crate::sim::{Binning, Mass, Tails};

/// With fewer plain hits than this, a tilted estimate is the better one.
const ENOUGH_HITS: f64 = 400.0;
/// With fewer expected hits than this, plain runs do not place the radius.
pub const FEWEST_HITS: f64 = 10.0;
/// The chance that the limits miss.
const MISS: f64 = 0.05;
/// The same for a limit that may refute a claim, and how many times further out than 95% limits that puts it.
pub const SURE_MISS: f64 = 1e-4;
const SURE: f64 = 3.0;
/// A tilted estimate whose limits are further apart than this factor is not shown.
const WIDEST_TILTED: f64 = 4.0;

#[derive(Clone, Copy, Debug)]
pub struct Radius {
    pub value: f64,
    pub lo: f64,
    pub hi: f64,
}

pub struct Simulated {
    /// Whether the plain runs are complete.
    pub(super) settled: bool,
    pub(super) plain: Option<(Deviations, Tails)>,
    pub(super) deep: Option<Box<dyn FarTail>>,
}

impl Simulated {
    /// The plain runs.
    pub fn tails(&self) -> Option<&Tails> {
        self.plain.as_ref().map(|(_, tails)| tails)
    }

    pub fn runs(&self) -> f64 {
        self.tails().map_or(0.0, |tails| tails.tally.runs)
    }

    fn tie(&self, t: f64) -> f64 {
        self.plain.as_ref().map_or(0.0, |(deviations, _)| deviations.tie(t))
    }

    fn sum(&self, t: f64, part: impl Fn(Mass) -> f64) -> f64 {
        let Some((deviations, tails)) = &self.plain else { return 0.0 };
        deviations
            .side
            .signs()
            .iter()
            .map(|&sign| part(deviations.beyond(tails, t, sign)))
            .sum::<f64>()
            .min(self.runs())
    }

    pub(super) fn hits(&self, t: f64) -> f64 {
        self.sum(t, |mass| mass.weight)
    }

    fn far(&self, t: f64) -> Option<Empirical> {
        self.deep.as_ref().filter(|_| self.hits(t) < ENOUGH_HITS)?.at(t)
    }

    /// An estimated centre is never moved into the bounds: its error widens these limits instead.
    fn plain_at(&self, t: f64) -> Option<Empirical> {
        let (slack, runs) = (self.plain.as_ref()?.0.slack(), self.runs());
        let (fewest, most) =
            (self.sum(t + slack, |mass| mass.at_least), self.sum(t - slack, |mass| mass.at_most));
        let (lo, hi) = clopper_pearson(fewest, runs, MISS);
        let hi = if most == fewest { hi } else { clopper_pearson(most, runs, MISS).1 };
        Some(Empirical { p: self.hits(t) / runs, lo, hi, method: Method::Plain })
    }

    fn strict(&self, t: f64) -> f64 {
        self.plain.as_ref().map_or(t, |(deviations, _)| deviations.strict(t))
    }

    fn strictly_past(&self, t: f64) -> Option<Empirical> {
        self.far(t)
            .filter(|far| far.method == Method::Approximate || far.hi < WIDEST_TILTED * far.lo)
            .or_else(|| self.plain_at(t))
    }

    pub fn at(&self, t: f64) -> Option<Empirical> {
        self.strictly_past(self.strict(t))
    }

    /// How far a deviation of about t may be misjudged, by the centre's error and by single precision.
    fn doubt(&self, t: f64) -> f64 {
        1e-5 * t + self.plain.as_ref().map_or(0.0, |(deviations, _)| SURE * deviations.slack())
    }

    /// A deviation at which [`Self::at_least`] counts every run that the tail at t does.
    pub(super) fn surely_short_of(&self, t: f64) -> f64 {
        self.strict(t) - 1.01 * self.doubt(t)
    }

    /// A limit under the tail that holds at every t at once: any t gives one of as many counts as there are runs.
    pub fn at_least(&self, t: f64) -> f64 {
        let (t, runs) = (t + self.doubt(t), self.runs());
        let plain = clopper_pearson(self.sum(t, |mass| mass.at_least), runs, SURE_MISS / runs).0;
        let tilted = self.strictly_past(t).filter(|at| at.method == Method::Tilted);
        tilted.map_or(plain, |at| plain.max(at.p * (at.lo / at.p).powf(SURE)))
    }

    /// The largest deviation with any evidence.
    pub(super) fn end(&self) -> f64 {
        let of_plain = self.plain.iter().flat_map(|(deviations, tails)| {
            deviations.side.signs().iter().map(|&sign| deviations.farthest(tails, sign))
        });
        let farthest = of_plain.fold(0.0, f64::max);
        let of_far = |deep: &dyn FarTail| {
            let within = |t: f64| t <= farthest || deep.at(t).is_some_and(|far| far.p > DEEPEST);
            root::first(|t| !within(t), farthest, deep.farthest().max(farthest)).next_down()
        };
        self.deep.as_deref().map_or(farthest, of_far).clamp(farthest, f64::MAX)
    }

    pub(super) fn grid(&self, points: usize) -> Vec<f64> {
        let (end, typical) = (self.end(), self.tails().map(|tails| tails.tally.binning.scale));
        let tie = self.tie(end);
        // The last point stays just inside the last run.
        grid(
            if end > 4.0 * tie { (end - 2.0 * tie) * (1.0 - 1e-12) } else { typical.unwrap_or(1.0) },
            typical.unwrap_or(end),
            points,
        )
    }

    pub(super) fn curve(&self, stepped: bool) -> Vec<(f64, Empirical)> {
        let floor = 1.0 / self.runs();
        let resolved = |t: f64| {
            let at = self.at(t).filter(|at| at.p > 0.0)?;
            Some((t, if at.method == Method::Plain { Empirical { p: at.p.max(floor), ..at } } else { at }))
        };
        if !stepped {
            return self.grid(121).into_iter().filter_map(resolved).collect();
        }
        // The estimate alone is much cheaper than its limits.
        let estimate = |t: f64| {
            let t = self.strict(t);
            self.far(t).map_or_else(|| self.hits(t) * floor, |far| far.p)
        };
        let steps = Staircase { grain: Grain::Digits(5), forks: 2 }.points(&self.grid(61), estimate);
        steps.into_iter().filter_map(|(t, _)| resolved(t)).collect()
    }

    /// The least t whose tail is at most δ, if the evidence reaches that far.
    pub fn radius(&self, delta: f64) -> Option<Radius> {
        let (end, resolved) = (
            self.end().max(self.deep.as_ref().map_or(0.0, |deep| deep.farthest())),
            delta * self.runs() >= FEWEST_HITS,
        );
        let slack = self.plain.as_ref().map_or(0.0, |(deviations, _)| deviations.slack());
        let limits = clopper_pearson(delta * self.runs(), self.runs(), MISS);
        // A plain estimate of δ has these limits, so the radius's limits are where the estimate meets them.
        let crossing = |level: f64, part: fn(Empirical) -> f64| {
            let small = |t: f64| {
                self.far(t).map_or_else(
                    || self.runs() > 0.0 && self.hits(t) <= level * self.runs(),
                    |far| part(far) <= delta,
                )
            };
            if small(0.0) { 0.0 } else { root::first(small, 0.0, end) }
        };
        let value = crossing(delta, |far| far.p);
        let tie = self.tie(value);
        (resolved || self.far(value).is_some()).then(|| Radius {
            value: if value > 0.0 { value + tie } else { 0.0 },
            lo: (crossing(limits.1, |far| far.lo) - if self.far(value).is_some() { 0.0 } else { slack })
                .clamp(0.0, value),
            hi: crossing(limits.0, |far| far.hi).max(value) + tie + slack,
        })
    }

    /// Whether the radius at this δ rests on an expansion.
    pub fn is_approximate(&self, delta: f64) -> bool {
        let at = self.radius(delta).and_then(|radius| self.strictly_past(radius.value));
        at.is_some_and(|at| at.method == Method::Approximate)
    }

    pub(super) fn histogram(&self, bars: usize) -> Vec<(f64, f64, f64)> {
        let Some(tails) = self.tails() else { return Vec::new() };
        let Binning { anchor, scale, .. } = tails.tally.binning;
        let (lo, hi) = (
            tails.quantile(2e-4).max(anchor - 8.0 * scale),
            tails.quantile(1.0 - 2e-4).min(anchor + 8.0 * scale),
        );
        // On a lattice each bar takes equally many atoms; otherwise the bars would beat against it.
        let inside: Vec<(f64, f64, f64)> =
            tails.tally.bins().filter(|bin| bin.0 >= lo && bin.0 <= hi).collect();
        let atomic = inside.iter().all(|(least, most, _)| most - least <= 1e-4 * scale)
            && (inside.len() as f64) < 0.2 * self.runs();
        let gap = inside
            .windows(2)
            .map(|pair| pair[1].0 - pair[0].0)
            .filter(|&gap| gap > 1e-3 * scale)
            .fold(f64::INFINITY, f64::min);
        let even = (hi - lo) / bars as f64;
        let (start, width) = match gap {
            _ if hi <= lo => (lo - 0.5 * scale, scale),
            gap if atomic && gap.is_finite() => (lo - 0.5 * gap, gap * (even / gap).round().max(1.0)),
            _ => (lo, even),
        };
        let edge = |k: usize| start + width * k as f64;
        let count =
            |k: usize| (tails.beyond(edge(k + 1), -1.0).weight - tails.beyond(edge(k), -1.0).weight).max(0.0);
        (0..((hi - start) / width - 1e-9).ceil().max(1.0) as usize)
            .map(|k| (edge(k), edge(k + 1), count(k)))
            .collect()
    }
}

//! Ways into a tail that the influence of one observation does not show: f jumps only when several lie
//! beyond a gap together. A route fixes how many do; the fit then tilts the rest.

use super::States;
use crate::numeric::sorting::sort_few;
use crate::sample::Companion;
use crate::setup::{Crossing, Setup};
use crate::stat::Regularity;

/// At each depth, so many routes are followed.
const BEST: usize = 2;
/// A step of this share of f's usual deviation shows in the tail.
const LARGE_STEP: f64 = 0.25;
/// A gap is open if it holds under this share of the mass beyond it, or is so many of the law's spreads wide.
const EMPTY_GAP: f64 = 0.01;
const WIDE_GAP: f64 = 1.5;

#[derive(Clone, Copy, PartialEq)]
pub struct Route {
    /// Which of the [`Routes`]' jumps it crosses, and with how many observations.
    jump: usize,
    count: u32,
    /// −ln of the chance of that count.
    pub depth: f64,
}

/// A crossing that leaves a step or a plateau in the tail.
struct Jump<'a> {
    crossing: &'a Crossing,
    /// The place of the likeliest count.
    usual: usize,
    /// The most that one observation moves f.
    step: f64,
}

pub struct Routes<'a> {
    setup: &'a Setup,
    sign: f64,
    jumps: Vec<Jump<'a>>,
}

impl<'a> Jump<'a> {
    /// None unless, within the `deepest` counts, its steps are large or grow, beside f's usual `scale`.
    fn of(crossing: &'a Crossing, n: u32, scale: f64, deepest: f64) -> Option<Self> {
        let (masses, moves) = (&crossing.counts.masses, &crossing.moves);
        let usual = (0..masses.len()).max_by(|&a, &b| masses[a].total_cmp(&masses[b]))?;
        let within = || (0..masses.len()).filter(|&index| masses[index] > (-deepest).exp());
        let step_to =
            |index: usize| (moves[index] - moves[if index > usual { index - 1 } else { index + 1 }]).abs();
        let step = within().filter(|&index| index != usual).map(step_to).fold(0.0, f64::max);
        let reach = within().map(|index| (moves[index] - moves[usual]).abs()).fold(0.0, f64::max);
        let first = step_to(if usual + 1 < masses.len() { usual + 1 } else { usual - 1 });
        let matters = step > LARGE_STEP * scale * (1.0 + crossing.crowd(n))
            || reach > 2.0 * scale && step > 2.0 * first;
        matters.then_some(Self { crossing, usual, step })
    }

    /// Of the counts no deeper than `depth`, the likeliest that moves f furthest: its place, and how far.
    fn furthest(&self, sign: f64, depth: f64) -> (usize, f64) {
        let Crossing { counts, moves, .. } = self.crossing;
        let outwards = (self.usual..moves.len()).chain((0..self.usual).rev());
        let gains = outwards
            .filter(|&index| counts.masses[index] >= (-depth).exp())
            .map(|index| (index, sign * (moves[index] - moves[self.usual])));
        gains.fold((self.usual, 0.0), |best, next| if next.1 > best.1 * (1.0 + 1e-6) { next } else { best })
    }
}

impl<'a> Routes<'a> {
    pub fn new(setup: &'a Setup, sign: f64, scale: f64, deepest: f64) -> Self {
        // Along a light tail the fitted tilts move a statistic of known form as well as any route would.
        let is_open = |crossing: &&Crossing| {
            crossing.gap.is_none_or(|gap| {
                gap.inside < EMPTY_GAP * gap.beyond || gap.width() > WIDE_GAP * setup.law.gaps().spread
            }) || setup.structure.regularity != Regularity::Known
        };
        let crossings = setup.crossings().iter().filter(is_open);
        Self {
            setup,
            sign,
            jumps: crossings.filter_map(|crossing| Jump::of(crossing, setup.n, scale, deepest)).collect(),
        }
    }

    fn route(&self, jump: usize, place: usize) -> Route {
        let (counts, usual) = (&self.jumps[jump].crossing.counts, self.jumps[jump].usual);
        Route {
            jump,
            count: counts.first + place as u32,
            depth: (counts.masses[usual] / counts.masses[place]).ln(),
        }
    }

    /// The fewest observations beyond a gap that move f, where it ignores fewer: its breakdown point.
    pub fn breakdown(&self) -> Option<u32> {
        let of = |jump: &Jump| {
            let Crossing { counts, moves, gap, .. } = jump.crossing;
            let first = (jump.usual..moves.len()).find(|&index| moves[index] != moves[jump.usual])?;
            let is_apart =
                gap.is_some_and(|gap| gap.inside == 0.0 && gap.width() > 3.0 * self.setup.law.gaps().spread);
            let goes_this_way = self.sign * (moves[first] - moves[jump.usual]) > 0.0;
            (is_apart && goes_this_way && first > jump.usual + 1).then_some(counts.first + first as u32)
        };
        self.jumps.iter().filter_map(of).min()
    }

    /// Those on which the usual number cross, so that the rest is tilted without the jumps' help.
    pub fn level(&self) -> Vec<Route> {
        let mut order: Vec<usize> = (0..self.jumps.len()).collect();
        sort_few(&mut order, |&a, &b| self.jumps[a].step.total_cmp(&self.jumps[b].step));
        order.drain(order.len().min(1)..order.len().saturating_sub(1).max(order.len().min(1)));
        order.into_iter().map(|jump| self.route(jump, self.jumps[jump].usual)).collect()
    }

    /// Those that move f furthest at this depth.
    pub fn best(&self, depth: f64) -> Vec<Route> {
        let reaches = self.jumps.iter().map(|jump| jump.furthest(self.sign, depth));
        let mut reaches: Vec<(usize, (usize, f64))> =
            reaches.enumerate().filter(|each| each.1.1 > 0.0).collect();
        sort_few(&mut reaches, |a, b| b.1.1.total_cmp(&a.1.1));
        reaches.iter().take(BEST).map(|&(jump, (place, _))| self.route(jump, place)).collect()
    }

    /// The states' masses along a route, and their blocks: the tilt must keep each block's mass. Blocks part at
    /// the route's own gap and at every gap with larger steps, which would otherwise take all of the tilt.
    pub fn start(&self, route: Route, states: &States) -> (Vec<f64>, Vec<usize>) {
        let (own, companion, n) =
            (&self.jumps[route.jump], self.setup.stat.reads().companion, f64::from(self.setup.n));
        let crossed = |jump: &Jump, state: usize| {
            let point = states.points[state];
            let is_flipped =
                || companion != Companion::None && point.y != companion.labelled(point.x, false).y;
            jump.crossing.gap.map_or_else(is_flipped, |gap| gap.separates(point.x))
        };
        let all = 0..states.masses.len();
        let mass = |side: bool| {
            all.clone().filter(|&k| crossed(own, k) == side).map(|k| states.masses[k]).sum::<f64>()
        };
        let totals = [mass(false), mass(true)];
        // Asked for none or for all, a proposal must still draw each side now and then.
        let (least, most) = ((0.2 / n).min(totals[1]), 1.0 - (0.2 / n).min(totals[0]));
        let share = (f64::from(route.count) / n).clamp(least, most.max(least));
        let factors = [(1.0 - share) / totals[0], share / totals[1]];
        let masses = all.clone().map(|k| states.masses[k] * factors[usize::from(crossed(own, k))]).collect();

        let parting: Vec<&Jump> = self.jumps.iter().filter(|jump| jump.step >= own.step).collect();
        let mut sides: Vec<Vec<bool>> = Vec::new();
        let block = |state: usize| {
            let side: Vec<bool> = parting.iter().map(|jump| crossed(jump, state)).collect();
            sides.iter().position(|other| *other == side).unwrap_or_else(|| {
                sides.push(side);
                sides.len() - 1
            })
        };
        (masses, all.map(block).collect())
    }
}

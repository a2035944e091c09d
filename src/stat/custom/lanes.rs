//! The quick ways to draw a typed statistic: four samples at a time, or only the ranks that it reads.

use super::machine::{self, Machine, Values, interpolated, neutral};
use super::plan::{Part, Plan};
use super::{Custom, Mending};
use crate::formula::{BLOCK, Op, Program};
use crate::law::Law;
use crate::numeric::lanes::{LANES, f32x4, f64x4, widen};
use crate::numeric::{Level, random::Random};
use crate::sample::{LaneLaw, Process, Reads, Replicator, Sampler, SortedLanes, Stream};
use rand_distr::{Distribution, Gamma};
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

/// Single precision resolves a distance of this share of the values.
const RESOLVED: f64 = 1e-4;
/// Fewer draws may lie so close together that their variance is lost in single-precision sums.
const FEWEST_FOR_POWERS: u32 = 16;

pub fn replicator(stat: &Custom) -> Option<Box<dyn Replicator>> {
    let (law, plan, mending) = (stat.law.clone(), stat.plan.clone(), stat.mending);
    if let Some(places) = plan.parts.iter().map(|part| part.place(plan.n)).collect::<Option<Vec<f64>>>() {
        let sampler = Sampler::of_observations(&law, Reads::default(), 1, Process::Independent);
        return Some(Box::new(ByRanks { law, plan, mending, places, sampler }));
    }
    let lanes = LaneLaw::of(&law);
    let survives =
        |x: f64| lanes.centre + lanes.unit * f64::from(((x - lanes.centre) / lanes.unit) as f32) == x;
    let is_exact = law.is_discrete() && law.atoms().iter().all(|atom| survives(atom.x));
    // An atom that has been rounded would pass a test, or miss a pole, that it should not.
    let keeps_atoms = law.atoms().is_empty() || is_exact || plan.only_adds() && !stat.structure.is_stepped;
    let can_sort = !plan.sorts() || plan.n >= 2 && law.atoms().is_empty();
    let is_resolved = law.is_discrete() || !stat.has_pole_in_terms && resolves(&law, &plan);
    (lanes.fits && keeps_atoms && can_sort && is_resolved).then(|| {
        let state = RefCell::new((Machine::new(&plan), Program::new(&plan.outer)));
        let powers = plan.powers().filter(|_| law.atoms().is_empty() && plan.n >= FEWEST_FOR_POWERS);
        Box::new(InLanes { law, plan, mending, is_exact, powers, state }) as _
    })
}

/// Whether single precision about the median tells apart the values near the law's ends, as far out as f looks.
fn resolves(law: &Law, plan: &Plan) -> bool {
    let tail = if plan.only_adds() { 0.01 } else { f64::from(plan.n).recip().min(0.01) };
    [false, true].into_iter().all(|upper| {
        let [inner, outer] = [tail, 0.1 * tail].map(|tail| law.quantile(Level::tail(tail, upper)));
        (outer - inner).abs() > RESOLVED * (outer - LaneLaw::of(law).centre).abs()
    })
}

/// Draws in single precision, and computes in double: a formula may magnify any digit of a sum.
struct InLanes {
    law: Rc<Law>,
    plan: Rc<Plan>,
    mending: Mending,
    /// Whether the draws lose nothing.
    is_exact: bool,
    /// Set where every part sums x or x², as those of a norm and a variance do. Sums about the median then give
    /// them all, as quickly as a built-in statistic's.
    powers: Option<Vec<usize>>,
    state: RefCell<(Machine, Program)>,
}

/// The parts of four samples, as their observations come.
struct Group<'a> {
    plan: &'a Plan,
    machine: &'a mut Machine,
    centre: f64,
    unit: f64,
    /// Rounding must not take an observation out of the support, where a root may be undefined.
    ends: [f32x4; 2],
    totals: Values<f64x4>,
}

impl Group<'_> {
    fn start(&mut self) {
        for (total, part) in self.totals.iter_mut().zip(&self.plan.parts) {
            *total = f64x4::splat(if let Part::Joined { by, .. } = part { neutral(*by) } else { 0.0 });
        }
    }

    #[inline(never)]
    fn absorb(&mut self, parts: Range<usize>, zs: &[f32x4]) {
        let (centre, unit, [lo, hi]) = (f64x4::splat(self.centre), f64x4::splat(self.unit), self.ends);
        for zs in zs.chunks(BLOCK / LANES) {
            for (xs, &z) in self.machine.columns[0].as_chunks_mut::<LANES>().0.iter_mut().zip(zs) {
                *xs = (centre + unit * widen(z.fast_max(lo).fast_min(hi))).to_array();
            }
            for index in parts.clone() {
                let Part::Joined { by, .. } = self.plan.parts[index] else { continue };
                let (terms, total) = (self.machine.terms(index, LANES * zs.len()), self.totals[index]);
                // A mask of all ones is a NaN.
                self.totals[index] = match by {
                    Op::Max => joined(terms, total, |a, b| a.fast_max(b) | a.is_nan() | b.is_nan()),
                    Op::Min => joined(terms, total, |a, b| a.fast_min(b) | a.is_nan() | b.is_nan()),
                    _ => joined(terms, total, |a, b| a + b),
                };
            }
        }
    }

    /// The value of a part that has absorbed the whole sample, whose values are `ascending` if it needs them.
    fn value(&self, index: usize, ascending: &[f32x4]) -> [f64; LANES] {
        match self.plan.parts[index] {
            Part::Joined { over, .. } => (self.totals[index] / over).to_array(),
            Part::Ranked(place) => std::array::from_fn(|lane| {
                let z = interpolated(place, |rank| ascending[rank as usize].as_array()[lane].into());
                self.centre + self.unit * z
            }),
        }
    }

    /// In as few passes as the nesting allows.
    fn absorb_whole(&mut self, zs: &[f32x4]) {
        let (parts, mut first) = (&self.plan.parts, 0);
        for end in (1..=parts.len()).filter(|&end| parts.get(end).is_none_or(Part::is_nested)) {
            self.absorb(first..end, zs);
            for index in (first..end).filter(|_| end < parts.len()) {
                let value = self.value(index, zs);
                self.machine.columns[index + 1].as_chunks_mut().0[..zs.len().min(BLOCK / LANES)].fill(value);
            }
            first = end;
        }
    }
}

/// In a tree, which keeps the chain of dependent operations short.
#[inline(always)]
fn joined(terms: &[f64], start: f64x4, join: impl Fn(f64x4, f64x4) -> f64x4) -> f64x4 {
    let (fours, rest) = terms.as_chunks::<LANES>().0.as_chunks::<4>();
    let fours =
        fours.iter().map(|four| four.map(f64x4::from_array)).map(|[a, b, c, d]| join(join(a, b), join(c, d)));
    rest.iter().map(|&term| f64x4::from_array(term)).fold(fours.fold(start, &join), &join)
}

impl Replicator for InLanes {
    fn cost(&self) -> f64 {
        let (n, (machine, outer)) = (self.plan.n, &*self.state.borrow());
        let drawing = match self.plan.sorts() {
            true => SortedLanes::cost(&self.law, n, n as usize),
            false => f64::from(n) * LaneLaw::of(&self.law).cost,
        };
        let terms = if self.powers.is_some() { 0.05 } else { 0.3 + machine.cost() };
        10.0 + drawing + f64::from(n) * terms + outer.cost()
    }

    fn is_double(&self) -> bool {
        self.is_exact
    }

    fn fill(&self, random: &mut Random, values: &mut [f64]) {
        let (plan, lanes, (machine, outer)) =
            (&*self.plan, LaneLaw::of(&self.law), &mut *self.state.borrow_mut());
        let (lo, hi) = self.law.support();
        let inwards = |end: f64, step: fn(f32) -> f32| {
            let z = (end - lanes.centre) / lanes.unit;
            f32x4::splat(if f64::from(z as f32) == z { z as f32 } else { step(z as f32) })
        };
        let (centre, ends) =
            (self.law.origin + lanes.centre, [inwards(lo, f32::next_up), inwards(hi, f32::next_down)]);
        let mut results = machine.columns.clone();
        let mut group = Group { plan, machine, centre, unit: lanes.unit, ends, totals: Default::default() };
        let mut source = match &self.powers {
            Some(powers) => Source::Powers(Stream::new(&self.law, random), powers),
            None if plan.sorts() => Source::Sorted(SortedLanes::new(&self.law, plan.n, 0..plan.n, random)),
            None => {
                let kept = vec![f32x4::ZERO; if plan.is_nested() { plan.n as usize } else { 0 }];
                Source::AsDrawn(Stream::new(&self.law, random), kept)
            }
        };
        for batch in values.chunks_mut(BLOCK) {
            for row in 0..batch.len().div_ceil(LANES) {
                group.start();
                let zs = source.feed(&mut group);
                for (index, column) in results[1..].iter_mut().enumerate() {
                    column.as_chunks_mut().0[row] = group.value(index, zs);
                }
            }
            let raw = machine::run(outer, &results, batch.len());
            batch.iter_mut().zip(raw).for_each(|(value, &raw)| *value = self.mending.apply(raw));
        }
    }
}

enum Source<'a> {
    Powers(Stream<'a>, &'a [usize]),
    Sorted(SortedLanes<'a>),
    /// With room for the samples, if they are read twice.
    AsDrawn(Stream<'a>, Vec<f32x4>),
}

impl Source<'_> {
    /// Shows four new samples to the group, and returns them if they were kept.
    fn feed(&mut self, group: &mut Group) -> &[f32x4] {
        let zs: &[f32x4] = match self {
            Self::Powers(stream, powers) => {
                let [first, second] = stream.sums(group.plan.n, |z| [z, z * z]);
                let (centre, moved) = (group.centre, group.unit * first);
                let sum = f64::from(group.plan.n) * centre + moved;
                let sums = [sum, centre * (sum + moved) + group.unit * group.unit * second];
                group.totals.iter_mut().zip(*powers).for_each(|(total, power)| *total = sums[power - 1]);
                return &[];
            }
            Self::Sorted(sorted) => sorted.draw().0,
            Self::AsDrawn(stream, kept) if kept.is_empty() => {
                stream.take(group.plan.n, |piece| group.absorb(0..group.plan.parts.len(), piece));
                return &[];
            }
            Self::AsDrawn(stream, kept) => {
                stream.update(kept, |_, z| z);
                kept
            }
        };
        group.absorb_whole(zs);
        zs
    }
}

/// For an f of a few order statistics. Their levels are partial sums of gamma draws over the total.
struct ByRanks {
    law: Rc<Law>,
    plan: Rc<Plan>,
    mending: Mending,
    /// Of each part.
    places: Vec<f64>,
    sampler: Sampler,
}

impl Replicator for ByRanks {
    fn cost(&self) -> f64 {
        25.0 + self.places.iter().map(|place| if place.fract() == 0.0 { 25.0 } else { 45.0 }).sum::<f64>()
    }

    fn is_double(&self) -> bool {
        true
    }

    fn fill(&self, random: &mut Random, values: &mut [f64]) {
        // Counted from 1, between ranks 0 and n + 1 at the levels 0 and 1.
        let mut ranks: Vec<f64> =
            self.places.iter().flat_map(|place| [place.floor() + 1.0, place.ceil() + 1.0]).collect();
        ranks.extend([0.0, f64::from(self.plan.n) + 1.0]);
        ranks.sort_unstable_by(f64::total_cmp);
        ranks.dedup();
        let law_of = |pair: &[f64]| Gamma::new(pair[1] - pair[0], 1.0).expect("the ranks differ");
        let gammas: Vec<Gamma<f64>> = ranks.windows(2).map(law_of).collect();
        let slots: Vec<usize> =
            self.places.iter().map(|&place| ranks.partition_point(|&rank| rank <= place) - 1).collect();
        let (mut gaps, mut xs, mut parts) =
            (ranks[1..].to_vec(), ranks[2..].to_vec(), Values::<f64>::default());
        for value in values {
            gaps.iter_mut().zip(&gammas).for_each(|(gap, gamma)| *gap = gamma.sample(&mut random.scalar));
            for (slot, x) in xs.iter_mut().enumerate() {
                let [below, above] = [&gaps[..=slot], &gaps[slot + 1..]].map(|gaps| gaps.iter().sum::<f64>());
                let share = (below + above).recip();
                *x = self.sampler.quantile(Level { below: below * share, above: above * share });
            }
            for ((part, place), slot) in parts[1..].iter_mut().zip(&self.places).zip(&slots) {
                *part = self.law.origin + interpolated(place.fract(), |step| xs[slot + step as usize]);
            }
            *value = self.mending.apply(self.plan.outer.value(&parts));
        }
    }
}

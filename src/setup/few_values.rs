//! On data with a few values, any statistic is a function of their counts, which can all be listed.

use super::Setup;
use crate::exact::Exact;
use crate::law::{Atoms, Node, StandardLaw};
use crate::numeric::{Level, binomial::Window};
use crate::sample::{Categories, Observation};
use crate::stat::{Spread, Statistic};
use std::rc::Rc;

const MOST_VALUES: usize = 24;
const MOST_SAMPLES: f64 = 3e5;
/// Nanoseconds for one pass over the samples.
const LONGEST: f64 = 6e7;
/// Samples rarer than this are left out: the first of these that is affordable.
const RAREST: [f64; 2] = [1e-300, 1e-44];

pub struct FewValues {
    stat: Rc<dyn Statistic>,
    n: u32,
    values: Categories,
    rarest: f64,
    /// Nanoseconds for f of every sample.
    cost: f64,
}

impl FewValues {
    /// None where the samples are too many.
    pub fn of(setup: &Setup) -> Option<Self> {
        if !setup.law.is_discrete() || setup.law.atoms().len() > MOST_VALUES {
            return None;
        }
        let (values, n) = (Categories::of(&setup.law, &setup.stat.reads())?, setup.n);
        let kinds = values.points.len() as f64;
        let each = 150.0 + setup.stat.costs(kinds.min(f64::from(n))).0;
        RAREST
            .into_iter()
            .find_map(|rarest| {
                let samples = at_most(&values.masses, n, rarest);
                (samples <= MOST_SAMPLES && samples * each <= LONGEST).then_some((rarest, samples * each))
            })
            .map(|(rarest, cost)| Self { stat: setup.stat.clone(), n, values, rarest, cost })
    }

    /// Shows `read` the counts of each sample of `size`, with its chance.
    fn each(&self, size: u32, read: &mut dyn FnMut(&mut [u32], f64)) {
        self.fill(&mut vec![0; self.values.masses.len()], 0, size, 1.0, read);
    }

    fn fill(
        &self,
        counts: &mut [u32],
        kind: usize,
        left: u32,
        chance: f64,
        read: &mut dyn FnMut(&mut [u32], f64),
    ) {
        let (own, later) = (self.values.masses[kind], self.values.masses[kind + 1..].iter().sum::<f64>());
        if later == 0.0 {
            counts[kind] = left;
            return read(counts, chance);
        }
        let share = Level { below: own / (own + later), above: later / (own + later) };
        for (count, mass) in Window::binomial(left, share, self.rarest / chance).iter() {
            counts[kind] = count;
            self.fill(counts, kind + 1, left - count, chance * mass, read);
        }
    }

    fn value(&self, counts: &[u32], room: &mut Vec<Observation>) -> f64 {
        self.stat.value(Categories::collect(&self.values.points, counts, room))
    }

    /// The law of f.
    pub fn atoms(&self) -> Atoms {
        let (mut nodes, mut room) = (Vec::new(), Vec::new());
        self.each(self.n, &mut |counts, mass| nodes.push(Node { x: self.value(counts, &mut room), mass }));
        Atoms::new(nodes)
    }

    pub fn exact(self) -> Exact {
        let cost = self.cost;
        Exact::from_atoms(move || self.atoms()).set_up_in(cost)
    }

    /// None where it would take too long, or the samples that are left out could matter.
    pub fn spread(&self, spread: Spread) -> Option<f64> {
        let (free, (lo, hi)) = (spread.order(), self.stat.structure().range);
        let value = match spread {
            Spread::Variance => self.atoms().variance(),
            _ if free > self.n => 0.0,
            _ if self.cost * (self.values.masses.len().pow(free) as f64) > 8.0 * LONGEST => return None,
            _ => spread.ways(self.n) * self.interaction(free),
        };
        Spread::is_certain(value, self.rarest, hi - lo).then_some(value)
    }

    /// The mean square of f, once it is centred in each of one or two `free` observations.
    fn interaction(&self, free: u32) -> f64 {
        let (masses, mut room, mut sum) = (&self.values.masses, Vec::new(), 0.0);
        let kinds = masses.len();
        let (mut table, likeliest) = (vec![0.0; kinds.pow(free)], likeliest(masses));
        let kinds_at = |cell: usize| [cell % kinds, cell / kinds].into_iter().take(free as usize);
        self.each(self.n - free, &mut |counts, chance| {
            for (cell, slot) in table.iter_mut().enumerate() {
                kinds_at(cell).for_each(|kind| counts[kind] += 1);
                *slot = self.value(counts, &mut room);
                kinds_at(cell).for_each(|kind| counts[kind] -= 1);
            }
            for stride in [1, kinds].into_iter().take(free as usize) {
                for start in (0..table.len()).filter(|cell| cell / stride % kinds == 0) {
                    // About the likeliest value, so that rounding does not drown what a rare one adds.
                    let (cell, about) =
                        (|kind: usize| start + kind * stride, table[start + likeliest * stride]);
                    let mean: f64 = (0..kinds).map(|kind| masses[kind] * (table[cell(kind)] - about)).sum();
                    (0..kinds).for_each(|kind| table[cell(kind)] = table[cell(kind)] - about - mean);
                }
            }
            let mass = |cell: usize| kinds_at(cell).map(|kind| masses[kind]).product::<f64>();
            sum += chance * table.iter().enumerate().map(|(cell, x)| mass(cell) * x * x).sum::<f64>();
        });
        sum
    }
}

fn likeliest(masses: &[f64]) -> usize {
    (0..masses.len()).max_by(|&a, &b| masses[a].total_cmp(&masses[b])).unwrap_or(0)
}

/// How many samples there can be: all counts but one are free, each within its own binomial's reach.
fn at_most(masses: &[f64], n: u32, rarest: f64) -> f64 {
    let all: f64 = (1..masses.len() as u32).map(|k| f64::from(n + k) / f64::from(k)).product();
    let (mut boxed, dependent) = (1.0, likeliest(masses));
    for (_, &mass) in masses.iter().enumerate().filter(|&(kind, _)| kind != dependent) {
        if boxed > all.min(MOST_SAMPLES) {
            break;
        }
        boxed *= Window::binomial(n, Level::below(mass), rarest).masses.len() as f64;
    }
    all.min(boxed)
}

//! Samples and their gaps. They are drawn as levels F(x), so without ties a seed's gap is the same for every law.

use serde::{Deserialize, Serialize};

use crate::law::Law;
use crate::numeric::{Level, random::Random};
use crate::sample::{Observation, Reads, Sampler};
use crate::setup::{Setup, Side};
use crate::sim::Batches;
use crate::view::kit::gaps::{BINS, bin};
use crate::work::Job;

/// A picture has room for about so many steps.
const MOST_STEPS: f64 = 400.0;

/// Where the empirical CDF jumps: both CDFs just before that place, and at it.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Step {
    pub x: f64,
    pub truth: [f64; 2],
    pub empirical: [f64; 2],
}

impl Step {
    /// The empirical CDF is furthest above the true one at a jump, and furthest below it just before one.
    pub fn gap(&self, side: Side) -> (f64, usize) {
        let [before, at] = [0, 1].map(|i| side.deviation(self.empirical[i] - self.truth[i]));
        if at > before { (at, 1) } else { (before, 0) }
    }
}

/// F just before each atom of a law, and at it.
struct Jumps(Vec<[f64; 2]>);

/// Shows each distinct value of a sorted sample of `levels`, or else of a discrete law's own values.
#[inline]
fn steps(setup: &Setup, sample: &[Observation], levels: bool, read: &mut dyn FnMut(Step)) {
    let (law, atoms, share) = (&setup.law, setup.law.atoms(), 1.0 / f64::from(setup.n));
    let jumps = law.derived(|| {
        Jumps(atoms.iter().map(|atom| [atom.mass, 0.0].map(|less| law.cdf(atom.x).below - less)).collect())
    });
    let (mut step, mut count) = (Step::default(), 0.0);
    for point in sample {
        let truth = if levels {
            let jump = jumps.0.get(jumps.0.partition_point(|jump| jump[1] < point.x));
            jump.filter(|jump| jump[0] <= point.x).map_or([point.x; 2], |jump| *jump)
        } else {
            jumps.0[atoms.partition_point(|atom| atom.x < point.x).min(atoms.len() - 1)]
        };
        if count > 0.0 && truth != step.truth {
            read(step);
            step.empirical[0] = step.empirical[1];
        }
        count += point.weight();
        (step.truth, step.empirical[1]) = (truth, count * share);
    }
    read(step);
}

fn of_levels(setup: &Setup) -> Sampler {
    let uniform = Law::parse("uniform(0,1)").expect("the defaults are valid");
    Sampler::new(&uniform, Reads::SORTED, setup.n, setup.process)
}

/// One sample's steps, thinned, and last the one with the largest gap once more.
#[derive(Serialize, Deserialize)]
pub struct Shown {
    pub seed: u32,
    pub draw: u32,
    pub side: Side,
}

impl Job for Shown {
    type Output = Vec<Step>;

    fn run(&self, setup: &Setup, _chunk: u32) -> Vec<Step> {
        let (mut kept, mut largest) = (Vec::new(), None::<Step>);
        of_levels(setup).each(1, &mut Random::new(self.seed, "empirical CDF", self.draw), |sample| {
            let mut read = |step: Step| {
                if largest.is_none_or(|largest| step.gap(self.side).0 > largest.gap(self.side).0) {
                    largest = Some(step);
                }
                let [from, to] = step.empirical.map(|level| (level * MOST_STEPS + 1e-9) as u32);
                if to > from || kept.is_empty() {
                    kept.push(step);
                }
            };
            steps(setup, sample, true, &mut read);
        });
        let largest = largest.expect("a sample is not empty");
        let place = kept.partition_point(|step| step.truth[1] < largest.truth[1]);
        if kept.get(place).is_none_or(|step| step.truth != largest.truth) {
            kept.insert(place, largest);
        }
        kept.push(largest);
        for step in &mut kept {
            step.x = setup.law.quantile(Level::below(step.truth[0].midpoint(step.truth[1])));
        }
        kept
    }
}

/// The largest gaps of many samples, counted in bins of this `width`.
#[derive(Serialize, Deserialize)]
pub struct Gaps {
    pub batches: Batches,
    pub side: Side,
    pub width: f64,
}

impl Gaps {
    fn sampler(setup: &Setup) -> Sampler {
        match setup.law.is_discrete() {
            true => Sampler::new(&setup.law, Reads::SORTED, setup.n, setup.process),
            false => of_levels(setup),
        }
    }

    /// Nanoseconds for one sample.
    pub fn cost(setup: &Setup) -> f64 {
        let (sampler, search) = (Self::sampler(setup), 4.0 * (setup.law.atoms().len() as f64 + 1.0).log2());
        60.0 + sampler.cost() + (10.0 + search) * sampler.points()
    }
}

impl Job for Gaps {
    type Output = Vec<u32>;

    fn chunks(&self, setup: &Setup) -> u32 {
        self.batches.chunks(Self::cost(setup))
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Vec<u32> {
        let (mut random, count) = self.batches.open(Self::cost(setup), "largest gaps", chunk);
        let mut counts = vec![0; BINS];
        Self::sampler(setup).each(count, &mut random, |sample| {
            let mut largest = 0.0;
            let mut read = |step: Step| largest = f64::max(largest, step.gap(self.side).0);
            steps(setup, sample, !setup.law.is_discrete(), &mut read);
            counts[bin(largest, self.width)] += 1;
        });
        counts
    }

    fn merge(total: &mut Vec<u32>, next: Vec<u32>) {
        total.iter_mut().zip(next).for_each(|(total, next)| *total += next);
    }
}

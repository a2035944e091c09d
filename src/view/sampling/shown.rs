//! One of the runs to look at: its observations, and what the statistic makes of them on the way to f.

use serde::{Deserialize, Serialize};

use super::runs::{Drawer, Plan};
use crate::figure::Point;
use crate::numeric::random::Random;
use crate::sample::{Companion, Observation, Order};
use crate::setup::{Setup, Target};
use crate::stat::Class;
use crate::stat::gibbs::{Model, UnitScale};
use crate::stat::median_of_means::BLOCKS;
use crate::stat::ranked::Weights;
use crate::stat::ridge::Ridge;
use crate::work::Job;

/// More observations than this are thinned.
pub const MOST_SHOWN: usize = 200;
const MOST_PAIRS: usize = 24;

/// How a statistic reads its sample.
#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    /// A mean of a law with two values.
    Coins,
    Values,
    /// Each rank has a weight.
    Ranks,
    /// A kernel of so many observations is averaged.
    Kernel(usize),
    /// The means of consecutive blocks.
    Blocks,
    Posterior,
    Fit,
    /// The worst of several means.
    Means,
}

impl Reading {
    pub fn of(setup: &Setup) -> Self {
        let structure = &setup.structure;
        match (setup.family.class, structure.degree) {
            (Class::Mean, _) if setup.law.is_discrete() && setup.law.atoms().len() == 2 => Self::Coins,
            (Class::WorstOf, _) => Self::Means,
            (Class::Blocks, _) => Self::Blocks,
            (Class::Gibbs, _) => Self::Posterior,
            (Class::Ridge, _) => Self::Fit,
            (Class::U, Some(order @ 2..=3)) | (Class::V, Some(order @ 2)) => Self::Kernel(order as usize),
            _ if structure.weights.is_some() => Self::Ranks,
            _ => Self::Values,
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Shown {
    /// Observations (x, y) in data units. For `Ranks`, y is the weight; for `Means`, the worst comes last.
    pub points: Vec<Point>,
    /// By the reading: how many coins show the larger value; the kernel of each run of neighbours among the
    /// points; each block's mean; each model's probability; or the fit's slope, intercept, true loss and empirical loss.
    pub workings: Vec<f64>,
    /// f of the whole sample.
    pub value: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Show {
    pub seed: u32,
    pub run: u32,
}

impl Job for Show {
    type Output = Shown;

    fn instant(&self, setup: &Setup) -> bool {
        Plan::of(setup).is_light
    }

    fn run(&self, setup: &Setup, _chunk: u32) -> Shown {
        let mut shown = Shown::default();
        let value =
            Drawer::new(setup, self.seed).run(self.run, &mut |sample| shown = self.read(setup, sample));
        Shown { value: setup.offset + value, ..shown }
    }
}

impl Show {
    fn read(&self, setup: &Setup, sample: &[Observation]) -> Shown {
        let (reading, origin) = (Reading::of(setup), setup.source().origin);
        let mut picked = self.pick(setup, sample);
        let workings = match (reading, setup.target) {
            (Reading::Coins, _) => {
                vec![
                    sample
                        .iter()
                        .filter(|point| point.x > setup.law.support().0)
                        .map(Observation::weight)
                        .sum(),
                ]
            }
            (Reading::Kernel(order), _) => kernels(setup, order, &picked),
            (Reading::Blocks, _) => block_means(setup, sample).iter().map(|mean| origin + mean).collect(),
            (Reading::Posterior, _) => {
                let (model, scale) =
                    (Model::new(&setup.args), UnitScale::of(&setup.law).expect("it was built"));
                let rescaled = sample.iter().map(|point| Observation { x: scale.u(point.x), ..*point });
                model.posterior(&model.energies(rescaled, setup.n.into()))
            }
            (Reading::Fit, _) => {
                let ridge = Ridge::new(&setup.law, setup.n, &setup.args, setup.args.number("lambda"));
                let fit = ridge.expect("it was built").fit(sample);
                vec![fit.line[0], fit.line[1], fit.true_loss, fit.training_loss]
            }
            (_, Target::WorstOf { centre, side, .. }) => {
                let deviation = |mean: &&Observation| side.deviation(mean.x - centre);
                let worst =
                    *sample.iter().max_by(|a, b| deviation(a).total_cmp(&deviation(b))).expect("K ≥ 1");
                picked.remove(picked.iter().position(|mean| *mean == worst).unwrap_or(0));
                picked.push(worst);
                Vec::new()
            }
            _ => Vec::new(),
        };
        Shown {
            points: picked.iter().map(|point| (origin + point.x, point.y)).collect(),
            workings,
            value: 0.0,
        }
    }

    /// Single observations, evenly thinned. Those that were counted or sorted get back a random order.
    fn pick(&self, setup: &Setup, sample: &[Observation]) -> Vec<Observation> {
        let size: usize = sample.iter().map(|point| point.count as usize).sum();
        let (kept, reading) = (size.min(MOST_SHOWN), Reading::of(setup));
        let weights = setup.structure.weights.as_deref().filter(|_| reading == Reading::Ranks);
        let (mut picked, mut seen) = (Vec::new(), 0);
        for point in sample {
            seen += point.count as usize;
            loop {
                let rank = rank_shown(picked.len(), kept, size, weights);
                if rank >= seen {
                    break;
                }
                let y = weights.map_or(point.y, |weights| weights.at(rank as u32));
                picked.push(Observation { y, ..Observation::at(point.x) });
            }
        }
        let order = setup.stat.reads().order;
        let is_as_drawn = order == Order::AsDrawn || (order == Order::Any && !setup.process.is_independent());
        if !is_as_drawn && reading != Reading::Ranks {
            let mut random = Random::new(self.seed, "order", self.run);
            (1..kept).for_each(|last| picked.swap(last, (random.uniform() * (last + 1) as f64) as usize));
        }
        picked
    }
}

/// The middle of one of `kept` equal parts of the sample. The first and last ranks with weight must show: a median has no other.
fn rank_shown(part: usize, kept: usize, size: usize, weights: Option<&Weights>) -> usize {
    let ranks = part * size / kept..(part + 1) * size / kept;
    let mut ends =
        weights.iter().flat_map(|weights| [weights.ranks.start as usize, weights.ranks.end as usize - 1]);
    ends.find(|end| ranks.contains(end)).unwrap_or(ranks.start.midpoint(ranks.end))
}

fn block_means(setup: &Setup, sample: &[Observation]) -> Vec<f64> {
    let mut means = vec![0.0; setup.args.number(BLOCKS.name) as usize];
    let size = setup.n as usize / means.len();
    let mut xs = sample.iter().flat_map(|point| std::iter::repeat_n(point.x, point.count as usize));
    means.fill_with(|| xs.by_ref().take(size).sum::<f64>() / size as f64);
    means
}

/// h of some neighbours in the order drawn, read off the statistic of that many observations.
fn kernels(setup: &Setup, order: usize, points: &[Observation]) -> Vec<f64> {
    let Ok(few) = setup.with_n(order as u32) else { return Vec::new() };
    let f = |group: &[Observation]| {
        let mut group = group.to_vec();
        few.stat.reads().arrange(&mut group);
        few.offset + few.stat.value(&group)
    };
    let h = |group: &[Observation]| match setup.family.class {
        Class::V => 2.0 * f(group) - 0.5 * (f(&[group[0]; 2]) + f(&[group[1]; 2])),
        _ => f(group),
    };
    let most =
        if matches!(setup.stat.reads().companion, Companion::None) { MOST_PAIRS } else { MOST_PAIRS / 2 };
    points.windows(order).take(most).map(h).collect()
}

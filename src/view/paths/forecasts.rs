//! E[f | the first k observations], by averaging f over completions of the sample that all k have in common.

use serde::{Deserialize, Serialize};

use crate::bound::Estimate;
use crate::numeric::{Level, random::Random};
use crate::sample::{Companion, Observation, Order, Process, Sampler};
use crate::setup::Setup;
use crate::sim::Batches;
use crate::work::Job;

/// How many values of x are tried for the next observation.
const TRIED: u32 = 13;

/// What the next observation may be: a row of values for each kind of companion, with that kind's name.
pub fn candidates(setup: &Setup) -> Vec<(&'static str, Vec<Observation>)> {
    let (law, companion) = (setup.source(), setup.stat.reads().companion);
    let end = if law.range().is_some() { 0.0 } else { 0.002 };
    let mut xs: Vec<f64> = if law.is_discrete() && law.atoms().len() <= TRIED as usize {
        law.atoms().iter().map(|atom| atom.x).collect()
    } else {
        let level = |i| Level::below((f64::from(i) / f64::from(TRIED - 1)).clamp(end, 1.0 - end));
        (0..TRIED).map(|i| law.quantile(level(i))).collect()
    };
    xs.dedup();
    let row = |point: &dyn Fn(f64) -> Observation| xs.iter().map(|&x| point(x)).collect();
    match companion {
        Companion::None => vec![("Step", row(&Observation::at))],
        Companion::Label { .. } => {
            let name = |flipped| if flipped { "Wrong label" } else { "Right label" };
            companion
                .flips()
                .map(|(flipped, _)| (name(flipped), row(&|x| companion.labelled(x, flipped))))
                .collect()
        }
        Companion::Partner { .. } => [("Low partner", -3.0), ("High partner", 3.0)]
            .map(|(name, y)| (name, row(&|x| Observation { y, ..Observation::at(x) })))
            .into(),
    }
}

#[derive(Serialize, Deserialize)]
pub struct Forecasts {
    /// A replication is one completion.
    pub batches: Batches,
    pub draw: u32,
    /// Ascending values of k.
    pub places: Vec<u32>,
    /// Whether the step from each place is wanted too.
    pub steps: bool,
}

/// Sums over the completions, each beside its sum of squares. f₀ is f of a whole completion.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sums {
    count: f64,
    /// f₀; then for each place f − (1 − k/n)f₀, and the steps that the real observation and the candidates cause.
    /// Taking off that share of f₀ takes off most of the noise, and all of it at both ends.
    rows: Vec<Vec<(f64, f64)>>,
    /// The x that comes after each place.
    next: Vec<f64>,
}

/// The martingale at one place.
#[derive(Clone)]
pub struct Forecast {
    pub seen: f64,
    /// E[f | those seen] − E f.
    pub level: Estimate,
    pub next: f64,
    /// The step that `next` causes, and then that of each candidate.
    pub steps: Vec<Estimate>,
}

impl Forecast {
    /// The least and the largest of the steps.
    pub fn reach(&self) -> Option<(f64, f64)> {
        self.steps.iter().map(|step| (step.value, step.value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }
}

impl Sums {
    fn mean(&self, (sum, squares): (f64, f64)) -> Estimate {
        let scatter = (squares - sum * sum / self.count).max(0.0);
        // What is left of equal values is rounding.
        let scatter = if scatter > 1e-12 * squares { scatter } else { 0.0 };
        Estimate {
            value: sum / self.count,
            se: (scatter / (self.count * (self.count - 1.0).max(1.0))).sqrt(),
        }
    }

    /// E f − offset, as the completions see it.
    pub fn start(&self) -> Estimate {
        self.mean(self.rows[0][0])
    }

    pub fn forecasts(&self, places: &[u32], n: f64, start: Estimate) -> Vec<Forecast> {
        let less = |sums: &(f64, f64), share: f64| {
            let own = self.mean(*sums);
            Estimate { value: own.value - share * start.value, se: own.se.hypot(share * start.se) }
        };
        let rows = places.iter().zip(&self.rows[1..]).zip(&self.next);
        rows.map(|((&k, row), &next)| Forecast {
            seen: k.into(),
            level: less(&row[0], f64::from(k) / n),
            next,
            steps: row[1..].iter().map(|step| less(step, 1.0 / n)).collect(),
        })
        .collect()
    }
}

/// Nanoseconds for f of one completed sample. A mean needs none: its unseen observations count as μ.
pub fn evaluation(setup: &Setup) -> f64 {
    let n = f64::from(setup.n);
    let sorting = if setup.stat.reads().order == Order::Ascending { 3.0 * n * n.log2() } else { 0.0 };
    if setup.is_mean() { 0.0 } else { 30.0 + n + sorting + setup.stat.costs(n).0 }
}

impl Forecasts {
    /// Nanoseconds for one completion.
    pub fn cost(setup: &Setup, places: usize, steps: bool) -> f64 {
        let tried =
            if steps { 1 + candidates(setup).iter().map(|row| row.1.len()).sum::<usize>() } else { 0 };
        (1 + places * (1 + tried)) as f64 * evaluation(setup) + 15.0 * f64::from(setup.n)
    }
}

impl Job for Forecasts {
    type Output = Sums;

    fn chunks(&self, setup: &Setup) -> u32 {
        self.batches.chunks(Self::cost(setup, self.places.len(), self.steps))
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Sums {
        let (reads, n) = (setup.stat.reads(), f64::from(setup.n));
        let sampler =
            Sampler::of_observations(&setup.source(), reads.unsorted(), setup.n, Process::Independent);
        let draw = |purpose: &str, index: u32| {
            let mut points = Vec::new();
            sampler.each(1, &mut Random::new(self.batches.seed, purpose, index), |sample| {
                points.extend_from_slice(sample)
            });
            points
        };
        let (sample, mut scratch) = (draw("martingale", self.draw), Vec::new());
        let tried: Vec<Observation> = candidates(setup).into_iter().flat_map(|row| row.1).collect();
        let mut value = |points: &[Observation]| {
            points.clone_into(&mut scratch);
            reads.arrange(&mut scratch);
            setup.stat.value(&scratch)
        };
        // Completions are numbered, so that jobs with other places, and so other chunks, share them.
        let cost = Self::cost(setup, self.places.len(), self.steps);
        let (size, count) =
            (self.batches.open(cost, "", 0).1 as u32, self.batches.open(cost, "", chunk).1 as u32);
        let mut sums = Sums::default();
        for index in chunk * size..chunk * size + count {
            let mean = setup.law.mean().filter(|_| setup.is_mean());
            let mut mixed = if mean.is_some() { Vec::new() } else { draw("completion", index) };
            let start = mean.unwrap_or_else(|| value(&mixed));
            let (mut rows, mut revealed, mut f) = (vec![vec![start]], 0, start);
            for k in self.places.iter().map(|&k| k as usize) {
                match mean {
                    Some(mean) => {
                        f += sample[revealed..k].iter().map(|point| point.x - mean).sum::<f64>() / n
                    }
                    None => {
                        mixed[revealed..k].copy_from_slice(&sample[revealed..k]);
                        f = value(&mixed);
                    }
                }
                revealed = k;
                let mut row = vec![f - (1.0 - k as f64 / n) * start];
                if self.steps && k < sample.len() {
                    for &point in [&sample[k]].into_iter().chain(&tried) {
                        let step = mean.map_or_else(
                            || {
                                mixed[k] = point;
                                value(&mixed) - f
                            },
                            |mean| (point.x - mean) / n,
                        );
                        row.push(step + start / n);
                    }
                }
                rows.push(row);
            }
            let rows = rows.iter().map(|row| row.iter().map(|&x| (x, x * x)).collect()).collect();
            Self::merge(&mut sums, Sums { count: 1.0, rows, next: Vec::new() });
        }
        sums.next =
            self.places.iter().map(|&k| sample.get(k as usize).map_or(0.0, |point| point.x)).collect();
        sums
    }

    fn merge(total: &mut Sums, next: Sums) {
        total.count += next.count;
        if total.rows.is_empty() {
            return total.rows = next.rows;
        }
        for (total, next) in total.rows.iter_mut().flatten().zip(next.rows.iter().flatten()) {
            *total = (total.0 + next.0, total.1 + next.1);
        }
    }
}

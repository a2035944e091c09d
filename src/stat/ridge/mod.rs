//! A linear classifier with a ridge penalty, and its generalisation gap.

mod lanes;
mod objective;

pub use objective::{Line, Objective};

use super::gibbs::{NOISE, UnitScale};
use super::{Cost, NoSensitivity, Sensitivity, Source, Statistic, Structure, Words};
use crate::input::{Arguments, Param, Result};
use crate::law::Law;
use crate::numeric::chebyshev::Grid;
use crate::sample::{Companion, Observation, Reads, Replicator};
use objective::WeightedNodes;
use std::cell::OnceCell;
use std::rc::Rc;

pub const PARAMS: &[Param] = &[
    Param::real("lambda", "Penalty λ", 0.5, 1e-4, 1e4).slides_log(1e-3, 10.0),
    Param::word("loss", "Loss", &["logistic", "squared"]),
    NOISE,
];

const ERROR: f64 = 1e-13;
const LAST_STEP: f64 = 1e-7;
/// From this n times the least curvature on, one point hardly moves the fit.
const STEADY: f64 = 16.0;

#[derive(Clone)]
pub struct Ridge {
    law: Rc<Law>,
    n: u32,
    pub scale: UnitScale,
    pub objective: Objective,
    noise: f64,
    population: OnceCell<Rc<Population>>,
}

/// The law of an observation, on the grid that also stands for large samples.
struct Population {
    grid: Grid,
    moments: Vec<f64>,
    summary: WeightedNodes,
    /// Its own minimiser, from which a sample's is a step or two away.
    line: Line,
}

/// The minimiser for one sample, with its unpenalised losses.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct Fit {
    pub line: Line,
    pub training_loss: f64,
    pub true_loss: f64,
}

/// E|v| and E sign v: the averages of s·v and s before any label is flipped.
struct CleanSigns([f64; 2]);

fn sign(point: &Observation) -> f64 {
    2.0 * point.y - 1.0
}

impl Ridge {
    /// From the arguments of `ridge-gap`, but with this penalty.
    pub fn new(law: &Rc<Law>, n: u32, args: &Arguments, lambda: f64) -> Result<Self> {
        let objective = Objective { lambda, logistic: args.choice("loss", &[true, false]) };
        let (scale, population) = (UnitScale::of(law)?, OnceCell::new());
        Ok(Self { law: law.clone(), n, scale, objective, noise: args.number("noise"), population })
    }

    fn v(&self, x: f64) -> f64 {
        2.0 * self.scale.u(x) - 1.0
    }

    fn population(&self) -> &Population {
        self.population.get_or_init(|| {
            let (law, cut) = (&self.law, self.scale.x(0.5));
            let clean = law.derived(|| {
                let (nodes, level) = (law.density_nodes(&[cut]), law.cdf(cut));
                let size = nodes.iter().chain(law.atoms()).map(|node| node.mass * self.v(node.x).abs());
                CleanSigns([size.sum(), level.above - level.below])
            });
            let grid = Grid::new(self.objective.nodes_for(ERROR));
            let moments = grid.moments(law.smooth_rule().0.iter().map(|node| (self.v(node.x), node.mass)));
            let signs = clean.0.map(|sign| sign * (1.0 - 2.0 * self.noise));
            let summary = WeightedNodes { nodes: on_grid(&grid, &moments), signs };
            let line = self.objective.minimise(&summary, [0.0; 2], LAST_STEP);
            Rc::new(Population { grid, moments, summary, line })
        })
    }

    /// Nanoseconds to fit so many nodes and to score the fit.
    fn fit_cost(&self, nodes: f64) -> f64 {
        let each = if self.objective.logistic { 18.0 } else { 2.0 };
        60.0 + each * (nodes * (self.objective.steps() + 2.0) + 2.0 * self.objective.nodes_for(ERROR) as f64)
    }

    /// Nanoseconds to move so many points to the grid; None where fitting them as they are is quicker.
    fn gridding_cost(&self, points: f64) -> Option<f64> {
        let size = self.objective.nodes_for(ERROR) as f64;
        Some(1.5 * size * (points + size)).filter(|cost| cost + self.fit_cost(size) < self.fit_cost(points))
    }

    fn summary(&self, sample: &[Observation]) -> WeightedNodes {
        let (share, grid) = (1.0 / f64::from(self.n), &self.population().grid);
        let stretch = 2.0 / self.scale.range;
        let mut signs = [0.0; 2];
        let points = sample.iter().map(|point| {
            let (v, weight) = ((point.x - self.scale.lo) * stretch - 1.0, point.weight() * share);
            signs = [signs[0] + sign(point) * weight * v, signs[1] + sign(point) * weight];
            (v, weight)
        });
        let nodes = match self.gridding_cost(sample.len() as f64) {
            Some(_) => on_grid(grid, &grid.moments(points)),
            None => points.collect(),
        };
        WeightedNodes { nodes, signs }
    }

    fn fit_from(&self, data: &WeightedNodes, start: Line) -> Fit {
        let line = self.objective.minimise(data, start, LAST_STEP);
        let risk = |data| self.objective.risk(data, line);
        Fit { line, training_loss: risk(data), true_loss: risk(&self.population().summary) }
    }

    /// For points whose counts add up to n.
    pub fn fit(&self, sample: &[Observation]) -> Fit {
        self.fit_from(&self.summary(sample), self.population().line)
    }

    /// The nodes at which a leave-one-out value is found, before it is interpolated in v.
    fn refits(&self) -> usize {
        self.objective.nodes_for(ERROR).max(12)
    }

    /// Whether one point moves the fit so little that its effect is as smooth in v as the loss is.
    fn interpolates(&self, points: f64, least_curvature: f64) -> bool {
        points > 3.0 * self.refits() as f64 && f64::from(self.n) * least_curvature >= STEADY
    }
}

fn on_grid(grid: &Grid, moments: &[f64]) -> Vec<(f64, f64)> {
    grid.nodes.iter().copied().zip(grid.weights(moments)).collect()
}

impl Fit {
    pub fn gap(&self) -> f64 {
        self.true_loss - self.training_loss
    }
}

impl Statistic for Ridge {
    fn structure(&self) -> Structure {
        let range = self.objective.loss_bounds()[0];
        Structure { source: Source::Rescaled, ..Structure::within((-range, range)) }
    }

    fn reads(&self) -> Reads {
        Reads {
            companion: Companion::Label { cut: self.scale.x(0.5), noise: self.noise },
            ..Reads::default()
        }
    }

    fn value(&self, sample: &[Observation]) -> f64 {
        self.fit(sample).gap()
    }

    fn leave_one_out(&self, sample: &[Observation]) -> Vec<f64> {
        let (mut data, share) = (self.summary(sample), 1.0 / f64::from(self.n));
        let (line, signs, last) =
            (self.fit_from(&data, self.population().line).line, data.signs, data.nodes.len());
        let [h00, h01, h11] = self.objective.derivatives(&data, line).1;
        // A node of negative weight takes a point out.
        data.nodes.push((0.0, -share));
        let mut without = |v: f64, sign: f64| {
            data.nodes[last].0 = v;
            data.signs = [signs[0] - share * sign * v, signs[1] - share * sign];
            self.fit_from(&data, line).gap()
        };
        if !self.interpolates(sample.len() as f64, 0.5 * (h00 + h11 - (h00 - h11).hypot(2.0 * h01))) {
            return sample.iter().map(|point| without(self.v(point.x), sign(point))).collect();
        }
        let grid = Grid::new(self.refits());
        let by_label = [-1.0, 1.0].map(|sign| grid.interpolant(|v| without(v, sign)));
        sample.iter().map(|point| by_label[point.y as usize].at(self.v(point.x))).collect()
    }

    fn sensitivity(&self) -> Result<Sensitivity, NoSensitivity> {
        let ((a, b), n) = (self.objective.weak_constants(), f64::from(self.n));
        Ok(Sensitivity { m: a / n, j: b / n })
    }
}

impl Cost for Ridge {
    fn costs(&self, points: f64) -> (f64, f64) {
        let (gridding, refits) = (self.gridding_cost(points), self.refits() as f64);
        let fit = self.fit_cost(gridding.map_or(points, |_| self.objective.nodes_for(ERROR) as f64));
        let value = fit + 3.0 * points + gridding.unwrap_or(0.0);
        // Beside the penalty's curvature, that of the loss is seldom less than this.
        let interpolates = self.interpolates(points, 4.0 * self.objective.lambda + 0.005);
        (value, value + if interpolates { refits * (2.0 * fit + 2.0 * points) } else { points * fit })
    }

    fn lanes(&self) -> Option<Box<dyn Replicator>> {
        lanes::replicator(self)
    }
}

impl Words for Ridge {}

//! The Gibbs algorithm on a grid of models, and the four quantities that it gives.

mod by_cell;
mod by_fours;
mod constants;
mod lanes;
mod model;

pub use constants::Derivation;
pub use model::{Loss, Model, Quantity};

use super::{Built, Context, Cost, NoSensitivity, Sensitivity, Source, Statistic, Structure, Words};
use crate::input::{Error, Param, Result};
use crate::law::Law;
use crate::sample::{Companion, Observation, Order, Reads, Replicator};
use std::rc::Rc;

pub const NOISE: Param = Param::real("noise", "Chance of a wrong label", 0.1, 0.0, 1.0).slides(0.0, 0.5);
pub const PARAMS: &[Param] = &[
    Param::real("beta", "Inverse temperature β", 1.0, 1e-3, 1e6).slides_log(0.1, 1000.0),
    Param::whole("models", "Models", 32.0, 1.0, 4096.0).slides_log(2.0, 256.0),
    Param::word("loss", "Loss", &["absolute", "squared", "threshold"]),
    NOISE,
];

/// How far one point may move a model's log weight within a cell, for a parabola to follow it.
const BARELY: f64 = 3e-3;

/// The map from a bounded law's support to [0, 1].
#[derive(Clone, Copy)]
pub struct UnitScale {
    pub lo: f64,
    pub range: f64,
}

impl UnitScale {
    pub fn of(law: &Law) -> Result<Self> {
        let refuse = |why: &str| {
            Error::new(format!(
                "needs a bounded distribution with more than one value, such as uniform or beta; {} {why}",
                law.title()
            ))
        };
        let range = law.range().ok_or_else(|| refuse("is unbounded"))?;
        if range > 0.0 { Ok(Self { lo: law.support().0, range }) } else { Err(refuse("has only one")) }
    }

    pub fn u(self, x: f64) -> f64 {
        (x - self.lo) / self.range
    }

    pub fn x(self, u: f64) -> f64 {
        self.lo + self.range * u
    }
}

#[derive(Clone)]
pub(super) struct Gibbs {
    law: Rc<Law>,
    n: u32,
    scale: UnitScale,
    model: Model,
    noise: f64,
    quantity: Quantity,
    derivation: Derivation,
}

impl Gibbs {
    pub fn build(context: &Context, quantity: Quantity) -> Built {
        let Context { law, n, args, .. } = *context;
        Ok(Box::new(Self {
            law: law.clone(),
            n,
            scale: UnitScale::of(law)?,
            model: Model::new(args),
            noise: args.number("noise"),
            quantity,
            derivation: context.constants,
        }))
    }

    /// Whether leaving out each of so many points is better read off a few cases.
    fn interpolates(&self, points: f64) -> bool {
        let (beta, models) = (self.model.beta, self.model.models as f64);
        self.model.loss != Loss::Threshold
            && points > 4.0 * models + 8.0
            && beta < BARELY * models * f64::from(self.n)
            && models >= 8.0
    }

    fn rescaled<'a>(&'a self, sample: &'a [Observation]) -> impl Iterator<Item = Observation> + 'a {
        sample.iter().map(|point| Observation { x: self.scale.u(point.x), ..*point })
    }
}

impl Statistic for Gibbs {
    fn structure(&self) -> Structure {
        let (beta, models) = (self.model.beta, self.model.models as f64);
        let range = match self.quantity {
            Quantity::FreeEnergy => (-beta, 0.0),
            Quantity::Mean => (0.5 / models, 1.0 - 0.5 / models),
            Quantity::Risk => (0.0, 1.0),
            // Hoeffding's lemma bounds the divergence of a tilt of a loss in [0, 1].
            Quantity::Divergence => (0.0, models.ln().min(beta * beta / 8.0)),
        };
        Structure {
            is_stepped: self.model.loss == Loss::Threshold,
            source: Source::Rescaled,
            ..Structure::within(range)
        }
    }

    fn reads(&self) -> Reads {
        if self.model.loss != Loss::Threshold {
            return Reads::default();
        }
        let mut cuts: Vec<f64> = self.model.locations().chain([0.5]).map(|u| self.scale.x(u)).collect();
        cuts.sort_unstable_by(f64::total_cmp);
        cuts.dedup();
        Reads {
            order: Order::Any,
            companion: Companion::Label { cut: self.scale.x(0.5), noise: self.noise },
            cuts,
        }
    }

    fn value(&self, sample: &[Observation]) -> f64 {
        self.model.quantity(self.quantity, &self.model.energies(self.rescaled(sample), f64::from(self.n)))
    }

    fn leave_one_out(&self, sample: &[Observation]) -> Vec<f64> {
        let n = f64::from(self.n);
        let all = self.model.energies(self.rescaled(sample), n);
        let mut rest = all.clone();
        let mut without = |point: Observation| {
            for ((rest, all), omega) in rest.iter_mut().zip(&all).zip(self.model.locations()) {
                *rest = all - self.model.loss.of(omega, point) / n;
            }
            self.model.quantity(self.quantity, &rest)
        };
        if !self.interpolates(sample.len() as f64) {
            return self.rescaled(sample).map(without).collect();
        }
        // Between neighbouring models the result is a parabola in u, to a relative 10⁻⁶ or better.
        let models = self.model.models as f64;
        let nodes: Vec<f64> = (0..=2 * self.model.models + 2)
            .map(|k| without(Observation::at((k as f64 - 1.0) / (2.0 * models))))
            .collect();
        let interpolated = |point: Observation| {
            let place = point.x * models + 0.5;
            let (cell, s) = (place as usize, 2.0 * place.fract() - 1.0);
            let (left, middle, right) = (nodes[2 * cell], nodes[2 * cell + 1], nodes[2 * cell + 2]);
            middle + 0.5 * s * ((right - left) + s * ((right - middle) + (left - middle)))
        };
        self.rescaled(sample).map(interpolated).collect()
    }

    fn sensitivity(&self) -> Result<Sensitivity, NoSensitivity> {
        let ((a, b), n) = (self.model.constants(self.quantity, self.derivation), f64::from(self.n));
        Ok(Sensitivity { m: a / n, j: b / n })
    }
}

impl Cost for Gibbs {
    fn costs(&self, points: f64) -> (f64, f64) {
        let posterior = 60.0 + 16.0 * self.model.models as f64;
        (
            posterior + 6.0 * points,
            if self.interpolates(points) {
                posterior * 2.0 * self.model.models as f64 + 16.0 * points
            } else {
                posterior * (points + 1.0)
            },
        )
    }

    fn lanes(&self) -> Option<Box<dyn Replicator>> {
        let by_fours = (self.model.loss != Loss::Squared).then(|| by_fours::replicator(self));
        let streamed = lanes::replicator(self);
        let by_cell = streamed.as_ref().and_then(|_| by_cell::replicator(self));
        [streamed, by_cell, by_fours].into_iter().flatten().min_by(|a, b| a.cost().total_cmp(&b.cost()))
    }
}

impl Words for Gibbs {}

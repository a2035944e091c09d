//! The PAC-Bayes bound on a posterior's true risk, at every β at once.

use serde::{Deserialize, Serialize};

use super::energies::{of_sample, true_losses};
use crate::bound::kl::divergence;
use crate::figure::Role;
use crate::numeric::root;
use crate::setup::Setup;
use crate::sim::Batches;
use crate::stat::gibbs::Model;
use crate::view::kit::stops;
use crate::view::kit::theorem::{self, Theorem};
use crate::work::Job;

pub const THEOREM: Theorem = Theorem {
    id: "pac-bayes",
    name: "PAC-Bayes",
    role: Role::Series(1),
    tex: r"\operatorname{kl}\left(E_\pi H \,\middle\|\, E_\pi L\right) \le \frac{\operatorname{KL}(\pi \,\|\, \rho) + \ln(2\sqrt{n}/\delta)}{n}",
    assumptions: "At least 8 independent observations, losses in [0, 1], and a prior ρ that was fixed before the sample. It holds for every posterior π at once. H is the empirical and L the true loss, and kl the divergence of two coins.",
    source: "McAllester (1999); Seeger (2002); this form is Maurer's (2004)",
};

pub fn applies(setup: &Setup) -> Result<(), &'static str> {
    theorem::independence(setup)?;
    (setup.n >= 8).then_some(()).ok_or("needs at least 8 observations")
}

/// The values of β along the axis. The best is n times the log odds ratio of the bound to the empirical risk.
pub fn betas(n: u32) -> Vec<f64> {
    stops::logarithmic(0.1, (10.0 * f64::from(n)).clamp(1e3, 1e6))
}

/// What the bound reads of one posterior, and what it is about.
#[derive(Clone, Copy)]
pub struct Risks {
    pub beta: f64,
    pub empirical: f64,
    pub truth: f64,
    /// KL from the posterior to the prior.
    pub divergence: f64,
}

impl Risks {
    pub fn new(beta: f64, empirical: &[f64], truth: &[f64]) -> Self {
        let least = empirical.iter().copied().fold(f64::INFINITY, f64::min);
        let (mut total, mut excess, mut risk) = (0.0, 0.0, 0.0);
        for (loss, true_loss) in empirical.iter().zip(truth) {
            let weight = (beta * (least - loss)).exp();
            (total, excess, risk) =
                (total + weight, excess + weight * (loss - least), risk + weight * true_loss);
        }
        let divergence = (-beta * excess / total - (total / truth.len() as f64).ln()).max(0.0);
        let [empirical, truth] = [least + excess / total, risk / total].map(|risk| risk.clamp(0.0, 1.0));
        Self { beta, empirical, truth, divergence }
    }

    /// By how much n·kl passes KL, were this the true `risk`.
    fn strain(self, n: f64, risk: f64) -> f64 {
        // The same divergence between the chances of no loss, so that the first is the larger.
        n * divergence(1.0 - risk, risk, risk - self.empirical) - self.divergence
    }

    /// The largest true risk that the theorem allows.
    pub fn bound(self, n: f64, delta: f64) -> f64 {
        root::first(|risk| self.strain(n, risk) >= allowance(n, delta), self.empirical, 1.0)
    }
}

pub fn allowance(n: f64, delta: f64) -> f64 {
    (2.0 * n.sqrt() / delta).ln()
}

/// Each sample's largest strain over [`betas`]: the bound misses somewhere if that passes the [`allowance`].
/// Neither β nor δ enters, so their sliders need no new work.
#[derive(Serialize, Deserialize)]
pub struct Strains(pub Batches);

impl Strains {
    /// Nanoseconds for one sample.
    pub fn cost(setup: &Setup) -> f64 {
        let posterior = 80.0 + 16.0 * Model::new(&setup.args).models as f64;
        setup.by_observations().cost() + 60.0 * posterior
    }
}

impl Job for Strains {
    type Output = Vec<f64>;

    fn chunks(&self, setup: &Setup) -> u32 {
        self.0.chunks(Self::cost(setup))
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Vec<f64> {
        let (mut random, count) = self.0.open(Self::cost(setup), "PAC-Bayes", chunk);
        let (truth, betas, mut strains) = (true_losses(setup), betas(setup.n), Vec::new());
        setup.sampler(setup.n).each(count, &mut random, |sample| {
            let losses = of_sample(setup, sample);
            let risks = betas.iter().map(|&beta| Risks::new(beta, &losses, &truth));
            strains.push(risks.map(|at| at.strain(setup.n.into(), at.truth)).fold(f64::MIN, f64::max));
        });
        strains
    }

    fn merge(total: &mut Vec<f64>, next: Vec<f64>) {
        total.extend(next);
    }
}

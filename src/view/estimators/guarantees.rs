//! The five estimators, and what each is sure of: a distance from μ that it passes with chance δ at most.

use super::samples::Design;
use crate::bound::{Band, dkw, worked};
use crate::figure::Role;
use crate::numeric::{Level, special::beta_quantile};
use crate::setup::Setup;
use crate::view::kit::theorem::{self, Theorem};
use std::rc::Rc;

pub const MEAN: Theorem = Theorem {
    id: "mean",
    name: "Mean",
    role: Role::Truth,
    tex: r"|\bar x - \mu| \le \frac{s}{\sqrt{n\delta}}",
    assumptions: "A finite variance s², and no outliers. For each n and δ, some law makes the mean about this bad.",
    source: "Chebyshev (1867); Catoni (2012) for its sharpness",
};

pub const OF_MEANS: Theorem = Theorem {
    id: "median-of-means",
    name: "Median of means",
    role: Role::Series(1),
    tex: r"|f - \mu| \le \frac{s}{\sqrt{mp}}, \quad P(\text{binomial}(k - c, p) \ge k/2 - c) = \delta",
    assumptions: "Independent observations with a finite variance s², in k blocks of m, and c < k/2 outliers. By Chebyshev a clean block strays so far with chance p at most, and half of the blocks must stray.",
    source: "Nemirovsky and Yudin (1983); Lugosi and Mendelson (2019)",
};

pub const CATONI: Theorem = Theorem {
    id: "catoni",
    name: "Catoni",
    role: Role::Series(2),
    tex: r"|\theta - \mu| \le s \sqrt{\frac{2L}{n - 2L}}, \quad L = \ln\frac{2}{\delta}",
    assumptions: "Independent observations, no outliers, and n > 2L. θ is the root of Σφ(α(xᵢ − θ)), with φ(v) = ±ln(1 + |v| + v²/2). Its α is made of the true s and the chosen δ; the curves keep that α.",
    source: "Catoni (2012)",
};

pub const TRIMMED: Theorem = Theorem {
    id: "trimmed-mean",
    name: "Trimmed mean",
    role: Role::Series(0),
    tex: r"|f - \mu| \le \max_\pm \left|\sum_i w_i \, Q(u_i \pm \varepsilon) - \mu\right|, \quad \varepsilon = \sqrt{\frac{\ln(2/\delta)}{2n}} + \frac{c}{n}",
    assumptions: "Independent observations with the quantile function Q, and c outliers. The empirical CDF strays by ε at most. This is the bias plus the DKW band, and needs the whole law.",
    source: dkw::ENTRY.source,
};

pub const MEDIAN: Theorem = Theorem { id: "median", name: "Median", role: Role::Series(3), ..TRIMMED };

/// The radius at any δ, infinite where the theorem says nothing, and the TeX of its numbers at the chosen one.
pub struct Guarantee {
    pub radius: Box<dyn Fn(f64) -> f64>,
    pub worked: String,
}

pub type Promised = Result<Guarantee, &'static str>;

pub struct Terms<'a> {
    pub setup: &'a Rc<Setup>,
    pub design: Design,
    pub delta: f64,
}

impl Terms<'_> {
    fn n(&self) -> f64 {
        self.setup.n.into()
    }

    fn deviation(&self) -> Result<f64, &'static str> {
        self.setup.law.variance().map(f64::sqrt).ok_or("needs a finite variance")
    }

    fn is_clean(&self) -> Result<(), &'static str> {
        (self.design.outliers == 0).then_some(()).ok_or("one outlier can move it anywhere")
    }

    /// The radius comes last among the `numbers` of the `tex`.
    fn promise(&self, tex: &str, numbers: &[f64], radius: Box<dyn Fn(f64) -> f64>) -> Promised {
        Ok(Guarantee { worked: worked(tex, &[numbers, &[radius(self.delta)]].concat()), radius })
    }

    /// Repeats only inflate the variance, which is all that Chebyshev needs.
    pub fn mean(&self) -> Promised {
        self.is_clean()?;
        let (s, n) = (self.deviation()?, self.n() / self.setup.process.inflation(self.setup.n));
        self.promise(
            r"\frac{#}{\sqrt{# \cdot #}} = #",
            &[s, n, self.delta],
            Box::new(move |delta| s / (n * delta).sqrt()),
        )
    }

    pub fn of_means(&self) -> Promised {
        let Design { blocks, outliers, .. } = self.design;
        theorem::independence(self.setup)?;
        let (s, size, majority) = (self.deviation()?, f64::from(self.setup.n / blocks), blocks.div_ceil(2));
        if outliers >= majority {
            return Err("outliers hold half of the blocks");
        }
        let (a, b) = (f64::from(majority - outliers), f64::from(blocks - majority + 1));
        let chance = move |delta: f64| beta_quantile(a, b, Level::below(delta)).below;
        let radius = move |delta: f64| s / (size * chance(delta)).sqrt();
        self.promise(r"\frac{#}{\sqrt{# \cdot #}} = #", &[s, size, chance(self.delta)], Box::new(radius))
    }

    /// Catoni's α, or why there is no such estimator.
    pub fn alpha(&self) -> Result<f64, &'static str> {
        let (s, share) = (self.deviation()?, 2.0 * (2.0 / self.delta).ln() / self.n());
        match s {
            0.0 => Err("needs observations that vary"),
            _ if share >= 1.0 => Err("needs n > 2 ln(2/δ)"),
            _ => Ok((share * (1.0 - share)).sqrt() / s),
        }
    }

    /// For a fixed α the radius is the lesser root η of αη²/2 − η + αs²/2 + L/αn. At the δ that made α, this is
    /// the theorem's.
    pub fn catoni(&self) -> Promised {
        let (alpha, s, n) = (self.alpha()?, self.deviation()?, self.n());
        self.is_clean().and(theorem::independence(self.setup))?;
        let radius = move |delta: f64| {
            let used = (alpha * s).powi(2) + 2.0 * (2.0 / delta).ln() / n;
            if used <= 1.0 { used / (alpha * (1.0 + (1.0 - used).sqrt())) } else { f64::INFINITY }
        };
        let twice = 2.0 * (2.0 / self.delta).ln();
        self.promise(r"# \sqrt{\frac{#}{# - #}} = #", &[s, twice, n, twice], Box::new(radius))
    }

    /// For the L-statistic of this setup. Each outlier shifts the ranks by one at most.
    pub fn ranked(&self, of: &Setup) -> Promised {
        theorem::independence(self.setup)?;
        let weights = of.structure.weights.as_ref().expect("an L-statistic has weights");
        let (n, outliers, target) = (self.n(), f64::from(self.design.outliers), of.law.centre());
        if self.design.outliers > weights.ranks.start {
            return Err("there are more outliers than it cuts off");
        }
        let width = move |delta: f64| ((2.0 / delta).ln() / (2.0 * n)).sqrt() + outliers / n;
        let bands = [-1.0, 1.0].map(|sign| (sign, Band::new(of, weights, sign)));
        let radius = move |delta: f64| {
            bands.iter().map(|(sign, band)| sign * (band.extreme(width(delta)) - target)).fold(0.0, f64::max)
        };
        self.promise(r"\varepsilon = #, \quad |f - \mu| \le #", &[width(self.delta)], Box::new(radius))
    }
}

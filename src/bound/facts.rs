//! What a bound may know. Each accessor fails with the assumption that is not met.

use super::kernel::{Cuts, KernelLaw, Part, Tables};
use super::terms::Terms;
use crate::setup::Setup;
use crate::stat::ranked::Weights;
use crate::stat::{Kernel, Moments, NoSensitivity, Sensitivity, Term};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Estimate {
    pub value: f64,
    /// 0 when the value is exact.
    pub se: f64,
}

impl Estimate {
    pub fn exact(value: f64) -> Self {
        Self { value, se: 0.0 }
    }

    /// Whether it is exact, or at least four standard errors above zero.
    pub fn is_resolved(self) -> bool {
        self.value >= 4.0 * self.se
    }

    /// The mean of independent values.
    pub fn mean_of(values: &[f64]) -> Self {
        let runs = values.len() as f64;
        let value = values.iter().sum::<f64>() / runs;
        let scatter: f64 = values.iter().map(|v| (v - value).powi(2)).sum();
        Self { value, se: (scatter / (runs * (runs - 1.0).max(1.0))).sqrt() }
    }

    /// Three standard errors.
    pub fn margin(self) -> f64 {
        3.0 * self.se
    }

    /// With its margin on the side `sign`.
    pub fn limit(self, sign: f64) -> f64 {
        self.value + sign * self.margin()
    }

    /// Bounds grow with a variance, so this is what they are given.
    pub fn upper_limit(self) -> f64 {
        self.limit(1.0)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Ingredient {
    /// It is infinite, or cannot be had.
    Missing,
    /// It exists, but the runs do not show its size.
    Unresolved,
    Pending,
    Known(Estimate),
}

impl Ingredient {
    pub fn known(self) -> Option<Estimate> {
        if let Self::Known(estimate) = self { Some(estimate) } else { None }
    }

    fn get(self, missing: &str) -> Result<Estimate, Stop> {
        match self {
            Self::Known(estimate) => Ok(estimate),
            Self::Pending => Err(Stop::Pending),
            Self::Unresolved => Err(Stop::Unmet(
                "needs the variance, which rests on samples too rare for these runs to show".into(),
            )),
            Self::Missing => Err(Stop::Unmet(missing.into())),
        }
    }
}

/// Why a bound gives no curve.
pub enum Stop {
    Pending,
    Unmet(String),
}

/// What formulas and short sums give.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Constants {
    pub sensitivity: Result<Sensitivity, NoSensitivity>,
    /// Set where a declared M stands without a J.
    pub lacks_j: Option<NoSensitivity>,
    pub kernel: Option<Kernel>,
    pub moments: Moments,
}

impl Constants {
    pub fn of(setup: &Setup) -> Self {
        let (sensitivity, lacks_j) = (setup.sensitivity(), setup.lacks_j());
        Self { sensitivity, lacks_j, kernel: setup.stat.kernel(), moments: setup.moments() }
    }
}

/// All but `mean` and `actual_variance` are about the setup's basis: independent data, and one column.
#[derive(Clone)]
pub struct Facts {
    pub setup: Rc<Setup>,
    pub terms: Terms,
    /// None while they are being computed.
    pub constants: Option<Constants>,
    /// What background work has given so far. With None, each part is computed when a bound asks for it.
    pub tables: Option<Rc<Tables>>,
    /// E f − offset under the dependence that the data have; for the worst of K, of one column.
    pub mean: Ingredient,
    pub variance: Ingredient,
    pub efron_stein: Ingredient,
    /// A value of v_f: one sample's own, or the median of many.
    pub variance_estimate: Ingredient,
    /// The variance under the dependence that the data really have.
    pub actual_variance: Ingredient,
}

pub(super) const NO_KERNEL: &str = "is only for means, U-statistics and their multiples";
pub(super) const NO_WEIGHTS: &str = "is only for L-statistics, which weight the sorted sample";
const NO_VARIANCE: &str = "needs a finite variance; the tails of this distribution are too heavy";

impl Facts {
    pub fn n(&self) -> f64 {
        f64::from(self.setup.n)
    }

    pub fn has_mean(&self) -> Result<(), Stop> {
        if self.setup.moment_order() > 1.0 {
            Ok(())
        } else if self.setup.structure.own.is_some() {
            Err(Stop::Unmet("needs f to have a mean, and its formula does not show that it has".into()))
        } else {
            Err(self.unmet("needs f to have a mean", "has tails too heavy for one"))
        }
    }

    /// "needs …; normal(0,1) is unbounded".
    pub fn unmet(&self, needs: &str, but: &str) -> Stop {
        Stop::Unmet(format!("{needs}; {} {but}", self.setup.law.title()))
    }

    fn unbounded(&self) -> Stop {
        self.unmet("needs bounded observations", "is unbounded")
    }

    /// For a bound that uses only M.
    pub fn sensitivity(&self) -> Result<Sensitivity, Stop> {
        self.constants.ok_or(Stop::Pending)?.sensitivity.map_err(|why| self.lacks("M", why))
    }

    /// For one that uses J too.
    pub fn interaction(&self) -> Result<Sensitivity, Stop> {
        let sensitivity = self.sensitivity()?;
        self.constants
            .and_then(|constants| constants.lacks_j)
            .map_or(Ok(sensitivity), |why| Err(self.lacks("J", why)))
    }

    fn lacks(&self, constant: &str, why: NoSensitivity) -> Stop {
        let but = match why {
            NoSensitivity::Infinite if self.setup.structure.own.is_none() => return self.unbounded(),
            NoSensitivity::Infinite => "the one declared is not finite here",
            NoSensitivity::Unknown => "it has not been declared",
            NoSensitivity::Refuted => "a sample refutes the one declared",
        };
        Stop::Unmet(format!("needs {constant}; {but}"))
    }

    fn no_variance(&self) -> &'static str {
        let in_doubt = "needs a finite variance, and the formula does not show that f has one";
        if self.setup.structure.own.is_some() { in_doubt } else { NO_VARIANCE }
    }

    /// The number of independent blocks, and the kernel's range and variance.
    pub fn bounded_kernel(&self) -> Result<(f64, f64, f64), Stop> {
        let kernel = self.constants.ok_or(Stop::Pending)?.kernel;
        let known = kernel.and_then(|kernel| {
            Some((f64::from(self.setup.n / kernel.order), kernel.range?, kernel.variance?))
        });
        known.ok_or_else(|| self.unbounded())
    }

    pub fn no_mgf(&self, sign: f64) -> Stop {
        let has = if self.setup.is_mean() { "has none" } else { "gives this kernel none" };
        self.unmet(
            "needs a finite MGF",
            &format!("{has} to the {} of 0", if sign > 0.0 { "right" } else { "left" }),
        )
    }

    pub fn term(&self) -> Result<&Term, Stop> {
        self.setup.structure.term.as_ref().ok_or_else(|| Stop::Unmet(NO_KERNEL.into()))
    }

    pub fn weights(&self) -> Result<&Rc<Weights>, Stop> {
        self.setup.structure.weights.as_ref().ok_or_else(|| Stop::Unmet(NO_WEIGHTS.into()))
    }

    fn tables(&self, part: Part) -> Tables {
        let computed =
            || Tables::basis(&self.setup).map(|basis| Tables::of(&basis, part)).unwrap_or_default();
        self.tables.as_deref().map_or_else(computed, Tables::clone)
    }

    pub fn kernel_law(&self) -> Result<Rc<KernelLaw>, Stop> {
        let unknown = "needs the law of the kernel, which no sum or quadrature gives for this formula";
        self.tables(Part::Law).law.ok_or(Stop::Pending)?.ok_or_else(|| Stop::Unmet(unknown.into()))
    }

    pub fn cuts(&self, sign: f64) -> Result<Rc<Cuts>, Stop> {
        self.tables(Part::Cuts(sign)).cuts[usize::from(sign > 0.0)].clone().ok_or(Stop::Pending)
    }

    pub fn mean(&self) -> Result<Estimate, Stop> {
        self.mean.get("needs Ef, and with no variance the runs do not say how well they show it")
    }

    pub fn variance(&self) -> Result<Estimate, Stop> {
        self.variance.get(self.no_variance())
    }

    pub fn actual_variance(&self) -> Result<Estimate, Stop> {
        self.actual_variance.get(self.no_variance())
    }

    pub fn efron_stein(&self) -> Result<Estimate, Stop> {
        if matches!(self.efron_stein, Ingredient::Unresolved) {
            // No conditional variance passes M²/4.
            return Ok(Estimate::exact(self.n() * self.sensitivity()?.m.powi(2) / 4.0));
        }
        self.efron_stein.get(self.no_variance())
    }

    pub fn variance_estimate(&self) -> Result<Estimate, Stop> {
        self.variance_estimate.get(self.no_variance())
    }

    /// How far one observation can lie from the mean on the side `sign`.
    pub fn room(&self, sign: f64) -> f64 {
        self.setup.room(self.setup.law.centre(), sign)
    }
}

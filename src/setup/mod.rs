//! One validated law, statistic and sample size, and what follows from them alone.

mod crossing;
mod few_values;
mod moments;
mod replicator;
mod two_point;

pub use crossing::Crossing;

use crate::exact::{Known, NoExact};
use crate::input::{Error, Result, show};
use crate::law::Law;
use crate::sample::{PointSampler, Replicator};
use crate::stat::{Choice, Family, Statistic};
use few_values::FewValues;
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::rc::Rc;
use two_point::TwoPoint;

pub const MAX_N: u32 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Side {
    Upper,
    Lower,
    Both,
}

impl Side {
    /// +1 for the upper tail and −1 for the lower.
    pub fn signs(self) -> &'static [f64] {
        match self {
            Self::Upper => &[1.0],
            Self::Lower => &[-1.0],
            Self::Both => &[1.0, -1.0],
        }
    }

    /// How far a signed `difference` goes on this side.
    pub fn deviation(self, difference: f64) -> f64 {
        match self {
            Self::Upper => difference,
            Self::Lower => -difference,
            Self::Both => difference.abs(),
        }
    }
}

pub struct Setup {
    pub law: Rc<Law>,
    pub n: u32,
    /// The chance that an observation repeats the one before.
    pub repeat: f64,
    pub family: &'static Family,
    pub args: Vec<f64>,
    pub stat_text: String,
    pub stat: Rc<dyn Statistic>,
    /// Simulations and exact laws work with f − offset.
    pub offset: f64,
    /// For the worst of K: the side on which a column's deviation counts. Other statistics have none.
    pub fold: Option<Side>,
    basis: Option<Rc<Self>>,
    replicator: OnceCell<Box<dyn Replicator>>,
    exact: OnceCell<Known>,
    crossings: OnceCell<Vec<Crossing>>,
}

impl Setup {
    pub fn new(law: Rc<Law>, stat_text: &str, n: u32, repeat: f64, side: Side) -> Result<Rc<Self>> {
        if n > MAX_N {
            return Err(Error::new("n may be at most 1,000,000").key("n", &n.to_string()));
        }
        if !(0.0..=1.0).contains(&repeat) {
            return Err(Error::new("repeat must be from 0 to 1").key("repeat", &show(repeat)));
        }
        let choice = Choice::parse(stat_text)?;
        let stat: Rc<dyn Statistic> = choice.build(&law, n)?.into();
        let fold = stat.columns().map(|_| side);
        let basis_text = if fold.is_some() { "mean" } else { &choice.text };
        let basis = (fold.is_some() || repeat > 0.0)
            .then(|| Self::new(law.clone(), basis_text, n, 0.0, side))
            .transpose()?;
        let offset = if fold.is_some() { 0.0 } else { stat.offset() };
        let Choice { family, args, text: stat_text } = choice;
        Ok(Rc::new(Self {
            law,
            n,
            repeat,
            family,
            args,
            stat_text,
            stat,
            offset,
            fold,
            basis,
            replicator: OnceCell::new(),
            exact: OnceCell::new(),
            crossings: OnceCell::new(),
        }))
    }

    /// The same at another sample size.
    pub fn with_n(&self, n: u32) -> Result<Rc<Self>> {
        Self::new(self.law.clone(), &self.stat_text, n, self.repeat, self.fold.unwrap_or(Side::Upper))
    }

    /// What the theorems speak of: the same with independent data and, for the worst of K, one column's mean.
    pub fn basis(self: &Rc<Self>) -> &Rc<Self> {
        self.basis.as_ref().unwrap_or(self)
    }

    /// False where f is a deviation already.
    pub fn is_centred(&self) -> bool {
        self.fold.is_none()
    }

    pub fn is_mean(&self) -> bool {
        self.family.signature.name == "mean" || self.fold.is_some()
    }

    pub fn is_u_statistic(&self) -> bool {
        self.family.signature.name.starts_with("u-")
    }

    /// The chance that some column deviates, when each does with chance `p`.
    pub fn any_column(&self, p: f64) -> f64 {
        if self.is_centred() { p } else { -(self.columns() * (-p).ln_1p()).exp_m1() }
    }

    /// How far the statistic can lie from `centre` on the side `sign`.
    pub fn room(&self, centre: f64, sign: f64) -> f64 {
        let (lo, hi) = self.stat.range();
        (sign * (if sign > 0.0 { hi } else { lo } - centre)).max(0.0)
    }

    /// No deviation from `centre` on this side is larger.
    pub fn reach(&self, centre: f64, side: Side) -> f64 {
        let centre = if self.is_centred() { centre } else { self.law_centre() };
        side.signs().iter().map(|&sign| self.room(centre, sign)).fold(0.0, f64::max)
    }

    pub fn columns(&self) -> f64 {
        f64::from(self.stat.columns().unwrap_or(1))
    }

    /// The law that the observations really come from.
    pub fn source(&self) -> Rc<Law> {
        if self.stat.ignores_law() { Law::standard_normal() } else { self.law.clone() }
    }

    /// Draws samples of `size` as the statistic reads them.
    pub fn sampler(&self, size: u32) -> PointSampler {
        PointSampler::new(&self.source(), self.stat.reads(), size, self.repeat)
    }

    /// Whether f has atoms, so that a comparison with it must allow for rounding.
    pub fn is_stepped(&self) -> bool {
        self.stat.is_stepped() || !self.law.atoms().is_empty() || self.repeat > 0.0
    }

    /// A bound on the rounding error of a usual value of f in double precision.
    pub fn rounding(&self) -> f64 {
        let ((lo, hi), usual) = (self.stat.range(), self.law.usual_size());
        if (hi - lo).is_infinite() {
            return 1e-14 * usual;
        }
        // An outlier, a clamp or a declared range may lie far beyond anything that is usually computed.
        let of_data = || 100.0 * (1.0 + usual).powi(if self.is_mean() { 1 } else { 2 });
        1e-14 * lo.abs().max(hi.abs()).min(self.stat.magnitude().unwrap_or_else(of_data))
    }

    /// Values of f this close count as equal, where they are of this size.
    pub fn tie(&self, size: f64) -> f64 {
        self.rounding() + 1e-14 * size.abs()
    }

    /// The mean of the law or, where it has none, its median.
    pub fn law_centre(&self) -> f64 {
        self.law.mean().unwrap_or_else(|| self.law.median())
    }

    /// The law of the statistic (of one column's mean, for the worst of K).
    pub fn exact(&self) -> &Known {
        self.exact.get_or_init(|| match self.stat.exact() {
            _ if self.repeat > 0.0 => Err(NoExact::Unknown),
            Err(_) if TwoPoint::applies(self) => Ok(TwoPoint::exact(self)),
            Err(why) => FewValues::of(self).map(FewValues::exact).ok_or(why),
            known => known,
        })
    }
}

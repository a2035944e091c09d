//! One validated law, statistic and sample size, and what follows from them alone.

mod crossing;
mod declaration;
pub mod differences;
mod few_values;
mod moments;
mod replicator;
mod target;
mod two_point;

pub use crate::sample::MAX_N;
pub use crossing::Crossing;
pub use target::Target;

use crate::exact::{Known, NoExact};
use crate::input::{Arguments, Error, Result, grouped};
use crate::law::Law;
use crate::sample::{Order, Process, Replicator, Sampler};
use crate::stat::{Choice, Class, Derivation, Family, Source, Statistic, Structure, mean};
use differences::Witness;
use few_values::FewValues;
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::rc::Rc;
use two_point::TwoPoint;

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
    pub process: Process,
    pub target: Target,
    /// How M and J are derived, for a statistic that has two ways.
    pub constants: Derivation,
    pub family: &'static Family,
    pub args: Arguments,
    pub stat_text: String,
    pub stat: Rc<dyn Statistic>,
    pub structure: Structure,
    /// Simulations and exact laws work with f − offset.
    pub offset: f64,
    basis: Option<Rc<Self>>,
    replicator: OnceCell<Box<dyn Replicator>>,
    exact: OnceCell<Known>,
    crossings: OnceCell<Vec<Crossing>>,
    refutations: OnceCell<[Option<Witness>; 2]>,
}

/// What tells one setup from another. A law goes by its id, because its text may hold a million values.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Identity<'a> {
    pub law: u64,
    pub stat: &'a str,
    pub n: u32,
    pub process: Process,
    pub constants: Derivation,
    /// Only the worst of K depends on the side.
    side: Side,
}

impl Identity<'_> {
    pub fn with_n(self, n: u32) -> Self {
        Self { n, ..self }
    }

    pub fn set_up(self, law: Rc<Law>) -> Result<Rc<Setup>> {
        let Self { n, process, constants, side, .. } = self;
        if n > MAX_N {
            return Err(Error::new(format!("n may be at most {}", grouped(MAX_N))).key("n", &n.to_string()));
        }
        let choice = Choice::parse(self.stat)?;
        let stat: Rc<dyn Statistic> = choice.build(&law, n, constants)?.into();
        let (Choice { family, args, text: stat_text }, structure) = (choice, stat.structure());
        let (target, basis, offset) = match structure.columns {
            Some(columns) => {
                (Target::WorstOf { columns, centre: law.centre(), side }, mean::ENTRY.signature.name, 0.0)
            }
            None if family.class == Class::Mean => {
                (Target::Parameter(law.centre()), &*stat_text, structure.offset)
            }
            None => (Target::Expectation, &*stat_text, structure.offset),
        };
        let basis = (!target.is_centred() || !process.is_independent())
            .then(|| Identity { stat: basis, process: Process::Independent, ..self }.set_up(law.clone()))
            .transpose()?;
        let (replicator, exact, crossings, refutations) = Default::default();
        Ok(Rc::new(Setup {
            constants,
            law,
            n,
            process,
            target,
            family,
            args,
            stat_text,
            stat,
            structure,
            offset,
            basis,
            replicator,
            exact,
            crossings,
            refutations,
        }))
    }
}

impl Setup {
    pub fn new(law: Rc<Law>, stat_text: &str, n: u32, process: Process, side: Side) -> Result<Rc<Self>> {
        Identity { law: law.id, stat: stat_text, n, process, constants: Derivation::Direct, side }.set_up(law)
    }

    pub fn identity(&self) -> Identity<'_> {
        let side = if let Target::WorstOf { side, .. } = self.target { side } else { Side::Upper };
        Identity {
            law: self.law.id,
            stat: &self.stat_text,
            n: self.n,
            process: self.process,
            constants: self.constants,
            side,
        }
    }

    /// The same at another sample size.
    pub fn with_n(&self, n: u32) -> Result<Rc<Self>> {
        self.identity().with_n(n).set_up(self.law.clone())
    }

    /// The same with M and J derived in another way.
    pub fn with_constants(&self, constants: Derivation) -> Rc<Self> {
        Identity { constants, ..self.identity() }
            .set_up(self.law.clone())
            .expect("the constants refuse nothing")
    }

    /// For the worst of K, one column's mean under the same process; otherwise itself.
    pub fn column(self: &Rc<Self>) -> Rc<Self> {
        let of_mean =
            || Identity { stat: mean::ENTRY.signature.name, ..self.identity() }.set_up(self.law.clone());
        if self.target.is_centred() { self.clone() } else { of_mean().expect("any law has a sample mean") }
    }

    pub fn least_n(&self) -> u32 {
        self.family.least_n(&self.args)
    }

    /// What the theorems speak of: the same with independent data and, for the worst of K, one column's mean.
    pub fn basis(self: &Rc<Self>) -> &Rc<Self> {
        self.basis.as_ref().unwrap_or(self)
    }

    /// Whether f is a mean, or the worst of several.
    pub fn is_mean(&self) -> bool {
        matches!(self.family.class, Class::Mean | Class::WorstOf)
    }

    /// Whether f is a mean or a U-statistic, and so an average of means of independent terms.
    pub fn is_averaged(&self) -> bool {
        self.is_mean() || self.family.class == Class::U
    }

    pub fn is_symmetric(&self) -> bool {
        self.stat.reads().order != Order::AsDrawn
    }

    pub fn ignores_law(&self) -> bool {
        self.structure.source == Source::NormalPairs
    }

    /// How far the statistic can lie from `centre` on the side `sign`.
    pub fn room(&self, centre: f64, sign: f64) -> f64 {
        let (lo, hi) = self.structure.range;
        (sign * (if sign > 0.0 { hi } else { lo } - centre)).max(0.0)
    }

    /// No deviation from `centre` on this side is larger.
    pub fn reach(&self, centre: f64, side: Side) -> f64 {
        side.signs().iter().map(|&sign| self.room(self.target.of_column(centre), sign)).fold(0.0, f64::max)
    }

    /// The law that the observations really come from.
    pub fn source(&self) -> Rc<Law> {
        if self.ignores_law() { Law::standard_normal() } else { self.law.clone() }
    }

    /// Draws samples of `size` as the statistic reads them.
    pub fn sampler(&self, size: u32) -> Sampler {
        Sampler::new(&self.source(), self.stat.reads(), size, self.process)
    }

    /// Whether f has atoms, so that a comparison with it must allow for rounding.
    pub fn is_stepped(&self) -> bool {
        self.structure.is_stepped || !self.law.atoms().is_empty() || !self.process.is_independent()
    }

    /// A bound on the rounding error of a usual value of f in double precision.
    pub fn rounding(&self) -> f64 {
        let ((lo, hi), usual) = (self.structure.range, self.law.usual_size());
        if (hi - lo).is_infinite() {
            return 1e-14 * self.structure.magnitude.unwrap_or(usual);
        }
        // An outlier, a clamp or a declared range may lie far beyond anything that is usually computed.
        let of_data = || 100.0 * (1.0 + usual).powi(if self.is_mean() { 1 } else { 2 });
        1e-14 * lo.abs().max(hi.abs()).min(self.structure.magnitude.unwrap_or_else(of_data))
    }

    /// Values of f this close count as equal, where they are of this size.
    pub fn tie(&self, size: f64) -> f64 {
        self.rounding() + 1e-14 * size.abs()
    }

    /// The law of the statistic (of one column's mean, for the worst of K).
    pub fn exact(&self) -> &Known {
        self.exact.get_or_init(|| match self.stat.exact() {
            _ if !self.process.is_independent() => Err(NoExact::Unknown),
            Err(_) if TwoPoint::applies(self) => Ok(TwoPoint::exact(self)),
            Err(why) => FewValues::of(self).map(FewValues::exact).ok_or(why),
            known => known,
        })
    }
}

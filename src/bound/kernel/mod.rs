//! The law of a kernel, for the bounds that need more of it than its range and variance. None of it depends on n.

mod cuts;
mod masses;
mod pairs;
mod whole;

pub use cuts::Cuts;
pub use whole::{KernelLaw, is_subgaussian, mgf_limit};

use crate::setup::Setup;
use crate::stat::Shape;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::rc::Rc;

/// The parts that have been worked out.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tables {
    /// The inner None is a law that no rule can be trusted with.
    pub law: Option<Option<Rc<KernelLaw>>>,
    /// For the lower side and the upper.
    pub cuts: [Option<Rc<Cuts>>; 2],
}

#[derive(Clone, Copy)]
pub enum Part {
    Law,
    /// For the side of this sign.
    Cuts(f64),
}

/// The latest kernel's tables under one law.
#[derive(Default)]
struct Recent(RefCell<(String, Tables)>);

impl Tables {
    pub const PARTS: [Part; 3] = [Part::Law, Part::Cuts(1.0), Part::Cuts(-1.0)];

    /// The setup by which they are known, whatever n. None where no bound reads them.
    pub fn basis(setup: &Rc<Setup>) -> Option<Rc<Setup>> {
        let basis = setup.basis();
        basis.structure.term.as_ref().filter(|_| basis.moment_order() > 1.0)?;
        basis.with_n(basis.least_n()).ok()
    }

    /// Whether all parts fit well within a frame.
    pub fn are_quick(basis: &Setup) -> bool {
        let is_two_valued =
            basis.structure.term.as_ref().is_some_and(|term| matches!(term.shape, Shape::TwoValued));
        basis.is_quick() && (is_two_valued || basis.law.is_discrete() && basis.law.atoms().len() <= 12)
    }

    /// With at least this `part`.
    pub fn of(basis: &Setup, part: Part) -> Self {
        let recent = basis.law.derived(Recent::default);
        let (text, known) = recent.0.take();
        let mut tables = if text == basis.stat_text { known } else { Self::default() };
        let term = basis.structure.term.as_ref().expect("a basis has a kernel");
        let mean = || Some(basis.moments().mean.or_else(|| basis.slow_mean())? / term.factor);
        match part {
            Part::Law => {
                tables.law.get_or_insert_with(|| KernelLaw::new(basis, term, mean()?).map(Rc::new));
            }
            Part::Cuts(sign) => {
                let cuts = || mean().map(|mean| Cuts::new(&basis.law, term, mean, sign)).unwrap_or_default();
                tables.cuts[usize::from(sign > 0.0)].get_or_insert_with(|| Rc::new(cuts()));
            }
        }
        recent.0.replace((basis.stat_text.clone(), tables.clone()));
        tables
    }

    /// These, and the `others` where these are missing.
    pub fn or(self, others: Self) -> Self {
        let ([lower, upper], [other_lower, other_upper]) = (self.cuts, others.cuts);
        Self { law: self.law.or(others.law), cuts: [lower.or(other_lower), upper.or(other_upper)] }
    }
}

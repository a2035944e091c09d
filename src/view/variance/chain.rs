//! Var f and what is added to it, at one sample size: exact, simulated, or approximated from smaller sizes.

use crate::analysis::expansion::{Expansion, SecondOrder};
use crate::analysis::houdre::Loss;
use crate::analysis::{Estimate, Need, Question, Summary};
use crate::figure::Role;
use crate::setup::Setup;
use crate::work::Work;
use std::rc::Rc;

/// The variance, then what is added to it: the true loss, and each of Houdré's bounds on that.
pub const TERMS: [(&str, &str, Role); 4] = [
    ("variance", "Variance", Role::Truth),
    ("loss", "Efron–Stein", Role::Series(0)),
    ("houdre", "Houdré", Role::Series(2)),
    ("houdre-j", "Houdré with J", Role::Series(1)),
];
pub const VARIANCE: usize = 0;
pub const LOSS: usize = 1;
pub const HOUDRE: usize = 2;
pub const WITH_J: usize = 3;

pub struct Chain {
    pub summary: Summary,
    /// In the order of [`TERMS`].
    pub terms: [Option<Estimate>; 4],
    pub is_approximated: [bool; 4],
}

impl Chain {
    /// `reps` are for plain runs and for second differences, where either is needed.
    pub fn new(question: &Question, setup: &Rc<Setup>, reps: [Option<u64>; 2], work: &mut Work) -> Self {
        let summary = Summary::new(question, setup, &[Need::Variance], reps[0], work);
        let loss = Loss::of(&summary, question.seed, reps[1], work);
        let worst = summary.sensitivity().map(|sensitivity| Estimate::exact(sensitivity.j.powi(2) / 8.0));
        Self {
            terms: [summary.variance(), loss.actual, loss.houdre, worst],
            summary,
            is_approximated: [false; 4],
        }
    }

    pub fn n(&self) -> f64 {
        self.summary.n()
    }

    pub fn is_additive(&self) -> bool {
        let setup = self.summary.setup();
        setup.is_mean() || setup.n == 1 || self.terms[WITH_J] == Some(Estimate::exact(0.0))
    }

    /// The variance with this term added to it, unless the term is the variance.
    pub fn total(&self, term: usize) -> Option<Estimate> {
        let variance = self.terms[VARIANCE]?;
        let excess = if term == VARIANCE { Estimate::exact(0.0) } else { self.terms[term]? };
        Some(Estimate { value: variance.value + excess.value, se: variance.se.hypot(excess.se) })
    }

    pub fn is_total_approximated(&self, term: usize) -> bool {
        self.is_approximated[VARIANCE] || self.is_approximated[term]
    }

    /// A few runs at a large n may know less than the approximation does.
    fn offer(&mut self, term: usize, approximation: Estimate) {
        if self.terms[term].is_none_or(|own| own.se > approximation.se) {
            (self.terms[term], self.is_approximated[term]) = (Some(approximation), true);
        }
    }
}

/// Carries each term on from the last of the ascending `chains` that knows it, where f has the rate 1/√n.
pub fn approximate(question: &Question, chains: &mut [Chain], here: &mut Chain, work: &mut Work) {
    let is_wanted = chains.iter().all(|chain| chain.summary.is_done())
        && chains.last().is_some_and(|last| last.terms[..WITH_J].contains(&None));
    let Some(expansion) = is_wanted.then(|| Expansion::of(question, work)).flatten() else { return };
    // At its last simulated size, the variance has mostly had no part in the fit.
    let agrees = |last: &Chain| {
        let (seen, fitted) = (last.terms[VARIANCE], expansion.variance(&last.summary, work));
        seen.zip(fitted).is_none_or(|(a, b)| (a.value - b.value).abs() <= 3.5 * a.se.hypot(b.se))
    };
    if !chains.iter().rfind(|chain| chain.terms[VARIANCE].is_some()).is_some_and(agrees) {
        return;
    }
    for term in [VARIANCE, LOSS, HOUDRE] {
        let known: Vec<_> = chains.iter().filter_map(|chain| Some((chain.n(), chain.terms[term]?))).collect();
        let Some(&(last, _)) = known.last() else { continue };
        let fit = (term != VARIANCE)
            .then(|| SecondOrder::of(chains[chains.len() - 1].summary.setup(), &known))
            .flatten();
        for chain in chains.iter_mut().chain([&mut *here]).filter(|chain| chain.n() > last) {
            let found = match (expansion.variance(&chain.summary, work), &fit) {
                (variance, _) if term == VARIANCE => variance,
                // Houdré's term is fitted apart from the loss, but is never under it.
                (Some(_), Some(fit)) => {
                    let (own, least) = (fit.at(chain.n()), chain.terms[LOSS].filter(|_| term == HOUDRE));
                    Some(Estimate { value: own.value.max(least.map_or(0.0, |loss| loss.value)), ..own })
                }
                _ => None,
            };
            found.into_iter().for_each(|found| chain.offer(term, found));
        }
    }
}

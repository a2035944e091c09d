//! The cases by which the usual bounds are chosen. They depend on the statistic and the law, never on n or δ.

use super::kernel;
use crate::setup::{MAX_N, Setup};
use crate::stat::Class;

/// How far a mean's term, or a U-statistic's kernel, can stray.
#[derive(Clone, Copy, PartialEq)]
pub enum Tails {
    Bounded,
    Subgaussian,
    /// It has an MGF on both sides.
    Light,
    /// It has a mean, and on some side no MGF.
    Heavy,
}

/// None where f averages no kernel, or has no mean.
pub fn tails(setup: &Setup) -> Option<Tails> {
    let term = setup.structure.term.as_ref().filter(|_| setup.moment_order() > 1.0)?;
    Some(if is_bounded(setup) {
        Tails::Bounded
    } else if kernel::is_subgaussian(setup, term) {
        Tails::Subgaussian
    } else if [1.0, -1.0].into_iter().all(|sign| kernel::mgf_limit(setup, term, sign) > 0.0) {
        Tails::Light
    } else {
        Tails::Heavy
    })
}

pub fn is_bounded(setup: &Setup) -> bool {
    let (lo, hi) = setup.structure.range;
    (hi - lo).is_finite()
}

/// Whether M and J are known. Rank weights would take a pass over them to say so.
pub fn has_differences(setup: &Setup) -> bool {
    let is_proved =
        || is_bounded(setup) && (setup.structure.weights.is_some() || setup.stat.sensitivity().is_ok());
    setup.structure.own.map_or_else(is_proved, |own| own.is_declared[0])
}

/// The same, where a declared M is not enough.
pub fn has_interactions(setup: &Setup) -> bool {
    has_differences(setup) && setup.structure.own.is_none_or(|own| own.is_declared[1])
}

/// What holds once n is large, when an L-statistic ignores all the ranks that it ever will.
fn in_the_end(setup: &Setup, holds: impl Fn(&Setup) -> bool) -> bool {
    holds(setup)
        || matches!(setup.family.class, Class::L | Class::Own)
            && setup.with_n(MAX_N).is_ok_and(|large| holds(&large))
}

/// Whether f is an L-statistic for which a band round the CDF says something: it is bounded, or ignores the
/// ranks at the law's infinite ends.
pub fn suits_a_band(setup: &Setup) -> bool {
    let is_held = |setup: &Setup| {
        let (lo, hi) = setup.law.support();
        setup.structure.weights.as_ref().is_some_and(|weights| {
            (lo.is_finite() || weights.ranks.start > 0) && (hi.is_finite() || weights.ranks.end < setup.n)
        })
    };
    setup.structure.term.is_none() && in_the_end(setup, |setup| is_held(setup) && setup.moment_order() > 1.0)
}

/// Whether a bound on the variance is needed to stand beside the others, or in their place.
pub fn rests_on_variance(setup: &Setup) -> bool {
    let is_served = || match tails(setup) {
        Some(tails) => tails != Tails::Heavy,
        None => suits_a_band(setup) || setup.law.is_normal() && setup.structure.weights.is_some(),
    };
    (!is_bounded(setup) || setup.structure.own.is_some())
        && in_the_end(setup, |setup| setup.moment_order() > 2.0)
        && !(setup.process.is_independent() && is_served())
}

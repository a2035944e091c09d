//! Whether the misses refute the reader's own bound.

use super::trial::{Method, Trial, Width};
use crate::analysis::{SURE_MISS, Summary};
use crate::bound::claim::{ENTRY, ERRORS, Stated};
use crate::figure::numeral;
use crate::numeric::special::clopper_pearson;
use crate::view::kit::claim;

/// Only once all the samples are in, since a count that is watched as it grows would cross by chance.
pub fn refutation(trial: &Trial, summary: &Summary) -> Option<String> {
    let (delta, samples) = (trial.question.delta, trial.samples.len() as f64);
    let stated =
        Stated::new(summary.facts(), delta).ok().filter(|_| samples >= trial.planned && summary.is_done())?;
    let width = Width::Fixed(stated.lenient().radius());
    let most = Method { id: ENTRY.id, name: ENTRY.name, role: claim::ROLE, width };
    let misses =
        trial.samples.iter().filter(|sample| trial.shortfall(&most, sample) > ERRORS * trial.centre.se);
    let least = clopper_pearson(misses.count() as f64, samples, SURE_MISS).0;
    let t = numeral::brief(stated.radius());
    (least > delta).then(|| claim::is_false(&t, delta, least, false))
}

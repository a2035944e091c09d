//! From a scenario to its results, in plain Rust. The JavaScript API and the command come through here too.

use crate::analysis::{self, Analysis, JOBS, MAX_POINTS, Report};
use crate::input::{Error, Result, require, show};
use crate::scenario::Scenario;
use crate::work::Work;
use crate::{sim, view};
use std::rc::Rc;

const MOST_VALUES: u64 = 20_000_000;

/// The finished result of a link such as `dist=die&stat=mean&n=50`, worked out on this thread.
pub fn analyse(link: &str, t: Option<&[f64]>) -> Result<Report> {
    let scenario = view::default_scenario().open(link)?;
    Ok(Work::settle(JOBS, |work| analysis(&scenario, t, work))?.report())
}

/// What is known so far, with the tails at the deviations `t`. The rest is demanded of `work`.
pub fn analysis(scenario: &Scenario, t: Option<&[f64]>, work: &mut Work) -> Result<Analysis> {
    let asked = t.unwrap_or_default();
    require(
        asked.len() <= MAX_POINTS,
        &format!("t has {} values; at most {MAX_POINTS} are allowed", asked.len()),
    )?;
    match asked.iter().find(|t| !(t.is_finite() && **t >= 0.0)) {
        Some(bad) => Err(Error::new("must be a finite number, 0 or more").key("t", &show(*bad))),
        None => Ok(Analysis::new(&scenario.question(), t, work)),
    }
}

/// f in each replication so far.
pub fn values(scenario: &Scenario, work: &mut Work) -> Result<Rc<Vec<f64>>> {
    let question = scenario.question();
    analysis::afford(&question.setup)?;
    let too_many = format!("simulate returns every value, so at most {MOST_VALUES}; analyse allows more");
    require(question.reps() <= MOST_VALUES, &too_many)
        .map_err(|error| error.key("reps", &question.reps().to_string()))?;
    Ok(work.demand(&question.setup, sim::Values(question.batches())).value.unwrap_or_default())
}

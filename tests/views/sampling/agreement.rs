//! What the sentence, the count and the steps must agree on.

use crate::agreement::reader::Reader;
use concentration_lab::bound::{self, Bound};
use concentration_lab::figure::numeral;

pub fn claims(r: &Reader) {
    let Some((runs, beyond)) = r.get("runs").zip(r.get("beyond")).filter(|count| count.0 > 0.0) else {
        return;
    };
    [runs, beyond].into_iter().for_each(|count| r.says(Some(count)));
    let (t, plural) = (r.get("threshold").unwrap(), if runs == 1.0 { "" } else { "s" });
    let steps = r.line("tail", &format!("{} sample{plural}", numeral::count(runs)));
    // Past a thousand samples, steps that a pixel would not part are drawn as one.
    let grain = if runs > 1e3 { steps[steps.len() - 1].0 / 200.0 } else { 1e-6 * t };
    for (at, share) in steps.into_iter().filter(|step| (step.0 - t).abs() > grain) {
        let (small, large) = if at < t { (beyond / runs, share) } else { (share, beyond / runs) };
        r.at_most("the steps fall through the count", Some(small), Some(large));
    }
    let exact = r.get("chance").filter(|_| !r.row("Truth (exact)").is_empty());
    let holds = |bound: &&&Bound| bound.is_guarantee() && !r.row(bound.name).contains("broken");
    for bound in bound::ALL.iter().filter(holds) {
        r.at_most(bound.id, exact, r.get(&format!("{}.chance", bound.id)));
    }
}

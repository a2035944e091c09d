//! What a pinned scenario is called.

use super::Findings;
use crate::figure::numeral;

/// By how it differs from the present one; None if it does not.
pub fn name(pin: &Findings, present: &Findings) -> Option<String> {
    let (then, now) = (&pin.question, &present.question);
    let differences = [
        (then.setup.law.id != now.setup.law.id, then.setup.law.title()),
        (then.setup.stat_text != now.setup.stat_text, crate::input::shorten(&then.setup.stat_text)),
        (then.setup.n != now.setup.n, format!("n = {}", numeral::count(then.setup.n.into()))),
        (
            then.setup.constants != now.setup.constants,
            format!("{} constants", pin.scenario.text("constants")),
        ),
        (then.side != now.side, pin.scenario.text("side")),
        (then.setup.process != now.setup.process, format!("repeat = {}", then.setup.process.repeat())),
    ];
    let differences: Vec<String> = differences.into_iter().filter(|d| d.0).map(|d| d.1).collect();
    (!differences.is_empty()).then(|| format!("pinned: {}", differences.join(", ")))
}

//! The reader's own bound, judged at every size of the sweep as well as at the present one.

use super::Findings;
use crate::analysis::{Radius, Summary, Verdict};
use crate::bound::claim::{LARGEST_DELTA, Stated};
use crate::figure::{Mark, Role, Shape, numeral};
use crate::view::kit::{Page, claim};
use crate::work::Work;

/// The claim's radius and the true one at a size, and whether evidence shows that the first is too small.
fn compare(findings: &Findings, summary: &Summary, truth: Radius) -> Option<(f64, f64, bool)> {
    let delta = findings.question().delta;
    let stated = Stated::new(summary.facts(), delta).ok()?;
    let most = stated.lenient().radius();
    let is_short = if summary.is_exact() {
        most < truth.value * (1.0 - 1e-6)
    } else {
        most < truth.value && summary.simulated.as_ref().is_some_and(|runs| runs.at_least(most) > delta)
    };
    Some((stated.radius(), truth.value, is_short && summary.is_done()))
}

pub fn fill(page: &mut Page, findings: &Findings, work: &mut Work) {
    let Findings { scenario, analysis, summaries, truths, .. } = findings;
    let at_size = |(summary, truth): (&Summary, &Option<Radius>)| {
        Some((summary.n(), compare(findings, summary, (*truth)?)?))
    };
    let sizes: Vec<_> = summaries.iter().zip(truths).filter_map(at_size).collect();
    let short = sizes.iter().find(|size| size.1.2);
    let shade = |rows| Mark::new(Role::Alarm, Shape::Band(rows)).faded(1.4).lagging();
    if short.is_some() {
        let row = |&(n, (own, truth, is_short)): &(f64, (f64, f64, bool))| {
            (n, if is_short { own } else { truth }, truth)
        };
        let rows =
            sizes.iter().map(row).filter(|row| row.2 > 0.0).map(|(n, low, high)| (n, low.max(1e-300), high));
        page.panels[0].marks.insert(0, shade(rows.collect()));
    }
    if let Some(Verdict::Fails(_, gaps)) = &analysis.verdict {
        // The tail on its side: at the true chance of t, the claim allows less than t.
        let own = |delta: f64| {
            Stated::new(&analysis.facts, delta.min(LARGEST_DELTA)).map_or(f64::NAN, |stated| stated.radius())
        };
        let row = |&(t, low, high): &(f64, f64, f64)| {
            (high, if low < high { own(high).min(t).max(1e-300) } else { t }, t)
        };
        page.panels[1].marks.insert(0, shade(gaps.iter().filter(|gap| gap.2 > 0.0).map(row).collect()));
    }

    let elsewhere = short.map(|&(size, (own, truth, _))| {
        let ([own, truth], n) = (claim::apart([own, truth]), numeral::count(size));
        let is_exact = summaries.iter().any(|summary| summary.n() == size && summary.is_exact());
        let about = if is_exact { "" } else { "about " };
        format!("Your bound is **false**: at $n$\u{a0}=\u{a0}{n} it gives **{own}**, but the truth is {about}**{truth}**.")
    });
    claim::fill(page, scenario, Some(analysis), elsewhere, work);
}

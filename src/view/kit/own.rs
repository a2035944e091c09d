//! What every view shows about a distribution or a statistic of the reader's own.

use super::{Control, Page, Panel, bars, laws};
use crate::analysis;
use crate::figure::{Face, Rich};
use crate::scenario::Scenario;
use crate::work::Work;

const BARS_HEIGHT: u32 = 100;

/// A view that offers no menu for a key does not use it.
pub fn annotate(page: &mut Page, scenario: &Scenario, work: &mut Work) {
    let (setup, mut notes) = (&scenario.setup, Vec::new());
    let menu = |page: &Page, name: &str| {
        page.controls.iter().position(|control| matches!(control, Control::Menu { key, .. } if key == name))
    };
    let remarks = menu(page, "stat").and_then(|_| analysis::slow_remarks(setup, work)).unwrap_or_default();
    // Notes may lie below the fold, so a remark may also speak up under a control.
    let mut besides: Vec<&(String, String)> =
        remarks.iter().filter_map(|remark| remark.beside.as_ref()).collect();
    besides.dedup();
    for (param, words) in besides {
        let is_own = |control: &Control| matches!(control, Control::Slider { key, .. } | Control::Field { key, .. } if *key == format!("stat.{param}"));
        if let Some(place) = page.controls.iter().position(is_own) {
            page.controls.insert(place + 1, Control::caption(Rich::of(Face::Bold, words)));
        }
    }
    notes.extend(remarks.into_iter().map(|remark| remark.text));
    if let Some(place) = menu(page, "dist") {
        notes.extend(laws::provenance(&setup.law, &setup.law.name));
        if setup.law.data.is_some() && scenario.outline().id != "certificate" {
            notes.push("Samples are drawn from these values, with replacement.".into());
        }
        if let Some(figure) = bars::figure(&setup.law) {
            page.controls
                .insert(place + 1, Control::Inset { panel: Panel::from(&figure), height: BARS_HEIGHT });
            page.insets.push(figure);
        }
    }
    let notes: Vec<Rich> = notes.into_iter().map(Rich::plain).collect();
    page.notes.retain(|note| !notes.contains(note));
    page.notes.splice(0..0, notes);
}

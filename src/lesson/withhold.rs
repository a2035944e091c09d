//! A page whose number is still being asked for. `reveal` hides its curves; this takes out what else would tell.

use super::{Expected, typed};
use crate::figure::{Figure, Rich, Role, Shape};
use crate::scenario::Scenario;
use crate::view::{
    self,
    kit::{Control, Page, claim},
};

pub fn withhold(page: &mut Page, expected: Option<Expected>, scenario: &Scenario) {
    let tells = |text: &str| expected.is_some_and(|expected| states(text, expected, scenario));
    let shows_curves = scenario.optional_number("reveal").is_some_and(|shown| shown > 0.0);
    for Figure { title, marks, handles, .. } in &mut page.panels {
        marks.retain(|mark| {
            let is_context = matches!(mark.role, Role::Muted | Role::Accent);
            let is_worded = matches!(mark.shape, Shape::Step(_)) || tells(mark.label().unwrap_or(&mark.name));
            (is_context || shows_curves) && !is_worded
        });
        handles.retain(|handle| !tells(&handle.label));
        if tells(&title.to_string()) {
            *title = Rich::default();
        }
    }
    if !(shows_curves && claim::is_refuted(page)) {
        page.sentence = view::of(scenario).question.into();
    }
    page.tables.clear();
    page.notes.clear();
    page.insets.clear();
    drop_findings(&mut page.controls, &tells);
}

fn drop_findings(controls: &mut Vec<Control>, tells: &dyn Fn(&str) -> bool) {
    controls.retain_mut(|control| match control {
        Control::Caption { text } => !tells(&text.to_string()),
        Control::Inset { .. } => false,
        Control::Fold { controls, .. } => {
            drop_findings(controls, tells);
            true
        }
        _ => true,
    });
}

/// Whether a word of the text would pass as the answer.
fn states(text: &str, expected: Expected, scenario: &Scenario) -> bool {
    let numbers = text.split_whitespace().filter(|word| word.contains(|c: char| c.is_ascii_digit()));
    numbers
        .map(|word| word.trim_matches(['(', ')', ',', '.', ':', ';', '×', '±']))
        .any(|word| typed::readings(word, scenario).is_ok_and(|readings| expected.accepts(readings[0])))
}

//! The controls. Each appears once the picture has something for it to act on.

use super::{chosen_bounds, shows};
use crate::bound::{self, Bound};
use crate::figure::{Rich, change};
use crate::scenario::{Scenario, bound_list};
use crate::stat::Class;
use crate::view::kit::{Button, Control, Counter, shared, sizes};

pub fn controls(scenario: &Scenario, counter: Counter) -> Vec<Control> {
    let (mut controls, chosen) = (sizes::controls(scenario), chosen_bounds(scenario));
    // Everyone knows what a mean is.
    controls.retain(|control| {
        scenario.setup.family.class != Class::Mean || !matches!(control, Control::Caption { .. })
    });
    controls.push(Control::Counter(counter));
    let mut switches = Vec::new();
    if shows(scenario, "tail") {
        switches.push(Control::toggle(scenario, "truth"));
        switches.extend(offered(scenario, &chosen).into_iter().map(|bound| bound_toggle(bound, &chosen)));
        switches.push(Control::toggle(scenario, "logarithmic"));
    }
    if scenario.is_on("radii") || scenario.is_on("truth") || !chosen.is_empty() {
        switches.push(Control::toggle(scenario, "radii"));
    }
    // A lesson's step has set them, and they would name what it has not reached.
    if scenario.text("lesson").is_empty() {
        controls.append(&mut switches);
    }
    controls.extend(scenario.is_on("radii").then(|| shared::delta(scenario)));
    if scenario.is_on("logarithmic") {
        let mut changes = shared::go_to(scenario, "tail", &[]);
        changes.extend(scenario.get("lesson").map(|_| change("lesson", "")).unwrap_or_default());
        controls.push(Control::Buttons { buttons: vec![Button::new("Go on to the tail view", changes)] });
    }
    switches.extend([
        shared::side(scenario),
        Control::toggle(scenario, "counting"),
        Control::field(scenario, "threshold", "auto"),
        Control::toggle(scenario, "inclusive"),
        Control::field(scenario, "tmax", "auto"),
    ]);
    controls.push(sizes::settings_with(scenario, "More settings", "auto", switches));
    controls
}

/// The usual bounds of the tail view, and any others that have been chosen there.
fn offered(scenario: &Scenario, chosen: &[&'static Bound]) -> Vec<&'static Bound> {
    let mut usual = bound::shown(&scenario.setup, None);
    // For a mean, those that rest on M and J only repeat the others.
    usual.retain(|bound| !scenario.setup.is_mean() || bound.differences.is_none());
    let is_offered = |bound: &&Bound| usual.iter().chain(chosen).any(|other| other.id == bound.id);
    bound::listed(&scenario.setup).into_iter().filter(is_offered).collect()
}

fn bound_toggle(bound: &'static Bound, chosen: &[&'static Bound]) -> Control {
    let mut next: Vec<&Bound> = chosen.iter().copied().filter(|other| other.id != bound.id).collect();
    let on = next.len() < chosen.len();
    next.extend((!on).then_some(bound));
    // With none left, the tail view is back at its usual ones.
    let next = if next.is_empty() { String::new() } else { bound_list(&next) };
    Control::Toggle { key: "bounds".into(), label: Rich::plain(bound.name), on, next }
}

//! The built-in lessons, under each step's own controls.

use crate::support::is_full_sweep;
use concentration_lab::lesson::{self, Step};
use concentration_lab::scenario::Scenario;
use concentration_lab::view::{self, kit::Control};
use concentration_lab::work::Work;

/// The ends of the step's sliders and all its choices; in the full sweep, also places between.
fn moves(step: &Step, scenario: &Scenario) -> Vec<(String, String)> {
    let values = |control: &Control| match control {
        Control::Slider { key, stops, .. } => {
            // A million observations take long, and only the full sweep goes there.
            let last = if key == "n" && !is_full_sweep() { stops.len() / 2 } else { stops.len() - 1 };
            let stride = if is_full_sweep() { last / 6 } else { last }.max(1);
            let places = (0..last).step_by(stride).chain([last]);
            Some((key.clone(), places.map(|place| stops[place].to_string()).collect::<Vec<_>>()))
        }
        Control::Menu { key, picks, .. } | Control::Choice { key, picks, .. } => {
            Some((key.clone(), picks.iter().map(|pick| pick.value.clone()).collect()))
        }
        _ => None,
    };
    let controls = view::page(scenario, &mut Work::default()).controls;
    let all = controls.iter().flat_map(|control| match control {
        Control::Fold { controls, .. } => controls.as_slice(),
        control => std::slice::from_ref(control),
    });
    let used = all.filter_map(values).filter(|(key, _)| step.uses.split(',').any(|used| used == key));
    used.flat_map(|(key, values)| values.into_iter().map(move |value| (key.clone(), value))).collect()
}

#[test]
fn every_step_has_its_numbers_wherever_its_controls_go() {
    let (mut tried, mut wanting) = (0, Vec::new());
    for step in lesson::built_in().into_iter().flat_map(|pair| pair.1.steps) {
        let link = format!("{}&reps=200&method=plain", step.scenario);
        let opened = view::default_scenario().open(&link).unwrap();
        let missing = lesson::quoted("{no-such-number}", &[], &opened, true).0.remove(0);
        for change in moves(&step, &opened) {
            let scenario = opened.with(std::slice::from_ref(&change)).unwrap();
            let page = Work::settle(&view::runners(), |work| view::page(&scenario, work));
            let text = lesson::quoted(&step.text, &page.numbers, &scenario, true);
            if text.0.contains(&missing) {
                wanting.push(format!("{change:?}: {text}"));
            }
            tried += 1;
        }
    }
    assert!(tried > 80 && wanting.is_empty(), "{tried}: {wanting:#?}");
}

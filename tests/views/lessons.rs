//! The built-in lessons, under each step's own controls.

use crate::support::{is_full_sweep, page};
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

/// A panel that is renamed would otherwise leave a step showing all the others, with a note.
#[test]
fn every_step_starting_point_and_picture_of_the_map_finds_its_panels() {
    let steps = lesson::built_in().into_iter().flat_map(|pair| pair.1.steps).chain(lesson::gallery());
    let places = lesson::topics().into_iter().flat_map(|topic| topic.groups).flat_map(|group| group.places);
    let pictures = places.map(|place| place.0).filter(|link| !link.starts_with("lesson="));
    let is_lost = |link: &String| {
        let page = page(&format!("{link}&reps=200&method=plain"));
        page.panels.is_empty() || page.notes.iter().any(|note| note.to_string().starts_with("panels="))
    };
    let lost: Vec<String> = steps.map(|step| step.scenario).chain(pictures).filter(is_lost).collect();
    assert!(lost.is_empty(), "{lost:#?}");
}

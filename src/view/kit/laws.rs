//! The controls of a distribution, and those of the ones that a reader builds: data, bars and mixtures.

use super::parameters::{arguments, menu, parameter};
use super::{Button, Control, Pick};
use crate::figure::{change, numeral};
use crate::input::Argument;
use crate::input::{Param, show};
use crate::law::{self, BUILT_IN, Data, Law};
use crate::scenario::Scenario;

/// A longer expression is a data set, which nobody edits in a one-line field.
const LONGEST_TYPED: usize = 2000;
const WEIGHT: Param = Param::scale("weight", "Weight").slides_log(0.1, 100.0);

pub fn controls(scenario: &Scenario) -> Vec<Control> {
    let law = &scenario.setup.law;
    if scenario.setup.ignores_law() {
        return vec![Control::caption("**Observations:** normal pairs")];
    }
    let mut controls = vec![menu("dist", scenario.key("dist").label, picks(law))];
    let checksum = law.data.filter(|data| data.built_in.is_none()).map(|data| data.checksum);
    controls.push(Control::Table { name: law.name.clone(), checksum });
    controls.extend(details("dist", law));
    for (index, (weight, part)) in law.parts.iter().enumerate() {
        let (key, mut picks) = (format!("dist.part{}", index + 1), picks(part));
        if law.parts.len() > 1 {
            picks.push(Pick {
                label: "Remove this part".into(),
                value: String::new(),
                group: "Mixture",
                selected: false,
            });
        }
        let share = weight / law.parts.iter().map(|part| part.0).sum::<f64>();
        let label = format!("Part {}: {} of draws", index + 1, numeral::percent(share, 3));
        controls.push(menu(&key, &label, picks));
        controls.push(parameter(format!("dist.weight{}", index + 1), &WEIGHT, &Argument::Number(*weight)));
        controls.extend(details(&key, part));
        controls.extend(as_text(&key, part));
    }
    if law.parts.is_empty() {
        controls.extend(as_text("dist", law));
    }
    let buttons = buttons(scenario);
    controls.extend((!buttons.is_empty()).then_some(Control::Buttons { buttons }));
    controls
}

fn picks(law: &Law) -> Vec<Pick> {
    let built_in = law.data.and_then(|data| data.built_in).map(|set| set.id);
    let families = law::ALL.iter().map(|family| &family.signature).map(|signature| Pick {
        label: signature.title.into(),
        value: signature.example.into(),
        group: if signature.name == "data" { "Data" } else { "" },
        selected: signature.name == law.family.signature.name && built_in.is_none(),
    });
    let sets = BUILT_IN.iter().map(|set| Pick {
        label: set.title.into(),
        value: format!("data({})", set.id),
        group: "Data",
        selected: built_in == Some(set.id),
    });
    families.chain(sets).collect()
}

fn details(key: &str, law: &Law) -> Vec<Control> {
    let Some(Data { declared, .. }) = law.data else {
        return arguments(key, &law.args);
    };
    let field = |end: &str, label: &str, declared: Option<f64>, observed: f64| Control::Field {
        key: format!("{key}.{end}"),
        label: label.into(),
        text: declared.map_or(String::new(), show),
        hint: show(numeral::round_to(observed, 6)),
    };
    let (least, most) = law.observed();
    let label = |declared: Option<f64>, end: &str| {
        format!("{end} ({})", if declared.is_some() { "declared" } else { "observed" })
    };
    vec![
        field("lo", &label(declared[0], "Least"), declared[0], least),
        field("hi", &label(declared[1], "Greatest"), declared[1], most),
    ]
}

/// For a list, which no slider edits.
fn as_text(key: &str, law: &Law) -> Option<Control> {
    let is_typed = law.data.is_none_or(|data| data.built_in.is_none() && law.name.is_empty());
    (is_typed
        && law.family.signature.params.is_empty()
        && law.text.ends_with(')')
        && law.text.len() <= LONGEST_TYPED)
        .then(|| Control::Field {
            key: key.into(),
            label: "As text".into(),
            text: law.text.clone(),
            hint: String::new(),
        })
}

fn buttons(scenario: &Scenario) -> Vec<Button> {
    let (law, mut buttons) = (&scenario.setup.law, Vec::new());
    buttons.extend(super::bars::with_another(law).map(|text| Button::new("Add a bar", change("dist", text))));
    if scenario.outline().id == "certificate" {
        return buttons;
    }
    if law.data.is_some() || super::bars::applies(law) || !law.parts.is_empty() {
        let key = format!("dist.part{}", law.parts.len().max(1) + 1);
        buttons.push(Button::new("Add outliers", change(&key, outliers(law))));
    }
    if law.data.is_some() {
        buttons.push(Button::new("Certify", change("view", "certificate")));
    }
    buttons
}

/// Far above the rest. A discrete law stays discrete, and so keeps its exact sums.
fn outliers(law: &Law) -> String {
    let (least, most) = law.observed();
    let (top, width) =
        if (most - least).is_normal() { (most, most - least) } else { (law.median(), 4.0 * law.spread()) };
    let step = numeral::round_step(width / 2.0);
    let at = |steps: f64| show(numeral::round_to((((law.origin + top) / step).ceil() + steps) * step, 14));
    if law.is_discrete() {
        format!("discrete({}:1)", at(4.0))
    } else {
        format!("uniform({},{})", at(4.0), at(5.0))
    }
}

/// What the data are and which range the bounds use, for each data set in the law.
pub fn provenance(law: &Law, name: &str) -> Vec<String> {
    let Some(Data { size, declared, built_in, .. }) = law.data else {
        return law.parts.iter().flat_map(|(_, part)| provenance(part, name)).collect();
    };
    let values =
        format!("{} {}", numeral::count(f64::from(size)), if size == 1 { "value" } else { "values" });
    let source = match built_in {
        Some(set) => format!("{}: {values} ({}).", set.title, set.credit),
        None if name.is_empty() => format!("Your data: {values}."),
        None => format!("“{name}”: {values}."),
    };
    let (lo, hi) = law.support();
    let (lo, hi) = (show(lo), show(hi));
    let range = match declared {
        [Some(_), Some(_)] => format!("The range, {lo} to {hi}, is the declared one."),
        [Some(_), None] => format!("The range runs from the declared {lo} to the observed {hi}."),
        [None, Some(_)] => format!("The range runs from the observed {lo} to the declared {hi}."),
        [None, None] => {
            format!("The range, {lo} to {hi}, is the observed one; new data may fall outside it.")
        }
    };
    vec![format!("{source} {range}")]
}

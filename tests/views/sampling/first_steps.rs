//! The first lesson uses no word or symbol before it has shown it.

use crate::support::{assert_close, number, page};
use concentration_lab::figure::Rich;
use concentration_lab::lesson::{self, Step};
use concentration_lab::view::kit::{Control, Entry};

/// Words of the trade, by their stems. A step shows one by putting it in bold.
const TERMS: &str = "sample dot deviat overshoot undershoot share tail hoeffding log bound inequalit radius radii varian \
                     distribut expectat confiden bernstein chebyshev chernoff gaussian independ simulat replicat estimat \
                     median quantile exponential histogram mgf kernel";
/// Letters that are words.
const PLAIN: [&str; 2] = ["a", "s"];

fn steps() -> Vec<Step> {
    lesson::built_in().into_iter().find(|lesson| lesson.0 == "first-steps").unwrap().1.steps
}

/// The terms and symbols of a text, apart from quoted names and the commands of TeX that only arrange.
fn vocabulary(text: &str) -> Vec<String> {
    let mut found = Vec::new();
    for (index, part) in text.replace("$$", "$").replace("\\text{chance beyond }", "").split('$').enumerate()
    {
        let part = match index % 2 {
            0 => part.split(['{', '}']).step_by(2).collect::<Vec<_>>().join(" "),
            // In a formula, each letter is a symbol.
            _ => part.replace("\\sqrt", "").replace("\\ln", "㏑").chars().flat_map(|c| [c, ' ']).collect(),
        };
        for word in part.replace('㏑', "ln").replace("Ef", "E f").split(|c: char| !c.is_alphabetic()) {
            let lower = word.to_lowercase();
            let is_symbol = word == "ln" || (word.chars().count() == 1 && !PLAIN.contains(&&*lower));
            let term = TERMS.split(' ').find(|stem| lower.starts_with(stem));
            found.extend(term.or(is_symbol.then_some(word)).map(String::from));
        }
    }
    found
}

/// All that is in sight around the step's text.
fn pictured(link: &str) -> String {
    let page = page(&format!("{link}&lesson=first-steps"));
    let mut words: Vec<Rich> = [vec![page.sentence.clone()], page.notes.clone()].concat();
    for figure in &page.panels {
        words.extend([&figure.title, &figure.x.label, &figure.y.label].map(Rich::clone));
        words.extend(figure.marks.iter().map(|mark| Rich::plain(mark.label().unwrap_or(&mark.name))));
        words.extend(figure.handles.iter().map(|handle| Rich::plain(&handle.label)));
    }
    for table in &page.tables {
        words.extend(table.columns.iter().map(|column| column.title.clone()));
        for row in &table.rows {
            let text = |entry: &Entry| if let Entry::Text(text) = entry { Some(text.clone()) } else { None };
            words.extend(row.entries.iter().filter_map(text).chain([Rich::plain(&row.name)]));
        }
    }
    for control in &page.controls {
        match control {
            Control::Slider { label, .. }
            | Control::Toggle { label, .. }
            | Control::Caption { text: label } => words.push(label.clone()),
            Control::Buttons { buttons } => {
                words.extend(buttons.iter().map(|button| Rich::plain(&button.label)))
            }
            _ => {}
        }
    }
    words.iter().map(|text| format!("{text} ")).collect()
}

/// Each use of a term or symbol that no bold words have shown by then.
fn premature(steps: &[Step]) -> Vec<String> {
    let (mut known, mut faults) = (Vec::new(), Vec::new());
    for step in steps {
        let asking =
            step.asks().then(|| (&step.ask, pictured(&format!("{}&reveal=0", step.scenario)) + &step.hint));
        for (text, around) in asking.into_iter().chain([(&step.text, pictured(&step.scenario))]) {
            known.extend(text.split("**").skip(1).step_by(2).flat_map(vocabulary));
            // While a step asks, the view's question takes the sentence's place.
            let around = around.replace("What is a tail probability?", "");
            let used = [text, &around, &step.heading].map(|text| vocabulary(text)).concat();
            faults.extend(
                used.iter()
                    .filter(|word| !known.contains(word))
                    .map(|word| format!("{}: {word}", step.heading)),
            );
        }
    }
    faults
}

#[test]
fn no_word_or_symbol_comes_before_it_is_shown() {
    let mut steps = steps();
    assert_eq!(premature(&steps), [""; 0]);
    // Without the step that shows them, the pictures give Ef and t away.
    steps.remove(3);
    let faults = premature(&steps[..4]);
    assert!(
        ["The tail: E", "The tail: t", "The tail: deviat"]
            .iter()
            .all(|fault| faults.contains(&fault.to_string()))
    );
}

#[test]
fn the_numbers_that_it_spells_out_are_true() {
    let steps = steps();
    assert!(steps[7].ask.contains("10% was 0.1.") && steps[10].text.contains("so 600 throws"));
    assert_close(number(&page(&steps[6].scenario), "truth"), 0.1, 1e-9);
    assert_close(number(&page(&steps[7].scenario), "truth"), 0.05, 0.15);
    let allowed = |n: u32| number(&page(&format!("{}&n={n}", steps[10].scenario)), "hoeffding");
    assert!(allowed(600) <= 0.05 && allowed(599) > 0.05);
}

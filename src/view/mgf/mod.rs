//! Where does e^(−t²/2σ²) come from? The MGF of one observation, and what follows from it.

mod average;
mod cells;
mod chernoff;
mod cumulant;
mod deviation;
mod markov;
mod moments;
mod sums;
mod tilt;
mod unequal;

use super::View;
use super::kit::{Control, Page, shared, stops};
use crate::figure::numeral;
use crate::input::show;
use crate::scenario::{Key, Kind, Outline, SWITCH, Scenario};
use crate::stat::Class;
use crate::work::{Runner, Work};
use cumulant::Cumulant;

const SIGNED: Kind = Kind::real(-1e30, 1e30);

pub const ENTRY: View = View {
    outline: Outline {
        id: "mgf",
        keys: &[
            Key::new(
                "topic",
                "Topic",
                Kind::word(&["tilt", "chernoff", "sums", "average", "markov", "moments", "unequal"]),
                "tilt",
            ),
            Key::new("lambda", "Tilt $λ$", SIGNED, ""),
            Key::new("threshold", "Deviation $t$", SIGNED, ""),
            Key::new("factor", "Factor $c$", Kind::real(-4.0, 4.0), "2"),
            Key::new("cover", "Cover the step with", Kind::word(&markov::IDS), ""),
            Key::new("order", "Derivative $k$", Kind::whole(1.0, moments::HIGHEST as f64), "2"),
            Key::new("logarithm", "Take the logarithm of the MGF", SWITCH, "on"),
            shared::DRAW,
        ],
        opening: &[("dist", "bernoulli(0.2)"), ("stat", "mean")],
        about: Some(Class::Mean),
    },
    title: "MGFs and tilting",
    menu: Some("Why it works"),
    question: "Where does exp(−t²/2σ²) come from?",
    page,
    jobs: &[Runner::of::<average::Paths>()],
};

const TOPICS: &[(&str, &str)] = &[
    ("markov", "Markov’s inequality"),
    ("moments", "Moments from the MGF"),
    ("chernoff", "Chernoff’s trick"),
    ("tilt", "Tilting and Hoeffding’s lemma"),
    ("sums", "Scaling and adding"),
    ("unequal", "Two unequal terms"),
    ("average", "The running average"),
];

fn page(scenario: &Scenario, work: &mut Work) -> Page {
    let (cumulant, mut page) = (Cumulant::new(scenario), Page::default());
    page.controls.extend(shared::distribution(scenario));
    page.controls.push(Control::menu(scenario, "topic", TOPICS));
    let topic = scenario.text("topic");
    match topic.as_str() {
        "average" => average::fill(&mut page, scenario, &cumulant, work),
        _ if cumulant.law.mean().is_none() => {
            page.notes.push(
                "With no mean there is nothing to centre, tilt or bound, so every topic shows the average."
                    .into(),
            );
            average::fill(&mut page, scenario, &cumulant, work)
        }
        "markov" => markov::fill(&mut page, scenario, &cumulant),
        "moments" => moments::fill(&mut page, scenario, &cumulant),
        "unequal" => unequal::fill(&mut page, scenario, &cumulant),
        "tilt" => tilt::fill(&mut page, scenario, &cumulant),
        "chernoff" => chernoff::fill(&mut page, scenario, &cumulant),
        _ => sums::fill(&mut page, scenario, &cumulant),
    }
    let draws_psi = !["markov", "moments"].contains(&topic.as_str()) || cumulant.law.mean().is_none();
    page.controls.extend(draws_psi.then(|| Control::toggle(scenario, "logarithm")));
    if draws_psi || topic == "markov" {
        page.notes.extend(cumulant.notes(scenario));
    }
    for parabola in cumulant.parabolas() {
        page.number(parabola.id, parabola.proxy);
    }
    page
}

/// A slider for a key that has no default of its own, standing at the value in force.
fn slider(scenario: &Scenario, name: &str, value: f64, stops: Vec<f64>) -> Control {
    let label = scenario.key(name).label.into();
    let (at, text) = (stops::nearest(&stops, value), show(value));
    Control::Slider { key: name.into(), label, stops, at, text, compact: false }
}

fn bold(x: f64) -> String {
    format!("**{}**", numeral::brief(x))
}

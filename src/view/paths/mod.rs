//! May I keep looking? Running means under envelopes, and the martingale behind bounded differences.

pub(super) mod averages;
mod crossings;
pub(super) mod envelopes;
mod forecasts;
mod martingale;

use super::View;
use super::kit::{Control, Page, shared, sizes};
use crate::scenario::{Key, Kind, Outline, SWITCH, Scenario};
use crate::setup::MAX_N;
use crate::work::{Runner, Work};

pub const ENTRY: View = View {
    outline: Outline {
        id: "paths",
        keys: &[
            Key::new("topic", "Topic", Kind::word(&["envelopes", "martingale"]), "envelopes"),
            Key::new("seen", "Observations seen", Kind::whole(0.0, MAX_N as f64), ""),
            Key::new("rho", "The mixture’s $ρ$", Kind::real(1e-6, 1e9), "100"),
            Key::new("magnify", "Magnify as the sample grows", SWITCH, "off"),
            shared::DRAW,
        ],
        opening: &[("dist", "bernoulli(0.5)"), ("stat", "mean"), ("n", "5000"), ("delta", "0.05")],
        about: None,
    },
    title: "Paths",
    menu: Some("Why it works"),
    question: "May I keep looking?",
    page,
    jobs: &[Runner::of::<averages::Paths>(), Runner::of::<forecasts::Forecasts>()],
};

fn page(scenario: &Scenario, work: &mut Work) -> Page {
    let topic =
        Control::choice(scenario, "topic", &[("envelopes", "Envelopes"), ("martingale", "Martingale")]);
    let of_topic = if scenario.text("topic") == "envelopes" { crossings::page } else { martingale::page };
    let mut page = of_topic(scenario, topic, work);
    let buttons = vec![shared::draw_again(scenario, "Draw again")];
    page.controls.extend([Control::Buttons { buttons }, sizes::settings(scenario)]);
    page
}

//! The smallest view: a copy of this file in src/view, named in its `register!` line, is a new page.

use super::View;
use super::kit::{Control, Page, shared, stops};
use crate::figure::{Axis, Figure, Mark, Role, numeral};
use crate::scenario::{Key, Kind, Outline, Scenario};
use crate::work::Work;

pub const ENTRY: View = View {
    outline: Outline {
        id: "coin",
        keys: &[Key::new("gap", "Deviation $t$", Kind::real(0.0, 0.5), "0.1")],
        opening: &[("n", "100")],
        about: None,
    },
    title: "Coin",
    menu: Some("Why it works"),
    question: "How fast does Hoeffding's bound fall with n?",
    page,
    jobs: &[],
};

fn page(scenario: &Scenario, _: &mut Work) -> Page {
    let gap = scenario.number("gap");
    let bound = move |n: f64| (-2.0 * n * gap * gap).exp();
    let mut figure = Figure::new("fall", Axis::log("$n$", 1.0, 1e4), Axis::log("probability", 1e-12, 1.0));
    figure.add(Mark::formula(Role::Bound("hoeffding"), move |n| Some(bound(n))).labelled("Hoeffding"));
    let here = bound(scenario.number("n"));
    let mut page = Page {
        sentence: format!("The bound is **{}**.", numeral::brief(here)).into(),
        panels: vec![figure],
        controls: vec![
            shared::sample_size(scenario),
            Control::slider(scenario, "gap", stops::linear(0.0, 0.5)),
        ],
        ..Page::default()
    };
    page.number("bound", here);
    page
}

//! The view that docs/development.md gives as a pattern.

mod coin;

use crate::support::{assert_close, assert_sound, number};
use concentration_lab::scenario::Scenario;
use concentration_lab::view::{self, View, kit};
use concentration_lab::work::Work;

#[test]
fn a_new_view_has_its_key_its_opening_and_its_numbers() {
    let outlines = view::ALL.iter().copied().chain([&coin::ENTRY]).map(|view| &view.outline);
    let scenario = Scenario::new(outlines.collect()).open("view=coin&gap=0.2").unwrap();
    let page = Work::settle(&[], |work| (coin::ENTRY.page)(&scenario, work));
    assert_sound(&page, "coin");
    assert_close(number(&page, "bound"), (-8f64).exp(), 1e-12);
}

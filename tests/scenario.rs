use std::rc::Rc;

use concentration_lab::scenario::{Key, Kind, Outline, Scenario};
use concentration_lab::view;
use proptest::prelude::*;

fn open(link: &str) -> Scenario {
    view::default_scenario().open(link).unwrap()
}

fn refusal(link: &str) -> String {
    view::default_scenario().open(link).err().expect("the link is refused").0
}

#[test]
fn spelling_does_not_matter() {
    let scenario = open("#N=1e+4&Stat=Winsorized%20Mean(alpha=0.2)&dist=BETA(2,%205)&side=Both");
    assert_eq!(scenario.link(), "dist=beta(2,5)&stat=winsorised-mean(0.2)&n=10000&side=both");
}

#[test]
fn thousands_may_be_grouped_but_a_decimal_comma_is_refused() {
    assert_eq!(open("n=12,000").number("n"), 12000.0);
    assert!(refusal("n=1,5").starts_with("n=1,5: must be a whole number"));
}

#[test]
fn refusals_name_the_key_and_the_nearest_word() {
    assert!(
        refusal("bounds=hoefding")
            .starts_with("bounds=hoefding: \"hoefding\" is unknown; did you mean hoeffding?")
    );
    assert!(refusal("controls=n,detla").contains("did you mean delta?"));
    assert!(refusal("pin=n:0").starts_with("pin=n:0: n=0"));
    assert!(refusal("n").contains("key=value"));
}

#[test]
fn one_argument_can_change_alone() {
    let scenario = open("dist=beta(2,5)").with(&[("dist.b", "3")]).unwrap();
    assert_eq!(scenario.text("dist"), "beta(2,3)");
    assert!(scenario.with(&[("dist.b", "-1")]).err().unwrap().0.starts_with("dist.b=-1: "));
}

#[test]
fn unchanged_keys_are_not_read_again() {
    let scenario = open("dist=data(1,2,4)");
    assert!(Rc::ptr_eq(&scenario.setup, &scenario.with(&[("delta", "0.1")]).unwrap().setup));
    assert!(Rc::ptr_eq(&scenario.setup.law, &scenario.with(&[("n", "7")]).unwrap().setup.law));
}

#[test]
fn a_view_opens_on_its_own_scenario_until_the_reader_chooses() {
    const PLAIN: Outline = Outline { id: "tail", keys: &[], opening: &[], about: "" };
    const COIN: Outline = Outline {
        about: "",
        id: "coin",
        keys: &[Key::new("lambda", "λ", Kind::real(0.0, 9.0), "2")],
        opening: &[("dist", "bernoulli(0.5)"), ("stat", "mean")],
    };
    let opened = Scenario::new(vec![&PLAIN, &COIN]).open("view=coin&n=9").unwrap();
    assert_eq!((opened.text("stat").as_str(), opened.number("lambda")), ("mean", 2.0));
    assert_eq!(opened.with(&[("view", "")]).unwrap().text("stat"), "u-gini");
    let chosen = opened.adopted().with(&[("dist", "die")]).unwrap();
    assert_eq!(chosen.link(), "view=coin&dist=die(6)&stat=mean&n=9");
}

#[test]
fn a_pin_keeps_its_scenario() {
    let first = open("stat=mean&n=100");
    let later = first.with(&[("pin", first.pinned().as_str()), ("n", "400"), ("stat", "median")]).unwrap();
    let pin = &open(&later.link()).pins[0];
    assert_eq!((pin.setup.n, pin.setup.stat_text.as_str()), (100, "mean"));
}

proptest! {
    #[test]
    fn a_scenario_survives_its_link(n in 2..5000u32, delta in 1e-12..0.5, a in 0.1..50.0, seed: u32) {
        let changes = [("n", n.to_string()), ("delta", format!("{delta}")), ("dist", format!("beta({a}, 2)")), ("seed", seed.to_string())];
        let back = open(&view::default_scenario().with(&changes).unwrap().link());
        prop_assert_eq!((back.setup.n, back.question().delta, back.setup.law.args[0], back.question().seed), (n, delta, a, seed));
    }
}

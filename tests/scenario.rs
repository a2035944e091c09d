use std::rc::Rc;

use concentration_lab::scenario::{Key, Kind, Outline, Scenario, link};
use concentration_lab::view;
use proptest::prelude::*;

fn open(link: &str) -> Scenario {
    view::default_scenario().open(link).unwrap()
}

fn refusal(link: &str) -> String {
    view::default_scenario().open(link).err().expect("the link is refused").to_string()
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
fn a_probability_may_be_a_percentage_or_have_a_decimal_comma() {
    for (text, delta) in [("5%", 0.05), ("0,05", 0.05), ("0,050", 0.05), ("0.7 %", 0.007), ("2,5%", 0.025)] {
        assert_eq!(open(&format!("delta={text}")).number("delta"), delta);
    }
    assert_eq!(open("dist=bernoulli(3%)&dist.p=0,25").text("dist"), "bernoulli(0.25)");
    for link in ["delta=60%", "delta=0,0,5", "delta=inf", "delta=nan", "tmax=5%", "dist=normal(inf)"] {
        assert!(refusal(link).contains("must be a number"), "{link}");
    }
}

#[test]
fn a_mark_that_may_mean_thousands_or_decimals_is_refused() {
    assert!(refusal("n=1.000").starts_with("n=1.000: could mean 1000 or 1;"));
    assert!(refusal("tmax=2,500").starts_with("tmax=2,500: could mean 2500 or 2.5;"));
    assert_eq!(["20.0", "1.5e3", "1000.000"].map(|n| open(&format!("n={n}")).setup.n), [20, 1500, 1000]);
}

#[test]
fn a_normal_may_be_cut_on_one_side_only() {
    let scenario = open("dist=truncated-normal(0,1,0,∞)");
    assert_eq!(scenario.link(), "dist=truncated-normal(0,1,0,inf)");
    let (half, mirrored) = (&scenario.setup.law, &open("dist=truncated-normal(a=-inf,b=0)").setup.law);
    // The half-normal has mean √(2/π), variance 1 − 2/π, and MGF 2·exp(λ²/2)·Φ(λ).
    let mean = (2.0 / std::f64::consts::PI).sqrt();
    let near = |x: f64, y: f64| assert!((x - y).abs() < 1e-8, "{x} against {y}");
    near(half.mean().unwrap(), mean);
    near(half.variance().unwrap(), 1.0 - mean * mean);
    for (lambda, phi) in
        [(-2.0, 0.0227501319481792), (0.5, 0.691462461274013), (2.0, 0.977249868051821), (60.0, 1.0_f64)]
    {
        let psi = lambda * (lambda / 2.0 - mean) + (2.0 * phi).ln();
        let push = (-lambda * lambda / 2.0).exp() * mean / (2.0 * phi);
        for (law, sign) in [(half, 1.0), (mirrored, -1.0)] {
            let tilted = law.tilted(sign * lambda).unwrap();
            near(tilted.psi, psi);
            near(sign * tilted.shift, lambda + push - mean);
            near(tilted.variance, 1.0 - push * (lambda + push));
        }
    }
    assert_eq!((half.range(), half.optimal_proxy()), (None, Some(1.0)));
    assert!(refusal("dist=truncated-normal(0,1,inf,inf)").ends_with("b must be greater than a"));
}

#[test]
fn keys_after_a_question_mark_are_told_from_a_hosts_own() {
    let split = |query| link::split_query(query, &view::default_scenario().known());
    assert_eq!(split("?stat=mean&v=2&dist.b=3&detla=1"), ["stat=mean&dist.b=3&detla=1", "v=2"]);
    assert_eq!(split("?size=large&forcedownload=1"), ["", "size=large&forcedownload=1"]);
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
    assert!(scenario.with(&[("dist.b", "-1")]).err().unwrap().to_string().starts_with("dist.b=-1: "));
}

#[test]
fn unchanged_keys_are_not_read_again() {
    let scenario = open("dist=data(1,2,4)");
    assert!(Rc::ptr_eq(&scenario.setup, &scenario.with(&[("delta", "0.1")]).unwrap().setup));
    assert!(Rc::ptr_eq(&scenario.setup.law, &scenario.with(&[("n", "7")]).unwrap().setup.law));
}

#[test]
fn a_view_opens_on_its_own_scenario_until_the_reader_chooses() {
    const PLAIN: Outline = Outline { id: "tail", keys: &[], opening: &[], about: None };
    const COIN: Outline = Outline {
        about: None,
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
fn a_pin_shares_what_it_does_not_name() {
    let changed = open("stat=mean&n=400&pin=n:100").with(&[("stat", "median")]).unwrap();
    assert_eq!(changed.pins[0].setup.stat_text, "median");
}

#[test]
fn a_fifth_pin_drops_the_oldest() {
    let added = open("pin=n:2;n:3;n:4;n:5").with(&[("pin", "+n:6"), ("pin", "+n:4")]).unwrap();
    assert_eq!(added.text("pin"), "n:3;n:5;n:6;n:4");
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
        prop_assert_eq!((back.setup.n, back.question().delta, back.setup.law.args.number("a"), back.question().seed), (n, delta, a, seed));
    }
}

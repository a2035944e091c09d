mod export;
mod labels;
mod steps;

use concentration_lab::figure::{Axis, Figure, Mark, Rich, Role, numeral};
use concentration_lab::render::{self, Camera};
use concentration_lab::view::{self, kit::Page};
use concentration_lab::work::Work;

fn page(link: &str) -> Page {
    let scenario = view::default_scenario().open(&format!("reps=2000&method=plain&{link}")).unwrap();
    Work::settle(&view::runners(), |work| view::page(&scenario, work))
}

#[test]
fn loose_bounds_turn_the_axis_logarithmic() {
    let is_log = |link| page(link).panels[0].x.span.scale == concentration_lab::figure::Scale::Log;
    assert!(is_log("stat=trimmed-mean"));
    assert!(!is_log("stat=mean"));
    assert!(!is_log("stat=trimmed-mean&scale=linear"));
}

#[test]
fn degenerate_data_never_show_nan() {
    for link in
        ["dist=bernoulli(0)&stat=mean", "dist=data(3)", "stat=mean&n=1", "dist=normal(1e6,0.001)&stat=mean"]
    {
        let page = page(link);
        let svg = render::Sheet::new(&page.sentence, &page.panels, &page.notes).svg().unwrap();
        assert!(!(svg + &serde_json::to_string(&page).unwrap()).contains("NaN"), "{link}");
    }
}

#[test]
fn an_axis_holds_still_under_the_hand_and_then_eases() {
    let ends = |held| {
        let mut camera = Camera::new(&Axis::linear("t", 0.0, 1.0));
        camera.aim(&Axis::linear("t", 0.0, 0.25), held, 0.0, true);
        (camera.span(0.0).to, camera.span(1000.0).to)
    };
    assert_eq!((ends(true), ends(false)), ((1.0, 1.0), (1.0, 0.25)));
}

#[test]
fn a_kept_axis_stays_unless_it_is_badly_filled() {
    let end = |axes: &str| page(&format!("stat=mean&tmax=0.1&axes={axes}")).panels[0].x.span.to;
    assert_eq!([end("tail.x:0:0.15"), end(" Tail.X : 0 : 9e-2, gone.y:1:2")], [0.15, 0.09]);
    for unfit in
        ["tail.x:0:0.4", "tail.x:0:0.05", "tail.x:0.1:0", "tail.x:1:1", "tail.y:-1:1", "other.x:0:0.15"]
    {
        assert_eq!(end(unfit), 0.1, "{unfit}");
    }
    for (text, cause) in [("tail:0:1", "PANEL.x:FROM:TO"), ("tail.z:0:1", "x, y"), ("tail.x:0:far", "far")] {
        let error = view::default_scenario().with(&[("axes", text)]).err().unwrap().to_string();
        assert!(error.starts_with("axes=") && error.contains(cause), "{error}");
    }
}

#[test]
fn names_stay_text_in_svg_and_csv() {
    let mut figure = Figure::new("f", Axis::linear("x", 0.0, 1.0), Axis::linear("y", 0.0, 1.0));
    figure.add(Mark::line(Role::Truth, vec![(0.0, 0.5), (1.0, 0.25)]).labelled("=1+1,\"<b>$x$"));
    let csv = render::csv(&render::plotted(&figure));
    assert_eq!(csv.lines().nth(1), Some(r#""f","'=1+1,""<b>$x$",0.0,,0.5,,"#));
    assert!(render::Sheet::new(&Rich::default(), &[figure], &[]).svg().unwrap().contains("&lt;b&gt;$x$"));
}

#[test]
fn numerals() {
    assert_eq!(
        [0.096, -1234.4, 0.99996, 2.5e-7].map(numeral::brief),
        ["0.0960", "−1,234", "1.00", "2.50×10⁻⁷"]
    );
    assert_eq!([0.05, 1e-9, 200.0].map(numeral::trimmed), ["0.05", "10⁻⁹", "200"]);
    assert_eq!(numeral::resolved(1e6 + 0.002, 0.001), "1,000,000.002");
}

#[test]
fn every_entry_of_the_menus_draws() {
    let laws = concentration_lab::law::ALL
        .iter()
        .map(|family| format!("stat=mean&dist={}", family.signature.example));
    let statistics =
        concentration_lab::stat::ALL.iter().map(|family| format!("stat={}", family.signature.example));
    for link in laws.chain(statistics) {
        let page = page(&format!("n=30&bounds=all&{link}"));
        let svg = render::Sheet::new(&page.sentence, &page.panels, &page.notes).svg().unwrap();
        assert!(page.panels[0].marks.iter().any(|mark| mark.name == "Simulated"), "{link}");
        assert!(!svg.contains("NaN") && !svg.contains('…'), "{link}");
    }
}

use concentration_lab::figure::{Axis, Figure, Mark, Role, numeral};
use concentration_lab::numeric::staircase::{Grain, Staircase};
use concentration_lab::render::{self, Rect, Style};

use super::page;

/// The heading and the value of a series, with the pointer at `x`.
fn read(figure: &Figure, x: f64, name: &str) -> (String, Option<String>) {
    let bounds = Rect::sized((0.0, 0.0), 900.0, 400.0);
    let frame = render::lay_out(figure, [figure.x.span, figure.y.span], bounds, Style::default()).frame;
    let reading = render::read_off(figure, &frame, frame.pixel((x, figure.y.span.value(0.5)))).unwrap();
    (reading.heading, reading.values.into_iter().find(|value| value.0 == name).map(|value| value.1))
}

#[test]
fn bisection_finds_jumps_on_a_slope_and_at_round_numbers() {
    let f = |x: f64| 0.01 * x + f64::from(u8::from(x >= 0.3)) + f64::from(u8::from(x >= 0.7));
    let points = Staircase { grain: Grain::Digits(6), forks: 1 }.points(&[0.0, 1.0], f);
    assert!(points.is_sorted() && points.iter().all(|&(x, y)| y == f(x)));
    let risers = points.windows(2).filter(|pair| pair[1].1 - pair[0].1 > 0.5);
    assert_eq!(
        risers.map(|pair| [pair[0].0, pair[1].0]).collect::<Vec<_>>(),
        [[0.299999, 0.3], [0.699999, 0.7]]
    );
}

#[test]
fn jumps_too_dense_to_find_are_read_as_a_range() {
    let mut figure = Figure::new("f", Axis::linear("x", 0.0, 1.0), Axis::linear("y", 0.0, 1.0));
    figure.add(Mark::line(Role::Truth, vec![(0.0, 0.9), (0.5, 0.9), (1.0, 0.2)]).stepped(true).named("f"));
    assert_eq!([0.25, 0.75].map(|x| read(&figure, x, "f").1.unwrap()), ["0.900", "0.200 to 0.900"]);
}

#[test]
fn a_count_is_read_only_where_it_was_computed() {
    let mut figure = Figure::new("f", Axis::log("n", 1.0, 100.0).whole(), Axis::linear("y", 0.0, 1.0));
    figure.add(Mark::line(Role::Truth, vec![(1.0, 0.9), (10.0, 0.5), (100.0, 0.2)]).named("all"));
    figure.add(Mark::line(Role::Muted, vec![(1.0, 0.9), (100.0, 0.2)]).named("few"));
    assert_eq!(read(&figure, 13.7, "all"), ("n: 10".into(), Some("0.500".into())));
    assert_eq!(read(&figure, 13.7, "few").1, None);
}

/// The chance of more than `k` heads in `n` fair tosses.
fn more_heads(n: u32, k: u32) -> f64 {
    let chance = |j: u32| (0..j).fold(0.5f64.powi(n as i32), |p, i| p * f64::from(n - i) / f64::from(i + 1));
    (k + 1..=n).map(chance).sum()
}

const COIN: &str = "dist=bernoulli(0.5)&stat=mean&n=100&side=upper&tmax=0.3";

#[test]
fn a_coins_tail_is_read_as_steps_with_the_lower_value_at_a_jump() {
    let figure = &page(COIN).panels[0];
    assert_eq!(read(figure, 0.0799, "Exact"), ("deviation t: 0.080".into(), Some("0.0443".into())));
    for thousandths in 1..300 {
        let (t, truth) = (f64::from(thousandths) / 1000.0, more_heads(100, 50 + thousandths / 10));
        assert_eq!(read(figure, t, "Exact").1, Some(numeral::brief(truth)), "{t}");
    }
    for name in ["Simulated", "Simulated, 95% limits"] {
        let [before, at, after] = [0.079, 0.08, 0.089].map(|t| read(figure, t, name).1.unwrap());
        assert!(before != at && at == after, "{name}: {before}, {at}, {after}");
    }
}

#[test]
fn exported_steps_are_true_points_joined_by_treads_and_risers() {
    let plotted = render::plotted(&page(COIN).panels[0]);
    let rows = |name: &str| &plotted.iter().find(|series| series.series == name).unwrap().rows;
    for row in rows("Exact") {
        let truth = more_heads(100, 50 + (100.0 * row[0] + 1e-8) as u32);
        assert!((row[1] / truth - 1.0).abs() < 1e-9, "{row:?}");
    }
    assert!(rows("Exact").iter().any(|row| row[0] == 0.08));
    for name in ["Exact", "Simulated"] {
        assert!(
            rows(name).windows(2).all(|pair| pair[0][1] == pair[1][1] || pair[1][0] - pair[0][0] < 2e-5),
            "{name}"
        );
    }
}

#[test]
fn the_radius_against_delta_and_against_k_takes_only_values_of_the_lattice() {
    let least_radius = |delta: f64| (0..=50).find(|k| more_heads(100, 50 + k) <= delta).unwrap();
    let written = |delta: f64| Some(numeral::brief(f64::from(least_radius(delta)) / 100.0));
    let width = page(&format!("view=width&{COIN}&panels=by-delta"));
    for delta in [0.1, 0.05, 0.044, 0.003, 1e-7] {
        assert_eq!(read(&width.panels[0], delta, "Truth").1, written(delta), "{delta}");
    }
    let union = page("view=union&dist=bernoulli(0.5)&n=100&side=upper&delta=0.05&panels=gaps");
    for k in [1.0, 3.3, 17.0, 444.0, 123_456.0] {
        let (heading, value) = read(&union.panels[0], k, "Exact");
        let k: f64 = heading.rsplit(' ').next().unwrap().replace(',', "").parse().unwrap();
        assert_eq!(value, written(1.0 - 0.95f64.powf(1.0 / k)), "{k}");
    }
}

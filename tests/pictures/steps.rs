use concentration_lab::figure::{Axis, Figure, Mark, Role};
use concentration_lab::numeric::staircase::{Grain, Staircase};
use concentration_lab::render::{self, Rect, Style};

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

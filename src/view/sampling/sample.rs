//! The first picture: one sample, and how f comes of it.

use std::rc::Rc;

use super::shown::{MOST_SHOWN, Reading, Shown};
use crate::figure::{Axis, Dot, Figure, Mark, Pile, Point, Pose, Role, Shape, numeral};
use crate::sample::Companion;
use crate::setup::{Setup, Target};
use crate::stat::gibbs::{Model, UnitScale};
use crate::view::kit::learner;

const NAME: &str = "This sample";
const COINS_IN_A_ROW: usize = 50;

/// `f` is the value as it is written. Coins that are `alone` on the page are drawn large.
pub fn figure(setup: &Setup, shown: Option<&Shown>, f: &str, alone: bool) -> Figure {
    let reading = Reading::of(setup);
    let rows = (setup.n as usize).min(MOST_SHOWN).div_ceil(COINS_IN_A_ROW);
    let share = match reading {
        _ if alone => 2.0,
        Reading::Coins => 0.42 + 0.08 * rows as f64,
        Reading::Values | Reading::Ranks | Reading::Means => 0.85,
        Reading::Blocks | Reading::Fit => 1.2,
        _ => 1.0,
    };
    let mut figure =
        Figure::new("sample", Axis::bare(0.0, 1.0), Axis::bare(0.0, 1.0)).titled(title(setup)).stacked(share);
    let Some(shown) = shown else { return figure };
    let result = match reading {
        Reading::Coins => coins(&mut figure, setup, shown, f, alone),
        Reading::Values | Reading::Ranks | Reading::Means => values(&mut figure, setup, shown, f),
        Reading::Kernel(_) if setup.ignores_law() => agreements(&mut figure, shown, f),
        Reading::Kernel(order) => kernel(&mut figure, setup, shown, order, f),
        Reading::Blocks => blocks(&mut figure, setup, shown, f),
        Reading::Posterior => posterior(&mut figure, setup, shown, f),
        Reading::Fit => fit(&mut figure, setup, shown, f),
    };
    figure.add(result);
    figure.marks.iter_mut().for_each(|mark| mark.lags = true);
    figure
}

/// The observations come one by one, and then what is made of them.
pub fn arrival() -> Pose {
    Rc::new(|figure, progress| {
        let come = |count: usize| (count as f64 * progress / 0.3).ceil() as usize;
        for mark in &mut figure.marks {
            match &mut mark.shape {
                Shape::Pile(pile) => {
                    let come = come(pile.dots.len());
                    pile.dots.iter_mut().skip(come).for_each(|dot| dot.fill = Dot::UNSEEN);
                }
                Shape::Points(points) if !mark.labelled => points.truncate(come(points.len())),
                _ if progress < 0.3 => (mark.opacity, mark.labelled) = (0.0, false),
                _ => {}
            }
        }
    })
}

fn title(setup: &Setup) -> String {
    let how = match Reading::of(setup) {
        Reading::Coins | Reading::Values if setup.is_mean() => "$f$ is its mean".into(),
        Reading::Coins | Reading::Values => "$f$ is computed from it".into(),
        Reading::Ranks => "$f$ weighs each value by its rank".into(),
        Reading::Kernel(_) if setup.ignores_law() => {
            "$f$ is the share of pairs that rise, less that of those that fall".into()
        }
        Reading::Kernel(2) => "$f$ is the mean of $h$ over all pairs, of which some are drawn".into(),
        Reading::Kernel(_) => "$f$ is the mean of $h$ over all triples, of which some are drawn".into(),
        Reading::Blocks => "cut into blocks, in the order drawn; $f$ is the median of their means".into(),
        Reading::Posterior => "it gives each model a probability, and those give $f$".into(),
        Reading::Fit => "$f$ is the fit’s true loss, less its loss on this sample".into(),
        Reading::Means => format!(
            "for each of {} means; $f$ is the worst deviation",
            numeral::count(setup.target.columns())
        ),
    };
    let size = if setup.target.is_centred() { setup.n.into() } else { setup.target.columns() };
    let thinned = if size > MOST_SHOWN as f64 { format!(" ({MOST_SHOWN} shown)") } else { String::new() };
    let n = numeral::count(setup.n.into());
    if setup.target.is_centred() {
        format!("1. One sample of {n}{thinned}: {how}")
    } else {
        format!("1. One sample of {n} {how}{thinned}")
    }
}

fn pile(pile: Pile) -> Mark {
    Mark::new(Role::Muted, Shape::Pile(Box::new(pile))).named(NAME)
}

fn result(shape: Shape, words: String) -> Mark {
    Mark::new(Role::Accent, shape).sized(2.5).labelled(words)
}

/// In the order drawn, the larger value filled.
fn coins(figure: &mut Figure, setup: &Setup, shown: &Shown, f: &str, alone: bool) -> Mark {
    let (low, high) = setup.law.support();
    let (low, high, count) = (setup.law.origin + low, setup.law.origin + high, shown.points.len());
    let row = if !alone {
        COINS_IN_A_ROW
    } else if count <= 60 {
        10
    } else {
        20
    };
    let dot = |(index, point): (usize, &Point)| Dot {
        x: (index % row) as f64,
        role: Role::Truth,
        fill: f64::from(u8::from(point.0 > 0.5 * (low + high))),
    };
    let dots = shown.points.iter().enumerate().map(dot).collect();
    let mut coins = Pile { keeps_apart: true, height: 0.6, ..Pile::new(dots, 0.0, 1.0) };
    let mut place = (count.clamp(30, row.max(30)) as f64 - 0.5, 1.0);
    figure.x = Axis::bare(-0.5, place.0);
    if alone {
        (coins.largest, coins.height, place) = (44.0, 0.8, (0.5 * row as f64, 0.85));
        figure.x = Axis::bare(-0.2 * row as f64 - 0.5, 1.2 * row as f64 - 0.5);
    }
    figure.add(pile(coins));
    let (larger, n) = (shown.workings[0], f64::from(setup.n));
    let [larger, smaller, n] = [larger, n - larger, n].map(numeral::count);
    let sum = if (low, high) == (0.0, 1.0) {
        larger
    } else {
        format!("({larger} × {} + {smaller} × {})", numeral::trimmed(high), numeral::trimmed(low))
    };
    result(Shape::Text(place), format!("f = {sum}/{n} = {f}"))
}

fn extent(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), x| (low.min(x), high.max(x)))
}

/// It holds the law's bulk as well as the sample, so that it seldom moves from one sample to the next.
fn value_axis(setup: &Setup, shown: &Shown) -> Axis {
    let (law, (least, most)) = (setup.source(), extent(shown.points.iter().map(|point| point.0)));
    let (centre, (lo, hi)) = (law.centre(), law.observed());
    let reach = law.spread() * if setup.target.is_centred() { 3.5 } else { 4.0 / f64::from(setup.n).sqrt() };
    let low = least.min(law.origin + lo.max(centre - reach));
    let high = most.max(law.origin + hi.min(centre + reach));
    let rounded = Axis::linear("", low, high).rounded().span;
    let margin = 0.03 * (rounded.to - rounded.from);
    Axis::linear("", rounded.from - margin, rounded.to + margin).following()
}

/// A dot plot of the observations, or of the K means.
fn values(figure: &mut Figure, setup: &Setup, shown: &Shown, f: &str) -> Mark {
    let (reading, law, points) = (Reading::of(setup), &setup.law, &shown.points);
    figure.x = value_axis(setup, shown);
    let heaviest = extent(points.iter().map(|point| point.1.abs())).1.max(f64::MIN_POSITIVE);
    let fill = |weight: f64| match weight.abs() / heaviest {
        _ if reading != Reading::Ranks => 1.0,
        0.0 => 0.0,
        share => 0.3 + 0.7 * share,
    };
    let mut dots: Vec<Dot> =
        points.iter().map(|&(x, y)| Dot { x, role: Role::Truth, fill: fill(y) }).collect();
    let gaps = law.atoms().windows(2).map(|pair| pair[1].x - pair[0].x);
    let gap = gaps.reduce(f64::min).filter(|_| law.is_discrete()).unwrap_or(0.0);
    let (anchor, last) = (points[0].0, dots.len() - 1);
    if let Target::WorstOf { centre, .. } = setup.target {
        dots[last].role = Role::Accent;
        let (truth, worst) = (law.origin + centre, dots[last].x);
        figure.add(pile(Pile { height: 0.7, ..Pile::new(dots, anchor, gap / f64::from(setup.n)) }));
        figure.add(Mark::new(Role::Muted, Shape::VerticalRule(truth)).named("True mean"));
        return result(Shape::Segments(vec![((truth, 0.75), (worst, 0.75))]), format!("f = {f}"));
    }
    figure.add(pile(Pile { height: 0.7, ..Pile::new(dots, anchor, gap) }));
    if reading == Reading::Ranks {
        let weights = points.iter().map(|&(x, weight)| (x, 0.02 + 0.9 * weight.abs() / heaviest)).collect();
        figure.add(Mark::line(Role::Series(0), weights).dashed(&[]).sized(2.0).labelled("weight"));
        let unread: Vec<Point> =
            points.iter().filter(|point| point.1 == 0.0).map(|point| (point.0, 0.3)).collect();
        let ends = unread.first().into_iter().chain(unread.last().filter(|_| points[last].1 == 0.0));
        figure.marks.extend(
            ends.last().map(|&at| Mark::new(Role::Muted, Shape::Text(at)).labelled("hollow: no weight")),
        );
    }
    // Only an average of the observations has a place among them.
    let is_placed = setup.is_mean() || reading == Reading::Ranks;
    let place =
        if is_placed { Shape::VerticalRule(shown.value) } else { Shape::Text((figure.x.span.to, 1.0)) };
    let n = f64::from(setup.n);
    let sum = format!("{}/{} = ", numeral::trimmed(n * shown.value), numeral::count(n));
    result(place, format!("f = {}{f}", if setup.is_mean() && n > 1.0 { &sum } else { "" }))
}

/// Lines rise from the members of a pair to the height of its kernel.
fn kernel(figure: &mut Figure, setup: &Setup, shown: &Shown, order: usize, f: &str) -> Mark {
    let (low, high) = extent(shown.workings.iter().copied().chain([0.0, shown.value]));
    let heights = Axis::linear("$h$", low, high).rounded().span;
    let (ground, room) = (heights.from, 0.1 * (heights.to - heights.from));
    (figure.x, figure.y) =
        (value_axis(setup, shown), Axis::linear("$h$", ground - room, heights.to).following());
    let (mut legs, mut tops) = (Vec::new(), Vec::new());
    for (group, &h) in shown.points.windows(order).zip(&shown.workings) {
        let top = (group.iter().map(|point| point.0).sum::<f64>() / order as f64, h);
        legs.extend(group.iter().map(|point| ((point.0, ground), top)));
        tops.push(top);
    }
    figure.add(Mark::new(Role::Series(0), Shape::Segments(legs)).dashed(&[]).sized(1.0).faded(0.3));
    figure.add(Mark::points(Role::Series(0), tops).sized(3.0).named("Kernel"));
    let observed = shown.points.iter().map(|point| (point.0, ground)).collect();
    figure.add(learner::dots(Role::Truth, observed, shown.points.len()).named(NAME));
    result(Shape::HorizontalRule(shown.value), format!("f = {f}"))
}

/// The observations from left to right, and each block's mean across it.
fn blocks(figure: &mut Figure, setup: &Setup, shown: &Shown, f: &str) -> Mark {
    let (n, count, means) = (f64::from(setup.n), shown.points.len(), &shown.workings);
    let size = (n / means.len() as f64).floor();
    let (low, high) = extent(shown.points.iter().map(|point| point.0).chain(means.iter().copied()));
    let room = 0.08 * (high - low);
    (figure.x, figure.y) = (Axis::bare(0.0, 1.3 * n), Axis::linear("", low - room, high + room).following());
    let (span, edge) = (figure.y.span, |block: usize| block as f64 * size);
    if means.len() <= COINS_IN_A_ROW {
        let borders = (0..=means.len()).map(|block| ((edge(block), span.from), (edge(block), span.to)));
        figure.add(Mark::new(Role::Muted, Shape::Segments(borders.collect())).sized(1.0).faded(0.4));
    }
    let placed = |(index, point): (usize, &Point)| ((index as f64 + 0.5) * n / count as f64, point.0);
    let observed = shown.points.iter().enumerate().map(placed).collect();
    figure.add(learner::dots(Role::Muted, observed, usize::MAX).named(NAME));
    let across =
        means.iter().enumerate().map(|(block, &mean)| ((edge(block), mean), (edge(block + 1), mean)));
    figure
        .add(Mark::new(Role::Series(0), Shape::Segments(across.collect())).dashed(&[]).named("Block means"));
    result(Shape::HorizontalRule(shown.value), format!("f = {f}")).sized(1.5)
}

/// Observations in the plane, with some pairs joined.
fn agreements(figure: &mut Figure, shown: &Shown, f: &str) -> Mark {
    let reach = extent(shown.points.iter().flat_map(|point| [point.0.abs(), point.1.abs()])).1.max(3.0);
    (figure.x, figure.y) = (Axis::bare(-reach, reach), Axis::bare(-reach, reach));
    for (sign, role, name) in [(1.0, Role::Series(0), "rises"), (-1.0, Role::Series(1), "falls")] {
        let pairs = shown.points.windows(2).zip(&shown.workings).filter(|pair| sign * pair.1 > 0.0);
        let joined: Vec<_> = pairs.map(|(pair, _)| (pair[0], pair[1])).collect();
        if !joined.is_empty() {
            figure.add(Mark::new(role, Shape::Segments(joined)).dashed(&[]).sized(1.5).labelled(name));
        }
    }
    figure.add(learner::dots(Role::Truth, shown.points.clone(), shown.points.len()).named(NAME));
    result(Shape::Text((reach, reach)), format!("f = {f}"))
}

/// The observations on [0, 1], at a height for each label.
fn add_data(figure: &mut Figure, setup: &Setup, shown: &Shown, height: &dyn Fn(f64) -> f64) {
    let scale = UnitScale::of(&setup.law).expect("the statistic was built");
    let data: Vec<Point> = shown.points.iter().map(|&(x, y)| (scale.u(x - setup.law.origin), y)).collect();
    figure.x = Axis::linear("", -0.03, 1.03).following();
    if setup.stat.reads().companion == Companion::None {
        let row = data.iter().map(|point| (point.0, height(0.5))).collect();
        figure.add(learner::dots(Role::Truth, row, data.len()).named(NAME));
    } else {
        figure.marks.extend(learner::labelled_dots(&data, height));
    }
}

fn posterior(figure: &mut Figure, setup: &Setup, shown: &Shown, f: &str) -> Mark {
    let (model, tallest) = (Model::new(&setup.args), extent(shown.workings.iter().copied()).1);
    figure.y = Axis::bare(-0.45 * tallest, 1.5 * tallest);
    add_data(figure, setup, shown, &|label| (0.18 * label - 0.32) * tallest);
    let half = 0.5 / model.models as f64;
    let bars =
        model.locations().zip(&shown.workings).map(|(omega, &chance)| (omega - half, omega + half, chance));
    figure.add(Mark::new(Role::Muted, Shape::Bars(bars.collect())).faded(0.55).labelled("posterior"));
    result(Shape::Text((1.03, 1.5 * tallest)), format!("f = {f}"))
}

fn fit(figure: &mut Figure, setup: &Setup, shown: &Shown, f: &str) -> Mark {
    let [slope, intercept, true_loss, own_loss] = shown.workings[..] else {
        unreachable!("a fit has four numbers")
    };
    figure.y = Axis::linear("label", -0.15, 1.9).named(vec![(0.0, "0".into()), (1.0, "1".into())]);
    add_data(figure, setup, shown, &|label| label);
    let logistic = setup.args.choice("loss", &[true, false]);
    figure.add(learner::fit_curve(Role::Truth, [slope, intercept], logistic).sized(2.0).labelled("fit"));
    let [true_loss, own_loss] = [true_loss, own_loss].map(|loss| numeral::significant(loss, 4));
    result(Shape::Text((1.03, 1.9)), format!("f = {true_loss} − {own_loss} = {f}"))
}

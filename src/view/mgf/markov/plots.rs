//! The step under a cover; the same times the density, where areas are chances; and the means against t.

use super::cover::Cover;
use crate::figure::{Axis, Figure, Mark, Point, Role, Shape, numeral};
use crate::law::Law;
use crate::numeric::staircase::{Grain, Staircase};
use crate::view::mgf::cells::cells;
use crate::view::mgf::deviation::Deviation;

const MOST_BARS: usize = 120;
/// As a share of the window.
const WIDEST_BAR: f64 = 0.06;
const POINTS: u32 = 160;
/// The height at which the covers leave the picture.
const TOP: f64 = 2.2;

pub struct Scene<'a> {
    law: &'a Law,
    deviation: Deviation,
    /// Those that exist.
    covers: Vec<Cover>,
    chosen: Cover,
    /// The deviations in sight.
    window: (f64, f64),
    /// (left, right, mass), as deviations.
    cells: Vec<(f64, f64, f64)>,
    is_atomic: bool,
}

/// The chance of a deviation beyond t, on the side `sign`.
pub fn truth(law: &Law, t: f64, Deviation { sign, tie, .. }: Deviation) -> f64 {
    let level = law.cdf(law.centre() + t + sign * tie);
    if sign > 0.0 { level.above } else { level.below }
}

fn grid((from, to): (f64, f64)) -> Vec<f64> {
    (0..=POINTS).map(|i| from + (to - from) * f64::from(i) / f64::from(POINTS)).collect()
}

impl<'a> Scene<'a> {
    pub fn new(law: &'a Law, deviation: Deviation, covers: &[Cover], chosen: Cover) -> Self {
        let (Deviation { t, range, .. }, mean, (lo, hi)) = (deviation, law.centre(), law.support());
        // An end of the law is shown if it is near, or one of a few atoms.
        let is_few = law.is_discrete() && law.atoms().len() <= 12;
        let reaching = |usual: f64, end: f64| {
            if is_few && lo < hi || (end / usual - 1.25).abs() < 0.26 { end } else { usual }
        };
        let window = (reaching(range.0, lo - mean).min(t), reaching(range.1, hi - mean).max(t));
        let slack = 1e-12 * (window.1 - window.0);
        let (mut cells, is_atomic) =
            cells(law, (mean + window.0 - slack, mean + window.1 + slack), MOST_BARS);
        for (left, right, mass) in &mut cells {
            // A wide bar would seem to lie on both sides of t.
            let excess = if is_atomic { *right - *left - WIDEST_BAR * (window.1 - window.0) } else { 0.0 };
            let trim = 0.5 * excess.max(0.0);
            (*left, *right, *mass) = (*left + trim - mean, *right - trim - mean, mass.max(0.0));
        }
        let covers = covers.iter().copied().filter(|cover| cover.fault(t).is_none()).collect();
        Self { law, deviation, covers, chosen, window, cells, is_atomic }
    }

    fn step(&self, x: f64) -> f64 {
        let Deviation { t, sign, tie, .. } = self.deviation;
        f64::from(u8::from(sign * (x - t) > tie + 1e-12 * (self.window.1 - self.window.0)))
    }

    fn x_axis(&self) -> Axis {
        let (from, to) = self.window;
        let margin = (0.04 * (to - from)).max(self.cells.first().map_or(0.0, |cell| 0.6 * (cell.1 - cell.0)));
        Axis::linear("$x = X − μ$", from - margin, to + margin)
    }

    /// Just before t and just after it.
    fn jump(&self) -> [f64; 2] {
        [-1e-9, 1e-9].map(|share| self.deviation.t + share * (self.window.1 - self.window.0))
    }

    /// Each atom's chance, or the density, with a point on either side of t.
    fn weights(&self) -> Vec<Point> {
        let mut points = Vec::new();
        for &(left, right, mass) in &self.cells {
            let weight = if self.is_atomic { mass } else { mass / (right - left) };
            if self.is_atomic || !(left..right).contains(&self.deviation.t) {
                points.push((0.5 * (left + right), weight));
            } else {
                points.extend(self.jump().map(|x| (x, weight)));
            }
        }
        points
    }

    /// Where the weights times a function are largest, and how large.
    fn peak(&self, factor: &dyn Fn(f64) -> f64) -> Point {
        let heights = self.weights().into_iter().map(|(x, weight)| (x, weight * factor(x)));
        heights.fold(
            (self.deviation.t, f64::MIN_POSITIVE),
            |best, next| if next.1 > best.1 { next } else { best },
        )
    }

    /// The law's weights times a function, as bars or as an area that starts from those times `floor`.
    fn weighted(&self, role: Role, floor: &dyn Fn(f64) -> f64, factor: &dyn Fn(f64) -> f64) -> Mark {
        let weights = self.weights().into_iter();
        if self.is_atomic {
            let bars =
                weights.zip(&self.cells).map(|((x, weight), cell)| (cell.0, cell.1, weight * factor(x)));
            return Mark::new(role, Shape::Bars(bars.filter(|bar| bar.2 > 0.0).collect()));
        }
        let rows = weights.map(|(x, weight)| (x, weight * floor(x), weight * factor(x)));
        Mark { opacity: 1.0, ..Mark::new(role, Shape::Band(rows.collect())) }
    }

    pub fn cover(&self) -> Figure {
        let (Deviation { t, sign, .. }, x) = (self.deviation, self.x_axis());
        let (cover, ends) = (self.chosen, (x.span.from, x.span.to));
        let [name, noun, formula, _] = cover.words();
        let mut figure = Figure::new("markov", x, Axis::linear("", 0.0, TOP))
            .titled(format!("{name}’s {noun}: {formula}"));
        let (mode, tallest) = self.peak(&|_| 1.0);
        figure.add(self.weighted(Role::Muted, &|_| 0.0, &|_| 0.7 / tallest).faded(0.3).named("Law of X"));
        let name = if self.is_atomic { "law\u{a0}of\u{a0}X" } else { "density" };
        figure.add(Mark::new(Role::Muted, Shape::Text((mode, 0.7))).labelled(name));
        if cover.fault(t).is_none() {
            let mut xs = grid(ends);
            let place = xs.partition_point(|&x| x < t);
            xs.splice(place..place, self.jump());
            let rows = xs.iter().map(|&x| (x, self.step(x), cover.height(x, t).max(self.step(x))));
            figure.add(Mark::new(cover.role(), Shape::Band(rows.collect())).named("Waste"));
            let curve = Mark::formula(cover.role(), move |x| Some(cover.height(x, t)).filter(|y| *y >= 0.0));
            figure.add(curve.labelled(noun));
        }
        let [left, right] = if sign > 0.0 { [0.0, 1.0] } else { [1.0, 0.0] };
        let step = Mark::line(Role::Truth, vec![(ends.0, left), (t, left), (t, right), (ends.1, right)]);
        figure.add(step.sized(4.0).labelled(if sign > 0.0 {
            "step 1{x\u{a0}>\u{a0}t}"
        } else {
            "step 1{x\u{a0}<\u{a0}t}"
        }));
        figure.handles.push(self.deviation.handle());
        figure
    }

    pub fn waste(&self) -> Figure {
        let (t, cover) = (self.deviation.t, self.chosen);
        let is_covered = cover.fault(t).is_none();
        let height = |x: f64| if is_covered { cover.height(x, t).max(self.step(x)) } else { self.step(x) };
        let peak = self.peak(&height);
        let in_sight: f64 = self.cells.iter().map(|cell| cell.2 * height(0.5 * (cell.0 + cell.1))).sum();
        let title = match 1.0 - in_sight / cover.mean(t) {
            _ if is_covered && cover.mean(t).is_infinite() => {
                "Times the law: the waste goes on without end".into()
            }
            share if is_covered && share > 0.1 => {
                format!("Times the law; {:.0}% lies outside the frame", 100.0 * share)
            }
            _ if self.is_atomic => "Times the law: the bars add up to the bound".into(),
            _ => String::from("Times the density: the area is the bound"),
        };
        let mut figure = Figure::new("waste", self.x_axis(), Axis::bare(0.0, 1.4 * peak.1)).titled(title);
        let (chance, waste) =
            (truth(self.law, t, self.deviation), cover.mean(t) - truth(self.law, t, self.deviation));
        if is_covered {
            let area = self.weighted(cover.role(), &|x| self.step(x), &height);
            figure.add(area.faded(0.4).named("Waste"));
            let name = format!("waste {}", numeral::brief(waste.max(0.0)));
            figure.add(Mark::new(cover.role(), Shape::Text(peak)).labelled(name));
        }
        let mut area = self.weighted(Role::Truth, &|_| 0.0, &|x| self.step(x));
        if let Shape::Band(rows) = &mut area.shape {
            rows.retain(|row| self.step(row.0) > 0.0);
        }
        let is_seen = self.weights().iter().any(|&(x, weight)| weight * self.step(x) > 0.0);
        let name = format!("chance {}", numeral::brief(chance));
        figure.add(if is_seen { area } else { Mark::new(Role::Truth, Shape::Text((t, 0.0))) }.labelled(name));
        figure.handles.push(self.deviation.handle());
        figure
    }

    pub fn by_deviation(&self) -> Figure {
        let (deviation @ Deviation { t, sign, .. }, x) = (self.deviation, self.x_axis().span);
        let ends = if sign > 0.0 { (0.0, x.to) } else { (x.from, 0.0) };
        let (chance, xs) = (|t: f64| truth(self.law, t, deviation), grid(ends));
        let is_stepped = !self.law.atoms().is_empty();
        let points = if is_stepped {
            Staircase { grain: Grain::Digits(6), forks: 1 }.points(&xs, chance)
        } else {
            xs.iter().map(|&t| (t, chance(t))).collect()
        };
        let least = points.iter().map(|point| point.1).filter(|&p| p > 0.0).fold(0.1, f64::min);
        let floor = 0.3 * least.max(chance(t).clamp(1e-300, 1e-8));
        let mut figure = Figure::new(
            "by-t",
            Axis::linear("deviation $t$", ends.0, ends.1),
            Axis::log("chance", floor, 2.0).rounded(),
        )
        .titled("Each cover’s mean at every $t$, with $λ$ held")
        .wide();
        for &cover in self.covers.iter().filter(|cover| cover.mean(t).is_finite()) {
            let mean = move |t: f64| Some(cover.mean(t).min(1e300)).filter(|_| cover.fault(t).is_none());
            figure.add(Mark::formula(cover.role(), mean).labelled(cover.words()[0]));
            figure.add(Mark::points(cover.role(), vec![(t, cover.mean(t))]));
        }
        figure.add(Mark::line(Role::Truth, points).stepped(is_stepped).labelled("Truth"));
        figure.add(Mark::points(Role::Truth, vec![(t, chance(t))]));
        figure.handles.push(deviation.handle());
        figure
    }
}

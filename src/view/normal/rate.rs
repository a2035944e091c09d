//! The distance against n.

use super::{
    APPROXIMATED, BOUND, COROLLARY, EMPIRICAL, FROM_RATES, FROM_SAMPLE, FROM_SIGMA, MEASURED, Size, judged,
};
use crate::analysis::Radius;
use crate::bound::weak::{self, TRIVIAL_DISTANCE};
use crate::figure::{Figure, Mark, Point, Role, Shape, numeral};
use crate::scenario::Scenario;
use crate::setup::MAX_N;
use crate::view::kit::{Page, Row, sizes};

/// An approximated distance may leave the frame here, and not squash the bounds.
const LOWEST: f64 = 1e-4;

/// Constants that serve every size in the picture: M ≤ a/n, J ≤ b/n and σ ≥ c·n⁻ᵖ.
#[derive(Clone, Copy)]
pub struct Corollary {
    a: f64,
    b: f64,
    c: f64,
    p: f64,
}

impl Corollary {
    /// None unless the interactions are weak, so that n·J has levelled off by the end of the sweep.
    pub fn fit(all: &[Size], here: &Size, p: f64) -> Option<Self> {
        let scaled = |size: &Size| Some(size.summary.n() * size.summary.sensitivity()?.j);
        let [.., earlier, _, _, last] = all else { return None };
        if scaled(last)? > 2.0 * scaled(earlier)? {
            return None;
        }
        let own = |size: &Size| {
            let (n, sensitivity) = (size.summary.n(), size.summary.sensitivity()?);
            Some(Self {
                a: n * sensitivity.m,
                b: n * sensitivity.j,
                c: size.least_variance?.sqrt() * n.powf(p),
                p,
            })
        };
        own(here)?;
        let all = all.iter().chain([here]).filter_map(own);
        all.reduce(|x, y| Self { a: x.a.max(y.a), b: x.b.max(y.b), c: x.c.min(y.c), p })
    }

    fn at(self, n: f64) -> f64 {
        weak::normal_rate((self.a, self.b), self.c, self.p, n)
    }

    pub fn row(self, page: &mut Page, n: f64) -> Row {
        for (name, value) in [("corollary", self.at(n)), ("a", self.a), ("b", self.b), ("C", self.c)] {
            page.number(name, value);
        }
        let [a, b, c] = [self.a, self.b, self.c].map(numeral::brief);
        let slope = numeral::fixed(3.0 * self.p - 2.0, 2);
        let remark =
            format!("$M ≤ {a}/n$, $J ≤ {b}/n$, $σ ≥ {c}/nᵖ$; slope {slope}, so it falls only for $p$ < ⅔");
        let formula = r"\sigma \ge C n^{-p} \;\Rightarrow\; d \le \frac{C a (a + b) + a^3}{C^3 n^{2 - 3p}}";
        sizes::quantity(FROM_RATES, COROLLARY, judged(self.at(n)), &remark, formula)
    }
}

pub fn figure(scenario: &Scenario, all: &[Size], here: &Size, corollary: Option<Corollary>) -> Figure {
    let delta = scenario.number("delta");
    let along = |height: &dyn Fn(&Size) -> Option<f64>| -> Vec<Point> {
        all.iter().filter_map(|size| Some((size.summary.n(), height(size)?))).collect()
    };

    let lines = [
        (EMPIRICAL, "Empirical", FROM_SAMPLE, along(&|size| size.empirical(delta)?)),
        (
            COROLLARY,
            "Corollary",
            FROM_RATES,
            along(&|size| size.bound().and(Some(corollary?.at(size.summary.n())))),
        ),
        (BOUND, "Bound", FROM_SIGMA, along(&Size::bound)),
        // The line breaks off where it would only follow the noise.
        (
            Role::Truth,
            "Measured",
            MEASURED,
            along(&|size| Some(size.measured()?.value().unwrap_or(f64::NAN))),
        ),
    ];
    let floor = all.iter().filter_map(|size| Some(size.distance?.floor)).reduce(f64::min);
    let least_bound = lines[2].3.iter().map(|point| point.1).reduce(f64::min);
    let last = all.iter().rev().find_map(|size| size.approximated);
    let heights = [
        floor.unwrap_or(0.01) / 2.0,
        here.bound().unwrap_or(1.0),
        last.map_or(1.0, |last| last.lo.max(LOWEST)),
        here.approximated.map_or(1.0, |here| here.lo),
        least_bound.map_or(1.0, |_| 40.0),
        least_bound.map_or(1.0, |bound| 6.0 * bound),
        here.bound().map_or(1.0, |bound| 6.0 * bound),
    ];
    let mut figure =
        Figure::new("distance", sizes::axis(scenario, MAX_N), sizes::log_axis("distance $d$", &heights))
            .titled("Distance from normal: the area between the cdfs")
            .wide();

    let everywhere = (0.0, f64::INFINITY);
    let trivial = Shape::Region { x: everywhere, y: (TRIVIAL_DISTANCE, f64::INFINITY) };
    figure
        .marks
        .extend(least_bound.map(|_| Mark::new(Role::Muted, trivial).labelled("above √2: says nothing")));
    figure.marks.extend(limits(all));
    for (role, name, tag, points) in
        lines.into_iter().filter(|line| line.3.iter().any(|point| !point.1.is_nan()))
    {
        figure.add(Mark::line(role, points).labelled(name).tagged(tag).lagging());
    }
    figure.marks.extend(continuation(all));
    let n = here.summary.n();
    figure.marks.extend(here.bound().map(|bound| Mark::points(BOUND, vec![(n, bound)])));
    let approximated = here.approximated.map(|Radius { value, lo, hi }| (Some(value), (lo, hi)));
    if let Some((value, (lo, hi))) =
        approximated.or(here.measured().map(|seen| (seen.value(), seen.limits())))
    {
        let bar = Shape::Segments(vec![((n, lo.max(figure.y.span.from)), (n, hi))]);
        figure.add(Mark::new(Role::Truth, bar).sized(6.0).faded(0.5));
        figure.marks.extend(value.map(|value| Mark::points(Role::Truth, vec![(n, value)])));
    }
    figure.handles.push(sizes::rule(scenario));
    figure
}

/// Where the measurement gives only an upper limit and no approximation does better, its band says so.
fn limits(all: &[Size]) -> Vec<Mark> {
    let measured = all.iter().filter(|size| size.approximated.is_none());
    let rows = measured.filter_map(|size| Some((size.summary.n(), size.measured()?.limits())));
    let rows: Vec<_> = rows.map(|(n, (lo, hi))| (n, lo, hi)).collect();
    let unresolved: Vec<_> = rows.iter().rev().take_while(|row| row.1 == 0.0).collect();
    let remark = unresolved.get(unresolved.len() / 2).map(|&&(n, _, hi)| {
        Mark::new(Role::Muted, Shape::Text((n, hi))).labelled("too\u{a0}small\u{a0}to\u{a0}measure").lagging()
    });
    let band = (!rows.is_empty())
        .then(|| Mark::new(Role::Truth, Shape::Band(rows)).named("Measured, 95% limits").lagging());
    band.into_iter().chain(remark).collect()
}

/// A dotted line in its limits, from the last distance that the runs resolve.
fn continuation(all: &[Size]) -> Vec<Mark> {
    let found: Vec<_> = all.iter().filter_map(|size| Some((size.summary.n(), size.approximated?))).collect();
    if found.is_empty() {
        return Vec::new();
    }
    let start = all.iter().rev().find_map(|size| Some((size.summary.n(), size.resolved()?)));
    let points = start.into_iter().chain(found.iter().map(|(n, at)| (*n, at.value))).collect();
    let band = Shape::Band(found.iter().map(|(n, at)| (*n, at.lo, at.hi)).collect());
    vec![
        Mark::new(Role::Truth, band).named("Approximated, limits").lagging(),
        sizes::approximated_line(Role::Truth, points).labelled("Approximated").tagged(APPROXIMATED).lagging(),
    ]
}

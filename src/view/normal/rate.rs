//! The distance against n.

use super::{BOUND, COROLLARY, EMPIRICAL, Size, judged};
use crate::bound::weak::{self, TRIVIAL_DISTANCE};
use crate::figure::{Figure, Mark, Point, Role, Shape, numeral};
use crate::scenario::Scenario;
use crate::setup::MAX_N;
use crate::view::kit::{Page, Row, sizes};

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
        let remark = format!("$a$ = {a}, $b$ = {b}, $C$ = {c}; slope {slope}, so it falls only for $p$ < ⅔");
        let formula = r"\sigma \ge C n^{-p} \;\Rightarrow\; d \le \frac{C a (a + b) + a^3}{C^3 n^{2 - 3p}}";
        sizes::quantity("Corollary", COROLLARY, judged(self.at(n)), &remark, formula)
    }
}

pub fn figure(scenario: &Scenario, all: &[Size], here: &Size, corollary: Option<Corollary>) -> Figure {
    let delta = scenario.number("delta");
    let along = |height: &dyn Fn(&Size) -> Option<f64>| -> Vec<Point> {
        all.iter().filter_map(|size| Some((size.summary.n(), height(size)?))).collect()
    };
    let silent = all.iter().rposition(|size| size.empirical(delta) == Some(None));

    let lines = [
        (EMPIRICAL, "Empirical", along(&|size| size.empirical(delta)?)),
        (COROLLARY, "Corollary", along(&|size| size.bound().and(Some(corollary?.at(size.summary.n()))))),
        (BOUND, "Bound", along(&Size::bound)),
        // The line breaks off where it would only follow the noise.
        (Role::Truth, "Measured", along(&|size| Some(size.measured()?.value().unwrap_or(f64::NAN)))),
    ];
    let measured: Vec<_> = all.iter().filter_map(|size| Some((size.summary.n(), size.distance?))).collect();
    let floor = measured.iter().map(|(_, distance)| distance.floor).reduce(f64::min);
    let least_bound = lines[2].2.iter().map(|point| point.1).reduce(f64::min);
    let heights = [
        floor.unwrap_or(0.01) / 2.0,
        here.bound().unwrap_or(1.0),
        40.0,
        6.0 * least_bound.unwrap_or(1.0),
        6.0 * here.bound().unwrap_or(1.0),
    ];
    let mut figure =
        Figure::new("distance", sizes::axis(scenario, MAX_N), sizes::log_axis("distance $d$", &heights))
            .titled("Wasserstein distance to the normal law")
            .wide();

    let everywhere = (0.0, f64::INFINITY);
    let trivial = Shape::Region { x: everywhere, y: (TRIVIAL_DISTANCE, f64::INFINITY) };
    figure.add(Mark::new(Role::Muted, trivial).labelled("above √2: says nothing"));
    if let Some(last) = silent {
        let strip =
            Shape::Region { x: (0.0, all[last].summary.n()), y: (figure.y.span.value(0.87), f64::INFINITY) };
        figure.add(Mark::new(EMPIRICAL, strip).labelled("no\u{a0}empirical\u{a0}conclusion").lagging());
    }
    if floor.is_some() {
        let band = all.iter().filter_map(|size| Some((size.summary.n(), size.measured()?.limits())));
        let band = band.map(|(n, (lo, hi))| (n, lo, hi));
        figure
            .add(Mark::new(Role::Truth, Shape::Band(band.collect())).named("Measured, 95% limits").lagging());
        let floors = measured.iter().map(|(n, distance)| (*n, distance.floor)).collect();
        figure.add(
            Mark::line(Role::Muted, floors).dashed(&[2.0, 2.0]).sized(2.0).labelled("noise floor").lagging(),
        );
    }
    for (role, name, points) in lines.into_iter().filter(|line| line.2.iter().any(|point| !point.1.is_nan()))
    {
        figure.add(Mark::line(role, points).labelled(name).lagging());
    }
    let n = here.summary.n();
    figure.marks.extend(here.bound().map(|bound| Mark::points(BOUND, vec![(n, bound)])));
    if let Some(measured) = here.measured() {
        let (lo, hi) = measured.limits();
        let bar = Shape::Segments(vec![((n, lo.max(figure.y.span.from)), (n, hi))]);
        figure.add(Mark::new(Role::Truth, bar).sized(6.0).faded(0.5));
        figure.marks.extend(measured.value().map(|value| Mark::points(Role::Truth, vec![(n, value)])));
    }
    figure.handles.push(sizes::rule(scenario));
    figure
}

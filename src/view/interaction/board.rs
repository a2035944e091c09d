//! The observations that the reader drags, and the keys that hold them.

use super::outer::Outer;
use crate::analysis::differences::{Site, Swap, Witness, window};
use crate::figure::{Axis, Changes, Figure, Freedom, Handle, Mark as Drawn, Point, Role, Shape, numeral};
use crate::input::show;
use crate::numeric::Level;
use crate::sample::Companion;
use crate::scenario::Scenario;
use crate::setup::Setup;
use std::rc::Rc;

pub const MOST: usize = 24;
pub const ROLES: [Role; 2] = [Role::Series(1), Role::Series(0)];

/// The opening sample, as quantiles of the law.
const DOZEN: [f64; 12] = [0.4, 0.08, 0.95, 0.86, 0.75, 0.66, 0.57, 0.48, 0.33, 0.26, 0.15, 0.03];
const REPLACEMENTS: [f64; 2] = [0.2, 0.62];

#[derive(Clone)]
pub struct Board {
    /// The statistic of as many observations as there are here.
    pub setup: Rc<Setup>,
    pub outer: Outer,
    /// The observations, then the replacements of the first two. Each coordinate is a share of its window.
    shares: Vec<Point>,
    window: (f64, f64),
    companion: Companion,
}

impl Board {
    /// None if the statistic needs more observations than `points` has.
    pub fn new(scenario: &Scenario, outer: Outer) -> Option<Self> {
        let (law, window, companion) =
            (scenario.setup.source(), window(&scenario.setup), scenario.setup.stat.reads().companion);
        let usual = |&level: &f64| {
            let share = (law.quantile(Level::below(level)) - window.0) / (window.1 - window.0);
            // The quantiles of a discrete law would sit on top of each other.
            if law.atoms().is_empty() && share.is_finite() { rounded(share.clamp(0.0, 1.0)) } else { level }
        };
        let mut xs = scenario.numbers("points").to_vec();
        if xs.is_empty() {
            xs = DOZEN.iter().map(usual).collect();
        }
        let setup = scenario.setup.with_n(xs.len() as u32).ok().filter(|setup| setup.n >= 2)?;
        xs.extend(
            (0..2).map(|i| {
                scenario.numbers("swaps").get(i).copied().unwrap_or_else(|| usual(&REPLACEMENTS[i]))
            }),
        );
        let second = |(i, x): (usize, f64)| {
            let given = scenario.numbers("marks").get(i).copied();
            match companion {
                Companion::None => (x, 0.0),
                Companion::Label { .. } => (x, given.unwrap_or(x).round()),
                Companion::Partner { .. } => (x, given.unwrap_or(rounded((0.3 + 0.382 * i as f64).fract()))),
            }
        };
        Some(Self {
            setup,
            outer,
            shares: xs.into_iter().enumerate().map(second).collect(),
            window,
            companion,
        })
    }

    pub fn size(&self) -> usize {
        self.shares.len() - 2
    }

    fn placed(&self, share: f64) -> f64 {
        self.window.0 + share * (self.window.1 - self.window.0)
    }

    fn share(&self, x: f64) -> f64 {
        let share = (x - self.window.0) / (self.window.1 - self.window.0);
        if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) }
    }

    fn is_paired(&self) -> bool {
        matches!(self.companion, Companion::Partner { .. })
    }

    pub fn site(&self, i: usize) -> Site {
        let (x, y) = self.shares[i];
        (self.placed(x), if self.is_paired() { self.placed(y) } else { y })
    }

    /// The observations from the `first` on.
    pub fn held(&self, first: usize) -> Vec<(Site, u32)> {
        (first..self.size()).map(|i| (self.site(i), 1)).collect()
    }

    pub fn swaps(&self) -> [Swap; 2] {
        [0, 1].map(|i| [self.site(i), self.site(self.size() + i)])
    }

    fn keys(&self) -> Changes {
        let list = |shares: &[Point], pick: fn(&Point) -> f64| {
            shares.iter().map(|p| show(pick(p))).collect::<Vec<_>>().join(",")
        };
        let (points, swaps) = self.shares.split_at(self.size());
        let mut keys = vec![("points".into(), list(points, |p| p.0)), ("swaps".into(), list(swaps, |p| p.0))];
        keys.extend(
            (self.companion != Companion::None).then(|| ("marks".into(), list(&self.shares, |p| p.1))),
        );
        keys
    }

    /// The changes that lay out a difference of this order.
    pub fn showing(&self, witness: &Witness, order: usize) -> Changes {
        let mut sites: Vec<Site> = witness.swaps[..order].iter().map(|swap| swap[0]).collect();
        sites
            .extend(witness.held.iter().flat_map(|&(site, count)| std::iter::repeat_n(site, count as usize)));
        sites.extend([witness.swaps[0][1], if order == 2 { witness.swaps[1][1] } else { sites[1] }]);
        let share = |x: f64| numeral::round_to(self.share(x), 6);
        let shares = sites.into_iter().map(|(x, y)| (share(x), if self.is_paired() { share(y) } else { y }));
        Self { shares: shares.collect(), ..self.clone() }.keys()
    }

    /// The changes that drop the last observations, or add more, spread evenly.
    pub fn resized(&self, size: usize) -> Changes {
        let (points, swaps) = self.shares.split_at(self.size());
        let fresh = |i: usize| {
            let [x, y] = [0.618, 0.382].map(|step| rounded((step * i as f64).fract()));
            (x, if self.is_paired() { y } else { x.round() })
        };
        let points = (0..size).map(|i| points.get(i).copied().unwrap_or_else(|| fresh(i)));
        Self { shares: points.chain(swaps.iter().copied()).collect(), ..self.clone() }.keys()
    }

    pub fn x_axis(&self, label: &str) -> Axis {
        let origin = self.setup.source().origin;
        Axis::linear(label, origin + self.placed(-0.1), origin + self.placed(1.1))
    }

    /// Each observation has a row of its own, so that equal ones can be told apart. A label picks the half.
    fn position(&self, i: usize) -> Point {
        let (size, (x, y)) = (self.size(), self.site(i));
        // After the first two the rows are shuffled, or ascending values would look like a trend.
        let key = |j: usize| if j < 2 { j as f64 } else { 2.0 + (0.382 * j as f64).fract() };
        let place = (0..size).filter(|&j| key(j) < key(i % size)).count();
        let row = 1.0 - (place as f64 + 0.5) / size as f64;
        let height = match self.companion {
            Companion::None => row,
            Companion::Label { .. } => 0.6 * y + 0.4 * row,
            Companion::Partner { .. } => y,
        };
        (self.setup.source().origin + x, height)
    }

    fn frame(&self) -> Figure {
        let y = match self.companion {
            Companion::None => Axis::bare(-0.02, 1.16),
            Companion::Label { .. } => {
                Axis::linear("label", -0.05, 1.12).named(vec![(0.2, "0".into()), (0.8, "1".into())])
            }
            Companion::Partner { .. } => self.x_axis("$y$"),
        };
        Figure::new("observations", self.x_axis("$x$"), y)
    }

    /// Without the replacements, and with the two observations `lit`.
    pub fn sample_figure(&self, lit: [usize; 2]) -> Figure {
        let mut figure = self.frame().titled(format!("A sample of $n$ = {}: drag any", self.size()));
        figure.handles = (0..self.size()).map(|i| Handle { role: Role::Muted, ..self.handle(i) }).collect();
        for (i, role) in lit.into_iter().zip(ROLES) {
            figure.add(Drawn::new(role, Shape::Text(self.position(i))).labelled(Self::name(i)));
            figure.handles[i].role = role;
        }
        figure
    }

    /// x₁ for the first.
    pub fn name(i: usize) -> String {
        format!("x{}", numeral::subscript(i + 1))
    }

    pub fn figure(&self) -> Figure {
        let title = format!("A sample of $n$ = {}, and replacements for two: drag any", self.size());
        let mut figure = self.frame().titled(title);
        let names = ["x₁", "x₂", "x₁′", "x₂′"];
        for i in 0..2 {
            let ends = (self.position(i), self.position(self.size() + i));
            figure.add(Drawn::new(ROLES[i], Shape::Segments(vec![ends])).dashed(&[]).faded(0.5));
            figure.add(Drawn::new(ROLES[i], Shape::Text(ends.0)).labelled(names[i]));
            figure.add(Drawn::new(ROLES[i], Shape::Text(ends.1)).labelled(names[i + 2]));
        }
        figure.handles = (0..self.shares.len()).map(|i| self.handle(i)).collect();
        figure
    }

    fn handle(&self, i: usize) -> Handle {
        let (board, row, at) = (self.clone(), i % self.size(), self.position(i));
        let name = if i < self.size() { "Observation" } else { "Replacement" };
        let label = format!(
            "{name} {} = {}",
            row + 1,
            numeral::resolved(at.0, (self.window.1 - self.window.0) / 100.0)
        );
        let freedom = if self.companion == Companion::None { Freedom::X } else { Freedom::Plane };
        Handle::new(label, ROLES.get(row).copied().unwrap_or(Role::Muted), freedom, at, move |(x, y)| {
            let mut moved = board.clone();
            let y = if board.is_paired() { rounded(board.share(y)) } else { f64::from(u8::from(y > 0.5)) };
            moved.shares[i] = (rounded(board.share(x - board.setup.source().origin)), y);
            moved.keys()
        })
    }
}

/// To a hundredth of the window.
fn rounded(share: f64) -> f64 {
    (100.0 * share).round() / 100.0
}

//! A law cut into narrow cells, for sums over pairs of observations and for cutting off its tails.

use super::nodes::same_moments;
use super::{Law, Node};
use crate::numeric::Level;
use crate::numeric::sorting::sort_few;
use std::rc::Rc;

/// Up to so many atoms each is a cell.
const MOST_ATOMS: usize = 1500;
/// The last cells hold e⁻²⁷⁶, or 10⁻¹²⁰.
const LAST_LOGIT: f64 = 276.0;

/// A node, and the probability below it; an atom counts half of itself.
#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub mass: f64,
    pub level: f64,
}

#[derive(Clone)]
pub struct Cell {
    /// Equal for an atom.
    pub ends: (f64, f64),
    pub mass: f64,
    /// A quadrature rule for it.
    pub points: Vec<Point>,
}

impl Cell {
    pub fn atom(Node { x, mass }: Node) -> Self {
        Self { ends: (x, x), mass, points: vec![Point { x, mass, level: 0.0 }] }
    }

    /// The mean of g within it.
    pub fn average(&self, g: impl Fn(f64) -> f64) -> f64 {
        let mass: f64 = self.points.iter().map(|point| point.mass).sum();
        self.points.iter().map(|point| point.mass / mass * g(point.x)).sum()
    }

    /// Its mass moved to its ends, keeping the mean. That raises the mean of every convex function.
    /// A cell with no outer end moves to its inner one.
    pub fn spread_out(&self) -> Vec<Self> {
        let ((lo, hi), mass) = (self.ends, self.mass);
        let share = match (lo.is_finite(), hi.is_finite()) {
            (true, true) if lo < hi => self.average(|x| (x - lo) / (hi - lo)).clamp(0.0, 1.0),
            (has_lower_end, _) => f64::from(u8::from(!has_lower_end)),
        };
        let ends = [Node { x: lo, mass: mass * (1.0 - share) }, Node { x: hi, mass: mass * share }];
        ends.into_iter().filter(|end| end.mass > 0.0 && end.x.is_finite()).map(Self::atom).collect()
    }
}

/// Sets the levels as if every point were an atom.
pub fn level_as_atoms<'a>(cells: impl Iterator<Item = &'a mut Cell>) {
    let mut points: Vec<&mut Point> = cells.flat_map(|cell| &mut cell.points).collect();
    sort_few(&mut points, |a, b| a.x.total_cmp(&b.x));
    let mut below = 0.0;
    for point in points {
        (point.level, below) = (below + 0.5 * point.mass, below + point.mass);
    }
}

/// Ascending logits. Far out, the mass beyond an edge falls by e^½ to the next.
fn edges() -> Vec<f64> {
    let next = |&y: &f64| {
        let step = 0.05 * y.hypot(1.5);
        (y < LAST_LOGIT).then(|| y + if y < 40.0 { step.min(0.5) } else { step })
    };
    let upper: Vec<f64> = std::iter::successors(Some(0.0), next).collect();
    upper[1..].iter().rev().map(|y| -y).chain(upper.iter().copied()).collect()
}

fn logit(level: Level) -> f64 {
    (level.below / level.above).ln()
}

/// Two Gauss nodes in the logit of the level.
fn of_density(law: &Law) -> Vec<Cell> {
    let mut logits = edges();
    logits.extend(law.kinks().iter().map(|&x| logit(law.cdf(x))).filter(|y| y.abs() < LAST_LOGIT));
    logits.sort_unstable_by(f64::total_cmp);
    logits.dedup_by(|next, kept| *next - *kept < 1e-9);
    let edges: Vec<(f64, f64)> = logits.iter().map(|&y| (y, law.quantile(Level::from_logit(y)))).collect();
    let cell = |pair: &[(f64, f64)]| {
        let ((from, lo), (to, hi)) = (pair[0], pair[1]);
        let levels =
            [-1.0, 1.0].map(|side| Level::from_logit(from.midpoint(to) + side * (to - from) / 12f64.sqrt()));
        let point = |level: Level| Point {
            x: law.quantile(level),
            mass: 0.5 * (to - from) * level.below * level.above,
            level: level.below,
        };
        Cell {
            ends: (lo, hi),
            mass: Level::from_logit(from).mass_to(Level::from_logit(to)),
            points: levels.map(point).into(),
        }
    };
    let mut cells: Vec<Cell> =
        edges.windows(2).map(cell).filter(|cell| cell.average(f64::abs).is_finite()).collect();
    let (last, (lo, hi)) = (cells.len() - 1, law.support());
    (cells[0].ends.0, cells[last].ends.1) = (lo, hi);
    cells
}

/// Many atoms share a cell where they are close in both level and value.
fn of_atoms(law: &Law) -> Vec<Cell> {
    let atoms = law.atoms();
    if atoms.len() <= MOST_ATOMS {
        return atoms.iter().copied().map(Cell::atom).collect();
    }
    let (edges, (least, most)) = (edges(), (atoms[0].x, atoms[atoms.len() - 1].x));
    let place = |atom: &Node| {
        let y = logit(law.cdf(atom.x));
        (edges.partition_point(|&edge| edge < y), ((atom.x - least) / (most - least) * 100.0) as usize)
    };
    let cells = |group: &[Node]| match group {
        [first, _, .., last] => {
            let points = same_moments(group).map(|Node { x, mass }| Point { x, mass, level: 0.0 }).into();
            vec![Cell { ends: (first.x, last.x), mass: group.iter().map(|atom| atom.mass).sum(), points }]
        }
        few => few.iter().copied().map(Cell::atom).collect(),
    };
    atoms.chunk_by(|a, b| place(a) == place(b)).flat_map(cells).collect()
}

/// Each part has cells of its own, so that none spans a gap between them.
fn of_parts(law: &Law) -> Vec<Cell> {
    let total: f64 = law.parts.iter().map(|part| part.0).sum();
    let placed = |(weight, part): &(f64, Rc<Law>)| {
        let (mut cells, shift) = (part.cells().to_vec(), part.origin - law.origin);
        for cell in &mut cells {
            cell.ends = (cell.ends.0 + shift, cell.ends.1 + shift);
            cell.mass *= weight / total;
            for point in &mut cell.points {
                (point.x, point.mass) = (point.x + shift, point.mass * weight / total);
            }
        }
        cells
    };
    law.parts.iter().flat_map(placed).filter(|cell| cell.mass > 0.0).collect()
}

impl Law {
    pub fn cells(&self) -> Rc<Vec<Cell>> {
        self.derived(|| {
            if !self.is_discrete() && self.parts.is_empty() {
                return of_density(self);
            }
            let mut cells = if self.is_discrete() { of_atoms(self) } else { of_parts(self) };
            level_as_atoms(cells.iter_mut());
            cells
        })
    }

    /// Whether each of its cells is one atom, so that sums over them are exact.
    pub fn has_exact_cells(&self) -> bool {
        self.is_discrete() && self.atoms().len() <= MOST_ATOMS
    }

    /// Whether some cell stands for several atoms.
    pub fn has_grouped_cells(&self) -> bool {
        self.atoms().len() > MOST_ATOMS
    }
}

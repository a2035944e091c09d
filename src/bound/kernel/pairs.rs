//! The law of a kernel that reads the least and the largest of its arguments, summed over pairs of cells.

use crate::law::{Cell, Node, Point};
use crate::stat::{Shape, Term};

/// Larger values are taken to be this, so that their squares exist.
const LARGEST: f64 = 1e150;

pub struct Pairs<'a> {
    term: &'a Term,
    /// Those of the cells added so far.
    points: Vec<Point>,
    edges: Vec<f64>,
    /// With u the place within a bin: the sums of 1, u, u(1 − u) and u²(1 − u).
    bins: Vec<[f64; 4]>,
    /// The largest value met.
    pub top: f64,
}

fn values(term: &Term, xs: &[f64], ys: &[f64]) -> Vec<f64> {
    let of_gaps = |h: fn(f64) -> f64| xs.iter().zip(ys).map(|(x, y)| h((x - y).abs()).min(LARGEST)).collect();
    match &term.shape {
        Shape::Bounded(h) => h(xs, ys),
        Shape::HalfSquare => of_gaps(|gap| 0.5 * gap * gap),
        _ => of_gaps(|gap| gap),
    }
}

/// The least and the largest value of the kernel on these cells.
fn extremes(term: &Term, cells: &[Cell]) -> (f64, f64) {
    let xs: Vec<f64> = cells.iter().flat_map(|cell| &cell.points).map(|point| point.x).collect();
    let widen = |(lo, hi): (f64, f64), x: f64| (lo.min(x), hi.max(x));
    if matches!(term.shape, Shape::Bounded(_)) {
        let rows = (0..xs.len()).flat_map(|i| values(term, &vec![xs[i]; i + 1], &xs[..=i]));
        return rows.fold((f64::MAX, f64::MIN), widen);
    }
    let (lo, hi) = xs.into_iter().fold((f64::MAX, f64::MIN), widen);
    (0.0, values(term, &[lo], &[hi])[0])
}

impl<'a> Pairs<'a> {
    /// For some of these `cells`. Near the kernel's `mean` there are `fineness` bins to each doubling.
    pub fn new(term: &'a Term, cells: &[Cell], mean: f64, fineness: f64) -> Self {
        let (lo, hi) = extremes(term, cells);
        let (usual, span) = ((mean - lo).max(1e-30 * (hi - lo)), hi - lo);
        let next = |&power: &f64| {
            let step = match power {
                -2.0..7.0 => 1.0 / fineness,
                ..100.0 => 0.25,
                _ => 8.0,
            };
            Some(power + step)
        };
        let rising = std::iter::successors(Some(-12.0), next).map(|power| usual * power.exp2());
        let rising = rising.take_while(|&above| above < span && above > 0.0).map(|above| lo + above);
        let closing = (3..24).map(|power| hi - span * 0.5f64.powi(power));
        let mut edges: Vec<f64> = rising.chain(closing).chain([lo, hi.max(lo.next_up())]).collect();
        edges.sort_unstable_by(f64::total_cmp);
        edges.dedup();
        Self { term, points: Vec::new(), bins: vec![[0.0; 4]; edges.len() - 1], edges, top: lo }
    }

    fn count(&mut self, value: f64, mass: f64) {
        let bin = self.edges[1..self.bins.len()].partition_point(|&edge| edge <= value);
        let u = ((value - self.edges[bin]) / (self.edges[bin + 1] - self.edges[bin])).clamp(0.0, 1.0);
        let terms = [1.0, u, u * (1.0 - u), u * u * (1.0 - u)];
        self.bins[bin].iter_mut().zip(terms).for_each(|(sum, term)| *sum += mass * term);
        self.top = self.top.max(value);
    }

    /// Adds the tuples that have an extreme argument in this cell, and the other in it or in an earlier one.
    pub fn add(&mut self, cell: &Cell) {
        let others: Vec<f64> = self.points.iter().map(|point| point.x).collect();
        for point in &cell.points {
            for (i, value) in values(self.term, &vec![point.x; others.len()], &others).into_iter().enumerate()
            {
                let other = self.points[i];
                // A third argument lies between the two.
                let ways = if self.term.order == 3 { 6.0 * (point.level - other.level).abs() } else { 2.0 };
                self.count(value, ways * point.mass * other.mass);
            }
        }
        self.add_within(cell);
        self.points.extend(&cell.points);
    }

    /// m even draws span a share Beta(m − 1, 2) of their cell, which gets the same rule as a bin.
    fn add_within(&mut self, cell: &Cell) {
        let (m, centre) = (f64::from(self.term.order), cell.average(|x| x));
        let (inner, reach) = (m / (m + 3.0), (3.0 * cell.average(|x| (x - centre).powi(2))).sqrt());
        let inside = 2.0 * (m - 1.0) / ((m + 1.0) * (m + 2.0) * inner * (1.0 - inner));
        let whole = (m - 1.0) / (m + 1.0) - inside * inner;
        let end = |sign: f64| {
            [0.0, inner, 1.0].map(|share| (centre + sign * share * reach).max(cell.ends.0).min(cell.ends.1))
        };
        let shares = [1.0 - inside - whole, inside, whole];
        for (value, share) in values(self.term, &end(-1.0), &end(1.0)).into_iter().zip(shares) {
            self.count(value, share * cell.mass.powf(m));
        }
    }

    /// Each bin as its two ends and one point inside, with the bin's first three moments. Of all laws on the bin
    /// that have those, this has the largest MGF at every λ (Markov and Krein).
    pub fn nodes(&self) -> Vec<Node> {
        let mut nodes = vec![Node { x: self.edges[0], mass: 0.0 }];
        for (&[mass, first, inner, leaning], ends) in self.bins.iter().zip(self.edges.windows(2)) {
            let place = if inner > 0.0 { (leaning / inner).clamp(1e-300, 1.0 - f64::EPSILON) } else { 0.5 };
            let inside = (inner / (place * (1.0 - place))).min(mass);
            let upper = (first - inside * place).max(0.0);
            nodes.last_mut().expect("it starts with one").mass += (mass - inside - upper).max(0.0);
            nodes.push(Node { x: ends[0] + place * (ends[1] - ends[0]), mass: inside });
            nodes.push(Node { x: ends[1], mass: upper });
        }
        nodes.retain(|node| node.mass > 0.0);
        nodes
    }
}

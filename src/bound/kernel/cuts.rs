//! Ways to cut off a law's tails, each with the log-MGF of the kernel on what is left. Every cell is first
//! spread to its ends, which can only raise an MGF, and every λ gives a bound, so the grids cost no truth.

use super::masses::{self, Masses};
use super::pairs::Pairs;
use crate::law::{Cell, Law, Node, level_as_atoms};
use crate::numeric::sorting::sort_few;
use crate::stat::{Shape, Term};
use serde::{Deserialize, Serialize};

/// No cut leaves less than this outside, unless it is the first to do so.
const RAREST: f64 = 1e-30;
/// The rates ln(1/δ)/k that can be asked for.
const RATES: (f64, f64) = (1e-7, 100.0);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Row {
    lambda: f64,
    psi: f64,
    /// ψ′(λ).
    shift: f64,
}

/// All is of the deviation from the uncut E h, on one side.
#[derive(Serialize, Deserialize)]
pub struct Cut {
    /// The chance that an observation is cut off.
    pub outside: f64,
    /// The largest deviation that is left.
    top: f64,
    rows: Vec<Row>,
}

/// Empty where no observation, however far out, makes the kernel large on this side.
#[derive(Default, Serialize, Deserialize)]
pub struct Cuts(pub Vec<Cut>);

impl Cut {
    fn new(deviations: &[Node], top: f64, outside: f64) -> Self {
        let centre = masses::mean(deviations);
        let (masses, room, mut rows) = (Masses::new(deviations, centre), top - centre, Vec::new());
        let at = |lambda: f64| {
            let tilted = masses.tilted(lambda);
            (tilted, lambda * tilted.shift - tilted.psi)
        };
        if room <= 1e-14 * top.abs() {
            return Self { outside, top, rows };
        }
        let mut lambda = 1.0 / room;
        while at(lambda).1 > RATES.0 {
            lambda /= 4.0;
        }
        while rows.len() < 300 {
            let (tilted, rate) = at(lambda);
            rows.push(Row { lambda, psi: tilted.psi + lambda * centre, shift: tilted.shift + centre });
            if rate > RATES.1 || tilted.shift > (1.0 - 1e-6) * room {
                break;
            }
            // A step raises the rate by about half. It is short while the farthest values may yet take over.
            let longest = if tilted.shift < 0.5 * room { (2.0 / (lambda * room)).min(0.4) } else { 0.4 };
            let step =
                if rate > RATES.0 { 0.4 * rate / (lambda * lambda * tilted.variance) } else { longest };
            lambda *= step.min(longest).max(0.02).exp();
        }
        Self { outside, top, rows }
    }

    /// The logarithm of Chernoff's bound on one term.
    pub fn exponent(&self, t: f64) -> f64 {
        if t >= self.top {
            return f64::NEG_INFINITY;
        }
        let next = self.rows.partition_point(|row| row.shift < t);
        let around = &self.rows[next.saturating_sub(1)..self.rows.len().min(next + 1)];
        around.iter().map(|row| row.psi - row.lambda * t).fold(0.0, f64::min)
    }

    /// The least t at which that is −`rate`.
    pub fn radius(&self, rate: f64) -> f64 {
        self.rows.iter().map(|row| (row.psi + rate) / row.lambda).fold(self.top, f64::min).max(0.0)
    }
}

/// The law of the largest of `order` draws from these atoms.
fn of_largest(atoms: &[Cell], order: u32) -> Vec<Node> {
    let mut nodes: Vec<Node> = atoms.iter().map(|atom| Node { x: atom.ends.0, mass: atom.mass }).collect();
    sort_few(&mut nodes, |a, b| a.x.total_cmp(&b.x));
    let mut below = 0.0;
    for node in &mut nodes {
        let (before, upto): (f64, f64) = (below, below + node.mass);
        node.mass *= (0..order as i32).map(|k| upto.powi(k) * before.powi(order as i32 - 1 - k)).sum::<f64>();
        below = upto;
    }
    nodes.retain(|node| node.mass > 0.0);
    nodes
}

/// How many of the cells each cut keeps, and the mass of the rest. Cuts differ in both that mass and their `size`.
fn places(cells: &[(f64, &Cell)]) -> Vec<(usize, f64)> {
    let mut outside = vec![0.0; cells.len() + 1];
    (0..cells.len()).rev().for_each(|i| outside[i] = outside[i + 1] + cells[i].1.mass);
    let (mut places, mut latest) = (Vec::new(), (0.75, f64::MIN));
    for kept in (1..=cells.len()).take_while(|&kept| cells[kept - 1].0.is_finite()) {
        let (size, next) = (cells[kept - 1].0, cells.get(kept).map_or(f64::INFINITY, |next| next.0));
        let is_new = outside[kept] <= latest.0 / 1.5 && next > 1.02 * latest.1;
        if is_new || outside[kept] < RAREST || outside[kept] < 0.5 && next > 2.0 * size {
            places.push((kept, outside[kept]));
            latest = (outside[kept], size);
        }
        if outside[kept] < RAREST {
            break;
        }
    }
    places
}

impl Cuts {
    pub(super) fn new(law: &Law, term: &Term, mean: f64, sign: f64) -> Self {
        let is_one_ended = match term.shape {
            Shape::Largest => true,
            Shape::Range | Shape::HalfSquare if sign > 0.0 => false,
            _ => return Self::default(),
        };
        let (cells, median) = (law.cells(), law.median());
        let size = |x: f64| if is_one_ended { sign * (x - median) } else { (x - median).abs() };
        let mut cells: Vec<(f64, &Cell)> =
            cells.iter().map(|cell| (size(cell.ends.0).max(size(cell.ends.1)), cell)).collect();
        sort_few(&mut cells, |a, b| a.0.total_cmp(&b.0));
        let mut spread: Vec<Vec<Cell>> = cells.iter().map(|cell| cell.1.spread_out()).collect();
        level_as_atoms(spread.iter_mut().flatten());
        let (places, all) = (places(&cells), spread.concat());
        let atoms = |kept: usize| &all[..spread[..kept].iter().map(Vec::len).sum()];

        if !is_one_ended {
            let mut pairs = Pairs::new(term, atoms(places.last().map_or(0, |place| place.0)), mean, 4.0);
            let mut added = 0;
            let cut = |(kept, outside): (usize, f64)| {
                atoms(kept)[added..].iter().for_each(|atom| pairs.add(atom));
                added = atoms(kept).len();
                let deviations: Vec<Node> =
                    pairs.nodes().iter().map(|node| Node { x: node.x - mean, ..*node }).collect();
                Cut::new(&deviations, pairs.top - mean, outside)
            };
            return Self(places.into_iter().map(cut).collect());
        }
        // Spreading raises a maximum, which would favour its lower side: there the raised mean counts.
        let is_favoured = sign < 0.0 && !term.is_observation();
        let centre = if is_favoured { mean.max(masses::mean(&of_largest(&all, term.order))) } else { mean };
        let cut = |(kept, outside): (usize, f64)| {
            let mut deviations = of_largest(atoms(kept), term.order);
            deviations.iter_mut().for_each(|node| node.x = sign * (node.x - centre));
            Cut::new(&deviations, deviations.iter().map(|node| node.x).fold(f64::MIN, f64::max), outside)
        };
        Self(places.into_iter().map(cut).collect())
    }
}

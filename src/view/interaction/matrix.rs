//! The interaction matrix at the observations on the board.

use super::board::Board;
use super::outer::Outer;
use crate::analysis::differences::{Differences, Site, window};
use crate::figure::{Axis, Cell, Figure, Fill, Mark, Role, Shape, numeral};
use crate::setup::Setup;
use crate::stat::Class;
use crate::work::{Job, Work};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// For each pair l < k in turn, the largest DˡDᵏ over the replacement values tried.
#[derive(Serialize, Deserialize)]
pub struct Matrix {
    outer: Outer,
    sample: Vec<Site>,
}

impl Matrix {
    /// An L-statistic is linear between the other observations, so with those the maximum is exact.
    fn replacements(&self, setup: &Setup, differences: &Differences) -> Vec<Site> {
        let (lo, hi) = window(setup);
        if setup.family.class == Class::L {
            [&self.sample[..], &[(lo, 0.0), (hi, 0.0)]].concat()
        } else {
            differences.sites.clone()
        }
    }

    fn cost(&self, setup: &Setup) -> f64 {
        let size = self.sample.len() as f64;
        let tried = self.replacements(setup, &Differences::new(setup, &|f| f)).len() as f64;
        size * size / 2.0 * tried * tried * (18.0 * size + setup.stat.costs(size).0)
    }
}

impl Job for Matrix {
    type Output = Vec<f64>;

    fn instant(&self, setup: &Setup) -> bool {
        self.cost(setup) < 4e6
    }

    fn chunks(&self, setup: &Setup) -> u32 {
        if self.instant(setup) { 1 } else { setup.n - 1 }
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Vec<f64> {
        let outer = self.outer.function(setup);
        let differences = Differences::new(setup, &outer);
        let sites = self.replacements(setup, &differences);
        let entry = |(k, l): (usize, usize)| {
            let value = |y: Site, z: Site| {
                let placed = |(i, &own): (usize, &Site)| {
                    (
                        if i == k {
                            y
                        } else if i == l {
                            z
                        } else {
                            own
                        },
                        1,
                    )
                };
                differences.value(self.sample.iter().enumerate().map(placed))
            };
            let table: Vec<Vec<f64>> =
                sites.iter().map(|&y| sites.iter().map(|&z| value(y, z)).collect()).collect();
            let mut largest = 0.0;
            for (row, other) in
                table.iter().enumerate().flat_map(|(i, row)| table[..i].iter().map(move |other| (row, other)))
            {
                let firsts = row.iter().zip(other).map(|(a, b)| a - b);
                let (low, high) =
                    firsts.fold((f64::MAX, f64::MIN), |(low, high), d| (d.min(low), d.max(high)));
                largest = f64::max(largest, high - low);
            }
            let size = table.iter().flatten().fold(0.0, |size, value| value.abs().max(size));
            if largest > 1e-14 * size { largest } else { 0.0 }
        };
        let rows =
            if self.instant(setup) { 1..self.sample.len() } else { chunk as usize + 1..chunk as usize + 2 };
        rows.flat_map(|k| (0..k).map(move |l| (k, l))).map(entry).collect()
    }

    fn merge(total: &mut Vec<f64>, next: Vec<f64>) {
        total.extend(next);
    }
}

/// The entries below the diagonal, once all are known.
pub fn entries(board: &Board, work: &mut Work) -> Option<Rc<Vec<f64>>> {
    let sample = (0..board.size()).map(|i| board.site(i)).collect();
    let matrix = work.demand(&board.setup, Matrix { outer: board.outer, sample });
    matrix.value.filter(|_| matrix.done)
}

pub fn frobenius(entries: &[f64]) -> f64 {
    (2.0 * entries.iter().map(|entry| entry * entry).sum::<f64>()).sqrt()
}

/// `worst` is the largest second difference at any sample, and gets the full colour. Colour goes by the
/// root of an entry, so that a projector shows the small ones.
pub fn figure(board: &Board, entries: Option<&[f64]>, worst: f64, j: Option<f64>) -> Figure {
    let size = board.size();
    let ticks: Vec<_> = (1..=size).step_by(size.div_ceil(12)).map(|k| (k as f64, k.to_string())).collect();
    let x = Axis::linear("observation $l$", 0.5, size as f64 + 0.5).named(ticks.clone()).following();
    let y = Axis::linear("observation $k$", size as f64 + 0.5, 0.5).named(ticks).following();
    let norm = crate::view::kit::sizes::brief(entries.map(frobenius));
    let limit = j.map_or(String::new(), |j| format!(", under $J$ = {}", numeral::brief(j)));
    let mut figure =
        Figure::new("matrix", x, y).titled(format!("Interaction matrix: Frobenius norm **{norm}**{limit}"));
    let Some(entries) = entries else { return figure };

    let (darkest, mut cells) = (entries.iter().copied().fold(worst, f64::max), Vec::new());
    for ((k, l), &value) in (1..size).flat_map(|k| (0..k).map(move |l| (k, l))).zip(entries) {
        let (around, fill) =
            (|i: usize| (i as f64 + 0.54, i as f64 + 1.46), Fill::Heat((value / darkest.max(1e-300)).sqrt()));
        cells.extend([(k, l), (l, k)].map(|(x, y)| Cell { x: around(x), y: around(y), fill, value }));
    }
    figure.add(Mark::new(Role::Accent, Shape::Cells(cells)).named("Largest second difference").lagging());
    if frobenius(entries) == 0.0 {
        let middle = size as f64 / 2.0;
        figure.add(
            Mark::new(Role::Muted, Shape::Text((middle - 2.0, middle)))
                .labelled("all zero: no pair interacts"),
        );
    }
    figure
}

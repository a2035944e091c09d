//! The n–δ plane, coloured by the tightest bound.

use super::{Findings, Group};
use crate::analysis::Summary;
use crate::analysis::{Constants, facts_given};
use crate::bound::{self, Facts, Ingredient};
use crate::figure::{Axis, Cell, Figure, Fill, Freedom, Handle, Mark, Role, Shape};
use crate::setup::{MAX_N, Setup, Side};
use crate::view::kit::{Page, shared, sizes, stops};
use crate::work::{Job, Work};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Columns of cells between two sizes of the sweep.
const COLUMNS: u32 = 8;
/// About 2% of the plane, in ln n × ln δ.
const SLIVER: f64 = 7.0;

/// For each stop of δ, the logarithms of the bounds' radii; NaN where one does not apply.
#[derive(Serialize, Deserialize)]
pub struct Radii {
    bounds: Vec<usize>,
    side: Side,
    /// E f, the variance, EΣ² and the variance under dependence, which may have been simulated.
    ingredients: [Ingredient; 4],
}

impl Job for Radii {
    type Output = Vec<f64>;

    fn run(&self, setup: &Setup, _chunk: u32) -> Vec<f64> {
        let setup = setup.with_n(setup.n).expect("it was built before");
        let [mean, variance, efron_stein, actual_variance] = self.ingredients;
        let exact = facts_given(&setup, Some(&Constants::of(setup.basis())));
        let (facts, mut radii) =
            (Facts { mean, variance, efron_stein, actual_variance, ..exact }, Vec::new());
        for delta in stops::delta() {
            let outcomes =
                self.bounds.iter().map(|&index| bound::ALL[index].outcome(&facts, self.side, delta));
            radii.extend(
                outcomes.map(|outcome| outcome.curve().map_or(f64::NAN, |c| c.radius.max(1e-300).ln())),
            );
        }
        radii
    }
}

/// A map of one colour is said in words instead, unless it is asked for by name.
pub fn add(page: &mut Page, findings: &Findings, groups: &[Group], work: &mut Work) {
    let Some(figure) = figure(findings, groups, work) else { return };
    let is_asked = findings.scenario.text("panels").split(',').any(|id| id == figure.id);
    match &figure.marks[..] {
        _ if is_asked || figure.marks.len() > 1 => {}
        _ if !work.is_idle() => page.tentative = Some(figure.id),
        [only] if groups.len() > 1 => {
            let note =
                format!("{} is the tightest of the guarantees shown, at every $n$ and $δ$.", only.name);
            return page.notes.push(note.into());
        }
        _ => return,
    }
    page.panels.push(figure);
}

/// None if no bound shown is a guarantee.
fn figure(findings: &Findings, groups: &[Group], work: &mut Work) -> Option<Figure> {
    let (scenario, question) = (findings.scenario, findings.question());
    let groups: Vec<&Group> = groups.iter().filter(|group| group.lead().is_guarantee()).collect();
    if groups.is_empty() {
        return None;
    }
    let mut figure = Figure::new("map", sizes::axis(scenario, MAX_N), Axis::log("$δ$", 1e-12, 0.5))
        .titled("The tightest of the bounds shown");

    let column = |summary: &Summary| {
        let facts = summary.facts();
        let job = Radii {
            bounds: groups.iter().map(|group| group.lead().bound.index()).collect(),
            side: question.side,
            ingredients: [facts.mean, facts.variance, facts.efron_stein, facts.actual_variance],
        };
        (summary.n(), summary.is_done().then(|| work.demand(summary.setup(), job).value).flatten())
    };
    let columns: Vec<_> = findings.summaries.iter().map(column).collect();
    for (group, cells) in groups.iter().zip(regions(&columns, &groups)).filter(|pair| !pair.1.is_empty()) {
        // A name of several bounds would not fit in a region.
        let name = group.lead().bound.name;
        // A sliver's name would seem to belong to the region beside it.
        let area: f64 =
            cells.iter().map(|cell| (cell.x.1 / cell.x.0).ln() * (cell.y.1 / cell.y.0).ln().abs()).sum();
        let mark = Mark::new(Role::Bound(group.lead().bound.id), Shape::Cells(cells)).named(name).lagging();
        figure.add(Mark { labelled: area > SLIVER, ..mark });
    }

    let (across, up) = (sizes::rule(scenario), shared::delta_rule(scenario));
    let (label, at) = (format!("{}, {}", across.label, up.label), (across.at.0, up.at.1));
    let moved = move |to| [(across.moved_to)(to), (up.moved_to)(to)].concat();
    figure.handles.push(Handle::new(label, Role::Accent, Freedom::Plane, at, moved));
    Some(figure)
}

/// The cells that each group wins. Between two sizes, a radius is taken to be a power of n.
fn regions(columns: &[(f64, Option<Rc<Vec<f64>>>)], groups: &[&Group]) -> Vec<Vec<Cell>> {
    let (deltas, mut regions) = (stops::delta(), vec![Vec::<Cell>::new(); groups.len()]);
    for (row, &delta) in deltas.iter().enumerate() {
        let edge = |other: usize| (delta * deltas[other.min(deltas.len() - 1)]).sqrt();
        let y = (edge(row.saturating_sub(1)), edge(row + 1));
        let mut previous = None;
        for pair in columns.windows(2) {
            let [(from, Some(left)), (to, Some(right))] = pair else {
                previous = None;
                continue;
            };
            for column in (0..COLUMNS).map(f64::from) {
                let n = |column: f64| from * (to / from).powf(column / f64::from(COLUMNS));
                let share = (column + 0.5) / f64::from(COLUMNS);
                let radius = |i: usize| left[i] + share * (right[i] - left[i]);
                let radii = (0..groups.len()).map(|group| (group, radius(row * groups.len() + group)));
                let least = radii
                    .filter(|pair| pair.1.is_finite())
                    .reduce(|a, b| if b.1 < a.1 - 1e-9 { b } else { a });
                let Some((winner, _)) = least else {
                    previous = None;
                    continue;
                };
                match regions[winner].last_mut().filter(|_| previous == Some(winner)) {
                    Some(cell) => {
                        cell.x.1 = n(column + 1.0);
                    }
                    None => {
                        let fill = Fill::Role(Role::Bound(groups[winner].lead().bound.id));
                        regions[winner].push(Cell {
                            x: (n(column), n(column + 1.0)),
                            y,
                            fill,
                            value: f64::NAN,
                        });
                    }
                }
                previous = Some(winner);
            }
        }
    }
    regions
}

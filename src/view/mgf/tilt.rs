//! Hoeffding's lemma: ψ″ is the variance of the tilted law, which cannot pass (b − a)²/4.

use super::cells::cells;
use super::{Cumulant, bold, chernoff};
use crate::bound;
use crate::figure::{Axis, Figure, Mark, Role, Shape, numeral};
use crate::law::{Law, Tilted};
use crate::numeric::Level;
use crate::scenario::Scenario;
use crate::view::kit::{Column, Entry, Page, Row, Table};

const MOST_BARS: usize = 40;

pub fn fill(page: &mut Page, scenario: &Scenario, cumulant: &Cumulant) {
    let tilted = cumulant.law.tilted(cumulant.lambda);
    let mut figure = cumulant.figure(&cumulant.parabolas());
    // Chernoff's line λt, for the t to which this tilt moves the mean and for which this λ is therefore best.
    figure.marks.extend(tilted.into_iter().flat_map(|at| chernoff::line(cumulant, at.shift)));
    figure.handles.push(cumulant.handle());
    page.panels = vec![variances(cumulant, tilted), distribution(cumulant, tilted), figure.wide()];
    page.sentence = sentence(cumulant, tilted).into();
    page.tables.push(table(cumulant));
    page.controls.push(cumulant.slider(scenario));
    if let Some(at) = tilted {
        let t = numeral::brief(at.shift);
        let moved = format!(
            "The tilted variance is $ψ″(λ)$, how fast $ψ$ bends. The mean moves by $t = ψ′(λ)$ = {t}"
        );
        page.notes.push(format!("{moved}, and Chernoff’s line $λt$ is furthest above $ψ$ here.").into());
        page.number("psi", at.psi);
        page.number("tilted-variance", Some(at.variance).filter(|variance| variance.is_finite()));
    }
}

fn sentence(cumulant: &Cumulant, tilted: Option<Tilted>) -> String {
    let lambda = numeral::trimmed(cumulant.lambda);
    let here = match tilted {
        Some(at) => format!("Tilted by $λ$ = {lambda}, the variance is {}.", bold(at.variance)),
        None => format!("There is no tilt by $λ$ = {lambda}."),
    };
    let verdict = match cumulant.parabolas().map(|parabola| parabola.proxy) {
        [Some(most), ..] => {
            format!("No tilt takes it past $(b − a)²/4$ = {}.", bold(most))
        }
        [_, Some(proxy), _] => format!("Though unbounded, $X$ is subgaussian: $τ²$ = {}.", bold(proxy)),
        _ => cumulant.not_subgaussian(),
    };
    format!("{here} {verdict}")
}

/// The values, as x − origin, that hold nearly all of the law and of its tilt.
fn window(law: &Law, tilted: Option<Tilted>) -> (f64, f64) {
    let ((lo, hi), spread) = (law.support(), law.spread());
    if hi - lo <= 12.0 * spread {
        return (lo, hi);
    }
    let (mean, reach) = tilted.map_or((law.median(), 0.0), |at| {
        (
            law.mean().unwrap_or(0.0) + at.shift,
            3.5 * if at.variance.is_finite() { at.variance.sqrt() } else { 0.0 },
        )
    });
    let from = law.quantile(Level::below(1e-3)).max(law.median() - 8.0 * spread).min(mean - reach);
    let to = law.quantile(Level::above(1e-3)).min(law.median() + 8.0 * spread).max(mean + reach);
    (from.max(lo), to.min(hi))
}

fn distribution(cumulant: &Cumulant, tilted: Option<Tilted>) -> Figure {
    let (law, mean) = (&cumulant.law, cumulant.law.mean().unwrap_or(0.0));
    let (from, to) = window(law, tilted);
    let ((cells, atomic), origin) = (cells(law, (from, to), MOST_BARS), law.origin);
    // Atoms stand side by side, before and after; a density lies over the other.
    let bars = |share: (f64, f64), at: Option<Tilted>| -> Vec<_> {
        let bar = |&(left, right, mass): &(f64, f64, f64)| {
            let exponent = at.map_or(0.0, |at| cumulant.lambda * (0.5 * (left + right) - mean) - at.psi);
            let place = |share: f64| origin + left + share * (right - left);
            let (share, unit) = if atomic { (share, 1.0) } else { ((0.0, 1.0), right - left) };
            (place(share.0), place(share.1), (mass.max(0.0).ln() + exponent).exp() / unit)
        };
        cells.iter().map(bar).collect()
    };
    let (before, after) = (bars((0.0, 0.5), None), tilted.map(|at| bars((0.5, 1.0), Some(at))));
    let tallest = before.iter().chain(after.iter().flatten()).fold(0.0, |top, bar| f64::max(top, bar.2));
    let top = if atomic && cells.len() <= MOST_BARS / 4 { 1.0 } else { tallest };
    let margin = if to > from {
        (if atomic { 0.22 } else { 0.04 } * (to - from)).max(cells.first().map_or(0.0, |c| 0.6 * (c.1 - c.0)))
    } else {
        1.0
    };
    let x = Axis::linear("$x$", origin + from - margin, origin + to + margin);
    let mut figure =
        Figure::new("tilted", x, Axis::bare(0.0, 1.45 * top)).titled("The law, reweighted by exp $λx$");

    let mut draw = |role, name: &str, bars: Vec<(f64, f64, f64)>| {
        if atomic {
            return figure.add(Mark::new(role, Shape::Bars(bars)).faded(0.7).labelled(name));
        }
        let heights = || bars.iter().map(|bar| (0.5 * (bar.0 + bar.1), bar.2));
        figure.add(Mark::new(role, Shape::Band(heights().map(|(x, y)| (x, 0.0, y)).collect())));
        figure.add(Mark::line(role, heights().collect()).labelled(name));
    };
    draw(Role::Muted, "Original", before);
    after.into_iter().for_each(|bars| draw(Role::Accent, "Tilted", bars));

    // Two lengths from one start, so that they can be compared.
    let mut length = |role, name: &str, deviation: f64, height: f64| {
        let ends = [0.0, deviation].map(|offset| (origin + from + offset, height * top));
        figure.add(Mark::line(role, ends.to_vec()).labelled(name));
        figure.add(Mark::points(role, ends.to_vec()).sized(3.5));
    };
    if let Some(range) = law.range() {
        length(Role::Bound(bound::hoeffding::ENTRY.id), "Largest possible s.d.", range / 2.0, 1.32);
    }
    if let Some(at) = tilted.filter(|at| at.variance.is_finite()) {
        length(Role::Accent, "Tilted s.d.", at.variance.sqrt(), 1.15);
    }
    figure
}

/// The lemma itself: ψ″ under its ceiling.
fn variances(cumulant: &Cumulant, tilted: Option<Tilted>) -> Figure {
    let law = cumulant.law.clone();
    let limit = law.range().map(|range| range * range / 4.0);
    let here = tilted.map(|at| at.variance).filter(|variance| variance.is_finite());
    let usual = law.variance().unwrap_or_else(|| law.spread().powi(2));
    let y = Axis::linear("$ψ″(λ)$", 0.0, 1.4 * limit.unwrap_or((3.0 * usual).max(here.unwrap_or(0.0))));
    let title = match limit {
        Some(_) => "The tilted variance $ψ″$ stays under $(b − a)²/4$",
        None => "The tilted variance $ψ″$: no range caps it",
    };
    let mut figure = Figure::new("tilted-variance", cumulant.lambda_axis(), y).titled(title);
    cumulant.shade(&mut figure);
    let ceiling = |limit| Mark::new(Role::Bound(bound::hoeffding::ENTRY.id), Shape::HorizontalRule(limit));
    figure.marks.extend(limit.map(|limit| ceiling(limit).sized(3.0).labelled("(b−a)²/4")));
    let untilted = law.variance().map(|variance| Mark::points(Role::Muted, vec![(0.0, variance)]));
    if law.mgf_domain() != (0.0, 0.0) {
        let variance = move |lambda| Some(law.tilted(lambda)?.variance);
        figure.add(Mark::formula(Role::Truth, variance).named("Variance").tagged("ψ″"));
    }
    figure.marks.extend(untilted.map(|dot| dot.labelled("Var X")));
    figure.marks.extend(
        here.map(|variance| Mark::points(Role::Accent, vec![(cumulant.lambda, variance)]).sized(6.0)),
    );
    figure.handles.push(cumulant.handle());
    figure
}

fn table(cumulant: &Cumulant) -> Table {
    let parabolas = cumulant.parabolas();
    let suffices =
        parabolas[1].proxy.zip(parabolas[2].proxy).is_some_and(|(best, own)| best <= own * (1.0 + 1e-6));
    let remarks = [
        ("always: $(b − a)²/4$ needs only the range", "needs bounded observations"),
        ("yes, and no lower parabola does", "none: no parabola lies above ψ"),
        (
            if suffices {
                "yes: here the variance is the optimal proxy"
            } else {
                "no: it only matches $ψ$ at 0"
            },
            "infinite",
        ),
    ];
    let row = |(parabola, (remark, missing)): (&super::cumulant::Parabola, (&str, &str))| Row {
        name: parabola.name.into(),
        role: parabola.proxy.map(|_| parabola.role),
        entries: match parabola.proxy {
            Some(proxy) => vec![Entry::plain(numeral::brief(proxy)), Entry::Text(remark.into())],
            None => vec![Entry::plain(missing)],
        },
        ..Row::default()
    };
    Table {
        title: "The parabolas",
        columns: vec![
            Column::text("Parabola $τ²λ²/2$"),
            Column::numeric("Its $τ²$"),
            Column::text("Does it lie above $ψ$?"),
        ],
        rows: parabolas.iter().zip(remarks).map(row).collect(),
        more: "",
    }
}

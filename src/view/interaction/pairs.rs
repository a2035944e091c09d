//! The n × n grid of a kernel's values. V averages all of it and U leaves out the diagonal, which is V's bias.
//! Counting the cells that read one observation bounds M, and those that read two, J.

use super::board::{Board, MOST, ROLES};
use crate::analysis::differences::Differences;
use crate::figure::{Axis, Cell, Figure, Fill, Freedom, Handle, Mark, Point, Role, Shape, change, numeral};
use crate::scenario::Scenario;
use crate::setup::Setup;
use crate::stat::Class;
use crate::view::kit::{Button, Column, Control, Entry, Page, Row, Table};

const DIAGONAL: Role = Role::Series(2);

pub fn unfit(setup: &Setup) -> Option<&'static str> {
    match setup.family.class {
        Class::U | Class::V if setup.structure.degree == Some(2) && setup.least_n() <= 2 => None,
        _ => Some("This statistic is not an average over pairs, so its terms fill no square."),
    }
}

/// h − offset, row by row. It is read off the statistic of two observations.
fn kernel(board: &Board) -> Vec<Vec<f64>> {
    let pair = board.setup.with_n(2).expect("a statistic of pairs takes two observations");
    let differences = Differences::new(&pair, &|f| f);
    let f = |i: usize, j: usize| differences.value([i, j].map(|i| (board.site(i), 1)).into_iter());
    let h = |i, j| {
        if pair.family.class == Class::V { 2.0 * f(i, j) - 0.5 * (f(i, i) + f(j, j)) } else { f(i, j) }
    };
    (0..board.size()).map(|i| (0..board.size()).map(|j| h(i, j)).collect()).collect()
}

pub fn fill(page: &mut Page, scenario: &Scenario, board: &Board) {
    let (size, values) = (board.size(), kernel(board));
    let (n, k) = (size as f64, size.min(scenario.number("observation") as usize) - 1);
    let lit = [k, (k + size / 2) % size];
    let all: f64 = values.iter().flatten().sum();
    let trace: f64 = values.iter().enumerate().map(|(i, row)| row[i]).sum();
    let means = [(all - trace) / (n * (n - 1.0)), all / (n * n), trace / n];
    let [u, v, diagonal] = means.map(|mean| board.setup.offset + mean);
    page.panels =
        vec![board.sample_figure(lit), grid(&values, board.setup.offset, lit), bias(size, [u, v, diagonal])];
    let (off, [u_text, v_text]) = (size * (size - 1), [u, v].map(numeral::brief));
    page.sentence = format!(
        "U averages the {off} cells off the diagonal: **{u_text}**. V adds the {size} on it: **{v_text}**."
    )
    .into();
    page.tables.push(table(size, lit, [u, v]));

    let shown =
        scenario.with(&[("observation", (k + 1).to_string())]).expect("it is an observation's number");
    page.controls.push(Control::slider(&shown, "observation", (1..=size).map(|k| k as f64).collect()));
    let resized = [("Half as many", (size / 2).max(2)), ("Twice as many", MOST.min(2 * size))];
    page.controls.push(Control::Buttons {
        buttons: resized.map(|(label, size)| Button::new(label, board.resized(size))).into(),
    });
    page.notes.push("U has no bias: every cell off the diagonal has the mean $θ = E h(X₁, X₂)$. That of V is $(E h(X, X) − θ)/n$.".into());
    page.notes.push("$R$ is the range of $h$. A cell’s first difference is at most $R$, and its second at most 2$R$. These counts hold for any kernel; a given one may do better.".into());
    for (name, value) in [
        ("size", n),
        ("u", u),
        ("v", v),
        ("diagonal", diagonal),
        ("row", 2.0 * (n - 1.0)),
        ("cells", n * (n - 1.0)),
    ] {
        page.number(name, value);
    }
}

fn outline((left, top): Point, (right, bottom): Point) -> [(Point, Point); 4] {
    let corners = [
        (left - 0.5, top - 0.5),
        (right + 0.5, top - 0.5),
        (right + 0.5, bottom + 0.5),
        (left - 0.5, bottom + 0.5),
    ];
    [0, 1, 2, 3].map(|i| (corners[i], corners[(i + 1) % 4]))
}

fn grid(values: &[Vec<f64>], offset: f64, lit: [usize; 2]) -> Figure {
    let (size, [k, l]) = (values.len(), lit.map(|i| (i + 1) as f64));
    let n = size as f64;
    let ticks: Vec<_> = (1..=size).step_by(size.div_ceil(12)).map(|k| (k as f64, k.to_string())).collect();
    // The labels stand to the right of the grid.
    let x = Axis::linear("", 0.5, 0.5 + 1.45 * n).named(ticks.clone()).following();
    let y = Axis::linear("", n + 0.5, 0.5).named(ticks).following();
    let mut figure = Figure::new("kernel", x, y).titled("The kernel $h$ at every pair, by depth of shade");
    let (low, high) =
        values.iter().flatten().fold((f64::MAX, f64::MIN), |(low, high), &h| (h.min(low), h.max(high)));
    let (around, mut cells) = (|i: usize| (i as f64 + 0.54, i as f64 + 1.46), Vec::new());
    for (i, row) in values.iter().enumerate() {
        cells.extend(row.iter().enumerate().map(|(j, h)| {
            let fill = Fill::Heat(0.06 + 0.74 * (h - low) / (high - low).max(f64::MIN_POSITIVE));
            Cell { x: around(j), y: around(i), fill, value: offset + h }
        }));
    }
    figure.add(Mark::new(Role::Muted, Shape::Cells(cells)).named("Kernel"));
    let [first, second] = lit.map(Board::name);
    let parts = [
        (DIAGONAL, "diagonal".into(), n, (1..=size).map(|i| [(i as f64, i as f64); 2]).collect()),
        (ROLES[0], format!("read {first}"), k, vec![[(1.0, k), (n, k)], [(k, 1.0), (k, n)]]),
        (ROLES[1], format!("read {first} and {second}"), l, vec![[(k, l); 2], [(l, k); 2]]),
    ];
    for (role, name, height, boxes) in parts {
        let edges = boxes.iter().flat_map(|&[from, to]| outline(from, to)).collect();
        figure.add(
            Mark::new(role, Shape::Segments(edges))
                .dashed(&[])
                .sized(if role == DIAGONAL { 2.0 } else { 3.0 })
                .named(&name),
        );
        figure.add(Mark::new(role, Shape::Text((n + 0.5, height))).labelled(name));
    }
    let moved = move |(x, _): Point| change("observation", x.round().clamp(1.0, n).to_string());
    figure.handles.push(Handle::new(format!("Row and column {k}"), ROLES[0], Freedom::X, (k, k), moved));
    figure
}

fn bias(size: usize, [u, v, diagonal]: [f64; 3]) -> Figure {
    let room = 0.25 * (diagonal - u).abs();
    let x = Axis::linear("mean of the cells", u.min(diagonal) - room, u.max(diagonal) + room);
    let title = format!("V lies 1/$n$ = 1/{size} of the way from U to the diagonal");
    let mut figure = Figure::new("bias", x, Axis::bare(0.3, 3.7)).titled(title).wide();
    figure.add(Mark::new(Role::Muted, Shape::VerticalRule(u)));
    for (role, name, mean, row) in
        [(Role::Truth, "U", u, 3.0), (Role::Accent, "V", v, 2.0), (DIAGONAL, "diagonal", diagonal, 1.0)]
    {
        figure.add(Mark::line(role, vec![(u, row), (mean, row)]).dashed(&[]).sized(5.0));
        figure.add(
            Mark::points(role, vec![(mean, row)])
                .sized(6.0)
                .labelled(format!("{name} {}", numeral::brief(mean))),
        );
    }
    figure
}

fn table(size: usize, lit: [usize; 2], means: [f64; 2]) -> Table {
    let [first, second] = lit.map(Board::name);
    let forms = [
        ("U", Role::Truth, size * (size - 1), 2 * size - 2, "$J ≤ 4R/(n − 1)$"),
        ("V", Role::Accent, size * size, 2 * size - 1, "$J ≤ 4R/n$"),
    ];
    let row = |((name, role, cells, touched, j), mean): ((&str, Role, usize, usize, &str), f64)| Row {
        name: name.into(),
        role: Some(role),
        entries: [
            numeral::brief(mean),
            format!("{touched} of {cells}, so $M ≤ 2R/n$"),
            format!("2 of {cells}, so {j}"),
        ]
        .map(|text| Entry::Text(text.into()))
        .into(),
        ..Row::default()
    };
    let columns = vec![
        Column::text(""),
        Column::numeric("Mean"),
        Column::text(&format!("Cells that read {first}")),
        Column::text(&format!("Cells that read {first} and {second}")),
    ];
    Table {
        title: "The counting proof of M and J",
        columns,
        rows: forms.into_iter().zip(means).map(row).collect(),
        ..Table::default()
    }
}

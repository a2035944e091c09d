//! What do M and J measure? First and second differences of a few observations, moved by hand.

mod board;
mod growth;
mod matrix;
mod outer;
mod overlap;
mod pairs;

use super::View;
use super::kit::{Button, Column, Control, Detail, Entry, Page, Row, Table, shared, sizes};
use crate::analysis::differences::{Differences, Witness, window};
use crate::figure::{Axis, Face, Figure, Mark, Rich, Role, Shape, change, numeral};
use crate::scenario::{Key, Kind, Outline, Scenario};
use crate::setup::{Setup, Side};
use crate::stat::Class;
use crate::work::{Runner, Work};
use board::{Board, MOST, ROLES};
use growth::Twin;
use outer::Outer;

pub const ENTRY: View = View {
    outline: Outline {
        id: "interaction",
        about: None,
        keys: &[
            Key::new("points", "Observations to drag", Kind::Numbers { min: 0.0, max: 1.0, most: MOST }, ""),
            Key::new(
                "swaps",
                "Their first two’s replacements",
                Kind::Numbers { min: 0.0, max: 1.0, most: 2 },
                "",
            ),
            Key::new(
                "marks",
                "Their labels or second coordinates",
                Kind::Numbers { min: 0.0, max: 1.0, most: MOST + 2 },
                "",
            ),
            Key::new("outer", "Chain rule: pass $f$ through $G$", Kind::word(outer::IDS), "none"),
            Key::new("picture", "Picture", Kind::word(&["differences", "pairs", "overlap"]), "differences"),
            shared::OBSERVATION,
        ],
        opening: &[("stat", "smooth-trimmed-mean"), ("n", "100")],
    },
    title: "Interactions",
    menu: Some("Why it works"),
    question: "What do M and J measure?",
    page,
    jobs: &[Runner::of::<Outer>(), Runner::of::<matrix::Matrix>()],
};

const TOO_FEW: &str = "This statistic needs more observations to drag than the key “points” gives.";

/// The picture of a proof for one kind of statistic.
struct Proof {
    id: &'static str,
    button: &'static str,
    /// Why this statistic is of another kind.
    unfit: fn(&Setup) -> Option<&'static str>,
    example: &'static str,
    fill: fn(&mut Page, &Scenario, &Board),
}

const PROOFS: [Proof; 2] = [
    Proof {
        id: "pairs",
        button: "U against V: the grid of pairs",
        unfit: pairs::unfit,
        example: "u-gini",
        fill: pairs::fill,
    },
    Proof {
        id: "overlap",
        button: "L-statistics: the overlap",
        unfit: overlap::unfit,
        example: "median",
        fill: overlap::fill,
    },
];

fn page(scenario: &Scenario, work: &mut Work) -> Page {
    let picture = scenario.text("picture");
    let proof = PROOFS.iter().find(|proof| proof.id == picture);
    let mut page = proof.map_or_else(|| differences(scenario, work), |proof| proof.page(scenario));
    let back = proof.map(|_| {
        Button::new("First and second differences", [change("picture", ""), change("panels", "")].concat())
    });
    let others = PROOFS.iter().filter(|other| other.id != picture).map(|other| other.way(scenario));
    page.controls.extend([
        Control::caption("Other pictures"),
        Control::Buttons { buttons: back.into_iter().chain(others).collect() },
    ]);
    page
}

impl Proof {
    /// It brings its example along where the reader's statistic would leave it blank.
    fn way(&self, scenario: &Scenario) -> Button {
        let example = (self.unfit)(&scenario.setup).map_or(Vec::new(), |_| change("stat", self.example));
        Button::new(self.button, [change("picture", self.id), change("panels", ""), example].concat())
    }

    fn page(&self, scenario: &Scenario) -> Page {
        let mut page = Page { controls: shared::distribution(scenario), ..Page::default() };
        page.controls.extend(shared::statistic(scenario));
        let button = match ((self.unfit)(&scenario.setup), Board::new(scenario, Outer(0))) {
            (Some(why), _) => {
                page.sentence = why.into();
                Button::new("Show one that is", change("stat", self.example))
            }
            (None, None) => {
                page.sentence = TOO_FEW.into();
                put_back()
            }
            (None, Some(board)) => {
                (self.fill)(&mut page, scenario, &board);
                put_back()
            }
        };
        page.controls.push(Control::Buttons { buttons: vec![button] });
        page
    }
}

fn put_back() -> Button {
    Button::new("Put the points back", ["points", "swaps", "marks"].map(|key| change(key, "")).concat())
}

fn differences(scenario: &Scenario, work: &mut Work) -> Page {
    let (setup, chosen) = (&scenario.setup, scenario.text("outer"));
    let outer = Outer(outer::IDS.iter().position(|id| *id == chosen).unwrap_or(0));
    let (twin, mut page) = (Twin::of(setup), Page { controls: sizes::controls(scenario), ..Page::default() });
    if !setup.target.is_centred() && setup.target.columns() == 1.0 {
        let sentence = match scenario.question().side {
            Side::Both => {
                "With $K$ = 1, $f$ is how far one mean is off. Two observations can decide together to which side, so $J$ does not fall with $n$."
            }
            _ => {
                "With $K$ = 1 there is no choice: $f$ is the deviation of one mean, a sum, so $J$ = 0. Raise $K$, or choose Mean."
            }
        };
        return sizes::explanation(sentence, page.controls);
    }
    if !setup.target.is_centred() {
        page.sentence = "Two observations can decide together which of the K means is worst, so $J$ does not fall with $n$.".into();
        growth::fill(&mut page, scenario, Outer(0), None, work);
        return page;
    }
    let Some(board) = Board::new(scenario, outer) else {
        page.sentence = TOO_FEW.into();
        page.controls.push(buttons(None, twin.as_ref()));
        return page;
    };

    let function = outer.function(&board.setup);
    let differences = Differences::new(&board.setup, &function);
    let swaps = board.swaps();
    let here = [differences.of(&board.held(1), &swaps[..1]), differences.of(&board.held(2), &swaps)];
    let sensitivity = growth::sensitivity(&scenario.question(), &board.setup, outer, work);
    let limits = sensitivity.map(|sensitivity| [sensitivity.m, sensitivity.j / board.size() as f64]);
    let (entries, worst) = (matrix::entries(&board, work), work.demand(&board.setup, outer).value);

    let (j, darkest) =
        (sensitivity.map(|sensitivity| sensitivity.j), worst.as_ref().map_or(0.0, |worst| worst[1].size));
    page.panels = vec![
        board.figure(),
        matrix::figure(&board, entries.as_ref().map(|entries| &entries[..]), darkest, j),
        if setup.family.class == Class::L {
            growth::weight_figure(setup, twin.as_ref())
        } else {
            response(&board, &differences)
        },
    ];
    let grows = growth::fill(&mut page, scenario, outer, twin.as_ref(), work);
    page.sentence = sentence(board.size(), outer, here, limits);
    // A sum has no interactions, however wide its terms.
    let of_sum = (setup.is_mean() && outer.is_none()).then_some([f64::INFINITY, 0.0]);
    page.tables.push(table(outer, here, worst.as_deref(), limits.or(of_sum)));
    page.controls.push(Control::caption("The dragged sample keeps its size"));
    let options: Vec<_> = outer::IDS.iter().copied().zip(outer::LABELS).collect();
    page.controls.extend([
        buttons(worst.as_deref().map(|worst| (&board, worst)), twin.as_ref()),
        Control::menu(scenario, "outer", &options),
    ]);
    if !outer.is_none() {
        page.controls.push(Control::caption("$u$ is $f$, rescaled to [0, 1]"));
    }

    for (i, name) in ["first", "second"].into_iter().enumerate() {
        page.number(name, here[i]);
        page.number(format!("{name}.size"), here[i].abs());
        page.number(format!("{name}.largest"), worst.as_ref().map(|worst| worst[i].size));
    }
    page.number("M", sensitivity.map(|sensitivity| sensitivity.m));
    page.number("J", j);
    page.number("frobenius", entries.map(|entries| matrix::frobenius(&entries)));
    page.notes.extend(setup.stat.remark().filter(|_| grows).map(Rich::plain));
    if sensitivity.is_none() && setup.law.range().is_none() {
        page.notes.push(
            "The observations are unbounded; dragging and searching stop at their 1% and 99% points.".into(),
        );
    }
    page
}

fn sentence(size: usize, outer: Outer, here: [f64; 2], limits: Option<[f64; 2]>) -> Rich {
    let limit = |i: usize, name: &str| {
        limits.map_or(String::new(), |limits| format!(" ({name} = {})", numeral::brief(limits[i])))
    };
    let ([first, second], f) = (
        here.map(|difference| numeral::brief(difference.abs())),
        if outer.is_none() { "$f$" } else { "$G$" },
    );
    format!(
        "At $n$ = {size}, replacing $x$₁ moves {f} by **{first}**{}; $x$₂ changes that by **{second}**{}.",
        limit(0, "$M$"),
        limit(1, "$J$/$n$")
    )
    .into()
}

fn buttons(worst: Option<(&Board, &[Witness; 2])>, twin: Option<&Twin>) -> Control {
    let showing = |order: usize| {
        // A sum has no second difference to show.
        let order = if worst.is_some_and(|(_, worst)| worst[1].size == 0.0) { 1 } else { order };
        worst.map_or(Vec::new(), |(board, worst)| board.showing(&worst[order - 1], order))
    };
    let mut buttons = vec![
        Button::new("Find the worst case", showing(2)),
        Button::new("Worst for M", showing(1)),
        put_back(),
    ];
    buttons.extend(twin.map(Twin::button));
    Control::Buttons { buttons }
}

/// The first difference as x₁′ moves, before and after x₂ is replaced. The gap is the second difference.
fn response(board: &Board, differences: &Differences) -> Figure {
    let (swaps, (lo, hi), origin) = (board.swaps(), window(&board.setup), board.setup.source().origin);
    let (mut marks, mut gap) = (Vec::new(), Vec::new());
    for (second, (role, name)) in swaps[1].into_iter().zip([(Role::Truth, "with x₂"), (ROLES[1], "with x₂′")])
    {
        let held = [vec![(second, 1)], board.held(2)].concat();
        let at = |x: f64| (origin + x, differences.of(&held, &[[(x, swaps[0][1].1), swaps[0][0]]]));
        marks.push(
            Mark::line(role, (0..=80).map(|i| at(lo + (hi - lo) * f64::from(i) / 80.0)).collect())
                .labelled(name),
        );
        gap.push(at(swaps[0][1].0));
        marks.push(Mark::points(role, vec![at(swaps[0][1].0)]));
    }
    marks.insert(
        0,
        Mark::new(Role::Accent, Shape::Segments(vec![(gap[0], gap[1])]))
            .sized(5.0)
            .labelled("second difference"),
    );
    let (low, high) =
        sizes::heights(&marks).into_iter().fold((0.0, 0.0), |(low, high), y| (y.min(low), y.max(high)));
    let y = Axis::linear("first difference", low - 0.1 * (high - low), high + 0.1 * (high - low)).rounded();
    let figure = Figure::new("response", board.x_axis("replacement $x$₁′"), y);
    Figure { marks, ..figure.titled("The effect of replacing $x$₁: the gap is the interaction") }
}

fn table(outer: Outer, here: [f64; 2], worst: Option<&[Witness; 2]>, limits: Option<[f64; 2]>) -> Table {
    let formulas = [
        [
            r"D^1 f = f(x_1, x_2, \dots) - f(x_1', x_2, \dots), \quad |D^1 f| \le M",
            r"M(G \circ f) \le \sup|G'| \, M",
        ],
        [
            r"D^2 D^1 f = D^1 f(x_2) - D^1 f(x_2'), \quad |D^2 D^1 f| \le J/n",
            r"J(G \circ f) \le n \sup|G''| \, M^2 + \sup|G'| \, J",
        ],
    ];
    let row = |i: usize| {
        let (size, limit) = (here[i].abs(), limits.map(|limits| limits[i]));
        let details = ["Formula", "Chain rule"].into_iter().zip(formulas[i]);
        Row {
            name: ["First difference", "Second difference"][i].into(),
            role: Some(ROLES[i]),
            entries: vec![
                Entry::plain(numeral::brief(size)),
                Entry::Bar(limit.filter(|limit| *limit > 0.0).map_or(0.0, |limit| (size / limit).min(1.0))),
                Entry::plain(sizes::brief(worst.map(|worst| worst[i].size))),
                Entry::plain(numeral::brief(limit.unwrap_or(f64::INFINITY))),
            ],
            details: details.map(|(label, tex)| Detail { label, text: Rich::of(Face::Maths, tex) }).collect(),
            ..Row::default()
        }
    };
    let columns = vec![
        Column::text(""),
        Column::numeric("Here"),
        Column::text("Share of the limit").optional(),
        Column::numeric("Largest found"),
        Column::numeric(if outer.is_none() { "$M$, $J$/$n$" } else { "Chain rule" }),
    ];
    Table { title: "The differences against their limits", columns, rows: vec![row(0), row(1)], more: "" }
}

//! Can one sample be right everywhere at once? The empirical CDF in its band, and the tail of its largest gap.

mod exact;
mod plots;
mod samples;

use super::View;
use super::kit::gaps::{self, BINS, Counts};
use super::kit::theorem::{self, Theorem};
use super::kit::{Column, Control, Entry, Page, Row, Table, ratio, shared, sizes};
use crate::analysis::Radius;
use crate::bound::{dkw, worked};
use crate::figure::{Point, Rich, Role, numeral};
use crate::scenario::{Outline, Scenario};
use crate::setup::Side;
use crate::sim::Batches;
use crate::stat::Class;
use crate::work::{Runner, Work};
use exact::Tails;
use samples::{Gaps, Shown};

pub const ENTRY: View = View {
    outline: Outline {
        id: "uniform",
        keys: &[shared::DRAW],
        opening: &[
            ("dist", "normal(0,1)"),
            ("stat", "mean"),
            ("n", "50"),
            ("delta", "0.05"),
            ("side", "both"),
        ],
        about: Some(Class::Mean),
    },
    title: "Empirical CDF",
    menu: Some("Learning"),
    question: "Can one sample be right everywhere at once?",
    page,
    jobs: &[Runner::of::<Tails>(), Runner::of::<Shown>(), Runner::of::<Gaps>()],
};

const DKW: Theorem = Theorem {
    id: dkw::ENTRY.id,
    name: "DKW",
    role: Role::Bound(dkw::ENTRY.id),
    tex: r"P\left(\sup_x \, (F_n(x) - F(x)) > t\right) \le e^{-2nt^2}",
    assumptions: "Independent observations of any law. The same holds for F − Fₙ, and both sides together double it.",
    source: dkw::ENTRY.source,
};

/// The law of the largest gap, as far as it is known.
#[derive(Default)]
struct Truth {
    is_exact: bool,
    tail: Vec<Point>,
    /// Those of a simulated tail.
    limits: Vec<(f64, f64, f64)>,
    /// For a law with atoms, the tail of any law that has none.
    without_ties: Vec<Point>,
    radius: Option<Radius>,
    done: bool,
}

impl Truth {
    fn find(scenario: &Scenario, work: &mut Work) -> Self {
        let (question, setup) = (scenario.question(), &scenario.setup);
        let (side, is_independent) = (question.side, setup.process.is_independent());
        let mut exact = |ties: bool, delta: Option<f64>| {
            work.demand(setup, Tails { side, ties, delta }).value.map_or(Vec::new(), |points| points.to_vec())
        };
        let (mut truth, ties) = (Self::default(), !setup.law.atoms().is_empty());
        truth.is_exact = is_independent && (!ties || exact::affords_ties(setup));
        if truth.is_exact {
            let at_delta = exact(ties, Some(question.delta));
            truth.radius = at_delta.first().map(|&(value, _)| Radius { value, lo: value, hi: value });
            truth.tail = exact(ties, None);
        }
        if ties && is_independent {
            truth.without_ties = exact(false, None);
        }
        if truth.is_exact {
            return truth;
        }
        let reps = question.reps.unwrap_or((1e9 / Gaps::cost(setup)).clamp(1.0, 1e6) as u64);
        let batches = Batches { seed: question.seed, reps: reps.min(u32::MAX.into()) };
        let width = gaps::bin_width(setup);
        let simulated = work.demand(setup, Gaps { batches, side, width });
        truth.done = simulated.done;
        if let Some(bins) = simulated.value {
            let counts = Counts { bins: &bins, width };
            truth.radius = counts.radius(question.delta);
            // The tail stops with its evidence, and a short one is read more closely.
            let seen = (0..BINS).rfind(|&bin| bins[bin] > 0).unwrap_or(0);
            for t in (0..seen).step_by(1 + seen / 60).map(|bin| (bin as f64 + 0.5) * width) {
                let (share, (lo, hi)) = counts.tail(t);
                truth.tail.push((t, share));
                truth.limits.push((t, lo, hi));
            }
        }
        truth
    }
}

fn page(scenario: &Scenario, work: &mut Work) -> Page {
    let (question, setup, n) = (scenario.question(), &scenario.setup, scenario.number("n"));
    let (side, draw) = (question.side, scenario.number("draw") as u32);
    let shown = work.demand(setup, Shown { seed: question.seed, draw, side }).value;
    let shown = shown.as_ref().and_then(|steps| steps.split_last());
    let gap = shown.map(|(largest, _)| largest.gap(side).0.max(0.0));
    let truth = Truth::find(scenario, work);
    let each = question.delta / side.signs().len() as f64;
    let band = theorem::independence(setup).map(|()| exact::massart(n, each));

    let mut page = Page {
        sentence: sentence(side, question.delta, &truth, band.ok()),
        panels: vec![plots::cdf(scenario, shown, band.ok()), plots::tail(scenario, &truth, band.ok())],
        tables: vec![table(n, each, &truth, band, gap)],
        controls: shared::distribution(scenario),
        ..Page::default()
    };
    page.controls.extend([
        shared::sample_size(scenario),
        shared::delta(scenario),
        shared::side(scenario),
        Control::Buttons { buttons: vec![shared::draw_again(scenario, "Draw again")] },
        sizes::settings(scenario),
    ]);
    page.notes.push(
        match setup.law.atoms() {
            _ if band.is_err() => "A repeat adds no new evidence, so the gap is larger than independent observations would leave.",
            [] => "Every continuous law has this same tail: change the distribution, and even this sample’s gap stays.",
            _ => "Ties leave fewer places to stray, so this law’s gap is at most a continuous one’s.",
        }
        .into(),
    );
    page.within("truth", truth.radius.map(|radius| (radius.value, (radius.lo, radius.hi))));
    page.number(DKW.id, band.ok());
    page.number("gap", gap);
    page
}

fn sentence(side: Side, delta: f64, truth: &Truth, band: Option<f64>) -> Rich {
    let gap = sizes::brief(truth.radius.map(|radius| radius.value));
    let how = match side {
        _ if truth.done && truth.radius.is_none() => None,
        Side::Upper => Some(format!("is nowhere over **{gap}** too high")),
        Side::Lower => Some(format!("is nowhere over **{gap}** too low")),
        Side::Both => Some(format!("is within **{gap}** of the truth everywhere")),
    };
    let found = how.map_or("The simulation does not resolve the largest gap".into(), |how| {
        format!("{}, the empirical CDF {how}", shared::how_often(delta))
    });
    let verdict = band.map_or("does not apply".into(), |band| format!("says **{}**", numeral::brief(band)));
    format!("{found}. DKW {verdict}.").into()
}

/// `each` is δ's share for one side.
fn table(n: f64, each: f64, truth: &Truth, band: Result<f64, &str>, gap: Option<f64>) -> Table {
    let row = |name: &str, role: Role, value: String, remark: String| Row {
        name: name.into(),
        role: Some(role),
        entries: [value, String::new(), remark].map(Entry::plain).into(),
        ..Row::default()
    };
    let (name, value, remark) = match truth.radius {
        Some(radius) if truth.is_exact => ("Truth (exact)", numeral::brief(radius.value), String::new()),
        Some(Radius { value, lo, hi }) => {
            ("Truth (simulated)", numeral::brief(value), theorem::limits((lo, hi)))
        }
        None => ("Truth", if truth.done { "unresolved" } else { "…" }.into(), String::new()),
    };
    let bound = band.map(|band| {
        let times = truth.radius.and_then(|truth| ratio::to_truth(band, truth));
        let remark =
            if band < 1.0 { "Hoeffding’s bound for one x, at every x at once" } else { "says nothing" };
        let entries =
            vec![numeral::brief(band), times.map_or("–".into(), |times| times + "×"), remark.into()];
        (entries, worked(r"t = \sqrt{\frac{#}{2 \cdot #}} = #", &[-each.ln(), n, band]))
    });
    let verdict = match gap.zip(band.ok()) {
        Some((gap, band)) if gap > band => "the band misses the true CDF",
        Some(_) => "the band holds the true CDF",
        None => "",
    };
    let rows = vec![
        row(name, Role::Truth, value, remark),
        DKW.row(bound),
        row("This sample", Role::Alarm, sizes::brief(gap), verdict.into()),
    ];
    let columns = vec![
        Column::text(""),
        Column::numeric("Largest gap"),
        Column::numeric("× truth"),
        Column::text("").optional(),
    ];
    Table { title: "The largest gap between the empirical and the true CDF", columns, rows, more: "" }
}

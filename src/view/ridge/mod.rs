//! What does regularisation buy? A fit that one point barely moves, and so a small gap.

mod dragged;
mod fits;
mod plots;

use super::kit::{Button, Control, Page, learner, shared, sizes};
use super::{View, tail};
use crate::analysis::one_sample;
use crate::figure::{Rich, change, numeral};
use crate::scenario::{Key, Kind, Outline, Scenario};
use crate::stat::Class;
use crate::stat::ridge::Fit;
use crate::work::{Runner, Work};
use dragged::Dragged;
use fits::{Path, Refits, ThisFit, ridge};

pub const ENTRY: View = View {
    outline: Outline {
        id: "ridge",
        keys: &[
            shared::DRAW,
            Key::new("dragged", "Points moved by hand", Kind::Text(dragged::canonical), ""),
        ],
        opening: &[
            ("dist", "uniform(0,1)"),
            ("stat", "ridge-gap(0.1)"),
            ("n", "400"),
            ("delta", "0.05"),
            ("draw", "1"),
        ],
        about: Some(Class::Ridge),
    },
    title: "Regularisation",
    menu: Some("Learning"),
    question: "What does regularisation buy?",
    page,
    jobs: &[Runner::of::<ThisFit>(), Runner::of::<Refits>(), Runner::of::<Path>()],
};

fn page(scenario: &Scenario, work: &mut Work) -> Page {
    if let Some(page) = learner::refusal(scenario, "The ridge fit") {
        return page;
    }
    let (setup, data) = (&scenario.setup, learner::data(scenario));
    let (seed, draw) = (scenario.number("seed") as u32, scenario.number("draw") as u32);
    let dragged = Dragged::of(scenario);
    let observed = one_sample(&data, seed, draw, work).map(|sample| learner::rescaled(&data, &sample));
    let fits = work.demand(setup, ThisFit { seed, draw, dragged: dragged.clone() }).value.map(|fits| *fits);
    let refits = work.demand(setup, Refits { seed }).value.unwrap_or_default();
    let path = work.demand(&data, Path { seed }).value.unwrap_or_default();

    let mut page = Page {
        sentence: sentence(scenario, fits.map(|fits| fits[1])),
        panels: vec![plots::fit(setup, observed, &dragged, fits, &refits), plots::losses(setup, &path)],
        ..Page::default()
    };
    page.controls.extend(shared::distribution(scenario));
    page.controls.extend(learner::arguments(scenario, true));
    page.controls.extend([shared::sample_size(scenario), shared::delta(scenario)]);
    let mut redraw = shared::draw_again(scenario, "Draw another sample");
    if !dragged.0.is_empty() {
        redraw = Button::new("Put the points back", change("dragged", ""));
    }
    page.controls.push(Control::Buttons {
        buttons: vec![redraw, shared::show_tail("Show the tail", &setup.stat_text)],
    });
    page.controls.push(sizes::settings(scenario));
    if let Some([before, after]) = fits {
        page.number("training-loss", after.training_loss);
        page.number("true-loss", after.true_loss);
        page.number("gap", after.gap());
        if !dragged.0.is_empty() {
            stability(&mut page, scenario, dragged.0.len(), [before, after]);
        }
    }
    tail::add_panel(&mut page, scenario, "The tail of the gap $f$, over all samples", work);
    page
}

fn sentence(scenario: &Scenario, fit: Option<Fit>) -> Rich {
    // The losses need the digits that show their difference.
    let shown = |pick: fn(&Fit) -> f64| {
        fit.as_ref().map_or("…".into(), |fit| {
            numeral::resolved(pick(fit), (fit.gap().abs() / 3.0).clamp(1e-7, 1e-3))
        })
    };
    format!(
        "At $λ$ = {} the fit loses **{}** on its sample and **{}** on new data: a gap of **{}**.",
        numeral::trimmed(scenario.setup.args.number("lambda")),
        shown(|fit| fit.training_loss),
        shown(|fit| fit.true_loss),
        sizes::brief(fit.as_ref().map(Fit::gap))
    )
    .into()
}

/// How far the dragged points have moved the fit, against how far they could.
fn stability(page: &mut Page, scenario: &Scenario, points: usize, [before, after]: [Fit; 2]) {
    let (objective, share) = (ridge(&scenario.setup).objective, points as f64 / f64::from(scenario.setup.n));
    let moved = 2f64.sqrt() * (after.line[0] - before.line[0]).hypot(after.line[1] - before.line[1]);
    let (most, change) = (share * objective.stability(), (after.gap() - before.gap()).abs());
    let [moved_by, at_most, gap, allowed] =
        [moved, most, change, share * objective.weak_constants().0].map(numeral::brief);
    let who = if points == 1 { "One point moves".into() } else { format!("{points} points move") };
    page.sentence = format!("{who} the fit $ŵ$ by **{moved_by}** and the gap by **{gap}**. This $λ$ guarantees at most **{at_most}** and **{allowed}**.").into();
    page.number("moved", moved);
    page.number("moved-bound", most);
}

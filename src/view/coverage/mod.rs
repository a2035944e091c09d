//! Can one sample certify itself? Intervals drawn sample by sample, and how often each kind misses.

mod claimed;
mod intervals;
mod misses;
mod samples;
mod table;
mod trial;

use super::View;
use super::kit::{Button, Control, Page, bound_id, claim, shared, sizes};
use crate::analysis::sweep::affordable;
use crate::analysis::{Need, Question, Summary};
use crate::bound::{self, Bound};
use crate::figure::{Rich, change, numeral};
use crate::scenario::{Key, Kind, Outline, Scenario, bound_list};
use crate::sim::Batches;
use crate::work::{Runner, Work};
use samples::Samples;
use table::percent;
use trial::{Scored, Trial};

pub const ENTRY: View = View {
    outline: Outline {
        id: "coverage",
        about: None,
        keys: &[
            Key::new("interval", "Intervals to compare", Kind::Text(bound_id), ""),
            Key::new("batch", "Hundred shown", Kind::whole(1.0, 1e9), "1"),
            claim::SEARCH,
        ],
        opening: &[
            ("dist", "bernoulli(0.01)"),
            ("stat", "mean"),
            ("n", "50"),
            ("delta", "0.05"),
            ("side", "both"),
        ],
    },
    title: "Coverage",
    menu: Some("Learning"),
    question: "Can one sample certify itself?",
    page,
    jobs: &[Runner::of::<Samples>()],
};

const EMPIRICAL: &str = bound::empirical_bernstein::ENTRY.id;
/// Every sample is kept, and read again at each move of δ.
const MOST_SAMPLES: u64 = 100_000;

fn page(scenario: &Scenario, work: &mut Work) -> Page {
    let shown = if scenario.text("bounds").is_empty() { usual_bounds(scenario) } else { scenario.bounds() };
    let scenario = &scenario
        .with(&[("bounds", bound_list(&shown)), ("interval", comparison(scenario, &shown))])
        .expect("these are ids of bounds");
    let (question, setup, controls) = (scenario.question(), &scenario.setup, controls(scenario));
    if !setup.target.is_centred() {
        return sizes::explanation(
            "The worst of K is a deviation already, not an estimate to put an interval around.",
            controls,
        );
    }
    let Some(reps) = affordable(Samples::cost(setup) / 2.5, 20_000.0) else {
        return sizes::explanation(
            "At this $n$, one sample’s variance estimate would take too long.",
            controls,
        );
    };
    let reps = question.reps.unwrap_or(reps).min(MOST_SAMPLES);
    let samples = work.demand(setup, Samples(Batches { seed: question.seed, reps })).value;
    let (needs, runs) =
        ([Need::Centre, Need::Variance, Need::Estimator], Question { reps: None, ..question.clone() }.reps());
    let summary = Summary::new(&question, setup, &needs, Some(runs), work);
    if summary.centre().is_none() && work.is_idle() {
        return sizes::explanation(
            "The simulation does not resolve $Ef$, so no miss can be counted.",
            controls,
        );
    }
    let trial = Trial::new(question, samples, reps as f64, summary.centre());

    let mut page = Page { controls, ..Page::default() };
    let methods = table::fill(&mut page, scenario, &trial, &summary);
    let find = |id: &str| methods.iter().find(|scored| scored.method.id == id);
    let chosen = scenario.text("interval");
    let compared = [find("usual"), find(&chosen)];
    let batch = scenario.number("batch") as usize - 1;
    page.panels = intervals::figures(&trial, compared, batch);
    page.panels.push(misses::figure(&trial, &methods));
    page.sentence = sentence(&trial, compared, work.is_idle());
    page.number("samples", trial.samples.len() as f64);
    let is_open = methods.iter().any(|scored| scored.shown && scored.is_open());
    let notes = [
        (
            setup.moment_order() <= 1.0,
            &*format!("Here f {} mean, so the intervals aim at its median.", setup.has_no()),
        ),
        (trial.centre.se > 0.0, "The centre is estimated from other samples; its error widens the limits."),
        (
            is_open && trial.centre.se == 0.0,
            "Intervals of no width lie within rounding of Ef, and may or may not miss it.",
        ),
        (setup.n == setup.least_n(), "At the least n there is no standard error, and so no usual interval."),
        (trial.question.reps > Some(MOST_SAMPLES), "This view draws at most 100,000 samples."),
    ];
    page.notes.extend(notes.into_iter().filter(|note| note.0).map(|note| Rich::plain(note.1)));
    claim::fill(&mut page, scenario, None, claimed::refutation(&trial, &summary), work);
    page
}

/// Empirical Bernstein joins the usual bounds where it applies, in the place of those that repeat others if they are many.
fn usual_bounds(scenario: &Scenario) -> Vec<&'static Bound> {
    let mut shown = scenario.bounds();
    if bound::has_differences(&scenario.setup) {
        if shown.len() >= bound::MOST_USUAL {
            shown.retain(|bound| bound.extends.is_none());
        }
        shown.extend(bound::ALL.iter().filter(|bound| bound.is_from_sample()));
    }
    shown
}

/// The bound to compare: the one chosen or typed, else empirical Bernstein, or where that does not apply one that is shown.
fn comparison(scenario: &Scenario, shown: &[&Bound]) -> String {
    let own = shown.iter().find(|bound| bound.is_claimed());
    let other = own.or(shown.last().filter(|_| !bound::has_differences(&scenario.setup)));
    let chosen = Some(scenario.text("interval")).filter(|id| !id.is_empty());
    chosen.unwrap_or_else(|| other.map_or(EMPIRICAL, |bound| bound.id).into())
}

fn sentence(trial: &Trial, [usual, other]: [Option<&Scored>; 2], done: bool) -> Rich {
    let rate = |scored: &Scored| match scored.counts.last() {
        Some(count) if count.is_open() => {
            format!("{} to {}", percent(count.limits().0), percent(count.limits().1))
        }
        Some(count) if count.misses == 0.0 => format!("0 of {}", numeral::count(count.samples)),
        count => count.map_or("…".into(), |count| percent(count.rate())),
    };
    let usual =
        usual.map_or(String::new(), |usual| format!(" The usual interval misses **{}**.", rate(usual)));
    let other = match other {
        Some(other) if other.method.is_endless() => format!(" {} says nothing.", other.method.name),
        Some(other) => format!(" {} misses **{}**.", other.method.name, rate(other)),
        None if done => " The bound to compare does not apply.".into(),
        None => String::new(),
    };
    format!("Only {} may miss.{usual}{other}", percent(trial.question.delta)).into()
}

fn controls(scenario: &Scenario) -> Vec<Control> {
    let own = scenario.get("claim").map(|_| &bound::claim::ENTRY);
    let options: Vec<_> = bound::listed(&scenario.setup)
        .into_iter()
        .chain(own)
        .map(|b| (b.id, b.name_for(&scenario.setup)))
        .collect();
    let next =
        Button::new("Next hundred", change("batch", (scenario.number("batch") % 1e9 + 1.0).to_string()));
    let mut controls = sizes::controls(scenario);
    controls.extend([
        shared::delta(scenario),
        shared::side(scenario),
        Control::menu(scenario, "interval", &options),
        Control::Buttons { buttons: vec![next] },
        sizes::settings(scenario),
    ]);
    controls
}

//! Why is this bound so loose, and is it ever tight? The loss at each step of its proof, and its best case.

mod bars;
mod chain;
mod proofs;
mod search;
mod tightness;

use super::View;
use super::kit::{Control, Page, Pick, bound_id, claim, group_of, ratio, shared, sizes};
use crate::analysis::{Analysis, Question, Radius, facts};
use crate::bound::{self, Bound, Outcome};
use crate::exact::Exact;
use crate::figure::{Rich, numeral};
use crate::numeric::sorting::sort_few;
use crate::scenario::{Key, Kind, Outline, Scenario};
use crate::setup::Side;
use crate::work::{Runner, Work};
use chain::Stage;

pub const ENTRY: View = View {
    outline: Outline {
        id: "slack",
        about: None,
        keys: &[Key::new("bound", "Bound", Kind::Text(bound_id), ""), claim::SEARCH],
        opening: &[("dist", "bernoulli(0.01)"), ("stat", "mean"), ("delta", "0.001")],
    },
    title: "Slack",
    menu: Some("Why it works"),
    question: "Why is this bound so loose, and is it ever tight?",
    page,
    jobs: &[Runner::of::<search::Ratios>()],
};

struct Findings<'a> {
    scenario: &'a Scenario,
    bound: &'static Bound,
    analysis: Analysis,
    truth: Option<Radius>,
    stages: Vec<Stage>,
}

impl Findings<'_> {
    fn radius(&self) -> Option<f64> {
        self.stages.last()?.radius()
    }

    fn ratio(&self) -> Option<f64> {
        Some(self.radius()? / self.truth?.value).filter(|ratio| ratio.is_finite())
    }

    /// The deviation before a step.
    fn before(&self, index: usize) -> Option<f64> {
        index.checked_sub(1).map_or(self.truth.map(|truth| truth.value), |last| self.stages[last].radius())
    }

    fn factor(&self, index: usize) -> Option<f64> {
        Some(self.stages[index].radius()? / self.before(index)?).filter(|factor| factor.is_finite())
    }

    /// None until all are known, and where their product is no ratio.
    fn factors(&self) -> Option<Vec<f64>> {
        self.ratio()?;
        (0..self.stages.len()).map(|index| self.factor(index)).collect()
    }

    /// The step that loses most.
    fn worst(&self) -> Option<usize> {
        let factors = self.factors()?;
        (0..factors.len()).max_by(|&a, &b| factors[a].total_cmp(&factors[b]))
    }
}

/// The bound that the key names, or that stands in for it; or else the reader's own, or the first of those shown that applies.
fn chosen(scenario: &Scenario, applies: impl Fn(&Bound) -> bool) -> &'static Bound {
    let setup = &scenario.setup;
    if let Some(asked) = Bound::with_id(&scenario.text("bound")) {
        return bound::shown(setup, Some(&[asked])).first().unwrap_or(&asked);
    }
    let listed = super::kit::listed_bounds(scenario);
    let own = listed.iter().find(|bound| bound.is_claimed());
    own.or_else(|| listed.iter().find(|bound| applies(bound))).unwrap_or(&listed[0])
}

/// One that takes under a millisecond does not wait for a worker, so that every factor follows a slider.
fn truth(analysis: &Analysis) -> Option<Radius> {
    let Question { setup, delta, .. } = &analysis.question;
    let is_cheap = |exact: &Exact| setup.is_quick() && exact.set_up_cost + 70.0 * exact.cost < 1e6;
    analysis.radius().or_else(|| {
        let tail = analysis.exact_tail().filter(|_| setup.exact().as_ref().is_ok_and(is_cheap))?;
        let value = tail.radius(setup, *delta);
        Some(Radius { value, lo: value, hi: value })
    })
}

fn page(scenario: &Scenario, work: &mut Work) -> Page {
    let (question, facts) = (scenario.question(), facts(&scenario.setup, work));
    let applies =
        |bound: &Bound| !matches!(bound.outcome(&facts, question.side, question.delta), Outcome::Unmet(_));
    let bound = chosen(scenario, applies);
    let steps = proofs::steps(bound, &scenario.setup);
    let analysis =
        Analysis::of_radii(&question, &steps.iter().map(|step| step.gives).collect::<Vec<_>>(), work);
    let (truth, stages) = (truth(&analysis), chain::follow(bound, &analysis, work));
    let findings = Findings { scenario, bound, analysis, truth, stages };

    let mut page = Page {
        sentence: sentence(&findings, work),
        panels: vec![bars::figure(&findings)],
        tables: vec![bars::table(&findings)],
        controls: controls(scenario, bound),
        notes: notes(&findings),
        ..Page::default()
    };
    if !findings.stages.is_empty() {
        tightness::fill(&mut page, &findings, work);
    }
    page.controls.push(sizes::settings(scenario));
    if bound.is_claimed() {
        claim::fill(&mut page, scenario, Some(&findings.analysis), None, work);
    }
    publish(&mut page, &findings);
    page
}

fn controls(scenario: &Scenario, chosen: &'static Bound) -> Vec<Control> {
    let mut bounds = bound::listed(&scenario.setup);
    bounds.push(&bound::claim::ENTRY);
    if bounds.iter().all(|bound| bound.id != chosen.id) {
        bounds.push(chosen);
    }
    let rank = |bound: &Bound| (bound.is_claimed(), group_of(bound).rank);
    sort_few(&mut bounds, |a, b| rank(a).cmp(&rank(b)));
    let pick = |bound: &&Bound| Pick {
        label: bound.name_for(&scenario.setup).into(),
        value: bound.id.into(),
        group: if bound.is_claimed() { "" } else { group_of(bound).heading },
        selected: bound.id == chosen.id,
    };
    let mut controls = shared::distribution(scenario);
    controls.extend(shared::statistic(scenario));
    let (label, picks) = (scenario.key("bound").label.into(), bounds.iter().map(pick).collect());
    controls.push(Control::Menu { key: "bound".into(), label, picks, compact: false });
    controls.extend([shared::sample_size(scenario), shared::delta(scenario), shared::side(scenario)]);
    controls
}

fn publish(page: &mut Page, findings: &Findings) {
    let finite = |x: Option<f64>| x.filter(|x| x.is_finite());
    let (truth, radius) = (findings.truth, finite(findings.radius()));
    page.number("truth", truth.map(|truth| truth.value));
    page.number("radius", radius);
    page.number("ratio", findings.ratio());
    let over =
        |limit: fn(Radius) -> f64| findings.ratio().and(finite(radius.zip(truth).map(|(r, t)| r / limit(t))));
    page.limit("truth", truth.map(|truth| (truth.lo, truth.hi)));
    page.limit("ratio", over(|truth| truth.hi).zip(over(|truth| truth.lo)));
    page.number("ratio.lo", over(|truth| truth.hi));
    page.number("ratio.hi", over(|truth| truth.lo));
    for (index, stage) in findings.stages.iter().enumerate() {
        page.number(format!("radius{}", index + 1), finite(stage.radius()));
    }
    for (index, factor) in findings.factors().into_iter().flatten().enumerate() {
        page.number(format!("factor{}", index + 1), factor);
    }
}

fn sentence(findings: &Findings, work: &mut Work) -> Rich {
    let Findings { bound, analysis, truth, stages, .. } = findings;
    let name = bound.name_for(&findings.scenario.setup);
    let Some(last) = stages.last() else {
        return Rich::plain(match analysis.bound(bound) {
            Outcome::Unmet(reason) => format!("{name} does not apply: it {reason}."),
            _ => format!("{name} needs an estimate that the simulation does not give at this size."),
        });
    };
    let waiting = || format!("{name} is **…** the truth.").into();
    let Some(radius) = last.radius() else { return waiting() };
    let is_broken = matches!(last.outcome, Outcome::Broken(..));
    let nothing = (!is_broken && analysis.says_nothing(radius)).then(|| {
        let until = analysis.useful_from(bound, work).map(|from| format!(" {}", sizes::until(from)));
        format!("says nothing{}", until.unwrap_or_default())
    });
    if radius.is_infinite() {
        let nothing = nothing.map(|nothing| format!(", so it {nothing}")).unwrap_or_default();
        return format!("{name} never comes down to this $δ${nothing}.").into();
    }
    let shown = numeral::brief(radius);
    let text = match truth.map(|truth| ratio::to_truth(radius, truth)) {
        None if !analysis.done => return waiting(),
        None => format!(
            "{name} gives **{shown}**. The simulation does not resolve the truth, so there is no ratio."
        ),
        Some(None) if radius == 0.0 => format!("{name} gives **0**, and so does the truth: nothing is lost."),
        Some(None) => format!(
            "{name} gives **{shown}**, but the true deviation at this $δ$ is **0**, so there is no ratio."
        ),
        Some(Some(times)) if is_broken => {
            format!(
                "Dependence breaks the proof of {name}. Its formula gives **{times}×** the truth, and promises nothing."
            )
        }
        Some(Some(times)) => {
            let nothing = nothing.map(|nothing| format!(", and {nothing}")).unwrap_or_default();
            format!("{name} is **{times}×** the truth{nothing}. {}", blame(findings))
        }
    };
    text.trim_end().into()
}

/// Where the factor went.
fn blame(findings: &Findings) -> String {
    let Some((worst, ratio)) = findings.worst().zip(findings.ratio()) else { return String::new() };
    let (place, factor) = (findings.stages[worst].step.place, findings.factor(worst).unwrap_or(ratio));
    let times = bars::times(findings, worst).unwrap_or_default();
    match findings.bound.caveat() {
        Some(caveat) if findings.bound.is_approximation() => format!("It is {caveat}."),
        _ if findings.bound.is_claimed() => String::new(),
        _ if ratio < 1.05 => "Next to nothing is lost.".into(),
        _ if findings.stages.len() == 1 => format!("That is lost {place}."),
        _ if (factor / ratio - 1.0).abs() < 0.05 => format!("Nearly all of that is lost {place}."),
        _ if factor * factor > ratio && factor <= ratio => {
            format!("Most of that, **{times}×**, is lost {place}.")
        }
        _ => format!("The largest factor, **{times}×**, is lost {place}."),
    }
}

fn notes(findings: &Findings) -> Vec<Rich> {
    let Findings { bound, analysis, stages, .. } = findings;
    let (setup, side) = (&analysis.question.setup, analysis.question.side);
    let shared_among =
        match (side == Side::Both && !bound.is_two_sided, setup.target.is_centred() || bound.is_claimed()) {
            (true, true) => Some("the two sides"),
            (true, false) => Some("the two sides of all $K$ means"),
            (false, false) => Some("the $K$ means"),
            (false, true) => None,
        };
    let own = [
        shared_among
            .map(|events| format!("The first step also shares $δ$ among {events}, by a union bound.")),
        stages
            .iter()
            .any(|stage| !stage.is_bound() && !bound.is_claimed())
            .then(|| "An outlined bar is no bound, and may lie under the truth.".into()),
        bound
            .is_from_sample()
            .then(|| "This bound’s radius varies with the sample; its median is shown.".into()),
    ];
    let own = own.into_iter().flatten().filter(|_| !stages.is_empty()).map(Rich::from);
    let remarks = setup.stat.remark().into_iter().chain(analysis.notes.iter().map(String::as_str));
    own.chain(remarks.map(Rich::plain)).collect()
}

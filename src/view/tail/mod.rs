//! How likely is a deviation of t? The true tail against the bounds.

mod at;
mod pins;
mod plot;
mod sidebar;
mod table;

use super::View;
use super::kit::{Page, claim, listed_bounds, shared, sizes};
use crate::analysis::threshold::Threshold;
use crate::analysis::{Analysis, Question};
use crate::bound::{Bound, Curve, Outcome};
use crate::figure::{Rich, numeral};
use crate::scenario::{Outline, Scenario};
use crate::setup::Side;
use crate::work::Work;

pub const ENTRY: View = View {
    outline: Outline { id: "tail", keys: &[shared::DRAW, at::KEY, claim::SEARCH], opening: &[], about: None },
    title: "Tail",
    menu: None,
    question: "How likely is a deviation of t?",
    page,
    jobs: &[],
};

/// What is known so far, shared by the parts of the page.
struct Findings<'a> {
    scenario: &'a Scenario,
    question: Question,
    analysis: Analysis,
    bounds: Vec<Listed>,
}

struct Listed {
    bound: &'static Bound,
    outcome: Outcome,
    shown: bool,
    /// If it says nothing, the n from which it says something.
    useful_from: Option<Threshold>,
}

impl Listed {
    fn curve(&self) -> Option<&Curve> {
        self.outcome.curve()
    }
}

impl<'a> Findings<'a> {
    fn new(scenario: &'a Scenario, present: &Scenario, work: &mut Work) -> Self {
        // A pin is read at the present δ, under the present bounds.
        let (question, shown) =
            (Question { delta: present.number("delta"), ..scenario.question() }, present.bounds());
        let analysis = Analysis::new(&question, None, work);
        let list = |bound: &'static Bound| Listed {
            bound,
            outcome: analysis.bound(bound),
            shown: shown.iter().any(|other| other.id == bound.id),
            useful_from: None,
        };
        let bounds = listed_bounds(scenario).into_iter().map(list).collect();
        Self { scenario, question, analysis, bounds }
    }

    fn find_useful_sizes(&mut self, work: &mut Work) {
        for Listed { bound, outcome, useful_from, .. } in &mut self.bounds {
            if matches!(outcome, Outcome::Holds(curve) if self.analysis.says_nothing(curve.radius)) {
                *useful_from = self.analysis.useful_from(bound, work);
            }
        }
    }

    fn truth(&self) -> Option<f64> {
        self.analysis.radius().map(|radius| radius.value)
    }

    fn drawn(&self) -> impl Iterator<Item = (&Listed, &Curve)> {
        self.bounds.iter().filter(|listed| listed.shown).filter_map(|listed| Some((listed, listed.curve()?)))
    }

    /// The bounds shown, with those that coincide in one group.
    fn distinct(&self) -> Vec<(Vec<&Listed>, &Curve)> {
        let mut groups: Vec<(Vec<&Listed>, &Curve)> = Vec::new();
        for (listed, curve) in self.drawn() {
            match groups.iter_mut().find(|group| group.1.coincides(curve)) {
                Some(group) => group.0.push(listed),
                None => groups.push((vec![listed], curve)),
            }
        }
        groups
    }

    /// The true bound with the least radius, among those shown.
    fn best(&self) -> Option<(&Listed, f64)> {
        let holds =
            |listed: &Listed| matches!(listed.outcome, Outcome::Holds(_)) && listed.bound.is_guarantee();
        let radii = self.drawn().filter(|pair| holds(pair.0)).map(|(listed, curve)| (listed, curve.radius));
        radii.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// With no E f, deviations are measured from the median.
    fn has_mean(&self) -> bool {
        self.question.setup.moment_order() > 1.0
    }
}

fn page(scenario: &Scenario, work: &mut Work) -> Page {
    let mut findings = Findings::new(scenario, scenario, work);
    findings.find_useful_sizes(work);
    let pins: Vec<Findings> = scenario.pins.iter().map(|pin| Findings::new(pin, scenario, work)).collect();
    let mut page = Page {
        sentence: sentence(&findings),
        panels: vec![plot::figure(&findings, &pins)],
        tables: vec![table::table(&findings, &pins)],
        notes: scenario.setup.stat.remark().map(Rich::plain).into_iter().collect(),
        methods: table::method(&findings).map(Rich::plain).into_iter().collect(),
        ..Page::default()
    };
    page.add_notes(&findings.analysis);
    sidebar::fill(&mut page, &findings, work);
    page.number("truth", findings.truth());
    page.limit("truth", findings.analysis.radius().map(|radius| (radius.lo, radius.hi)));
    for listed in &findings.bounds {
        page.number(listed.bound.id, listed.curve().map(|curve| curve.radius));
        page.number(format!("{}.from", listed.bound.id), listed.useful_from.and_then(Threshold::n));
    }
    for (index, pin) in pins.iter().enumerate() {
        page.number(format!("pin{}", index + 1), pin.truth());
    }
    at::fill(&mut page, &findings, work);
    claim::fill(&mut page, scenario, Some(&findings.analysis), None, work);
    page
}

/// Adds the tail's picture, and what must be said of it, to another view's page.
pub fn add_panel(page: &mut Page, scenario: &Scenario, title: &str, work: &mut Work) {
    let findings = Findings::new(scenario, scenario, work);
    page.panels.push(plot::figure(&findings, &[]).titled(title).wide());
    page.add_notes(&findings.analysis);
    page.number("truth", findings.truth());
    page.limit("truth", findings.analysis.radius().map(|radius| (radius.lo, radius.hi)));
}

fn sentence(findings: &Findings) -> Rich {
    let Findings { question, analysis, .. } = findings;
    let centre = if findings.has_mean() { "mean" } else { "median" };
    let strays = match question.side {
        _ if !question.setup.target.is_centred() => "is at most".into(),
        Side::Upper => format!("exceeds its {centre} by at most"),
        Side::Lower => format!("falls below its {centre} by at most"),
        Side::Both => format!("strays from its {centre} by at most"),
    };
    let often = shared::how_often(question.delta);
    let unresolved = findings.truth().is_none() && analysis.done;
    let truth = match findings.truth() {
        _ if unresolved && analysis.centre.is_none() && question.can_simulate() => {
            "The simulation does not resolve $Ef$, so no deviation from it is shown.".into()
        }
        _ if unresolved => {
            format!("The simulation does not reach $δ$ = {}.", numeral::trimmed(question.delta))
        }
        truth => format!("{often}, $f$ {strays} **{}**.", truth.map_or("…".into(), numeral::brief)),
    };
    let any = |test: fn(&Listed) -> bool| findings.bounds.iter().any(test);
    let own = findings.bounds.iter().find(|listed| listed.bound.is_claimed());
    let verdict = match findings.best() {
        _ if let Some(own) = own => claim::standing(&own.outcome, analysis),
        _ if any(|l| l.shown && matches!(l.outcome, Outcome::Pending)) => {
            "The best bound shown says **…**.".into()
        }
        Some((best, radius)) if analysis.says_nothing(radius) => {
            let until = best.useful_from.map(|from| format!(" {}", sizes::until(from))).unwrap_or_default();
            let value =
                if radius.is_finite() { format!(", **{}**,", numeral::brief(radius)) } else { String::new() };
            format!("The best bound shown{value} says nothing{until}.")
        }
        Some((_, radius)) if any(|l| l.shown && matches!(l.outcome, Outcome::Broken(..))) => {
            format!("The best unbroken bound shown says **{}**.", numeral::brief(radius))
        }
        Some((_, radius)) => format!("The best bound shown says **{}**.", numeral::brief(radius)),
        None if any(|l| l.shown && matches!(l.outcome, Outcome::Broken(..))) => {
            "Dependence breaks these bounds.".into()
        }
        None if !any(|l| !matches!(l.outcome, Outcome::Unmet(_))) => "No bound applies.".into(),
        None if any(|l| l.shown && !l.bound.is_approximation() && l.curve().is_some()) => {
            "The empirical bound varies with the sample.".into()
        }
        None if any(|l| l.shown && !l.bound.is_approximation()) => "Tick a bound that applies.".into(),
        None => String::new(),
    };
    format!("{truth} {verdict}").trim_end().into()
}

//! A view is a pure function from a scenario to a [`Page`]. It asks [`Work`] for what it needs and
//! shows what is known so far; it is called again as results arrive.
//!
//! To add one, write a module with a `pub const ENTRY: View` and name it in the list below.

pub mod kit;

use crate::analysis;
use crate::figure::Rich;
use crate::scenario::{Outline, Scenario};
use crate::work::{Runner, Work};
use kit::{Link, Page};

register!(View: sampling, tail, width, slack, mgf, paths, interaction, variance, normal, coverage, certificate, union, uniform, estimators, gibbs, ridge);

pub struct View {
    pub outline: Outline,
    pub title: &'static str,
    /// The menu that lists it; none for a tab of its own.
    pub menu: Option<&'static str>,
    /// The question that it answers.
    pub question: &'static str,
    pub page: fn(&Scenario, &mut Work) -> Page,
    /// Its background jobs, beyond those of `analysis`.
    pub jobs: &'static [Runner],
}

/// The default scenario, which knows the keys of every view.
pub fn default_scenario() -> Scenario {
    Scenario::new(ALL.iter().map(|view| &view.outline).collect())
}

pub fn of(scenario: &Scenario) -> &'static View {
    ALL.iter().find(|view| view.outline.id == scenario.outline().id).expect("outlines come from the views")
}

/// The page of the scenario's view, with only the controls that the reader may use.
pub fn page(scenario: &Scenario, work: &mut Work) -> Page {
    let (id, view) = (scenario.outline().id, of(scenario));
    let mut page = (view.page)(scenario, work);
    kit::annotate(&mut page, scenario, work);
    for table in &mut page.tables {
        if scenario.text("bounds").is_empty() {
            table.untick_unmet();
        }
        table.share_rows();
    }
    debug_assert!(
        page.figures()
            .enumerate()
            .all(|(i, figure)| page.figures().take(i).all(|other| other.id != figure.id)),
        "two figures of {id} share an id"
    );
    let own_law = Rich::plain(analysis::OWN_LAW);
    if scenario.setup.ignores_law() && !page.notes.contains(&own_law) {
        page.notes.insert(0, own_law);
    }
    let link = |view: &&View| Link {
        id: view.outline.id,
        title: view.title,
        menu: view.menu,
        question: view.question,
        current: view.outline.id == id,
    };
    page.views = ALL.iter().map(link).collect();
    page.focus(&scenario.text("panels"));
    page.reveal(scenario.optional_number("reveal"), view.question);
    page.keep_axes(&scenario.kept_axes());
    page.restrict(scenario);
    page
}

/// Every job that a worker may be sent.
pub fn runners() -> Vec<Runner> {
    analysis::JOBS.iter().chain(ALL.iter().flat_map(|view| view.jobs)).copied().collect()
}

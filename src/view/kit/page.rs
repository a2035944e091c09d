use serde::{Serialize, Serializer};

use super::{Control, Panel, Table};
use crate::analysis::Analysis;
use crate::bound::Estimate;
use crate::figure::{Changes, Figure, Rich, Shape, Span};
use crate::scenario::{KeptAxis, Scenario};

/// Everything that a view shows. Figures stay in Rust: JavaScript gets only their [`Panel`]s.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Page {
    /// The answer, with live numbers. It is also what a screen reader hears.
    pub sentence: Rich,
    /// The main pictures, two to a row where there is room.
    #[serde(serialize_with = "as_panels")]
    #[cfg_attr(feature = "web", tsify(type = "Panel[]"))]
    pub panels: Vec<Figure>,
    pub tables: Vec<Table>,
    pub notes: Vec<Rich>,
    /// Notes on how the numbers were computed, which stay folded.
    pub methods: Vec<Rich>,
    /// A panel that work under way may yet withdraw. The screen keeps it only if it was there before.
    #[serde(skip)]
    pub tentative: Option<&'static str>,
    /// The side bar, from the top.
    pub controls: Vec<Control>,
    /// The small figures of the side bar: see [`Page::inset`].
    #[serde(skip)]
    pub insets: Vec<Figure>,
    /// The view's results by name, for the JavaScript API and the command.
    pub numbers: Vec<(String, f64)>,
    /// The 95% limits of those that are simulated, which a lesson allows for when it judges an answer.
    #[serde(skip)]
    pub limits: Vec<(String, (f64, f64))>,
    /// Filled in by `view::page`.
    pub views: Vec<Link>,
    /// The value of `panels` that shows the next one alone, or all after the last. Filled in by `view::page`.
    #[serde(rename = "nextPanel")]
    pub next_panel: Option<&'static str>,
    /// How many curves `reveal` counts through. Filled in by `view::page`.
    #[serde(skip)]
    pub curves: usize,
}

/// A view's entry in the navigation.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Link {
    pub id: &'static str,
    pub title: &'static str,
    pub menu: Option<&'static str>,
    pub question: &'static str,
    pub current: bool,
}

fn as_panels<S: Serializer>(figures: &[Figure], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(figures.iter().map(Panel::from))
}

impl Page {
    /// Adds a figure to the side bar, `height` CSS pixels tall, below the controls added so far.
    pub fn inset(&mut self, figure: Figure, height: u32) {
        self.controls.push(Control::Inset { panel: Panel::from(&figure), height });
        self.insets.push(figure);
    }

    /// Adds what an analysis has to say, in sight or folded.
    pub fn add_notes(&mut self, analysis: &Analysis) {
        for note in &analysis.notes {
            let list = if analysis.methods.contains(note) { &mut self.methods } else { &mut self.notes };
            list.push(Rich::plain(note));
        }
    }

    /// Publishes a number, if it is known.
    pub fn number(&mut self, name: impl Into<String>, value: impl Into<Option<f64>>) {
        if let Some(value) = value.into().filter(|value| !value.is_infinite()) {
            self.numbers.push((name.into(), value));
        }
    }

    /// Publishes an estimate, with its standard error as `NAME.se`.
    pub fn estimate(&mut self, name: &str, estimate: Option<Estimate>) {
        self.number(name, estimate.map(|estimate| estimate.value));
        self.number(format!("{name}.se"), estimate.map(|estimate| estimate.se));
        self.limit(name, estimate.map(|Estimate { value, se }| (value - 2.0 * se, value + 2.0 * se)));
    }

    /// Publishes a simulated value, with its 95% limits as `NAME.lo` and `NAME.hi`.
    pub fn within(&mut self, name: &str, found: Option<(f64, (f64, f64))>) {
        self.number(name, found.map(|found| found.0));
        self.number(format!("{name}.lo"), found.map(|found| found.1.0));
        self.number(format!("{name}.hi"), found.map(|found| found.1.1));
        self.limit(name, found.map(|found| found.1));
    }

    /// Gives a published number its 95% limits.
    pub fn limit(&mut self, name: &str, limits: Option<(f64, f64)>) {
        self.limits.extend(limits.map(|limits| (name.into(), limits)));
    }

    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.panels.iter().chain(&self.insets)
    }

    pub fn figures_mut(&mut self) -> impl Iterator<Item = &mut Figure> {
        self.panels.iter_mut().chain(&mut self.insets)
    }

    /// Keeps the ranges of the key `axes`, as long as they serve.
    pub fn keep_axes(&mut self, kept: &[KeptAxis]) {
        for KeptAxis { figure, axis, ends: [from, to] } in kept {
            let Some(Figure { x, y, .. }) = self.figures_mut().find(|other| other.id == figure) else {
                continue;
            };
            let axis = if *axis == 0 { x } else { y };
            let span = Span { from: *from, to: *to, ..axis.span };
            if axis.is_served_by(span) {
                axis.span = span;
            }
        }
    }

    /// Leaves only the ways to change the keys named by `controls`.
    pub fn restrict(&mut self, scenario: &Scenario) {
        if scenario.text("controls") == "all" {
            return;
        }
        let allowed = |changes: &Changes| changes.iter().all(|(key, _)| scenario.allows(key));
        self.controls =
            std::mem::take(&mut self.controls).into_iter().flat_map(|c| c.allowed(scenario)).collect();
        self.insets.clear();
        for handle in self.panels.iter_mut().flat_map(|figure| &mut figure.handles) {
            handle.locked = !allowed(&(handle.moved_to)(handle.at));
        }
        for mark in self.panels.iter_mut().flat_map(|figure| &mut figure.marks) {
            if let Shape::Step(step) = &mut mark.shape {
                step.link.take_if(|changes| !allowed(changes));
            }
        }
        for table in &mut self.tables {
            table
                .rows
                .retain(|row| !row.folded || row.tick.as_ref().is_none_or(|tick| allowed(&tick.changes)));
            for row in &mut table.rows {
                row.tick.take_if(|tick| !allowed(&tick.changes));
                row.link.take_if(|link| !allowed(&link.changes));
            }
        }
        if !scenario.allows("view") {
            self.views.clear();
        }
    }
}

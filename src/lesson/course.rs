//! Where a reader is: a scenario, and the step of a lesson that it started from.

use std::rc::Rc;

use super::{BUILT_IN, Lesson, Step, trusted};
use crate::input::{Error, Result, choose, normalise};
use crate::scenario::{Scenario, differences, link};
use crate::view;

const PLACE: [&str; 2] = ["lesson", "step"];
/// What a reader has answered or drawn in a step.
const RESPONSES: [&str; 2] = ["reply", "guess"];

/// The id of one of the lessons that were loaded or written here: `own`, `own-2`, …
pub fn own_id(slot: usize) -> String {
    if slot == 0 { "own".into() } else { format!("own-{}", slot + 1) }
}

/// Cheap to clone.
#[derive(Clone)]
pub struct Course {
    pub scenario: Scenario,
    /// What Reset returns to: the step's scenario, or outside a lesson the one that was opened.
    pub start: Scenario,
    /// The lesson that `scenario` names.
    pub lesson: Option<Rc<Lesson>>,
    /// The reader's own lessons. There may be several, so that starting one never costs another.
    pub own: Vec<Rc<Lesson>>,
}

impl Default for Course {
    fn default() -> Self {
        let scenario = view::default_scenario();
        Self { start: scenario.clone(), scenario, lesson: None, own: Vec::new() }
    }
}

impl Course {
    /// Finds the lesson that `scenario` names, and leaves the picture as it is.
    pub fn new(scenario: Scenario, start: Scenario, own: Vec<Rc<Lesson>>) -> Result<Self> {
        let (id, course) = (scenario.text("lesson"), Self { scenario, start, lesson: None, own });
        let lesson = (!id.is_empty()).then(|| course.find(&id)).transpose()?.map(|found| found.1);
        Ok(Self { lesson, ..course })
    }

    /// Which of the reader's own lessons is open.
    pub fn slot(&self) -> Option<usize> {
        let id = self.scenario.text("lesson");
        (0..self.own.len()).find(|&slot| own_id(slot) == id)
    }

    /// Counted from 0.
    pub fn index(&self) -> usize {
        self.scenario.optional_number("step").map_or(0, |step| step as usize - 1)
    }

    pub fn step(&self) -> Option<&Step> {
        self.lesson.as_ref()?.steps.get(self.index())
    }

    /// The step's question is up, and its text and curves are held back.
    pub fn is_asking(&self) -> bool {
        self.step().is_some_and(Step::asks) && self.scenario.get("reveal").is_some()
    }

    /// The question takes no number, so a guess may be drawn on the step's view.
    pub fn is_predicting(&self) -> bool {
        let is_in_place = self.scenario.outline().id == self.start.outline().id;
        is_in_place && self.is_asking() && self.step().is_some_and(|step| step.answer.is_empty())
    }

    /// The reader has gone to another view, or kind of distribution, statistic or dependence, than the step's text is about.
    pub fn has_strayed(&self) -> bool {
        let subject = |scenario: &Scenario| {
            (
                scenario.outline().id,
                scenario.setup.law.family.signature.name,
                scenario.setup.family.signature.name,
                !scenario.setup.process.is_independent(),
            )
        };
        subject(&self.scenario) != subject(&self.start)
    }

    /// Changes keys. `lesson` and `step` go first: they bring that step's scenario, which the others then change.
    pub fn with(&self, changes: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<Self> {
        let pairs = changes.iter().map(|(key, value)| (key.as_ref(), value.as_ref()));
        let (place, others): (Vec<_>, Vec<_>) = pairs.partition(|pair| PLACE.contains(&&*normalise(pair.0)));
        let course = if place.is_empty() { self.clone() } else { self.moved(&place)? };
        let routed = |pair| course.step().map_or(vec![pair], |step| step.routed(pair));
        let others: Vec<_> = others.into_iter().flat_map(routed).collect();
        Ok(Self { scenario: course.scenario.with(&others)?, ..course })
    }

    /// With every key at its default.
    pub fn blank(&self) -> Self {
        Self { own: self.own.clone(), ..Self::default() }
    }

    /// Outside a lesson, makes the present scenario the one that Reset returns to.
    pub fn settled(self) -> Self {
        if self.lesson.is_some() { self } else { Self { start: self.scenario.clone(), ..self } }
    }

    pub fn reset(&self) -> Self {
        Self { scenario: self.start.clone(), ..self.clone() }
    }

    fn moved(&self, place: &[(&str, &str)]) -> Result<Self> {
        let to_lesson = place.iter().any(|pair| normalise(pair.0) == "lesson");
        let named = self.scenario.with(&[&[("step", "")][..usize::from(to_lesson)], place].concat())?;
        let id = named.text("lesson");
        if id.is_empty() {
            let scenario = named.with(&[("step", ""), ("reveal", ""), ("reply", ""), ("guess", "")])?;
            return Ok(Self { scenario, lesson: None, ..self.clone() }.settled());
        }
        let (id, lesson) = self.find(&id)?;
        let number = named.optional_number("step").unwrap_or(1.0) as usize;
        let too_far = || {
            Error::new(format!("the lesson has {} steps", lesson.steps.len()))
                .key("step", &number.to_string())
        };
        let step = lesson.steps.get(number - 1).ok_or_else(too_far)?;

        let mut keys = vec![("lesson".into(), id), ("step".into(), number.to_string())];
        keys.extend(
            named.chosen().into_iter().filter(|key| key.0 == "controls").map(|key| (key.0.into(), key.1)),
        );
        keys.extend(step.asks().then(|| ("reveal".into(), "0".into())));
        keys.extend(link::read(&step.scenario)?);
        let start = named.open("")?.with(&keys)?;
        Ok(Self { scenario: start.clone(), start, lesson: Some(lesson), own: self.own.clone() })
    }

    fn find(&self, id: &str) -> Result<(String, Rc<Lesson>)> {
        let own = (0..self.own.len().max(1)).map(own_id);
        let ids: Vec<String> = BUILT_IN.iter().map(|lesson| lesson.0.into()).chain(own).collect();
        let named = |error: Error| error.key("lesson", id);
        let index = choose(id, &ids.iter().map(String::as_str).collect::<Vec<_>>()).map_err(named)?;
        let lesson = match BUILT_IN.get(index) {
            Some((_, text)) => Some(Rc::new(trusted(text))),
            None => self.own.get(index - BUILT_IN.len()).cloned(),
        };
        Ok((ids[index].clone(), lesson.ok_or_else(|| named(Error::new("no lesson file has been loaded")))?))
    }

    /// The keys that bring another reader here. In a lesson: its step, and what has changed since.
    pub fn keys(&self) -> Vec<(&'static str, String)> {
        let mut given = if self.lesson.is_some() { self.start.chosen() } else { Vec::new() };
        given.retain(|key| !PLACE.contains(&key.0) && key.0 != "controls");
        let mut keys = differences(&given, &self.scenario.chosen());
        // A link to a question does not carry its answer.
        keys.retain(|key| key.0 != "reply");
        keys
    }

    /// The keys of a page to hand out. A lesson starts at its beginning, and there it is the only one of its reader's own.
    pub fn handout(&self) -> Vec<(&'static str, String)> {
        let mut keys = self.scenario.chosen();
        if self.lesson.is_some() {
            keys.retain(|key| key.0 == "controls");
            keys.push(("lesson", self.slot().map_or_else(|| self.scenario.text("lesson"), |_| own_id(0))));
        }
        keys
    }

    /// The keys of the picture, which need no lesson.
    pub fn picture(&self) -> Vec<(&'static str, String)> {
        let mut keys = self.scenario.chosen();
        keys.retain(|key| !PLACE.contains(&key.0) && !RESPONSES.contains(&key.0));
        keys
    }

    /// What a clicker does: it reveals what is hidden, and then turns to the next step. None at the end.
    pub fn forward(&self, curves: usize) -> Option<(&'static str, String)> {
        match self.scenario.get("reveal") {
            Some(_) if self.is_asking() => Some(("reveal", String::new())),
            Some(_) => Some(self.next_curve(curves)),
            None => {
                let next = self.index() + 2;
                (next <= self.lesson.as_ref()?.steps.len()).then(|| ("step", next.to_string()))
            }
        }
    }

    pub fn back(&self) -> Option<(&'static str, String)> {
        match self.scenario.optional_number("reveal") {
            Some(shown) if self.lesson.is_none() && shown > 0.0 => {
                Some(("reveal", (shown - 1.0).to_string()))
            }
            _ => (self.index() > 0).then(|| ("step", self.index().to_string())),
        }
    }

    /// Shows one more of the page's `curves`, or hides them all if all are shown.
    pub fn next_curve(&self, curves: usize) -> (&'static str, String) {
        let shown = self.scenario.optional_number("reveal").map_or(0, |shown| shown as usize + 1);
        ("reveal", if shown < curves.max(1) { shown.to_string() } else { String::new() })
    }
}

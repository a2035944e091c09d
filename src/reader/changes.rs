//! The ways in which keys change: by the reader, by a link, by the embedding page, and by a program.

use super::{Cause, Reader};
use crate::input::{Error, Result};
use crate::lesson::Course;
use crate::scenario::{link, root};

type Pair = (String, String);

/// Each key of a faulty link is tried on its own. No honest link has more than this.
const MOST_TRIED: usize = 64;

impl Reader {
    /// A press, a pick or a drag: the rest of what is on screen stays as it is.
    pub fn choose(&mut self, changes: &[Pair]) -> bool {
        self.attempt(Cause::Controls(changes), chosen(&self.course, changes))
    }

    /// `choose` as more of the step just taken, so that one Undo takes back a whole Play.
    pub fn prolong(&mut self, changes: &[Pair]) -> bool {
        let course = chosen(&self.course, changes);
        if course.is_ok() && self.hand.is_none() {
            self.history.shift(-1);
        }
        self.attempt(Cause::Controls(changes), course)
    }

    /// `choose` by typing. If the text is refused, it stays in its field.
    pub fn enter(&mut self, key: &str, text: &str) -> bool {
        self.attempt(Cause::Field(key, text), chosen(&self.course, &[(key.into(), text.into())]))
    }

    pub fn reset(&mut self) -> bool {
        self.attempt(Cause::Whole, Ok(self.course.reset()))
    }

    /// Goes to a link. Its bad keys are reported, and its good ones kept. Returns whether all were good.
    pub fn follow(&mut self, link: &str) -> bool {
        let (mut pairs, mut errors) = (Vec::new(), Vec::new());
        for pair in link::pairs(link) {
            match pair {
                Ok(pair) => pairs.push(pair),
                Err(error) => errors.push(error),
            }
        }
        self.take_the_good(&self.course.blank(), &pairs, errors).is_none()
    }

    /// Sets an element's attributes, as far as they are good. Returns the names of the others.
    pub fn give(&mut self, changes: &[Pair]) -> Vec<String> {
        self.take_the_good(&refitted(&self.course, changes), changes, Vec::new()).unwrap_or_default()
    }

    /// For a program, which is given all that it asks for or nothing.
    pub fn set(&mut self, changes: &[Pair]) -> Result<()> {
        self.show(self.course.with(changes)?.settled());
        Ok(())
    }

    /// None if nothing was wrong; otherwise the keys that were left out.
    fn take_the_good(
        &mut self,
        base: &Course,
        pairs: &[Pair],
        mut errors: Vec<Error>,
    ) -> Option<Vec<String>> {
        let (course, refused) = salvage(base, pairs);
        let keys = refused.iter().map(|(index, _)| pairs[*index].0.clone()).collect();
        let none_good = refused.len() == pairs.len();
        errors.extend(refused.into_iter().map(|(_, error)| error));
        if (errors.is_empty() || !none_good) && !self.attempt(Cause::Whole, Ok(course.settled())) {
            return Some(pairs.iter().map(|(key, _)| key.clone()).collect());
        }
        errors.dedup();
        let messages: Vec<String> = errors.iter().map(Error::to_string).collect();
        (!messages.is_empty()).then(|| self.refuse(&messages.join("\n"))).map(|()| keys)
    }
}

/// `base` with as many of the changes as it takes, and the place and the fault of each of the others.
fn salvage(base: &Course, pairs: &[Pair]) -> (Course, Vec<(usize, Error)>) {
    let mut refused: Vec<(usize, Error)> = match base.with(pairs) {
        Ok(course) => return (course, Vec::new()),
        Err(error) => (0..pairs.len()).map(|index| (index, error.clone())).collect(),
    };
    let (mut course, mut taken) = (base.clone(), vec![false; pairs.len()]);
    // Twice, since a key may need a later one: n=1 suits stat=mean, but not the default statistic.
    for _ in 0..2 {
        for (index, fault) in refused.iter_mut().take(MOST_TRIED) {
            let tried = pairs.iter().enumerate().filter(|(other, _)| taken[*other] || other == index);
            match base.with(&tried.map(|(_, pair)| pair.clone()).collect::<Vec<_>>()) {
                Ok(better) => (course, taken[*index]) = (better, true),
                Err(error) => *fault = error,
            }
        }
        refused.retain(|(index, _)| !taken[*index]);
    }
    (course, refused)
}

fn chosen(course: &Course, changes: &[Pair]) -> Result<Course> {
    let touches = |name| changes.iter().any(|(key, _)| root(key) == name);
    let Course { mut scenario, .. } = refitted(course, changes);
    if touches("dist") {
        scenario = scenario.with_pins_holding("dist")?;
    }
    if touches("dist") || touches("stat") {
        scenario = scenario.with_pins_holding("stat")?.adopted();
    }
    if touches("view") {
        // One view's panels mean nothing to the next.
        scenario = scenario.with_pins_holding("stat")?.carried().with(&[("panels", "")])?;
    }
    Course { scenario, ..course.clone() }.with(changes)
}

/// The course without its kept axes, unless these changes leave every curve where it is.
fn refitted(course: &Course, changes: &[Pair]) -> Course {
    if changes
        .iter()
        .all(|(key, _)| ["reveal", "panels", "controls", "reply", "guess", "runs"].contains(&key.as_str()))
    {
        return course.clone();
    }
    course.with(&[("axes", "")]).expect("any key may have its default")
}

//! A scenario is a flat set of keys. Links, attributes, objects and flags all come through [`Scenario::with`].

mod axes;
mod guess;
mod key;
mod keys;
pub mod link;
mod pin;
mod values;

use crate::sample::Process;
use std::rc::Rc;

pub use axes::KeptAxis;
pub use guess::Guess;
pub use key::{Key, Kind, SWITCH, Value};
pub use keys::CORE;
use values::Values;

use crate::analysis::{self, Question};
use crate::bound::{self, Bound, Claim, Terms};
use crate::input::{Error, Result, choose};
use crate::setup::{Setup, Side};
use crate::stat::{Choice, Class, Derivation};

/// Keys that say how a picture is presented or computed, and not what it is of.
const FRAMING: [&str; 8] = ["view", "panels", "reveal", "controls", "lesson", "step", "reps", "method"];

/// What the parser needs to know about a view.
pub struct Outline {
    pub id: &'static str,
    /// Keys of its own. Views that share a name must agree on its kind; their words and defaults may differ.
    pub keys: &'static [Key],
    /// Replaces the defaults until the reader has chosen a distribution or a statistic.
    pub opening: &'static [(&'static str, &'static str)],
    /// The statistics that it can show, if not all. While another is chosen, the
    /// opening's statistic stands in for it, or the mean where the distribution does not suit that one.
    pub about: Option<Class>,
}

/// Always valid, and cheap to clone.
#[derive(Clone)]
pub struct Scenario {
    values: Values,
    pub setup: Rc<Setup>,
    /// Whether the setup's statistic only stands in for the key's: see [`Outline::about`].
    stands_in: bool,
    pub pins: Rc<[Scenario]>,
}

impl Scenario {
    /// The defaults, with the keys of these views known.
    pub fn new(outlines: Vec<&'static Outline>) -> Self {
        Self::build(Values::new(outlines), None).expect("the defaults are valid")
    }

    /// This scenario with some keys changed. An empty value restores a default, and `dist.p` or
    /// `stat.alpha` changes one argument of that expression. A `pin` that starts with `+` is added to
    /// the others. Unchanged keys are not read again.
    pub fn with(&self, changes: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<Self> {
        let mut values = self.values.clone();
        for (name, text) in changes {
            let (name, text) = (name.as_ref(), text.as_ref());
            match (name.split_once('.'), text.strip_prefix('+')) {
                (Some((name, param)), _) => {
                    values.set(name, &Self::with_argument(&values, name, param, text)?)?
                }
                (_, Some(new)) if name == "pin" => values.set(name, &pin::added(&values.text(name), new))?,
                _ => values.set(name, text)?,
            }
        }
        Self::build(values, Some(self))
    }

    /// The same picture with the view's opening made the reader's own choice, so that changing
    /// the distribution does not also swap the statistic.
    pub fn adopted(&self) -> Self {
        let mut values = self.values.adopted(&[]);
        if self.stands_in {
            values.set("stat", &self.setup.stat_text).expect("the setup's statistic is valid");
        }
        Self { values, ..self.clone() }
    }

    /// The same picture, ready for another view. Once anything has been chosen, that view's opening gives way to it.
    pub fn carried(&self) -> Self {
        if self.values.chosen().all(|name| FRAMING.contains(&name)) {
            return self.clone();
        }
        // A statistic that was chosen waits behind its stand-in.
        let base = if self.values.is_chosen("stat") { self.clone() } else { self.adopted() };
        Self { values: base.values.adopted(&["dist", "stat"]), ..base }
    }

    /// The scenario of a link; keys that it leaves out have their defaults.
    pub fn open(&self, link: &str) -> Result<Self> {
        Self { values: self.values.keeping(&[]), ..self.clone() }.with(&link::read(link)?)
    }

    /// The keys that were chosen, canonically spelt.
    pub fn chosen(&self) -> Vec<(&'static str, String)> {
        let text = |name| if self.stands_in { self.values.text(name) } else { self.text(name) };
        self.values.chosen().map(|name| (name, text(name))).collect()
    }

    pub fn link(&self) -> String {
        link::write(&self.chosen())
    }

    fn build(mut values: Values, previous: Option<&Self>) -> Result<Self> {
        values.fill()?;
        let same =
            |names: &[&str]| previous.filter(|old| names.iter().all(|name| old.values.same(&values, name)));
        let (new, stands_in) = Self::set_up(&values)?;
        let by_chain_rule = values.text("constants") == "chain-rule" && new.family.class == Class::Gibbs;
        let new = if by_chain_rule { new.with_constants(Derivation::ChainRule) } else { new };
        // The old one keeps what it has worked out.
        let is_same = |old: &&Rc<Setup>| old.identity() == new.identity() && Rc::ptr_eq(&old.law, &new.law);
        let setup = previous.map(|old| &old.setup).filter(is_same).unwrap_or(&new).clone();
        if !setup.stat.is_quick() {
            // A statistic that the user typed has no exact tail to fall back on.
            analysis::afford(&setup)?;
        }
        let text = values.text("pin");
        let shared_alike = |key: &&str| same(&[key]).is_some() || !pin::share(&text, key);
        let pins = match same(&["pin", "seed", "method", "inclusive"])
            .filter(|_| ["dist", "stat"].iter().all(shared_alike))
        {
            Some(old) => old.pins.clone(),
            None if text.is_empty() => Rc::from([]),
            None => Self::read_pins(&values, &text).map_err(|error| error.key("pin", &text))?,
        };
        Ok(Self { values, setup, stands_in, pins })
    }

    fn set_up(values: &Values) -> Result<(Rc<Setup>, bool)> {
        let (n, process, outline) =
            (values.number("n") as u32, Process::repeating(values.number("repeat"))?, values.outline());
        let (of, asked) =
            (|stat: &str| Setup::new(values.law(), stat, n, process, side(values)), values.text("stat"));
        if outline.about.is_none() || outline.about == Some(Choice::parse(&asked)?.family.class) {
            return Ok((of(&asked)?, false));
        }
        let own = outline.opening.iter().find(|pair| pair.0 == "stat").and_then(|pair| of(pair.1).ok());
        Ok((own.map_or_else(|| of("mean"), Ok)?, true))
    }

    fn read_pins(values: &Values, text: &str) -> Result<Rc<[Self]>> {
        let read = |changes: Vec<(&str, &str)>| {
            let mut values = values.keeping(&["dist", "stat", "seed", "method", "inclusive"]);
            changes.into_iter().try_for_each(|(name, text)| values.set(name, text))?;
            Self::build(values, None)
        };
        pin::read(text)?.into_iter().map(read).collect()
    }

    /// `values` holds the changes made so far, so that `dist` and `dist.hi` can be set together.
    fn with_argument(values: &Values, name: &str, param: &str, text: &str) -> Result<String> {
        let mut values = values.clone();
        values.fill()?;
        let rewrite = || match choose(name, &["dist", "stat"])? {
            0 => values.law().edited(param, text),
            _ => Choice::parse(&values.text("stat"))?.edited(param, text),
        };
        rewrite().map_err(|error: Error| error.key(&format!("{name}.{param}"), text))
    }

    pub fn outline(&self) -> &'static Outline {
        self.values.outline()
    }

    /// The core keys, then those of the present view.
    pub fn keys(&self) -> impl Iterator<Item = &'static Key> + use<> {
        CORE.iter().chain(self.outline().keys)
    }

    /// The names of the keys of all views.
    pub fn known(&self) -> Vec<&'static str> {
        self.values.known().iter().map(|key| key.name).collect()
    }

    /// Panics unless `name` is among [`Self::keys`].
    pub fn key(&self, name: &str) -> &'static Key {
        self.keys().find(|key| key.name == name).unwrap_or_else(|| panic!("the view declares no key {name}"))
    }

    /// None where the key has no default and was not given.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.values.get(name)
    }

    /// The canonical text of a key; empty where it has no value.
    pub fn text(&self, name: &str) -> String {
        if name == "stat" { self.setup.stat_text.clone() } else { self.values.text(name) }
    }

    /// The value of a numeric key that has a default.
    pub fn number(&self, name: &str) -> f64 {
        self.values.number(name)
    }

    pub fn optional_number(&self, name: &str) -> Option<f64> {
        self.get(name).map(|_| self.number(name))
    }

    /// The value of a key of kind `Numbers`; empty where it has none.
    pub fn numbers(&self, name: &str) -> &[f64] {
        match self.get(name) {
            Some(Value::Numbers(numbers)) => numbers,
            _ => &[],
        }
    }

    pub fn kept_axes(&self) -> Vec<KeptAxis> {
        KeptAxis::read(&self.text("axes")).expect("the key was checked when it was set")
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.text(name) == "on"
    }

    /// Whether `controls` lets the reader change a key, or an argument such as `dist.p`.
    pub fn allows(&self, name: &str) -> bool {
        self.text("controls").split(',').any(|allowed| allowed == "all" || allowed == root(name))
    }

    pub fn question(&self) -> Question {
        Question {
            setup: self.setup.clone(),
            side: side(&self.values),
            delta: self.number("delta"),
            floor: self.optional_number("pmin").unwrap_or(1.0),
            seed: self.number("seed") as u32,
            reps: self.optional_number("reps").map(|reps| reps as u64),
            tilt: self.text("method") == "auto",
            terms: Terms {
                inclusive: self.is_on("inclusive"),
                claim: self.get("claim").map(|text| Claim::from(text.text())),
            },
        }
    }

    /// The bounds whose curves are asked for, whether or not they apply. One that is typed always is.
    pub fn bounds(&self) -> Vec<&'static Bound> {
        let text = self.text("bounds");
        let is_asked = |bound: &&Bound| text.split(',').any(|id| id == "all" || id == bound.id);
        let asked: Vec<&'static Bound> = bound::ALL.iter().copied().filter(is_asked).collect();
        let mut shown = bound::shown(&self.setup, (!text.is_empty()).then_some(&asked));
        shown.extend(self.get("claim").map(|_| &bound::claim::ENTRY));
        shown
    }

    /// Every key that has a value, canonically spelt and with the defaults filled in.
    pub fn canonical(&self) -> Vec<(&'static str, Value)> {
        let value = |name| match name {
            "reps" => Some(Value::Number(self.question().reps() as f64)),
            "bounds" => Some(Value::Text(bound_list(&self.bounds()).into())),
            "stat" => Some(Value::Text(self.text(name).into())),
            _ => self.get(name).cloned(),
        };
        self.keys().filter_map(|key| Some((key.name, value(key.name)?))).collect()
    }
}

/// `dist` for `dist.part2.sigma`: the key that a control's change lands in.
pub fn root(name: &str) -> &str {
    name.split_once('.').map_or(name, |parts| parts.0)
}

/// The changes that turn one list of chosen keys into another.
pub fn differences<K: Clone + PartialEq, V: Clone + PartialEq + Default>(
    from: &[(K, V)],
    to: &[(K, V)],
) -> Vec<(K, V)> {
    let dropped = from.iter().filter(|old| to.iter().all(|new| new.0 != old.0));
    let changed = to.iter().filter(|new| !from.contains(new));
    changed.cloned().chain(dropped.map(|old| (old.0.clone(), V::default()))).collect()
}

/// The value of `bounds` that asks for these.
pub fn bound_list(bounds: &[&Bound]) -> String {
    if bounds.is_empty() {
        "none".into()
    } else {
        bounds.iter().map(|bound| bound.id).collect::<Vec<_>>().join(",")
    }
}

fn side(values: &Values) -> Side {
    match values.text("side").as_str() {
        "upper" => Side::Upper,
        "lower" => Side::Lower,
        _ => Side::Both,
    }
}

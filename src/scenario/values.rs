//! Which keys were chosen, and what stands in for the others.

use std::rc::Rc;

use super::key::subset;
use super::{CORE, Key, Kind, Outline, Value};
use crate::input::{Error, Result, choose, shorten};
use crate::law::Law;

#[derive(Clone)]
struct Entry {
    name: &'static str,
    value: Value,
    /// The default that the value was read from; none if it was chosen.
    default: Option<&'static str>,
}

#[derive(Clone)]
pub struct Values {
    outlines: Rc<[&'static Outline]>,
    entries: Vec<Entry>,
}

impl Values {
    pub fn new(outlines: Vec<&'static Outline>) -> Self {
        Self { outlines: outlines.into(), entries: Vec::new() }
    }

    /// The keys of all views, each name once.
    pub fn known(&self) -> Vec<&'static Key> {
        let mut known: Vec<&Key> = Vec::new();
        for key in CORE.iter().chain(self.outlines.iter().flat_map(|outline| outline.keys)) {
            if known.iter().all(|other| other.name != key.name) {
                known.push(key);
            }
        }
        known
    }

    pub fn set(&mut self, name: &str, text: &str) -> Result<()> {
        let known = self.known();
        let names: Vec<&str> = known.iter().map(|key| key.name).collect();
        let key = known[choose(name, &names)
            .map_err(|error| Error::new(format!("the key {error}")).key(&shorten(name), text))?];
        self.entries.retain(|entry| entry.name != key.name);
        if text.trim().is_empty() {
            return Ok(());
        }
        let ids: Vec<&str> = self.outlines.iter().map(|outline| outline.id).collect();
        let named = |error: Error| error.key(key.name, text);
        let value = match key.name {
            "view" => Value::Text(ids[choose(text, &ids).map_err(named)?].into()),
            "controls" => Value::Text(subset(text, &names).map_err(named)?.into()),
            _ => self.read(key, text)?,
        };
        self.entries.push(Entry { name: key.name, value, default: None });
        Ok(())
    }

    /// Views may share a key and differ in its words. Any view's word is taken, since it may have been carried over.
    fn read(&self, key: &Key, text: &str) -> Result<Value> {
        let keys = self.outline().keys.iter().chain(self.outlines.iter().flat_map(|outline| outline.keys));
        let reads = keys.filter(|other| other.name == key.name).map(|other| other.read(text));
        reads
            .reduce(|first, next| if first.is_err() && next.is_ok() { next } else { first })
            .unwrap_or_else(|| key.read(text))
    }

    pub fn is_chosen(&self, name: &str) -> bool {
        self.entries.iter().any(|entry| entry.name == name && entry.default.is_none())
    }

    pub fn chosen(&self) -> impl Iterator<Item = &'static str> {
        self.known().into_iter().map(|key| key.name).filter(|name| self.is_chosen(name))
    }

    pub fn outline(&self) -> &'static Outline {
        let id = self.text("view");
        let with_id = |id: &str| self.outlines.iter().find(|outline| outline.id == id);
        with_id(&id).or(with_id(CORE[0].default)).unwrap_or(&self.outlines[0])
    }

    fn opening(&self) -> &'static [(&'static str, &'static str)] {
        if self.is_chosen("dist") || self.is_chosen("stat") { &[] } else { self.outline().opening }
    }

    /// Gives the present view's other keys their defaults, reading only those that have changed.
    pub fn fill(&mut self) -> Result<()> {
        let opening = self.opening();
        for key in CORE.iter().chain(self.outline().keys) {
            let text = opening.iter().find(|pair| pair.0 == key.name).map_or(key.default, |pair| pair.1);
            self.entries
                .retain(|entry| entry.name != key.name || entry.default.is_none_or(|old| old == text));
            if let Kind::Word(words) = key.kind {
                self.entries.retain(|entry| entry.name != key.name || words.contains(&&*entry.value.text()));
            }
            if !text.is_empty() && self.get(key.name).is_none() {
                self.entries.push(Entry { name: key.name, value: key.read(text)?, default: Some(text) });
            }
        }
        Ok(())
    }

    /// With the opening's keys, and `also` these, as if they had been chosen.
    pub fn adopted(&self, also: &[&str]) -> Self {
        let (mut values, opening) = (self.clone(), self.opening());
        let is_adopted = |name| also.contains(&name) || opening.iter().any(|pair| pair.0 == name);
        for entry in values.entries.iter_mut().filter(|entry| is_adopted(entry.name)) {
            entry.default = None;
        }
        values
    }

    /// Only these keys, as if they had been chosen.
    pub fn keeping(&self, names: &[&str]) -> Self {
        let kept = self.entries.iter().filter(|entry| names.contains(&entry.name));
        let entries = kept.map(|entry| Entry { default: None, ..entry.clone() }).collect();
        Self { outlines: self.outlines.clone(), entries }
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.entries.iter().find(|entry| entry.name == name).map(|entry| &entry.value)
    }

    pub fn same(&self, other: &Self, name: &str) -> bool {
        match (self.get(name), other.get(name)) {
            (Some(Value::Law(a)), Some(Value::Law(b))) => Rc::ptr_eq(a, b),
            _ => self.text(name) == other.text(name),
        }
    }

    pub fn text(&self, name: &str) -> String {
        self.get(name).map_or(String::new(), Value::text)
    }

    pub fn number(&self, name: &str) -> f64 {
        match self.get(name) {
            Some(Value::Number(x)) => *x,
            _ => panic!("the key {name} holds no number"),
        }
    }

    pub fn law(&self) -> Rc<Law> {
        match self.get("dist") {
            Some(Value::Law(law)) => law.clone(),
            _ => unreachable!("dist has a default"),
        }
    }
}

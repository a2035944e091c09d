//! A theorem that one view alone draws, explained as the listed bounds are.

use super::{Detail, Entry, Row};
use crate::figure::{Face, Rich, Role, numeral};
use crate::setup::Setup;

pub struct Theorem {
    /// The name of its number.
    pub id: &'static str,
    pub name: &'static str,
    pub role: Role,
    pub tex: &'static str,
    pub assumptions: &'static str,
    pub source: &'static str,
}

impl Theorem {
    /// From its entries and the TeX of today's numbers; or greyed, with the reason why it does not apply.
    pub fn row(&self, content: Result<(Vec<String>, String), &str>) -> Row {
        let mut details = vec![Detail { label: "Formula", text: Rich::of(Face::Maths, self.tex) }];
        let (role, entries) = match content {
            Ok((entries, worked)) => {
                details.push(Detail { label: "Solved here", text: Rich::of(Face::Maths, worked) });
                (Some(self.role), entries.into_iter().map(Entry::plain).collect())
            }
            Err(reason) => (None, vec![Entry::plain(reason)]),
        };
        details.push(Detail { label: "Assumes", text: Rich::plain(self.assumptions) });
        details.push(Detail { label: "Source", text: Rich::plain(self.source) });
        Row { name: self.name.into(), role, entries, details, ..Row::default() }
    }
}

pub fn independence(setup: &Setup) -> Result<(), &'static str> {
    setup.process.is_independent().then_some(()).ok_or("needs independent observations; these repeat")
}

pub fn limits((lo, hi): (f64, f64)) -> String {
    format!("95% limits: {} to {}", numeral::brief(lo), numeral::brief(hi))
}

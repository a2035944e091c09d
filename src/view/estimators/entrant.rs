//! All that is known of one estimator, and its row of the table.

use super::guarantees::Promised;
use super::samples::Errors;
use crate::analysis::{Estimate, FEWEST_HITS, Radius};
use crate::figure::numeral;
use crate::numeric::special::clopper_pearson;
use crate::sim::Tails;
use crate::view::kit::theorem::{self, Theorem};
use crate::view::kit::{Entry, Page, Row, sizes};
use std::rc::Rc;

pub struct Entrant {
    pub theorem: &'static Theorem,
    pub guarantee: Promised,
    /// False for one that cannot be computed here; its guarantee says why.
    pub takes_part: bool,
    /// The sizes of its errors so far.
    pub errors: Option<Tails>,
    pub is_done: bool,
    pub bias: Option<Estimate>,
    /// Its error on the sample shown, with the sign.
    pub shown: Option<f64>,
}

impl Entrant {
    /// Only an estimator with a variance has a bias that runs can measure.
    pub fn read(&mut self, errors: &Errors, has_variance: bool) {
        let (runs, (size, scatter, _)) = (errors.sizes.runs, errors.sizes.moments());
        let value = errors.sum / runs;
        let se = ((scatter + size * size - value * value).max(0.0) / (runs - 1.0)).sqrt();
        self.bias = self.bias.or((has_variance && runs >= FEWEST_HITS).then_some(Estimate { value, se }));
        self.errors = Some(Tails::new(Rc::new(errors.sizes.clone())));
    }

    /// The error that is passed with chance δ, if the runs reach that far.
    pub fn error(&self, delta: f64) -> Option<Radius> {
        let tails = self.errors.as_ref().filter(|tails| delta * tails.tally.runs >= FEWEST_HITS)?;
        let (fewest, most) = clopper_pearson(delta * tails.tally.runs, tails.tally.runs, 0.05);
        let [value, lo, hi] = [delta, most, fewest].map(|share| tails.quantile(1.0 - share));
        Some(Radius { value, lo, hi })
    }

    /// Its guarantee, where that says something.
    pub fn bound(&self, delta: f64) -> Option<f64> {
        Some((self.guarantee.as_ref().ok()?.radius)(delta)).filter(|radius| radius.is_finite())
    }

    pub fn publish(&self, page: &mut Page, delta: f64) {
        let id = self.theorem.id;
        page.within(id, self.error(delta).map(|error| (error.value, (error.lo, error.hi))));
        page.estimate(&format!("{id}.bias"), self.bias);
        page.number(format!("{id}.bound"), self.bound(delta));
        page.number(format!("{id}.sample"), self.shown);
    }

    pub fn row(&self, delta: f64) -> Row {
        let (error, bound) = (self.error(delta), self.bound(delta));
        let mut row = self.theorem.row(match &self.guarantee {
            Ok(guarantee) if bound.is_some() => Ok((Vec::new(), guarantee.worked.clone())),
            Ok(_) => Err("no guarantee: its band reaches an infinite tail"),
            Err(reason) => Err(reason),
        });
        if !self.takes_part {
            return row;
        }
        let unknown = |word: &str| if self.is_done { word } else { "…" }.to_owned();
        let is_blurred = |error: &Radius| numeral::brief(error.lo) != numeral::brief(error.hi);
        let limits = error.filter(is_blurred).map(|error| theorem::limits((error.lo, error.hi)));
        let entries = [
            error.map_or_else(|| unknown("unresolved"), |error| numeral::brief(error.value)),
            bound.map_or("none".into(), numeral::brief),
            self.bias.map_or_else(|| unknown("–"), sizes::with_error),
            sizes::brief(self.shown),
        ];
        let remark = row.entries.pop().unwrap_or_else(|| Entry::plain(limits.unwrap_or_default()));
        let entries = entries.map(Entry::plain).into_iter().chain([remark]).collect();
        Row { role: Some(self.theorem.role), entries, ..row }
    }
}

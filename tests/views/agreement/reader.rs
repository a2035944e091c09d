//! A finished page as a reader meets it: the numerals in its words, and the points in its pictures.

use concentration_lab::figure::numeral::SUPERSCRIPTS;
use concentration_lab::figure::{Figure, Point, Shape};
use concentration_lab::scenario::Scenario;
use concentration_lab::view::kit::{Entry, Page};
use std::cell::{Cell, RefCell};

pub struct Reader {
    pub scenario: Scenario,
    pub page: Page,
    pub claims: Cell<u32>,
    pub faults: RefCell<Vec<String>>,
}

/// Each numeral's value, and half a unit in its last digit that counts.
fn numerals(text: &str) -> Vec<(f64, f64)> {
    let read = |word: &str| {
        let word = word.trim_matches(['.', ',', '×']).replace(',', "").replace('−', "-");
        let (word, unit) = word.strip_suffix('%').map_or((&word[..], 1.0), |rest| (rest, 0.01));
        let (digits, raised) = word.split_at(word.find(SUPERSCRIPTS).unwrap_or(word.len()));
        let plain = |c| "0123456789-".chars().nth(SUPERSCRIPTS.iter().position(|&s| s == c)?);
        let power: i32 = raised.chars().filter_map(plain).collect::<String>().parse().unwrap_or(0);
        let digits = if raised.is_empty() { digits } else { digits.strip_suffix("×10").unwrap_or("1") };
        let last = match digits.split_once('.') {
            Some((_, decimals)) => -(decimals.len() as i32),
            None => (digits.len() - digits.trim_end_matches('0').len()) as i32,
        };
        let (value, scale) = (digits.parse::<f64>().ok()?, unit * 10f64.powi(power));
        Some((value * scale, (0.501 * 10f64.powi(last)).min(0.051 * value.abs()) * scale))
    };
    text.split(|c: char| !c.is_ascii_digit() && !".,−×%".contains(c) && !SUPERSCRIPTS.contains(&c))
        .filter_map(read)
        .collect()
}

fn shows(text: &str, x: f64) -> bool {
    numerals(text).iter().any(|(value, half)| (value - x).abs() <= half + 1e-300)
}

impl Reader {
    pub fn claim(&self, holds: bool, what: impl FnOnce() -> String) {
        self.claims.set(self.claims.get() + 1);
        if !holds {
            self.faults.borrow_mut().push(what());
        }
    }

    pub fn get(&self, name: &str) -> Option<f64> {
        self.page.numbers.iter().find(|number| number.0 == name).map(|number| number.1)
    }

    pub fn has_words(&self, words: &str) -> bool {
        self.page.sentence.to_string().contains(words)
    }

    pub fn says(&self, x: Option<f64>) {
        let Some(x) = x else { return };
        self.claim(shows(&self.page.sentence.to_string(), x), || format!("the sentence lacks {x}"));
    }

    /// The entries of the row with this name, or else of the first whose name begins so.
    pub fn row(&self, name: &str) -> String {
        let rows = self.page.tables.iter().flat_map(|table| &table.rows);
        let rows = rows.flat_map(|row| [row].into_iter().chain(&row.twins));
        let row = rows.filter(|row| row.name.starts_with(name)).min_by_key(|row| row.name != name);
        let text =
            |entry: &Entry| if let Entry::Text(text) = entry { format!("{text} ") } else { String::new() };
        row.iter().flat_map(|row| &row.entries).map(text).collect()
    }

    pub fn tabulates(&self, row: &str, x: Option<f64>) {
        let (Some(x), text) = (x, self.row(row)) else { return };
        self.claim(shows(&text, x), || format!("the row {row} lacks {x}: {text}"));
    }

    pub fn at_most(&self, what: &str, small: Option<f64>, large: Option<f64>) {
        let Some((small, large)) = small.zip(large) else { return };
        self.claim(small <= large + 1e-6 * large.abs() + 1e-13, || format!("{what}: {small} > {large}"));
    }

    pub fn ordered(&self, small: &str, large: &str) {
        self.at_most(&format!("{small} ≤ {large}"), self.get(small), self.get(large));
    }

    pub fn panel(&self, id: &str) -> Option<&Figure> {
        self.page.panels.iter().find(|figure| figure.id == id)
    }

    pub fn line(&self, panel: &str, name: &str) -> Vec<Point> {
        let Some(figure) = self.panel(panel) else { return Vec::new() };
        let named = figure.marks.iter().filter(|mark| mark.name == name);
        named.flat_map(|mark| mark.vertices(&figure.x.span)).filter(|point| !point.1.is_nan()).collect()
    }

    pub fn dots(&self, panel: &str, at: Option<Point>) {
        let Some((figure, at)) = self.panel(panel).zip(at) else { return };
        let close = |a: f64, b: f64| (a - b).abs() <= 1e-9 * b.abs();
        let is_there = |shape: &Shape| matches!(shape, Shape::Points(dots) if dots.iter().any(|dot| close(dot.0, at.0) && close(dot.1, at.1)));
        self.claim(figure.marks.iter().any(|mark| is_there(&mark.shape)), || format!("no dot at {at:?}"));
    }
}

#[test]
fn numerals_are_read_to_their_last_digit() {
    let text = "about 1,500, or −3.25×10⁻⁵ (4.4%) at 10⁻⁹.";
    assert!([1520.0, -3.254e-5, 0.0443, 1e-9].iter().all(|&x| shows(text, x)));
    assert!(![1560.0, 3.25e-5, -3.26e-5, 0.045, 10.0].iter().any(|&x| shows(text, x)));
}

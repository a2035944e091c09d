//! Rows that sum up the others. One is left out only if its label and its place agree; on less evidence the
//! reader is asked.

use super::cell::{Decimal, split_unit};
use super::column::{Column, Doubt, Fate, Reason};
use super::labels::{Suspect, label};
use super::rows::{Row, Rows};
use super::words::Likeness;
use super::{Choices, Spreadsheet};

pub fn settle(column: &mut Column) {
    let (Spreadsheet { text, layout, choices }, suspects) =
        (column.table, std::mem::take(&mut column.suspects));
    let rows = &mut Rows::new(text, layout.separator);
    let first = column.entries.iter().position(|entry| entry.fate == Fate::Counted).unwrap_or(0);
    let last = column.entries.iter().rposition(|entry| entry.fate == Fate::Counted).unwrap_or(usize::MAX);
    let sure = || suspects.iter().filter(|each| each.likeness == Likeness::Sure).map(|each| each.place);
    // Among the observations it may be a category, and then so it may be at their ends.
    let is_trusted = !sure().any(|place| (first..=last).contains(&place));
    let head_ends = sure().rfind(|&place| is_trusted && place < first).map_or(0, |place| place + 1);
    let foot_starts = sure().find(|&place| is_trusted && place > last).unwrap_or(usize::MAX);
    let Totals { least, most, .. } = doubt_unlabelled(column, rows, choices);
    for Suspect { place, likeness } in suspects {
        let entry = column.entries[place];
        let row = rows.at(entry.offset, entry.number);
        column.entries[place].fate = if choices.keep.holds(entry.number) {
            column.count(row)
        } else if place < head_ends || place >= foot_starts {
            Fate::LeftOut(Reason::Summary)
        } else if likeness == Likeness::Slight
            && ((first..=last).contains(&place) || is_a_name(row, column.index, (least, most)))
        {
            column.count(row)
        } else {
            Fate::Doubtful(Doubt::Summary)
        };
    }
}

/// A Max with less than the greatest value is a student, and so is a Min with more than the least.
fn is_a_name(row: &Row, chosen: usize, (least, most): (f64, f64)) -> bool {
    let is = |name: &str| label(row, chosen).is_some_and(|label| label.1.eq_ignore_ascii_case(name));
    let (numeral, _) = split_unit(row.cell(chosen));
    let value = Decimal::BOTH.iter().find_map(|decimal| decimal.read(&numeral));
    value.is_some_and(|value| is("max") && value < most || is("min") && value > least)
}

/// A total may have no label, or one in any language, but it is among the last rows and its number gives it away.
/// Returns the totals of all the values.
fn doubt_unlabelled(column: &mut Column, rows: &mut Rows, choices: &Choices) -> Totals {
    let values = column.numbers.so_far();
    let (body, foot) = values.split_at(values.len().saturating_sub(3));
    let mut above =
        body.iter().fold(Totals { size: 0, sum: 0.0, least: f64::MAX, most: f64::MIN }, Totals::with);
    let counted = column.entries.iter_mut().rev().filter(|entry| entry.fate == Fate::Counted);
    let last_rows: Vec<_> = counted.take(foot.len()).collect();
    for (entry, value) in last_rows.into_iter().rev().zip(foot) {
        let (numeral, _) = split_unit(rows.at(entry.offset, entry.number).cell(column.index));
        let decimals = numeral.rsplit_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len());
        if !choices.keep.holds(entry.number) && above.is_summed_up_by(*value, decimals) {
            entry.fate = Fate::Doubtful(Doubt::SumOrMean);
        }
        above = above.with(value);
    }
    above
}

struct Totals {
    size: u32,
    sum: f64,
    least: f64,
    most: f64,
}

impl Totals {
    fn with(self, &x: &f64) -> Self {
        Self { size: self.size + 1, sum: self.sum + x, least: self.least.min(x), most: self.most.max(x) }
    }

    /// Whether the value is the sum or the mean, where chance would seldom make it so.
    fn is_summed_up_by(&self, value: f64, decimals: usize) -> bool {
        let &Self { size, sum, least, most } = self;
        let rounding = (0.5 / 10f64.powi(decimals as i32)).max(1e-12 * value.abs());
        let is = |target: f64| size >= 4 && (value - target).abs() <= 1.001 * rounding;
        is(sum) && value.abs() > 2.0 * most.max(-least)
            || is(sum / f64::from(size)) && value.fract() != 0.0 && most - least > 500.0 * rounding
    }
}

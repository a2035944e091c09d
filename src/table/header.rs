//! Which row names the columns.

use super::cell::{count_up, is_name, is_number, is_text, is_year};
use super::rows::Row;
use super::top::Top;
use super::words::names_the_rows;
use super::{Obstacle, TableQuestion, same_name};
use crate::input::shorten;

/// How far below the first numbers a column's name is looked for, since a title may hold numbers too.
const ROWS_SEARCHED: usize = 20;

#[derive(PartialEq)]
enum RowKind {
    Header,
    Observation,
    Either,
}

/// The header's place among the top rows, and the question that this leaves open.
pub fn find(top: &Top, column: Option<&str>) -> (Option<usize>, Option<Obstacle>) {
    let first_numbers = top.rows.iter().position(|row| is_of_numbers(top, row));
    let name = column.filter(|name| !name.trim().parse().is_ok_and(|number: usize| number <= top.width));
    let has_name =
        |row: &Row| name.is_some_and(|name| top.names(row).iter().any(|cell| same_name(cell, name)));
    if let Some(place) = top.rows.iter().take(first_numbers.unwrap_or(0) + ROWS_SEARCHED).position(has_name) {
        return (Some(place), None);
    }
    let named = fullest_of_names(top, &top.rows[..first_numbers.unwrap_or(top.rows.len().min(1))]);
    let numbered = first_numbers.filter(|&place| kind(top, place) != RowKind::Observation);
    // A row that leaves columns unnamed may be a title over numbers that are the names.
    let names_all = |&place: &usize| top.over_numbers(&top.rows[place]).skip(1).all(|cell| !cell.is_empty());
    let Some(place) = named.filter(names_all).or(numbered).or(named) else { return (None, None) };
    if kind(top, place) == RowKind::Header {
        return (Some(place), None);
    }
    let Row { number, text, .. } = top.rows[place];
    let message = format!("row {number} (\"{}\") may be the header or an observation", shorten(text));
    (None, Some(TableQuestion::Header { row: number }.ask(message)))
}

fn is_of_numbers(top: &Top, row: &Row) -> bool {
    let numbers = top.over_numbers(row).filter(|cell| is_number(cell)).count();
    !top.is_comment(row) && 2 * numbers >= top.numeric.len().max(1) && !top.over_numbers(row).any(is_text)
}

/// Numbers may be names too: years, the questions of a test, or what pandas calls columns that have no name.
fn kind(top: &Top, place: usize) -> RowKind {
    let numbers_of = |place: usize| -> Vec<&str> {
        top.over_numbers(&top.rows[place]).filter(|cell| is_number(cell)).collect()
    };
    let (row, numbers) = (&top.rows[place], numbers_of(place));
    let below = || (place + 1..top.rows.len()).map(numbers_of);
    let are_years = |numbers: &[&str]| !numbers.is_empty() && numbers.iter().all(|cell| is_year(cell));
    let are_only_years = are_years(&numbers) && !below().any(|other| are_years(&other));
    let are_counting = count_up(numbers.iter().copied()) && (numbers.len() > 1 || numbers == ["0"]);
    let is_labelled =
        names_the_rows(row.cell(0)) && top.rows[place + 1..].iter().all(|other| other.cell(0) != row.cell(0));
    let whole: Vec<i64> = numbers.iter().map_while(|cell| cell.parse::<i32>().ok().map(i64::from)).collect();
    let are_steps = whole.len() == numbers.len()
        && whole.len() > 2
        && whole[0] < whole[1]
        && whole.windows(2).all(|pair| pair[1] - pair[0] == whole[1] - whole[0]);
    let stands_out = are_only_years || are_steps || are_counting && !below().any(|other| other == numbers);
    if numbers.is_empty()
        || is_labelled
        || are_counting && row.cell(0).is_empty()
        || are_only_years && numbers.len() > 1 && numbers.is_sorted_by(|a, b| a < b)
    {
        RowKind::Header
    } else if stands_out && below().next().is_some() || !is_of_numbers(top, row) {
        RowKind::Either
    } else {
        RowKind::Observation
    }
}

/// The row with the most names over the columns of numbers, and then the most cells. Of equals it is the
/// first, unless that is a title: a comment, a row set apart by an empty one, or a line over a lone column.
fn fullest_of_names(top: &Top, rows: &[Row]) -> Option<usize> {
    let fullness = |place: usize| {
        let names = top.over_numbers(&rows[place]).filter(|cell| is_name(cell)).count();
        (names, rows[place].cells().skip(1).filter(|cell| !cell.is_empty()).count())
    };
    let spans = |row: &Row| {
        row.width() == top.width
            || !top.is_comment(row) && row.width() > 1
            || row.width() + 1 == top.width && row.text.starts_with('"')
    };
    let follows_title = |best: usize, next: usize| {
        let is_lone_name = top.width == 1 && rows[next].cell(0).starts_with(char::is_alphabetic);
        let is_apart = is_lone_name || rows[next].number > rows[next - 1].number + 1;
        top.is_comment(&rows[best]) || is_apart && !top.is_comment(&rows[next])
    };
    (0..rows.len()).filter(|&place| spans(&rows[place]) && fullness(place).0 > 0).reduce(|best, next| {
        let wins =
            fullness(next) > fullness(best) || fullness(next) == fullness(best) && follows_title(best, next);
        if wins { next } else { best }
    })
}

use super::cell::{is_number, is_spreadsheet_error, is_text};
use super::rows::Row;

/// The first rows that are neither blank nor skipped.
pub struct Top<'a> {
    pub rows: Vec<Row<'a>>,
    /// The commonest among the rows that hold numbers.
    pub width: usize,
    /// The columns that hold mostly numbers.
    pub numeric: Vec<usize>,
    /// False where every observation starts with `#`, as in Brightspace.
    pub has_comments: bool,
}

pub fn holds_number(row: &Row) -> bool {
    row.cells().any(is_number)
}

fn looks_like_comment(row: &Row) -> bool {
    match row.text.as_bytes() {
        [b'#', ..] => !is_spreadsheet_error(row.cell(0)),
        text => matches!(text, [b'`', b'`', b'`', ..]),
    }
}

/// The item that occurs most often.
pub fn commonest<T: PartialEq + Copy>(items: &[T]) -> Option<T> {
    let items = &items[..items.len().min(200)];
    items.iter().copied().max_by_key(|item| items.iter().filter(|other| *other == item).count())
}

impl<'a> Top<'a> {
    pub fn new(rows: Vec<Row<'a>>) -> Self {
        let has_comments = rows.iter().any(|row| !looks_like_comment(row) && holds_number(row));
        let plain: Vec<&Row> = rows.iter().filter(|row| !(has_comments && looks_like_comment(row))).collect();
        let widths: Vec<usize> =
            plain.iter().filter(|row| holds_number(row)).map(|row| row.width()).collect();
        let width = commonest(&widths).or(rows.iter().map(Row::width).max()).unwrap_or(1);
        let numeric = (0..width).filter(|&index| {
            let count = |test: fn(&str) -> bool| plain.iter().filter(|row| test(row.cell(index))).count();
            // A title and a header are text in any column.
            count(is_number) > 0 && count(is_number) + 4 >= count(is_text)
        });
        let numeric = numeric.collect();
        Self { rows, width, numeric, has_comments }
    }

    pub fn is_comment(&self, row: &Row) -> bool {
        self.has_comments && looks_like_comment(row)
    }

    /// The row's cells in the columns of numbers, or all of them if there is no such column. A row that is one
    /// cell short may be R's header, so it is set against the last columns too.
    pub fn over_numbers<'r>(&'r self, row: &'r Row) -> impl Iterator<Item = &'r str> + Clone {
        let shift =
            usize::from(row.width() + 1 == self.width && row.text.starts_with('"') && !holds_number(row));
        let all = 0..if self.numeric.is_empty() { self.width } else { 0 };
        self.numeric.iter().copied().chain(all).map(move |index| row.cell(index.wrapping_sub(shift)))
    }

    /// The names that the row would give the columns. NumPy writes its header as a comment.
    pub fn names(&self, row: &Row) -> Vec<String> {
        let mut names: Vec<String> = row.cells().map(String::from).collect();
        if let Some(first) = names.first_mut().filter(|_| self.is_comment(row)) {
            *first = first.trim_start_matches(['#', ' ']).into();
        }
        names
    }
}

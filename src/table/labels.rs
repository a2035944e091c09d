use super::layout::TableLayout;
use super::rows::Row;
use super::words::{Likeness, SummaryWords, is_of_letter, names_the_rows};

/// How the rows of a table are labelled, beside the chosen column.
pub struct RowLabels {
    vocabulary: SummaryWords,
    chosen: usize,
    /// Nearly every row starts with a label, so one without stands out.
    are_usual: bool,
    /// The columns after the label, such as an id or a section, that nearly every row fills. A summary fills none.
    details: Vec<usize>,
    /// Nearly every label is like "Population, total", so that says nothing.
    are_all_alike: bool,
}

/// The place and the text of the first cell with a letter, outside the chosen column.
pub fn label<'r>(row: &'r Row, chosen: usize) -> Option<(usize, &'r str)> {
    let others = (0..row.width()).filter(|&index| index != chosen);
    others.map(|index| (index, row.cell(index))).find(|(_, cell)| cell.bytes().any(is_of_letter))
}

impl RowLabels {
    pub fn of(layout: &TableLayout, chosen: usize) -> Self {
        let (rows, vocabulary) = (&layout.top.rows, SummaryWords::new());
        let nearly_all =
            |test: &dyn Fn(&Row) -> bool| 4 * rows.iter().filter(|row| test(row)).count() >= 3 * rows.len();
        let is_alike =
            |row: &Row| label(row, chosen).and_then(|label| vocabulary.likeness(label.1)).is_some();
        let are_all_alike = rows.first().is_some_and(is_alike) && nearly_all(&is_alike);
        let are_usual = chosen > 0 && nearly_all(&|row| !row.cell(0).is_empty());
        let is_detail = |&index: &usize| {
            (!layout.top.numeric.contains(&index) || names_the_rows(&layout.name(index)))
                && nearly_all(&|row| !row.cell(index).is_empty())
        };
        let details = (1..chosen).filter(is_detail).collect();
        Self { vocabulary, chosen, are_usual, details, are_all_alike }
    }

    pub fn likeness(&self, row: &Row) -> Option<Likeness> {
        let by_words = label(row, self.chosen).filter(|_| !self.are_all_alike).and_then(|(place, text)| {
            let likeness = self.vocabulary.likeness(text)?;
            // After an id, "Average" is more likely a rating, and so is "Above average" after a mark.
            let is_first = (0..place).all(|index| index == self.chosen || row.cell(index).is_empty());
            let is_remark = place > self.chosen && likeness == Likeness::Likely;
            Some(if is_first && !is_remark { likeness } else { Likeness::Slight })
        });
        by_words.or_else(|| self.is_anonymous(row).then_some(Likeness::Slight))
    }

    /// Whether the row lacks what says whose the others are. This holds in any language.
    fn is_anonymous(&self, row: &Row) -> bool {
        let lacks = |index: &usize| row.cell(*index).is_empty();
        self.are_usual && lacks(&0) || !self.details.is_empty() && self.details.iter().all(lacks)
    }
}

/// A row that waits to be settled until the place of the observations is known.
pub struct Suspect {
    /// Among the column's entries.
    pub place: usize,
    pub likeness: Likeness,
}

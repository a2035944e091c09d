//! The key `reveal`: a page with only its first few curves, for a class to guess the next.

use super::{Control, Page};
use crate::figure::Role;

impl Page {
    /// A curve is all the marks of one role. The truth comes first; context and handles are always shown.
    fn curves(&self) -> Vec<Role> {
        let marks = self.panels.iter().flat_map(|figure| &figure.marks);
        let mut roles = vec![Role::Truth];
        for mark in marks
            .filter(|mark| mark.labelled && !matches!(mark.role, Role::Muted | Role::Accent | Role::Pin(_)))
        {
            if !roles.contains(&mark.role) {
                roles.push(mark.role);
            }
        }
        roles
    }

    /// Hides the later curves and the words that would give them away. The axes stay as they are.
    pub fn reveal(&mut self, shown: Option<f64>, question: &str) {
        let curves = self.curves();
        self.curves = curves.len();
        let Some(shown) = shown.map(|shown| shown as usize).filter(|&shown| shown < curves.len()) else {
            return;
        };
        let (shown, hidden) = curves.split_at(shown);
        for figure in &mut self.panels {
            figure.marks.retain(|mark| !hidden.contains(&mark.role));
        }
        if shown.is_empty() {
            self.insets.clear();
            self.controls.retain(|control| !matches!(control, Control::Inset { .. }));
        }
        for table in &mut self.tables {
            table.rows.retain(|row| row.role.is_some_and(|role| shown.contains(&role)));
        }
        self.tables.retain(|table| !table.rows.is_empty());
        self.notes.clear();
        self.methods.clear();
        self.sentence = question.into();
    }
}

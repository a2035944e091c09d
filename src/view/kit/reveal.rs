//! The key `reveal`: a page with only its first few curves, for a class to guess the next.

use super::{Control, Page, claim};
use crate::figure::Role;

impl Page {
    /// A curve is all the marks of one role. The truth comes first, with the reader's own bound; context and handles are always shown.
    fn curves(&self) -> Vec<Role> {
        let marks = self.panels.iter().flat_map(|figure| &figure.marks);
        let (mut roles, own) = (vec![Role::Truth], claim::roles(self));
        for mark in marks
            .filter(|mark| mark.labelled && !matches!(mark.role, Role::Muted | Role::Accent | Role::Pin(_)))
        {
            if !roles.contains(&mark.role) && !own.contains(&mark.role) {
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
        let (mut shown, mut hidden) = (curves[..shown].to_vec(), curves[shown..].to_vec());
        if shown.is_empty() { &mut hidden } else { &mut shown }.extend(claim::roles(self));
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
        if shown.is_empty() || !claim::is_refuted(self) {
            self.sentence = question.into();
        }
    }
}

//! The key `panels`: a page with only some of its pictures, so that each is large.

use super::{Button, Control, Page};
use crate::figure::{Rich, change};
use crate::input::choose;

impl Page {
    /// Which panels a view has depends on its other keys, so a name that is not among them is only noted.
    pub fn focus(&mut self, names: &str) {
        let ids: Vec<&str> = self.panels.iter().map(|figure| figure.id).collect();
        let named: Result<Vec<usize>, _> =
            names.split_terminator(',').map(|name| choose(name, &ids)).collect();
        let next = named.as_ref().ok().and_then(|named| named.last()).map_or(0, |last| last + 1);
        self.next_panel = (ids.len() > 1).then(|| ids.get(next).copied().unwrap_or_default());
        match named {
            Ok(named) if named.is_empty() => return,
            Ok(named) => self.panels.retain(|figure| named.iter().any(|&index| ids[index] == figure.id)),
            Err(error) => self.notes.push(Rich::plain(error.key("panels", names).to_string())),
        }
        // Two that are left share a row.
        let are_few = self.panels.len() <= 2;
        self.panels.iter_mut().for_each(|figure| figure.wide &= !are_few || figure.tier.is_some());
        self.controls
            .push(Control::Buttons { buttons: vec![Button::new("Show all panels", change("panels", ""))] });
    }
}

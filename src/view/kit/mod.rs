//! What views are made of: the page, its controls and tables, and the parts that several views share.

mod bars;
mod bounds;
pub mod claim;
mod control;
mod counter;
mod focus;
pub mod gaps;
mod laws;
pub mod learner;
mod own;
mod page;
mod panel;
mod parameters;
pub mod ratio;
mod reveal;
pub mod shared;
pub mod sizes;
pub mod stops;
mod table;
pub mod theorem;

pub use bounds::{bound_id, bound_row, group_of, listed_bounds};
pub use control::{Action, Button, Control, Pick};
pub use counter::Counter;
pub use own::annotate;
pub use page::{Link, Page};
pub use panel::Panel;
pub use table::{Column, Detail, Entry, Group, Row, RowLink, Table, Tick};

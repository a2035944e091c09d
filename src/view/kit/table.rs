use serde::Serialize;

use crate::bound::Curve;
use crate::figure::{Changes, Rich, Role};

#[derive(Default, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Table {
    /// Names the table for screen readers and in the command's output.
    pub title: &'static str,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    /// The label of the button that shows the folded rows.
    pub more: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Column {
    pub title: Rich,
    pub numeric: bool,
    /// Where the page is narrow, it goes on a line under its row; a bar is dropped.
    pub optional: bool,
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Row {
    /// The first column.
    pub name: String,
    /// That of its curve; none for a row that is greyed or has no curve. The page is told its colour.
    #[serde(rename = "colour", serialize_with = "colour")]
    #[cfg_attr(feature = "web", tsify(type = "Colour | undefined"))]
    pub role: Option<Role>,
    /// The other columns. If there are too few, the last spans the rest.
    pub entries: Vec<Entry>,
    pub tick: Option<Tick>,
    /// Shown when the row is opened.
    pub details: Vec<Detail>,
    pub folded: bool,
    /// The heading that it is folded under.
    pub group: Option<Group>,
    pub link: Option<RowLink>,
    /// The rows of bounds that are this very curve, and share its line.
    pub twins: Vec<Row>,
    /// The bound that it is about, and its curve.
    #[serde(skip)]
    pub bound: Option<(&'static str, Option<Curve>)>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Group {
    /// Groups are listed in this order.
    pub rank: u8,
    /// On the button that opens it.
    pub name: &'static str,
    pub heading: &'static str,
}

/// Makes one of a row's entries a way to another picture.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct RowLink {
    pub entry: usize,
    /// Where it leads.
    pub label: &'static str,
    #[cfg_attr(feature = "web", tsify(type = "[string, string][]"))]
    pub changes: Changes,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Entry {
    Text(Rich),
    /// A bar in the row's colour, from 0 to 1 of the column's width.
    Bar(f64),
}

/// A check box before the row's name.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Tick {
    pub checked: bool,
    /// What clicking it does.
    #[cfg_attr(feature = "web", tsify(type = "[string, string][]"))]
    pub changes: Changes,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Detail {
    pub label: &'static str,
    pub text: Rich,
}

fn colour<S: serde::Serializer>(role: &Option<Role>, out: S) -> Result<S::Ok, S::Error> {
    role.map(Role::colour).serialize(out)
}

impl Column {
    pub fn text(title: &str) -> Self {
        Self { title: title.into(), numeric: false, optional: false }
    }

    pub fn numeric(title: &str) -> Self {
        Self { numeric: true, ..Self::text(title) }
    }

    pub fn optional(self) -> Self {
        Self { optional: true, ..self }
    }
}

impl Entry {
    pub fn plain(text: impl Into<String>) -> Self {
        Self::Text(Rich::plain(text))
    }
}

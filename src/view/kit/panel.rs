use serde::Serialize;

use crate::figure::{Figure, Rich};

/// The place that the page keeps for a figure.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Panel {
    pub id: &'static str,
    pub title: Rich,
    pub description: String,
    pub wide: bool,
    pub tier: Option<f64>,
}

impl From<&Figure> for Panel {
    fn from(figure: &Figure) -> Self {
        Self {
            id: figure.id,
            title: figure.title.clone(),
            description: figure.description(),
            wide: figure.wide,
            tier: figure.tier,
        }
    }
}

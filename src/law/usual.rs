//! Values that a law really gives, for trying a typed formula on.

use super::Law;
use crate::numeric::Level;
use std::rc::Rc;

/// Ascending, each with an equal share of the mass.
pub struct Usual(pub [f64; 128]);

impl Law {
    pub fn usual_values(&self) -> Rc<Usual> {
        self.derived(|| Usual(std::array::from_fn(|k| self.quantile(Level::below((k as f64 + 0.5) / 128.0)))))
    }
}

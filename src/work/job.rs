use crate::setup::Setup;
use serde::{Serialize, de::DeserializeOwned};
use std::rc::Rc;

/// Work whose result depends on nothing but its own fields and the setup. List it in some `Runner`s.
pub trait Job: Serialize + DeserializeOwned + 'static {
    type Output: Serialize + DeserializeOwned + Clone + 'static;

    /// Whether a later demand may ask for more or fewer chunks, by a field that serde skips. `instant` then speaks of the first.
    const GROWS: bool = false;

    fn chunks(&self, _setup: &Setup) -> u32 {
        1
    }

    /// Whether it is one chunk, and quick enough to run where it is asked for.
    fn instant(&self, _setup: &Setup) -> bool {
        false
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Self::Output;

    fn merge(total: &mut Self::Output, next: Self::Output) {
        *total = next;
    }
}

pub struct Progress<T> {
    /// The chunks merged so far.
    pub value: Option<Rc<T>>,
    pub done: bool,
}

/// How many items of `cost` nanoseconds make a chunk: about 4 ms, so that a stale one is soon over.
pub fn chunk_size(cost: f64) -> u64 {
    (4e6 / cost).clamp(1.0, 1e6) as u64
}

//! Ways to draw a sample. A statistic says what it reads, and the cheapest way that serves it is used:
//! a stream or sorted values in four lanes, counts of categories, or single points.

mod categories;
mod halving;
mod lane_atoms;
mod lane_law;
mod multinomial;
mod poisson_rounds;
mod process;
mod sampler;
mod sorted;
mod spacings;
mod stream;

pub use categories::Categories;
pub use lane_law::LaneLaw;
pub use multinomial::{Counts, Multinomial};
pub use process::Process;
pub use sampler::{Sampler, sorted_uniforms};
pub use sorted::SortedLanes;
pub use stream::Stream;

use crate::numeric::lanes::{LANES, f64x4};
use crate::numeric::random::Random;

pub const MAX_N: u32 = 1_000_000;

/// `count` equal observations. One list of these describes a plain sample, the counts of a discrete
/// one, and the runs of a dependent one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Observation {
    pub x: f64,
    /// The label or the second coordinate, where there is one.
    pub y: f64,
    pub count: u32,
}

impl Observation {
    pub fn at(x: f64) -> Self {
        Self { x, y: 0.0, count: 1 }
    }

    pub fn weight(&self) -> f64 {
        f64::from(self.count)
    }
}

/// What an observation holds beside x.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Companion {
    #[default]
    None,
    /// 1{x > cut}, flipped with probability `noise`.
    Label { cut: f64, noise: f64 },
    /// A standard normal with correlation `rho` to the standard normal x.
    Partner { rho: f64 },
}

impl Companion {
    /// The ways that a label can go, as (flipped, probability); one way if there is no label.
    pub fn flips(self) -> impl Iterator<Item = (bool, f64)> + Clone {
        let noise = if let Self::Label { noise, .. } = self { noise } else { 0.0 };
        [(false, 1.0 - noise), (true, noise)].into_iter().filter(|&(_, chance)| chance > 0.0)
    }

    #[inline]
    pub fn labelled(self, x: f64, flipped: bool) -> Observation {
        let label = matches!(self, Self::Label { cut, .. } if (x > cut) != flipped);
        Observation { y: f64::from(u8::from(label)), ..Observation::at(x) }
    }
}

/// The order in which a statistic wants its observations.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Order {
    #[default]
    Any,
    /// In x.
    Ascending,
    /// f is not symmetric, so nothing may sort or count its sample.
    AsDrawn,
}

/// What a statistic needs of its sample.
#[derive(Clone, Debug, Default)]
pub struct Reads {
    pub order: Order,
    pub companion: Companion,
    /// If there are any, the statistic sees only between which of these ascending values x lies.
    pub cuts: Vec<f64>,
}

impl Reads {
    pub const SORTED: Self = Self { order: Order::Ascending, companion: Companion::None, cuts: Vec::new() };

    /// The same, where the sample is put in order later.
    pub fn unsorted(&self) -> Self {
        Self { order: if self.order == Order::Ascending { Order::Any } else { self.order }, ..self.clone() }
    }

    /// Puts the points in the order that the statistic needs.
    pub fn arrange(&self, points: &mut [Observation]) {
        if self.order == Order::Ascending {
            points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x));
        }
    }
}

/// Draws samples and evaluates a statistic on each.
pub trait Replicator {
    /// Nanoseconds for one replication, by formula.
    fn cost(&self) -> f64;

    fn fill(&self, random: &mut Random, values: &mut [f64]);

    /// Whether equal values of f come out equal to double precision.
    fn is_double(&self) -> bool {
        false
    }

    /// What `fill` would give for so many replications, as values with how often each came, where f has so
    /// few values that this is quicker.
    fn count_values(&self, _random: &mut Random, _replications: usize) -> Option<(Vec<f64>, Vec<u32>)> {
        None
    }
}

/// Fills `values` four at a time.
#[inline]
pub fn by_lanes(values: &mut [f64], mut next: impl FnMut() -> f64x4) {
    // A copy of varying length would be a slow call, so only the last few values are copied.
    let ((groups, rest), mut last) = (values.as_chunks_mut::<LANES>(), [0.0; LANES]);
    for group in groups.iter_mut().chain((!rest.is_empty()).then_some(&mut last)) {
        *group = next().to_array();
    }
    rest.copy_from_slice(&last[..rest.len()]);
}

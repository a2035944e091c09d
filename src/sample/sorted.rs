//! Order statistics in four lanes: a small sample is sorted, and a large one is drawn in order.

use super::spacings::Spacings;
use super::{LaneLaw, Stream};
use crate::law::Law;
use crate::numeric::lanes::f32x4;
use crate::numeric::network;
use crate::numeric::random::Random;
use std::ops::Range;

pub struct SortedLanes<'a> {
    stream: Stream<'a>,
    ranks: Range<usize>,
    way: Way<'a>,
}

enum Way<'a> {
    Sorting(Vec<f32x4>),
    InOrder(Box<Spacings<'a>>),
}

fn sorting_cost(law: &Law, n: u32) -> f64 {
    4.0 + f64::from(n) * (0.1 + LaneLaw::of(law).cost) + network::cost(n)
}

impl<'a> SortedLanes<'a> {
    /// Nanoseconds for one replication.
    pub fn cost(law: &Law, n: u32, ranks: usize) -> f64 {
        sorting_cost(law, n).min(Spacings::cost(law, ranks))
    }

    /// Draws the `ranks`, counted from 0, of samples of `n` ≥ 2.
    pub fn new(law: &'a Law, n: u32, ranks: Range<u32>, random: &'a mut Random) -> Self {
        let way = if sorting_cost(law, n) < Spacings::cost(law, ranks.len()) {
            Way::Sorting(vec![f32x4::ZERO; n as usize])
        } else {
            Way::InOrder(Box::new(Spacings::new(law, n, ranks.clone())))
        };
        Self { stream: Stream::new(law, random), ranks: ranks.start as usize..ranks.end as usize, way }
    }

    /// The ascending values z of four new samples, and the stream for any further draws.
    #[inline]
    pub fn draw(&mut self) -> (&mut [f32x4], &mut Stream<'a>) {
        let values = match &mut self.way {
            Way::Sorting(values) => {
                self.stream.update(values, |_, z| z);
                network::sort(values);
                &mut values[self.ranks.clone()]
            }
            Way::InOrder(spacings) => spacings.draw(self.stream.random),
        };
        (values, &mut self.stream)
    }
}

//! What a mark stands for decides its look, so a bound has one colour and one dash everywhere.

use crate::bound::Bound;
use serde::Serialize;
use tsify::Tsify;

/// 0xRRGGBB in each theme. Those of roles are dark or light enough to serve for text.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
pub struct Colour {
    pub light: u32,
    pub dark: u32,
}

impl Colour {
    pub const PAPER: Self = Self::new(0xffffff, 0x14171c);
    pub const GRID: Self = Self::new(0xe3e6ea, 0x2c313a);

    const fn new(light: u32, dark: u32) -> Self {
        Self { light, dark }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// Exact or simulated values of the real thing.
    Truth,
    /// Axes, data and context.
    Muted,
    /// δ, and whatever else the reader holds.
    Accent,
    /// A miss, or a broken promise.
    Alarm,
    /// The bound with this id.
    Bound(&'static str),
    /// Curves that are not bounds, numbered from 0.
    Series(usize),
}

type Look = (Colour, &'static [f64]);

/// Curves that are not bounds borrow the looks of these.
const SERIES: [&str; 3] = ["bernstein", "bounded-difference", "weak-bernstein"];

impl Role {
    fn look(self) -> Look {
        match self {
            Self::Truth => (Colour::new(0x1b1f27, 0xf2f4f7), &[]),
            Self::Muted => (Colour::new(0x555e6e, 0xa4adbd), &[]),
            Self::Accent => (Colour::new(0x6b4fbb, 0xb39dff), &[]),
            Self::Alarm => (Colour::new(0xc4262e, 0xff8589), &[]),
            Self::Bound(id) => {
                let Bound { colours: [light, dark], dash, .. } =
                    Bound::with_id(id).expect("the bound is listed");
                (Colour::new(*light, *dark), dash)
            }
            Self::Series(index) => Self::Bound(SERIES[index % SERIES.len()]).look(),
        }
    }

    pub fn colour(self) -> Colour {
        self.look().0
    }

    pub fn dash(self) -> &'static [f64] {
        self.look().1
    }
}

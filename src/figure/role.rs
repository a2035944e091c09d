//! What a mark stands for decides its look, so a bound has one colour and one dash everywhere.

use crate::bound;
use serde::Serialize;

/// 0xRRGGBB in each theme. Those of roles are dark or light enough to serve for text.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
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
    /// A pinned scenario, by its place among the pins.
    Pin(usize),
}

type Look = (Colour, &'static [f64]);

/// A colour and the lengths of dashes and gaps, in line widths, for each listed bound in turn.
/// The hues follow Okabe and Ito. No two share a dash, so colour is never the only cue.
const LOOKS: &[Look] = &[
    (Colour::new(0x946f00, 0xe8c044), &[4.0, 2.0]),
    (Colour::new(0x0072b2, 0x5cb8f0), &[1.0, 1.2]),
    (Colour::new(0xc44f00, 0xff8f4d), &[]),
    (Colour::new(0x007f5c, 0x35cfa0), &[5.0, 1.5, 1.0, 1.5]),
    (Colour::new(0x55780f, 0xa6d15a), &[5.0, 1.3, 1.0, 1.3, 1.0, 1.3]),
    (Colour::new(0x00798a, 0x4fd3e3), &[2.0, 1.0]),
    (Colour::new(0xb0407f, 0xf090c4), &[8.0, 2.0]),
    (Colour::new(0x3548b8, 0x9aa8ff), &[8.0, 1.5, 2.5, 1.5]),
    (Colour::new(0x8a3fa8, 0xd49bf0), &[2.5, 1.0, 2.5, 3.5]),
    (Colour::new(0x86563a, 0xd2a586), &[12.0, 2.5]),
    (Colour::new(0x667085, 0xa4adbd), &[1.0, 2.5]),
    (Colour::new(0xb3264a, 0xff8fab), &[6.0, 1.0, 6.0, 3.0]),
    (Colour::new(0x6e6a1f, 0xc9c46a), &[14.0, 1.5, 1.0, 1.5]),
    (Colour::new(0x3f6f8f, 0x8fc1e0), &[12.0, 1.5, 4.0, 1.5]),
    (Colour::new(0xa8326e, 0xf58fc0), &[1.0, 1.0, 1.0, 3.0]),
    (Colour::new(0x2f7d32, 0x7fd483), &[3.0, 1.0, 1.0, 1.0]),
    (Colour::new(0xa85400, 0xffb066), &[2.5, 1.8]),
    (Colour::new(0x9a4a1c, 0xf0a878), &[1.0, 1.0, 1.0, 1.0, 1.0, 3.5]),
    (Colour::new(0x2b50c8, 0x8fb0ff), &[3.2, 1.2]),
    (Colour::new(0x007a99, 0x52cdf0), &[4.5, 1.2, 2.0, 1.2]),
    (Colour::new(0xb5382f, 0xff9d8f), &[1.5, 1.5]),
    (Colour::new(0x9c2f86, 0xf09be0), &[3.0, 3.0]),
];

/// Unlike the bounds that a picture opens on, and unlike δ.
const PINS: [Colour; 4] = [
    Colour::new(0xc2187a, 0xff7ac2),
    Colour::new(0x007d8f, 0x4ddbe8),
    Colour::new(0x7a4a2b, 0xd9ab8a),
    Colour::new(0x24409e, 0x9db1ff),
];

const _: () = assert!(LOOKS.len() == bound::ALL.len(), "every bound needs a look of its own");

impl Role {
    fn look(self) -> Look {
        match self {
            Self::Truth => (Colour::new(0x1b1f27, 0xf2f4f7), &[]),
            Self::Muted => (Colour::new(0x555e6e, 0xa4adbd), &[]),
            Self::Accent => (Colour::new(0x6b4fbb, 0xb39dff), &[]),
            Self::Alarm => (Colour::new(0xc4262e, 0xff8589), &[]),
            Self::Bound(id) => LOOKS[bound::Bound::with_id(id).expect("every bound is listed").index()],
            // Curves that are not bounds borrow four of their looks.
            Self::Series(index) => LOOKS[[1, 2, 3, 6][index % 4]],
            Self::Pin(index) => (PINS[index % PINS.len()], &[]),
        }
    }

    pub fn colour(self) -> Colour {
        self.look().0
    }

    pub fn dash(self) -> &'static [f64] {
        self.look().1
    }
}

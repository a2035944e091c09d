use super::Rect;
use crate::figure::{Colour, Point, Rich};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub dark: bool,
    /// Multiplies type sizes and line widths; 1 gives 14 px type.
    pub scale: f64,
    /// Device pixels to a CSS pixel.
    pub pixel_ratio: f64,
}

impl Default for Style {
    fn default() -> Self {
        Self { dark: false, scale: 1.0, pixel_ratio: 1.0 }
    }
}

impl Style {
    pub fn font_size(&self) -> f64 {
        14.0 * self.scale
    }

    pub fn ink(&self, colour: Colour, opacity: f64) -> Ink {
        Ink { rgb: if self.dark { colour.dark } else { colour.light }, opacity }
    }

    /// The nearest boundary between device pixels.
    pub fn snap(&self, x: f64) -> f64 {
        (x * self.pixel_ratio).round() / self.pixel_ratio
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink {
    pub rgb: u32,
    pub opacity: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Path {
        points: Vec<Point>,
        width: f64,
    },
    Polygon(Vec<Point>),
    Box(Rect),
    Disc {
        centre: Point,
        radius: f64,
    },
    /// One line. It starts at `at`, the middle of its left edge; `upright` text reads from bottom to top.
    Text {
        text: Rich,
        at: Point,
        size: f64,
        upright: bool,
    },
}

/// Everything to paint, in order, in CSS pixels.
#[derive(PartialEq)]
pub struct Scene {
    pub style: Style,
    pub items: Vec<(Item, Ink)>,
}

impl Scene {
    pub fn new(style: Style) -> Self {
        Self { style, items: Vec::new() }
    }

    pub fn add(&mut self, item: Item, colour: Colour, opacity: f64) {
        self.items.push((item, self.style.ink(colour, opacity)));
    }

    /// A filled rectangle with sharp edges, at least one device pixel each way.
    pub fn block(&mut self, rect: Rect, colour: Colour, opacity: f64) {
        let style = self.style;
        let (left, top, least) = (style.snap(rect.left), style.snap(rect.top), 1.0 / style.pixel_ratio);
        let (right, bottom) =
            (style.snap(rect.right).max(left + least), style.snap(rect.bottom).max(top + least));
        self.add(Item::Box(Rect { left, top, right, bottom }), colour, opacity);
    }
}

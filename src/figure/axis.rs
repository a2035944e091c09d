use super::{Rich, numeral};

pub type Point = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    Linear,
    Log,
}

/// The values that an axis covers, from its left or bottom end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub scale: Scale,
    pub from: f64,
    pub to: f64,
}

impl Span {
    /// A range with no extent (constant data, say) is widened so that it can still be drawn.
    pub fn new(scale: Scale, from: f64, to: f64) -> Self {
        let usable = |x: f64| x.is_finite() && (scale == Scale::Linear || x > 0.0);
        let (from, to) = match scale {
            _ if usable(from) && usable(to) && from != to => (from, to),
            Scale::Linear if usable(from) => {
                let half = (from.abs() * 1e-6).max(0.5);
                (from - half, from + half)
            }
            Scale::Log if usable(from) => (from / 10.0, from * 10.0),
            Scale::Linear => (0.0, 1.0),
            Scale::Log => (0.1, 1.0),
        };
        Self { scale, from, to }
    }

    /// How far along the axis `value` lies: 0 at `from`, 1 at `to`.
    pub fn fraction(&self, value: f64) -> f64 {
        match self.scale {
            Scale::Linear => (value - self.from) / (self.to - self.from),
            Scale::Log => (value.ln() - self.from.ln()) / (self.to.ln() - self.from.ln()),
        }
    }

    pub fn value(&self, fraction: f64) -> f64 {
        match self.scale {
            Scale::Linear => self.from + fraction * (self.to - self.from),
            Scale::Log => (self.from.ln() + fraction * (self.to.ln() - self.from.ln())).exp(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ticks {
    Round,
    /// Categories, or values with names of their own.
    Named(Vec<(f64, String)>),
    None,
}

#[derive(Clone, Debug)]
pub struct Axis {
    pub label: Rich,
    /// The range that suits this scenario. A moving slider keeps an earlier one: see `render::Camera`.
    pub span: Span,
    pub ticks: Ticks,
    /// Refits at once, even under a moving slider.
    pub follows: bool,
    /// Counts something, so a curve has values only at the whole numbers where it was computed.
    pub whole: bool,
}

impl Axis {
    pub fn new(label: impl Into<Rich>, span: Span) -> Self {
        Self { label: label.into(), span, ticks: Ticks::Round, follows: false, whole: false }
    }

    pub fn linear(label: impl Into<Rich>, from: f64, to: f64) -> Self {
        Self::new(label, Span::new(Scale::Linear, from, to))
    }

    pub fn log(label: impl Into<Rich>, from: f64, to: f64) -> Self {
        Self::new(label, Span::new(Scale::Log, from, to))
    }

    /// No label, ticks or margin: the height of a histogram, or the jitter of a strip of points.
    pub fn bare(from: f64, to: f64) -> Self {
        Self { ticks: Ticks::None, follows: true, ..Self::linear("", from, to) }
    }

    pub fn named(self, ticks: Vec<(f64, String)>) -> Self {
        Self { ticks: Ticks::Named(ticks), ..self }
    }

    /// Whether this range will do as well as its own: the marks have neither left it nor shrunk into a corner.
    pub fn is_served_by(&self, span: Span) -> bool {
        let (start, end) = (span.fraction(self.span.from), span.fraction(self.span.to));
        let filled = start > -0.2 && end < 1.2 && end.min(1.0) - start.max(0.0) > 0.45;
        filled && span.scale == self.span.scale && !self.follows
    }

    pub fn following(self) -> Self {
        Self { follows: true, ..self }
    }

    pub fn whole(self) -> Self {
        Self { whole: true, ..self }
    }

    /// Widens an increasing range to round ends, which also keeps it still while an estimate sharpens.
    pub fn rounded(self) -> Self {
        let Span { scale, from, to } = self.span;
        let span = match scale {
            Scale::Linear => {
                let step = numeral::round_step((to - from) / 14.0);
                Span::new(scale, (from / step + 1e-9).floor() * step, (to / step - 1e-9).ceil() * step)
            }
            Scale::Log => Span::new(scale, 1.0 / numeral::round_step(1.0 / from), numeral::round_step(to)),
        };
        Self { span, ..self }
    }
}

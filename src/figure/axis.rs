use super::{Rich, numeral};

pub type Point = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    Linear,
    Log,
    /// Even in this power of the value: on the way from linear, which is 1, to logarithmic, which is 0.
    Power(f64),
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
        let usable = |x: f64| x.is_finite() && (scale != Scale::Log || x > 0.0);
        let (from, to) = match scale {
            _ if usable(from) && usable(to) && from != to => (from, to),
            Scale::Linear if usable(from) => {
                let half = (from.abs() * 1e-6).max(0.5);
                (from - half, from + half)
            }
            Scale::Log if usable(from) => (from / 10.0, from * 10.0),
            Scale::Log => (0.1, 1.0),
            _ => (0.0, 1.0),
        };
        Self { scale, from, to }
    }

    /// How far along the axis `value` lies: 0 at `from`, 1 at `to`.
    pub fn fraction(&self, value: f64) -> f64 {
        match self.scale {
            Scale::Linear => (value - self.from) / (self.to - self.from),
            Scale::Log => (value.ln() - self.from.ln()) / (self.to.ln() - self.from.ln()),
            Scale::Power(power) => self.raised(power).fraction(value.powf(power)),
        }
    }

    pub fn value(&self, fraction: f64) -> f64 {
        match self.scale {
            Scale::Linear => self.from + fraction * (self.to - self.from),
            Scale::Log => (self.from.ln() + fraction * (self.to.ln() - self.from.ln())).exp(),
            Scale::Power(power) => self.raised(power).value(fraction).powf(power.recip()),
        }
    }

    fn raised(&self, power: f64) -> Self {
        Self { scale: Scale::Linear, from: self.from.powf(power), to: self.to.powf(power) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ticks {
    Round,
    /// Categories, or values with names of their own.
    Named(Vec<(f64, String)>),
    None,
}

/// The point of another panel's axis from which this one's marks are measured, and in which direction.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub at: f64,
    pub sign: f64,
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
    /// Eases from linear to logarithmic and back, to show that the curves are the same.
    pub unfolds: bool,
    /// With this, `span` is that of the panel above, and only the part on one side of the origin is shown.
    pub origin: Option<Origin>,
}

impl Axis {
    pub fn new(label: impl Into<Rich>, span: Span) -> Self {
        Self {
            label: label.into(),
            span,
            ticks: Ticks::Round,
            follows: false,
            whole: false,
            unfolds: false,
            origin: None,
        }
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

    pub fn unfolding(self) -> Self {
        Self { unfolds: true, ..self }
    }

    /// The shares of `span` between which the axis is shown.
    pub fn part(&self, span: Span) -> (f64, f64) {
        match self.origin {
            Some(Origin { at, sign }) if sign > 0.0 => (span.fraction(at).clamp(0.0, 0.9), 1.0),
            Some(Origin { at, .. }) => (0.0, span.fraction(at).clamp(0.1, 1.0)),
            None => (0.0, 1.0),
        }
    }

    /// That part, in the units of the marks.
    pub fn shown(&self, span: Span) -> Span {
        let (Some(Origin { at, sign }), (start, end)) = (self.origin, self.part(span)) else { return span };
        let own = |share: f64| if share == span.fraction(at) { 0.0 } else { sign * (span.value(share) - at) };
        Span::new(Scale::Linear, own(start), own(end))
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
            _ => Span::new(scale, 1.0 / numeral::round_step(1.0 / from), numeral::round_step(to)),
        };
        Self { span, ..self }
    }
}

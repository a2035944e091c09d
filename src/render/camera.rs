//! Everything scales with 1/√n, so axes that refit under a moving slider would hide the lesson.

use crate::figure::{Axis, Scale, Span};

const EASE_MILLISECONDS: f64 = 280.0;
/// A change of scale is slow enough to follow.
const UNFOLD_MILLISECONDS: f64 = 1100.0;

/// What one axis shows over time.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    from: Span,
    to: Span,
    started: f64,
}

impl Camera {
    pub fn new(axis: &Axis) -> Self {
        Self { from: axis.span, to: axis.span, started: f64::NEG_INFINITY }
    }

    /// While a slider or a handle is `held`, the range stays as long as any of the marks are in it.
    pub fn aim(&mut self, axis: &Axis, held: bool, now: f64, ease: bool) {
        let wanted = axis.span;
        let (start, end) = (self.to.fraction(wanted.from), self.to.fraction(wanted.to));
        let out_of_sight = end <= 0.0 || start >= 1.0;
        let alike = wanted.scale == self.to.scale;
        if wanted == self.to || (held && !out_of_sight && !axis.follows) {
            return;
        }
        *self = if ease && if alike { !axis.follows && !out_of_sight } else { axis.unfolds } {
            Self { from: self.span(now), to: wanted, started: now }
        } else {
            Self::new(axis)
        };
    }

    /// Where it is, or will be once it has come to rest.
    pub fn target(&self) -> Span {
        self.to
    }

    pub fn is_moving(&self, now: f64) -> bool {
        now < self.started
            + if self.from.scale == self.to.scale { EASE_MILLISECONDS } else { UNFOLD_MILLISECONDS }
    }

    pub fn span(&self, now: f64) -> Span {
        if !self.is_moving(now) {
            return self.to;
        }
        if self.from.scale != self.to.scale {
            return self.unfolded((now - self.started) / UNFOLD_MILLISECONDS);
        }
        let eased = 1.0 - (1.0 - (now - self.started) / EASE_MILLISECONDS).powi(3);
        let between = |from, to| Span { from, to, ..self.to }.value(eased);
        Span::new(self.to.scale, between(self.from.from, self.to.from), between(self.from.to, self.to.to))
    }

    fn unfolded(&self, progress: f64) -> Span {
        let (Self { from, to, .. }, eased) = (self, progress * progress * (3.0 - 2.0 * progress));
        let [start, end]: [f64; 2] = [from, to].map(|span| match span.scale {
            Scale::Linear => 1.0,
            Scale::Log => 0.0,
            Scale::Power(power) => power,
        });
        // Most of the change comes at small powers, so it is their root that moves evenly.
        let power = (start.sqrt() + eased.clamp(1e-3, 0.999) * (end.sqrt() - start.sqrt())).powi(2);
        let between = |from: f64, to: f64| from + (power - start) / (end - start) * (to - from);
        Span::new(Scale::Power(power), between(from.from, to.from), between(from.to, to.to))
    }
}

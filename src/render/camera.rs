//! Everything scales with 1/√n, so axes that refit under a moving slider would hide the lesson.

use crate::figure::{Axis, Span};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Motion {
    /// A slider or a handle is moving: the axes hold still.
    Hold,
    /// It was let go: refit only if the marks have left the frame or shrunk into a corner.
    Settle,
    /// A new scenario: show the range that suits it.
    #[default]
    Fit,
}

const EASE_MILLISECONDS: f64 = 280.0;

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

    pub fn aim(&mut self, axis: &Axis, motion: Motion, now: f64, ease: bool) {
        let wanted = axis.span;
        let (start, end) = (self.to.fraction(wanted.from), self.to.fraction(wanted.to));
        let out_of_sight = end <= 0.0 || start >= 1.0;
        let alike = wanted.scale == self.to.scale;
        let stays = match motion {
            Motion::Hold => !out_of_sight,
            Motion::Settle => alike && start > -0.2 && end < 1.2 && end.min(1.0) - start.max(0.0) > 0.45,
            Motion::Fit => false,
        };
        if wanted == self.to || (stays && !axis.follows) {
            return;
        }
        *self = if ease && alike && !axis.follows && !out_of_sight {
            Self { from: self.span(now), to: wanted, started: now }
        } else {
            Self::new(axis)
        };
    }

    pub fn is_moving(&self, now: f64) -> bool {
        now < self.started + EASE_MILLISECONDS
    }

    pub fn span(&self, now: f64) -> Span {
        if !self.is_moving(now) {
            return self.to;
        }
        let eased = 1.0 - (1.0 - (now - self.started) / EASE_MILLISECONDS).powi(3);
        let between = |from, to| Span { from, to, ..self.to }.value(eased);
        Span::new(self.to.scale, between(self.from.from, self.to.from), between(self.from.to, self.to.to))
    }
}

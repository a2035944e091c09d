//! A hundred intervals of each kind, on one scale and cut to f's range, so that their widths can be compared.

use super::samples::Sample;
use super::trial::{Method, Scored, Trial};
use crate::figure::{Axis, Figure, Mark, Role, Shape, Span, numeral};
use crate::setup::Side;

const AT_A_TIME: usize = 100;

/// The usual intervals and the bound's. After the last hundred, the first comes again.
pub fn figures(trial: &Trial, compared: [Option<&Scored>; 2], batch: usize) -> Vec<Figure> {
    let start = batch % (trial.planned as usize).div_ceil(AT_A_TIME) * AT_A_TIME;
    let rest = trial.samples.get(start..).unwrap_or_default();
    let hundred = Hundred { trial, start, samples: &rest[..rest.len().min(AT_A_TIME)] };
    let scale = hundred.scale(compared);
    let named = ["usual-intervals", "bound-intervals"].into_iter().zip(compared);
    named.filter_map(|(id, scored)| Some(hundred.figure(id, scored?, scale))).collect()
}

struct Hundred<'a> {
    trial: &'a Trial,
    start: usize,
    samples: &'a [Sample],
}

impl Hundred<'_> {
    /// f − offset, less and plus the radius. E f lies in f's range, so the cut loses it from no interval.
    fn ends(&self, method: &Method, sample: &Sample) -> (f64, f64) {
        let ((least, most), radius) = (self.trial.question.setup.structure.range, method.radius(sample));
        ((sample.value - radius).max(least), (sample.value + radius).min(most))
    }

    fn scale(&self, compared: [Option<&Scored>; 2]) -> Span {
        let (centre, offset) = (self.trial.centre.value, self.trial.question.setup.offset);
        let (mut low, mut high) = (centre, centre);
        for Scored { method, .. } in compared.into_iter().flatten() {
            for sample in self.samples {
                let (from, to) = self.ends(method, sample);
                for end in [from, sample.value, to].into_iter().filter(|end| end.is_finite()) {
                    (low, high) = (end.min(low), end.max(high));
                }
            }
        }
        // A difference that counts as rounding must not show as a gap.
        let margin = (0.04 * (high - low)).max(1e3 * self.trial.rounding).max(1e-12 * offset.abs());
        Axis::linear("", offset + low - margin, offset + high + margin).rounded().span
    }

    fn title(&self, scored: &Scored, misses: usize) -> String {
        let (method, count) = (&scored.method, self.samples.len());
        let width = |sample| {
            let (from, to) = self.ends(method, sample);
            (to - from) / count as f64
        };
        let width: f64 = self.samples.iter().map(width).sum();
        let verdict = match () {
            _ if scored.is_open() => "too close to $Ef$ to tell".into(),
            _ if method.is_endless() => "every value that $f$ can take".into(),
            _ if self.trial.question.side != Side::Both || count == 0 => {
                format!("{misses} of these {count} miss")
            }
            _ => format!("{misses} miss, mean width **{}**", numeral::significant(width, 2)),
        };
        format!("{}: {verdict}", method.name)
    }

    fn figure(&self, id: &'static str, scored: &Scored, y: Span) -> Figure {
        let (Trial { question, centre, .. }, method) = (self.trial, &scored.method);
        let (offset, (least, most), far) =
            (question.setup.offset, question.setup.structure.range, 100.0 * (y.to - y.from));
        // Covering first, then missing.
        let (mut segments, mut dots) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
        for (sample, place) in self.samples.iter().zip(self.start + 1..) {
            let (x, f, (from, to)) = (place as f64, sample.value, self.ends(method, sample));
            let from = if question.side == Side::Lower { least } else { from }.max(f - far);
            let to = if question.side == Side::Upper { most } else { to }.min(f + far);
            let misses = usize::from(self.trial.shortfall(method, sample) > 0.0);
            segments[misses].push(((x, offset + from), (x, offset + to)));
            dots[misses].push((x, offset + f));
        }
        let title = self.title(scored, dots[1].len());
        let x = Axis::linear("sample", self.start as f64, (self.start + AT_A_TIME + 1) as f64)
            .whole()
            .following();
        let mut figure = Figure::new(
            id,
            x,
            Axis::new(if least.is_finite() || most.is_finite() { "$f$, cut to its range" } else { "$f$" }, y),
        )
        .titled(title);
        if self.samples.is_empty() {
            return figure;
        }
        let covering = if method.role == Role::Truth { Role::Muted } else { method.role };
        let looks = [(covering, "Covers", 0.55, 1.6), (Role::Alarm, "Misses", 1.0, 2.6)];
        for (((role, name, opacity, size), segments), dots) in looks.into_iter().zip(segments).zip(dots) {
            figure.add(
                Mark::new(role, Shape::Segments(segments))
                    .dashed(&[])
                    .sized(size)
                    .faded(opacity)
                    .named(name)
                    .lagging(),
            );
            figure.add(Mark::points(role, dots).sized(size).named(format!("{name}: f")).lagging());
        }
        for (end, name) in [(least, "Least f"), (most, "Greatest f")] {
            // An end that Ef all but touches would hide its line.
            let [end, centre] = [end, centre.value].map(|f| offset + f);
            if (0.0..=1.0).contains(&y.fraction(end)) && (y.fraction(end) - y.fraction(centre)).abs() > 0.1 {
                figure
                    .add(Mark::new(Role::Muted, Shape::HorizontalRule(end)).dashed(&[3.0, 3.0]).named(name));
            }
        }
        let name = if question.setup.moment_order() > 1.0 { "Ef" } else { "median" };
        figure.add(
            Mark::new(Role::Truth, Shape::HorizontalRule(offset + centre.value)).sized(2.0).labelled(name),
        );
        figure
    }
}

use super::{Scored, Trial};
use crate::figure::{Axis, Figure, Mark, Role, Shape, numeral};
use crate::setup::Side;

const AT_A_TIME: usize = 100;

/// One hundred intervals. After the last hundred, the first comes again.
pub fn intervals(id: &'static str, trial: &Trial, scored: &Scored, batch: usize) -> Figure {
    let (Trial { question, centre, .. }, method) = (trial, &scored.method);
    let (offset, start) =
        (question.setup.offset, batch % (trial.planned as usize).div_ceil(AT_A_TIME) * AT_A_TIME);
    let samples = || trial.samples.iter().skip(start).take(AT_A_TIME);
    let seen = |sample| if method.is_endless() { 0.0 } else { method.radius(sample) };
    let ends = samples().flat_map(|sample| [-1.0, 1.0].map(|sign| sample.value + sign * seen(sample)));
    let (low, high) =
        ends.fold((centre.value, centre.value), |(low, high), end| (end.min(low), end.max(high)));
    // A difference that counts as rounding must not show as a gap.
    let margin = (0.04 * (high - low)).max(1e3 * trial.rounding).max(1e-12 * offset.abs());
    let y = Axis::linear("$f$", offset + low - margin, offset + high + margin).rounded();

    // Covering first, then missing.
    let (mut segments, mut dots) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
    let far = 100.0 * (y.span.to - y.span.from);
    for (sample, place) in samples().zip(start + 1..) {
        let (x, f, radius) = (place as f64, offset + sample.value, method.radius(sample).min(far));
        let below = if question.side == Side::Lower { far } else { radius };
        let above = if question.side == Side::Upper { far } else { radius };
        let misses = usize::from(trial.shortfall(method, sample) > 0.0);
        segments[misses].push(((x, f - below), (x, f + above)));
        dots[misses].push((x, f));
    }
    let title = if scored.is_open() {
        format!("{}: too close to $Ef$ to tell", method.name)
    } else if method.is_endless() {
        format!("{}: the whole line", method.name)
    } else {
        format!("{}: {} of these {} miss", method.name, dots[1].len(), samples().count())
    };
    let x = Axis::linear("sample", start as f64, (start + AT_A_TIME + 1) as f64).whole().following();
    let mut figure = Figure::new(id, x, y).titled(title);
    if samples().next().is_none() {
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
    let name = if question.setup.moment_order() > 1.0 { "Ef" } else { "median" };
    figure
        .add(Mark::new(Role::Truth, Shape::HorizontalRule(offset + centre.value)).sized(2.0).labelled(name));
    figure
}

fn limits(scored: &Scored) -> Mark {
    let rows = scored.counts.iter().map(|count| (count.samples, count.limits()));
    Mark::new(scored.method.role, Shape::Band(rows.map(|(x, (lo, hi))| (x, lo, hi)).collect()))
        .faded(0.7)
        .lagging()
}

pub fn miss_rates(trial: &Trial, methods: &[Scored]) -> Figure {
    let delta = trial.question.delta;
    let shown = methods.iter().filter(|scored| scored.shown && !scored.counts.is_empty());
    let total = |scored: &Scored| scored.counts[scored.counts.len() - 1];
    let highest = shown.clone().map(|scored| total(scored).limits().1).fold(2.0 * delta, f64::max);
    let top = (1.4 * highest).min(1.0);
    let x = Axis::log("samples so far", 10.0, trial.planned.max(100.0)).whole();
    let mut figure = Figure::new("misses", x, Axis::linear("miss rate", -0.2 * top, top))
        .titled("The share of misses, with 95% limits")
        .wide();

    let (open, shown): (Vec<&Scored>, Vec<&Scored>) = shown.partition(|scored| scored.is_open());
    figure.marks.extend(
        open.iter().map(|scored| limits(scored).labelled(format!("{}: not resolved", scored.method.name))),
    );
    // Methods that never miss are one line.
    let (flawless, flawed): (Vec<&Scored>, Vec<&Scored>) =
        shown.into_iter().partition(|scored| total(scored).misses == 0.0);
    let together = match flawless[..] {
        [] => None,
        [only] => Some((only, format!("{}: no miss", only.method.name))),
        [first, .., last] => {
            let lead = if first.method.id == "usual" { first } else { last };
            Some((last, format!("{} and {} more: no miss", lead.method.name, flawless.len() - 1)))
        }
    };
    for (scored, name) in
        together.into_iter().chain(flawed.into_iter().map(|scored| (scored, scored.method.name.into())))
    {
        let (role, counts) = (scored.method.role, scored.counts.iter());
        figure.add(limits(scored).named(format!("{name}, 95% limits")));
        figure.add(
            Mark::line(role, counts.map(|count| (count.samples, count.rate())).collect())
                .labelled(name)
                .lagging(),
        );
    }
    let promise = format!("δ\u{a0}=\u{a0}{}", numeral::trimmed(delta));
    figure.add(Mark::new(Role::Accent, Shape::HorizontalRule(delta)).sized(2.0).labelled(promise));
    figure
}

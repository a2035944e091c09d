//! Each method's running share of misses, against δ.

use super::trial::{Scored, Trial};
use crate::figure::{Axis, Figure, Mark, Role, Shape, numeral};

fn limits(scored: &Scored) -> Mark {
    let rows = scored.counts.iter().map(|count| (count.samples, count.limits()));
    Mark::new(scored.method.role, Shape::Band(rows.map(|(x, (lo, hi))| (x, lo, hi)).collect()))
        .faded(0.7)
        .lagging()
}

pub fn figure(trial: &Trial, methods: &[Scored]) -> Figure {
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

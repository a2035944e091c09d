use crate::figure::{Axis, Figure, Mark, Point, Role, Shape, numeral};
use crate::stat::gibbs::{Loss, Model};
use crate::view::kit::learner;

fn across(model: Model, role: Role, values: &[f64]) -> Mark {
    let points: Vec<Point> = model.locations().zip(values.iter().copied()).collect();
    if points.len() > 1 { Mark::line(role, points) } else { Mark::points(role, points) }.lagging()
}

/// One label serves for them all.
fn overlay(figure: &mut Figure, lines: impl Iterator<Item = Mark>) {
    for (index, line) in lines.map(|line| line.sized(1.2).faded(0.35)).enumerate() {
        figure.add(if index == 0 { line.labelled("Other samples") } else { line });
    }
}

pub fn losses(
    model: Model,
    own: Option<&[f64]>,
    truth: Option<&[f64]>,
    others: &[Vec<f64>],
    data: Option<Vec<Point>>,
) -> Figure {
    let highest = own.into_iter().chain(truth).flatten().fold(0.0, |top, &loss| f64::max(top, loss));
    let top = if highest > 0.0 { Axis::linear("", 0.0, 1.25 * highest).rounded().span.to } else { 0.7 };
    let labels = if model.loss == Loss::Threshold { " (label 1 above 0)" } else { "" };
    let mut figure =
        Figure::new("loss", Axis::linear("model $ω$", 0.0, 1.0), Axis::linear("loss", -0.16 * top, top))
            .titled(format!("Each model’s loss, over the data{labels}"));
    overlay(&mut figure, others.iter().map(|losses| across(model, Role::Muted, losses)));
    figure.marks.extend(truth.map(|losses| across(model, Role::Truth, losses).labelled("True loss")));
    figure.marks.extend(own.map(|losses| across(model, Role::Accent, losses).labelled("Empirical loss")));
    let Some(data) = data else { return figure };
    if model.loss == Loss::Threshold {
        figure.marks.extend(learner::labelled_dots(&data, |label| (0.07 * label - 0.115) * top));
    } else {
        let dots = data.iter().map(|point| (point.0, -0.08 * top)).collect();
        figure.add(learner::dots(Role::Accent, dots, data.len()).named("Data"));
    }
    figure
}

pub fn posterior(model: Model, own: Option<&[f64]>, others: &[Vec<f64>]) -> Figure {
    let (weights, prior) = (own.map(|energies| model.posterior(energies)), 1.0 / model.models as f64);
    let tallest = weights.iter().flatten().fold(2.0 * prior, |top, &weight| top.max(weight));
    // The posterior of any β must stay in sight, so this axis follows, in steps.
    let top = numeral::round_step(1.15 * tallest).min(1.1);
    let mut figure = Figure::new(
        "posterior",
        Axis::linear("model $ω$", 0.0, 1.0),
        Axis::linear("probability", 0.0, top).following(),
    )
    .titled("The posterior, ∝ exp(−$β$ × empirical loss)");
    overlay(
        &mut figure,
        others.iter().map(|energies| across(model, Role::Muted, &model.posterior(energies))),
    );
    if let Some((energies, weights)) = own.zip(weights) {
        let bar = |(omega, weight)| (omega - 0.5 * prior, omega + 0.5 * prior, weight);
        let bars = model.locations().zip(weights).map(bar).filter(|bar| bar.2 > 1e-3 * top).collect();
        figure.add(Mark::new(Role::Accent, Shape::Bars(bars)).faded(0.75).labelled("This sample").lagging());
        let least = energies.iter().copied().fold(f64::INFINITY, f64::min);
        let best = model.locations().zip(energies).filter(|pair| *pair.1 <= least + 1e-12);
        let dots: Vec<Point> = best.map(|(omega, _)| (omega, 0.97 * top)).collect();
        let stems = [dots[0], dots[dots.len() - 1]].map(|dot| ((dot.0, 0.0), dot)).into();
        figure.add(Mark::new(Role::Truth, Shape::Segments(stems)).sized(1.0).lagging());
        figure.add(Mark::points(Role::Truth, dots).sized(3.5).labelled("Least empirical loss").lagging());
    }
    figure.add(Mark::new(Role::Series(2), Shape::HorizontalRule(prior)).sized(3.0).labelled("Prior"));
    figure
}

use super::dragged::{Dragged, MOST};
use super::fits::{Losses, ridge};
use crate::figure::{Axis, Figure, Freedom, Handle, Mark, Point, Role, Shape, change, numeral};
use crate::input::show;
use crate::setup::Setup;
use crate::stat::ridge::Fit;
use crate::view::kit::{learner, stops};

pub fn fit(
    setup: &Setup,
    observed: Option<Vec<Point>>,
    dragged: &Dragged,
    fits: Option<[Fit; 2]>,
    refits: &[Fit],
) -> Figure {
    let y = Axis::linear("label", -0.12, 1.12)
        .named([(0.0, "0"), (0.5, "½"), (1.0, "1")].map(|(y, name)| (y, name.into())).into());
    let mut figure = Figure::new("fit", Axis::linear("input $u$", -0.03, 1.03), y)
        .titled("Drag a point, and watch the fit");
    let logistic = ridge(setup).objective.logistic;
    figure.add(Mark::new(Role::Muted, Shape::HorizontalRule(0.5)).sized(1.0).faded(0.5));
    for (index, refit) in refits.iter().enumerate() {
        let line = learner::fit_curve(Role::Muted, refit.line, logistic).sized(1.2).faded(0.25);
        figure.add(if index == 0 { line.labelled("Other samples") } else { line });
    }
    if let Some([before, after]) = fits {
        if !dragged.0.is_empty() {
            figure.add(
                learner::fit_curve(Role::Accent, before.line, logistic)
                    .dashed(&[2.0, 1.5])
                    .labelled("Before"),
            );
        }
        figure.add(learner::fit_curve(Role::Accent, after.line, logistic).sized(3.5).labelled("Fit"));
    }
    let Some(mut points) = observed else { return figure };
    dragged.0.iter().for_each(|&(index, place)| points[index] = place);
    let (movable, rest) = points.split_at(points.len().min(MOST));
    figure.marks.extend(learner::labelled_dots(rest, |label| label));
    for (index, &(u, label)) in movable.iter().enumerate() {
        let (name, others) = (format!("Point {}: u = {u:.2}, label {label}", index + 1), dragged.clone());
        figure.handles.push(Handle::new(
            name,
            learner::label_role(label),
            Freedom::Plane,
            (u, label),
            move |(x, y)| {
                let place = ((100.0 * x.clamp(0.0, 1.0)).round() / 100.0, f64::from(u8::from(y > 0.5)));
                change("dragged", others.clone().with(index, place).text())
            },
        ));
    }
    figure
}

pub fn losses(setup: &Setup, path: &[Losses]) -> Figure {
    let (lambda, (from, to)) = (setup.args.number("lambda"), setup.family.signature.params[0].slider);
    let averages = || path.iter().flat_map(|at| [0, 1].map(|which| at.average(which).0));
    let (least, most) = averages().fold((f64::INFINITY, 0.0), |(least, most), x| (x.min(least), x.max(most)));
    let margin = 0.15 * (most - least);
    let y = Axis::linear("loss", (least - margin).max(0.0), most + margin).rounded();
    let samples = numeral::count(path.last().map_or(0.0, |at| at.samples));
    let mut figure = Figure::new("losses", Axis::log("penalty $λ$", from.min(lambda), to.max(lambda)), y)
        .titled(format!("Average losses, over {samples} samples"));
    if path.len() < 2 {
        return figure;
    }
    for (which, (role, name)) in
        [(Role::Accent, "Empirical loss"), (Role::Truth, "True loss")].into_iter().enumerate()
    {
        let along = || path.iter().map(|at| (at.lambda, at.average(which)));
        let band = along().map(|(lambda, (mean, half))| (lambda, mean - half, mean + half)).collect();
        figure.add(Mark::new(role, Shape::Band(band)).named(format!("{name}, 95% limits")).lagging());
        figure.add(
            Mark::line(role, along().map(|(lambda, (mean, _))| (lambda, mean)).collect())
                .labelled(name)
                .lagging(),
        );
    }
    let label = format!("λ = {}", numeral::trimmed(lambda));
    figure.handles.push(Handle::new(
        label,
        Role::Accent,
        Freedom::VerticalRule,
        (lambda, most),
        move |(x, _)| change("stat.lambda", show(stops::snap(&stops::logarithmic(from, to), x))),
    ));
    figure
}

use super::complexity::{Levelling, RADEMACHER};
use super::{Scored, Truth, Union, sizes, thresholds};
use crate::bound::Decay;
use crate::figure::{Axis, Figure, Freedom, Handle, Mark, Role, Shape, change, numeral};
use crate::input::show;
use crate::scenario::Scenario;
use crate::view::kit::{learner, stops};

pub const IGNORING: &str = "Ignoring K";
const DOTTED: &[f64] = &[1.0, 1.2];

/// Empirical against true losses, between the limits that the two bounds claim.
pub fn scores(
    scenario: &Scenario,
    thresholds: bool,
    scored: Option<&Scored>,
    union: Option<&Union>,
) -> Figure {
    let (setup, k, noise) = (&scenario.setup, scenario.setup.target.columns(), scenario.number("noise"));
    let centre = setup.law.origin + setup.law.centre();
    let truth = move |omega: f64| if thresholds { thresholds::true_loss(omega, noise) } else { centre };
    // The room that the largest K would need, so that the axis suits every K.
    let seen = scored.iter().flat_map(|scored| scored.shown.iter().chain([&scored.winner.0]));
    let seen = seen.fold(0.0, |most, &(x, loss)| f64::max(most, (loss - truth(x)).abs()));
    let claimed = union.map_or(0.0, |union| union.radius(1e6).min(3.0 * union.radius(1.0)));
    let room = 1.1 * claimed.max(seen);
    let (x, least, most) = if thresholds {
        (Axis::linear("threshold $ω$", 0.0, 1.0), noise.min(0.5), noise.max(0.5))
    } else {
        (Axis::linear("predictor", 0.0, k + 1.0).whole().following(), centre, centre)
    };
    let mut figure = Figure::new("scores", x, Axis::linear("loss", least - room, most + room))
        .titled("Each predictor’s empirical loss on one sample");

    for (union, &sign) in
        union.into_iter().flat_map(|union| union.question.side.signs().iter().map(move |sign| (union, sign)))
    {
        let limits = [(Role::Alarm, IGNORING, 1.0), (Role::Bound(union.bound.id), "Union bound", k)];
        for &(role, name, k) in &limits[usize::from(thresholds)..] {
            let offset = sign * union.radius(k);
            let line = Mark::formula(role, move |x| Some(truth(x) + offset));
            let line = if role == Role::Alarm { line.dashed(DOTTED) } else { line };
            figure.add(if sign == union.question.side.signs()[0] { line.labelled(name) } else { line });
        }
    }
    let name = if setup.law.mean().is_some() { "True loss" } else { "Median loss" };
    figure.add(Mark::formula(Role::Truth, move |x| Some(truth(x))).labelled(name));
    if let Some(Scored { shown, winner: (winner, true_loss), .. }) = scored {
        // The dots carry the name, so that the losses are read at predictors only.
        let dense = thresholds && shown.len() > 150;
        figure.marks.extend(dense.then(|| Mark::line(Role::Accent, shown.clone()).lagging()));
        let dots = learner::dots(Role::Accent, shown.clone(), shown.len().min(150));
        figure.add(dots.sized(if dense { 1.0 } else { 2.6 }).named("Empirical loss"));
        figure.add(Mark::line(Role::Accent, vec![*winner, (winner.0, *true_loss)]).sized(2.0).lagging());
        figure.add(Mark::points(Role::Accent, vec![*winner]).sized(6.0).labelled("Winner").lagging());
    }
    figure
}

/// One draw of the signs, and how well each threshold's losses agree with them. Rₙ is the mean of the best.
pub fn signs(n: f64, scored: Option<&Scored>, complexity: Option<f64>) -> Figure {
    let seen =
        scored.iter().flat_map(|scored| &scored.shown).fold(0.0, |most, at| f64::max(most, at.1.abs()));
    let room = (2.0 / n.sqrt()).max(1.1 * seen);
    let y = Axis::linear("mean of sign × loss", -1.3 * room, 1.3 * room);
    let mut figure = Figure::new("signs", Axis::linear("threshold $ω$", 0.0, 1.0), y)
        .titled("Each threshold’s fit to one draw of random signs");
    figure.add(Mark::new(Role::Muted, Shape::HorizontalRule(0.0)));
    let mean = |height| {
        Mark::new(RADEMACHER.role, Shape::HorizontalRule(height))
            .sized(3.0)
            .labelled("Rₙ: the best, on average")
    };
    figure.marks.extend(complexity.map(mean));
    let Some(Scored { shown, winner: (best, _), signs }) = scored else { return figure };
    for (sign, name) in [(1.0, "Sign +"), (-1.0, "Sign −")] {
        let row = signs.iter().filter(|point| point.1 == sign).map(|point| (point.0, 1.2 * sign * room));
        figure.add(learner::dots(Role::Muted, row.collect(), signs.len()).labelled(name));
    }
    figure.add(Mark::line(Role::Accent, shown.clone()).named("Fit").lagging());
    figure.add(Mark::points(Role::Accent, vec![*best]).sized(6.0).labelled("Best fit").lagging());
    figure
}

fn against_k(id: &'static str, y: Axis, k: f64) -> Figure {
    let mut figure = Figure::new(id, Axis::log("predictors $K$", 1.0, 1e6).whole(), y);
    let (label, at) = (format!("K = {}", numeral::count(k)), (k, figure.y.span.to));
    figure.handles.push(Handle::new(label, Role::Accent, Freedom::VerticalRule, at, |(x, _)| {
        change("stat.K", show(stops::snap(&stops::whole(stops::logarithmic(1.0, 1e6)), x)))
    }));
    figure
}

/// A quantity that grows like a power of K needs a logarithmic axis.
fn rising(label: &str, least: f64, most: f64) -> Axis {
    if least > 0.0 && most > 30.0 * least {
        Axis::log(label, 0.5 * least, 2.0 * most)
    } else {
        Axis::linear(label, 0.0, 1.15 * most)
    }
    .rounded()
}

pub fn gaps(scenario: &Scenario, truth: &Truth, union: Option<&Union>, levelling: &[Levelling]) -> Figure {
    let k = scenario.setup.target.columns();
    let bound: Vec<_> = union
        .iter()
        .flat_map(|union| sizes().into_iter().filter_map(|k| Some((k, union.finite_radius(k)?))))
        .collect();
    let simulated: Vec<_> = truth.simulated.iter().map(|(k, radius)| (*k, radius.value)).collect();
    let heights = bound
        .iter()
        .chain(&truth.exact)
        .chain(&simulated)
        .chain(levelling.iter().flat_map(|bound| &bound.along))
        .map(|point| point.1);
    let (least, most) = heights.fold((f64::INFINITY, 0.0), |(least, most), y| (y.min(least), y.max(most)));
    let mut figure = against_k("gaps", rising("worst gap at $δ$", least, most), k)
        .titled("The worst gap, except with probability $δ$");

    if let Some(union) = union {
        let role = Role::Bound(union.bound.id);
        let ignoring = |one| Mark::new(Role::Alarm, Shape::HorizontalRule(one)).sized(3.0).dashed(DOTTED);
        figure.marks.extend(union.finite_radius(1.0).map(|one| ignoring(one).labelled(IGNORING)));
        figure.add(Mark::line(role, bound).labelled("Union bound"));
        figure.marks.extend(union.finite_radius(k).map(|radius| Mark::points(role, vec![(k, radius)])));
    }
    for Levelling { theorem, along, here, .. } in levelling.iter().filter(|bound| !bound.along.is_empty()) {
        figure.add(Mark::line(theorem.role, along.clone()).labelled(theorem.name));
        figure.marks.extend(here.as_ref().map(|here| Mark::points(theorem.role, vec![(k, here.0)])));
    }
    if !simulated.is_empty() {
        let band = truth.simulated.iter().map(|(k, radius)| (*k, radius.lo, radius.hi)).collect();
        figure.add(Mark::new(Role::Truth, Shape::Band(band)).named("Simulated, 95% limits").lagging());
        let line = Mark::line(Role::Truth, simulated).sized(3.5).named("Simulated").lagging();
        figure.add(Mark { labelled: truth.exact.is_empty(), ..line });
    }
    if !truth.exact.is_empty() {
        figure.add(
            Mark::line(Role::Truth, truth.exact.clone()).sized(1.5).named("Exact").tagged("Truth").lagging(),
        );
    }
    for mark in figure.marks.iter_mut().filter(|mark| mark.role == Role::Truth) {
        mark.stepped = truth.stepped;
    }
    figure.marks.extend(truth.here().map(|radius| Mark::points(Role::Truth, vec![(k, radius)])));
    figure
}

pub fn needed(union: &Union) -> Figure {
    let (k, role) = (union.question.setup.target.columns(), Role::Bound(union.bound.id));
    let needed = |k: f64| union.needed(k).expect("the bound names a sample size");
    let title = format!("The $n$ that keeps every gap within {}", numeral::brief(union.radius(1.0)));
    let mut figure =
        against_k("needed", rising("sample size $n$", needed(1.0), needed(1e6)), k).titled(title);
    let name = if union.decay() == Some(Decay::Inverse) {
        "Union bound: n grows like K"
    } else {
        "Union bound: n grows like ln K"
    };
    figure.add(Mark::line(role, sizes().into_iter().map(|k| (k, needed(k))).collect()).labelled(name));
    figure
        .add(Mark::points(role, vec![(k, needed(k))]).labelled(format!("n = {}", numeral::count(needed(k)))));
    figure
}

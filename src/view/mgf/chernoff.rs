//! Chernoff's trick: Markov's inequality on e^(λX) gives a bound for each λ, and the best is kept.

use super::cumulant::usual_sign;
use super::{Cumulant, bold, slider};
use crate::figure::{Axis, Figure, Mark, Role, Shape, change, numeral};
use crate::input::show;
use crate::law::Law;
use crate::numeric::root;
use crate::scenario::Scenario;
use crate::view::kit::{Button, Control, Page, stops};

const ROLE: Role = Role::Bound("chernoff");

/// The line λt, and its height over ψ at the present λ: the exponent of the bound.
pub fn line(cumulant: &Cumulant, t: f64) -> Vec<Mark> {
    let lambda = cumulant.lambda;
    let mut marks = vec![cumulant.curve(ROLE, move |_, lambda| Some(lambda * t)).labelled("Chernoff line")];
    if let Some(psi) = cumulant.psi(lambda) {
        let ends = [psi, lambda * t].map(|value| (lambda, cumulant.height(value))).to_vec();
        marks.extend([Mark::line(Role::Accent, ends.clone()).sized(5.0), Mark::points(Role::Accent, ends)]);
    }
    marks
}

/// The deviations that the slider offers, and the one shown until the reader chooses.
fn deviations(law: &Law) -> ((f64, f64), f64) {
    let (mean, (lo, hi)) = (law.mean().unwrap_or(0.0), law.support());
    let far = 5.0 * law.variance().map_or(0.0, f64::sqrt).max(0.6 * law.spread());
    let range = if lo < hi { ((lo - mean).max(-far), (hi - mean).min(far)) } else { (-1.0, 1.0) };
    let usual = 0.6 * if usual_sign(law) > 0.0 { range.1 } else { range.0 };
    (range, stops::snap(&stops::linear(range.0, range.1), usual))
}

pub fn fill(page: &mut Page, scenario: &Scenario, cumulant: &Cumulant) {
    let (law, lambda) = (&cumulant.law, cumulant.lambda);
    let (range, usual) = deviations(law);
    let t = scenario.optional_number("threshold").unwrap_or(usual);
    let (sign, mean) = (if t < 0.0 { -1.0 } else { 1.0 }, law.mean().unwrap_or(0.0));
    // On a lattice, rounding must not turn = into >.
    let level = law.cdf(mean + t + 1e-14 * (mean.abs() + t.abs()));
    let truth = if t < 0.0 { level.below } else { level.above };
    // Markov's inequality holds only for λ of the deviation's own sign.
    let bound = move |cumulant: &Cumulant, lambda: f64| {
        cumulant.psi(lambda).filter(|_| sign * lambda >= 0.0).map(|psi| (psi - lambda * t).min(200.0).exp())
    };
    let overshoots = |size: f64| law.tilted(sign * size).is_none_or(|at| sign * at.shift >= sign * t);
    let size = root::first(overshoots, 0.0, cumulant.limit());
    let best = sign * if cumulant.psi(sign * size).is_some() { size } else { size.next_down().max(0.0) };
    let least = bound(cumulant, best).unwrap_or(1.0).min(1.0);

    let mut left = cumulant.figure(&cumulant.parabolas()[..2]);
    left.marks.extend(line(cumulant, t));
    left.handles.push(cumulant.handle());

    let floor = if truth > 0.0 { truth.max(1e-6 * least) } else { least };
    let event = if t < 0.0 { "$P(X − μ ≤ t)$" } else { "$P(X − μ > t)$" };
    let end = cumulant.lambda_axis().span.to.max(1.2 * best.abs());
    let x = Axis::linear("$λ$", (sign * end).min(0.0), (sign * end).max(0.0));
    let mut right = Figure::new("chernoff", x, Axis::log(event, (0.5 * floor).max(1e-300), 2.0).rounded())
        .titled("Each $λ$ gives a bound, exp$(ψ(λ) − λt)$");
    cumulant.shade(&mut right);
    if let Some(parabola) =
        cumulant.parabolas().iter().find(|parabola| parabola.proxy.is_some()).filter(|p| p.id != "variance")
    {
        let half = 0.5 * parabola.proxy.unwrap_or(0.0);
        let looser = move |lambda: f64| Some((lambda * (half * lambda - t)).min(200.0).exp());
        right.add(Mark::formula(parabola.role, looser).labelled(parabola.name));
    }
    let this = cumulant.clone();
    right.add(Mark::formula(ROLE, move |lambda| bound(&this, lambda)).labelled("Chernoff"));
    if truth > 0.0 {
        right.add(Mark::new(Role::Truth, Shape::HorizontalRule(truth)).sized(3.0).labelled("Truth"));
    }
    right.add(Mark::points(ROLE, vec![(best, least)]).labelled("Best λ"));
    let here = bound(cumulant, lambda);
    right.marks.extend(here.map(|here| Mark::points(Role::Accent, vec![(lambda, here)])));
    if sign * lambda >= 0.0 {
        right.handles.push(cumulant.handle());
    }
    page.panels = vec![left, right];

    let (at, shown) = (numeral::trimmed(lambda), numeral::round_to(best, 3));
    let first = match here {
        Some(here) if here <= 1.0 => format!("$λ$ = {at} bounds {event} by {}.", bold(here)),
        _ => format!("$λ$ = {at} says nothing about {event}."),
    };
    let second = match best.abs() {
        _ if least == 1.0 && t != 0.0 => {
            format!("No $λ$ helps: the MGF is finite {}", cumulant.where_finite())
        }
        size if size >= cumulant.limit() => format!("A larger $|λ|$ gives {} and less", bold(least)),
        _ => format!("The best $λ$, {}, gives {}", numeral::trimmed(shown), bold(least)),
    };
    page.sentence = format!("{first} {second}; the truth is {}.", bold(truth)).into();
    page.controls.extend([cumulant.slider(scenario), slider(scenario, "threshold", t, range)]);
    page.controls.push(Control::Buttons {
        buttons: vec![Button::new("Go to the best λ", change("lambda", show(shown)))],
    });
    page.notes.push(
        "With a parabola $τ²λ²/2$ in place of $ψ$, the best $λ$ is $t/τ²$ and the bound is exp$(−t²/2τ²)$."
            .into(),
    );
    page.notes
        .push("For a mean of $n$ independent observations, each bound is raised to the power $n$.".into());
    for (name, value) in
        [("bound", here), ("best-lambda", Some(best)), ("best-bound", Some(least)), ("truth", Some(truth))]
    {
        page.number(name, value);
    }
}

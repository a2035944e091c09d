//! Chernoff's trick: Markov's inequality on e^(λX) gives a bound for each λ, and the best is kept.

use super::cumulant::usual_sign;
use super::{Cumulant, bold, slider};
use crate::bound;
use crate::figure::{Axis, Figure, Mark, Role, Shape, change, numeral};
use crate::input::show;
use crate::law::Law;
use crate::numeric::root;
use crate::scenario::Scenario;
use crate::view::kit::{Button, Control, Page, stops};

const ROLE: Role = Role::Bound(bound::chernoff::ENTRY.id);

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

/// What the search for the best λ finds.
#[derive(Clone, Copy)]
enum Best {
    At(f64),
    /// The MGF is infinite on this side of 0.
    Nowhere,
    /// It lies past the largest λ that is shown.
    TooFar,
    /// X cannot pass t, so the bound falls to the truth as |λ| grows.
    Infinite,
}

fn best(cumulant: &Cumulant, t: f64, tie: f64) -> Best {
    let (law, sign) = (&cumulant.law, if t < 0.0 { -1.0 } else { 1.0 });
    let end = |(lo, hi): (f64, f64)| if t < 0.0 { lo } else { hi };
    let overshoots = |size: f64| law.tilted(sign * size).is_none_or(|at| sign * at.shift >= sign * t);
    if t == 0.0 {
        Best::At(0.0)
    } else if end(law.mgf_domain()) == 0.0 {
        Best::Nowhere
    } else if t.abs() + tie >= sign * (end(law.support()) - law.mean().unwrap_or(0.0)) {
        Best::Infinite
    } else if !overshoots(cumulant.limit) {
        Best::TooFar
    } else {
        let size = root::first(overshoots, 0.0, cumulant.limit);
        Best::At(sign * if cumulant.psi(sign * size).is_some() { size } else { size.next_down() })
    }
}

pub fn fill(page: &mut Page, scenario: &Scenario, cumulant: &Cumulant) {
    let (law, lambda) = (&cumulant.law, cumulant.lambda);
    let (range, usual) = deviations(law);
    let t = scenario.optional_number("threshold").unwrap_or(usual);
    let (sign, mean) = (if t < 0.0 { -1.0 } else { 1.0 }, law.mean().unwrap_or(0.0));
    // Markov's inequality counts an atom at t, and rounding must not lose it.
    let tie = 1e-12 * (mean.abs() + t.abs()) + f64::MIN_POSITIVE;
    let level = law.cdf(mean + t - if law.atoms().is_empty() { 0.0 } else { sign * tie });
    let truth = if t < 0.0 { level.below } else { level.above };
    // It holds only for λ of the deviation's own sign.
    let bound = move |cumulant: &Cumulant, lambda: f64| {
        cumulant.psi(lambda).filter(|_| sign * lambda >= 0.0).map(|psi| (psi - lambda * t).min(200.0).exp())
    };
    let found = best(cumulant, t, tie);
    let best = match found {
        Best::At(lambda) => lambda,
        Best::Nowhere => 0.0,
        Best::TooFar | Best::Infinite => sign * cumulant.limit,
    };
    let (least, shown) = (bound(cumulant, best).unwrap_or(1.0).min(1.0), numeral::round_to(best, 3));
    let cumulant = &cumulant.reaching(shown);

    let mut left = cumulant.figure(&cumulant.parabolas()[..2]);
    left.marks.extend(line(cumulant, t));
    left.handles.push(cumulant.handle());

    let floor = if truth > 0.0 { truth.max(1e-6 * least) } else { least };
    let event = if t < 0.0 { "$P(X − μ ≤ t)$" } else { "$P(X − μ ≥ t)$" };
    let end = cumulant.lambda_axis().span.to;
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
    let is_reached = matches!(found, Best::At(_) | Best::Nowhere);
    right.marks.extend(is_reached.then(|| Mark::points(ROLE, vec![(best, least)]).labelled("Best λ")));
    let here = bound(cumulant, lambda);
    right.marks.extend(here.map(|here| Mark::points(Role::Accent, vec![(lambda, here)])));
    if sign * lambda >= 0.0 {
        right.handles.push(cumulant.handle());
    }
    page.panels = vec![left, right];

    let at = numeral::trimmed(lambda);
    let first = match here {
        Some(here) if here < 1.0 => format!("$λ$ = {at} bounds {event} by {}.", bold(here)),
        _ => format!("$λ$ = {at} says nothing about {event}."),
    };
    let (furthest, gives, really) = (numeral::trimmed(shown), bold(least), bold(truth));
    let second = match found {
        Best::At(_) => format!("The best $λ$, {furthest}, gives {gives}; the truth is {really}."),
        Best::Nowhere => {
            format!("No $λ$ helps: the MGF is finite {}; the truth is {really}.", cumulant.where_finite())
        }
        Best::TooFar => format!("The best lies past {furthest}, which gives {gives}; the truth is {really}."),
        Best::Infinite => format!("As $|λ|$ grows, the bound falls to the truth, {really}."),
    };
    page.sentence = format!("{first} {second}").into();
    let thresholds = stops::linear(range.0, range.1);
    page.controls.extend([cumulant.slider(scenario), slider(scenario, "threshold", t, thresholds)]);
    let label = if is_reached { "Go to the best λ" } else { "Go to the furthest λ" };
    page.controls.push(Control::Buttons { buttons: vec![Button::new(label, change("lambda", show(shown)))] });
    page.notes.push(
        "With a parabola $τ²λ²/2$ in place of $ψ$, the best $λ$ is $t/τ²$ and the bound is exp$(−t²/2τ²)$."
            .into(),
    );
    page.notes
        .push("For a mean of $n$ independent observations, each bound is raised to the power $n$.".into());
    page.number("bound", here.unwrap_or(1.0).min(1.0));
    page.number("best-lambda", is_reached.then_some(best));
    page.number("best-bound", if matches!(found, Best::Infinite) { truth } else { least });
    page.number("truth", truth);
}

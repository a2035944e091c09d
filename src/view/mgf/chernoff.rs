//! Chernoff's trick: Markov's inequality on e^(λX) gives a bound for each λ, and the best is kept.

use super::cumulant::usual_sign;
use super::deviation::Deviation;
use super::{Cumulant, bold};
use crate::bound;
use crate::figure::{Axis, Figure, Mark, Role, Shape, change, numeral};
use crate::input::show;
use crate::numeric::root;
use crate::scenario::Scenario;
use crate::view::kit::{Button, Control, Page};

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

/// What the search for the best λ finds.
#[derive(Clone, Copy)]
pub enum Best {
    At(f64),
    /// The MGF is infinite on this side of 0.
    Nowhere,
    /// It lies past the largest λ that is shown.
    TooFar,
    /// X cannot pass t, so the bound falls to the truth as |λ| grows.
    Infinite,
}

impl Best {
    /// The best λ that is shown.
    pub fn lambda(self, cumulant: &Cumulant, sign: f64) -> f64 {
        match self {
            Self::At(lambda) => lambda,
            Self::Nowhere => 0.0,
            Self::TooFar | Self::Infinite => sign * cumulant.limit,
        }
    }

    fn is_reached(self) -> bool {
        matches!(self, Self::At(_) | Self::Nowhere)
    }

    pub fn button(self, lambda: f64) -> Control {
        let label = if self.is_reached() { "Go to the best λ" } else { "Go to the furthest λ" };
        Control::Buttons { buttons: vec![Button::new(label, change("lambda", show(lambda)))] }
    }
}

pub fn best(cumulant: &Cumulant, Deviation { t, sign, tie, .. }: Deviation) -> Best {
    let law = &cumulant.law;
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
    let deviation = Deviation::new(scenario, usual_sign(law));
    let (Deviation { t, sign, tie, .. }, mean) = (deviation, law.mean().unwrap_or(0.0));
    // Markov's inequality counts an atom at t.
    let level = law.cdf(mean + t - if law.atoms().is_empty() { 0.0 } else { sign * tie });
    let truth = if t < 0.0 { level.below } else { level.above };
    // It holds only for λ of the deviation's own sign.
    let bound = move |cumulant: &Cumulant, lambda: f64| {
        cumulant.psi(lambda).filter(|_| sign * lambda >= 0.0).map(|psi| (psi - lambda * t).min(200.0).exp())
    };
    let found = best(cumulant, deviation);
    let best = found.lambda(cumulant, sign);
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
    let is_reached = found.is_reached();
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
    page.controls.extend([cumulant.slider(scenario), deviation.slider(scenario), found.button(shown)]);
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

//! X₁ + cX₂, for independent terms: their log-MGFs add, and so do their τ², not their τ.

use super::{Cumulant, bold};
use crate::figure::{Axis, Figure, Freedom, Handle, Mark, Role, change, numeral};
use crate::input::show;
use crate::scenario::Scenario;
use crate::view::kit::{Control, Page, stops};

const SUM: Role = Role::Series(1);

pub fn fill(page: &mut Page, scenario: &Scenario, cumulant: &Cumulant) {
    let (c, factors) = (scenario.number("factor"), stops::linear(-4.0, 4.0));
    let second = format!("{} X₂", numeral::trimmed(c));
    let title = match scenario.is_on("logarithm") {
        true => "Independent terms add: $ψ(λ) + ψ(cλ)$",
        false => "The MGFs of independent terms multiply",
    };
    let mut figure = cumulant.frame("unequal").titled(title);
    let (lo, hi) = cumulant.law.mgf_domain();
    let (a, b) = if c == 0.0 { (lo, hi) } else { (lo / c, hi / c) };
    Cumulant::shade_outside(&mut figure, (lo.max(a.min(b)), hi.min(a.max(b))));
    let proxy = cumulant.law.optimal_proxy();
    let parabola = |proxy| {
        cumulant.parabola(SUM, (1.0 + c * c) * proxy).dashed(&[2.0, 2.0]).labelled("the sum’s parabola")
    };
    figure.marks.extend(proxy.map(parabola));
    if lo < hi {
        figure.add(cumulant.curve(Role::Series(0), Cumulant::psi).dashed(&[]).labelled("X₁"));
        figure.add(
            cumulant
                .curve(Role::Series(2), move |own, lambda| own.psi(c * lambda))
                .dashed(&[])
                .labelled(&second),
        );
        let sum =
            cumulant.curve(Role::Truth, move |own, lambda| Some(own.psi(lambda)? + own.psi(c * lambda)?));
        figure.add(sum.labelled("the sum"));
    }
    page.panels.push(figure);
    page.controls.push(Control::slider(scenario, "factor", factors.clone()));
    let Some(proxy) = proxy else {
        page.sentence =
            format!("{} Nor is its sum with an independent term.", cumulant.not_subgaussian()).into();
        return;
    };

    let tau = proxy.sqrt();
    let (x, y) = (Axis::linear("factor $c$", -4.0, 4.0), Axis::linear("$τ$ of the sum", 0.0, 5.5 * tau));
    let mut scales = Figure::new("scales", x, y).titled("The larger term soon sets the scale");
    scales.add(Mark::formula(Role::Muted, move |c| Some(tau * (1.0 + c.abs()))).labelled("any dependence"));
    scales.add(Mark::formula(SUM, move |c| Some(tau * c.hypot(1.0))).labelled("independent"));
    scales.add(Mark::points(SUM, vec![(c, tau * c.hypot(1.0))]));
    let moved = move |(c, _)| change("factor", show(stops::snap(&factors, c)));
    scales.handles.push(Handle::new(
        format!("c = {}", numeral::trimmed(c)),
        Role::Accent,
        Freedom::VerticalRule,
        (c, 0.0),
        moved,
    ));
    page.panels.push(scales);
    let [first, other, both, plain] =
        [1.0, c.abs(), c.hypot(1.0), 1.0 + c.abs()].map(|multiple| bold(multiple * tau));
    page.sentence = format!(
        "$τ₁$ = {first} and $τ₂$ = {other} add like the sides of a right triangle: to {both}, not {plain}."
    )
    .into();
    for (name, multiple) in
        [("single", 1.0), ("scaled", c * c), ("unequal", 1.0 + c * c), ("dependent", (1.0 + c.abs()).powi(2))]
    {
        page.number(name, multiple * proxy);
    }
}

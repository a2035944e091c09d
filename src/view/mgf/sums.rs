//! Scaling multiplies τ. Adding adds τ² if the terms are independent, and otherwise only τ.

use super::{Cumulant, bold};
use crate::figure::{Figure, Role, numeral};
use crate::scenario::Scenario;
use crate::view::kit::{Column, Control, Entry, Page, Row, Table, stops};

/// The sum of `copies` independent copies of factor · X.
struct Sum {
    id: &'static str,
    name: String,
    role: Role,
    copies: f64,
    factor: f64,
    /// Its parabola's τ², in words.
    rule: &'static str,
}

impl Sum {
    fn multiple(&self) -> f64 {
        self.copies * self.factor * self.factor
    }

    fn draw(&self, cumulant: &Cumulant, figure: &mut Figure) {
        let Self { role, copies, factor, .. } = *self;
        if let Some(proxy) = cumulant.law.optimal_proxy() {
            let parabola = cumulant.parabola(role, self.multiple() * proxy);
            figure.add(parabola.dashed(&[2.0, 2.0]).faded(0.6).named(format!("Parabola of {}", self.name)));
        }
        let curve = cumulant.curve(role, move |own, lambda| Some(copies * own.psi(factor * lambda)?));
        figure.add(curve.dashed(&[]).labelled(&self.name));
    }
}

pub fn fill(page: &mut Page, scenario: &Scenario, cumulant: &Cumulant) {
    let c = scenario.number("factor");
    let sum = |id, name: &str, role, copies, factor, rule| Sum {
        id,
        name: name.into(),
        role,
        copies,
        factor,
        rule,
    };
    let sums = [
        sum("single", "X", Role::Truth, 1.0, 1.0, "$τ²$"),
        sum("scaled", &format!("{} X", numeral::trimmed(c)), Role::Series(2), 1.0, c, "$c²τ²$"),
        sum("independent", "X₁ + X₂, independent", Role::Series(0), 2.0, 1.0, "$τ² + τ²$"),
        sum("identical", "X₁ + X₂, with X₁ = X₂", Role::Series(1), 1.0, 2.0, "$(τ + τ)²$"),
    ];
    let mut panels = [
        cumulant.frame("scaling").titled("Scaling: $ψ(cλ)$"),
        cumulant.frame("adding").titled("Adding: $2ψ(λ)$ if independent, $ψ(2λ)$ if equal"),
    ];
    for (figure, pair) in panels.iter_mut().zip(sums.chunks(2)) {
        cumulant.shade(figure);
        pair.iter().for_each(|sum| sum.draw(cumulant, figure));
    }
    // Where X has no MGF, a smaller multiple of it may still have one.
    if c.abs() < 1.0 || c < 0.0 {
        panels[0].marks.retain(|mark| mark.role != Role::Muted);
    }
    page.panels = panels.into();
    page.controls.push(Control::slider(scenario, "factor", stops::linear(-4.0, 4.0)));

    let Some(proxy) = cumulant.law.optimal_proxy() else {
        page.sentence = format!("{} Nor are its sums.", cumulant.not_subgaussian()).into();
        return;
    };
    let [single, _, independent, identical] =
        sums.each_ref().map(|sum| bold((sum.multiple() * proxy).sqrt()));
    page.sentence =
        format!("$X$ has $τ$ = {single}. A sum of two has {independent} if they are independent, and {identical} if equal.").into();
    let row = |sum: &Sum| {
        let square = sum.multiple() * proxy;
        let entries = [
            Entry::Text(sum.rule.into()),
            Entry::plain(numeral::brief(square)),
            Entry::plain(numeral::brief(square.sqrt())),
        ];
        Row { name: sum.name.clone(), role: Some(sum.role), entries: entries.into(), ..Row::default() }
    };
    let columns =
        vec![Column::text(""), Column::text("Rule"), Column::numeric("Proxy"), Column::numeric("Its root")];
    page.tables.push(Table {
        title: "The proxy of each sum",
        columns,
        rows: sums.iter().map(row).collect(),
        more: "",
    });
    page.notes.push("Each dashed curve is the lowest parabola over the solid curve of its colour.".into());
    sums.iter().for_each(|sum| page.number(sum.id, sum.multiple() * proxy));
}

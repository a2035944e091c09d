//! The four quantities, with the constants that are proved and the differences that are found.

use crate::analysis::differences::Largest;
use crate::figure::{Face, Rich, Role};
use crate::scenario::Scenario;
use crate::stat::gibbs::{Model, Quantity};
use crate::stat::{self, Family};
use crate::view::kit::sizes::brief;
use crate::view::kit::{Column, Control, Detail, Entry, Page, Row, Table, shared};
use crate::work::Work;

const QUANTITIES: [(Quantity, &Family, &str, &str); 4] = [
    (Quantity::FreeEnergy, &stat::gibbs_free_energy::ENTRY, "Free energy", r"a = \beta, \quad b = 2\beta^2"),
    (Quantity::Mean, &stat::gibbs_mean::ENTRY, "Mean model", r"a = 2\beta, \quad b = 6\beta^2"),
    (Quantity::Risk, &stat::gibbs_risk::ENTRY, "Risk", r"a = 2\beta + 1, \quad b = 6\beta^2 + 4\beta"),
    (
        Quantity::Divergence,
        &stat::gibbs_kl::ENTRY,
        "KL to the prior",
        r"a = 4\beta^2 + 2\beta, \quad b = 12\beta^3 + 6\beta^2",
    ),
];

pub fn fill(page: &mut Page, scenario: &Scenario, energies: Option<&[f64]>, work: &mut Work) {
    let (model, n) = (Model::new(&scenario.setup.args), f64::from(scenario.setup.n));
    let (mut rows, mut buttons) = (Vec::new(), Vec::new());
    for (quantity, family, name, constants) in QUANTITIES {
        let (id, stat) = (family.signature.name, family.signature.text(&scenario.setup.args));
        let setup =
            scenario.adopted().with(&[("stat", &stat)]).expect("the four take the same arguments").setup;
        let search = work.demand(setup.basis(), Largest);
        let found =
            search.value.filter(|_| search.done).map(|found| [n * found[0].size, n * n * found[1].size]);
        let (value, (a, b)) = (
            energies.map(|energies| model.quantity(quantity, energies)),
            quantity.weak_constants(model.beta),
        );
        let numbers = [
            ("", value),
            (".a", Some(a)),
            (".a-found", found.map(|f| f[0])),
            (".b", Some(b)),
            (".b-found", found.map(|f| f[1])),
        ];
        numbers.iter().for_each(|(suffix, number)| page.number(format!("{id}{suffix}"), *number));
        let detail = |label, tex| Detail { label, text: Rich::of(Face::Maths, tex) };
        rows.push(Row {
            name: name.into(),
            role: Some(Role::Truth),
            entries: numbers.map(|(_, number)| Entry::plain(brief(number))).into(),
            details: vec![detail("Definition", setup.family.tex), detail("Proved", constants)],
            ..Row::default()
        });
        buttons.push(shared::show_tail(&format!("Tail: {name}"), &stat));
    }
    let mut columns = vec![Column::text(""), Column::numeric("This sample").optional()];
    columns.extend(["$a$ proved", "$a$ found", "$b$ proved", "$b$ found"].map(Column::numeric));
    page.tables.push(Table { title: "The four quantities", columns, rows, more: "" });
    page.notes.push(
        "$M ≤ a/n$ and $J ≤ b/n$. “Found” is what a search over samples of this size reached: the best constant lies between the two."
            .into(),
    );
    page.controls.push(Control::Buttons { buttons });
}

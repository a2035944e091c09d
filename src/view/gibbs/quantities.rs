//! The four quantities, with the constants that are proved and the differences that are found.

use crate::analysis::differences::Largest;
use crate::figure::{Face, Rich, Role};
use crate::scenario::Scenario;
use crate::stat::gibbs::{Model, Quantity};
use crate::stat::{self, Derivation, Family};
use crate::view::kit::sizes::brief;
use crate::view::kit::{Column, Control, Detail, Entry, Page, Row, Table, shared};
use crate::work::Work;

const QUANTITIES: [(Quantity, &Family, &str); 4] = [
    (Quantity::FreeEnergy, &stat::gibbs_free_energy::ENTRY, "Free energy"),
    (Quantity::Mean, &stat::gibbs_mean::ENTRY, "Mean model"),
    (Quantity::Risk, &stat::gibbs_risk::ENTRY, "Risk"),
    (Quantity::Divergence, &stat::gibbs_kl::ENTRY, "KL to the prior"),
];

pub fn fill(page: &mut Page, scenario: &Scenario, energies: Option<&[f64]>, work: &mut Work) {
    let (model, n) = (Model::new(&scenario.setup.args), f64::from(scenario.setup.n));
    let (mut rows, mut buttons) = (Vec::new(), Vec::new());
    for (quantity, family, name) in QUANTITIES {
        let (id, stat) = (family.signature.name, family.signature.text(&scenario.setup.args));
        let setup =
            scenario.adopted().with(&[("stat", &stat)]).expect("the four take the same arguments").setup;
        let search = work.demand(setup.basis(), Largest);
        let found =
            search.value.filter(|_| search.done).map(|found| [n * found[0].size, n * n * found[1].size]);
        let value = energies.map(|energies| model.quantity(quantity, energies));
        page.number(id, value);
        for (suffix, derivation) in [("", Derivation::ChainRule), ("-direct", Derivation::Direct)] {
            let (a, b) = model.constants(quantity, derivation);
            page.number(format!("{id}.a{suffix}"), a);
            page.number(format!("{id}.b{suffix}"), b);
        }
        let ((a, b), [a_found, b_found]) =
            (model.constants(quantity, setup.constants), [0, 1].map(|k| found.map(|found| found[k])));
        page.number(format!("{id}.a-found"), a_found);
        page.number(format!("{id}.b-found"), b_found);
        let detail = |label, tex: &str| Detail { label, text: Rich::of(Face::Maths, tex) };
        rows.push(Row {
            name: name.into(),
            role: Some(Role::Truth),
            entries: [value, Some(a), a_found, Some(b), b_found]
                .map(|number| Entry::plain(brief(number)))
                .into(),
            details: vec![
                detail("Definition", setup.family.tex),
                detail("Proved", &quantity.constants_tex(setup.constants)),
            ],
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

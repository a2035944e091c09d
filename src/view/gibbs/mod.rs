//! What does the Gibbs algorithm do with a sample? From the prior to the empirical minimiser as β grows.

mod energies;
mod pac_bayes;
mod plots;
mod quantities;
mod risks;

use super::View;
use super::kit::{Control, Page, learner, shared, sizes};
use crate::analysis::one_sample;
use crate::figure::{Rich, numeral};
use crate::scenario::{Outline, Scenario};
use crate::stat::Class;
use crate::stat::gibbs::{Loss, Model, Quantity};
use crate::work::{Runner, Work};
use energies::{Energies, Of};

pub const ENTRY: View = View {
    outline: Outline {
        id: "gibbs",
        keys: &[shared::DRAW],
        opening: &[("dist", "uniform(0,1)"), ("stat", "gibbs-free-energy(5,32,threshold,0.1)"), ("n", "200")],
        about: Some(Class::Gibbs),
    },
    title: "Gibbs algorithm",
    menu: Some("Learning"),
    question: "What does the Gibbs algorithm do with a sample?",
    page,
    jobs: &[Runner::of::<Energies>(), Runner::of::<pac_bayes::Strains>()],
};

fn page(scenario: &Scenario, work: &mut Work) -> Page {
    if let Some(page) = learner::refusal(scenario, "The Gibbs algorithm") {
        return page;
    }
    let (model, data) = (Model::new(&scenario.setup.args), learner::data(scenario));
    let (seed, draw) = (scenario.number("seed") as u32, scenario.number("draw") as u32);
    let sample = one_sample(&data, seed, draw, work);
    let [own, truth, others] =
        [Of::Sample(draw), Of::Law, Of::Others].map(|of| work.demand(&data, Energies { seed, of }).value);
    let (own, truth) = (own.as_ref().map(|own| &own[0][..]), truth.as_ref().map(|truth| &truth[0][..]));
    let others = others.as_deref().map_or(&[][..], |others| others);

    let observed = sample.map(|sample| learner::rescaled(&data, &sample));
    let mut page = Page {
        panels: vec![
            plots::losses(model, own, truth, others, observed),
            plots::posterior(model, own, others),
        ],
        ..Page::default()
    };
    page.controls.extend(shared::distribution(scenario));
    page.controls.extend(learner::arguments(scenario, model.loss == Loss::Threshold));
    page.controls.extend([shared::sample_size(scenario), shared::delta(scenario)]);
    let verdict = risks::fill(&mut page, scenario, model.beta, own.zip(truth), work);
    page.sentence = sentence(model, own).then(format!(" {verdict}"));
    page.controls
        .push(Control::Buttons { buttons: vec![shared::draw_again(scenario, "Draw another sample")] });
    page.controls.push(shared::constants(scenario));
    quantities::fill(&mut page, scenario, own, work);
    page.controls.push(sizes::settings(scenario));
    page
}

fn sentence(model: Model, energies: Option<&[f64]>) -> Rich {
    let losses = energies.map(|energies| {
        let prior = energies.iter().sum::<f64>() / energies.len() as f64;
        [
            model.quantity(Quantity::Risk, energies),
            prior,
            energies.iter().copied().fold(f64::INFINITY, f64::min),
        ]
    });
    let [risk, prior, least] = [0, 1, 2].map(|i| sizes::brief(losses.map(|losses| losses[i].max(0.0))));
    let beta = numeral::trimmed(model.beta);
    format!("At $β$ = {beta} the posterior loses **{risk}** on the sample; the prior loses **{prior}**, the minimiser **{least}**.").into()
}

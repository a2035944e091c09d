//! How much does Efron–Stein lose? Var f ≤ EΣ² ≤ Houdré's bounds, and the estimator v_f.

mod chain;
mod curves;
mod estimator;
mod redraw;
mod shares;

use super::View;
use super::kit::{Page, Table, shared, sizes};
use crate::analysis::houdre::{Interactions, RESOLUTION};
use crate::analysis::sweep::{Plan, affordable, at_round_sizes};
use crate::analysis::{Estimate, Question};
use crate::figure::{Rich, numeral};
use crate::scenario::{Key, Kind, Outline, Scenario};
use crate::setup::{MAX_N, Setup, Side};
use crate::work::{Runner, Work};
use chain::{Chain, HOUDRE, LOSS, TERMS, VARIANCE, WITH_J};
use std::rc::Rc;

pub const ENTRY: View = View {
    outline: Outline {
        id: "variance",
        about: None,
        keys: &[
            shared::OBSERVATION,
            Key::new("redraws", "Redraws so far", Kind::whole(0.0, 1e6), "0"),
            shared::DRAW,
        ],
        opening: &[("dist", "bernoulli(0.2)"), ("stat", "u-variance"), ("n", "100")],
    },
    title: "Variance",
    menu: Some("Why it works"),
    question: "How much does Efron–Stein lose?",
    page,
    jobs: &[Runner::of::<shares::Shares>()],
};

fn page(scenario: &Scenario, work: &mut Work) -> Page {
    let mut controls = sizes::controls(scenario);
    let later = [shared::delta(scenario), sizes::settings(scenario)];
    let setup = scenario.setup.basis();
    if setup.moment_order() <= 2.0 {
        controls.extend(later);
        return sizes::explanation(
            &format!("Here $f$ {} variance, because of heavy tails.", setup.has_no()),
            controls,
        );
    }
    let question = Question { setup: setup.clone(), side: Side::Upper, ..scenario.question() };
    let mut setups = at_round_sizes(setup, MAX_N);
    setups.retain(|setup| setup.moment_order() > 2.0);
    let plans =
        [Plan::of_runs(&setups, &question, (2e3, 2e4)), Plan::new(&setups, (1e3, 1e4), Interactions::cost)];
    let own = [
        Some(question.reps().min(question.reps.unwrap_or(100_000))),
        affordable(Interactions::cost(setup), 2e4),
    ];
    let mut here = Chain::new(&question, setup, own, work);
    let at_size = |setup: &Rc<Setup>| {
        let [runs, differences] = plans.map(|plan| plan.reps_at(setup));
        // Small samples are cheap, and their second differences are the hardest to resolve.
        let more = (100 / u64::from(setup.n)).clamp(1, 10);
        Chain::new(&question, setup, [runs, differences.map(|reps| more * reps)], work)
    };
    let mut chains: Vec<Chain> = setups.iter().map(at_size).collect();
    chain::approximate(&question, &mut chains, &mut here, work);

    let mut page = Page { tables: vec![table(&here)], controls, ..Page::default() };
    redraw::fill(&mut page, scenario, &here, &chains, work);
    page.controls.extend(later);
    page.panels.extend([curves::levels(scenario, &chains), curves::losses(scenario, &chains)]);
    estimator::fill(&mut page, scenario, &here, &chains, work);
    page.sentence = sentence(&here, work.is_idle());
    page.estimate("efron-stein", here.total(LOSS));
    for ((id, ..), term) in TERMS.iter().zip(here.terms) {
        page.estimate(id, term);
    }
    let methods = [
        (
            chains.iter().any(|chain| chain.is_approximated.contains(&true)),
            "Thin dotted curves are approximated: fitted to small sizes, and tested on one that the fit had not seen.",
        ),
        (
            chains.iter().any(|chain| chain.terms[HOUDRE].is_none()) && work.is_idle(),
            "A curve stops where the runs would take too long or do not resolve it, unless it is seen to follow its usual power of n.",
        ),
    ];
    page.methods.extend(methods.into_iter().filter(|note| note.0).map(|note| Rich::plain(note.1)));
    let notes = [
        (
            curves::is_j_idle(&chains) && here.terms[WITH_J].is_some(),
            "Houdré’s bound with J would dwarf the other curves, so only the table gives it.",
        ),
        (
            !scenario.setup.process.is_independent(),
            "These theorems need independent observations, so the repeats are left out.",
        ),
        (!scenario.setup.target.is_centred(), "This is one of the K means, not the worst of them."),
        (
            here.summary.is_settled() && here.summary.sensitivity().is_none(),
            &format!("{}, so there is no J, and no band for the estimator.", setup.why_no_constants()),
        ),
    ];
    page.notes.extend(
        notes
            .into_iter()
            .filter(|note| note.0)
            .map(|note| note.1)
            .chain(setup.stat.remark())
            .map(Rich::plain),
    );
    page
}

fn sentence(here: &Chain, done: bool) -> Rich {
    let n = numeral::count(here.n());
    let Some(variance) = here.terms[VARIANCE] else {
        let state = if done { "unknown: no runs that can be afforded show it" } else { "**…**" };
        return format!("At $n$ = {n}, the variance is {state}.").into();
    };
    let about = |term: usize| if here.is_total_approximated(term) { "about " } else { "" };
    let size = format!("{}{}", about(VARIANCE), sizes::with_error(variance));
    let Some(loss) = here.terms[LOSS] else {
        let state = if done { "unknown: no runs that can be afforded show it" } else { "**…**" };
        return format!("The variance is **{size}**. What Efron–Stein adds is {state}.").into();
    };
    if here.is_additive() {
        return format!("Efron–Stein loses **nothing**: here $f$ is a sum, and its variance is **{size}**.")
            .into();
    } else if variance.value == 0.0 {
        return format!("At $n$ = {n}, $f$ all but never moves: its variance is **under 10⁻³⁰⁰**.").into();
    } else if loss.value == 0.0 {
        let share = numeral::trimmed(100.0 * RESOLUTION);
        return format!("Efron–Stein overstates the variance, **{size}**, by **under {share}%**.").into();
    }
    let percent = |excess: Estimate| {
        let share = excess.value / variance.value;
        let se = excess.se.hypot(share * variance.se) / variance.value;
        format!("**{}**", sizes::in_units(Estimate { value: 100.0 * share, se: 100.0 * se }, "%"))
    };
    let allowed = [HOUDRE, WITH_J]
        .into_iter()
        .find_map(|term| Some(format!(" Houdré allows {}{}.", about(term), percent(here.terms[term]?))));
    format!(
        "Efron–Stein overstates the variance by {}{}.{}",
        about(LOSS),
        percent(loss),
        allowed.unwrap_or_default()
    )
    .into()
}

fn table(here: &Chain) -> Table {
    let formulas = [
        r"\sigma^2 = E(f - Ef)^2",
        r"\sigma^2 \le E\Sigma^2 = \sum_k \tfrac12 E(D^k f)^2",
        r"E\Sigma^2 \le \sigma^2 + \tfrac18 \sum_{k \ne l} E(D^l D^k f)^2",
        r"E\Sigma^2 \le \sigma^2 + J^2/8",
    ];
    let row = |term: usize| {
        let adds = here.terms[term]
            .filter(|_| term != VARIANCE)
            .map(|excess| format!("adds {}", sizes::with_error(excess)));
        let how = here.is_total_approximated(term).then(|| "approximated".into());
        let remark: Vec<String> = adds.into_iter().chain(how).collect();
        let ((_, name, role), total) = (TERMS[term], here.total(term).map_or("–".into(), sizes::with_error));
        sizes::quantity(name, role, total, &remark.join("; "), formulas[term])
    };
    let rows = (0..TERMS.len()).map(row).collect();
    sizes::quantities("The variance, its bounds and its estimator", "At this $n$", rows)
}

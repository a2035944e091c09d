//! The reader's own bound: what refutes it, what must not, and the search for a counterexample.

use crate::support::{assert_close, assert_sound, is_full_sweep, number, page, publishes};
use concentration_lab::analysis::{Analysis, JOBS, Witness};
use concentration_lab::figure::{Role, Shape};
use concentration_lab::reader::Reader;
use concentration_lab::view::kit::{Action, Control, Page};
use concentration_lab::{view, work::Work};

const COIN: &str = "dist=bernoulli(0.5)&stat=mean&n=100&reps=2000&method=plain";
const TOO_STEEP: &str = "exp(-3*n*t^2)";
const NORMAL: &str = "exp(-t^2/(2*sigma^2))";
const HOEFFDING: &str = "exp(-2*n*t^2/R^2)";

/// P(binomial(n, p) > x), term by term.
pub fn binomial_past(n: u32, p: f64, x: f64) -> f64 {
    let ln_choose = |k: u32| (1..=k).map(|i| (f64::from(n - k + i) / f64::from(i)).ln()).sum::<f64>();
    let mass = |k: u32| (ln_choose(k) + f64::from(k) * p.ln() + f64::from(n - k) * (1.0 - p).ln()).exp();
    (0..=n).filter(|&k| f64::from(k) > x).map(mass).sum()
}

fn witness(link: &str) -> Option<Witness> {
    let question = view::default_scenario().open(link).unwrap().question();
    Work::settle(JOBS, |work| Analysis::new(&question, None, work)).verdict.expect(link).witness()
}

fn search_button(page: &Page) -> Vec<(String, String)> {
    let folded = page.controls.iter().flat_map(|control| match control {
        Control::Fold { controls, .. } => &controls[..],
        _ => &[],
    });
    let mut buttons = folded.flat_map(|control| match control {
        Control::Buttons { buttons } => &buttons[..],
        _ => &[],
    });
    match &buttons.find(|button| button.label == "Find a counterexample").unwrap().action {
        Action::Change(changes) => changes.clone(),
        Action::NewSeed => unreachable!(),
    }
}

#[test]
fn a_false_bound_is_refuted_at_one_t_with_both_numbers() {
    let steep = witness(&format!("{COIN}&claim={TOO_STEEP}")).unwrap();
    assert_close(steep.claimed, (-300.0 * steep.t * steep.t).exp(), 1e-12);
    assert_close(steep.truth, binomial_past(100, 0.5, 50.0 + 100.0 * steep.t), 1e-9);
    assert!(steep.exact && steep.truth > steep.claimed);

    let rare = witness(&format!("{COIN}&dist=bernoulli(0.01)&claim={NORMAL}")).unwrap();
    assert_close(rare.claimed, (-rare.t * rare.t / (2.0 * 0.0099 / 100.0)).exp(), 1e-9);
    assert_close(rare.truth, binomial_past(100, 0.01, 1.0 + 100.0 * rare.t), 1e-9);
    assert!(rare.truth > rare.claimed && witness(&format!("{COIN}&claim={NORMAL}")).is_none());

    // exp(−300 · 0.169²), and the chance of 67 heads or more.
    assert_eq!(
        page(&format!("{COIN}&claim={TOO_STEEP}")).sentence.to_string().replace('\u{a0}', " "),
        "Your bound is false: at t = 0.169 it allows 0.000190, but the truth is 0.000437."
    );
}

#[test]
fn the_shade_lies_between_the_claim_and_the_truth_and_nowhere_else() {
    let shades = |claim: &str| {
        let marks = page(&format!("{COIN}&claim={claim}")).panels.remove(0).marks;
        let rows =
            marks.into_iter().filter(|mark| mark.role == Role::Alarm).flat_map(|mark| match mark.shape {
                Shape::Band(rows) => rows,
                _ => Vec::new(),
            });
        rows.filter(|row| row.1 < row.2).collect::<Vec<_>>()
    };
    let shaded = shades(TOO_STEEP);
    assert!(shaded.len() > 20 && shades(HOEFFDING).is_empty());
    for (t, low, high) in shaded {
        assert_close(low, (-300.0 * t * t).exp(), 1e-9);
        let ends = [1e-6, -1e-6].map(|tie| binomial_past(100, 0.5, 50.0 + 100.0 * t + tie));
        assert!(ends[0] * (1.0 - 1e-9) <= high && high <= ends[1] * (1.0 + 1e-9), "{t}");
    }
}

#[test]
fn a_tail_and_its_radius_are_one_bound_in_every_view() {
    let radius = (100f64.ln() / 200.0).sqrt();
    for (keys, name) in [
        ("view=tail", "claim"),
        ("view=width&solve=deviation", "claim"),
        ("view=coverage", "claim.radius"),
        ("view=slack&bound=claim", "radius"),
    ] {
        let link = format!("{COIN}&delta=0.01&side=upper&{keys}");
        for claim in [HOEFFDING, "R*sqrt(ln(1/delta)/(2*n))"] {
            let page = page(&format!("{link}&claim={claim}"));
            assert_close(number(&page, name), radius, 1e-9);
            assert_eq!(number(&page, "claim.fails"), 0.0, "{keys}: {claim}");
        }
        for claim in ["exp(-10*n*t^2)", "sqrt(ln(1/delta)/(10*n))"] {
            let page = page(&format!("{link}&claim={claim}"));
            assert_eq!(number(&page, "claim.fails"), 1.0, "{keys}: {claim}");
            assert!(page.sentence.to_string().starts_with("Your bound is false"), "{keys}: {claim}");
        }
    }
    // ln 100/(2 · 0.01²) = 23,025.9.
    assert_eq!(
        number(&page(&format!("{COIN}&view=width&deviation=0.01&claim={HOEFFDING}")), "claim"),
        23_026.0
    );
}

#[test]
fn width_refutes_a_bound_that_holds_only_at_the_present_size() {
    let link = format!("{COIN}&claim=sqrt(ln(1/delta)/200)");
    let wide = page(&format!("{link}&view=width"));
    assert_eq!([number(&page(&link), "claim.fails"), number(&wide, "claim.fails")], [0.0, 1.0]);
    assert!(wide.sentence.to_string().contains("at n\u{a0}=\u{a0}1 it gives 0.152, but the truth is 0.500"));
}

#[test]
fn each_word_has_its_value() {
    // Gini's mean difference of uniforms has ζ₁ = 1/180 and ζ₂ = 1/18.
    let variance: f64 = (4.0 * 8.0 / 180.0 + 2.0 / 18.0) / 90.0;
    for (keys, word, value) in [
        ("dist=uniform(2,5)&stat=mean", "R", 3.0),
        ("dist=uniform(2,5)&stat=mean", "mu", 3.5),
        ("dist=uniform(2,5)&stat=mean", "s", 0.75f64.sqrt()),
        ("dist=uniform(2,5)&stat=mean", "ES", 0.075),
        ("stat=u-gini", "sigma", variance.sqrt()),
        ("stat=u-gini", "M", 0.2),
    ] {
        let page = page(&format!("{keys}&n=10&reps=200&method=plain&claim={word}"));
        assert_close(number(&page, "claim"), value, 1e-6);
    }
    let unbounded = page(&format!("{COIN}&dist=normal&claim={HOEFFDING}"));
    assert!(!publishes(&unbounded, "claim") && !publishes(&unbounded, "claim.fails"));
    assert!(serde_json::to_string(&unbounded.tables).unwrap().contains("uses R"));
}

#[test]
fn the_search_goes_to_a_case_that_is_refuted() {
    for (claim, exponent) in [
        (TOO_STEEP, (|n, _| 3.0 * n) as fn(f64, f64) -> f64),
        ("sqrt(ln(1/delta)/(3*n))", |n, _| 3.0 * n),
        (NORMAL, |n, p| n / (2.0 * p * (1.0 - p))),
    ] {
        let (mut reader, link) = (Reader::default(), format!("{COIN}&dist=uniform&n=3&claim={claim}"));
        assert!(reader.follow(&link) && reader.choose(&search_button(&page(&link))));
        let there = &reader.course().scenario;
        let (n, t) = (there.setup.n, witness(&there.link()).expect(claim).t);
        let p = number(&page(&link), "counterexample.p");
        assert_eq!(there.text("dist"), format!("bernoulli({p})"));
        assert_eq!(p == 0.5, claim != NORMAL, "{claim}: {p}");
        assert!(
            binomial_past(n, p, f64::from(n) * (p + t)) > (-exponent(n.into(), p) * t * t).exp(),
            "{claim}"
        );
    }
}

#[test]
fn the_search_finds_nothing_against_a_theorem_and_calls_that_no_proof() {
    for keys in [
        &*format!("claim={HOEFFDING}"),
        "side=both&inclusive=on&claim=sigma^2/t^2",
        "inclusive=on&claim=mu/(mu+t)",
        "side=lower&claim=sigma*sqrt(1/delta-1)",
    ] {
        let page = page(&format!("{COIN}&search=on&{keys}"));
        assert!(!publishes(&page, "counterexample.n") && number(&page, "claim.fails") == 0.0, "{keys}");
        assert!(page.sentence.to_string().ends_with("cases with two values, which is no proof."), "{keys}");
    }
}

/// Each of these is the truth itself, or touches it.
#[test]
fn rounding_does_not_refute_a_sharp_bound() {
    for (keys, claim) in [
        ("dist=exponential&n=1", "exp(-t-1)"),
        ("dist=exponential&n=1", "ln(1/delta)-1"),
        ("dist=uniform&n=1", "max(0.5-t,0)"),
        ("dist=uniform&n=2&side=both", "max(1-2*t,0)^2"),
        ("dist=pareto(3)&n=1", "(1.5+t)^-3"),
        ("dist=bernoulli(0.1)&n=1&inclusive=on", "mu/(mu+t)"),
        ("dist=bernoulli(0.3)&n=1&inclusive=on", "s^2/(s^2+t^2)"),
        ("dist=discrete(999999:1,1000000:16,1000001:1)&n=1&side=both&inclusive=on", "s^2/t^2"),
    ] {
        let link = format!("stat=mean&reps=2000&{keys}&claim=");
        assert!(witness(&format!("{link}{claim}")).is_none(), "{keys}: {claim}");
        assert!(witness(&format!("{link}0.8*({claim})")).is_some(), "{keys}: 0.8 {claim}");
    }
}

/// The claim is the true tail of a statistic that is only simulated, so the estimate is above it half of the time.
#[test]
fn noise_does_not_refute_a_true_bound() {
    let more = if is_full_sweep() { 10 } else { 1 };
    // The gap between two exponentials is exponential. The custom statistic's mean is estimated.
    for (keys, seeds) in [
        ("stat=u-gini&method=plain", 60),
        ("stat=custom(max(x)-min(x))&method=plain", 60),
        ("stat=u-gini", 4),
        ("stat=custom(max(x)-min(x))", 2),
    ] {
        let (keys, claim, seeds) = (&format!("dist=exponential&n=2&{keys}"), "exp(-t-1)", more * seeds);
        for seed in 1..=seeds {
            let link = format!("{keys}&reps=4000&seed={seed}&claim={claim}");
            assert!(witness(&link).is_none(), "{link}");
        }
        let halved = witness(&format!("{keys}&reps=4000&claim={claim}/2")).expect(keys);
        assert!(
            !halved.exact && halved.claimed < halved.truth && halved.truth < 2.0 * halved.claimed,
            "{keys}"
        );
    }
    for seed in 1..=20 * more {
        let link = format!(
            "view=coverage&dist=exponential&stat=mean&n=1&delta=0.1&method=plain&reps=500&seed={seed}"
        );
        let question = format!("{link}&side=upper&claim=ln(1/delta)-1");
        assert_eq!(number(&page(&question), "claim.fails"), 0.0, "{seed}");
    }
}

#[test]
fn an_approximation_refutes_nothing() {
    // Far out, 3.5 standard deviations in place of the true 4.75; no run of 500 is expected there.
    let link = "dist=beta(2,5)&stat=u-gini&n=100000&delta=1e-6&reps=500&claim=3.5*sigma";
    let question = view::default_scenario().open(link).unwrap().question();
    let analysis = Work::settle(JOBS, |work| Analysis::new(&question, None, work));
    let claimed = 3.5 * analysis.variance.unwrap().value.sqrt();
    assert!(analysis.is_approximate() && analysis.radius().unwrap().lo > claimed);
    assert!(analysis.verdict.unwrap().witness().is_none());
}

#[test]
fn odd_formulas_give_a_sound_page() {
    for claim in
        ["0", "-t", "1/0", "sqrt(-t)", "ln(t-0.1)", "t", "sin(1/t)", "exp(exp(n))", "delta", "t^-1e9"]
    {
        for view in ["tail", "width", "coverage", "slack"] {
            let link = format!("{COIN}&n=5&view={view}&claim={claim}");
            assert_sound(&page(&link), &link);
        }
    }
}

#[test]
fn a_bad_formula_is_refused_at_its_place_and_the_bound_before_stays() {
    let mut reader = Reader::default();
    assert!(reader.enter("claim", HOEFFDING) && !reader.enter("claim", "exp(-2*n*tt)"));
    reader.refresh(&mut Work::default());
    let refused = reader.stage(true).refusals.remove(0);
    assert_eq!((&*refused.key, &*refused.value, refused.place), ("claim", "exp(-2*n*tt)", Some((9, 11))));
    assert_eq!(reader.course().scenario.text("claim"), HOEFFDING);
}

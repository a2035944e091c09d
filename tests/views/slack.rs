use crate::support::{assert_close, assert_copes, number, page, publishes};
use concentration_lab::bound;
use concentration_lab::figure::{Changes, Shape};
use concentration_lab::view;
use concentration_lab::view::kit::{Action, Control, Page};
use concentration_lab::work::Work;

const COIN: &str = "dist=bernoulli(0.01)&stat=mean&n=1000&delta=0.001";

fn slack(link: &str) -> Page {
    page(&format!("view=slack&method=plain&{link}"))
}

fn radii(page: &Page) -> Vec<f64> {
    (1..page.tables[0].rows.len()).map(|step| number(page, &format!("radius{step}"))).collect()
}

fn links(page: &Page) -> Vec<Changes> {
    let link = |shape: &Shape| if let Shape::Step(step) = shape { step.link.clone() } else { None };
    page.panels[0].marks.iter().filter_map(|mark| link(&mark.shape)).collect()
}

fn to_tightest(page: &Page) -> Option<&Changes> {
    let buttons = page.controls.iter().flat_map(|control| match control {
        Control::Buttons { buttons } => &buttons[..],
        _ => &[],
    });
    buttons.filter(|button| button.label == "Go to the tightest case").find_map(|button| {
        match &button.action {
            Action::Change(changes) => Some(changes),
            Action::NewSeed => None,
        }
    })
}

fn after(link: &str, changes: &Changes) -> Page {
    let scenario = view::default_scenario().open(link).unwrap().with(changes).unwrap();
    Work::settle(&view::runners(), |work| view::page(&scenario, work))
}

/// SciPy: the binomial quantile, the root of n·kl = L, Kearns and Saul's proxy, and √(L/2n).
#[test]
fn hoeffdings_chain_on_a_rare_coin() {
    let (page, expected) = (slack(COIN), [0.011, 0.0137706212, 0.0383824849, 0.0587697000]);
    assert_close(number(&page, "truth"), expected[0], 1e-9);
    for step in 1..=3 {
        assert_close(number(&page, &format!("radius{step}")), expected[step], 1e-6);
        assert_close(number(&page, &format!("factor{step}")), expected[step] / expected[step - 1], 1e-6);
    }
    assert_close(number(&page, "ratio"), expected[3] / expected[0], 1e-6);
    assert_eq!(
        page.sentence.to_string(),
        "Hoeffding is 5.3× the truth. Most of that, 2.8×, is lost where a parabola replaces ψ."
    );
}

/// For a mean, σ² = EΣ² = pq/n, and the largest difference is 1/n. Each side has δ/2.
#[test]
fn stages_are_no_bounds_and_share_delta_between_the_sides() {
    let page = slack(&format!("{COIN}&bound=bounded-difference&side=both"));
    let l = 2000f64.ln();
    let (normal, worst) = ((2.0 * 0.0099 / 1000.0 * l).sqrt(), (l / 2000.0).sqrt());
    radii(&page).iter().zip([normal, normal, worst, worst]).for_each(|(&a, b)| assert_close(a, b, 1e-9));
    let is_hollow =
        |shape: &Shape| matches!(shape, Shape::Step(step) if step.bar.as_ref().unwrap().is_hollow);
    let hollow: Vec<bool> = page.panels[0].marks.iter().map(|mark| is_hollow(&mark.shape)).collect();
    assert_eq!(hollow, [false, true, true, true, false]);
}

/// For the posterior mean, M is β/2n directly and 2β/n by the chain rule.
#[test]
fn the_chain_rule_is_a_last_step_for_the_bounds_that_use_it() {
    let of = |keys: &str| slack(&format!("dist=bernoulli(0.3)&stat=gibbs-mean(3,8,absolute)&n=60&{keys}"));
    let (direct, chained) =
        (of("bound=bounded-difference"), of("bound=bounded-difference&constants=chain-rule"));
    assert_eq!(radii(&chained)[..4], radii(&direct));
    assert_close(number(&chained, "factor5"), 4.0, 1e-12);
    assert_eq!(radii(&of("bound=chebyshev&constants=chain-rule")), radii(&of("bound=chebyshev")));
}

/// From SciPy: just past the p at which P(S ≥ k) = δ, a Beta quantile, the truth is k/n − p; the least over all k.
#[test]
fn the_tightest_coin_is_the_best_edge_of_all_the_teeth() {
    for (keys, p, ratio) in [
        ("bound=hoeffding&n=1000&delta=0.001", 0.4856532, 1.1909521),
        ("bound=bernstein&n=1000&delta=0.001", 0.0677656, 1.2172908),
        ("bound=chebyshev&n=1000&delta=0.001", 1.0004998e-6, 1.0012511),
        ("bound=hoeffding&n=20&delta=0.05", 0.4419655, 1.3154857),
        ("bound=hoeffding&n=20&delta=0.05&side=lower", 1.0 - 0.4419655, 1.3154857),
        ("bound=bernstein&n=20&delta=0.05", 0.1395537, 1.5335624),
        ("bound=hoeffding&n=100000&delta=0.01", 0.4989967, 1.3027886),
    ] {
        let page = slack(&format!("dist=uniform(2,5)&stat=mean&reps=100&{keys}"));

        assert_close(number(&page, "tightest.ratio"), ratio, 1e-4);
        assert_close(number(&page, "tightest.p"), p, 0.02);
    }
}

/// NumPy on a grid of 20,001 chances, which falls a little short of a tooth's edge.
#[test]
fn the_tightest_case_of_a_statistic_that_is_not_monotone() {
    let page = slack("stat=u-gini&n=30&delta=0.05&side=lower&bound=bounded-difference&reps=100");
    assert_close(number(&page, "tightest.ratio"), 2.39868, 5e-4);
    assert_close(number(&page, "tightest.p"), 0.14856, 1e-3);
}

/// One observation that is ±1 with chance δ in all, and else 0, attains Chebyshev's bound.
#[test]
fn three_values_attain_chebyshevs_bound() {
    let of = |side| slack(&format!("dist=uniform(-1,1)&stat=mean&n=1&delta=0.2&bound=chebyshev&side={side}"));
    let (both, upper) = (of("both"), of("upper"));
    assert_close(number(&both, "tightest.ratio"), 1.0, 1e-4);
    assert_close(number(&both, "tightest.p"), 0.1, 1e-4);
    assert_close(number(&upper, "tightest.ratio"), 0.8f64.powf(-0.5), 1e-4);
    assert_eq!([&both, &upper].map(|page| number(page, "tightest.values")), [3.0, 2.0]);
}

#[test]
fn one_press_gives_the_ratio_that_was_promised() {
    for keys in [
        COIN,
        "dist=die&stat=mean&n=50&bound=chebyshev&side=both",
        "dist=beta(2,5)&stat=u-variance&n=40&bound=bernstein&side=lower",
        "dist=uniform(3,7)&stat=median&n=31",
        "stat=worst-of(20)&n=100",
        "stat=mean&n=1000&delta=1e-9&side=lower&bound=chebyshev",
    ] {
        let link = format!("view=slack&reps=200&method=plain&{keys}");
        let before = page(&link);
        let there = after(&link, to_tightest(&before).unwrap());
        assert_close(number(&there, "ratio"), number(&before, "tightest.ratio"), 1e-6);
    }
}

#[test]
fn every_row_leads_to_a_chain_that_ends_at_its_own_radius_and_every_step_to_a_picture() {
    let mut reached = Vec::new();
    for keys in [
        "stat=mean&claim=exp(-n*t^2)",
        "stat=u-gini",
        "stat=trimmed-mean",
        "dist=normal&stat=median",
        "stat=mean&repeat=0.3",
    ] {
        let link = format!("n=40&delta=0.1&reps=2000&method=plain&{keys}");
        let tail = page(&link);
        for changes in tail.tables[0].rows.iter().filter_map(|row| Some(&row.link.as_ref()?.changes)) {
            let (chain, id) = (after(&link, changes), changes.last().unwrap().1.clone());
            assert_eq!(publishes(&chain, "radius"), publishes(&tail, &id), "{keys}: {id}");
            if publishes(&tail, &id) {
                assert_close(number(&chain, "ratio"), number(&tail, &id) / number(&tail, "truth"), 1e-9);
            }
            assert_eq!(links(&chain).len() + 1, chain.tables[0].rows.len());
            let scenario = view::default_scenario().open(&link).unwrap();
            links(&chain).iter().for_each(|changes| assert!(scenario.with(changes).is_ok(), "{changes:?}"));
            reached.push(id);
        }
    }
    let missed: Vec<_> =
        bound::ALL.iter().map(|bound| bound.id).filter(|id| !reached.contains(&id.to_string())).collect();
    assert_eq!(missed, [""; 0]);
}

#[test]
fn a_page_with_no_ratio_or_no_tightest_case_says_why() {
    for (keys, words, has_ratio, has_tightest) in [
        ("dist=die(5)&stat=median&bound=hoeffding", "the true deviation at this δ is 0", false, true),
        ("dist=normal&stat=mean&bound=hoeffding", "does not apply: it needs bounded", false, false),
        ("dist=normal&stat=mean", "is unbounded", true, false),
        ("dist=beta(2,5)&stat=u-gini&delta=1e-6", "does not resolve the truth", false, true),
        ("dist=bernoulli(0.5)&stat=mean&repeat=0.8", "Dependence breaks", true, false),
        ("stat=gibbs-risk(2,8,threshold)", "out of reach even on two values", true, false),
    ] {
        let page = slack(&format!("reps=2000&{keys}"));
        let text: String = page.notes.iter().chain([&page.sentence]).map(ToString::to_string).collect();
        assert!(text.contains(words), "{text}");
        assert_eq!([publishes(&page, "ratio"), publishes(&page, "factor1")], [has_ratio; 2], "{keys}");
        assert_eq!(
            [publishes(&page, "tightest.p"), to_tightest(&page).is_some()],
            [has_tightest; 2],
            "{keys}"
        );
    }
}

#[test]
fn a_simulated_truth_gives_the_ratio_limits() {
    let page = slack("dist=beta(2,5)&stat=u-gini&n=100&reps=2000&bound=hoeffding");
    let [lo, ratio, hi] = ["ratio.lo", "ratio", "ratio.hi"].map(|name| number(&page, name));
    assert!(lo < ratio && ratio < hi && hi > 1.05 * lo);
    assert!(page.sentence.to_string().contains(&format!("{lo:.1}–{hi:.1}×")), "{}", page.sentence);
}

#[test]
fn a_reader_who_may_not_change_the_view_gets_no_links() {
    assert!(links(&slack(&format!("{COIN}&controls=n"))).is_empty());
    assert!(
        page("stat=mean&reps=100&method=plain&controls=n").tables[0]
            .rows
            .iter()
            .all(|row| row.link.is_none())
    );
}

#[test]
fn copes_with_any_scenario() {
    assert_copes("slack");
}

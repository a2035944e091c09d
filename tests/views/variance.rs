use crate::support::{STATISTICS, assert_close, assert_copes, number, page, panel};
use concentration_lab::analysis::houdre::Interactions;
use concentration_lab::analysis::{Estimate, JOBS};
use concentration_lab::law::Law;
use concentration_lab::sample::Process;
use concentration_lab::setup::{Setup, Side};
use concentration_lab::sim::Batches;
use concentration_lab::work::Work;

#[test]
fn gini_loses_its_pure_pair_term() {
    let (page, pairs) = (page("view=variance&stat=u-gini&n=100"), (1.0 / 18.0 - 1.0 / 90.0) / 9900.0);
    assert_close(number(&page, "loss"), 2.0 * pairs, 1e-6);
    assert_close(number(&page, "houdre"), 2.0 * pairs, 1e-6);
    assert_close(number(&page, "houdre-j"), 2.0 / (99.0 * 99.0), 1e-12);
    assert!(panel(&page, "losses").marks.iter().any(|mark| mark.name == "Efron–Stein = Houdré, slope −2.0"));
}

#[test]
fn simulated_second_differences_give_the_exact_loss() {
    for stat in
        ["u-gini", "u-range3", "u-kendall(0.5)", "v-wilcoxon", "smooth-median", "trimmed-mean", "median"]
    {
        let setup =
            Setup::new(Law::parse("uniform").unwrap(), stat, 15, Process::Independent, Side::Upper).unwrap();
        let runs = Work::settle(JOBS, |work| {
            work.demand(&setup, Interactions(Batches { seed: 1, reps: 80_000 })).value
        });
        let ([loss, houdre], moments) =
            (runs.unwrap().each_ref().map(|runs| Estimate::mean_of(runs)), setup.moments());
        let exact = moments.efron_stein.unwrap() - moments.variance.unwrap();
        assert!(
            (loss.value - exact).abs() < 4.0 * loss.se && loss.se < 0.05 * exact,
            "{stat}: {loss:?}, {exact}"
        );
        if stat.starts_with(['u', 'v']) {
            assert!((houdre.value - exact).abs() < 4.0 * houdre.se, "{stat}: {houdre:?}");
        }
    }
}

#[test]
fn efron_stein_houdre_and_the_estimator_hold_across_the_statistics() {
    for stat in STATISTICS {
        let page = page(&format!("view=variance&dist=beta(2,5)&stat={stat}&n=20&delta=0.1&reps=20000"));
        let of = |name: &str| (number(&page, name), number(&page, &format!("{name}.se")));
        let at_most =
            |a: (f64, f64), b: (f64, f64)| assert!(a.0 <= b.0 + 4.0 * a.1.hypot(b.1), "{stat}: {a:?}, {b:?}");
        // The mean of v_f shares no code or sample with the variance and the loss.
        let (variance, estimator, houdre) = (of("variance"), of("estimator"), of("houdre"));
        at_most(variance, estimator);
        at_most(estimator, (variance.0 + houdre.0, variance.1.hypot(houdre.1)));
        at_most(houdre, of("houdre-j"));
        at_most(estimator, of("efron-stein"));
        at_most(of("efron-stein"), estimator);
        assert!(number(&page, "outside") <= 0.1 * number(&page, "samples"), "{stat}");
    }
}

#[test]
fn the_band_of_a_mean_has_its_constants_and_is_narrow() {
    let page = page("view=variance&dist=bernoulli(0.1)&stat=mean&n=10000&delta=0.1");
    let (k, sigma) = (2f64.sqrt() / 1e4, 0.003);
    assert_close(number(&page, "K1"), k, 1e-12);
    assert_close(number(&page, "band.lo"), sigma - k * 20f64.ln().sqrt(), 1e-9);
    assert!(number(&page, "outside") <= 0.1 * number(&page, "samples"));
}

#[test]
fn it_copes() {
    assert_copes("variance");
}

/// The median of an odd number of dice is all but always 3 or 4, and one die turns it only if the others
/// split evenly. So EΣ² = n · P(an even split of n − 1) / 4.
#[test]
fn the_loss_of_a_median_whose_second_differences_are_rare() {
    let right = 1001.0 * (1..=500).map(|k| 1.0 - 0.5 / f64::from(k)).product::<f64>() / 4.0;
    assert_close(number(&page("view=variance&dist=die&stat=median&n=1001"), "efron-stein"), right, 1e-9);
    // Two narrow humps turn the median in the same way, and have no exact sum.
    let page = page("view=variance&dist=mixture(1:uniform(0,1e-6),1:uniform(1,1.000001))&stat=median&n=1001");
    let (found, se) = (number(&page, "efron-stein"), number(&page, "efron-stein.se"));
    assert!((found - right).abs() < 4.0 * se && se < found / 3.0, "{found} ± {se}");
}

/// The median of 2m + 1 coins is 1 with the chance P of more than m heads. One coin turns it where the
/// others split evenly, and two interact where the other 2m − 1 are one short of a majority either way.
#[test]
fn the_median_of_a_coin_is_exact_and_no_sum() {
    let ways = |n: u32, k: u32| (0..k).map(|i| f64::from(n - i) / f64::from(i + 1)).product::<f64>();
    for (p, m) in [(0.2f64, 50), (0.003, 28)] {
        let (n, page) =
            (2 * m + 1, page(&format!("view=variance&dist=bernoulli({p})&stat=median&n={}", 2 * m + 1)));
        let chance = |n: u32, k: u32| ways(n, k) * p.powi(k as i32) * (1.0 - p).powi((n - k) as i32);
        let (majority, spread) = ((m + 1..=n).map(|k| chance(n, k)).sum::<f64>(), p * (1.0 - p));
        assert_close(number(&page, "variance"), majority * (1.0 - majority), 1e-9);
        assert_close(number(&page, "efron-stein"), f64::from(n) * spread * chance(n - 1, m), 1e-9);
        let houdre = ways(n, 2) * spread * spread * (chance(n - 2, m - 1) + chance(n - 2, m));
        assert_close(number(&page, "houdre"), houdre, 1e-9);
        assert!(page.sentence.to_string().contains("overstates"), "{}", page.sentence);
    }
}

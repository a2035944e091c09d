use crate::support::{assert_close, setup};
use concentration_lab::analysis::JOBS;
use concentration_lab::analysis::differences::Largest;
use concentration_lab::work::Work;

/// What the search finds, and what the theory allows, as [M, J].
fn found_and_allowed(stat: &str, n: u32) -> [[f64; 2]; 2] {
    let setup = setup("uniform(1,3)", stat, n);
    let [first, second] = *Work::settle(JOBS, |work| work.demand(&setup, Largest).value).unwrap();
    let allowed = setup.stat.sensitivity().unwrap();
    [[first.size, f64::from(n) * second.size], [allowed.m, allowed.j]]
}

#[test]
fn the_search_attains_the_constants_that_are_sharp() {
    let kernels = "mean u-gini u-variance u-wilcoxon u-kendall u-range3 v-gini v-variance v-wilcoxon";
    let ranked = "smooth-trimmed-mean smooth-median smooth-quantile(0.8) trimmed-mean winsorised-mean median";
    for stat in kernels.split(' ').chain(ranked.split(' ')) {
        for n in [4, 12, 101, 20_000] {
            let [found, allowed] = found_and_allowed(stat, n);
            for (found, allowed) in found.into_iter().zip(allowed) {
                assert_close(found, allowed, 1e-3, &format!("{stat} at n = {n}"));
            }
        }
    }
}

#[test]
fn gibbs_differences_stay_under_their_constants() {
    for quantity in ["free-energy", "mean", "risk", "kl"] {
        for arguments in ["1", "8,loss=threshold", "0.2,loss=squared"] {
            let stat = format!("gibbs-{quantity}({arguments})");
            let [found, allowed] = found_and_allowed(&stat, 30);
            assert!((0..2).all(|i| found[i] > 0.0 && found[i] <= allowed[i]), "{stat}: {found:?}");
        }
    }
}

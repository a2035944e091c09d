use crate::support::*;
use concentration_lab::view;

const QUICK: &str = "view=ridge&reps=200&method=plain";

/// The sample and its gap are a reference case of the statistic.
#[test]
fn dragging_every_point_gives_a_known_gap() {
    let dragged = "1:0.7552:1,2:0.0654:0,3:0.1662:1,4:0.2771:0,5:0.5503:1,6:0.5574:1,7:0.499:0,8:0.4245:0,9:0.5757:1,10:0.9667:1";
    let page = page(&format!("{QUICK}&dist=uniform(-3,8)&stat=ridge-gap(0.1)&n=10&dragged={dragged}"));
    assert_close(number(&page, "gap"), -0.002_840_659_250_1, 1e-9);
}

#[test]
fn a_larger_penalty_or_sample_steadies_the_fit() {
    let moved = |lambda: f64, n: u32| {
        let page = page(&format!("{QUICK}&stat=ridge-gap({lambda})&n={n}&dragged=2:0:1"));
        assert!(number(&page, "moved") > 0.0 && number(&page, "moved") <= number(&page, "moved-bound"));
        number(&page, "moved")
    };
    assert!(moved(1.0, 15) < moved(0.01, 15) / 5.0 && moved(0.01, 3000) < moved(0.01, 15) / 20.0);
}

/// With the squared loss and so many points, the fit is nearly the population's: slope 0.4/(1/3 + 2λ).
#[test]
fn the_average_losses_approach_the_populations() {
    let page = page(&format!("{QUICK}&stat=ridge-gap(1,squared)&n=2000"));
    for (lambda, loss) in ["True loss", "Empirical loss"].into_iter().flat_map(|name| curve(&page, 1, name)) {
        let slope = 0.4 / (1.0 / 3.0 + 2.0 * lambda);
        assert_close(loss, 1.0 - 0.8 * slope + slope * slope / 3.0, 0.015);
    }
}

#[test]
fn it_copes() {
    assert_copes("ridge");
    assert_sound(&page(&format!("{QUICK}&stat=ridge-gap(1e-4)&n=1&dragged=1:1:0,20:0:1")), "one point");
    for dragged in ["21:0:0", "1:2:0", "1:0:0.5", "1:0", "x"] {
        let error = view::default_scenario().with(&[("dragged", dragged)]).err().unwrap();
        assert!(error.to_string().contains("point:u:label"), "{dragged}");
    }
}

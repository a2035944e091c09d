use crate::support::*;

const SAMPLE: &str = "view=certificate&delta=0.05&dist=data(2:300,4:500,9:200,lo=0,hi=10)";

#[test]
fn the_intervals_of_a_mean_follow_the_formulas() {
    let page = page(&format!("{SAMPLE}&stat=mean&n=7"));
    assert_close(number(&page, "value"), 4.4, 1e-12);
    let hoeffding = 10.0 * (40f64.ln() / 2000.0).sqrt();
    assert_close(number(&page, "hoeffding.hi"), 4.4 + hoeffding, 1e-12);
    assert_close(number(&page, "bounded-difference.lo"), 4.4 - hoeffding, 1e-12);
    // The squared deviations add up to 6040, and the theorem's n is one less than the sample's size.
    let (estimate, l) = (6040.0 / 999f64.powi(2), 80f64.ln());
    let radius = (2.0 * estimate * l).sqrt() + 8.0 / 3.0 * 10.0 / 999.0 * l;
    assert_close(number(&page, "empirical-bernstein.lo"), (4400.0 - 9.0) / 999.0 - radius, 1e-12);
    assert_close(number(&page, "empirical-bernstein.hi"), (4400.0 - 2.0) / 999.0 + radius, 1e-12);
}

#[test]
fn a_typed_distance_is_certified_as_gini_is() {
    let [typed, gini] =
        ["u-kernel(abs(x-y),0,10)", "u-gini"].map(|stat| page(&format!("{SAMPLE}&stat={stat}")));
    assert_close(number(&gini, "value"), (150e3 * 2.0 + 60e3 * 7.0 + 100e3 * 5.0) / 499_500.0, 1e-12);
    for (name, value) in &gini.numbers {
        assert_close(number(&typed, name), *value, 1e-10);
    }
}

#[test]
fn nothing_is_certified_from_what_the_sample_itself_chose() {
    let of = |stat: &str| page(&format!("view=certificate&dist=data(nile)&stat={stat}"));
    assert!(publishes(&of("mean"), "value") && !publishes(&of("mean"), "hoeffding"));
    assert!(of("u-wilcoxon").sentence.to_string().contains("Give this statistic its centre"));
    assert!(publishes(&of("u-wilcoxon(900)"), "hoeffding"));
}

#[test]
fn it_says_where_the_empirical_interval_has_another_target() {
    let says = |stat: &str| {
        let notes = page(&format!("{SAMPLE}&stat={stat}")).notes;
        notes.iter().any(|note| note.to_string().contains("one observation fewer"))
    };
    assert!(says("v-gini") && !says("u-gini") && !says("mean"));
}

use crate::support::{number, page};
use concentration_lab::figure::numeral;

#[test]
fn a_median_of_random_radii_is_never_called_the_best_bound() {
    let of = |bounds: &str| {
        page(&format!("dist=bernoulli(0.01)&stat=mean&n=10000&reps=2000&method=plain&bounds={bounds}"))
    };
    let both = of("hoeffding,empirical-bernstein");
    assert!(number(&both, "empirical-bernstein") < number(&both, "hoeffding"));
    let hoeffding = numeral::brief((100f64.ln() / 20_000.0).sqrt());
    assert!(both.sentence.to_string().ends_with(&format!("The best bound says {hoeffding}.")));
    assert!(of("empirical-bernstein").sentence.to_string().ends_with("varies with the sample."));
}

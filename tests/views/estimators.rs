use crate::agreement::reader::Reader;
use crate::support::*;
use concentration_lab::figure::Shape;

const IDS: [&str; 5] = ["mean", "median-of-means", "catoni", "trimmed-mean", "median"];
const PARETO: &str = "view=estimators&dist=pareto(2.5)&stat=median-of-means(5)&n=60&delta=0.05&reps=100000";

pub fn claims(r: &Reader) {
    r.says(r.get("mean"));
    r.says(IDS[1..].iter().filter_map(|id| r.get(id)).reduce(f64::min));
    for (id, name) in IDS.into_iter().zip(["Mean", "Median of means", "Catoni", "Trimmed mean", "Median"]) {
        for number in ["", ".bound", ".bias", ".sample"] {
            r.tabulates(name, r.get(&format!("{id}{number}")));
        }
        r.dots("errors", r.get(id).map(|error| (r.scenario.number("delta"), error)));
        // The samples are in single precision.
        let least = r.get(&format!("{id}.lo")).map(|lo| lo * (1.0 - 1e-6));
        r.at_most(id, least, r.get(&format!("{id}.bound")));
    }
}

/// From 200,000 samples in NumPy, with `scipy.stats.trim_mean` and Newton's method for Catoni's root.
#[test]
fn errors_and_biases_agree_with_numpy() {
    for (more, errors, biases) in [
        ("", [0.3082, 0.2914, 0.2555, 0.3431, 0.4428], [0.0, -0.0649, -0.0262, -0.2255, -0.341]),
        (
            "&outliers=2&outlier=40",
            [1.5709, 1.0699, 0.829, 0.3085, 0.4302],
            [1.2777, 0.2821, 0.5755, -0.1747, -0.3217],
        ),
    ] {
        let page = page(&format!("{PARETO}{more}"));
        for ((id, error), bias) in IDS.into_iter().zip(errors).zip(biases) {
            assert_close(number(&page, id), error, 0.02);
            assert!((number(&page, &format!("{id}.bias")) - bias).abs() < 0.005, "{id}{more}");
        }
    }
}

/// From SciPy: `brentq` on `binom.sf`, and `pareto.ppf` at the band's edge.
#[test]
fn the_guarantees_are_the_theorems() {
    let [clean, spoilt] = ["", "&outliers=2"].map(|more| page(&format!("{PARETO}&reps=20{more}")));
    assert_close(number(&clean, "mean.bound"), 0.860_662_965_823_870_5, 1e-12);
    assert_close(number(&clean, "median-of-means.bound"), 0.989_188_379_788_145_4, 1e-7);
    assert_close(number(&clean, "catoni.bound"), 0.558_176_184_537_222_1, 1e-12);
    assert_close(number(&clean, "median.bound"), 0.490_769_136_341_310_25, 1e-3);
    assert_close(number(&spoilt, "median-of-means.bound"), 3.305_119_543_012_641_4, 1e-7);
    assert_close(number(&spoilt, "median.bound"), 0.513_489_355_326_138_2, 1e-3);
}

#[test]
fn each_error_lies_under_its_guarantee_at_every_delta() {
    let mut checked = 0;
    for link in [
        "dist=pareto(2.1)&n=120&trim=0.3",
        "dist=bernoulli(0.01)&n=50&stat=median-of-means(4)",
        "dist=discrete(-1:1,0:2000,1:1)&n=30&stat=median-of-means(3)&delta=0.001",
        "dist=lognormal(0,2)&n=200&outliers=5&outlier=-1e6&trim=0.25",
        "dist=die&n=100&outliers=3&trim=0.2",
        "dist=normal(1e6,0.001)&n=40&trim=0.4",
        "dist=student-t(3)&n=40&repeat=0.7",
    ] {
        let page = page(&format!("view=estimators&reps=10000&{link}"));
        let marks = &page.panels[0].marks;
        for name in marks.iter().filter_map(|mark| mark.name.strip_suffix(", guaranteed")) {
            let guarantee = curve(&page, 0, &format!("{name}, guaranteed"));
            let limits = marks.iter().find(|mark| mark.name == format!("{name}, 95% limits")).unwrap();
            let Shape::Band(limits) = &limits.shape else { panic!("{name}") };
            for &(delta, error, _) in limits.iter().filter(|row| row.0 >= guarantee[0].0) {
                // As it is drawn, between log axes.
                let pair = guarantee.windows(2).find(|pair| delta <= pair[1].0 * (1.0 + 1e-9)).unwrap();
                let share = (delta / pair[0].0).ln() / (pair[1].0 / pair[0].0).ln();
                let share = share.clamp(0.0, 1.0);
                let allowed = pair[0].1.powf(1.0 - share) * pair[1].1.powf(share);
                assert!(error <= allowed * (1.0 + 1e-6), "{name} at {delta}: {link}");
            }
            checked += 1;
        }
    }
    assert!(checked > 22, "{checked}");
}

#[test]
fn a_guarantee_is_withheld_where_its_assumptions_fail() {
    for (link, holding) in [
        ("dist=pareto(1.5)&n=1000", &["trimmed-mean", "median"][..]),
        ("dist=normal&n=1000&repeat=0.5", &["mean"]),
        ("dist=normal&n=1000&outliers=5", &["median-of-means", "trimmed-mean", "median"]),
        ("dist=uniform&n=50&outliers=6", &["median"]),
        ("dist=normal&n=11&delta=0.001", &["mean", "median-of-means"]),
    ] {
        let page = page(&format!("view=estimators&reps=20&{link}"));
        let found: Vec<_> = IDS.into_iter().filter(|id| publishes(&page, &format!("{id}.bound"))).collect();
        assert_eq!(found, holding, "{link}");
    }
}

#[test]
fn it_opens_where_the_mean_wins_at_a_large_delta_and_loses_at_a_small_one() {
    let [usual, rare] = ["&delta=0.5&reps=5000", ""].map(|more| page(&format!("view=estimators{more}")));
    for id in ["median-of-means", "trimmed-mean", "median"] {
        assert!(1.25 * number(&usual, "mean") < number(&usual, id), "{id}");
    }
    for id in ["median-of-means", "catoni"] {
        assert!(number(&rare, "mean") > 1.8 * number(&rare, id), "{id}");
    }
}

#[test]
fn the_sample_shown_gives_the_estimates_shown() {
    let page = page(&format!("{PARETO}&reps=20&outliers=1&outlier=1e4&draw=3"));
    let (xs, mu): (Vec<f64>, _) =
        (curve(&page, 1, "Observations").iter().map(|point| point.1).collect(), 5.0 / 3.0);
    let mut means: Vec<f64> = xs.chunks(12).map(|block| block.iter().sum::<f64>() / 12.0).collect();
    means.sort_by(f64::total_cmp);
    assert_close(mu + number(&page, "mean.sample"), xs.iter().sum::<f64>() / 60.0, 1e-6);
    assert_close(mu + number(&page, "median-of-means.sample"), means[2], 1e-6);
    let (depth, variance) = (40f64.ln(), 2.5 / (1.5 * 1.5 * 0.5));
    let alpha = (2.0 * depth / (60.0 * variance * (1.0 + 2.0 * depth / (60.0 - 2.0 * depth)))).sqrt();
    let pull = |theta: f64| -> f64 {
        xs.iter().map(|x| alpha * (x - theta)).map(|v| (1.0 + v.abs() + v * v / 2.0).ln().copysign(v)).sum()
    };
    let theta = mu + number(&page, "catoni.sample");
    assert!(pull(theta - 1e-3) > 0.0 && pull(theta + 1e-3) < 0.0);
}

#[test]
fn it_copes() {
    assert_copes("estimators");
    for link in ["dist=pareto(0.2)", "outliers=30&n=11", "stat=median-of-means(1)&n=1&outliers=1", "reps=1"] {
        assert_sound(&page(&format!("view=estimators&reps=100&{link}")), link);
    }
}

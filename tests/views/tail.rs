use crate::support::{number, page, publishes};
use concentration_lab::figure::{Shape, numeral};
use concentration_lab::view::{self, kit::Control};

#[test]
fn a_median_of_random_radii_is_never_called_the_best_bound() {
    let of = |bounds: &str| {
        page(&format!("dist=bernoulli(0.01)&stat=mean&n=10000&reps=2000&method=plain&bounds={bounds}"))
    };
    let both = of("hoeffding,empirical-bernstein");
    assert!(number(&both, "empirical-bernstein") < number(&both, "hoeffding"));
    let hoeffding = numeral::brief((100f64.ln() / 20_000.0).sqrt());
    assert!(both.sentence.to_string().ends_with(&format!("The best bound shown says {hoeffding}.")));
    assert!(of("empirical-bernstein").sentence.to_string().ends_with("varies with the sample."));
}

/// A die exceeds its mean by at most 2.5, and so never by more.
#[test]
fn an_atom_at_the_radius_is_not_coloured_as_the_tail() {
    let coloured = |link: &str| {
        let page = page(&format!("stat=mean&n=1&reps=6000&method=plain&{link}"));
        let mut marks = page.insets.iter().flat_map(|figure| &figure.marks);
        let Shape::Bars(bars) = &marks.find(|mark| mark.name == "Samples in the tail").unwrap().shape else {
            panic!("a histogram has bars");
        };
        bars.len()
    };
    assert_eq!(
        [coloured("dist=die"), coloured("dist=die&side=both"), coloured("dist=die&delta=0.2")],
        [0, 0, 1]
    );
}

#[test]
fn a_question_hides_the_histogram_that_would_answer_it() {
    assert!(page("stat=mean&reps=100&method=plain&reveal=0").insets.is_empty());
    assert!(!page("stat=mean&reps=100&method=plain&reveal=1").insets.is_empty());
}

#[test]
fn bounds_that_apply_are_unfolded_when_none_shown_does() {
    let is_folded = |dist: &str| {
        let page = page(&format!("dist={dist}&stat=mean&reps=100&method=plain"));
        page.tables[0].rows.iter().find(|row| row.name == "Subgaussian").unwrap().folded
    };
    assert_eq!([is_folded("uniform"), is_folded("normal")], [true, false]);
}

#[test]
fn a_sample_of_one_value_lies_on_its_strip() {
    for dist in ["normal(7)", "exponential(0.01)", "bernoulli(0.999)", "data(3)"] {
        let page = page(&format!("dist={dist}&stat=mean&n=1&reps=100&method=plain"));
        let strip = page.insets.iter().find(|figure| figure.id == "sample").unwrap();
        let Shape::Points(points) = &strip.marks[0].shape else { panic!("a strip has dots") };
        assert!((0.0..=1.0).contains(&strip.x.span.fraction(points[0].0)), "{dist}");
    }
}

#[test]
fn a_formula_card_shares_delta_among_sides_and_columns() {
    let cards = |link: &str| -> Vec<(String, String)> {
        let page = page(&format!("reps=100&method=plain&n=20&bounds=all&{link}"));
        let rows = page.tables[0].rows.iter().skip(1);
        rows.map(|row| (row.name.clone(), row.details[0].text.to_string())).collect()
    };
    let (one, both) = (cards("stat=mean&repeat=0.5"), cards("stat=mean&repeat=0.5&side=both"));
    assert!(both[0].1.starts_with(r"P \le 2 \, \exp"));
    assert!(cards("stat=worst-of(5)&side=both")[0].1.starts_with(r"P \le 2K \, \exp"));
    for (one, both) in one.iter().zip(&both) {
        assert_eq!(one == both, one.0 == "Chebyshev", "{}", one.0);
    }
}

#[test]
fn kendalls_tau_offers_no_distribution_and_says_why() {
    for view in ["tail", "width", "interaction", "variance", "normal", "coverage"] {
        let page = page(&format!("view={view}&dist=cauchy&stat=u-kendall&n=10&reps=100"));
        let is_offer = |control: &Control| matches!(control, Control::Menu { key, .. } if key == "dist");
        assert!(!page.controls.iter().any(is_offer), "{view}");
        assert_eq!(page.notes.iter().filter(|note| note.to_string().contains("normal pairs")).count(), 1);
    }
}

/// A uniform mean is within ½ of its own. √(L/2n) is under that from n > 2L, and √(1/12nδ) from n > 1/3δ.
#[test]
fn a_bound_that_says_nothing_tells_from_which_n_it_will() {
    let small = page("stat=mean&n=3&reps=100&method=plain&bounds=hoeffding");
    assert_eq!([number(&small, "hoeffding.from"), number(&small, "chebyshev.from")], [10.0, 34.0]);
    assert!(small.sentence.to_string().ends_with("says nothing until n\u{a0}=\u{a0}10."));
    assert!(!publishes(&page("stat=mean&n=10&reps=100&method=plain"), "hoeffding.from"));

    let median = page("stat=median&n=51&reps=100&method=plain&bounds=hoeffding");
    assert!(median.sentence.to_string().ends_with("says nothing even at n\u{a0}=\u{a0}1,000,000."));
}

#[test]
fn an_n_from_simulated_ingredients_is_borne_out_at_that_size() {
    for keys in
        ["stat=gibbs-kl(4,8)&constants=chain-rule", "stat=gibbs-kl(5,8)&side=lower", "stat=ridge-gap(0.3)"]
    {
        let at =
            |n: f64| page(&format!("{keys}&n={}&bounds=weak-bernstein&reps=1000&method=plain", n.round()));
        let says_nothing = |n: f64| at(n).sentence.to_string().contains("says nothing");
        let from = number(&at(3.0), "weak-bernstein.from");
        assert!(says_nothing(0.85 * from) && !says_nothing(1.15 * from), "{keys}: {from}");
    }
}

#[test]
fn a_pin_of_data_is_labelled_by_their_name() {
    let data = view::default_scenario().open("dist=data(1,2,5,name=\"Exam|1;a\")&stat=mean&n=5").unwrap();
    let page = page(&format!("dist=die&stat=mean&n=5&reps=100&method=plain&pin={}", data.pinned()));
    assert!(page.panels[0].marks.iter().any(|mark| mark.label() == Some("pinned: Exam 1 a")));
}

#[test]
fn a_part_is_never_rounded_to_all_of_the_draws() {
    for (weight, share) in [(19, "95%"), (9999, "99.99%"), (999_999, "99.9999%")] {
        let page = page(&format!("dist=mixture({weight}:die,1:die(8))&stat=mean&n=5&reps=100&method=plain"));
        let label = Control::label_of(&page.controls, "dist.part1").unwrap();
        assert_eq!(label.to_string(), format!("Part 1: {share} of draws"));
    }
}

//! The reader's own data and kernels, and distributions at the edge, in every view.

use crate::support::*;
use concentration_lab::render;
use concentration_lab::view;

const SCENARIOS: &[&str] = &[
    "dist=data(5,5,5)&stat=mean",
    "dist=data(5,lo=0,hi=10)&stat=mean",
    "dist=data(-3)&stat=u-kernel(x*y,0,1)",
    "dist=data(0,1:3,lo=-1e9,hi=1e9)&stat=u-variance",
    "dist=data(doctor-visits,hi=365)&stat=smooth-trimmed-mean",
    "dist=mixture(19:data(nile,lo=0),1:discrete(5000:1))&stat=trimmed-mean",
    "dist=bernoulli(0)&stat=u-gini",
    "dist=beta(0.01,0.01)&stat=mean",
    "dist=beta(1e6,1e6)&stat=u-gini",
    "stat=u-kernel(abs(x-y)^0.5,0,1)",
    "dist=cauchy&stat=u-kernel(ln(x)>y,0,1)",
];

fn shown(link: &str) -> String {
    let page = page(link);
    assert!(page.numbers.iter().all(|number| !number.1.is_nan()), "{link}: {:?}", page.numbers);
    assert!(
        !page.sentence.is_empty() && !page.sentence.to_string().contains('…'),
        "{link}: {}",
        page.sentence
    );
    render::Sheet::new(&page.sentence, &page.panels, &page.notes).svg().unwrap()
        + &serde_json::to_string(&page).unwrap()
}

#[test]
fn every_view_gives_a_picture_or_an_explanation() {
    for view in view::ALL {
        for scenario in SCENARIOS {
            let link = format!("view={}&n=20&reps=200&method=plain&{scenario}", view.outline.id);
            assert!(!shown(&link).contains("NaN"), "{link}");
        }
    }
}

#[test]
fn every_view_says_which_range_it_uses_and_keeps_a_name_as_text() {
    for view in view::ALL {
        let text = shown(&format!(
            "view={}&n=5&reps=50&method=plain&stat=mean&dist=data(0,1,hi=2,name=\"<b>$x$\")",
            view.outline.id
        ));
        let note = "“&lt;b&gt;$x$”: 2 values. The range runs from the observed 0 to the declared 2.";
        assert!(text.contains(note), "{}", view.outline.id);
    }
}

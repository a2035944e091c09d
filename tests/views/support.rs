use concentration_lab::figure::{Figure, Point, Shape};
use concentration_lab::render;
use concentration_lab::view::{self, kit::Page};
use concentration_lab::work::Work;

/// One of each kind, with some that are not weakly interacting.
pub const STATISTICS: [&str; 14] = [
    "mean",
    "u-gini",
    "u-variance",
    "u-wilcoxon",
    "u-kendall(0.5)",
    "u-range3",
    "v-gini",
    "v-wilcoxon",
    "smooth-trimmed-mean",
    "trimmed-mean",
    "median",
    "gibbs-free-energy(1,8,threshold)",
    "gibbs-kl(2,8)",
    "ridge-gap",
];

/// Whether to run every case of the long tests.
pub fn is_full_sweep() -> bool {
    std::env::var_os("FULL_SWEEP").is_some()
}

/// The finished page of a link.
pub fn page(link: &str) -> Page {
    let scenario = view::default_scenario().open(link).unwrap();
    Work::settle(&view::runners(), |work| view::page(&scenario, work))
}

#[track_caller]
pub fn number(page: &Page, name: &str) -> f64 {
    let found = page.numbers.iter().find(|number| number.0 == name);
    found.unwrap_or_else(|| panic!("no {name} among {:?}", page.numbers)).1
}

pub fn publishes(page: &Page, name: &str) -> bool {
    page.numbers.iter().any(|number| number.0 == name)
}

#[track_caller]
pub fn assert_close(actual: f64, expected: f64, relative: f64) {
    assert!((actual - expected).abs() <= relative * expected.abs(), "{actual} for {expected}");
}

/// Scenarios that may be carried over from any other view give a picture or an explanation.
pub fn assert_copes(view: &str) {
    for link in [
        "dist=data(3)&stat=u-gini",
        "dist=bernoulli(0)&stat=mean&n=1",
        "dist=cauchy&stat=mean",
        "dist=cauchy&stat=median&n=11",
        "dist=normal(1e6,0.001)&stat=u-variance&n=2&delta=0.5",
        "dist=bernoulli(0.3)&stat=worst-of(3)&n=20",
        "dist=bernoulli(0.3)&stat=trimmed-mean&n=1e6&delta=1e-12&side=lower",
        "stat=u-gini&n=20&repeat=1",
    ] {
        assert_sound(&page(&format!("view={view}&reps=200&method=plain&{link}")), link);
    }
}

/// The page is finished, and shows only numbers.
pub fn assert_sound(page: &Page, link: &str) {
    let svg = render::Sheet::new(&page.sentence, &page.panels, &page.notes).svg().unwrap();
    let text = svg + &serde_json::to_string(&page.tables).unwrap();
    assert!(
        !page.sentence.is_empty() && !text.contains("NaN") && !text.contains('…'),
        "{link}: {}",
        page.sentence
    );
    assert!(page.numbers.iter().all(|number| number.1.is_finite()), "{link}: {:?}", page.numbers);
}

#[track_caller]
pub fn panel<'a>(page: &'a Page, id: &str) -> &'a Figure {
    page.panels.iter().find(|figure| figure.id == id).unwrap_or_else(|| panic!("no panel {id}"))
}

/// The vertices of a panel's curve, or its dots.
#[track_caller]
pub fn curve(page: &Page, panel: usize, name: &str) -> Vec<Point> {
    vertices(&page.panels[panel], name)
}

/// The same, of the panel with this id.
#[track_caller]
pub fn curve_in(page: &Page, id: &str, name: &str) -> Vec<Point> {
    vertices(panel(page, id), name)
}

#[track_caller]
fn vertices(figure: &Figure, name: &str) -> Vec<Point> {
    let mark = figure.marks.iter().find(|mark| mark.name == name).unwrap_or_else(|| panic!("no {name}"));
    if let Shape::Points(points) = &mark.shape { points.clone() } else { mark.vertices(&figure.x.span) }
}
